"""Rocchio's method: sum up each class in one prototype, and give a row the class of the nearest."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse

from ..classifier import VectorClassifier
from ..parameters import require_choice, require_count, require_number


def centroid(X: Any, chosen: np.ndarray) -> np.ndarray:
    """The mean of the rows for which `chosen` is True."""
    return X[chosen].mean(axis=0)


def euclidean(X: np.ndarray, p: np.ndarray) -> np.ndarray:
    """The straight-line distance from each row to the point p."""
    return np.sqrt(((X - p) ** 2).sum(axis=1))


def cosine(X: Any, p: np.ndarray) -> np.ndarray:
    """1 minus the cosine of the angle between each row and p. Zeros have no direction, and get 1."""
    lengths = np.sqrt((X**2).sum(axis=1)) * np.sqrt(p @ p)
    return 1 - X @ p / np.where(lengths > 0, lengths, 1)


def nearest_negatives(distances: np.ndarray, positive: np.ndarray, count: int) -> np.ndarray:
    """Mark the `count` rows outside the class with the smallest distances. The earlier of equals wins."""
    by_distance = np.argsort(distances, kind="stable")
    is_negative = ~positive[by_distance]
    negatives = by_distance[is_negative]  # their positions, nearest first
    near = np.zeros(len(positive), dtype=bool)
    near[negatives[:count]] = True
    return near


def prototype(X: Any, positive: np.ndarray, negative: np.ndarray, beta: float, gamma: float) -> np.ndarray:
    """beta times the centroid of the positive rows, less gamma times that of the negative rows."""
    p = beta * centroid(X, positive)
    if gamma > 0 and negative.any():
        p -= gamma * centroid(X, negative)
    # Weights that do not sum to 1 would drag p towards the origin, or away, wherever that happens to be.
    # Dividing by their sum undoes this, and changes no angle.
    return p / (beta - gamma) if beta > gamma else p


def _sparse_euclidean(X: sparse.csr_array, p: np.ndarray) -> np.ndarray:
    """`euclidean` multiplied out, since X - p would fill in all the zeros."""
    return np.sqrt(np.maximum((X**2).sum(axis=1) - 2 * (X @ p) + p @ p, 0))


class Rocchio(VectorClassifier):
    """The nearest-prototype classifier. With the defaults, a prototype is the centroid of its class.

    Nominal columns are one-hot encoded. Numbers are taken as they are, so standardise measurements first.

    Parameters
    ----------
    beta : the pull of the class's own rows.
    gamma : the push of the other rows. Euclidean distance needs it to be less than `beta`.
    near_negatives : only so many of the other rows push: those nearest to the class's centroid. None for all.
    metric : "euclidean", or "cosine", which compares directions only and suits tf-idf vectors.
    """

    def __init__(
        self,
        beta: float = 1.0,
        gamma: float = 0.0,
        near_negatives: int | None = None,
        metric: str = "euclidean",
    ) -> None:
        self.beta = beta
        self.gamma = gamma
        self.near_negatives = near_negatives
        self.metric = metric

    def fit(self, X: Any, y: Any) -> Self:
        """Learn `prototypes_[class, input]`."""
        self._check_parameters()
        vectors, labels = self._learn_vectors(X, y)
        gamma = self.gamma if len(self.classes_) > 1 else 0.0
        prototypes = []
        for c in range(len(self.classes_)):
            positive, negative = labels.codes == c, labels.codes != c
            if self.near_negatives is not None:
                distances = self._measure(vectors)(vectors, centroid(vectors, positive))
                negative = nearest_negatives(distances, positive, self.near_negatives)
            prototypes.append(prototype(vectors, positive, negative, self.beta, gamma))
        self.prototypes_ = np.array(prototypes)
        return self

    def distances(self, X: Any) -> np.ndarray:
        """The distance from each row to the prototype of each class."""
        vectors = self._query_vectors(X)
        return np.column_stack([self._measure(vectors)(vectors, p) for p in self.prototypes_])

    def decision_function(self, X: Any) -> np.ndarray:
        """Minus the distances. With two classes, one score: above 0 means nearer to `classes_[1]`."""
        distances = self.distances(X)
        return distances[:, 0] - distances[:, 1] if len(self.classes_) == 2 else -distances

    def predict(self, X: Any) -> np.ndarray:
        """The class of the nearest prototype."""
        return self._best_class(-self.distances(X))

    def _measure(self, vectors: Any) -> Callable:
        if self.metric == "cosine":
            return cosine
        return _sparse_euclidean if sparse.issparse(vectors) else euclidean

    def _check_parameters(self) -> None:
        require_choice("metric", self.metric, ["euclidean", "cosine"])
        require_number("beta", self.beta, above=0)
        require_number("gamma", self.gamma, least=0)
        if self.near_negatives is not None:
            require_count("near_negatives", self.near_negatives)
        if self.metric == "euclidean" and self.gamma >= self.beta:
            raise ValueError(
                f"With Euclidean distance gamma ({self.gamma}) must be less than beta ({self.beta}), or the "
                "prototypes are pushed infinitely far. Lower gamma, or use metric='cosine'."
            )
