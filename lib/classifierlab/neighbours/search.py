"""Finding each query's k nearest rows: measure every row with `distance`, and pick with `nearest`."""

import numpy as np
from numba import njit
from numba.extending import register_jitable

MAX_PAIRS = 100_000  # so many distances are sorted at a time, however many there are


@register_jitable(inline="always")
def distance(a: np.ndarray, b: np.ndarray, nominal: np.ndarray) -> float:
    """Euclidean distance. Where `nominal[j]` is True, equal values differ by 0 and any others by 1."""
    total = 0.0
    for j in range(len(a)):
        if not nominal[j]:
            total += (a[j] - b[j]) ** 2
        elif a[j] != b[j]:
            total += 1
    return np.sqrt(total)


def nearest(distances: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """From `distances[query, row]`, each query's k smallest and their rows. The earlier of equals wins."""
    rows = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(distances, rows, axis=1), rows


def blocks(length: int, size: int) -> list[slice]:
    """Cut `length` positions into runs of at most `size`."""
    return [slice(start, start + size) for start in range(0, length, size)]


def nearest_in_blocks(distances: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """`nearest` for a large table. What lies beyond the k-th is blanked out, so the sort has little to do."""
    best, rows = np.empty((len(distances), k)), np.empty((len(distances), k), dtype=np.intp)
    for block in blocks(len(distances), 1 + MAX_PAIRS // distances.shape[1]):
        kth = np.partition(distances[block], k - 1, axis=1)[:, [k - 1]]
        best[block], rows[block] = nearest(np.where(distances[block] <= kth, distances[block], np.inf), k)
    return best, rows


@njit(cache=True, nogil=True)
def measure(queries: np.ndarray, X: np.ndarray, nominal: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The distance from each query q to each of the training rows `rows[q]`."""
    distances = np.empty(rows.shape)
    for q in range(len(rows)):
        for i in range(rows.shape[1]):
            distances[q, i] = distance(queries[q], X[rows[q, i]], nominal)
    return distances


def brute_force(queries: np.ndarray, X: np.ndarray, nominal: np.ndarray, k: int) -> tuple:
    """Each query's k smallest distances, and their rows, from measuring every pair."""
    all_rows = np.tile(np.arange(len(X)), (len(queries), 1))
    return nearest_in_blocks(measure(queries, X, nominal, all_rows), k)
