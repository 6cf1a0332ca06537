"""Reading an assignment's source: a notebook in nbgrader's format, named after its folder."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..solutions import blanked, has_tag
from .checks import GradedTask

Cell = dict[str, Any]

_HIDDEN = re.compile(r"^### BEGIN HIDDEN TESTS\n.*?^### END HIDDEN TESTS[ \t]*$", re.DOTALL | re.MULTILINE)
_SCHEME = re.compile(r"=== BEGIN MARK SCHEME ===\n(.*?)=== END MARK SCHEME ===", re.DOTALL)
_MARKER = re.compile(r"^\W*(BEGIN|END)\W+(SOLUTION|HIDDEN\W+TEST|MARK\W+SCHEME).*", re.I | re.MULTILINE)
NO_ANSWER = "YOUR ANSWER HERE"


@dataclass(frozen=True)
class Question:
    """A question that is answered in words, and marked by a person."""

    name: str
    points: float
    text: str
    model_answer: str
    mark_scheme: str


@dataclass(frozen=True)
class Assignment:
    name: str
    cells: list[Cell]
    tasks: list[GradedTask]
    questions: list[Question]

    @property
    def points(self) -> dict[str, float]:
        """What each task and question is worth, by name."""
        return {part.name: part.points for parts in (self.tasks, self.questions) for part in parts}

    @property
    def given(self) -> list[str]:
        """The code that students are given, and that their functions may call."""
        return [text_of(cell) for cell in self.cells if kind_of(cell) == "given"]

    @property
    def solutions(self) -> list[str]:
        """The code of the solution cells, with the author's answers in them."""
        return [text_of(cell) for cell in self.cells if kind_of(cell) == "solution"]

    @property
    def sections(self) -> dict[str, str]:
        """The lesson section to teach again, for each task whose test cell names one."""
        tests = [cell for cell in self.cells if kind_of(cell) == "test"]
        named = [cell["metadata"].get("classifierlab", {}).get("section") for cell in tests]
        return {task.name: section for task, section in zip(self.tasks, named, strict=True) if section}


def text_of(cell: Cell) -> str:
    return "".join(cell["source"])


def kind_of(cell: Cell) -> str:
    """One of `solution`, `test`, `answer`, `given` and `plain`."""
    flags, is_code = cell["metadata"].get("nbgrader", {}), cell["cell_type"] == "code"
    if flags.get("solution"):
        return "solution" if is_code and not flags.get("grade") else "answer"
    if flags.get("grade"):
        return "test"
    return "given" if is_code and has_tag(cell, "given") else "plain"


def student_text(cell: Cell) -> str:
    """What a student sees of a cell. A marker that is misspelt or out of place is refused, lest it leak."""
    kind, text = kind_of(cell), text_of(cell)
    if kind == "answer":
        return NO_ANSWER if cell["cell_type"] == "markdown" else f"# {NO_ANSWER}"
    shown = {"solution": blanked(text), "test": _HIDDEN.sub("", text).rstrip()}.get(kind, text)
    if stray := _MARKER.search(shown):
        raise ValueError(f"the line {stray[0].strip()!r} is misspelt, unpaired or in the wrong kind of cell")
    if kind in ("solution", "test") and shown.rstrip() == text.rstrip():
        region = "SOLUTION" if kind == "solution" else "HIDDEN TESTS"
        raise ValueError(f"a {kind} cell needs the lines ### BEGIN {region} and ### END {region}")
    if "GradedTask(" in shown:
        raise ValueError("the GradedTask belongs between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS")
    return shown


def _task(cell: Cell, names: dict[str, Any]) -> GradedTask:
    names.pop("task", None)
    exec(text_of(cell), names)
    task, points = names.get("task"), cell["metadata"]["nbgrader"]["points"]
    if not isinstance(task, GradedTask):
        raise ValueError("a test cell must set task = GradedTask(...)")
    if not math.isclose(task.points, points):
        raise ValueError(f"the cell is worth {points:g} points, but its checks add up to {task.points:g}")
    if not task.examples:
        raise ValueError("a task needs at least one public example")
    return task


def _question(cell: Cell, before: Cell) -> Question:
    flags, text = cell["metadata"]["nbgrader"], text_of(cell)
    if not (scheme := _SCHEME.search(text)):
        raise ValueError("an answer cell needs === BEGIN MARK SCHEME === and === END MARK SCHEME ===")
    model_answer = _SCHEME.sub("", text).strip()
    return Question(flags["grade_id"], flags["points"], text_of(before), model_answer, scheme[1].strip())


def read_assignment(folder: Path) -> Assignment:
    """Run the given and test cells of the folder's notebook, with its solutions left blank."""
    file = folder / f"{folder.resolve().name}.ipynb"
    if not file.is_file():
        raise ValueError(f"There is no {file}. Name the assignment's folder, such as exercises/graded/trees.")
    try:
        cells = json.loads(file.read_bytes())["cells"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{file} is not a notebook, or it is damaged.") from None
    assignment = Assignment(file.stem, [cell for cell in cells if not has_tag(cell, "solution-only")], [], [])
    names: dict[str, Any] = {}
    for index, cell in enumerate(assignment.cells):
        try:
            kind, shown = kind_of(cell), student_text(cell)
            if kind in ("given", "solution"):
                exec(shown, names)
            elif kind == "test":
                assignment.tasks.append(_task(cell, names))
            elif kind == "answer":
                assignment.questions.append(_question(cell, assignment.cells[index - 1]))
        except Exception as error:
            cause = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
            raise ValueError(f"{file}, cell {cells.index(cell) + 1}: {cause}.") from error
        names = dict(names)  # a later cell may reuse a helper's name without changing this cell's task
    if not assignment.tasks:
        raise ValueError(f"{file} has no test cells. Is it a student's copy, and not the source?")
    if len(assignment.points) < len(assignment.tasks) + len(assignment.questions):
        raise ValueError(f"{file} has two tasks or questions of the same name.")
    return assignment
