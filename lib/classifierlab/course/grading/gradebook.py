"""Fills in a gradebook: Canvas's export, Moodle's grading worksheet, or Moodle's export."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from ...writing import as_text
from .late import days_late
from .matching import Match, Person, match_all, read_groups
from .names import Student, folded, words
from .sheets import csv_bytes, figure, number_in, read_sheet, whole_number

_NAMES = ["student", "full name", "lastname", "last name", "surname", "firstname", "first name"]
_LOGINS = ["id", "identifier", "sis user id", "sis login id", "id number", "username", "email address"]
_FILLERS = re.compile(
    r"(assignment|homework|hw|coursework|exercise|lab|problem|set|week|graded|notebook)?\d*"
)
_EXPECTED = (
    "It should be a Canvas gradebook (with the columns Student and ID), a Moodle grading worksheet "
    "(Identifier and Grade) or a Moodle export (First name and Email address), with headers in English."
)


def _layout(names: list[str]) -> str:
    if "id" in names and {"student", "lastname"} & set(names):
        return "Canvas"
    if "identifier" in names and "grade" in names:
        return "Moodle"
    return "Moodle export" if "first name" in names and set(_LOGINS) & set(names) else ""


@dataclass(frozen=True)
class Filled:
    content: bytes
    report: list[str]
    written: dict[str, list[float]]  # for each cell, every mark that the grader has put there


class Gradebook:
    def __init__(self, file: Path, assignment: str, column: str | None, groups: Path | None = None) -> None:
        self.file, self.sheet = file, read_sheet(file, lambda names: bool(_layout(names)), _EXPECTED)
        self.layout = _layout(self.sheet.names)
        if self.layout == "Moodle" and "scale" in self.sheet.names:
            raise ValueError(
                f"{file} is for an assignment that is marked on a scale, where Moodle discards numbers. "
                "Set its grade type to Point and download the worksheet again, or leave out --gradebook."
            )
        if groups and self.layout != "Canvas":
            raise ValueError("--groups is for Canvas. Moodle's grading worksheet names each group itself.")
        self.column = self._find_column(assignment, column)
        group_of = read_groups(groups) if groups else {}
        people = [self._person(line, group_of) for line in self.sheet.rows]
        # Rows of points, posting policies or totals have no ID.
        self.people = [person for person in people if person.id or self.layout == "Moodle export"]
        points = [row.line for row in people if not row.id and folded(row.name) == "pointspossible"]
        self.out_of = {person: self._out_of(person, points) for person in self.people}

    def _find_column(self, assignment: str, wanted: str | None) -> int:
        if self.layout == "Moodle":
            return self.sheet.names.index("grade")
        pattern = r"(.*)\(\d+\)" if self.layout == "Canvas" else r"(?:assignment:)?(.*)\(real\)"
        found = (re.fullmatch(pattern, name) for name in self.sheet.names)
        titles = {index: words(title[1]) for index, title in enumerate(found) if title}
        asked = words(wanted or assignment)
        exact = [i for i, title in titles.items() if asked in (title, words(self.sheet.names[i]))]
        near = [i for i in titles if f" {' '.join(asked)} " in f" {' '.join(['', *titles[i]])} "]
        if not wanted and len(near) == 1:  # "Homework 2: linear" will do, but not "Quiz 2: linear models"
            near = [i for i in near if all(word in asked or _FILLERS.fullmatch(word) for word in titles[i])]
        if len(exact or near) != 1:
            listed = "; ".join(self.sheet.header[index] for index in titles)
            advice = f"Name one with --column: {listed}" if titles else "Add the assignment, and export again"
            raise ValueError(
                f"Cannot tell which column of {self.file} is for {wanted or assignment}. {advice}."
            )
        return (exact or near)[0]

    def _person(self, line: int, group_of: Mapping[str, str]) -> Person:
        def cells(names: list[str]) -> tuple[str, ...]:
            return tuple(filter(None, (self.sheet.cell(line, name) for name in names)))

        id = whole_number(self.sheet.cell(line, "id" if self.layout == "Canvas" else "identifier"))
        group = self.sheet.cell(line, "group") if self.layout == "Moodle" else group_of.get(id, "")
        return Person(line, id, ", ".join(cells(_NAMES)), cells(_LOGINS), group)

    def _out_of(self, person: Person, points_lines: list[int]) -> float | None:
        """The most that the LMS gives for this assignment, if the file states it."""
        if "maximum grade" in self.sheet.names:
            line, stated = person.line, self.sheet.cell(person.line, "maximum grade")
        elif points_lines and (stated := self.sheet.rows[points_lines[0]][self.column].strip()):
            line = points_lines[0]
        else:
            return None
        if number_in(stated) is None:
            raise ValueError(f"{self.file}, line {line}: the maximum {stated!r} is not a number of points.")
        return number_in(stated)

    def match(self, students: Iterable[Student]) -> Mapping[Student, Match]:
        return match_all(students, self.people, self.layout)

    def _statuses(self, match: Match) -> set[str]:
        return {self.sheet.cell(person.line, "status") for person in match.people if not match.doubt}

    def days_late(self, match: Match) -> float:
        """What Moodle's worksheet says. If a group's members have different dates, the latest counts."""
        return min(map(days_late, self._statuses(match)), default=0)

    def notes(self, match: Match) -> list[str]:
        """What Moodle's worksheet says of work that came late, or was not handed in as finished."""
        unusual = re.compile(r"(?i)\b(late|draft|reopened|no submission)\b")
        return [
            f'Moodle says "{status}".' for status in sorted(self._statuses(match)) if unusual.search(status)
        ]

    def _obstacle(self, person: Person, total: float | None) -> tuple[str, str] | None:
        """Why a matched student's cell can take no mark: a heading, and the rest of a sentence."""
        cell = self.sheet.rows[person.line][self.column].strip().upper()
        if cell == "EX":
            return "Excused", "keeps EX"
        if cell == "N/A":
            return "Closed", "has N/A: Canvas has not assigned this to them, or still hides the names"
        if self.sheet.cell(person.line, "grade can be changed").casefold() == "no":
            return "Closed", "has a grade that is locked in Moodle"
        return ("Not final", "needs review, or has no final mark yet") if total is None else None

    def fill(
        self,
        matches: Mapping[Student, Match],
        totals: Mapping[Student, float | None],
        max_total: float,
        written: Mapping[str, list[float]],
        replace: bool = False,
    ) -> Filled:
        """A total of None is not final. A mark that is not among those `written` before is a person's."""
        rows = {line: list(row) for line, row in self.sheet.rows.items()}
        heading, decimal, written = self.sheet.header[self.column], self._decimal_mark(), dict(written)
        report, scales = self._unmatched(matches), []
        owners = {one: student for student, it in matches.items() if not it.doubt for one in it.people}
        for person, student in owners.items():
            who = student.label + (f" ({person.name or person.id})" if person.group else "")
            report += [f"Note: {who}. {note}" for note in self.notes(Match([person]))]
            if obstacle := self._obstacle(person, totals[student]):
                report.append(f"{obstacle[0]}: {who} {obstacle[1]}.")
                continue
            out_of = self.out_of[person] or max_total
            scaled = (totals[student] or 0) * out_of / max_total
            if self.layout == "Moodle" and round(scaled, 2) > out_of:
                report.append(f"Capped: {who} has {figure(scaled)}, but Moodle takes at most {out_of:g}.")
                scaled = out_of
            mark, present = figure(scaled), rows[person.line][self.column]
            place = f"{folded(heading)} {person.id or ' '.join([person.name, *person.logins])}"
            if number_in(present) != float(mark):
                if present.strip() not in ("", "-") and number_in(present) not in written.get(place, []):
                    if not replace:
                        report.append(
                            f"Kept: {who} has {present}, and would get {mark}. See --replace-marks."
                        )
                        continue
                    report.append(f"Replaced: {who} had {present}, and gets {mark}.")
                rows[person.line][self.column] = mark.replace(".", decimal)
                written[place] = sorted({*written.get(place, []), float(mark)})
            scales.append(out_of)
        headline = f"Filled in {len(scales)} of {len(self.people)} rows under {heading}"
        headline += "".join(f", scaled from {max_total:g} to {scale:g}" for scale in {*scales} - {max_total})
        return Filled(self._content(rows.values()), [f"{headline}.", *sorted(report)], written)

    def _unmatched(self, matches: Mapping[Student, Match]) -> list[str]:
        """The report's lines for work without a row, and for rows without work."""
        claimed = {person for match in matches.values() for person in match.people}
        has_strays = any(not match.people for match in matches.values())
        heading = "No matched submission" if has_strays else "No submission"
        absent = [f"{heading}: {one.name or one.logins[0]}." for one in self.people if one not in claimed]
        return [match.doubt for match in matches.values() if match.doubt] + absent

    def _decimal_mark(self) -> str:
        cells = [cell.strip() for row in self.sheet.rows.values() for cell in row]
        marks = Counter(found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell)))
        usual = "," if self.sheet.separator == ";" else "."
        return max([usual, *marks], key=marks.__getitem__) if self.layout == "Canvas" else "."

    def _content(self, rows: Iterable[list[str]]) -> bytes:
        theirs = [
            name in [*_NAMES, "group", "online text"] for name in self.sheet.names
        ]  # students type these
        table = [[as_text(cell) if own else cell for cell, own in zip(row, theirs)] for row in rows]
        separator = ";" if self.layout == "Canvas" and self.sheet.separator == ";" else ","
        return csv_bytes([self.sheet.header, *table], separator)
