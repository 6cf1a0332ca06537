"""Fills in a gradebook: Canvas's export, Moodle's grading worksheet, or Moodle's export."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from .downloads import Student
from .sheets import as_text, csv_bytes, figure, number_in, read_sheet

_NAMES = ["student", "full name", "lastname", "last name", "surname", "firstname", "first name"]
_NUMBERS = ["id", "identifier", "sis user id", "sis login id", "id number", "username", "email address"]
_EXPECTED = (
    "It should be a Canvas gradebook (with the columns Student and ID), a Moodle grading worksheet "
    "(Identifier and Grade) or a Moodle export (First name and Email address), with headers in English."
)


def _layout(names: list[str]) -> str | None:
    if "id" in names and {"student", "lastname"} & set(names):
        return "Canvas"
    if "identifier" in names and "grade" in names:
        return "Moodle"
    return "Moodle export" if "first name" in names and set(_NUMBERS) & set(names) else None


def _words(text: str) -> list[str]:
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", bare.casefold())


def _folded(text: str) -> str:
    """Without accents, capitals, spaces or punctuation, as an LMS puts a name into a file's name."""
    return "".join(_words(text))


class Gradebook:
    def __init__(self, file: Path, assignment: str, column: str | None) -> None:
        self.file, self.sheet = file, read_sheet(file, lambda names: bool(_layout(names)), _EXPECTED)
        self.layout = _layout(self.sheet.names)
        self.column = self._find_column(assignment, column)
        rows = self.sheet.rows
        if self.layout != "Moodle export":  # rows of points, posting policies or totals have no ID
            rows = {line: row for line, row in rows.items() if self._id(row)}
        self.people = {line: (self._id(row), self._aliases(row)) for line, row in rows.items()}
        self.out_of = {line: self._out_of(line) for line in self.people}

    def _find_column(self, assignment: str, wanted: str | None) -> int:
        names = self.sheet.names
        pattern = {"Canvas": r".*\(\d+\)", "Moodle": "grade"}.get(self.layout or "", r".*\(real\)")
        choices = [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]
        words = set(_words(wanted or assignment))
        found = [index for index in choices if wanted and _words(names[index]) == _words(wanted)]
        found = found or [i for i in choices if self.layout == "Moodle" or words <= set(_words(names[i]))]
        if len(found) != 1:
            listed = "; ".join(self.sheet.header[index] for index in choices)
            advice = (
                f"Name one with --column: {listed}" if choices else "Add the assignment, and export again"
            )
            raise ValueError(
                f"Cannot tell which column of {self.file} is for {wanted or assignment}. {advice}."
            )
        return found[0]

    def _cell(self, row: list[str], name: str) -> str:
        return row[self.sheet.names.index(name)].strip() if name in self.sheet.names else ""

    def _id(self, row: list[str]) -> str:
        number = re.search(r"\d[\d,. ]*$", self._cell(row, "id" if self.layout == "Canvas" else "identifier"))
        return re.sub(r"[.,]0{1,2}$|\D", "", number[0]) if number else ""

    def _name(self, row: list[str]) -> str:
        return ", ".join(filter(None, (self._cell(row, name) for name in _NAMES)))

    def _aliases(self, row: list[str]) -> set[str]:
        last, _, first = self._name(row).partition(",")
        numbers = [self._cell(row, name) for name in _NUMBERS]
        aliases = [last + first, first + last, *numbers, *(text.partition("@")[0] for text in numbers)]
        return set(map(_folded, aliases)) - {""}

    def _lines_of(self, student: Student) -> list[int]:
        if student.lms == self.layout:
            return [line for line, (id, _) in self.people.items() if id == student.id]
        return [line for line, (_, aliases) in self.people.items() if _folded(student.name) in aliases]

    def _out_of(self, line: int) -> float | None:
        """The most that the LMS gives for this assignment, if the file states it."""
        stated = None
        if "maximum grade" in self.sheet.names:
            stated = self._cell(self.sheet.rows[line], "maximum grade")
        for other, row in self.sheet.rows.items():
            if other not in self.people and _folded(self._name(row)) == "pointspossible":
                line, stated = other, row[self.column].strip() or None
        if stated is not None and number_in(stated) is None:
            raise ValueError(f"{self.file}, line {line}: the maximum {stated!r} is not a number of points.")
        return number_in(stated or "")

    def _decimal_mark(self) -> str:
        cells = [cell.strip() for row in self.sheet.rows.values() for cell in row]
        marks = Counter(found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        usual = "," if self.sheet.separator == ";" else "."
        return max([usual, *marks], key=marks.__getitem__) if self.layout == "Canvas" else "."

    def fill(self, totals: Mapping[Student, float | None], max_total: float) -> tuple[bytes, list[str]]:
        """The filled-in file, and a report. A total of None is not final, so its cell is left as it is."""
        lines = {student: self._lines_of(student) for student in totals}
        claims = Counter(line for found in lines.values() for line in found)
        rows = {line: list(row) for line, row in self.sheet.rows.items()}
        report, scales, decimal, filled = [], set(), self._decimal_mark(), 0
        for student, total in totals.items():
            if not lines[student]:
                report.append(f"Unmatched: {student.label} is not in the gradebook.")
            elif len(lines[student]) > 1 or claims[lines[student][0]] > 1:
                report.append(f"Repeated: {student.label} fits several rows, or shares a row with another.")
            elif (row := rows[lines[student][0]])[self.column].strip().upper() == "EX":
                report.append(f"Excused: {student.label} keeps EX.")
            elif total is None:
                report.append(f"Not final: {student.label} needs review, or marks for written answers.")
            else:
                scales.add(out_of := self.out_of[lines[student][0]] or max_total)
                row[self.column] = figure(total * out_of / max_total).replace(".", decimal)
                filled += 1
        for line in self.people:
            if line not in claims:
                report.append(f"No submission: {self._name(rows[line]) or rows[line][0]}.")
        headline = f"Filled in {filled} of {len(self.people)} rows under {self.sheet.header[self.column]}"
        headline += "".join(f", scaled from {max_total:g} to {scale:g}" for scale in scales - {max_total})
        theirs = [name in [*_NAMES, "online text"] for name in self.sheet.names]  # what students can type
        table = [[as_text(cell) if own else cell for cell, own in zip(row, theirs)] for row in rows.values()]
        separator = "," if self.layout != "Canvas" or self.sheet.separator != ";" else ";"
        return csv_bytes([self.sheet.header, *table], separator), [f"{headline}.", *sorted(report)]
