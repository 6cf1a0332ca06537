"""From a symbolic DataFrame to its variables: checked lists of plain cells, and their domains."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from ..tables.columns import refuse_unusable
from ..tables.spellings import match
from .algebra import join
from .cells import Categories, Weighted, as_plain, is_known, is_missing, is_number, make_cells

MAX_FLAGS = 50_000_000  # different cells times categories, in one variable
KINDS: dict[type, str] = {tuple: "intervals", Categories: "sets", Weighted: "weighted sets"}


@dataclass(eq=False)
class Variable:
    """One column, with each object's cell as `as_plain` gives it."""

    name: Any
    kind: str | None  # one of KINDS, or None if no cell is known
    cells: list

    @cached_property
    def known(self) -> np.ndarray:
        return np.array([is_known(cell) for cell in self.cells])

    @cached_property
    def different(self) -> list:
        """Each different cell once. Objects often have equal cells, which need measuring only once."""
        return list(dict.fromkeys(self.cells))

    @cached_property
    def codes(self) -> np.ndarray:
        """Where each object's cell is in `different`."""
        code_of = {cell: code for code, cell in enumerate(self.different)}
        return np.array([code_of[cell] for cell in self.cells])

    @cached_property
    def domain(self) -> Any:
        """The join of all the cells."""
        known = filter(is_known, self.different)
        return reduce(join, known) if self.kind == "intervals" else Categories().union(*known)


def variables_of(table: pd.DataFrame) -> dict[Any, Variable]:
    return {name: as_variable(column) for name, column in table.items()}


def as_variable(column: pd.Series, kind: str | None = None) -> Variable:
    """Check one column. Its cells must all be of one kind: this `kind`, if one is given."""
    if kind in (None, "intervals") and (pairs := _pairs(column)):
        return Variable(column.name, "intervals", pairs)
    values = column.tolist()
    has_sets = (
        kind == "sets" or column.dtype == "category" or any(isinstance(v, set | frozenset) for v in values)
    )

    def checked(value: Any) -> Any:
        nonlocal kind
        is_category = (
            has_sets and not isinstance(value, Categories) and is_number(value) and not is_missing(value)
        )
        cell = as_plain({value} if is_category else value)
        if is_known(cell) and KINDS[type(cell)] != (kind := kind or KINDS[type(cell)]):
            raise ValueError(f"This variable holds {kind} elsewhere, so it cannot hold {value}.")
        return cell

    cells = make_cells(column.name, column.index, checked, values)
    return Variable(column.name, kind, cells)


def as_query(column: pd.Series, training: Variable, domain: Any) -> Variable:
    """A column of new objects, with each category spelled as it was in training."""
    query = as_variable(column, training.kind)
    if training.kind == "intervals" or query.domain <= training.domain:
        return query
    given, known = list(query.domain), list(training.domain | domain)
    places = match(given, known, column.name)
    spelled = {category: category if at is None else known[at] for category, at in zip(given, places)}

    def respelled(cell: Any) -> Any:
        if isinstance(cell, Weighted):
            weights: Counter = Counter()
            for category, weight in cell.items():
                weights[spelled[category]] += weight
            return Weighted(weights)
        return Categories(map(spelled.get, cell)) if is_known(cell) else cell

    return Variable(query.name, query.kind, list(map(respelled, query.cells)))


def _pairs(column: pd.Series) -> list | None:
    """The cells of a column of finite numbers or intervals, which needs no check of each cell."""
    ends = (column.array.left, column.array.right) if column.dtype == "interval" else (column, column)
    if ends[0].dtype.kind not in "iuf":
        return None
    bounds = np.array([end.to_numpy(dtype=float, na_value=np.nan) for end in ends])
    return list(zip(*bounds.tolist())) if np.isfinite(bounds).all() else None


def category_places(*variables: Variable, domain: Any = ()) -> dict | None:
    """A number for each category of these columns and their declared domain. Intervals have none."""
    if variables[0].kind == "intervals":
        return None
    categories = Categories(frozenset(domain).union(*(variable.domain for variable in variables)))
    if len(categories) * (different := len(variables[0].different)) > MAX_FLAGS:
        raise ValueError(
            f"Variable {variables[0].name!r} has {len(categories):,} categories in {different:,} different "
            "cells, which is too many. If it is a name or free text, make it the index or leave it out."
        )
    return {category: place for place, category in enumerate(categories)}


def domains_of(variables: dict[Any, Variable], declared: Mapping | None = None) -> dict:
    """Each variable's declared domain, or else the join of its cells."""
    domains = {name: variable.domain for name, variable in variables.items()}
    for name, value in (declared or {}).items():
        if name not in variables:
            raise ValueError(f"domains names {name!r}, but the variables are {list(variables)}.")
        domains[name], numeric = as_plain(value), variables[name].kind == "intervals"
        if variables[name].kind and not isinstance(domains[name], tuple if numeric else Categories):
            wanted = "(low, high)" if numeric else "a set of categories"
            raise ValueError(f"The domain of {name!r} must be {wanted}; it is {value!r}.")
    return domains


def as_frame(X: Any) -> pd.DataFrame:
    """A table of objects. A Series is one object, and the columns of an array are numbered."""
    if isinstance(X, pd.Series):
        X = X.to_frame().T
    if not isinstance(X, pd.DataFrame):
        if not isinstance(X, Mapping) and np.ndim(X := np.asarray(X, dtype=object)) != 2:
            raise ValueError("X must be a table: a DataFrame with a row for each object. Reshape your data.")
        X = pd.DataFrame(X)
    refuse_unusable(X)
    return X
