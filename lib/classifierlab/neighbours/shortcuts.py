"""The neighbours that `search.brute_force` would find, many times sooner. kNN can be read without this file.

The shortcuts only rule rows out. Whatever is left is measured by `distance`, and ties go to the earlier row.
Both rely on the distance being Euclidean, so a change to `distance` needs a change here. That also makes
numba compile `_improve` again: its cache does not watch other files.
"""

import numpy as np
from numba import njit
from numba.extending import register_jitable
from scipy.spatial import KDTree

from .search import blocks, distance, measure, nearest

QUERY_BLOCK, ROW_BLOCK = 256, 1024  # so many pairs are compared at a time, however many there are
MAX_TREE_COLUMNS = 7  # with more, a k-d tree rules out too little to pay for itself
MAX_SPARE = 256  # with more ties than this, it is quicker to go through all rows
MAX_SKETCHED_CATEGORIES = 32


def build_tree(X: np.ndarray, nominal: np.ndarray) -> KDTree | None:
    """A k-d tree, if these rows suit one. It divides space into boxes, so a search can skip the far ones."""
    return KDTree(X, balanced_tree=False) if X.shape[1] <= MAX_TREE_COLUMNS and not nominal.any() else None


def ask_tree(tree: KDTree, queries: np.ndarray, X: np.ndarray, k: int, spare: int = 1) -> tuple:
    """Each query's k smallest distances, and their rows. The tree is asked for `spare` rows more."""
    if spare > MAX_SPARE or k + spare > len(X):
        return scan(queries, X, np.full(X.shape[1], -1), k)
    answers = [_try_tree(tree, queries[block], X, k, spare) for block in blocks(len(queries), ROW_BLOCK)]
    best, rows, settled = map(np.concatenate, zip(*answers))
    if not settled.all():  # ask again for more; where distances repeat, so do queries
        distinct, copies = np.unique(queries[~settled], axis=0, return_inverse=True)
        their_best, their_rows = ask_tree(tree, distinct, X, k, 16 * spare)
        best[~settled], rows[~settled] = their_best[copies], their_rows[copies]
    return best, rows


def _try_tree(tree: KDTree, queries: np.ndarray, X: np.ndarray, k: int, spare: int) -> tuple:
    """The tree breaks ties its own way. So a query is settled only if some candidate is clearly beyond
    the k-th: then no row that ties with the k-th has been left out."""
    candidates = np.sort(tree.query(queries, k + spare)[1], axis=1)
    distances = measure(queries, X, np.zeros(X.shape[1], dtype=bool), candidates)
    best, places = nearest(distances, k)
    settled = distances.max(axis=1) > best[:, -1] * (1 + 1e-12)
    return best, np.take_along_axis(candidates, places, axis=1), settled


def scan(queries: np.ndarray, X: np.ndarray, n_categories: np.ndarray, k: int) -> tuple:
    """Each query's k smallest distances, and their rows. As |q - x|² = |q|² - 2 q·x + |x|², one matrix
    product of rough copies of the rows gives a floor under the squared distance of every pair in a block."""
    nominal = n_categories >= 0
    best, rows = np.full((len(queries), k), np.inf), np.zeros((len(queries), k), dtype=np.intp)
    unit = 2 * max(np.nanmax(np.abs(A), initial=1e-100) for A in (X, queries)) + nominal.any()
    centre = np.median(X[:: 1 + len(X) // 64, ~nominal], axis=0)
    x, x_squared = _sketch(X, n_categories, centre, unit)
    right = np.column_stack([x, np.ones_like(x_squared), x_squared])
    for block in blocks(len(queries), QUERY_BLOCK):
        q, q_squared = _sketch(queries[block], n_categories, centre, unit)
        left = np.column_stack([-2 * q, q_squared, np.ones_like(q_squared)])
        for part in blocks(len(X), ROW_BLOCK):
            floors = left @ right[part].T
            _improve(best[block], rows[block], queries[block], X, nominal, floors, part.start, unit)
    return best, rows


def _sketch(X: np.ndarray, n_categories: np.ndarray, centre: np.ndarray, unit: float) -> tuple:
    """Points in single precision that are no further apart than the rows, and their squared lengths,
    which are lowered by more than all the rounding can add."""
    counts = np.clip(n_categories, 0, MAX_SKETCHED_CATEGORIES)
    one_hot = np.repeat(X, counts, axis=1) == np.concatenate([np.arange(count) for count in counts])
    parts = [X[:, n_categories < 0] - centre, one_hot * np.sqrt(0.5)]  # a mismatch shows in two columns
    points = (np.hstack(parts) / unit).astype(np.float32)
    rounding = 4 * (points.shape[1] + 8) * np.finfo(np.float32).eps
    return points, np.einsum("ij,ij->i", points, points) * (1 - rounding) - np.float32(1e-30)


@njit(cache=True, nogil=True)
def _improve(
    best: np.ndarray,
    rows: np.ndarray,
    queries: np.ndarray,
    X: np.ndarray,
    nominal: np.ndarray,
    floors: np.ndarray,
    first_row: int,
    unit: float,
) -> None:
    """Offer a block of rows to each query. Measure only those whose floor is below the k-th best so far."""
    for q in range(len(queries)):
        floor, limit = floors[q], np.float32((best[q, -1] / unit) ** 2)
        hopeful = 0
        for i in range(len(floor)):  # counting is far quicker than searching, and often finds none
            hopeful += floor[i] <= limit
        for i in range(len(floor) if hopeful else 0):
            if floor[i] <= limit:
                measured = distance(queries[q], X[first_row + i], nominal)
                if measured < best[q, -1]:
                    _insert(best[q], rows[q], measured, first_row + i)
                    limit = np.float32((best[q, -1] / unit) ** 2)


@register_jitable(inline="always")
def _insert(best: np.ndarray, rows: np.ndarray, new_distance: float, new_row: int) -> None:
    """Put a row into a sorted list of neighbours, behind its equals. The last one drops out."""
    place = len(best) - 1
    while place > 0 and best[place - 1] > new_distance:
        best[place], rows[place] = best[place - 1], rows[place - 1]
        place -= 1
    best[place], rows[place] = new_distance, new_row
