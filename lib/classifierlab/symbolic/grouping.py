"""Second-order objects: each one sums up a group of the rows of another table."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_count
from . import algebra
from .cells import NOT_APPLICABLE, Categories, Weighted, is_known
from .objects import make_table
from .variables import as_frame, as_variable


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
        counted = name in chosen and column.dtype.kind in "iuf"  # such numbers are categories
        variable = as_variable(column.astype("category") if counted else column)
        frequencies = weighted is True or name in chosen or variable.kind == "weighted sets"
        columns[name] = [_summary([variable.cells[row] for row in rows], frequencies) for rows in members]
    objects = make_table(columns, index=groups.size().index)
    objects.attrs = deepcopy(table.attrs)
    return objects


def _summary(cells: list, frequencies: bool) -> Any:
    known = [cell for cell in cells if is_known(cell)]
    if not known:
        return NOT_APPLICABLE if None not in cells else np.nan
    if isinstance(known[0], tuple):
        return reduce(algebra.join, known)
    shares: Any = Counter()
    for cell, count in Counter(known).items():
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
