"""Does what the grader asks, one request at a time: read the cells, run a statement, call a function."""

import __future__

import ast
import builtins
import json
import os
import pickle
import sys
from types import FunctionType, ModuleType
from typing import Any

from ...tasks import Case, Raised, call
from .stand_ins import StandIn, Unavailable, replace_libraries
from .statements import UNAVAILABLE, ExcuseComparisons, purposes, read_cell
from .wire import encode

OUT_OF_MEMORY = 77
"""The exit code of a process that ran out of memory. It is not used again, as it may still be full."""


class Notebook:
    def __init__(self) -> None:
        sys.modules["__main__"] = ModuleType("__main__")
        self.names = vars(sys.modules["__main__"])
        self.statements: list[ast.stmt] = []
        self.functions: dict[str, FunctionType] = {}

    def limit(self, megabytes: int, seconds: int, threads: int | None) -> None:
        """Limits that the system itself keeps, on top of those that the grader watches from outside."""
        if sys.platform == "linux":
            import resource

            wanted = {"AS": megabytes << 20, "FSIZE": 64 << 20, "CPU": seconds, "CORE": 0, "NPROC": threads}
            for name, value in wanted.items():
                kind = getattr(resource, f"RLIMIT_{name}")
                if value is not None and not 0 <= resource.getrlimit(kind)[1] < value:
                    resource.setrlimit(kind, (value, value))

    def read(self, cells: list[str]) -> list:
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
        except BaseException:  # as in a notebook, what follows an error can still be run
            pass
        for name, function in self.functions.items():  # importing a library's namesake undoes no work
            now = self.names.get(name)
            if isinstance(now, StandIn) or (name in tasks and not callable(now)):
                self.names[name] = function
        self.functions = {name: value for name, value in self.names.items() if type(value) is FunctionType}

    def call(self, name: str, cases: list[Case]) -> list:
        StandIn.used = False
        return [[self._outcome(name, case) for case in cases], StandIn.used]

    def _outcome(self, name: str, case: Case) -> Any:
        if name not in self.names:
            return encode(Raised("NotImplementedError"))
        try:
            outcome = call(self.names[name], case)
            if outcome.__class__ is Raised and outcome.kind.endswith("MemoryError"):
                os._exit(OUT_OF_MEMORY)
            return encode(outcome)
        except BaseException as error:
            return encode(Raised(type(error).__name__, str(error)))


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):  # whatever the notebook prints is thrown away
        os.dup2(nowhere, stream)
    vars(builtins).update(
        {UNAVAILABLE: Unavailable, "exit": sys.exit, "quit": sys.exit, "get_ipython": StandIn()},
        input=lambda prompt="": "",
        display=lambda *objects, **options: None,
    )
    replace_libraries()
    notebook = Notebook()
    try:
        while requests.peek(1):
            action, *arguments = pickle.load(requests)  # from the grader, which this process may trust
            replies.write(json.dumps(getattr(notebook, action)(*arguments)).encode() + b"\n")
            replies.flush()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    os._exit(0)
