"""CSV files that pass through people's spreadsheets."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...tables.formats.delimited import SEPARATOR_LINE, SEPARATORS, split_rows

MAX_BYTES = 50_000_000


def number_in(cell: str) -> float | None:
    """A mark, with a decimal point or comma. One such as 1,000 could be either, and is not read."""
    cell = unicodedata.normalize("NFKC", cell).strip()
    is_mark = re.fullmatch(r"(\d+|\d*\.\d+|\d*,(?!\d{3}$)\d+)(E[+-]\d\d)?", cell)
    return float(cell.replace(",", ".")) if is_mark else None


def whole_number(cell: str) -> str:
    """The digits of the ID at the end of a cell, however a spreadsheet has dressed it: 1,234 or 1234.00."""
    number = re.search(r"\d[\d,.'’\s]*$", cell)
    return re.sub(r"[.,]0{1,2}$|\D", "", number[0]) if number else ""


def figure(points: float) -> str:
    return f"{round(points, 2):g}"


def csv_bytes(rows: Iterable[Iterable[str]], separator: str = ",", mark: bool = False) -> bytes:
    """Excel reads accents rightly only after a byte-order mark, so any file that has accents gets one."""
    csv.writer(buffer := io.StringIO(), delimiter=separator).writerows(rows)
    text = buffer.getvalue()
    return text.encode("utf-8-sig" if mark or not text.isascii() else "utf-8", errors="replace")


@dataclass
class Sheet:
    header: list[str]
    rows: dict[int, list[str]]  # by the line on which they start
    separator: str
    has_title: bool  # whether anything is written above the header

    @cached_property
    def names(self) -> list[str]:
        return _names(self.header)

    def cell(self, line: int, name: str) -> str:
        """What a row has in the column of this name, if there is one."""
        return self.rows[line][self.names.index(name)].strip() if name in self.names else ""


def _names(header: list[str]) -> list[str]:
    return [" ".join(unicodedata.normalize("NFKC", name).casefold().split()) for name in header]


def _sheet(lines: list[str], separator: str, is_header: Callable[[list[str]], bool]) -> Sheet | None:
    for start, line in enumerate(lines[:20]):
        header = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        if not SEPARATOR_LINE.fullmatch(line) and is_header(_names(header)):
            rows = dict(split_rows(lines, separator, range(start + 2)))
            while not header[-1].strip() and not any(
                "".join(row[len(header) - 1 :]) for row in rows.values()
            ):
                header.pop()
            for number, row in rows.items():
                if "".join(row[len(header) :]).strip():
                    raise ValueError(f"Line {number} has more cells than the header. Is a comma unquoted?")
                rows[number] = (row + [""] * len(header))[: len(header)]
            return Sheet(header, rows, separator, has_title=any(map(str.isalnum, "".join(lines[:start]))))
    return None


def read_sheet(file: Path, is_header: Callable[[list[str]], bool], expected: str) -> Sheet:
    """The separator is the one that makes a header of one of the first lines. Cells are kept as written."""
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ValueError(f"It is larger than {MAX_BYTES // 1_000_000} MB.")
        with file.open(encoding="utf-8-sig") as stream:
            lines = list(stream)
        for separator in SEPARATORS:
            if sheet := _sheet(lines, separator, is_header):
                return sheet
        raise ValueError(expected)
    except UnicodeError:
        raise ValueError(f'Cannot read {file}. Save it from your spreadsheet as "CSV UTF-8".') from None
    except (ValueError, csv.Error) as error:
        cause = str(error).partition(", or pass skip=")[0].rstrip(".")
        raise ValueError(f"Cannot read {file}. {cause}{'' if cause.endswith('?') else '.'}") from None
