"""The one form in which every learner sees data: numbers, category codes and NaN, with a schema."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit

from .spellings import match

UNSEEN = -1
"""The code of a category that the training data did not have. A missing value is NaN."""


@dataclass(frozen=True)
class Attribute:
    """What one column means. A nominal attribute lists its categories, and its cells are their positions."""

    name: Any
    categories: tuple[Any, ...] | None = None
    declared: bool = False  # the list came with the column, and holds whether or not each category occurs

    @property
    def nominal(self) -> bool:
        return self.categories is not None


@dataclass(eq=False)
class Table:
    """`values[row, column]` as floats, and an `Attribute` for each column. Treat both as read-only."""

    values: np.ndarray
    schema: tuple[Attribute, ...]
    named: bool = True  # False for an array, whose columns are matched by position
    taken_from: tuple[Table, np.ndarray] | None = None

    def __len__(self) -> int:
        return len(self.values)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    @cached_property
    def columns(self) -> np.ndarray:
        """The same cells as `columns[column, row]`, laid out for fast scans down a column."""
        return np.require(self.values.T, requirements=["C", "W"])

    @cached_property
    def n_categories(self) -> np.ndarray:
        """For each column, its number of categories; -1 for a numeric one."""
        return np.array([-1 if a.categories is None else len(a.categories) for a in self.schema])

    @cached_property
    def order(self) -> np.ndarray:
        """`order[i]` lists the rows by rising value of the i-th *numeric* column, missing values last."""
        if self.taken_from is not None:
            source, rows = self.taken_from
            return _order_of_sample(np.require(source.order, requirements=["C", "W"]), rows)
        numeric = np.flatnonzero(self.n_categories < 0)
        order = np.empty((len(numeric), len(self)), dtype=np.int32)
        with np.errstate(invalid="ignore"):  # NaN and large numbers do not survive the cast, as intended
            for i, column in enumerate(numeric):
                cells = self.columns[column]
                # NumPy sorts small whole numbers, such as pixels and counts, much faster by counting.
                small = cells.astype(np.int16)
                order[i] = small.argsort(kind="stable") if (small == cells).all() else cells.argsort()
        return order

    def take(self, rows: np.ndarray) -> Table:
        """These rows, repeats allowed, as if they had been encoded alone; but they need no new sort."""
        rows = np.arange(len(self))[rows]
        columns, schema = self.columns.take(rows, axis=1), list(self.schema)
        for j, attribute in enumerate(schema):
            if attribute.categories and not attribute.declared:
                columns[j], schema[j] = _forget_absent(columns[j], attribute)
        return Table(columns.T, tuple(schema), self.named, (self, rows))


def _forget_absent(codes: np.ndarray, attribute: Attribute) -> tuple[np.ndarray, Attribute]:
    """Forget the categories that only the other rows have: they must not leak into a fit."""
    categories = attribute.categories or ()
    seen = np.flatnonzero(np.bincount(codes[codes >= 0].astype(np.intp)))
    if len(seen) == len(categories):
        return codes, attribute
    fewer = replace(attribute, categories=tuple(categories[code] for code in seen))
    return np.where(codes >= 0, np.searchsorted(seen, codes), codes), fewer


def recode(codes: np.ndarray, source: Attribute, target: Attribute) -> np.ndarray:
    """Translate one nominal column from the codes of `source` to those of `target`, in any spelling."""
    places = match(source.categories or (), target.categories or (), target.name)
    new_code = np.array([UNSEEN if place is None else place for place in places] + [UNSEEN])
    missing = np.isnan(codes)
    return np.where(missing, np.nan, new_code[np.where(missing, UNSEEN, codes).astype(np.intp)])


@njit(cache=True, nogil=True)
def _order_of_sample(order: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """A counting sort: walk down each sorted list of the source, and keep room for each row's copies."""
    n_copies = np.zeros(order.shape[1], dtype=np.uint32)
    for row in rows:
        n_copies[row] += 1
    place = np.empty_like(n_copies)  # where the next copy of each row goes
    result = np.empty((len(order), len(rows)), dtype=np.int32)
    for column in range(len(order)):
        filled = 0
        for row in order[column]:
            place[row] = filled
            filled += int(n_copies[row])
        for copy, row in enumerate(rows):
            result[column, place[row]] = copy
            place[row] += 1
    return result
