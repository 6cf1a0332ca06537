"""Ways to divide rows into a training set and a test set. Each class can be scikit-learn's `cv` too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..ensembles.bagging import bootstrap_sample, out_of_bag
from ..parameters import require_count
from ..tables.labels import encode_labels, refuse_mismatch
from .groups import class_counts, classes_lost, encode_groups, rows_of, strata

TrainTest = tuple[np.ndarray, np.ndarray]
"""The positions of the training rows, and of the test rows."""

MAX_LEAVE_ONE_OUT = 10_000
MAX_DRAWS = 50


def shuffle_by_class(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """All the rows, one class after another, in random order within each class."""
    shuffled = rng.permutation(len(y))
    return shuffled[np.argsort(y[shuffled], kind="stable")]


def stratified_folds(y: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's fold. Dealing the rows like cards, class after class, gives each fold its share of each."""
    fold = np.empty(len(y), dtype=int)
    fold[shuffle_by_class(y, rng)] = np.arange(len(y)) % k
    return fold


def fold_splits(fold: np.ndarray, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Test on each of the folds 0 to k - 1 in turn, and train on all the other rows."""
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


def hold_out(y: np.ndarray, places: np.ndarray, rng: np.random.Generator) -> TrainTest:
    """Shuffle the rows within each class. Those that land in these places are the test set."""
    order = shuffle_by_class(y, rng)
    return np.delete(order, places), order[places]


class Splitter:
    """Splits rows; or, given `groups`, splits whole groups in the same way.

    A subclass writes `_draw`, which makes the splits of one repeat.
    """

    repeats: int = 1
    stratified: bool = False
    random_state: int | None = None

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[TrainTest]:
        """Yield (training rows, test rows) pairs, as positions."""
        require_count("repeats", self.repeats)
        group = encode_groups(X, y, groups)
        if not group.any():
            raise ValueError("One row (or group) is only one sample: it takes two to both train and test.")
        codes = encode_labels(y).codes if self.stratified and y is not None else np.zeros_like(group)
        refuse_mismatch(X, y, len(group), len(codes))
        rng = np.random.default_rng(self.random_state)
        for _ in range(self.repeats):
            if group.max() + 1 == len(group):  # every row is a group of its own
                yield from self._draw(codes, rng)
            else:
                for train, test in self._draw_groups(class_counts(group, codes), rng):
                    yield rows_of(train, group), rows_of(test, group)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """How many pairs `split` yields."""
        return getattr(self, "k", 1) * self.repeats

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        raise NotImplementedError

    def _draw_groups(self, counts: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        """A group may hold several rare classes but has one stratum, so draw again if a class is lost."""
        labels, draws = strata(counts), {}
        if not self.stratified:
            return self._draw(labels, rng)
        for _ in range(MAX_DRAWS):
            splits = list(self._draw(labels, rng))
            draws[classes_lost(counts, splits)] = splits
            if 0 in draws:
                break
        return draws[min(draws)]


def _require_folds(k: int, n: int) -> None:
    require_count("The number of folds", k, least=2)
    if k > n:
        raise ValueError(f"There are only {n} rows (or groups), too few for {k} folds. Ask for fewer folds.")


@dataclass
class KFold(Splitter):
    """k shuffled folds, `repeats` times over. A class with fewer than k rows is spread as far as it goes."""

    k: int = 10
    repeats: int = 1
    stratified: bool = True
    random_state: int | None = 0

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        _require_folds(self.k, len(y))
        return fold_splits(stratified_folds(y, self.k, rng), self.k)


@dataclass
class Blocks(Splitter):
    """k runs of n // k rows in file order, as in Andruszkiewicz's study. The rows left over only train."""

    k: int = 10

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        _require_folds(self.k, len(y))
        return fold_splits(np.arange(len(y)) // (len(y) // self.k), self.k)


@dataclass
class HoldOut(Splitter):
    """A random `test_share` of the rows is tested, `repeats` times over."""

    test_share: float = 1 / 3
    repeats: int = 1
    stratified: bool = True
    random_state: int | None = 0

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        if not 0 < self.test_share < 1:
            raise ValueError(f"test_share must lie between 0 and 1, such as 0.25; it is {self.test_share!r}.")
        n = len(y)
        n_test = int(np.clip(round(self.test_share * n), 1, n - 1))
        places = (np.arange(n_test) * n + rng.integers(n)) // n_test  # even steps: each class gives its share
        train, test = hold_out(y, places, rng)
        return [(np.sort(train), np.sort(test))]


@dataclass
class LeaveOneOut(Splitter):
    """Every row is a fold of its own."""

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """One for each row, or group."""
        return np.shape(X)[0] if groups is None else pd.Series(groups).nunique()

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        if len(y) > MAX_LEAVE_ONE_OUT:
            raise ValueError(
                f"Leave-one-out would train {len(y):,} models, and its limit is {MAX_LEAVE_ONE_OUT:,}. "
                "With this many rows, ten folds give much the same answer."
            )
        return ((np.delete(np.arange(len(y)), i), np.array([i])) for i in range(len(y)))


@dataclass
class Bootstrap(Splitter):
    """`repeats` bootstrap samples, each tested on the rows it missed. One that misses none is redrawn."""

    repeats: int = 50
    random_state: int | None = 0

    def _draw(self, y: np.ndarray, rng: np.random.Generator) -> Iterable[TrainTest]:
        while True:
            sample = bootstrap_sample(len(y), rng)
            missed = out_of_bag(sample, len(y))
            if missed.any():
                return [(sample, np.flatnonzero(missed))]
