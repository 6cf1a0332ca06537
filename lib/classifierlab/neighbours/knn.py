"""k nearest neighbours: keep the training rows, and let those nearest to a query vote on its class."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from ..classifier import TableClassifier
from ..parameters import require_choice, require_count
from ..tables.encoding import refuse_missing_numbers
from ..tables.table import Table
from . import shortcuts
from .search import brute_force, nearest_in_blocks
from .voting import count_votes, distance_weights, winners

MAX_VALUE = 1e150  # floats stop near 1e308
MAX_BRUTE_FORCE = 20_000  # with more pairs of a query and a training row, the shortcuts are quicker


class KNN(TableClassifier):
    """The k-nearest-neighbours classifier. Numbers are taken as they are, so standardise them first.

    Of rows at equal distances the earlier is nearer; of classes with equal votes the nearer wins.

    Parameters
    ----------
    n_neighbors : k, the number of training rows that vote.
    weights : a neighbour's vote weight: "uniform" (1), "inverse" (1/d) or "inverse_square" (1/d²).
    metric : "euclidean", in which a nominal mismatch counts 1; or "precomputed", for which `X[i, j]` is the
        distance from row i to training row j.
    """

    def __init__(self, n_neighbors: int = 5, weights: str = "uniform", metric: str = "euclidean") -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.metric = metric

    def fit(self, X: Any, y: Any) -> Self:
        """Keep the rows and their labels."""
        require_choice("weights", self.weights, ["uniform", "inverse", "inverse_square"])
        require_choice("metric", self.metric, ["euclidean", "precomputed"])
        table, labels = self._learn_table(X, y)
        self._refuse_unmeasurable(table)
        if self.metric == "precomputed" and table.shape[0] != table.shape[1]:
            raise ValueError(f"Precomputed training distances must be square; X has shape {table.shape}.")
        self._codes = labels.codes
        self._require_k(self.n_neighbors)
        if self.metric != "precomputed":
            self._rows, self._n_categories = np.array(table.values, order="C"), table.n_categories
            self._tree = shortcuts.build_tree(self._rows, self._n_categories >= 0)
        return self

    def kneighbors(self, X: Any, n_neighbors: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """For each row of X, the distances to its neighbours and their training positions, nearest first."""
        table = self._query_table(X)
        self._refuse_unmeasurable(table)
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        self._require_k(k)
        if self.metric == "precomputed":
            return nearest_in_blocks(table.values, k)
        # numba would compile another version for each other layout, and for read-only arrays.
        queries, rows = (np.require(a, requirements=["C", "W"]) for a in (table.values, self._rows))
        if len(queries) * len(rows) <= MAX_BRUTE_FORCE:
            return brute_force(queries, rows, self._n_categories >= 0, k)
        if self._tree is not None:
            return shortcuts.ask_tree(self._tree, queries, rows, k)
        return shortcuts.scan(queries, rows, self._n_categories, k)

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the votes. The winner of a tie leads by the last binary digit."""
        distances, rows = self.kneighbors(X)
        classes = self._codes[rows]
        votes = self._votes(distances, classes)
        shares, winner = votes / votes.sum(axis=1, keepdims=True), self._winners(votes, classes)
        behind = np.flatnonzero(shares.argmax(axis=1) != winner)
        shares[behind, winner[behind]] = np.nextafter(shares[behind].max(axis=1), 1)
        return shares

    def predict(self, X: Any) -> np.ndarray:
        """The class with the most votes."""
        return self._elect(*self.kneighbors(X))

    def predict_each_k(self, X: Any, ks: Iterable[int]) -> dict[int, np.ndarray]:
        """What `predict` would give with each k. One search does: the k nearest begin any longer list."""
        self._refuse_unfitted()
        ks = list(ks)
        for k in ks:
            self._require_k(k)
        distances, rows = self.kneighbors(X, max(ks, default=1))
        return {k: self._elect(distances[:, :k], rows[:, :k]) for k in ks}

    def score_each_k(self, X: Any, y: Any, ks: Iterable[int]) -> pd.Series:
        """The accuracy on these rows with each k, from one search."""
        accuracy = {k: self._accuracy(answers, X, y) for k, answers in self.predict_each_k(X, ks).items()}
        return pd.Series(accuracy, name="accuracy").rename_axis("k")

    def _votes(self, distances: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """`votes[query, class]`. A subclass with another way to score the classes replaces this alone."""
        return count_votes(classes, distance_weights(distances, self.weights), len(self.classes_))

    def _winners(self, votes: np.ndarray, classes: np.ndarray) -> np.ndarray:
        """Each query's winning class. A subclass with another rule for ties replaces this."""
        return winners(votes, classes)

    def _elect(self, distances: np.ndarray, rows: np.ndarray) -> np.ndarray:
        classes = self._codes[rows]
        return self.classes_[self._winners(self._votes(distances, classes), classes)]

    def _require_k(self, k: int) -> None:
        require_count("n_neighbors", k)
        if k > len(self._codes):
            raise ValueError(
                f"n_neighbors is {k}, more than the training rows (n_samples = {len(self._codes)}). Lower it."
            )

    def _refuse_unmeasurable(self, table: Table) -> None:
        refuse_missing_numbers(table, type(self).__name__)
        if (huge := (table.values > MAX_VALUE) | (table.values < -MAX_VALUE)).any():
            name = table.schema[huge.any(axis=0).argmax()].name
            raise ValueError(f"Column {name!r} holds a number too large to square. Correct or rescale it.")
        if self.metric == "precomputed" and (table.n_categories.max() >= 0 or table.values.min() < 0):
            raise ValueError("Negative values in data, or categories: precomputed distances are numbers ≥ 0.")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
