"""A faster way to the cells of a large CSV file: one compiled pass checks its shape, and pandas parses it."""

import warnings
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd
from numba import njit

from .cells import ALWAYS_MISSING, Choices
from .layout import Header, Rows, extent, refuse_ragged
from .numbers import LONGEST_WHOLE_NUMBER

LF, CR, SPACE, QUOTE, PLUS, ZERO, NINE = b'\n\r "+09'
UTF8_LEAD, NO_BREAK = "\u00a0".encode()  # a no-break space; older encodings write only the second byte
PADDED, GAP, SPACED = 1, 2, 4  # a column has a cell like 007; one that is no number; one after a space
ONE = np.uint64(1)  # with unsigned positions, numba need not test each one for being negative


@njit(cache=True, nogil=True)
def _survey(data: np.ndarray, separator: int, header_line: int, rows: np.ndarray, signs: np.ndarray) -> int:
    """Fill `rows` with each row's line, size and extent, and note the `signs` in each column.

    Return the number of rows, one more than fits if `rows` is too short, or -1 for an odd file.
    """
    at, end, n, line = np.uint64(0), np.uint64(len(data)), 0, 1
    while at < end:
        first_line, size, filled, byte = line, 0, 0, separator
        while byte == separator:  # one cell each time round
            size += 1
            spaced = at < end and data[at] == SPACE
            while at < end and data[at] == SPACE:
                at += ONE
            start = at
            while at < end and data[at] == QUOTE:  # a doubled quote closes the cell and opens it again
                at += ONE
                while at < end and data[at] != QUOTE:
                    if data[at] == 0:
                        return -1
                    line += data[at] == LF
                    at += ONE
                at += ONE
                if at > end or (at < end and data[at] > QUOTE and data[at] != separator):
                    return -1
                if at < end and data[at] == QUOTE:
                    filled = size
            byte = LF
            while at < end:
                if data[at] == separator or data[at] == LF:
                    byte = data[at]
                    break
                if data[at] <= CR and (
                    data[at] == 0 or data[at] == CR and at + ONE < end and data[at + ONE] != LF
                ):
                    return -1
                at += ONE
            while start < at and (data[start] <= SPACE or data[start] == QUOTE):
                start += ONE
            sign = GAP
            if start < at:
                filled = size
                if data[start] == ZERO and start + ONE < at and ZERO <= data[start + ONE] <= NINE:
                    sign = PADDED
                elif PLUS <= data[start] <= NINE:
                    sign = 0
                elif data[start + (data[start] == UTF8_LEAD and start + ONE < at) * ONE] == NO_BREAK:
                    return -1  # the cell may be blank, which only the slower reader can tell
            if (sign or spaced) and first_line > header_line:
                signs[min(size, len(signs)) - 1] |= sign | SPACED * spaced
            at += ONE
        if n == len(rows):
            return n + 1
        rows[n, 0], rows[n, 1], rows[n, 2] = first_line, size, filled
        n, line = n + 1, line + 1
    return n


def _shape(path: Path, separator: str, header: Header, head: Rows) -> tuple[np.ndarray, np.ndarray]:
    """What `_survey` finds; no rows for an odd file."""
    data = np.asarray(np.memmap(path, dtype=np.uint8, mode="r"))
    signs = np.zeros(len(header.names) + 1, dtype=np.int64)
    room = 2 * len(data) * len(head) // sum(len(separator.join(cells)) + 1 for cells in head.values())
    while True:
        rows = np.empty((room, 3), dtype=np.int32)
        if (n := _survey(data, ord(separator), header.line, rows, signs)) <= room:
            return rows[: max(n, 0)], signs
        room *= 4


def read_large(
    path: Path, encoding: str, separator: str, header: Header, head: Rows, skip: Collection[int], how: Choices
) -> pd.DataFrame | None:
    """The cells under the header, with columns of plain numbers already parsed; None for an odd file."""
    rows, signs = _shape(path, separator, header, head)
    lines, sizes, extents = rows.T
    if not len(rows) or not all(line in lines for line in skip if line <= lines[-1]):
        return None
    body = {line: cells for line, cells in head.items() if line > header.line}
    wanted = (lines >= min(body)) & (extents > 0) & ~np.isin(lines, list(skip))
    lines, sizes, extents = lines[wanted], sizes[wanted], extents[wanted]
    refuse_ragged(header, lines, sizes, extents)
    width = max(extent(header.names), extents.max())
    if sizes.min() < width:
        return None
    unwanted = np.flatnonzero(~wanted).tolist()
    even = sizes.max() == width
    del rows, sizes, extents, wanted

    samples = list(zip(*body.values()))[:width]
    marks = [
        None if signs[j] & PADDED else how.plain_mark(header.names[j], cells)
        for j, cells in enumerate(samples)
    ]
    decimal = "," if "," in marks else "."
    numeric = [j for j, mark in enumerate(marks) if mark in ("", decimal)]
    repeating = [j for j, cells in enumerate(samples) if len(set(cells)) < len(cells) / 2]

    def parse(columns: Collection[int], numeric: list[int], repeating: list[int]) -> pd.DataFrame:
        """Each option that the file does not need is left off, for speed."""
        types = {f"c{j}": "category" if j in repeating else object for j in columns if j not in numeric}
        gaps = {f"c{j}": ["", *ALWAYS_MISSING] for j in numeric if signs[j] & GAP}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                path,
                sep=separator,
                decimal=decimal,
                encoding=encoding,
                header=None,
                usecols=None if even and len(columns) == width else columns,
                names=[f"c{j}" for j in columns],
                index_col=False,
                dtype=types,
                na_values=gaps,
                na_filter=bool(gaps),
                keep_default_na=False,
                skipinitialspace=bool((signs & SPACED).any()),
                skip_blank_lines=False,
                skiprows=len(unwanted) if unwanted == list(range(len(unwanted))) else unwanted,
            ).set_axis(columns, axis="columns")

    try:
        cells = parse(range(width), numeric, repeating)
    except pd.errors.ParserError:
        return None
    settled = how.point_is_usual or decimal in marks  # if not, a late 1.234 among whole numbers is in doubt
    surprises = [j for j in numeric if not _ordinary_numbers(cells[j], fractions=settled)]
    # pandas turns categories that look like numbers into numbers, and so 007 into 7.
    surprises += [
        j for j in repeating if j not in numeric and cells[j].cat.categories.inferred_type != "string"
    ]
    if surprises:
        cells[sorted(surprises)] = parse(sorted(surprises), [], [])
    how.marks_seen |= {mark for j in numeric if j not in surprises and (mark := marks[j])}
    return cells.set_axis(pd.Index(lines, copy=False)) if len(cells) == len(lines) else None


def _ordinary_numbers(column: pd.Series, fractions: bool) -> bool:
    """Whether pandas' reading of this column can stand. If not, it is read again as text."""
    if column.dtype.kind not in "if":
        return False
    values = column.to_numpy()
    too_long = max(np.fmax.reduce(values), -float(np.fmin.reduce(values))) >= 10**LONGEST_WHOLE_NUMBER
    return not too_long and (fractions or column.dtype.kind == "i" or not (values % 1 > 0).any())
