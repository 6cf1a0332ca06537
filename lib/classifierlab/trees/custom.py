"""A tree whose tests you choose yourself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..tables.labels import Labels
from ..tables.table import Attribute
from .cart import GINI, best_test, grow
from .classifier import TreeClassifier
from .counting import NodeData, count_table, rescaled
from .flat import FlatTree, flatten
from .nodes import Path, Split, at_threshold, by_category, into_subsets
from .searching import Test


@dataclass(eq=False, repr=False)
class Sample:
    """The training rows that have reached one node. This is what a chooser looks at."""

    schema: tuple[Attribute, ...]
    rng: np.random.Generator  # random numbers, seeded by the tree's `random_state`
    data: NodeData
    path: tuple[tuple[int, int], ...]  # (column, branch) for each test above this node

    @property
    def rows(self) -> np.ndarray:
        """Their numbers in the training table."""
        return self.data.rows

    @property
    def y(self) -> np.ndarray:
        """Their classes, as positions in `classes_`."""
        return self.data.labels

    @property
    def weights(self) -> np.ndarray:
        return self.data.weights

    @property
    def counts(self) -> np.ndarray:
        """The weight of each class, in the order of `classes_`."""
        return np.bincount(self.y, self.weights, self.data.n_classes)

    @property
    def names(self) -> list[Any]:
        """The names of all the columns."""
        return [attribute.name for attribute in self.schema]

    @property
    def unused(self) -> list[Any]:
        """The names of the columns that no test above this node has used."""
        used = {column for column, _ in self.path}
        return [name for column, name in enumerate(self.names) if column not in used]

    def values(self, name: Any) -> np.ndarray:
        """One column's cells: numbers or category codes, and NaN where missing."""
        return self.data.X[self._column(name)].copy()

    def count_table(self, name: Any) -> np.ndarray:
        """`counts[category, class]` for a categorical column, without the rows that lack a value."""
        shape = len(self._categories(name)), self.data.n_classes
        return count_table(self.values(name), self.y, self.weights, shape)

    def split_on(self, name: Any, threshold: float | None = None, subset: Iterable | None = None) -> Split:
        """The test `name <= threshold`, or `name in subset`, or with neither a branch for each category."""
        column = self._column(name)
        if threshold is not None:
            if self.schema[column].nominal:
                raise ValueError(f"Column {name!r} holds categories, so it cannot have a threshold.")
            return at_threshold(column, float(threshold), float(threshold), precision=1e-6)
        categories = self._categories(name)
        if subset is None:
            return by_category(column, len(categories))
        chosen = set(subset)
        if unknown := chosen - set(categories):
            raise ValueError(f"Column {name!r} has no category {unknown.pop()!r}. It has {categories}.")
        sides = np.array([0 if category in chosen else 1 for category in categories], dtype=np.int64)
        return into_subsets(column, np.arange(len(categories)), sides)

    def _column(self, name: Any) -> int:
        if name not in self.names:
            raise ValueError(f"There is no column {name!r}. The columns are {self.names}.")
        return self.names.index(name)

    def _categories(self, name: Any) -> tuple:
        categories = self.schema[self._column(name)].categories
        if categories is None:
            raise ValueError(f"Column {name!r} holds numbers, not categories. Split it at a threshold.")
        return categories


Chooser = Callable[[Sample], Split | None]


def gini_candidates(sample: Sample) -> list[Test]:
    """CART's best test of each column that has one, the best first."""
    data = rescaled(sample.data)
    found = [best_test(data, np.array([column]), GINI, 1) for column in range(len(data.X))]
    tests = [Test(max(test.gain, 0.0), test.split) for test in found if test]
    return sorted(tests, key=lambda test: -round(test.gain, 12))


class CustomTree(TreeClassifier):
    """A tree whose tests are chosen by your own function.

    Parameters
    ----------
    choose : is given the `Sample` at each node that is not pure, and returns a `Split`, or None for a leaf.
    max_depth : the most tests on a path.
    random_state : the seed of `sample.rng`.
    """

    def __init__(self, choose: Chooser, max_depth: int | None = None, random_state: int | None = 0) -> None:
        self.choose = choose
        self.max_depth = max_depth
        self.random_state = random_state

    def _grow(self, data: NodeData, labels: Labels) -> FlatTree:
        rng = np.random.default_rng(self.random_state)
        return flatten(grow(data, self._choose, rng, self._limits()))

    def _choose(self, data: NodeData, path: Path, rng: np.random.Generator) -> Split | None:
        split = self.choose(Sample(self.schema_, rng, data, tuple(path)))
        if split is not None and not isinstance(split, Split):
            raise TypeError(f"choose must return sample.split_on(...) or None, but it returned {split!r}.")
        return split
