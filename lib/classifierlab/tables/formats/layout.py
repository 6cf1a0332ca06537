"""Finds the table among the lines of a file: its header, its rows, and what is neither."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..options import OptionError, advice
from ..spellings import plain_characters
from .cells import ALWAYS_MISSING, Choices
from .numbers import is_number

Rows = dict[int, list[str]]  # the cells of each line that is not empty, by line number

HEAD = 200  # the rows that show how a file is laid out
MAX_COLUMNS = 100_000
NUMERAL = re.compile(r"[+-]?\d+([.,]\d+)*")
YEAR = re.compile(r"(19|20)\d\d")
TOTAL = re.compile(r"((grand |sub)?totals?|sum|average|mean|summe|gesamt|suma|razem|összesen) ?:?", re.I)
NOTE = re.compile(r"[*#©]\D|(sources?|notes?)\b|(\S+ ){5}", re.I)


class Header(NamedTuple):
    line: int  # 0 if the file has none
    names: list[str]


def _up_to(line: int) -> list[int]:
    return list(range(1, line + 1))


def extent(cells: list[str]) -> int:
    """The number of cells up to the last that holds something."""
    size = len(cells)
    while size and not cells[size - 1].strip():
        size -= 1
    return size


def find_header(head: Rows, how: Choices, row_names: bool = False) -> Header:
    """The first line that is not a title. With `how.ask`, refuse one that looks like data.

    With `row_names`, the header may lack a name for the first column, as in R's `write.table`.
    """
    if not head:
        raise ValueError("There is nothing in it: the file is empty.")
    if how.names is not None:
        header = Header(0, list(how.names))
    else:
        line = _header_line(head) if how.ask else min(head)
        below = [cells for n, cells in head.items() if n > line]
        header = Header(line, [" ".join(plain_characters(cell).split()) for cell in head[line]])
        header = _name_every_column(header, below, row_names)
        if how.ask and _looks_like_data(header, below):
            raise OptionError(
                f"Line {line} should name the columns, but looks like data: {header.names[:5]}. ",
                advice("If there is no header, pass {names=[...]} with a name for each column. "),
                advice("If this is the header, pass {skip=[]}. "),
                advice("If the line is cut in the wrong places, pass a separator, as in {separator=';'}."),
            )
    if len(header.names) > MAX_COLUMNS:
        raise ValueError(f"It has {len(header.names):,} columns, and the limit is {MAX_COLUMNS:,}.")
    how.columns = set(header.names)
    return header


def _name_every_column(header: Header, below: list[list[str]], row_names: bool) -> Header:
    """Mend or refuse a header that is one name short of every row."""
    width = extent(header.names)
    if width < 2 or width < len(header.names) or {extent(cells) for cells in below} != {width + 1}:
        return header
    if row_names and len({cells[0] for cells in below}) == len(below):
        return Header(header.line, ["", *header.names])
    raise OptionError(
        f"Line {header.line} names {width} columns, but every row has {width + 1} cells. "
        "Add the missing name. If the first column holds the rows' names, as in a file from R, ",
        advice("pass {names} and {skip}. ", names=["row", *header.names], skip=_up_to(header.line)),
        advice("If the lines are cut in the wrong places, pass a separator, as in {separator=';'}."),
    )


def _header_line(head: Rows) -> int:
    """A header with few names, such as `,,size,y`, looks like a title. The line under it tells them apart."""
    line = _below_titles(head)
    above = max((n for n in head if n < line), default=0)
    if not above or len(head[above]) < extent(head[line]):
        return line
    signs = {_sign(column[0], column[1:]) for column in zip(*(c for n, c in head.items() if n >= line))}
    names = [cell.strip() for cell in head[above] if cell.strip()]
    several = len(names) > 1 and not names[0].endswith(":")
    if "name" in signs or ("value" not in signs and ("new word" in signs or not several)):
        return line
    if "value" in signs and several:
        return above
    raise OptionError(
        f"Line {above} has few names, and line {line} may be data. If line {above} is the header, ",
        advice("name all its columns, or pass {names=[...]} and {skip}. ", skip=_up_to(above)),
        f"If line {line} is the header, pass that option alone.",
    )


def _sign(top: str, below: tuple[str, ...]) -> str:
    """What a column shows about its top cell: that it is a "name", a "value", a "new word", or nothing."""
    top, values = top.strip(), [cell.strip() for cell in below if cell.strip()]
    if not top or not values or top in ALWAYS_MISSING or YEAR.fullmatch(top):
        return ""
    if top in values or is_number(top):
        return "value"
    if 2 * sum(map(is_number, values)) > len(values):
        return "name"
    return "new word" if 2 * len(set(values)) <= len(values) else ""


def _below_titles(head: Rows) -> int:
    """A title stops well short of the table's width, or stops short and has an empty line below it."""
    margin = min(next(j for j, cell in enumerate(cells) if cell.strip()) for cells in head.values())
    width = max(Counter(map(extent, head.values())).most_common(), key=lambda pair: pair[::-1])[0] - margin
    for line, cells in head.items():
        filled = [cell.strip() for cell in cells if cell.strip()]
        short = extent(cells) - margin < width
        lone_word = len(cells) == 1 and filled[0].isalnum()  # it may be the header of a single column
        sparse = len(filled) <= width / 2 and (short or len(filled) > 1) and not lone_word
        if not (sparse or (short and line + 1 not in head) or (filled[0][-1] == ":" and len(filled) == 2)):
            return line
    return min(head)


