"""The plain CSV layout: an interval is two columns, x_lo and x_hi; a set is a|b; weights are a:0.7|b:0.3."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from ...tables.formats.cells import ALWAYS_MISSING, Choices
from ...tables.reading import read_table
from ..cells import NOT_APPLICABLE, Categories, Weighted, interval, is_missing, make_cells
from ..objects import make_table
from ..variables import as_variable
from . import bars, declarations, printed
from .bars import guarded, unguarded

BOUND = re.compile(r"(.+)[_ .](lo|hi)", re.IGNORECASE)


def read_plain(path: Path, text: Any = (), missing: Any = (), **options: Any) -> pd.DataFrame:
    """Look at the cells as text to see which columns are symbolic, and let `read_table` type the others."""
    written = read_table(path, text=True, missing=missing, **options).fillna("")
    how = Choices(missing=missing, text=text, columns=written.columns)
    how.refuse_unknown_columns(list(written))
    name = next((c for c in written if c.lower() == "name"), "column_1" if "column_1" in written else None)
    declared = next((c for c in written if c.lower() == declarations.COLUMN), None)
    others = [c for c in written if c not in (name, declared)]
    readers = {c: reader for c in others if (reader := _symbolic_reader(written[c], how.keeps_text(c)))}

    as_text = [c for c in written if c in readers or c not in others or how.keeps_text(c)]
    absent = {c: written[c].str.lower() == str(NOT_APPLICABLE) for c in others}
    markers = {c: how.missing_in(c) | set(written[c][absent[c]]) for c in others}
    table = read_table(path, text=as_text, missing=markers, **options)
    for column in others:
        if absent[column].any():
            table[column] = table[column].astype(object).mask(absent[column], NOT_APPLICABLE)

    named = name is not None and written[name].any()
    index = object_names(written[name].map(unguarded)) if named else table.index
    columns = {}
    for variable, (first, *second) in _variables(others).items():
        if second:
            cells = make_cells(variable, index, interval_or_gap, table[first], table[second[0]])
        elif first in readers:
            cells = readers[first](variable, index, table[first].mask(table[first].isin(ALWAYS_MISSING)))
            if not how.keeps_text(first):
                _refuse_two_spellings(first, cells)
        else:
            cells = table[first] if table[first].dtype.kind in "iufb" else table[first].map(_plain_value)
        columns[unguarded(variable)] = cells
    objects = make_table(columns, index)
    objects.attrs = declarations.read(written[declared], list(columns)) if declared else {}
    return objects


def _symbolic_reader(texts: pd.Series, kept: bool) -> Callable | None:
    """What reads this column, if it holds cells such as a|b, {a, b} or [2, 6]."""
    if BOUND.fullmatch(str(texts.name)):
        return None
    values = [text for text in texts.unique() if text not in {"", str(NOT_APPLICABLE), *ALWAYS_MISSING}]
    if bars.holds_sets([text for text in values if kept or not printed.is_set(text)]):
        return bars.read_sets
    return printed.read_cells if not kept and printed.holds_cells(values) else None


def object_names(names: Any) -> pd.Index:
    """The names as written, but whole numbers if they all are."""
    whole = all(re.fullmatch(r"0|[1-9][0-9]{0,14}", name) for name in names)
    return pd.Index([int(name) if whole else name for name in names], name="name")


def _plain_value(value: Any) -> Any:
    """A date is read as a category."""
    return unguarded(str(value)) if isinstance(value, str | pd.Timestamp) else value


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


def _refuse_two_spellings(variable: str, cells: list) -> None:
    first_spelling: dict[str, str] = {}
    for category in (str(each) for cell in cells if isinstance(cell, Categories | Weighted) for each in cell):
        if (other := first_spelling.setdefault(category.casefold(), category)) != category and len(other) > 1:
            raise ValueError(
                f"Variable {variable!r} has both {other!r} and {category!r}. If they are one category, spell "
                f"them alike. If they are two, pass text={[variable]}."
            )


def write_table(table: pd.DataFrame, path: str | Path) -> None:
    """Save a symbolic table in the plain CSV layout, with the index as its `name` column.

    Categories are saved as text. Any rules and taxonomies go into a last column, `$dependencies`.
    """
    path, table = Path(path).expanduser(), make_table(table)
    if path.suffix.lower() != ".csv":
        raise ValueError(f"write_table saves CSV, so the name must end in .csv; it is {path.name!r}.")
    names = [", ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in table.index]
    columns: dict[str, Any] = {"name": list(map(guarded, names))}
    for variable, column in table.items():
        heading = guarded(str(variable))
        if any(isinstance(cell, pd.Interval) for cell in column):
            for end, side in [("lo", "left"), ("hi", "right")]:
                columns[f"{heading}_{end}"] = [getattr(cell, side, cell) for cell in column]
        elif heading.lower() in ("name", declarations.COLUMN) or BOUND.fullmatch(heading):
            raise ValueError(f"In this layout a column called {variable!r} has another meaning. Rename it.")
        elif as_variable(column).kind in ("intervals", None) or pd.api.types.infer_dtype(column) == "boolean":
            columns[heading] = column.tolist()
        else:
            columns[heading] = make_cells(variable, table.index, bars.written, column)
    if declared := declarations.written(table):
        columns[declarations.COLUMN] = declared
    path.write_text(pd.DataFrame(columns).to_csv(index=False, lineterminator="\n"), encoding="utf-8")
