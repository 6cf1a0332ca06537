"""Searching for a good subset of columns. `score` takes a set of columns, and higher is better."""

from collections.abc import Callable
from itertools import combinations


def best_subset(score: Callable, subsets: list[frozenset]) -> frozenset:
    """The one with the highest score; in a tie the smallest, and then the first."""
    return max(subsets, key=lambda subset: (score(subset), -len(subset)))


def exhaustive_search(score: Callable, columns: list) -> frozenset:
    """Try every subset but the empty one: 2ᵐ - 1 of them for m columns."""
    sizes = range(1, len(columns) + 1)
    return best_subset(score, [frozenset(s) for size in sizes for s in combinations(columns, size)])


def single_changes(chosen: frozenset, columns: list, adding: bool) -> list[frozenset]:
    """Every subset that has one column more, or one fewer. The last column is never dropped."""
    if adding:
        return [chosen | {column} for column in columns if column not in chosen]
    return [chosen - {column} for column in columns if column in chosen and len(chosen) > 1]


def stepwise_search(score: Callable, columns: list, add: int, drop: int) -> frozenset:
    """Add the best column `add` times, drop the worst `drop` times, and go on from the best subset met."""
    best = frozenset(columns if drop > add else [])
    while True:
        path = [best]
        for adding in [True] * add + [False] * drop:
            path.append(best_subset(score, single_changes(path[-1], columns, adding) or [path[-1]]))
        winner = best_subset(score, [subset for subset in path if subset])
        if winner == best:
            return best
        best = winner
