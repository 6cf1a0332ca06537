"""A student's marks, as a row of marks.csv and as a feedback page."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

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


@dataclass
class Report:
    student: Student
    notes: list[str]
    tasks: dict[str, TaskResult] = field(default_factory=dict)  # empty if the code could not be marked
    written: list[WrittenMark] = field(default_factory=list)

    @property
    def marks(self) -> dict[str, float]:
        marks = {name: task["earned"] for name, task in self.tasks.items()}
        return marks | {entry.question.name: entry.mark for entry in self.written if entry.mark is not None}

    @property
    def status(self) -> str:
        if not self.tasks:
            return "review"
        return "provisional" if any(entry.mark is None for entry in self.written) else "graded"

    @property
    def total(self) -> float | None:
        return sum(self.marks.values()) if self.tasks else None


def marks_table(reports: list[Report], assignment: Assignment) -> bytes:
    points = assignment.points
    rows = [["student", "status", "total", "max_total", *points, "notes"]]
    for report in reports:
        numbers = [report.total, sum(points.values()), *map(report.marks.get, points)]
        cells = ["" if number is None else figure(number) for number in numbers]
        rows.append([as_text(report.student.label), report.status, *cells, as_text(" ".join(report.notes))])
    return csv_bytes(rows)


def feedback_pages(reports: list[Report], assignment: Assignment) -> dict[str, bytes]:
    """A page is named after its student, if every system allows that name and can tell it from the others."""
    pages = {}
    namesakes = Counter(report.student.label.casefold() for report in reports)
    for report in reports:
        name = report.student.label
        if not _SAFE_NAME.fullmatch(name) or namesakes[name.casefold()] > 1:
            ending = hashlib.sha256((report.student.lms + name).encode()).hexdigest()[:6]
            name = re.sub(r"\W+", "_", name)[:50] + "-" + ending
        page = _PAGES.get_template("feedback.html").render(report=report, assignment=assignment)
        pages[f"feedback/{name}.html"] = page.encode(errors="replace")
    return pages


def mark_scheme(assignment: Assignment) -> bytes:
    parts = [
        f"{question.name} ({question.points:g} points)\n\n{question.text}\n\n"
        f"Model answer\n{question.model_answer}\n\nMark scheme\n{question.mark_scheme}\n"
        for question in assignment.questions
    ]
    return "\n\n".join(parts).encode()
