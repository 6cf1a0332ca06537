"""Finding each query's k nearest rows.

`distance` and `nearest` define the answer. `Search` reaches the same answer sooner, with short cuts that only
rule rows out: whatever is left is measured by `distance`, and equal distances go to the earlier row.
"""

import numpy as np
from numba import njit
from scipy.spatial import KDTree

from ..tables.table import Table

QUERY_BLOCK, ROW_BLOCK = 256, 1024  # so many pairs are compared at a time, however many there are
MAX_TREE_COLUMNS = 7  # with more, a KD-tree rules out too little to pay for itself
MAX_SPARE = 256  # with more ties than this, it is quicker to go through all rows
MAX_SKETCHED_CATEGORIES = 32


@njit(cache=True, nogil=True, inline="always")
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


@njit(cache=True, nogil=True)
def nearest_in_blocks(distances: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """`nearest` for finite distances, in one pass: it sorts nothing but the k best so far."""
    best, rows = np.full((len(distances), k), np.inf), np.zeros((len(distances), k), dtype=np.intp)
    for q in range(len(distances)):
        for row in range(distances.shape[1]):
            if distances[q, row] < best[q, -1]:
                _insert(best[q], rows[q], distances[q, row], row)
    return best, rows


@njit(cache=True, nogil=True)
def _measure(queries: np.ndarray, X: np.ndarray, nominal: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The distance from each query to each of its own `rows`."""
    distances = np.empty(rows.shape)
    for q in range(len(rows)):
        for i in range(rows.shape[1]):
            distances[q, i] = distance(queries[q], X[rows[q, i]], nominal)
    return distances


@njit(cache=True, nogil=True, inline="always")
def _insert(best: np.ndarray, rows: np.ndarray, new_distance: float, new_row: int) -> None:
    """Put a row into a sorted list of neighbours, behind its equals. The last one drops out."""
    place = len(best) - 1
    while place > 0 and best[place - 1] > new_distance:
        best[place], rows[place] = best[place - 1], rows[place - 1]
        place -= 1
    best[place], rows[place] = new_distance, new_row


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


class Search:
    """A copy of the training rows, ready to be asked for neighbours."""

    def __init__(self, table: Table) -> None:
        self.X = np.array(table.values, order="C")
        self.n_categories, self.nominal = table.n_categories, table.n_categories >= 0
        use_tree = self.X.shape[1] <= MAX_TREE_COLUMNS and not self.nominal.any()
        self.tree = KDTree(self.X, balanced_tree=False) if use_tree else None

    def nearest(self, queries: np.ndarray, k: int, spare: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """Each query's k smallest distances, and their rows. The tree is asked for `spare` rows more."""
        queries = np.require(queries, requirements=["C", "W"])
        if self.tree is None or spare > MAX_SPARE or k + spare > len(self.X):
            return self._scan(queries, k)
        answers = [self._ask_tree(queries[block], k, k + spare) for block in blocks(len(queries), 1024)]
        best, rows, settled = map(np.concatenate, zip(*answers))
        if not settled.all():  # ask again for more; where distances repeat, so do queries
            distinct, copies = np.unique(queries[~settled], axis=0, return_inverse=True)
            best[~settled], rows[~settled] = (
                found[copies] for found in self.nearest(distinct, k, 16 * spare)
            )
        return best, rows

    def _ask_tree(self, queries: np.ndarray, k: int, n_candidates: int) -> tuple[np.ndarray, ...]:
        """The tree breaks ties its own way. So a query is settled only if some candidate is clearly beyond
        the k-th: then no row that ties with the k-th has been left out."""
        assert self.tree is not None
        candidates = np.sort(self.tree.query(queries, n_candidates)[1], axis=1)
        distances = _measure(queries, self.X, self.nominal, candidates)
        best, places = nearest(distances, k)
        settled = distances.max(axis=1) > best[:, -1] * (1 + 1e-12)
        return best, np.take_along_axis(candidates, places, axis=1), settled

    def _scan(self, queries: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
        """Go through all rows. As |q - x|² = |q|² - 2 q·x + |x|², one matrix product of the sketches gives a
        floor under the squared distance of every pair in a block."""
        best, rows = np.full((len(queries), k), np.inf), np.zeros((len(queries), k), dtype=np.intp)
        unit = 2 * max(np.nanmax(np.abs(A), initial=1e-100) for A in (self.X, queries)) + self.nominal.any()
        centre = np.median(self.X[:: 1 + len(self.X) // 64, ~self.nominal], axis=0)
        x, x_squared = self._sketch(self.X, centre, unit)
        right = np.column_stack([x, np.ones_like(x_squared), x_squared])
        for block in blocks(len(queries), QUERY_BLOCK):
            q, q_squared = self._sketch(queries[block], centre, unit)
            left = np.column_stack([-2 * q, q_squared, np.ones_like(q_squared)])
            for part in blocks(len(self.X), ROW_BLOCK):
                floors = left @ right[part].T
                _improve(
                    best[block], rows[block], queries[block], self.X, self.nominal, floors, part.start, unit
                )
        return best, rows

    def _sketch(self, X: np.ndarray, centre: np.ndarray, unit: float) -> tuple[np.ndarray, np.ndarray]:
        """Points in single precision that are no further apart than the rows, and their squared lengths,
        which are lowered by more than all the rounding can add."""
        parts = [X[:, ~self.nominal] - centre]
        for j in np.flatnonzero(self.nominal):
            codes = np.arange(min(self.n_categories[j], MAX_SKETCHED_CATEGORIES))
            parts.append((X[:, [j]] == codes) * np.sqrt(0.5))  # a mismatch shows in two columns
        points = (np.hstack(parts) / unit).astype(np.float32)
        rounding = 4 * (points.shape[1] + 8) * np.finfo(np.float32).eps
        return points, np.einsum("ij,ij->i", points, points) * (1 - rounding) - np.float32(1e-30)
