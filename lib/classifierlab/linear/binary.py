"""Turning any columns into the yes-or-no inputs that Winnow needs."""

from typing import Any

import numpy as np
from scipy import sparse

QUANTILES = np.arange(1, 8) / 8
MIN_VOCABULARY = 100  # fewer columns than this are taken for measurements, however many zeros they have


def _column(vectors: Any, j: int) -> np.ndarray:
    return vectors[:, [j]].toarray() if sparse.issparse(vectors) else vectors[:, [j]]


def cuts_of(column: np.ndarray) -> np.ndarray:
    """The distinct octiles. If one value fills half of the column: that value, and the others' octiles."""
    cuts = np.quantile(column, QUANTILES, method="lower")
    median = cuts[len(cuts) // 2]
    others = column[column != median]
    if 0 < len(others) <= len(column) / 2:
        cuts = np.append(np.quantile(others, QUANTILES, method="lower"), median)
    # Nothing lies above the largest value, so a cut there moves down to the next.
    highest_cut = column.max(where=column < column.max(), initial=column.min())
    return np.unique(np.minimum(cuts, highest_cut))


def choose_cuts(vectors: Any) -> dict[int, np.ndarray]:
    """Where to cut each column of measurements. The others are read as present or absent: columns of 0 and 1,
    and word counts, which are known by being many, never negative and nearly all 0."""
    n_rows = vectors.shape[0]
    positive, negative = (vectors > 0).sum(axis=0), (vectors < 0).sum(axis=0)
    not_binary = positive + negative - (vectors == 1).sum(axis=0)  # how many cells are neither 0 nor 1
    mostly_zero = (not_binary > 0) & (negative == 0) & (positive <= n_rows / 2)
    are_words = mostly_zero.sum() >= MIN_VOCABULARY and positive[mostly_zero].mean() <= n_rows / 10
    like_words = mostly_zero & (are_words | (not_binary == 1))  # a cut would serve one row alone
    measured = (not_binary > 0) & ~like_words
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
