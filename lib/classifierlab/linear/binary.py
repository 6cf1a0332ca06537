"""Turning any columns into the yes-or-no inputs that Winnow needs."""

from typing import Any

import numpy as np
from scipy import sparse

QUANTILES = np.arange(1, 8) / 8


def choose_cuts(vectors: Any) -> dict[int, np.ndarray]:
    """Where to cut each column of measurements. The other columns, read as present or absent, are those of
    a sparse matrix, those of 0 and 1, and those that are never negative and mostly 0, as word counts are."""
    if sparse.issparse(vectors):
        return {}
    binary = ((vectors == 0) | (vectors == 1)).all(axis=0)
    counts = (vectors >= 0).all(axis=0) & ((vectors == 0).mean(axis=0) >= 0.5)
    return {
        j: np.unique(np.quantile(vectors[:, j], QUANTILES, method="lower"))
        for j in np.flatnonzero(~binary & ~counts).tolist()
    }


def binarise(vectors: Any, cuts: dict[int, np.ndarray]) -> sparse.csr_array:
    """The uncut columns as present or absent; then, for each cut, one input for above it and one for not."""
    uncut = [j for j in range(vectors.shape[1]) if j not in cuts]
    parts = [sparse.csr_array(vectors[:, uncut] > 0)]
    for j, values in cuts.items():
        column = vectors[:, [j]].toarray() if sparse.issparse(vectors) else vectors[:, [j]]
        parts.append(sparse.csr_array(np.hstack([column > values, column <= values])))
    return sparse.hstack(parts, format="csr", dtype=np.float64)


def binary_names(names: list[str], cuts: dict[int, np.ndarray]) -> list[str]:
    """A name for each column of `binarise`, such as `mass>4050`."""
    uncut = [name for j, name in enumerate(names) if j not in cuts]
    return uncut + [f"{names[j]}{sign}{cut:.10g}" for j in cuts for sign in (">", "<=") for cut in cuts[j]]
