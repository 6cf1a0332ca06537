"""The one grower. ID3, CART and C4.5 differ only in the function that chooses a test."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..tables.table import Table
from .nodes import Node, Split
from .partitioning import partition, partition_lists
from .routing import all_rows, branches
from .scores import count_table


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


@dataclass(slots=True, eq=False, repr=False)
class Sample:
    """The training rows that have reached one node. This is what a chooser looks at."""

    training: Training
    rows: np.ndarray  # their numbers in the training table
    weights: np.ndarray
    order: np.ndarray  # SPRINT's attribute lists: positions in `rows`, sorted by each numeric column
    counts: np.ndarray
    path: tuple[tuple[int, int], ...] = ()  # (column, branch) for each test above this node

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
    def y(self) -> np.ndarray:
        """Each row's class, as a position in `classes_`."""
        return self.training.y[self.rows]

    @property
    def rng(self) -> np.random.Generator:
        """Random numbers, seeded by the tree's `random_state`."""
        return self.training.rng

    def values(self, name: Any) -> np.ndarray:
        """One column's cells: numbers or category codes, and NaN where missing."""
        return self.training.table.columns[self._column(name), self.rows]

    def count_table(self, name: Any) -> np.ndarray:
        """`counts[category, class]` for a nominal column, without the rows that lack a value."""
        column, table = self._column(name), self.training.table
        counts = np.empty((len(self._categories(name)), len(self.counts)))
        count_table(table.columns[column], self.rows, self.y, self.weights, counts)
        return counts

    def split_on(self, name: Any, threshold: float | None = None, subset: Iterable | None = None) -> Split:
        """The test `name <= threshold`, or `name in subset`, or with neither a branch for each category."""
        column = self._column(name)
        if threshold is not None:
            if self.training.table.schema[column].nominal:
                raise ValueError(f"Column {name!r} holds categories, so it cannot have a threshold.")
            return Split(column, 2, float(threshold), float(threshold))
        categories = self._categories(name)
        if subset is None:
            return Split(column, len(categories))
        chosen = set(subset)
        if unknown := chosen - set(categories):
            raise ValueError(f"Column {name!r} has no category {unknown.pop()!r}. It has {categories}.")
        return Split(column, sides=np.array([c not in chosen for c in categories], dtype=np.int8))

    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, int, np.ndarray, np.ndarray, np.ndarray]:
        """The first arguments of every search in `scores`."""
        table, y = self.training.table, self.training.y
        return table.columns, table.n_categories, y, len(self.counts), self.rows, self.weights, self.order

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


def grow(
    training: Training,
    choose: Chooser,
    max_depth: int | None = None,
    min_samples_split: int = 2,
    fractional: bool = False,
) -> Node:
    """Split nodes until they are pure, too deep or too small, or `choose` finds no test.

    A row that lacks the tested value joins the heaviest branch, or if `fractional` is shared among all.
    """
    table, y, n_classes = training.table, training.y, training.n_classes

    def worth_splitting(counts: np.ndarray, n_rows: int, depth: int) -> bool:
        return depth != max_depth and n_rows >= min_samples_split and counts.tolist().count(0) < n_classes - 1

    root = Node(np.bincount(y, training.weights, n_classes))
    everything = Sample(
        training, all_rows(len(y)), training.weights, table.order.view(np.uint32), root.counts
    )
    stack = [(root, everything)] if worth_splitting(root.counts, len(y), 0) else []
    while stack:
        node, sample = stack.pop()
        split = choose(sample)
        if split is None:
            continue
        branch = branches(split, table.columns, sample.rows)
        counts, shares, starts, rows, weights = partition(
            branch, split.n_branches, sample.rows, sample.weights, y, n_classes, fractional
        )
        bounds, order, children, unfinished = starts.tolist(), None, [], []
        for b, share in enumerate(shares.tolist()):
            start, stop = bounds[b], bounds[b + 1]
            if stop - start == len(branch):
                break  # the test divides nothing, and would be chosen again for ever
            child = Node(counts[b], share)
            children.append(child)
            if worth_splitting(child.counts, stop - start, len(sample.path) + 1):
                if order is None:
                    order = partition_lists(sample.order, branch, shares, starts)
                # Copies, since a view would keep all the parent's rows in memory while it waits.
                part = rows[start:stop].copy(), weights[start:stop].copy(), order[:, start:stop].copy()
                path = (*sample.path, (split.column, b))
                unfinished.append((child, Sample(training, *part, child.counts, path)))
        else:
            node.split, node.children = split, children
            stack += reversed(unfinished)
    return root
