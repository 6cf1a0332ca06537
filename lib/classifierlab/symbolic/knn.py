"""Nearest neighbours for symbolic objects, with the vote of Pełka's eq. 8."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ..neighbours.knn import KNN
from ..neighbours.search import nearest_in_blocks
from ..neighbours.voting import count_votes, distance_weights
from ..tables.table import Attribute
from .options import Measure
from .space import Space
from .variables import as_frame


def class_scores(distances: np.ndarray, classes: np.ndarray, n_classes: int) -> np.ndarray:
    """Eq. 8: a class's number of neighbours times the sum of their 1/d, as a share of the total.

    Each array has a row for each query. If some neighbours are at distance 0, they alone vote, equally.
    """
    counts = count_votes(classes, np.ones(distances.shape), n_classes)
    closeness = count_votes(classes, distance_weights(distances, "inverse"), n_classes)
    exact = (distances == 0).any(axis=1, keepdims=True)
    scores = np.where(exact, closeness, counts * closeness)
    return scores / scores.sum(axis=1, keepdims=True)


@dataclass(eq=False, repr=False)
class SymbolicKNN(Measure, KNN):
    """kNN for a symbolic table, as in Pełka's "Ensemble learning with the application of boosting in
    symbolic data analysis". Its `predict_proba` gives scores, not calibrated probabilities.

    Of objects at equal distances the earlier is nearer; of classes with equal scores the first wins.

    Parameters
    ----------
    n_neighbors : K, the number of training objects that vote.
    measure : a dissimilarity (`Measure` lists them, and their options); or "precomputed", for which `X[i, j]`
        is the distance from object i to training object j.
    """

    n_neighbors: int = 3

    weights = "inverse"
    takes_table = False

    @property
    def metric(self) -> str:  # type: ignore[override]
        return self.measure

    def fit(self, X: Any, y: Any) -> Self:
        """Keep the objects and their labels, and find the domains."""
        if self.measure == "precomputed":
            return super().fit(X, y)
        table = as_frame(X)
        self.space_ = Space(table, self)
        self._codes = self._learn_labels(X, y, len(table)).codes
        self._learn_schema(tuple(map(Attribute, table.columns)), named=isinstance(X, pd.DataFrame))
        self._require_k(self.n_neighbors)
        return self

    def kneighbors(self, X: Any, n_neighbors: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """For each object, the distances to its neighbours and their training positions, nearest first."""
        self._refuse_unfitted()
        if self.measure == "precomputed":
            return super().kneighbors(X, n_neighbors)
        k = self.n_neighbors if n_neighbors is None else n_neighbors
        self._require_k(k)
        distances, rows = zip(*(nearest_in_blocks(block, k) for _, block in self.space_.distances(X)))
        return np.vstack(distances), np.vstack(rows)

    def _votes(self, distances: np.ndarray, classes: np.ndarray) -> np.ndarray:
        return class_scores(distances, classes, len(self.classes_))

    def _winners(self, votes: np.ndarray, classes: np.ndarray) -> np.ndarray:
        return self._best_code(votes)
