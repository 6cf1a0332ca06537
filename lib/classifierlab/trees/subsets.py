"""CART's subset tests on a categorical column (lesson 10). You can follow `cart.py` without this file.

All categories start in the right branch. A *move* takes one category to the other branch, and so makes
the next subset. As in the sweep over thresholds, only that category's counts have to be added or taken away.
"""

from collections.abc import Callable

import numpy as np

from .compiling import compilable
from .counting import NodeData, class_totals, column_counts
from .searching import Goal, Test, no_test

MOST_FOR_ALL_SUBSETS = 12


@compilable
def best_subset(data: NodeData, column: int, goal: Goal, split_score: Callable) -> Test:
    """The best test `x in subset`: of all subsets, or with many categories of the ends of a ranking."""
    counts = column_counts(data, column)
    present = categories_present(counts)
    best = no_test(data)
    if len(present) < 2:
        return best
    by_rank = len(present) > MOST_FOR_ALL_SUBSETS
    n_classes = len(data.counts)
    to_beat = goal.to_beat
    for c in range(n_classes if by_rank and n_classes > 2 else 1):  # two classes need only one ranking
        moves = moves_by_rank(counts, present, c) if by_rank else moves_through_all_subsets(present)
        gains = gains_of_moves(counts, moves, data.total, goal.criterion, split_score)
        if goal.min_leaf > 1:
            forbid_small_branches(gains, moves, data.X[column], len(counts), goal.min_leaf)
        n_moves = 0
        for i, gain in enumerate(gains):
            if gain > to_beat + goal.tie:
                to_beat = gain
                n_moves = i + 1
        if n_moves > 0:
            best = Test(column, to_beat, np.nan, np.nan, sides_after(moves[:n_moves], present, len(counts)))
    return best


@compilable
def gains_of_moves(
    counts: np.ndarray, moves: np.ndarray, total: float, criterion: int, split_score: Callable
) -> np.ndarray:
    """The gain after each move, from the column's `counts[category, class]` and the node's total weight."""
    left = np.zeros(counts.shape[1])
    right = class_totals(counts)
    before = split_score(right, right, criterion)  # as in `cart.impurity`
    known = right.sum() / total
    is_left = np.zeros(len(counts))
    gains = np.empty(len(moves))
    for i, category in enumerate(moves):
        direction = -1.0 if is_left[category] else 1.0
        is_left[category] += direction
        for c in range(len(left)):
            left[c] = max(left[c] + direction * counts[category, c], 0.0)
            right[c] = max(right[c] - direction * counts[category, c], 0.0)
        gains[i] = known * (before - split_score(left, right, criterion))
    return gains


@compilable
def categories_present(counts: np.ndarray) -> np.ndarray:
    """The categories that have some rows in `counts[category, class]`."""
    present = np.empty(len(counts), dtype=np.int64)
    n_present = 0
    for category in range(len(counts)):
        if counts[category].sum() > 0:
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
        shares[i] = counts[category, c] / counts[category].sum()
    moves = np.argsort(shares, kind="mergesort")[:-1]
    for i in range(len(moves)):
        moves[i] = present[moves[i]]
    return moves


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
