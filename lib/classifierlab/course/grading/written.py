"""The sheet on which a person marks the written answers. What they enter there is never thrown away."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from ...writing import as_text
from .assignment import Question
from .names import Student
from .notebooks import NOT_FOUND
from .sheets import csv_bytes, figure, number_in, read_sheet
from .submissions import Submission

COLUMNS = ["question", "student", "answer", "mark", "out_of", "comment", "earlier_mark", "key"]
MAX_CHARACTERS = 20_000  # a spreadsheet's cell holds 32,767
MISPLACED = "(There is no answer in its place. Found elsewhere:)"


@dataclass(frozen=True)
class WrittenMark:
    question: Question
    answer: str
    mark: float | None
    comment: str


def _digest(text: str) -> str:
    """Begins with a letter, because spreadsheets rewrite what looks like a number or a date."""
    return "k" + hashlib.sha256(text.encode()).hexdigest()[:12]


def _version(answer: str) -> str:
    return _digest(" ".join(answer.split()))


def _says(cell: str, text: str) -> bool:
    """Whether a cell holds nothing but the text that was put there."""
    return cell.split() in ([], text.split(), as_text(text).split())


class WrittenSheet:
    """A row's key says whose answer it is, and which version of it, whatever is done to its other cells."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.columns, self.separator = COLUMNS, ","
        self.rows: dict[str, dict[str, str]] = {}
        self.is_whole = True  # whether all that the file says is still on the sheet
        if file.exists():
            self._read()

    def _read(self) -> None:
        expected = "Its header needs the columns mark and key, as it was written."
        sheet = read_sheet(self.file, lambda names: {"mark", "key"} <= set(names), expected)
        columns = [name if name in COLUMNS else typed for name, typed in zip(sheet.names, sheet.header)]
        if len(set(columns)) < len(columns):
            raise ValueError(f"{self.file} has two columns of the same name. Rename one.")
        self.columns, self.separator = list(dict.fromkeys(columns + COLUMNS)), sheet.separator
        self.is_whole = not sheet.has_title
        for line, cells in sheet.rows.items():
            row = dict.fromkeys(COLUMNS, "") | dict(zip(columns, cells))
            row["mark"], row["key"] = row["mark"].strip(), row["key"].strip().lower()
            where, slot = f"{self.file}, line {line} ({row['student']})", row["key"].partition("-")[0]
            if not re.fullmatch(r"k\w{12}-k\w{12}", row["key"]):
                raise ValueError(f"{where}: its key is missing or changed. Restore it, or delete the row.")
            if row["mark"] and number_in(row["mark"]) is None:
                raise ValueError(f"{where}: the mark {row['mark']!r} is not a number such as 2 or 1.5.")
            if self.rows.setdefault(slot, row) != row:
                raise ValueError(f"{where}: this answer has two rows that differ. Delete one.")

    def _row(self, slot: str, student: Student, question: Question, answer: str) -> dict[str, str]:
        """The student's row. It may be under the name of their file, if no LMS was recognised in that."""
        if slot not in self.rows and student.lms:
            version, source = _version(answer), f"{student.source}."
            for other, row in self.rows.items():
                is_theirs = source.startswith((f"{row['student']}_", f"{row['student']}."))
                if is_theirs and row["question"] == question.name and row["key"].endswith(version):
                    self.rows[slot] = self.rows.pop(other) | {"student": student.label}
                    break
        return self.rows.setdefault(slot, dict.fromkeys(self.columns, ""))

    def enter(self, submission: Submission, question: Question) -> WrittenMark:
        """Put an answer on the sheet, and return its mark so far. An empty answer needs no marking."""
        student, in_place = submission.student, submission.answers[question.name]
        is_misplaced = submission.found and in_place in ("", NOT_FOUND)
        answer = f"{MISPLACED}\n{submission.found}" if is_misplaced else in_place
        slot = _digest(f"{question.name} {student.lms} {student.label}")
        row = self._row(slot, student, question, in_place)
        marked = row["key"].partition("-")[2]
        # Points for a place without an answer can only have been given to what was found elsewhere.
        still_holds = marked == _version(answer) or (marked == _version(in_place) and number_in(row["mark"]))
        if row["mark"] and not still_holds:
            row["earlier_mark"], row["mark"], self.is_whole = row["mark"], "", False
        row["key"] = f"{slot}-{_version(answer)}"
        if len(answer) > MAX_CHARACTERS:
            answer = answer[:MAX_CHARACTERS] + " (The rest is in the notebook.)"
        ours = {"question": question.name, "student": student.label, "answer": answer}
        ours["out_of"] = figure(question.points)
        self.is_whole &= all(_says(row[name], text) for name, text in ours.items())
        row.update(ours)
        mark = number_in(row["mark"])
        if mark is not None and mark > question.points:
            whose = f"{student.label} has {row['mark']} for {question.name}"
            raise ValueError(f"{self.file}: {whose}, which is marked out of {row['out_of']}.")
        return WrittenMark(question, answer, 0 if mark is None and not answer else mark, row["comment"])

    def content(self) -> bytes:
        rows = sorted(self.rows.values(), key=lambda row: (row["question"], row["student"].casefold()))
        safe = [row | {name: as_text(row[name]) for name in ("student", "answer")} for row in rows]
        table = [self.columns, *([row[name] for name in self.columns] for row in safe)]
        return csv_bytes(table, self.separator, mark=True)
