"""From a worked lesson to the copy in which the reader writes its functions.

A cell tagged `gap` holds one function. The copy has a place to write instead of its body, except for comments
and the lines that the cell's metadata lists as `classifierlab: {keep: [...]}`. Cells tagged `given` hold what
those functions call. The cases, usual mistakes and hints are in `exercises/gaps/`, a file to a lesson.
"""

import ast
import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ..material import Course
from .exercises import Gap
from .notebook_json import notebook_cells, read_cells, with_cells
from .practice import Feedback
from .solutions import has_tag
from .sources import place_to_write, run_as_course, source_of, statements

Cell = dict[str, Any]


def is_gap(cell: Cell) -> bool:
    return has_tag(cell, "gap")


def _function_in(cell: Cell) -> ast.FunctionDef:
    *_, last = ast.parse(cell["source"]).body
    if not isinstance(last, ast.FunctionDef):
        raise ValueError(f"A cell tagged gap must end with a function, and this does not:\n{cell['source']}")
    return last


def blank_source(cell: Cell) -> str:
    """A gap's code, with a place to write for each run of lines that the reader is not given."""
    function, lines = _function_in(cell), cell["source"].splitlines()
    keep = cell["metadata"].get("classifierlab", {}).get("keep", [])
    if absent := set(keep) - {line.strip() for line in lines}:
        raise ValueError(f"The gap {function.name} keeps lines that it does not have: {sorted(absent)}.")
    first = statements(function)[0].lineno - 1
    shown, in_gap = lines[:first], False
    for line in lines[first:]:
        if line.strip() in keep or line.strip().startswith("#"):
            shown.append(line)
            in_gap = False
        elif line.strip() and not in_gap:
            shown.append(place_to_write(line.removesuffix(line.lstrip())))
            in_gap = True
    return "\n".join(shown)


def worked_source(lesson: Path) -> str:
    """A lesson's functions as one module, with the blank form of each gap."""
    cells = [cell for cell in read_cells(lesson) if is_gap(cell) or has_tag(cell, "given")]
    blanks = {_function_in(cell).name: blank_source(cell) for cell in cells if is_gap(cell)}
    return "\n\n\n".join(
        [
            f'"""The course\'s own functions for lesson {lesson.name[:2]}."""\n\nimport numpy as np',
            *(cell["source"] for cell in cells),
            f"# The gaps as they are before you write in them.\nBLANKS = {json.dumps(blanks, indent=4)}\n",
        ]
    )


def worked_text(checks: Path) -> str:
    """The `worked_source` for a file in `exercises/gaps/`. A learner's folder has it in a module."""
    module = checks.parents[1] / "solutions" / checks.name
    lesson = checks.parents[2] / "notebooks" / f"{checks.stem}.ipynb"
    return module.read_text(encoding="utf-8") if module.exists() else worked_source(lesson)


def worked_texts(course: Course) -> dict[str, str | None]:
    """Each lesson's `worked_text`, or None if it has no gaps."""
    checks = {name: course.folder / "exercises/gaps" / f"{name}.py" for name in course.lessons}
    return {name: worked_text(file) if file.is_file() else None for name, file in checks.items()}


def worked_functions(checks: str | Path) -> SimpleNamespace:
    """The course's functions for a file in `exercises/gaps/`."""
    names = {"__name__": Path(checks).stem}
    run_as_course(worked_text(Path(checks)), names)
    return SimpleNamespace(**names)


def read_gaps(checks: Path) -> dict[str, Gap]:
    """The gaps that a file in `exercises/gaps/` describes, by name and in the lesson's order."""
    names: dict[str, Any] = {"__file__": str(checks)}
    run_as_course(checks.read_text(encoding="utf-8"), names)
    gaps = {gap.name: gap for gap in names["GAPS"]}
    for gap in gaps.values():
        gap.blank = gap.solution.__globals__["BLANKS"][gap.name]
    return gaps


def with_help(feedback: Feedback, gap: Gap) -> Feedback:
    """The same box, with the hints and the answer folded away in it."""
    feedback.hints, feedback.answer = gap.hints, source_of(gap.solution)
    return feedback


def learner_files(lesson: Path) -> dict[str, bytes]:
    """What a learner gets for a worked lesson, by path in their folder."""
    content = lesson.read_bytes()
    cells = notebook_cells(content, lesson)
    checks = lesson.parents[1] / "exercises/gaps" / f"{lesson.stem}.py"
    gaps = read_gaps(checks) if any(map(is_gap, cells)) else {}
    for cell in cells:
        if is_gap(cell):
            _open_gap(cell, gaps, lesson.name[:2])
        elif cell["cell_type"] == "code" and _gives_away(cell, lesson):
            cell["outputs"] = []
            cell["metadata"].get("jupyter", {}).pop("outputs_hidden", None)
        if cell["cell_type"] == "code":
            cell["execution_count"] = None
            for output in cell["outputs"]:
                output |= {"execution_count": None} if "execution_count" in output else {}
    worked = {f"exercises/solutions/{lesson.stem}.py": worked_source(lesson).encode()} if gaps else {}
    return {f"notebooks/{lesson.name}": with_cells(content, cells)} | worked


def _gives_away(cell: Cell, lesson: Path) -> bool:
    """Whether its output is the answer to a prediction, or a verdict on code that is not yet written."""
    return (
        has_tag(cell, "hide-output") or "cl.agree(" in cell["source"] or lesson.name.startswith("milestone")
    )


def _open_gap(cell: Cell, gaps: dict[str, Gap], lesson: str) -> None:
    if (name := _function_in(cell).name) not in gaps:
        raise ValueError(
            f"Lesson {lesson} has a gap {name}, but its file in exercises/gaps has no Gap for it."
        )
    box = with_help(Feedback(f"Your turn: write {name} above, and run the cell to check it."), gaps[name])
    data = {"text/html": box._repr_html_(), "text/plain": repr(box)}
    cell["source"] = f'{blank_source(cell)}\n\n\ncl.check({name}, lesson="{lesson}")'
    cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    cell["metadata"].pop("classifierlab", None)
