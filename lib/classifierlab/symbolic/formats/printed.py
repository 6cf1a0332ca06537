"""Cells as the library, Python and pandas' `to_csv` print them: [2, 6], {car, home} and {a: 0.7, b: 0.3}."""

import ast
import re
from typing import Any

import pandas as pd

from ...tables.formats.numbers import is_number
from ..cells import Weighted, as_cell, bare_category, interval, make_cells

NUMPY = r"(?:np\.\w+\()?"  # NumPy prints 2 as np.int64(2)
BOUND = rf"\s*{NUMPY}([+-]?(?:inf|[.\d][.,\d]{{0,40}}(?:e[+-]?\d+)?))\)?\s*"
INTERVAL = re.compile(rf"[\[(]{BOUND}[,;]{BOUND}[\])]", re.IGNORECASE)
CUT_SHORT = re.compile(r"[\[({].*\.\.\.", re.DOTALL)  # as pandas shows a long cell
BRACES = re.compile(r"(?:frozenset\()?\{(.*)\}\)?", re.DOTALL)
QUOTED = r"""'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*\""""
ITEM = re.compile(rf"\s*+(?:{NUMPY}({QUOTED})\)?|(?=[^,]))([^,{{}}|]*+)(?:,|$)")
WEIGHT = re.compile(rf"(?!.*\d:\d\d$)(.*):{BOUND}")  # but 10:30 is a time of day


def _items(text: str) -> list[tuple[str, str]] | None:
    """Each item between the braces, as its part in quotation marks and the rest. None if this is no set."""
    if not (found := BRACES.fullmatch(text)):
        return None
    inner, items, start = found[1].strip(), [], 0
    while start < len(inner) and (item := ITEM.match(inner, start)):
        items.append((item[1], item[2].strip()))
        start = item.end()
    return items if start == len(inner) else None


def is_set(text: str) -> bool:
    return _items(text) is not None


def looks_printed(text: str) -> bool:
    return bool(INTERVAL.fullmatch(text) or CUT_SHORT.fullmatch(text)) or is_set(text)


def holds_cells(texts: list[str]) -> bool:
    """Whether a column with these values holds printed cells. Among many words, (1, 2) is one more word."""
    if not any(map(looks_printed, texts)):
        return False
    words = [text for text in texts if not (looks_printed(text) or is_number(text))]
    if _are_bands(texts) and (words or any("inf" in text for text in texts)):
        return False
    return 2 * len(words) <= len(texts) or any(map(is_set, texts))


def _are_bands(texts: list[str]) -> bool:
    """Whether the intervals lie end to end, as the labels (0, 5], (5, 10] and (10, inf] of `pd.cut` do."""
    found = [match for text in texts if (match := INTERVAL.fullmatch(text))]
    half_open = all(match[0][0] + match[0][-1] in ("(]", "[)") for match in found)
    return half_open and len({end for match in found for end in match.groups()}) == len(found) + 1


def read_cells(variable: str, index: pd.Index, texts: pd.Series) -> list:
    numeric = any(isinstance(text, str) and INTERVAL.fullmatch(text) for text in texts)

    def cell(text: Any) -> Any:
        if not isinstance(text, str):
            return text
        try:
            return _interval(text) if numeric else _set(text)
        except (ValueError, SyntaxError) as error:
            advice = f"If these cells are only words, pass text={[variable]}."
            raise ValueError(f"{text[:60]!r} cannot be read. {error} {advice}") from None

    return make_cells(variable, index, cell, texts)


def _interval(text: str) -> pd.Interval:
    found = INTERVAL.fullmatch(text)
    try:
        low, high = map(float, found.groups() if found else (text, text))
    except ValueError:
        raise ValueError("Write an interval as [1.5, 2.5], with decimal points.") from None
    return interval(low, high)


def _set(text: str) -> Any:
    if (items := _items(text)) is None:
        if text.startswith(("{", "set(", "frozenset(")) or text.endswith("}") or looks_printed(text):
            raise ValueError("Write a set in full, as {car, home} or {car: 0.7, home: 0.3}.")
        return as_cell({bare_category(text)})
    weights = [WEIGHT.fullmatch(rest) for _, rest in items]
    categories = [
        _category(quoted, weight[1].strip() if weight else rest)
        for (quoted, rest), weight in zip(items, weights)
    ]
    if not any(weights):
        return as_cell(set(categories))
    if not all(weights) or len(set(categories)) < len(categories):
        raise ValueError("Give each category one weight, as in {car: 0.7, home: 0.3}.")
    return Weighted({category: float(weight[2]) for category, weight in zip(categories, weights) if weight})


def _category(quoted: str | None, rest: str) -> Any:
    if quoted and rest:
        raise ValueError(f"Put a comma after {quoted}.")
    if quoted:
        return ast.literal_eval(quoted)
    return bare_category(re.sub(r"^np\.\w+\((.*)\)$", r"\1", rest))
