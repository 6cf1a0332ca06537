"""Tells a learner's own cells from the course's, and carries them into a new version of the notebook.

Cells' ids and places change between versions. A task keeps its function's name, so that is what is matched.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Collection

from ..writing import fingerprint
from .gaps import Cell, is_gap
from .solutions import has_tag
from .sources import WRITE_HERE

_FUNCTION = re.compile(r"^(?:def|class)\s+(\w+)", re.MULTILINE)  # unlike a parser, it reads unfinished code


def filled(cells: list[Cell]) -> list[Cell]:
    """Without empty cells, which JupyterLab adds when the last cell is run."""
    return [cell for cell in cells if cell["source"].strip()]


def cell_fingerprint(cell: Cell) -> str:
    """Changes with what a person writes in a cell or sets on it, and not when it is run, folded or saved."""
    metadata = cell.get("metadata", {})
    slide_type = metadata.get("slideshow", {}).get("slide_type") or "-"
    parts = [cell["cell_type"], cell["source"].strip(), slide_type, metadata.get("alt") or ""]
    return fingerprint("\n".join([*parts, *sorted(metadata.get("tags", []))]).encode(errors="replace"))[:10]


def fingerprints(cells: list[Cell]) -> list[str]:
    return [cell_fingerprint(cell) for cell in filled(cells)]


def _functions(cell: Cell) -> list[str]:
    return _FUNCTION.findall(cell["source"]) if cell["cell_type"] == "code" else []


def tasks_in(cells: list[Cell]) -> dict[str, int]:
    """For each function that the learner is to write, the position of its cell."""
    tasks = {}
    for position, cell in enumerate(cells):
        before, place, _ = cell["source"].partition(WRITE_HERE)
        if place and (names := _functions(cell | {"source": before})):
            tasks[names[-1]] = position
    return tasks


def _answered(task: Cell, answer: Cell) -> Cell:
    return task | {"source": answer["source"], "outputs": [], "execution_count": None}


def carry_gaps(old: list[Cell], given: list[str], new: list[Cell]) -> tuple[list[Cell], bool]:
    """The new lesson with the learner's gaps filled in, and whether those were all that they had changed.

    given : the fingerprints of the old lesson's cells, as the course gave them.
    """
    tasks, cells, old = tasks_in(new), list(new), filled(old)
    nothing_else = len(old) == len(given)
    for position, cell in enumerate(old):
        mine = cell_fingerprint(cell)
        names = [name for name in _functions(cell) if name in tasks]
        if is_gap(cell) and mine not in given and names:
            place = tasks.pop(names[-1])
            cells[place] = _answered(new[place], cell)
        elif given[position : position + 1] != [mine]:
            nothing_else = False
    return cells, nothing_else


def carry_practice(old: list[Cell], given: Collection[str], new: list[Cell]) -> list[Cell]:
    """The new practice notebook with every cell that the learner wrote or changed, each near its task."""
    tasks, cells = tasks_in(new), list(new)
    unanswered, course_cells = dict(tasks), {*given, *fingerprints(new)}
    added: dict[int, list[Cell]] = defaultdict(list)  # by the position of the new cell that they go before
    waiting: list[Cell] = []  # added cells in a row, which belong to a task if its cell comes next
    place = next((number + 1 for number, cell in enumerate(new) if cell["cell_type"] == "code"), 0)
    for cell in filled(old):
        is_theirs = cell_fingerprint(cell) not in course_cells
        if names := [name for name in dict.fromkeys(_functions(cell)) if name in unanswered]:
            added[min(tasks[name] for name in names)] += waiting
            waiting, place = [], tasks[names[-1]] + 1
            for name in names if is_theirs else []:
                cells[tasks[name]] = _answered(new[unanswered.pop(name)], cell)
        elif is_theirs:
            waiting.append(cell)
        else:
            added[place] += waiting
            waiting = []
            while has_tag(cell, "check") and place < len(new) and has_tag(new[place], "check"):
                place += 1  # what came after the old check comes after the new one
    added[place] += waiting
    for position in sorted(added, reverse=True):  # with new ids, since the course may be using their old ones
        cells[position:position] = [cell | {"id": secrets.token_hex(4)} for cell in added[position]]
    return cells
