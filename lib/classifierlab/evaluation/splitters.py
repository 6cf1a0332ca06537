"""Ways to divide rows into a training and a test part. Each class can be scikit-learn's `cv` too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_count
from ..tables.labels import encode_labels

Split = tuple[np.ndarray, np.ndarray]
"""The positions of the training rows, and of the test rows."""

MAX_LEAVE_ONE_OUT = 10_000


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


def hold_out(y: np.ndarray, n_test: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """One split. Test rows are picked at even steps through the classes, so each gives its share."""
    picks = (np.arange(n_test) * len(y) + rng.integers(len(y))) // n_test
    order = shuffle_by_class(y, rng)
    return np.sort(np.delete(order, picks)), np.sort(order[picks])


def bootstrap(n: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Train on n rows drawn with replacement, and test on those never drawn: about 36.8% of them."""
    drawn = rng.integers(n, size=n)
    return drawn, np.flatnonzero(np.bincount(drawn, minlength=n) == 0)


def duplicate_groups(X: Any) -> np.ndarray:
    """A number for each row, the same for rows that are copies. Pass it as `groups` to keep them together."""
    frame = pd.DataFrame(X)
    columns = [pd.factorize(column)[0] for _, column in frame.items()]
    return frame.groupby(columns, sort=False).ngroup().to_numpy()


def encode_groups(groups: Any, n_rows: int) -> np.ndarray:
    """Each row's group as 0, 1, 2, ... Without groups, every row is its own."""
    if groups is None:
        return np.arange(n_rows)
    if np.shape(groups) != (n_rows,):
        raise ValueError(f"groups needs one entry for each of the {n_rows} rows, such as a column of IDs.")
    codes = pd.factorize(pd.Series(groups))[0]
    if n_missing := np.count_nonzero(codes < 0):
        raise ValueError(f"groups has {n_missing} missing entries. Give every row a group.")
    return codes


class Splitter:
    """Splits rows; or, given `groups`, splits whole groups in the same way."""

    stratified: bool = False

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Yield (training rows, test rows) pairs, as positions."""
        n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
        group = encode_groups(groups, n_rows)
        if not group.any():
            raise ValueError("One row (or group) is only one sample: it takes two to both train and test.")
        y = encode_labels(y).codes if self.stratified and y is not None else np.zeros(n_rows, dtype=int)
        if groups is None:
            yield from self._splits(y)
            return
        for train, test in self._splits(_strata_of_groups(group, y)):
            yield _rows_of(train, group), _rows_of(test, group)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """How many pairs `split` yields."""
        return getattr(self, "k", 1) * getattr(self, "repeats", 1)

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
        raise NotImplementedError


def _strata_of_groups(group: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Groups are alike if they have the same commonest class, and the same size within a factor of two."""
    counts = np.zeros((group.max() + 1, y.max() + 1), dtype=int)
    np.add.at(counts, (group, y), 1)
    size_rank = np.log2(counts.sum(axis=1)).astype(int)
    return counts.argmax(axis=1) * (size_rank.max() + 1) + size_rank


def _rows_of(chosen: np.ndarray, group: np.ndarray) -> np.ndarray:
    """The rows of the chosen groups, as often as each was chosen."""
    return np.repeat(np.arange(len(group)), np.bincount(chosen, minlength=group.max() + 1)[group])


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

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
        _require_folds(self.k, len(y))
        require_count("repeats", self.repeats)
        rng = np.random.default_rng(self.random_state)
        for _ in range(self.repeats):
            yield from fold_splits(stratified_folds(y, self.k, rng), self.k)


@dataclass
class Blocks(Splitter):
    """k runs of n // k rows in file order, as in Andruszkiewicz's study. The rows left over only train."""

    k: int = 10

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
        _require_folds(self.k, len(y))
        return fold_splits(np.arange(len(y)) // (len(y) // self.k), self.k)


@dataclass
class HoldOut(Splitter):
    """A random `test_share` of the rows is tested, `repeats` times over."""

    test_share: float = 1 / 3
    repeats: int = 1
    stratified: bool = True
    random_state: int | None = 0

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
        require_count("repeats", self.repeats)
        if not 0 < self.test_share < 1:
            raise ValueError(f"test_share must lie between 0 and 1, such as 0.25; it is {self.test_share!r}.")
        n_test = int(np.clip(round(self.test_share * len(y)), 1, len(y) - 1))
        rng = np.random.default_rng(self.random_state)
        return (hold_out(y, n_test, rng) for _ in range(self.repeats))


@dataclass
class LeaveOneOut(Splitter):
    """Every row is a fold of its own."""

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """One for each row, or group."""
        return np.shape(X)[0] if groups is None else pd.Series(groups).nunique()

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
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

    def _splits(self, y: np.ndarray) -> Iterable[Split]:
        require_count("repeats", self.repeats)
        rng = np.random.default_rng(self.random_state)
        for _ in range(self.repeats):
            train, test = bootstrap(len(y), rng)
            while len(test) == 0:
                train, test = bootstrap(len(y), rng)
            yield train, test
