"""Does what the grader asks, one request at a time: read the cells, run a statement, call a function."""

import __future__

import ast
import builtins
import json
import os
import pickle
import re
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ...tasks import Case, Raised, call
from .stand_ins import COURSE_TOOLS, LIBRARIES, StandIn, Unavailable, replaced_libraries
from .statements import UNAVAILABLE, ExcuseComparisons, names_bound, purposes, read_cell
from .wire import encode

OUT_OF_MEMORY = 77
"""The exit code of a process that ran out of memory. It is not used again, as it may still be full."""

LACKING = "Lacking"
"""The kind of `Raised` that comes of a module or file which the student has, and the grader has not."""


class Notebook:
    def __init__(self) -> None:
        sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.statements: list[ast.stmt] = []
        self.functions: dict[str, FunctionType] = {}
        self.lacking: dict[str, str] = {}  # for a name that got no value, the error that is to blame

    def limit(self, megabytes: int, seconds: int, threads: int | None) -> None:
        """Limits that the system itself keeps, on top of those that the grader watches from outside."""
        if sys.platform == "linux":
            import resource

            wanted = {"AS": megabytes << 20, "FSIZE": 64 << 20, "CPU": seconds, "CORE": 0, "NPROC": threads}
            for name, value in wanted.items():
                kind = getattr(resource, f"RLIMIT_{name}")
                if value is not None and not 0 <= resource.getrlimit(kind)[1] < value:
                    resource.setrlimit(kind, (value, value))

    def read(self, cells: list[str], files: dict[str, bytes]) -> list:
        for path, content in files.items():
            with suppress(OSError, ValueError):  # a name that this system does not allow
                Path(path).parent.mkdir(parents=True, exist_ok=True)
                Path(path).write_bytes(content)
        packages = [index for index, folder in enumerate(sys.path) if folder.endswith("-packages")]
        sys.path.insert(min(packages, default=len(sys.path)), os.getcwd())  # where Jupyter puts it
        problems = []
        for cell in cells:
            statements, problem = read_cell(cell)
            self.statements += statements
            problems.append(problem)
        return [purposes(self.statements), problems]

    def run(self, index: int, tasks: list[str]) -> None:
        try:
            module = ast.Module([ExcuseComparisons().visit(self.statements[index])], [])
            exec(compile(module, "notebook", "exec", __future__.annotations.compiler_flag), self.names)
        except MemoryError:
            raise
        except BaseException as error:  # as in a notebook, what follows an error can still be run
            if cause := self._lack(type(error).__name__, error):
                self.lacking |= dict.fromkeys(names_bound(self.statements[index]), cause)
        for name, function in self.functions.items():  # importing a library's namesake undoes no work
            now = self.names.get(name)
            if isinstance(now, StandIn) or (name in tasks and not callable(now)):
                self.names[name] = function
        self.functions = {name: value for name, value in self.names.items() if type(value) is FunctionType}

    def _lack(self, kind: str, message: object) -> str | None:
        """The missing module or file behind an error, if there is one."""
        if kind in ("ModuleNotFoundError", "ImportError", "FileNotFoundError"):
            return str(message)
        name = re.match(r"name '(\w+)' is not defined", str(message)) if kind == "NameError" else None
        return self.lacking.get(name[1], self.lacking.get("*")) if name else None

    def call(self, name: str, cases: list[Case]) -> list:
        StandIn.used = False
        return [[self._outcome(name, case) for case in cases], StandIn.used]

    def _outcome(self, name: str, case: Case) -> Any:
        if name not in self.names:
            cause = self.lacking.get(name, self.lacking.get("*"))
            return encode(Raised(LACKING, cause) if cause else Raised("NotImplementedError"))
        try:
            outcome = call(self.names[name], case)
            if outcome.__class__ is Raised and outcome.kind.endswith("MemoryError"):
                os._exit(OUT_OF_MEMORY)
            cause = self._lack(outcome.kind, outcome.message) if outcome.__class__ is Raised else None
            return encode(Raised(LACKING, cause) if cause else outcome)
        except BaseException as error:
            return encode(Raised(type(error).__name__, str(error)))


def serve(libraries: bool) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):  # whatever the notebook prints is thrown away
        os.dup2(nowhere, stream)
    vars(builtins).update(
        {UNAVAILABLE: Unavailable, "exit": sys.exit, "quit": sys.exit, "get_ipython": StandIn()},
        input=lambda prompt="": "",
        display=lambda *objects, **options: None,
    )
    notebook = Notebook()
    try:
        with replaced_libraries(COURSE_TOOLS if libraries else LIBRARIES):
            while requests.peek(1):
                action, *arguments = pickle.load(requests)  # from the grader, which this process may trust
                replies.write(json.dumps(getattr(notebook, action)(*arguments)).encode() + b"\n")
                replies.flush()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    os._exit(0)
