"""Sets and weighted sets as the plain layout writes them: car|home, and north:0.7|south:0.3."""

import re
from typing import Any

import pandas as pd

from ...tables.formats.cells import ANY_MISSING, EXCEL_ERRORS
from ...tables.formats.dates import is_date
from ...tables.formats.numbers import is_number
from ...tables.spellings import FALSE, TRUE
from ..cells import NOT_APPLICABLE, Categories, Weighted, as_cell, is_missing, make_cells
from .printed import looks_printed

CATEGORY = r"(?:\\.|[^\\|]|\\$)+"  # up to a bar that has no backslash before it
WITH_WEIGHT = re.compile(r"((?:\\.|[^\\])+):\s*([+-]?\d*[.,]?\d+(?:[eE][+-]?\d+)?)")
FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run this, unless an apostrophe comes first
RESERVED = {word.lower() for word in ANY_MISSING | EXCEL_ERRORS | TRUE | FALSE}
RESERVED.add(str(NOT_APPLICABLE))


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.findall(CATEGORY, unguarded(text), re.DOTALL) if item.strip()]


def holds_sets(texts: list[str]) -> bool:
    return any("|" in text or _holds_weights(text) for text in texts)


def _holds_weights(text: str) -> bool:
    """A lone 10:30 is a category, since no weight is 30."""
    weights = [_weight(found) for item in _items(text) if (found := WITH_WEIGHT.fullmatch(item))]
    return len(weights) > 1 or (len(weights) == 1 and 0 < weights[0] <= 1 and not re.search(r":\d\d$", text))


def _weight(found: re.Match) -> float:
    return float(found[2].replace(",", "."))


def read_sets(variable: str, index: pd.Index, texts: pd.Series) -> list:
    weighted = any(isinstance(text, str) and _holds_weights(text) for text in texts)

    def cell(text: Any) -> Any:
        if not isinstance(text, str):
            return text
        return _weighted(text) if weighted else as_cell(set(map(_unescaped, _items(text))))

    cells = make_cells(variable, index, cell, texts)
    if weighted or any(isinstance(cell, Categories) and len(cell) > 1 for cell in cells):
        return cells
    return [next(iter(cell)) if isinstance(cell, Categories) else cell for cell in cells]


def _weighted(text: str) -> Weighted:
    items, weights = _items(text), {}
    for item in items:
        found = WITH_WEIGHT.fullmatch(item)
        if not found and (len(items) > 1 or re.search(r"(?<!\\):", item)):
            raise ValueError(f"{item!r} has no weight. Write each category as in a:0.7|b:0.3.")
        category = _unescaped(found[1].strip() if found else item)
        if category in weights:
            raise ValueError(f"{text!r} gives {category!r} two weights.")
        weights[category] = _weight(found) if found else 1.0
    return Weighted(weights)


def _unescaped(text: str) -> str:
    return re.sub(r"\\([\\|:])", r"\1", text)


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def written(cell: Any) -> Any:
    if cell is NOT_APPLICABLE or is_missing(cell):
        return cell
    if isinstance(cell, Weighted):
        return guarded("|".join(f"{_escaped(category)}:{weight}" for category, weight in cell.items()))
    if cell == Categories():
        raise ValueError("An empty set cannot be saved. Make it missing (None).")
    text = "|".join(map(_escaped, cell if isinstance(cell, Categories) else [cell]))
    doubtful = is_number(text) or is_date(text) or looks_printed(text) or text.lower() in RESERVED
    doubtful = doubtful or ("\\" in text and "|" not in text)
    return guarded(text + "|" * bool(doubtful))  # a bar marks it as a category


def _escaped(category: Any) -> str:
    if not str(category).strip():
        raise ValueError("A blank category cannot be saved. Give it a name, or make it missing (None).")
    return re.sub(r"([\\|:])", r"\\\1", str(category).strip())


def guarded(text: str) -> str:
    """Text that no spreadsheet will run as a formula."""
    return "'" + text.strip() if FORMULA.match(text.strip()) else text
