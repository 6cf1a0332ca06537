"""Reading an assignment's source: a notebook in nbgrader's format, named after its folder."""

import json
import math
import re
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...writing import fingerprint
from ..solutions import blanked, has_tag
from .checks import MarkedTask, PublicChecker, set_up

Cell = dict[str, Any]

_HIDDEN = re.compile(r"^### BEGIN HIDDEN TESTS\n.*?^### END HIDDEN TESTS[ \t]*$", re.DOTALL | re.MULTILINE)
_SCHEME = re.compile(r"=== BEGIN MARK SCHEME ===\n(.*?)=== END MARK SCHEME ===", re.DOTALL)
_MARKER = re.compile(r"^\W*(BEGIN|END)\W+(SOLUTION|HIDDEN\W+TEST|MARK\W+SCHEME).*", re.I | re.MULTILINE)
_CELL_OPTIONS = ("section", "earlier_lines")
NO_ANSWER = "YOUR ANSWER HERE"
HIDDEN_FOLDER = "hidden"
MAX_FILE_MEGABYTES = 30  # all public files together; the sandbox has room for twice as much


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
    tasks: list[MarkedTask]
    questions: list[Question]
    folder: Path = Path()
    files: dict[str, bytes] = field(default_factory=dict)  # those that students get, by path
    allows_libraries: bool = False

    @property
    def data_fingerprints(self) -> list[str]:
        """Changes with any public or hidden data file, as the marks may."""
        hidden = [file for file in sorted(self.folder.glob(f"{HIDDEN_FOLDER}/**/*")) if file.is_file()]
        return [fingerprint(content) for content in [*self.files.values(), *map(Path.read_bytes, hidden)]]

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
    if made := re.search(r"(GradedTask|ScoredTask)\(", shown):
        raise ValueError(f"the {made[1]} belongs between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS")
    return shown


def _points(cell: Cell) -> float:
    points = cell["metadata"]["nbgrader"].get("points")
    if not isinstance(points, int | float) or points < 0:
        raise ValueError(f'"points" in its nbgrader metadata must be a number, 0 or more, not {points!r}')
    return points


def _give(code: str, names: dict[str, Any]) -> None:
    exec(code, names)
    if re.search(r"(?m)^set_up\(", code) and names.get("set_up") is set_up:
        raise ValueError("write check = set_up(...), since the options are kept in check")


def _define(blank: str, names: dict[str, Any]) -> list:
    """Run a solution cell as students get it, and return what it defines."""
    before = dict(names)
    try:
        exec(blank, names)
    except NotImplementedError:
        raise ValueError(
            "a solution must be the body of a top-level def that the cell does not call"
        ) from None
    return [value for name, value in names.items() if value is not before.get(name)]


def _task(cell: Cell, names: dict[str, Any], answers: list) -> MarkedTask:
    names.pop("task", None)
    exec(text_of(cell), names)
    task, points = names.get("task"), _points(cell)
    if not isinstance(task, MarkedTask):
        raise ValueError("a test cell must set task = GradedTask(...) or ScoredTask(...)")
    if not any(task.answer is answer for answer in answers) or task.name not in names:
        raise ValueError("the task's first argument must be a top-level def of a solution cell above it")
    for option, value in cell["metadata"].get("classifierlab", {}).items():
        if option not in _CELL_OPTIONS:
            raise ValueError(f"its metadata sets {option!r}, which is not one of: {', '.join(_CELL_OPTIONS)}")
        if option == "section" and not isinstance(value, str):
            raise ValueError('its section must be text, such as "Lesson 07, Inconsistent values"')
    if not math.isclose(task.points, points):
        raise ValueError(f"the cell is worth {points:g} points, but its checks add up to {task.points:g}")
    if not task.examples:
        raise ValueError("a task needs at least one public example")
    if not all(isinstance(case, dict) for case in task.public.cases):
        raise ValueError("each example must be a pair: a dictionary of arguments, and the result")
    return task


