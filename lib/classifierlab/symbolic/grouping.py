"""Second-order objects: each one sums up a group of the rows of another table."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_count
from .cells import NOT_APPLICABLE, Categories, Weighted, interval
from .objects import make_table
from .variables import INAPPLICABLE, Variable, as_frame, encode_column


def group(table: pd.DataFrame, by: Any, weighted: Sequence | bool = ()) -> pd.DataFrame:
    """One symbolic object for each group: numbers become [min, max], and categories the set of those seen.

    Parameters
    ----------
    by : as for `DataFrame.groupby`: a column's name, a list of names, or a group label for each row.
        Columns named here become the index. Rows whose label is missing form a group too.
    weighted : the categorical columns that keep their frequencies, or True for all of them.
    """
    table = as_frame(table)
    keys = [key for key in (by if isinstance(by, list) else [by]) if np.isscalar(key)]
    keys = keys if len(keys) != len(table) or set(keys) <= set(table.columns) else []  # a list of labels
    chosen = [] if isinstance(weighted, bool) else [weighted] if isinstance(weighted, str) else list(weighted)
    _require_columns(table, keys + chosen)
    groups = table.groupby(by, dropna=False, observed=True)
    numbers = groups.ngroup().to_numpy()
    members = np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])
    columns = {}
    for name, column in table.drop(columns=keys).items():
        variable = encode_column(column.astype("category") if _counted(column, chosen) else column)
        frequencies = weighted is True or name in chosen or variable.kind == "weighted sets"
        columns[name] = [_summary(variable, rows, frequencies) for rows in members]
    return make_table(columns, index=groups.size().index)


def _counted(column: pd.Series, chosen: list) -> bool:
    """Numbers whose frequencies are asked for by name are categories."""
    return column.name in chosen and column.dtype.kind in "iuf"


def _summary(variable: Variable, rows: np.ndarray, frequencies: bool) -> Any:
    codes = variable.codes[rows]
    known = codes[codes >= 0]
    if len(known) == 0:
        return NOT_APPLICABLE if np.all(codes == INAPPLICABLE) else np.nan
    if variable.numeric:
        return interval(variable.cells.left[known].min(), variable.cells.right[known].max())
    shares: Any = Counter()
    for code, count in Counter(known.tolist()).items():
        cell = variable.cells[code]
        for category in cell:  # each member has one vote, to divide among its categories
            share = cell[category] if isinstance(cell, Weighted) else 1 / len(cell)
            shares[category] += share * count / len(known)
    return Weighted(shares) if frequencies else Categories(shares)


def equal_groups(table: pd.DataFrame, by: Any, size: int, random_state: int | None = 0) -> pd.Series:
    """A group number for each row: sort by the columns `by`, ties at random, and cut into runs of `size`.

    The last group is smaller if the rows do not divide evenly. Keep the class out of `by`: if it helps to
    form the groups, their descriptions give it away.
    """
    require_count("size", size)
    keys = by if isinstance(by, list) else [by]
    _require_columns(table, keys)
    shuffled = np.random.default_rng(random_state).permutation(len(table))
    order = table[keys].reset_index(drop=True).take(shuffled).sort_values(keys, kind="stable").index
    return pd.Series(np.argsort(order.to_numpy()) // size, index=table.index, name="group")


def _require_columns(table: pd.DataFrame, names: list) -> None:
    if absent := [name for name in names if name not in table.columns]:
        raise ValueError(f"The table has no column {absent[0]!r}. It has: {table.columns.tolist()}.")
