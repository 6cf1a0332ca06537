"""Reads the CSV layout of the R package RSDA, in which a marker such as $I starts each variable."""

import re
from collections.abc import Collection
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...tables.formats.cells import Choices, convert
from ...tables.formats.delimited import find_separator, split_rows
from ...tables.formats.layout import HEAD, extent
from ...tables.reading import text_of
from ..cells import Weighted, as_cell, is_missing, make_cells
from ..objects import make_table
from .plain import interval_or_gap, object_names

MARKER = re.compile(r"\$[CISHM]", re.IGNORECASE)
MARKED_LINE = re.compile(r"(^|[,;|\t ])\"?\$[CISHM]\"? *[,;|\t ]", re.IGNORECASE)


def is_rsda(path: Path, encoding: str) -> bool:
    with path.open(encoding=encoding, errors="replace") as file:
        return sum(bool(MARKED_LINE.search(line)) for line in islice(file, HEAD)) > 1


def read_rsda(
    path: Path,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    skip: Collection[int] = (),
    missing: Collection = (),
) -> pd.DataFrame:
    """Header names repeat, so cells are matched with them by position, counted from the first marker."""
    lines = text_of(path, encoding).splitlines(keepends=True)
    separator = separator or find_separator(lines, skip)
    header, names, cells = _layout(split_rows(lines, separator, skip))
    starts = [*_marker_places(header), len(header)]
    spans = {header[start + 1]: range(start, stop) for start, stop in pairwise(starts) if stop > start + 1}
    if len(spans) < len(starts) - 1:
        raise ValueError("Two variables have the same name, or one has none. Correct the header.")
    label = {j: f"{name} (cell {j - span.start})" for name, span in spans.items() for j in span[1:]}
    how = Choices(decimal, missing=missing, point_is_usual=separator == ",")
    values = convert(cells[list(label)].rename(columns=label), how)
    columns = {}
    for name, span in spans.items():
        parts = [values[label[j]] for j in span[1:]]
        marker, categories = header[span.start].upper(), header[span.start + 2 : span.stop]
        if len(parts) != {"$C": 1, "$I": 2}.get(marker, len(set(categories)) + 1):
            raise ValueError(f"Variable {name!r} has the wrong number of columns, or a category twice.")
        if marker == "$C":
            columns[name] = parts[0]
        else:
            make_cell = interval_or_gap if marker == "$I" else partial(_categories, marker, categories)
            columns[name] = make_cells(name, names, make_cell, *parts)
    return make_table(columns, names)


def _marker_places(cells: list[str]) -> list[int]:
    return [j for j, cell in enumerate(cells) if MARKER.fullmatch(cell)]


def _layout(rows: Any) -> tuple[list[str], pd.Index, pd.DataFrame]:
    """The header, the objects' names, and their cells by line number. Lines above the header are a title."""
    header: list[str] = []
    names: list[str] = []
    body = {}
    for line, written in rows:
        cells = [cell.strip() for cell in written]
        first = next(iter(_marker_places(cells)), len(cells))
        name, cells = " ".join(cells[:first]).strip(), cells[first:]
        if not header:
            header = cells[: extent(cells)]
            continue
        markers = [[(j, row[j].upper()) for j in _marker_places(row)] for row in (header, cells)]
        if markers[0] != markers[1] or not extent(cells) <= len(header) <= len(cells) or cells == header:
            raise ValueError(
                f"Line {line} ({name[:40]!r}) is not an object with the markers and cells that the header "
                f"has. Correct it, or pass skip=[{line}] to leave it out."
            )
        names.append(name or str(len(names)))
        body[line] = cells[: len(header)]
    if not body:
        raise ValueError('It has no objects. If it should, pass the right separator, as in separator=";".')
    return header, object_names(names), pd.DataFrame.from_dict(body, orient="index", dtype=object)


def _categories(marker: str, categories: list[str], count: Any, *values: Any) -> Any:
    if all(map(is_missing, values)):
        return np.nan
    if marker == "$S" and all(isinstance(value, str) or is_missing(value) for value in values):
        return as_cell({value for value in values if isinstance(value, str)})  # the elements, by name
    if count != len(categories):
        raise ValueError(f"It says that {count} categories follow, but the header has {len(categories)}.")
    if marker != "$S":
        return Weighted(dict(zip(categories, values)))
    if not set(values) <= {0, 1}:
        raise ValueError(f"A set needs a 0 or 1 for each category, but it has {list(values)}.")
    return as_cell({category for category, flag in zip(categories, values) if flag})