def _looks_like_data(header: Header, below: list[list[str]]) -> bool:
    """Names are seldom numbers, unless they count up as years do, and seldom recur in their own column."""
    names = [name for name in header.names if name]
    numbers = [name for name in names if NUMERAL.fullmatch(name)]
    whole = all(map(str.isdecimal, numbers))
    if len(numbers) > 1 and whole and (np.diff(list(map(int, numbers))) == 1).all():
        numbers = []
    others = [cells for cells in below if [cell.strip() for cell in cells] != header.names]
    recurring = sum(name in cells for name, cells in zip(header.names, zip(*others)) if name)
    return len(numbers) >= len(names) / 2 or recurring > len(names) / 2


def refuse_ragged(header: Header, rows: Rows) -> None:
    """Every row needs a cell for each name. Empty cells after the last name do no harm."""
    width = extent(header.names)
    ragged = [
        line
        for line, cells in rows.items()
        if len(cells) < width or (extent(cells) > width and len(cells) != len(header.names))
    ]
    if ragged:
        raise OptionError(
            f"Line {ragged[0]} has {len(rows[ragged[0]])} cell(s), but the header names {width} column(s); "
            f"{len(ragged):,} line(s) do not fit. ",
            advice("Correct them, leave out a title, note or broken row with {skip}, ", skip=ragged[:20]),
            advice("or pass the right separator, as in {separator=';'}."),
        )


def name_columns(header: Header, cells: pd.DataFrame, how: Choices) -> pd.DataFrame:
    """Drop the columns with neither a name nor a value, and name the other unnamed ones by position."""
    for name, count in Counter(header.names).items():
        if name and count > 1 and not how.names_as_text(name):
            places = [j + 1 for j, other in enumerate(header.names) if other == name]
            raise OptionError(
                f"Columns {places} are all called {name!r}. Rename them, or replace the header: ",
                advice(
                    "pass {names=[...]} with a name for each column, and {skip}.", skip=_up_to(header.line)
                ),
            )
    names = {}
    for j, name in zip(cells.columns, header.names):
        if name or any(map(_as_text, cells[j].unique())):
            names[j] = name or f"column_{j + 1}"
            while not name and names[j] in header.names:
                names[j] += "_"
    return cells[list(names)].set_axis(list(names.values()), axis="columns")


def _as_text(cell: object) -> str:
    return "" if pd.isna(cell) else str(cell).strip()


def refuse_other_lines(header: Header, cells: pd.DataFrame) -> None:
    """Refuse a second copy of the header, and totals or a footnote under the table."""

    def refuse(lines: list[int], what: str) -> None:
        raise OptionError(
            f"Line {lines[0]} {what}. ",
            advice("Pass {skip} to leave it out, or {skip=[]} if it is a row of data.", skip=lines),
        )

    names = header.names[: cells.shape[1]]
    suspects = cells[:0] if cells[0].dtype.kind in "if" else cells[cells[0].isin(names[:1])]
    copies = [n for n, *row in suspects.itertuples() if [*map(_as_text, row)] == names]
    if len(names) > 1 and copies:
        refuse(copies, "repeats the header")
    for row in range(max(2, len(cells) - 3), len(cells)):
        line, texts = int(cells.index[row]), [_as_text(cell) for cell in cells.iloc[row]]
        j, first = next(((j, text) for j, text in enumerate(texts) if text), (0, ""))
        alone = extent(texts) == j + 1
        last_lines = cells.index[row:].tolist()
        if TOTAL.fullmatch(first) and len(names) > 1 and cells[j].isin([cells.iat[row, j]]).sum() == 1:
            refuse(last_lines, f"starts with {first!r}, and looks like a summary of the rows above it")
        apart = line - cells.index[row - 1] > 1 and " " in first
        if alone and (apart or NOTE.match(first)) and any(map(_as_text, cells.iloc[0, j + 1 :])):
            refuse(last_lines, f"holds only {first[:40]!r}, and looks like a footnote")
