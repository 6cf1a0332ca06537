"""A student's marks, as a row of marks.csv, and the pages that show them."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import jinja2

from ...writing import as_text
from .assignment import Assignment
from .marking import TaskResult
from .names import Student
from .sheets import csv_bytes, figure
from .written import WrittenMark

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True
)
_PAGES.filters["figure"] = figure
_SAFE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))\w[\w .-]{0,50}")


class Change(NamedTuple):
    what: str
    reason: str

    def __str__(self) -> str:
        return f"{self.what} ({self.reason.rstrip('.')})."


@dataclass
class Report:
    student: Student
    assignment: Assignment
    notes: list[str]
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # those that could be marked
    written: list[WrittenMark] = field(default_factory=list)
    # The rest comes from adjustments and the late policy.
    changes: list[Change] = field(default_factory=list)
    set_marks: dict[str, float] = field(default_factory=dict)
    set_total: float | None = None
    extra: float = 0
    late_cost: float = 0
    outdated: list[int] = field(default_factory=list)  # lines that were written for earlier work
    waits_for_days: bool = False  # it is late, the cost depends on the days, and nothing states them

    @property
    def most(self) -> float:
        return sum(self.assignment.points.values())

    @property
    def earned(self) -> dict[str, float]:
        marks = {name: task["earned"] for name, task in self.tasks.items()}
        return marks | {entry.question.name: entry.mark for entry in self.written if entry.mark is not None}

    @property
    def marks(self) -> dict[str, float]:
        return self.earned | self.set_marks

    @property
    def unmarked(self) -> list[str]:
        return (
            [] if self.set_total is not None else [n for n in self.assignment.points if n not in self.marks]
        )

    @property
    def status(self) -> str:
        if set(self.unmarked) - {entry.question.name for entry in self.written}:
            return "review"
        return "provisional" if self.unmarked or self.waits_for_days else "graded"

    @property
    def total(self) -> float | None:
        if self.set_total is not None or self.status == "review":
            return self.set_total
        return max(0, sum(self.marks.values()) + self.extra - self.late_cost)

    @property
    def remarks(self) -> list[str]:
        """The notes, and what stands between an adjusted mark and a final one."""
        remarks = list(self.notes)
        if self.status == "review" and self.set_marks:
            remarks.append(f"There are no points yet for {', '.join(self.unmarked)}.")
        if self.waits_for_days:
            remarks.append("The cost of lateness is not yet settled.")
        if self.outdated:
            remarks.append("The work has changed since its mark was adjusted.")
        return remarks


def marks_table(reports: list[Report], assignment: Assignment) -> bytes:
    points = assignment.points
    rows = [["student", "status", "total", "max_total", *points, "notes"]]
    for report in reports:
        numbers = [report.total, report.most, *map(report.marks.get, points)]
        cells = ["" if number is None else figure(number) for number in numbers]
        notes = " ".join([*report.remarks, *map(str, report.changes)])
        rows.append([as_text(report.student.label), report.status, *cells, as_text(notes)])
    return csv_bytes(rows)


def page(template: str, **values: object) -> bytes:
    return _PAGES.get_template(template).render(values).encode(errors="replace")


def page_names(students: list[Student]) -> dict[Student, str]:
    """A page is named after its student, if every system allows that name and can tell it from the others."""
    names = {}
    namesakes = Counter(student.label.casefold() for student in students)
    for student in students:
        name = student.label
        if not _SAFE_NAME.fullmatch(name) or namesakes[name.casefold()] > 1:
            ending = hashlib.sha256((student.lms + name).encode()).hexdigest()[:6]
            name = re.sub(r"\W+", "_", name)[:50] + "-" + ending
        names[student] = f"feedback/{name}.html"
    return names


def mark_scheme(assignment: Assignment) -> bytes:
    parts = [
        f"{question.name} ({question.points:g} points)\n\n{question.text}\n\n"
        f"Model answer\n{question.model_answer}\n\nMark scheme\n{question.mark_scheme}\n"
        for question in assignment.questions
    ]
    return "\n\n".join(parts).encode()
