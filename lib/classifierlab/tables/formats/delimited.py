"""CSV and TSV files. pandas reads the table.

It reports neither titles nor short rows nor line numbers, so `split_rows` looks at a few lines first.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from ..options import OptionError, advice
from .cells import ANY_MISSING, Choices
from .dates import is_date
from .layout import HEAD, Header, Rows, extent, find_header, refuse_ragged
from .numbers import LONGEST_WHOLE_NUMBER, is_number

SEPARATORS = "\t;|,"  # on a tie the earlier wins, because a comma may be a decimal mark
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
WORD = re.compile(r"(?!true|false|inf|nan)[a-z]{2}", re.IGNORECASE)
BLOCK = 100_000  # bytes; so many stay in the processor's cache
END = "\x03"  # pandas pads a short row in silence, so every line gets this as one more cell


def read_delimited(data: bytes, separator: str | None, how: Choices) -> tuple[Header, pd.DataFrame]:
    """The header, and the cells under it by line number: text, or numbers where they leave no doubt.

    `data` is the whole file in UTF-8, with "\\n" between its lines.
    """
    guessed, separator = not separator, separator or find_separator(_lines(data), how.skip)
    how.point_is_usual = separator == ","
    head = dict(islice(split_rows(_lines(data), separator, how.skip), HEAD))
    header = find_header(head, how, row_names=separator in " \t")
    one_column = len(header.names) == 1
    if guessed and one_column and not how.keeps_text(header.names[0]) and _words(_lines(data), how.skip):
        raise OptionError(
            "It has one column, but each line has equally many words. ",
            advice("If spaces part the columns, pass {separator=' '}. "),
            advice("If it is one column, pass {text}.", text=header.names),
        )
    body = {line: cells for line, cells in head.items() if line > header.line}
    if not body:
        return header, pd.DataFrame(columns=range(extent(header.names)), dtype=object)
    if max(how.skip, default=0) > min(body):
        data = b"".join(b"\n" if n in how.skip else line for n, line in enumerate(io.BytesIO(data), start=1))
    return header, _read_body(data, separator, header, body, how)


def _lines(data: bytes) -> Iterator[str]:
    return map(bytes.decode, io.BytesIO(data))


def find_separator(file: Iterable[str], skip: Collection[int]) -> str:
    """The separator that a first line such as `sep=;` gives, or that cuts the largest share of rows alike."""
    lines = list(islice(file, HEAD))
    if lines and (stated := SEPARATOR_LINE.fullmatch(lines[0])):
        return stated[1]

    def share_alike(separator: str) -> float:
        sizes: Counter[int] = Counter()
        try:
            for _, cells in split_rows(lines, separator, skip):
                sizes[len(cells)] += 1
        except ValueError:  # a quoted cell that goes on past these lines, or the wrong separator
            pass
        alike = max((count for size, count in sizes.items() if size > 1), default=0)
        return alike / sizes.total() if alike and (alike >= sizes[1] or separator == ",") else 0

    best = max(SEPARATORS, key=share_alike)
    if share_alike(best):
        return best
    numeric = [all(map(is_number, column)) for column in zip(*_words(lines, skip))]
    return " " if any(numeric) and (len(numeric) > 2 or all(numeric)) else ","


def _words(lines: Iterable[str], skip: Collection[int]) -> list[list[str]]:
    """The words of the rows under the first, if that has several and nearly all have equally many."""
    try:
        rows = [cells[: extent(cells)] for _, cells in split_rows(islice(lines, HEAD), " ", skip)]
    except ValueError:
        return []
    if len(rows) < 3 or len(rows[0]) < 2 or is_date(" ".join(rows[-1])):
        return []
    alike = [cells for cells in rows[1:] if len(cells) == len(rows[-1]) > 1]
    if len(alike) < 0.8 * len(rows[1:]):
        return []
    return alike if len(alike) == len(rows[1:]) else alike[1:]  # under a title, the first is the header


def _read_body(data: bytes, separator: str, header: Header, body: Rows, how: Choices) -> pd.DataFrame:
    """The rows from the first of `body` to the end of the file, without the empty ones."""
    first = min(body)
    size = max(len(header.names), Counter(map(len, body.values())).most_common(1)[0][0])
    samples = dict(enumerate(zip(*body.values())))
    marks = {j: how.plain_mark(name, samples.get(j, ())) for j, name in enumerate(header.names)}
    marked = _marked(data, first, separator, size)
    if "" in marks.values() and _has_leading_zeros(marked, separator):
        marks = {j: mark for j, mark in marks.items() if mark}
    decimal = "," if "," in marks.values() else "."
    numeric = [j for j, mark in marks.items() if mark in ("", decimal)]
    types = {j: "category" if _repeats_words(samples.get(j, ())) else "object" for j in range(size)}

    try:
        cells = _parse(marked, separator, decimal, types, numeric)
    except pd.errors.ParserError:
        lines = _lines(data.removesuffix(b"\n") + b"\n")
        list(split_rows(lines, separator, range(first)))  # names the line with the open quote
        raise
    point_is_safe = separator == "," and "," not in (decimal, how.decimal)
    plain = [j for j in numeric if cells[j].dtype.kind in "if"]
    plain = [
        j for j in plain if marks[j] or _is_plain(cells[j], point_is_safe, f"{decimal}000".encode(), data)
    ]
    if plain != numeric:  # a column broke the promise of its first rows, so `convert` must see its text
        cells = _parse(marked, separator, decimal, types, plain)
    how.marks_seen |= {mark for j in plain if (mark := marks[j])}

    spans = _unmark(cells, separator, n_lines=marked.count(b"\n") - 1)
    cells.index = first + np.cumsum(spans) - spans
    cells = _without_empty_rows(cells, spans, data, separator, header)
    for j in plain:
        if not marks[j] and cells[j].dtype.kind == "f" and not cells[j].hasnans and not (cells[j] % 1).any():
            cells[j] = cells[j].astype(np.int64)  # only an empty row made them floats
    return cells


def _has_leading_zeros(data: bytes, separator: str) -> bool:
    """Whether some cell is like 007, which pandas would read as 7."""
    edge, byte = separator.encode(), np.frombuffer(data, dtype=np.uint8)
    padded = re.compile(rb'0\d+(?![^\s"%b])' % re.escape(edge))
    for start in range(0, len(data), BLOCK):  # NumPy finds the likely places ten times as fast as the pattern
        block = byte[start : start + BLOCK + 2]
        before, zero, after = block[:-2], block[1:-1], block[2:]
        likely = ((before <= ord('"')) | (before == edge[-1])) & (zero == ord("0")) & (after >= ord("0"))
        if any(padded.match(data, start + 1 + at) for at in np.flatnonzero(likely).tolist()):
            return True
    return False


def _repeats_words(sample: Sequence[str]) -> bool:
    """Such a column is quickest read as categories. Without a word, pandas would turn those into numbers."""
    return 2 * len(set(sample)) < len(sample) and any(map(WORD.match, sample))


def _marked(data: bytes, first: int, separator: str, size: int) -> bytes:
    """A header of column numbers and the lines from `first` on, each with END as one more cell."""
    start = sum(map(len, islice(io.BytesIO(data), first - 1)))
    numbers = separator.join(map(str, range(size))).encode()
    lines = b"\n".join([numbers, memoryview(data)[start : len(data) - data.endswith(b"\n")], b""])
    return lines.replace(b"\n", f"{separator}{END}\n".encode())


def _parse(
    marked: bytes, separator: str, decimal: str, types: dict[int, str], numeric: list[int]
) -> pd.DataFrame:
    """The columns, by number, and a last one that holds END in each row that has just so many cells."""
    return pd.read_csv(
        io.BytesIO(marked),
        sep=separator,
        engine="c" if separator.isascii() else "python",
        decimal=decimal,
        usecols=range(len(types) + 1),
        index_col=False,
        dtype={str(j): types[j] for j in types.keys() - numeric} | {END: "category"},
        na_values={str(j): [END] for j in types} | {str(j): [END, "", *ANY_MISSING] for j in numeric},
        keep_default_na=False,
        skipinitialspace=True,
        skip_blank_lines=False,
        low_memory=not separator.isascii(),  # in one piece, so that a column has one type
    ).set_axis(range(len(types) + 1), axis="columns")


def _is_plain(column: pd.Series, point_is_safe: bool, thousand: bytes, data: bytes) -> bool:
    """Whether pandas' numbers can stand. Below whole numbers may come a long ID, 1.234 or 1.000."""
    if not -(10**LONGEST_WHOLE_NUMBER) < column.min() <= column.max() < 10**LONGEST_WHOLE_NUMBER:
        return False
    return point_is_safe or column.dtype.kind == "i" or not ((column % 1 > 0).any() or thousand in data)


