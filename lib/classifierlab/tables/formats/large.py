"""A faster way to the cells of a large CSV file: one compiled pass checks its shape, and pandas parses it."""

import warnings
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numba import njit

from .cells import ALWAYS_MISSING, Choices
from .layout import Header, Rows, extent, refuse_ragged
from .numbers import LONGEST_WHOLE_NUMBER

LF, CR, SPACE, QUOTE, ZERO, NINE = b'\n\r "09'


@njit(cache=True, nogil=True)
def _survey(data: np.ndarray, separator: int, header_line: int, rows: np.ndarray, padded: np.ndarray) -> int:
    """Fill `rows` with each row's line, size and extent, and mark columns with a cell like 007 as `padded`.

    Return the number of rows, or -1 for a file that needs the careful reader.
    """
    i, n, line, last = 0, 0, 1, len(data) - 1
    while i <= last:
        first_line, size, filled = line, 0, 0
        while True:  # one cell each time round
            size += 1
            while i <= last and data[i] == SPACE:
                i += 1
            quoted = i <= last and data[i] == QUOTE
            start = i = i + quoted
            while quoted:
                if i > last or data[i] == 0:
                    return -1
                line += data[i] == LF
                if data[i] == QUOTE:
                    quoted = i < last and data[i + 1] == QUOTE
                    i += quoted
                    if not quoted and i < last and data[i + 1] > SPACE and data[i + 1] != separator:
                        return -1
                i += 1
            while i <= last and data[i] != separator and data[i] != LF:
                if data[i] == 0 or (data[i] == CR and i < last and data[i + 1] != LF):
                    return -1
                i += 1
            while start < i and (data[start] <= SPACE or data[start] == QUOTE):
                start += 1
            if start < i:
                filled = size
                if start + 1 < i and ZERO <= data[start + 1] <= NINE and data[start] == ZERO:
                    padded[min(size, len(padded)) - 1] |= first_line > header_line
            i += 1
            if i > last + 1 or data[i - 1] == LF:
                break
        if n == len(rows):
            return n + 1
        rows[n, 0], rows[n, 1], rows[n, 2] = first_line, size, filled
        n, line = n + 1, line + 1
    return n


def read_large(
    path: Path, encoding: str, separator: str, header: Header, head: Rows, skip: Collection[int], how: Choices
) -> pd.DataFrame | None:
    """The cells under the header, with columns of plain numbers already parsed; None for an odd file."""
    data = np.fromfile(path, dtype=np.uint8)
    padded = np.zeros(len(header.names) + 1, dtype=bool)
    room = 2 * len(data) * len(head) // sum(len(separator.join(cells)) + 1 for cells in head.values())
    while (
        n := _survey(data, ord(separator), header.line, rows := np.empty((room, 3), np.int32), padded)
    ) > room:
        room *= 4
    del data
    lines, sizes, extents = rows[:n].T
    if n < 0 or not np.isin([line for line in skip if line <= lines[-1]], lines).all():
        return None
    wanted = (lines >= min(line for line in head if line > header.line)) & (extents > 0)
    wanted &= ~np.isin(lines, list(skip))
    refuse_ragged(header, lines[wanted], sizes[wanted], extents[wanted])
    width = max(extent(header.names), extents[wanted].max())
    if sizes[wanted].min() < width:
        return None
    index, unwanted = pd.Index(lines[wanted]), np.flatnonzero(~wanted)
    del rows, lines, sizes, extents

    samples = list(zip(*(cells for line, cells in head.items() if line > header.line)))[:width]
    marks = [None if padded[j] else how.plain_mark(header.names[j], cells) for j, cells in enumerate(samples)]
    decimal = "," if "," in marks else "."
    numeric = [j for j, mark in enumerate(marks) if mark in ("", decimal)]
    as_text = {j: "category" if len(set(c)) < len(c) / 2 else object for j, c in enumerate(samples)}

    def parse(columns: Collection[int], numeric: Collection[int]) -> pd.DataFrame:
        options: dict[str, Any] = {
            "dtype": {j: as_text[j] for j in columns if j not in numeric},
            "na_values": {j: ["", *ALWAYS_MISSING] for j in numeric},
            "skiprows": unwanted.tolist(),
        }
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                path, sep=separator, decimal=decimal, encoding=encoding, header=None, usecols=columns,
                keep_default_na=False, skipinitialspace=True, skip_blank_lines=False, **options,
            )  # fmt: skip

    try:
        cells = parse(range(width), numeric)
    except pd.errors.ParserError:
        return None
    if surprises := [j for j in numeric if not _ordinary_numbers(cells[j])]:
        cells[surprises] = parse(surprises, [])
    how.marks_seen |= {mark for j in numeric if j not in surprises and (mark := marks[j])}
    # A column whose first rows were whole numbers gave no sign of which mark it would use.
    if unsure := [j for j in numeric if marks[j] == "" and _has_fractions(cells[j]) and decimal not in marks]:
        cells[unsure] = parse(unsure, [])
    return cells.set_axis(index) if len(cells) == len(index) else None


def _ordinary_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "if" and not max(column.max(), -column.min()) >= 10**LONGEST_WHOLE_NUMBER


def _has_fractions(column: pd.Series) -> bool:
    return column.dtype.kind == "f" and bool((column % 1 > 0).any())