def _question(cell: Cell, before: Cell) -> Question:
    flags, text = cell["metadata"]["nbgrader"], text_of(cell)
    if not (scheme := _SCHEME.search(text)):
        raise ValueError("an answer cell needs === BEGIN MARK SCHEME === and === END MARK SCHEME ===")
    model_answer = _SCHEME.sub("", text).strip()
    return Question(flags["grade_id"], _points(cell), text_of(before), model_answer, scheme[1].strip())


def _public_files(listed: Sequence[str], source: Path, cells: list[Cell]) -> dict[str, bytes]:
    """The files that `set_up` lists. One that looks as if it were not meant for students is refused."""
    folder, files = source.parent.resolve(), {}
    shown = "\n".join(map(student_text, cells))
    hidden = "\n".join(region for cell in cells for region in _HIDDEN.findall(text_of(cell)))
    whole = "\n".join(map(text_of, cells))
    for name in listed:
        file = (folder / name).resolve()
        if Path(name).is_absolute() or ".." in Path(name).parts:
            raise ValueError(
                f"{name} must be in the assignment's folder, and be named by its path from there"
            )
        if file == source.resolve() or HIDDEN_FOLDER in map(str.lower, Path(name).parts[:-1]):
            raise ValueError(f"{name} is hidden from students, so it cannot be one of the files of set_up")
        if 0 < hidden.count(name) == whole.count(name) - 1:
            raise ValueError(
                f"set_up would hand out {name}, which only hidden tests use. Move it to {HIDDEN_FOLDER}/, "
                "or, if students are meant to have it, name it in the text"
            )
        files[Path(name).as_posix()] = file.read_bytes()
    if sum(map(len, files.values())) > MAX_FILE_MEGABYTES << 20:
        raise ValueError(f"the files of set_up hold more than {MAX_FILE_MEGABYTES} MB")
    for file in folder.rglob("*") if listed else []:
        name = file.relative_to(folder).as_posix()
        if file.is_file() and name not in files and re.search(f"[\"'](\\./)?{re.escape(name)}[\"']", shown):
            raise ValueError(f"the students' code names {name}, which is not among the files of set_up")
    return files


def read_assignment(folder: Path) -> Assignment:
    """Run the given and test cells of the folder's notebook, with its solutions left blank."""
    file = folder / f"{folder.resolve().name}.ipynb"
    if not file.is_file():
        raise ValueError(f"There is no {file}. Name the assignment's folder, such as exercises/graded/trees.")
    try:
        cells = json.loads(file.read_bytes())["cells"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{file} is not a notebook, or it is damaged.") from None
    kept = [cell for cell in cells if not has_tag(cell, "solution-only")]
    assignment = Assignment(file.stem, kept, [], [], folder.resolve())
    names: dict[str, Any] = {}
    answers = []
    for index, cell in enumerate(kept):
        try:
            kind, shown = kind_of(cell), student_text(cell)
            with chdir(assignment.folder):
                if kind == "given":
                    _give(shown, names)
                elif kind == "solution":
                    answers += _define(shown, names)
                elif kind == "test":
                    assignment.tasks.append(_task(cell, names, answers))
                elif kind == "answer":
                    assignment.questions.append(_question(cell, kept[index - 1]))
        except Exception as error:
            cause = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
            raise ValueError(f"{file}, cell {cells.index(cell) + 1}: {cause}.") from error
        names = dict(names)  # a later cell may reuse a helper's name without changing this cell's task
    if not assignment.tasks:
        raise ValueError(f"{file} has no test cells. Is it a student's copy, and not the source?")
    if len(assignment.points) < len(assignment.tasks) + len(assignment.questions):
        raise ValueError(f"{file} has two tasks or questions of the same name.")
    check = names.get("check")
    if not isinstance(check, PublicChecker):
        return assignment
    try:
        files = _public_files(check.files, file, kept)
    except ValueError as error:
        raise ValueError(f"{file}: {error}.") from None
    return replace(assignment, files=files, allows_libraries=check.allow_libraries)
