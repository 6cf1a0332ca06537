"""Weka's ARFF format, in which a header declares the name and type of every column."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..spellings import plain_characters
from .cells import Choices

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
BEFORE_COMMENT = re.compile(rf"(?:[^%'\"]++|(?<!\w)(?:{QUOTED})|['\"])*+")
VALUE = re.compile(rf"(?:{QUOTED}|[^,\t])++")
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
DATE_CODES = {
    "yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d",
    "HH": "%H", "H": "%H", "hh": "%I", "mm": "%M", "ss": "%S", "SSS": "%f", "a": "%p", "Z": "%z",
}  # fmt: skip
MAX_CELLS = 100_000_000  # sparse rows let a small file stand for a huge table

Kind = str | list[str]  # "numeric", "string", a date format such as "%Y-%m-%d", or the declared categories
Lines = Iterator[tuple[int, str]]


def read_arff(file: Iterable[str], how: Choices | None = None) -> pd.DataFrame:
    """Nominal columns become categoricals in declared order. Only a bare `?` is missing."""
    lines = _without_comments(file)
    kinds = _read_header(lines)
    zeros = [repr(kind[0]) if isinstance(kind, list) and kind else "0" for kind in kinds.values()]
    if how:
        how.columns = set(kinds)
        kinds |= {name: "string" for name in kinds if how.keeps_text(name)}
    rows = {}
    for number, line in lines:
        rows[number] = _sparse_row(number, line, zeros) if line[0] == "{" else _split(line)
        if len(rows[number]) != len(kinds):
            raise ValueError(
                f"Line {number} has {len(rows[number])} values, but {len(kinds)} attributes are declared. "
                "Separate values by commas, write ? for a missing one, and leave out row weights."
            )
        if len(rows) * len(kinds) > MAX_CELLS:
            raise ValueError(f"The table has more than the limit of {MAX_CELLS:,} cells.")
    cells = np.array(list(rows.values()), dtype=object).reshape(len(rows), len(kinds))
    numbers = list(rows)
    return pd.DataFrame({name: _column(name, kinds[name], c, numbers) for name, c in zip(kinds, cells.T)})


def _without_comments(file: Iterable[str]) -> Lines:
    for number, line in enumerate(file, start=1):
        if "%" in line:
            line = BEFORE_COMMENT.findall(line)[0]
        if line := line.strip():
            yield number, line


def _split(line: str) -> list[str]:
    """The values of a row or a list of categories, each still in its quotes."""
    if "'" in line or '"' in line or "\t" in line:
        return [value for value in VALUE.findall(line) if not value.isspace()]
    return line.rstrip(",").split(",")


def _unquote(value: str) -> str:
    value = plain_characters(value.strip())
    if re.fullmatch(QUOTED, value):
        return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), value[1:-1])
    return value


def _read_header(lines: Lines) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for number, line in lines:
        if line.lower() == "@data" and kinds:
            return kinds
        if line.lower().startswith("@relation"):
            continue
        while line.count("{") > line.count("}") and line[-1] in ",{":  # a list that runs over several lines
            line += next(lines, (0, "?"))[1]
        if not (declared := ATTRIBUTE.fullmatch(line)):
            raise ValueError(f"Line {number} should be '@attribute NAME TYPE' or '@data', not {line[:60]!r}.")
        if (name := _unquote(declared[1])) in kinds:
            raise ValueError(f"Line {number} declares a second attribute called {name!r}. Rename it.")
        kinds[name] = _kind(number, declared[2])
    raise ValueError("There is no @data line, so this is not a whole ARFF file.")


def _kind(number: int, declared: str) -> Kind:
    if declared[0] == "{" and declared[-1] == "}":
        return list(dict.fromkeys(_unquote(value) for value in _split(declared[1:-1]) if value.strip()))
    word, rest = re.findall(r"(\w*)(.*)", declared)[0]
    if word.lower() in ("numeric", "real", "integer"):
        return "numeric"
    if word.lower() == "string":
        return "string"
    if word.lower() == "date":
        pattern = _unquote(rest) or "yyyy-MM-dd'T'HH:mm:ss"
        return re.sub(r"'(.*?)'|(\w)\2*", lambda part: part[1] or DATE_CODES.get(part[0], part[0]), pattern)
    raise ValueError(
        f"Line {number} declares the type {declared[:60]!r}. Use numeric, string, date or a list {{a, b}}."
    )


def _sparse_row(number: int, line: str, zeros: list[str]) -> list[str]:
    """`{1 x, 3 y}` gives columns 1 and 3; each other column holds 0, or its first category."""
    row = zeros.copy()
    for entry in filter(str.strip, _split(line[1:].removesuffix("}"))):
        position, _, value = entry.strip().partition(" ")
        if not (position.isdecimal() and int(position) < len(row) and line[-1] == "}"):
            raise ValueError(f"Line {number} has {entry!r}, which is not a column's position and its value.")
        row[int(position)] = value
    return row


def _column(name: str, kind: Kind, cells: np.ndarray, line_numbers: list[int]) -> Any:
    codes, written = pd.factorize(cells)
    values = pd.Index([None if cell.strip() == "?" else _unquote(cell) for cell in written], dtype="str")
    if isinstance(kind, list):
        categories = pd.Index(kind, dtype="str")
        column, wanted = pd.Categorical.from_codes(categories.get_indexer(values), categories), "in its list"
    elif kind == "numeric":
        column, wanted = pd.to_numeric(values, errors="coerce").to_numpy(dtype=float), "a number"
    elif kind == "string":
        column, wanted = values, "text"
    else:
        column, wanted = pd.to_datetime(values, format=kind, errors="coerce"), "a date in its format"
    if (wrong := pd.isna(column) & values.notna()).any():
        row = wrong[codes].argmax()
        raise ValueError(
            f"Line {line_numbers[row]} has {values[codes[row]]!r} for attribute {name!r}, which is not "
            f"{wanted}. Correct it, or write ? if it is missing."
        )
    return column[codes]
