"""What a page of the site asks of Python, which runs in the reader's browser with only NumPy.

The judging is that of the notebooks. This module stands in for the kernel: it runs the text of an editor.
"""

import ast
import io
import json
import linecache
import re
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from functools import cache
from itertools import dropwhile
from types import FunctionType
from typing import Any

from ..material import current_course, lesson_file
from ..tracebacks import readers_line
from ..writing import zipped
from .definitions import readable_definitions
from .exercises import Gap
from .gaps import read_gaps, worked_texts
from .own_code import note_check
from .own_library import package_files
from .practice import WRONG, Feedback, feedback
from .record import Record
from .solutions import read_tasks
from .sources import run_as_course
from .tasks import Task
from .your_turn import verdict

ONLY_NUMPY = (
    "This page has NumPy, as `np`, and Python's own modules. It does not have the lesson's variables."
)


@cache
def tasks_of(kind: str, lesson: str) -> Mapping[str, Task]:
    """A lesson's tasks by name, of the kind "gap" or "practice"."""
    if kind == "gap":
        return read_gaps(lesson_file("exercises/gaps", lesson))
    return read_tasks(lesson_file("exercises/solutions", lesson))


@cache
def prepare(item: str) -> None:
    """Do the course's share of a check beforehand: judging a wrong answer runs every usual mistake, once."""
    kind, lesson, name = item.split("/")
    task = tasks_of(kind, lesson)[name]
    task.judge(task.outcomes(task.mistakes[0] if task.mistakes else task.solution))


def _compiled(source: str, place: int, only: ast.stmt | None = None) -> Any:
    """An editor's text, or one statement of it. Its lines can be looked up, as those of a cell can."""
    file = f"<editor {place}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    return compile(ast.Module([only], []) if only else source, file, "exec")


def _names_around(task: Task, tasks: Mapping[str, Task], earlier: Sequence[str], code: str) -> dict[str, Any]:
    """What is given, and what the editors above define. For a gap, the earlier gaps are the course's."""
    names: dict[str, Any] = {"__name__": "__main__"}
    if isinstance(task, Gap):
        hidden = {"BLANKS", *dropwhile(lambda name: name != task.name, tasks)}
        names = {
            name: value for name, value in task.solution.__globals__.items() if name not in hidden
        } | names
    run_as_course(f"import numpy as np\n{getattr(task, 'given', '')}", names)
    found = [(place, each) for place, source in enumerate(earlier) for each in readable_definitions(source)]
    used = set(re.findall(r"\w+", code))
    for _, each in found:
        with suppress(SyntaxError):
            used |= each.uses
    fixed = set(tasks) if isinstance(task, Gap) else {task.name}
    for place, each in found:
        if used.intersection(each.names) - fixed:  # a trial call in another editor is not run again
            with suppress(Exception):  # its own check reports it
                exec(_compiled(earlier[place], place, each.node), names)
    return names


def _unreadable(name: str, error: SyntaxError) -> Feedback:
    details = {f"line {error.lineno}": (error.text or "").strip(), type(error).__name__: error.msg}
    advice = "Correct that line. Look also at the line above it, for a missing bracket or colon."
    if isinstance(error, IndentationError):
        advice = (
            "After a line that ends with `:`, indent by four more spaces. The lines of a block must align."
        )
    return Feedback(f"✗ {name}: Python could not read your code.", WRONG, details, advice)


def _stopped(name: str, error: BaseException) -> Feedback:
    details = {"in": readers_line(error).replace(" of <module>", ""), type(error).__name__: str(error)}
    advice = ONLY_NUMPY if isinstance(error, NameError | ImportError) else None
    return Feedback(f"✗ {name}: your code stopped before it could be checked.", WRONG, details, advice)


def _judged(task: Task, names: dict[str, Any], code: str, place: int) -> Feedback:
    try:
        exec(_compiled(code, place), names)
        if not isinstance(function := names.get(task.name), FunctionType):
            advice = f"Keep the line that begins with `def {task.name}(`, at the left edge."
            return Feedback(f"✗ {task.name}: your code has no function of this name.", WRONG, advice=advice)
        result = verdict(function, task) if isinstance(task, Gap) else feedback(task, function)
    except SyntaxError as error:
        return _unreadable(task.name, error)
    except BaseException as error:  # such as exit(), which must not end the worker
        return _stopped(task.name, error)
    if re.match("ModuleNotFoundError", result.details.get("you gave", "")):
        result.advice = ONLY_NUMPY
    return result


def check(item: str, code: str, earlier: Sequence[str], record: str) -> dict[str, Any]:
    """Check an editor's code, given that of the editors above it, and the reader's record so far.

    Returns what to show, whether it is `right` (None if not attempted), and the `solution` to keep, if any.
    """
    kind, lesson, name = item.split("/")
    tasks = tasks_of(kind, lesson)
    with redirect_stdout(io.StringIO()):
        names = _names_around(tasks[name], tasks, earlier, code)
    with redirect_stdout(io.StringIO()) as printed:
        result = _judged(tasks[name], names, code, len(earlier))
    if text := printed.getvalue().strip():
        result.details["your other lines printed"] = text[:1000]
    result.hints, result.answer = (), None  # the page has them already, and the reader may have opened some
    right, solution = result.passed if result.attempted else None, None
    if result.passed:
        known = Record.from_bytes(record.encode())
        cells = [getattr(tasks[name], "given", ""), *earlier, code]
        result.saved = note_check(known, item, names[name], tasks, cells, passed=True) or ""
        right = not result.saved
        solution = known.solutions[item]["code"] if right and item in known.solutions else None
    return {"html": result._repr_html_(), "right": right, "solution": solution}


def library(record: str) -> list[int]:
    """The bytes of a zip that holds the reader's `my_classifiers`."""
    files = package_files(Record.from_bytes(record.encode()), worked_texts(current_course()))
    return list(zipped({name: text.encode() for name, text in files.items()}))


def answer(name: str, values: str) -> str:
    """The worker's one way in: a function's name and its arguments, and back its result, in JSON."""
    functions: dict[str, Any] = {"prepare": prepare, "check": check, "library": library}
    return json.dumps(functions[name](*json.loads(values)))
