"""Whole matrices of dissimilarities: for a look, and for experiments that use the same ones many times."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from .options import Measure
from .space import Space
from .variables import as_frame

MAX_OBJECTS = 10_000  # their square matrix takes 800 MB


def dissimilarity(A: Any, B: Any = None, measure: str = "ichino_yaguchi", **options: Any) -> np.ndarray:
    """`matrix[i, j]`: how unlike object i of A is to object j of B, or of A if there is no B.

    The domains come from B alone, so an object outside them can score above 1. `Measure` lists the options.
    """
    space = Space(A if B is None else B, Measure(measure=measure, **options))
    if not space.weights:
        raise ValueError("No variable has a domain of any size in B. Add objects to B, or pass domains=.")
    if B is not None:
        return _matrix(space, space.aligned(A))
    _refuse_too_many(len(space.names), len(space.names))
    return space.own_distances()


def _matrix(space: Space, table: pd.DataFrame) -> np.ndarray:
    _refuse_too_many(len(table), len(space.names))
    matrix = np.empty((len(table), len(space.names)))
    for rows, block in space.distances(table):
        matrix[rows] = block
    return matrix


def _refuse_too_many(n_rows: int, n_columns: int) -> None:
    if n_rows * n_columns > MAX_OBJECTS**2:
        raise ValueError(
            f"A matrix of {n_rows:,} by {n_columns:,} objects is past the limit of {MAX_OBJECTS:,} by "
            f"{MAX_OBJECTS:,}. Use SymbolicKNN on the table itself: it never holds the whole matrix."
        )


class DistanceMatrix(np.ndarray):
    """An array whose rows remember their objects, `objects.take(rows)`, for `potential_weights` to find."""

    objects: pd.DataFrame | None = None
    rows: Any = None

    @staticmethod
    def of(matrix: np.ndarray, objects: pd.DataFrame | None, rows: Any) -> "DistanceMatrix":
        result = matrix.view(DistanceMatrix)
        result.objects, result.rows = objects, rows
        return result

    def __getitem__(self, key: Any) -> Any:
        part, first = np.asarray(self)[key], key[0] if isinstance(key, tuple) else key
        if self.objects is None or np.ndim(part) != 2 or not isinstance(first, slice | list | np.ndarray):
            return part
        return self.of(part, self.objects, self.rows[first].ravel())

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)  # arithmetic gives plain arrays

    def __reduce__(self) -> tuple:
        return self.of, (np.asarray(self), self.objects, self.rows)


class SymbolicDistances(Measure, TransformerMixin, BaseEstimator):
    """Turns objects into their distances to the training objects. `Measure` lists the parameters.

    At the head of a pipeline, it finds the domains and the distances once in each training part, and all the
    members of an ensemble of `SymbolicKNN(measure="precomputed")` share them.
    """

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keep the training objects, and find their domains."""
        table = as_frame(X)
        _refuse_too_many(len(table), len(table))
        self.space_, self.n_features_in_ = Space(table, self), table.shape[1]
        return self

    def transform(self, X: Any) -> DistanceMatrix:
        """`distances[object, training object]`."""
        check_is_fitted(self)
        table = self.space_.aligned(X)
        return DistanceMatrix.of(_matrix(self.space_, table), table, np.arange(len(table)))
