"""Making a symbolic table, and the checked forms of size, join and meet, for cells and for whole objects."""

from collections.abc import Callable
from copy import deepcopy
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from . import algebra
from .cells import NOT_APPLICABLE, Categories, as_cell, as_plain, is_known
from .variables import as_frame, as_variable

EMPTY_INTERVAL = pd.Interval(0.0, 0.0, closed="neither")


def make_table(columns: Any, index: Any = None) -> pd.DataFrame:
    """A checked symbolic table, from a DataFrame or a dict of columns.

    Write an interval as (2, 6), a set as {"car", "home"}, and a weighted set as {"car": 0.7, "home": 0.3}.
    Columns of plain numbers or categories stay as they are.
    """
    table = as_frame(columns).copy()
    if index is not None:
        table.index = index
    for name, column in table.items():
        variable = as_variable(column)
        if not all(np.isscalar(value) or value is NOT_APPLICABLE for value in column.dropna()):
            table[name] = [as_cell(cell) for cell in variable.cells]
    return table


def size(value: Any) -> float:
    """μ of any cell. A number has size 0, a category or NOT_APPLICABLE 1, and a missing value NaN."""
    cell = as_plain(value)
    return algebra.size(cell) if is_known(cell) else np.nan if cell is None else 1


def join(*things: Any) -> Any:
    """The join of cells, or of objects variable by variable. `join(table)` joins all its objects."""
    return _combine(_join_cells, things)


def meet(*things: Any) -> Any:
    """The meet of cells, or of objects variable by variable. `meet(table)` is what all its objects share."""
    return _combine(_meet_cells, things)


def _combine(operation: Callable, things: tuple) -> Any:
    tables = [as_frame(thing) for thing in things if isinstance(thing, pd.Series | pd.DataFrame)]
    if not tables:
        return operation(things)
    if len(tables) < len(things) or any(set(t.columns) != set(tables[0].columns) for t in tables):
        raise ValueError("Give either cells, or objects that all have the same variables.")
    cells = {}
    for name, column in pd.concat(tables).items():
        of_categories = tables[0][name].dtype == "category"  # even if they are numbers
        values = as_variable(column.astype("category")).cells if of_categories else list(column)
        cells[name] = operation(values)
    combined = pd.Series(cells, dtype=object)
    combined.attrs = deepcopy(next((table.attrs for table in tables if table.attrs), {}))
    return combined


def _known_cells(values: Any) -> list:
    """The values that say something, as pairs or sets. An empty interval is an empty set."""
    known = [(value, cell) for value in values if is_known(cell := as_plain(value))]
    if len({isinstance(cell, tuple) for _, cell in known}) > 1:
        shown = ", ".join(str(value) for value, _ in known[:5])
        raise ValueError(f"Numbers and categories have no join or meet: {shown}.")
    return [
        Categories(cell) if not isinstance(cell, tuple) else set() if _is_empty_interval(value) else cell
        for value, cell in known
    ]


def _is_empty_interval(value: Any) -> bool:
    return isinstance(value, pd.Interval) and value.is_empty


def _join_cells(values: Any) -> Any:
    cells = _known_cells(values)
    if not cells:
        return NOT_APPLICABLE if all(value is NOT_APPLICABLE for value in values) else np.nan
    filled = [cell for cell in cells if cell]
    return as_cell(reduce(algebra.join, filled)) if filled else _empty_like(cells[0])


def _meet_cells(values: Any) -> Any:
    cells = _known_cells(values)
    if not cells:
        return _join_cells(values)
    shared = cells[0]
    for cell in cells[1:]:
        shared = algebra.meet(shared, cell) if shared and cell else set()
    applies = all(value is not NOT_APPLICABLE for value in values)  # or else it shares nothing with a value
    return as_cell(shared) if shared and applies else _empty_like(cells[0])


def _empty_like(cell: Any) -> Any:
    return Categories() if isinstance(cell, Categories) else EMPTY_INTERVAL
