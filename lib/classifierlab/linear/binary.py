"""Turning any columns into the yes-or-no inputs that Winnow needs."""

from typing import Any

import numpy as np
from scipy import sparse

QUANTILES = np.arange(1, 8) / 8


def _column(vectors: Any, j: int) -> np.ndarray:
    return vectors[:, [j]].toarray() if sparse.issparse(vectors) else vectors[:, [j]]


def cuts_of(column: np.ndarray) -> np.ndarray:
    """The distinct octiles. Nothing lies above the largest value, so a cut there moves down to the next."""
    highest_cut = column.max(where=column < column.max(), initial=column.min())
    return np.unique(np.minimum(np.quantile(column, QUANTILES, method="lower"), highest_cut))


def choose_cuts(vectors: Any) -> dict[int, np.ndarray]:
    """Where to cut each column of measurements. The others are read as present or absent: columns of 0 and 1,
    and columns that are never negative and at least half 0, as word counts are."""
    positive, negative = (vectors > 0).sum(axis=0), (vectors < 0).sum(axis=0)
    binary = positive == (vectors == 1).sum(axis=0)
    measured = (negative > 0) | (~binary & (positive > vectors.shape[0] / 2))
    return {j: cuts_of(_column(vectors, j)) for j in np.flatnonzero(measured).tolist()}


def binarise(vectors: Any, cuts: dict[int, np.ndarray]) -> sparse.csr_array:
    """The uncut columns as present or absent; then, for each cut, one input for above it and one for not."""
    uncut = np.delete(np.arange(vectors.shape[1]), list(cuts))
    parts = [sparse.csr_array((vectors > 0)[:, uncut])]
    for j, values in cuts.items():
        above = _column(vectors, j) > values
        parts.append(sparse.csr_array(np.hstack([above, ~above])))
    return sparse.hstack(parts, format="csr", dtype=np.float64)


def binary_names(names: list[str], cuts: dict[int, np.ndarray]) -> list[str]:
    """A name for each column of `binarise`, such as `mass>4050`."""
    uncut = [name for j, name in enumerate(names) if j not in cuts]
    return uncut + [f"{names[j]}{sign}{cut:.10g}" for j in cuts for sign in (">", "<=") for cut in cuts[j]]