def _unmark(cells: pd.DataFrame, separator: str, n_lines: int) -> np.ndarray:
    """Take END out of the quoted cells that hold line breaks. Return the number of lines in each row."""
    spans = np.ones(len(cells), dtype=np.int64)
    for j in cells.select_dtypes(exclude="number") if len(cells) < n_lines else ():
        texts = cells[j].astype(object).fillna("").tolist()
        spans += [text.count("\n") for text in texts]
        cells[j] = pd.Series([text.replace(f"{separator}{END}\n", "\n") for text in texts], dtype=object)
    return spans


def _without_empty_rows(
    cells: pd.DataFrame, spans: np.ndarray, data: bytes, separator: str, header: Header
) -> pd.DataFrame:
    """Look again at the lines of each odd row: it is empty, or it fits the header, or it is refused."""
    ends, names = cells.pop(cells.columns[-1]), header.names
    blank = np.arange(len(cells))
    for j in sorted(cells, key=lambda j: cells[j].dtype.kind == "O"):  # numbers first, as they are quickest
        blank = blank[_is_blank(cells[j].iloc[blank])]
    odd = (ends != END).to_numpy() | (spans > 1)
    odd[blank] = True
    for j in cells.columns[len(names) :]:
        odd |= ~_is_blank(cells[j])
    starts = cells.index[odd].tolist()
    numbers = (n for start, span in zip(starts, spans[odd]) for n in range(start, start + span))
    lines = data.splitlines(keepends=True) if starts else []
    rows = dict(_split(((n, lines[n - 1].decode()) for n in numbers), separator))
    refuse_ragged(header, rows)
    empty = [line for line in starts if line not in rows]
    cells = cells.iloc[:, : len(names)]
    return cells.drop(index=empty) if empty else cells


