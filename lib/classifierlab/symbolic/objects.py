"""Making a symbolic table, and the checked forms of size, join and meet, for cells and for whole objects."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from . import algebra
from .cells import NOT_APPLICABLE, Categories, as_cell, is_missing, is_number, located
from .variables import INAPPLICABLE, Variable, as_frame, encode_column


def make_table(columns: Any, index: Any = None) -> pd.DataFrame:
    """A checked symbolic table, from a DataFrame or a dict of columns.

    Write an interval as (2, 6), a set as {"car", "home"}, and a weighted set as {"car": 0.7, "home": 0.3}.
    Columns of plain numbers or categories stay as they are.
    """
    table = as_frame(columns).copy()
    if index is not None:
        table.index = index
    for name, column in table.items():
        variable = encode_column(column)
        if not all(np.isscalar(value) or value is NOT_APPLICABLE for value in column.dropna()):
            table[name] = column_of(variable)
    return table


def column_of(variable: Variable) -> Any:
    """An encoded variable as a column of cells again."""
    cells, codes = variable.cells, variable.codes
    if variable.numeric:
        cells = pd.arrays.IntervalArray.from_arrays(cells.left, cells.right, closed="both")
        if INAPPLICABLE not in codes:
            return cells.take(codes, allow_fill=True)
    return np.fromiter([*cells, NOT_APPLICABLE, np.nan], dtype=object)[codes]


def is_empty(value: Any) -> bool:
    """Whether this is what `meet` gives for cells that share nothing."""
    return value.is_empty if isinstance(value, pd.Interval) else isinstance(value, Categories) and not value


def size(value: Any) -> float:
    """μ of any cell. A number has size 0, a category or NOT_APPLICABLE 1, and a missing value NaN."""
    if value is NOT_APPLICABLE or is_empty(value):
        return 1 if value is NOT_APPLICABLE else 0
    return np.nan if is_missing(value) else algebra.size(as_cell(value))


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
    columns = {name: column.tolist() for name, column in pd.concat(tables).items()}
    for name in columns:
        if tables[0][name].dtype == "category":
            columns[name] = [
                {cell} if is_number(cell) and not is_missing(cell) else cell for cell in columns[name]
            ]
    return pd.Series({name: operation(cells) for name, cells in columns.items()}, dtype=object)


def _applicable_cells(values: Any) -> list:
    """The values that say something, as intervals or plain sets."""
    known = [value for value in values if value is not NOT_APPLICABLE and not is_missing(value)]
    cells = [value if is_empty(value) else as_cell(value) for value in known]
    if len({isinstance(cell, pd.Interval) for cell in cells}) > 1:
        raise ValueError(f"Numbers and categories have no join or meet: {', '.join(map(str, known[:5]))}.")
    return [Categories(cell) if isinstance(cell, Mapping) else cell for cell in cells]


def _join_cells(values: Any) -> Any:
    cells = _applicable_cells(values)
    if cells:
        return reduce(algebra.join, [cell for cell in cells if not is_empty(cell)] or cells[:1])
    return NOT_APPLICABLE if all(value is NOT_APPLICABLE for value in values) else np.nan


def _meet_cells(values: Any) -> Any:
    cells = _applicable_cells(values)
    if not cells:
        return _join_cells(values)
    shared = cells[0]
    for cell in cells[1:]:
        if not is_empty(shared):
            shared = cell if is_empty(cell) else algebra.meet(shared, cell)
    if any(value is NOT_APPLICABLE for value in values):  # it shares nothing with a value
        return pd.Interval(0.0, 0.0, closed="neither") if isinstance(shared, pd.Interval) else Categories()
    return shared


def assemble(variable: Any, names: Any, make_cell: Callable, *parts: Any) -> list:
    """A column of cells, each made from one value of every part. A complaint says where the cell is."""
    cells = []
    for name, *values in zip(names, *parts):
        try:
            cells.append(make_cell(*values))
        except ValueError as error:
            raise located(error, name, variable) from None
    return cells
