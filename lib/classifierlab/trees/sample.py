"""The training rows: `Training` is all of them, and a `Sample` is those that have reached one node.

A sample knows the columns' names. Its `data` is the same rows as bare arrays, which compiled code can read.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..tables.table import Table
from .counting import NodeData, count_table, renumber_classes
from .nodes import Split


@dataclass(eq=False)
class Training:
    """All that one tree learns from. `y` holds positions in `classes_`, and every weight is above 0."""

    table: Table
    y: np.ndarray
    weights: np.ndarray
    n_classes: int
    random_state: Any = None

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.random_state)

    def at_root(self) -> Sample:
        """All the rows. The table sorts each numeric column once, and remembers the order."""
        table = self.table
        y, counts = renumber_classes(self.y, self.weights, self.n_classes)
        lists = table.order.view(np.uint32)  # compiled code is quicker with indices that cannot be negative
        list_of = (table.n_categories < 0).cumsum() - 1
        data = NodeData(
            table.columns, y, self.weights, counts, sum(counts.tolist()), lists, list_of, table.n_categories
        )
        return Sample(self, np.arange(len(y)), self.y, data)


@dataclass(slots=True, eq=False, repr=False)
class Sample:
    """The training rows that have reached one node. This is what a chooser looks at."""

    training: Training
    rows: np.ndarray  # their numbers in the training table
    y: np.ndarray  # their classes, as positions in `classes_`
    data: NodeData  # the same rows, as the compiled searches take them
    path: tuple[tuple[int, int], ...] = ()  # (column, branch) for each test above this node

    def part(
        self, chosen: np.ndarray, weights: np.ndarray, lists: np.ndarray, step: tuple[int, int]
    ) -> Sample:
        """The sample of a child: the chosen rows, with these weights and attribute lists."""
        X = self.data.X.take(chosen, axis=1)
        labels = self.y[chosen]
        y, counts = renumber_classes(labels, weights, self.training.n_classes)
        data = NodeData(
            X, y, weights, counts, sum(counts.tolist()), lists, self.data.list_of, self.data.n_categories
        )
        return Sample(self.training, self.rows[chosen], labels, data, (*self.path, step))

    @property
    def weights(self) -> np.ndarray:
        return self.data.weights

    @property
    def counts(self) -> np.ndarray:
        """The weight of each class, in the order of `classes_`."""
        return np.bincount(self.y, self.weights, self.training.n_classes)

    @property
    def names(self) -> list[Any]:
        """The names of all the columns."""
        return [attribute.name for attribute in self.training.table.schema]

    @property
    def unused(self) -> list[Any]:
        """The names of the columns that no test above this node has used."""
        used = {column for column, _ in self.path}
        return [name for column, name in enumerate(self.names) if column not in used]

    @property
    def rng(self) -> np.random.Generator:
        """Random numbers, seeded by the tree's `random_state`."""
        return self.training.rng

    def values(self, name: Any) -> np.ndarray:
        """One column's cells: numbers or category codes, and NaN where missing."""
        return self.data.X[self._column(name)].copy()

    def count_table(self, name: Any) -> np.ndarray:
        """`counts[category, class]` for a categorical column, without the rows that lack a value."""
        shape = len(self._categories(name)), self.training.n_classes
        return count_table(self.values(name), self.y, self.weights, shape)

    def split_on(self, name: Any, threshold: float | None = None, subset: Iterable | None = None) -> Split:
        """The test `name <= threshold`, or `name in subset`, or with neither a branch for each category."""
        column = self._column(name)
        if threshold is not None:
            if self.training.table.schema[column].nominal:
                raise ValueError(f"Column {name!r} holds categories, so it cannot have a threshold.")
            return Split(column, threshold=float(threshold), limit=float(threshold))
        categories = self._categories(name)
        if subset is None:
            return Split(column, len(categories))
        chosen = set(subset)
        if unknown := chosen - set(categories):
            raise ValueError(f"Column {name!r} has no category {unknown.pop()!r}. It has {categories}.")
        return Split.into_subsets(column, np.array([0 if c in chosen else 1 for c in categories]))

    def _column(self, name: Any) -> int:
        if name not in self.names:
            raise ValueError(f"There is no column {name!r}. The columns are {self.names}.")
        return self.names.index(name)

    def _categories(self, name: Any) -> tuple:
        categories = self.training.table.schema[self._column(name)].categories
        if categories is None:
            raise ValueError(f"Column {name!r} holds numbers, not categories. Split it at a threshold.")
        return categories


Chooser = Callable[[Sample], Split | None]