def _is_blank(column: pd.Series) -> np.ndarray:
    if column.dtype.kind != "O":
        return column.isna().to_numpy()
    return np.array([not isinstance(cell, str) or not cell.strip() for cell in column.tolist()], dtype=bool)


def split_rows(file: Iterable[str], separator: str, skip: Collection[int]) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the number of the line on which it starts."""
    wanted = (
        (number, line)
        for number, line in enumerate(file, start=1)
        if number not in skip and not (number == 1 and SEPARATOR_LINE.fullmatch(line))
    )
    return _split(wanted, separator)


def _split(numbered_lines: Iterable[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[tuple[int, str]] = []

    def wanted_lines() -> Iterator[str]:
        for number, line in numbered_lines:
            taken.append((number, line))
            yield line.replace("\0", "")

    try:
        for cells in csv.reader(wanted_lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1 or cells[-1:] and cells[-1].endswith("\n"):
                # A quoted cell may hold line breaks, but a stray quote must not swallow the rows below it.
                lines = [line for _, line in taken]
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            if "".join(cells).strip():
                yield taken[0][0], cells
            taken.clear()
    except csv.Error as error:
        raise OptionError(
            f'Line {taken[0][0]} opens a quotation mark (") that is not properly closed, or has a cell of '
            f"over {csv.field_size_limit():,} characters. ",
            advice("Correct it, or pass {skip}.", skip=[taken[0][0]]),
        ) from error
