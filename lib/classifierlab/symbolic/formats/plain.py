"""The plain CSV layout: an interval is two columns, x_lo and x_hi; a set is a|b; weights are a:0.7|b:0.3."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...tables.formats.cells import ALWAYS_MISSING, ANY_MISSING, EXCEL_ERRORS, FALSE, TRUE
from ...tables.formats.dates import is_date
from ...tables.formats.numbers import is_number
from ...tables.reading import read_table
from ..cells import NOT_APPLICABLE, Categories, Weighted, as_cell, interval, is_missing
from ..objects import assemble, make_table
from ..variables import encode_column

BOUND = re.compile(r"(.+)[_ .](lo|hi)", re.IGNORECASE)
CATEGORY = r"(?:\\.|[^\\|]|\\$)+"  # up to a bar that has no backslash before it
WITH_WEIGHT = re.compile(r"((?:\\.|[^\\])+):\s*([+-]?\d*[.,]?\d+(?:[eE][+-]?\d+)?)")
FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run this, unless an apostrophe comes first
RESERVED = {word.lower() for word in ANY_MISSING | EXCEL_ERRORS | TRUE | FALSE}
RESERVED.add(str(NOT_APPLICABLE))


def read_plain(path: Path, text: Any = (), missing: Any = (), **options: Any) -> pd.DataFrame:
    """Look at the cells as text to see which columns are symbolic, and let `read_table` type the others."""
    written = read_table(path, text=True, missing=missing, **options).fillna("")
    name = next((c for c in written if c.lower() == "name"), "column_1" if "column_1" in written else None)
    absent = written.apply(lambda column: column.str.lower() == str(NOT_APPLICABLE)).astype(bool)
    symbolic = [c for c in written if c != name and not BOUND.fullmatch(c) and _holds_sets(written[c])]
    kept = list(written) if text is True else [text] if isinstance(text, str) else list(text or ())
    markers = {c: [*_markers(missing, c), *written[c][absent[c]].unique()] for c in written if c != name}
    table = read_table(path, text=[*kept, *symbolic, *filter(None, [name])], missing=markers, **options)
    table = table.assign(
        **{c: table[c].astype(object).mask(absent[c], NOT_APPLICABLE) for c in table if absent[c].any()}
    )

    index = (
        table.index
        if name is None or not written[name].any()
        else object_names(written[name].map(_unguarded))
    )
    columns = {}
    for variable, (first, *second) in _variables([c for c in table if c != name]).items():
        if second:
            cells = assemble(variable, index, interval_or_gap, table[first], table[second[0]])
        elif first in symbolic:
            cells = _sets(variable, index, table[first])
            if first not in kept:
                _refuse_two_spellings(first, cells)
        else:
            cells = table[first] if table[first].dtype.kind in "iufb" else table[first].map(_plain_value)
        columns[_unguarded(variable)] = cells
    return make_table(columns, index)


def object_names(names: Any) -> pd.Index:
    """The names as written, but whole numbers if they all are."""
    whole = all(re.fullmatch(r"0|[1-9][0-9]{0,14}", name) for name in names)
    return pd.Index([int(name) if whole else name for name in names], name="name")


def _markers(missing: Any, column: str) -> list:
    markers = missing.get(column, ()) if isinstance(missing, Mapping) else missing
    return [markers] if np.isscalar(markers) else list(markers)


def _plain_value(value: Any) -> Any:
    """A date is read as a category."""
    return _unguarded(str(value)) if isinstance(value, str | pd.Timestamp) else value


def _variables(columns: list[str]) -> dict[str, list[str]]:
    """For each variable, its one column, or those of its lower and upper bound."""
    bounds = {(m[1].lower(), m[2].lower()): c for c in columns if (m := BOUND.fullmatch(c))}
    variables: dict[str, list[str]] = {}
    for column in columns:
        name, parts = column, [column]
        if found := BOUND.fullmatch(column):
            if lacking := [end for end in ("lo", "hi") if (found[1].lower(), end) not in bounds]:
                raise ValueError(
                    f"There is a column {column!r}, but no '{found[1]}_{lacking[0]}' to go with it."
                )
            parts = [bounds[found[1].lower(), end] for end in ("lo", "hi")]
            name = parts[0][: -len("_lo")]
        if variables.setdefault(name, parts) != parts or column not in parts:
            raise ValueError(f"Two variables are called {name!r}. Rename one of them.")
    return variables


def interval_or_gap(low: Any, high: Any) -> Any:
    if low is high is NOT_APPLICABLE or (is_missing(low) and is_missing(high)):
        return low
    if not all(isinstance(bound, int | float) and not is_missing(bound) for bound in (low, high)):
        raise ValueError(
            f"An interval needs two numbers, or neither, but its bounds are {low!r} and {high!r}."
        )
    return interval(low, high)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.findall(CATEGORY, _unguarded(text), re.DOTALL) if item.strip()]


def _holds_sets(texts: pd.Series) -> bool:
    return any("|" in text or _holds_weights(text) for text in texts.unique())


def _holds_weights(text: str) -> bool:
    """A lone 10:30 is a category, since no weight is 30."""
    weights = [_weight(found) for item in _items(text) if (found := WITH_WEIGHT.fullmatch(item))]
    return len(weights) > 1 or (len(weights) == 1 and 0 < weights[0] <= 1 and not re.search(r":\d\d$", text))


def _weight(found: re.Match) -> float:
    return float(found[2].replace(",", "."))


def _sets(variable: str, index: pd.Index, texts: pd.Series) -> list:
    weighted = any(isinstance(text, str) and _holds_weights(text) for text in texts)

    def cell(text: Any) -> Any:
        if not isinstance(text, str) or text in ALWAYS_MISSING:
            return text if text is NOT_APPLICABLE else np.nan
        return _weighted(text) if weighted else as_cell(set(map(_unescaped, _items(text))))

    cells = assemble(variable, index, cell, texts)
    if weighted or any(isinstance(cell, Categories) and len(cell) > 1 for cell in cells):
        return cells
    return [next(iter(cell)) if isinstance(cell, Categories) else cell for cell in cells]


def _refuse_two_spellings(variable: str, cells: list) -> None:
    first_spelling: dict[str, str] = {}
    for category in (
        category for cell in cells if isinstance(cell, Categories | Weighted) for category in cell
    ):
        if (other := first_spelling.setdefault(category.casefold(), category)) != category and len(other) > 1:
            raise ValueError(
                f"Variable {variable!r} has both {other!r} and {category!r}. If they are one category, spell "
                f"them alike. If they are two, pass text={[variable]}."
            )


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


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Save a symbolic table in the plain CSV layout, with the index as its `name` column.

    Categories are saved as text. Rules and taxonomies are not saved.
    """
    path, table = Path(path).expanduser(), make_table(table)
    if path.suffix.lower() != ".csv":
        raise ValueError(f"write_table saves CSV, so the name must end in .csv; it is {path.name!r}.")
    names = [", ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in table.index]
    columns: dict[str, Any] = {"name": list(map(_guarded, names))}
    for variable, column in table.items():
        heading = _guarded(str(variable))
        if any(isinstance(cell, pd.Interval) for cell in column):
            for end, side in [("lo", "left"), ("hi", "right")]:
                columns[f"{heading}_{end}"] = [getattr(cell, side, cell) for cell in column]
        elif heading.lower() == "name" or BOUND.fullmatch(heading):
            raise ValueError(f"In this layout a column called {variable!r} has another meaning. Rename it.")
        elif encode_column(column).numeric or pd.api.types.infer_dtype(column) == "boolean":
            columns[heading] = column.tolist()
        else:
            columns[heading] = [_written(cell) for cell in column]
    path.write_text(pd.DataFrame(columns).to_csv(index=False, lineterminator="\n"), encoding="utf-8")


def _written(cell: Any) -> Any:
    if cell is NOT_APPLICABLE or is_missing(cell):
        return cell
    if isinstance(cell, Weighted):
        return _guarded("|".join(f"{_escaped(category)}:{weight}" for category, weight in cell.items()))
    text = "|".join(map(_escaped, cell if isinstance(cell, Categories) else [cell]))
    doubtful = (
        is_number(text) or is_date(text) or text.lower() in RESERVED or ("\\" in text and "|" not in text)
    )
    return _guarded(text + "|" * bool(doubtful))  # a bar marks it as a category


def _escaped(category: Any) -> str:
    if not str(category).strip():
        raise ValueError("A blank category cannot be saved. Give it a name, or make it missing (None).")
    return re.sub(r"([\\|:])", r"\\\1", str(category).strip())


def _guarded(text: str) -> str:
    return "'" + text.strip() if FORMULA.match(text.strip()) else text
