"""The one form in which every learner sees data: numbers, category codes and NaN, with a schema."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numba import njit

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
            return _order_of_sample(source.order, rows)
        numeric = np.flatnonzero(self.n_categories < 0)
        order = np.empty((len(numeric), len(self)), dtype=np.int32)
        for i, column in enumerate(numeric):
            order[i] = np.argsort(self.columns[column])
        return order

    def take(self, rows: np.ndarray) -> Table:
        """These rows, repeats allowed, as if they had been encoded alone; but they need no new sort."""
        rows = np.arange(len(self))[rows]
        values, schema = self.values[rows], list(self.schema)
        for j, attribute in enumerate(schema):
            if attribute.categories and not attribute.declared:
                # Forget the categories that only the other rows have: they must not leak into a fit.
                known = values[:, j][values[:, j] >= 0].astype(np.intp)
                seen = np.flatnonzero(np.bincount(known))
                if len(seen) < len(attribute.categories):
                    schema[j] = replace(attribute, categories=tuple(attribute.categories[c] for c in seen))
                    values[:, j] = recode(values[:, j], attribute, schema[j])
        return Table(values, tuple(schema), self.named, (self, rows))


def recode(codes: np.ndarray, source: Attribute, target: Attribute) -> np.ndarray:
    """Translate one nominal column from the codes of `source` to those of `target`."""
    position = {category: code for code, category in enumerate(target.categories or ())}
    new_code = np.array([position.get(category, UNSEEN) for category in source.categories or ()] + [UNSEEN])
    missing = np.isnan(codes)
    return np.where(missing, np.nan, new_code[np.where(missing, UNSEEN, codes).astype(np.intp)])


@njit(cache=True, nogil=True)
def _order_of_sample(order: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Walk down each sorted list of the source, and put every copy of a row in that row's place."""
    first_copy = np.full(order.shape[1], -1, dtype=np.int32)
    next_copy = np.empty(len(rows), dtype=np.int32)
    for copy in range(len(rows) - 1, -1, -1):
        next_copy[copy] = first_copy[rows[copy]]
        first_copy[rows[copy]] = copy
    result = np.empty((len(order), len(rows)), dtype=np.int32)
    for column in range(len(order)):
        filled = 0
        for row in order[column]:
            copy = first_copy[row]
            while copy >= 0:
                result[column, filled] = copy
                filled += 1
                copy = next_copy[copy]
    return result
