"""The sheet on which a person marks the written answers. What they enter there is never thrown away."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from ...writing import write_file
from .assignment import Question
from .sheets import as_text, csv_bytes, figure, number_in, read_sheet
from .submissions import Submission

COLUMNS = ["question", "student", "answer", "mark", "out_of", "comment", "earlier_mark", "key"]
MAX_CHARACTERS = 20_000  # a spreadsheet's cell holds 32,767


@dataclass(frozen=True)
class WrittenMark:
    question: Question
    answer: str
    mark: float | None
    comment: str


def _digest(text: str) -> str:
    """Begins with a letter, because spreadsheets rewrite what looks like a number or a date."""
    return "k" + hashlib.sha256(text.encode()).hexdigest()[:12]


class WrittenSheet:
    """A row's key says whose answer it is, and which version of it, whatever is done to its other cells."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.columns, self.separator = COLUMNS, ","
        self.rows: dict[str, dict[str, str]] = {}
        if file.exists():
            self._read()

    def _read(self) -> None:
        expected = "Its header needs the columns mark and key, as it was written."
        sheet = read_sheet(self.file, lambda names: {"mark", "key"} <= set(names), expected)
        columns = [name if name in COLUMNS else typed for name, typed in zip(sheet.names, sheet.header)]
        if len(set(columns)) < len(columns):
            raise ValueError(f"{self.file} has two columns of the same name. Rename one.")
        self.columns, self.separator = list(dict.fromkeys(columns + COLUMNS)), sheet.separator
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

    def enter(self, submission: Submission, question: Question) -> WrittenMark:
        """Put an answer on the sheet, and return its mark so far. An empty answer needs no marking."""
        student, answer = submission.student, submission.answers[question.name]
        slot = _digest(f"{question.name} {student.lms} {student.label}")
        key = f"{slot}-{_digest(' '.join(answer.split()))}"
        row = self.rows.setdefault(slot, dict.fromkeys(self.columns, ""))
        if row["key"] != key and row["mark"]:  # the mark was given to another answer
            row["earlier_mark"], row["mark"] = row["mark"], ""
        if len(answer) > MAX_CHARACTERS:
            answer = answer[:MAX_CHARACTERS] + " (The rest is in the notebook.)"
        row.update(question=question.name, student=student.label, answer=answer, key=key)
        row["out_of"] = figure(question.points)
        mark = number_in(row["mark"])
        if mark is not None and mark > question.points:
            whose = f"{student.label} has {row['mark']} for {question.name}"
            raise ValueError(f"{self.file}: {whose}, which is marked out of {row['out_of']}.")
        return WrittenMark(question, answer, 0 if mark is None and not answer else mark, row["comment"])

    def save(self) -> None:
        rows = sorted(self.rows.values(), key=lambda row: (row["question"], row["student"].casefold()))
        safe = [row | {name: as_text(row[name]) for name in ("student", "answer")} for row in rows]
        table = [self.columns, *([row[name] for name in self.columns] for row in safe)]
        write_file(self.file, csv_bytes(table, self.separator, mark=True))
