"""Which subsets of a column's categories CART tries.

All categories start in the right branch. A *move* takes one category to the other branch, and so makes
the next subset. As in the sweep over thresholds, only that category's counts have to be added or taken away.
"""

import numpy as np

from .compiling import arithmetic, compilable
from .counting import category_weight

MOST_FOR_ALL_SUBSETS = 12


@compilable
def categories_present(counts: np.ndarray) -> np.ndarray:
    """The categories that have some rows in `counts[category, class]`."""
    present = np.empty(len(counts), dtype=np.int64)
    n_present = 0
    for category in range(len(counts)):
        if category_weight(counts, category) > 0:
            present[n_present] = category
            n_present += 1
    return present[:n_present]


@compilable
def moves_through_all_subsets(present: np.ndarray) -> np.ndarray:
    """Moves that make each division into two subsets once: 0, 1, 0, 2, 0, 1, 0, 3, ... (a Gray code)."""
    moves = np.empty((1 << (len(present) - 1)) - 1, dtype=np.int64)
    n_moves = 0
    for category in present[:-1]:
        moves[n_moves] = category  # move one more category, and then repeat all the moves before it
        for i in range(n_moves):
            moves[n_moves + 1 + i] = moves[i]
        n_moves = 2 * n_moves + 1
    return moves


@compilable
def moves_by_rank(counts: np.ndarray, present: np.ndarray, c: int) -> np.ndarray:
    """Moves that take the categories left one by one, those with the lowest share of class c first."""
    shares = np.empty(len(present))
    for i, category in enumerate(present):
        shares[i] = counts[category, c] / category_weight(counts, category)
    moves = np.argsort(shares, kind="mergesort")[:-1]
    for i in range(len(moves)):
        moves[i] = present[moves[i]]
    return moves


@arithmetic
def n_searches(n_present: int, n_classes: int) -> int:
    """One through all subsets, or one ranking for each class. With two classes, one ranking is enough."""
    if n_present < 2:
        return 0
    return n_classes if n_present > MOST_FOR_ALL_SUBSETS and n_classes > 2 else 1


@compilable
def moves_to_try(counts: np.ndarray, present: np.ndarray, search: int) -> np.ndarray:
    """The moves of one search. Many categories have too many subsets to try them all."""
    if len(present) > MOST_FOR_ALL_SUBSETS:
        return moves_by_rank(counts, present, search)
    return moves_through_all_subsets(present)


@compilable
def sides_after(moves: np.ndarray, present: np.ndarray, n_categories: int) -> np.ndarray:
    """The branch of each category after these moves: 0 for left, 1 for right, and -1 if it is not present."""
    sides = np.full(n_categories, -1)
    for category in present:
        sides[category] = 1
    for category in moves:
        sides[category] = 1 - sides[category]
    return sides


@compilable
def forbid_small_branches(
    gains: np.ndarray, moves: np.ndarray, x: np.ndarray, n_categories: int, min_leaf: int
) -> None:
    """Set the gain to minus infinity after each move that leaves a branch with under `min_leaf` rows."""
    sizes = np.zeros(n_categories)
    for category in x:
        if category >= 0:
            sizes[int(category)] += 1
    n_rows = sizes.sum()
    n_left = 0.0
    for i in range(len(moves)):
        n_left += sizes[moves[i]]
        sizes[moves[i]] *= -1  # its next move takes these rows back
        if min(n_left, n_rows - n_left) < min_leaf:
            gains[i] = -np.inf
