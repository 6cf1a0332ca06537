"""From a symbolic DataFrame to arrays, on which one call of `join` or `meet` handles a whole column."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .cells import NOT_APPLICABLE, Categories, Weighted, as_cell, is_missing, is_number, located

MISSING, INAPPLICABLE = -1, -2
MAX_FLAGS = 50_000_000  # different cells times categories, in one variable
KINDS = {pd.Interval: "intervals", Categories: "sets", Weighted: "weighted sets"}


@dataclass
class Intervals:
    """Many intervals, with the attributes that one `pd.Interval` has. Only their bounds matter."""

    left: np.ndarray
    right: np.ndarray
    closed: str = "both"

    def __getitem__(self, key: Any) -> "Intervals":
        return Intervals(self.left[key], self.right[key])


@dataclass(eq=False)
class Variable:
    """One column. `cells` has each different cell once, and `codes` says which one each object has."""

    name: Any
    kind: str  # one of KINDS
    cells: Any  # Intervals, or a list of sets
    codes: np.ndarray  # positions in `cells`, or MISSING or INAPPLICABLE

    @property
    def known(self) -> np.ndarray:
        return self.codes >= 0

    @property
    def numeric(self) -> bool:
        return self.kind == "intervals"

    def domain(self) -> Any:
        """The join of all the cells."""
        if not self.numeric:
            return Categories(frozenset().union(*self.cells))
        if not self.known.any():
            return pd.Interval(0.0, 0.0, closed="neither")
        return pd.Interval(self.cells.left.min(), self.cells.right.max(), closed="both")

    def weights(self, categories: list) -> np.ndarray:
        """`weights[code, category]`, True or False for plain sets. A negative code finds an empty cell."""
        if len(categories) * len(self.cells) > MAX_FLAGS:
            raise ValueError(
                f"Variable {self.name!r} has {len(categories):,} categories in {len(self.cells):,} different "
                "cells, which is too many. If it is a name or free text, make it the index or leave it out."
            )
        position = {category: i for i, category in enumerate(categories)}
        weighted = self.kind == "weighted sets"
        places = [position[category] for cell in self.cells for category in cell]
        codes = np.repeat(np.arange(len(self.cells)), [len(cell) for cell in self.cells])
        weights = np.zeros((len(self.cells) + 2, len(categories)), dtype=float if weighted else bool)
        weights[codes, places] = (
            [weight for cell in self.cells for weight in cell.values()] if weighted else 1
        )
        return weights

    def stacked(self, categories: list) -> Any:
        """The cells as `algebra.py` takes them, by code on the last axis. A negative code finds no values."""
        if self.numeric:
            nothing = np.full(2, np.inf)
            return Intervals(np.append(self.cells.left, nothing), np.append(self.cells.right, -nothing))
        return as_bits(self.weights(categories) > 0)


def as_bits(flags: np.ndarray) -> np.ndarray:
    """From `flags[cell, category]` to `words[word, cell]`, with 32 categories in a word."""
    padded = np.pad(flags, [(0, 0), (0, -flags.shape[1] % 32)])
    return np.packbits(padded, axis=1).view(np.uint32).T.copy()


def categories_of(*variables: Variable) -> list:
    """Every category that any of these columns has, so that they can share one layout of bits."""
    domains = [variable.domain() for variable in variables if not variable.numeric]
    return list(Categories(frozenset().union(*domains)))


def as_frame(X: Any) -> pd.DataFrame:
    """A table of objects. A Series is one object, and the columns of an array are numbered."""
    if isinstance(X, pd.Series):
        X = X.to_frame().T
    if not isinstance(X, pd.DataFrame):
        if not isinstance(X, Mapping) and np.ndim(X := np.asarray(X, dtype=object)) != 2:
            raise ValueError("X must be a table: a DataFrame with a row for each object. Reshape your data.")
        X = pd.DataFrame(X)
    if X.empty:
        raise ValueError(f"X has {X.shape[0]} objects and {X.shape[1]} variables: it needs some of each.")
    if X.columns.has_duplicates:
        name = X.columns[X.columns.duplicated()][0]
        raise ValueError(f"Two variables are called {name!r}. Rename or drop one of them.")
    return X


def encode(table: pd.DataFrame) -> list[Variable]:
    return [encode_column(column) for _, column in table.items()]


def encode_like(table: pd.DataFrame, variables: list[Variable]) -> list[Variable]:
    """Encode other objects with these variables, each of the kind that it had before."""
    return [encode_column(table[v.name], v.kind if v.known.any() else None) for v in variables]


def encode_column(column: pd.Series, kind: str | None = None) -> Variable:
    """Check and encode one column, which must be of this `kind` if one is given."""
    if kind in (None, "intervals") and (bounds := _bounds(column)) is not None:
        return _interval_variable(column.name, *bounds)
    codes, cells = _different_cells(column, kind)
    kinds = [KINDS[type(cell)] for cell in cells]
    kind = kind or (kinds[0] if kinds else "intervals")
    for code, found in enumerate(kinds):
        if found != kind:
            error = ValueError(f"This variable holds {kind} elsewhere, so it cannot hold {cells[code]}.")
            raise located(error, _first_name(column, codes == code), column.name)
    if kind == "intervals":
        left, right = np.array([cell.left for cell in cells]), np.array([cell.right for cell in cells])
        return Variable(column.name, kind, Intervals(left, right), codes)
    return Variable(column.name, kind, cells, codes)


def _bounds(column: pd.Series) -> tuple[np.ndarray, np.ndarray] | None:
    """The bounds of a sound column of numbers or intervals, found without a look at each cell."""
    ends = (column.array.left, column.array.right) if column.dtype == "interval" else (column, column)
    if ends[0].dtype.kind not in "iuf":
        return None
    left, right = (end.to_numpy(dtype=float, na_value=np.nan) for end in ends)
    return None if np.isinf([left, right]).any() else (left, right)


def _interval_variable(name: Any, left: np.ndarray, right: np.ndarray) -> Variable:
    known, codes = ~np.isnan(left), np.full(len(left), MISSING)
    codes[known], pairs = pd.factorize(left[known] + 1j * right[known])  # a complex number is a pair
    return Variable(name, "intervals", Intervals(pairs.real, pairs.imag), codes)


def _different_cells(column: pd.Series, kind: str | None) -> tuple[np.ndarray, list]:
    values = column.tolist()
    numbers_are_categories = kind == "sets" or column.dtype == "category" or _any_set(values)
    code_of: dict[Any, int] = {}
    code_by_id: dict[int, int] = {}  # a resampled table holds the very same cell many times
    for row, value in enumerate(values):
        if id(value) in code_by_id:
            continue
        if value is NOT_APPLICABLE or is_missing(value):
            code_by_id[id(value)] = INAPPLICABLE if value is NOT_APPLICABLE else MISSING
            continue
        try:
            cell = as_cell({value} if numbers_are_categories and is_number(value) else value)
        except (TypeError, ValueError) as error:
            raise located(error, column.index.tolist()[row], column.name) from None
        code_by_id[id(value)] = code_of.setdefault(cell, len(code_of))
    return np.array([code_by_id[id(value)] for value in values]), list(code_of)


def _any_set(values: Iterable) -> bool:
    return any(isinstance(value, set | frozenset) for value in values)


def _first_name(column: pd.Series, chosen: np.ndarray) -> Any:
    return column.index[chosen].tolist()[0]


def domains_of(variables: list[Variable], declared: Mapping | None = None) -> list:
    """Each variable's declared domain, or else the join of its cells."""
    domains = {variable.name: variable.domain() for variable in variables}
    for name, value in (declared or {}).items():
        domain = as_cell(value)
        if name not in domains:
            raise ValueError(f"domains names {name!r}, but the variables are {list(domains)}.")
        if type(domain) is not type(domains[name]):
            wanted = "(low, high)" if isinstance(domains[name], pd.Interval) else "a set of categories"
            raise ValueError(f"The domain of {name!r} must be {wanted}; it is {value!r}.")
        domains[name] = domain
    return list(domains.values())
