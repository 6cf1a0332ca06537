"""adjustments.csv, in which the instructor has the last word on a mark."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from .matching import Person
from .names import folded
from .roll import Named, Roll
from .sheets import csv_bytes, figure, number_in, read_sheet

ADJUSTMENTS = "adjustments.csv"
COLUMNS = ["student", "task", "points", "reason"]
BLANK = csv_bytes([COLUMNS])
# What a line may name in place of a task. The space keeps them apart from any function's name.
TOTAL, EXTRA, EXTENSION, DAYS_LATE = " total", " extra", " extension", " days late"
EVERYONE, WORK, PERSON = range(3)  # whom a line names; the narrower wins
MAX_DAYS = 366


@dataclass(frozen=True)
class Adjustment:
    line: int
    student: str
    task: str
    points: float
    reason: str
    reach: int = WORK


def _task(text: str, points: Mapping[str, float]) -> str:
    names = [*points, TOTAL, EXTRA, EXTENSION, DAYS_LATE]
    known = {folded(name): name for name in reversed(names)}
    if text not in points and folded(text) not in known:
        raise ValueError(f"the task {text!r} is not one of: {', '.join(map(str.strip, names))}")
    return text if text in points else known[folded(text)]


def _points(text: str, task: str, points: Mapping[str, float]) -> float:
    is_negative = text.startswith(("-", "−"))
    number = number_in(text[1:] if is_negative or (task == EXTRA and text.startswith("+")) else text)
    if number is None:
        raise ValueError(f"{text!r} under points is not a plain number, such as 2 or 1.5")
    most = MAX_DAYS if task in (EXTENSION, DAYS_LATE) else points.get(task, sum(points.values()))
    least = -most if task == EXTRA else 0
    if number > most or (is_negative and task != EXTRA):
        advice = "" if task in (EXTRA, EXTENSION, DAYS_LATE) else ". To add or take off points, use extra"
        raise ValueError(f"{task.strip()} must be from {figure(least)} to {figure(most)}, not {text}{advice}")
    return -number if is_negative else number


def _rows(file: Path) -> dict[int, list[str]]:
    expected = f"Its header needs the columns {', '.join(COLUMNS)}."
    sheet = read_sheet(file, lambda names: set(COLUMNS) <= set(names), expected) if file.exists() else None
    if sheet and any(sheet.names.count(name) > 1 for name in COLUMNS):
        raise ValueError(f"{file} has two columns of the same name. Rename one.")
    for other in file.parent.glob("[Aa]djustments.*") if not (sheet and sheet.rows) else []:
        if not (sheet and other.samefile(file)):
            raise ValueError(f'{other} is not read. Save it as {file.name}, in "CSV UTF-8", or move it away.')
    return {line: [sheet.cell(line, name) for name in COLUMNS] for line in sheet.rows} if sheet else {}


def _refuse_conflict(earlier: Adjustment, new: Adjustment) -> None:
    if earlier.task == new.task != EXTRA and earlier.reach == new.reach and earlier.points != new.points:
        raise ValueError(f"line {earlier.line} gives {new.task.strip()} another number. Delete one of them")
    for total, other in [(earlier, new), (new, earlier)]:
        gives_points = other.task not in (TOTAL, EXTENSION, DAYS_LATE)
        if total.task == TOTAL and gives_points and other.reach >= total.reach:
            raise ValueError(f"line {total.line} sets the total, so line {other.line} would do nothing")


class Adjustments:
    """The file's lines, by whom they are for. All its faulty lines are named in one error."""

    def __init__(self, file: Path, points: Mapping[str, float], roll: Roll) -> None:
        self.roll = roll
        self.lines: list[Adjustment] = []
        self.named: dict[Named | None, list[Adjustment]] = {}  # None stands for everyone
        faults = []
        for line, (student, task, number, reason) in _rows(file).items():
            try:
                task = _task(task, points)
                self._add(line, student, task, _points(number, task, points), " ".join(reason.split()))
            except ValueError as fault:
                faults.append(f"{file}, line {line} ({student}): {fault}.")
        if faults:
            raise ValueError("\n".join(["Nothing was written.", *faults]))

    def _add(self, line: int, student: str, task: str, points: float, reason: str) -> None:
        if not reason:
            raise ValueError("it needs a reason, which the student will see")
        for named in [None] if student.casefold() == "everyone" else self.roll.find(student):
            reach = EVERYONE if named is None else PERSON if isinstance(named, Person) else WORK
            new = Adjustment(line, student, task, points, reason, reach)
            for other in self.named:
                if self._covers(other, named) or self._covers(named, other):
                    for earlier in self.named[other]:
                        _refuse_conflict(earlier, new)
            self.named.setdefault(named, []).append(new)
        self.lines.append(new)

    def _covers(self, wide: Named | None, narrow: Named | None) -> bool:
        return wide in (None, narrow) or (
            isinstance(narrow, Person) and self.roll.work_of.get(narrow) == wide
        )

    @property
    def people(self) -> list[Person]:
        """Those who need a mark apart: they handed in nothing, or are singled out from their group."""
        return [named for named in self.named if isinstance(named, Person)]

    def of(self, named: Named) -> list[Adjustment]:
        """The lines that hold for someone. Extra points add up, and a repeated line counts once."""
        lines = [line for other in self.named if self._covers(other, named) for line in self.named[other]]
        holding = {
            (line.task, *([line.points, line.reason] if line.task == EXTRA else [])): line
            for line in sorted(lines, key=lambda line: line.reach)
        }
        return [holding[TOTAL,]] if (TOTAL,) in holding else list(holding.values())
