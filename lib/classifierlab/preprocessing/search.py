"""Searching for a good subset of columns. `score` takes a set of columns, and higher is better."""

from collections.abc import Callable
from itertools import combinations


def best_subset(score: Callable, subsets: list[frozenset]) -> frozenset:
    """The one with the highest score; in a tie the smallest, and then the first."""
    highest = max(score(subset) for subset in subsets)
    winners = [subset for subset in subsets if score(subset) == highest]
    return min(winners, key=len)


def exhaustive_search(score: Callable, columns: list) -> frozenset:
    """Try every subset but the empty one: 2ᵐ - 1 of them for m columns."""
    subsets = []
    for size in range(1, len(columns) + 1):
        for names in combinations(columns, size):
            subsets.append(frozenset(names))
    return best_subset(score, subsets)


def add_best(score: Callable, chosen: frozenset, columns: list) -> frozenset:
    """The best subset with one column more, if there is a column left to add."""
    larger = [chosen | {column} for column in columns if column not in chosen]
    if not larger:
        return chosen
    return best_subset(score, larger)


def drop_worst(score: Callable, chosen: frozenset, columns: list) -> frozenset:
    """The best subset with one column fewer. The last column is never dropped."""
    if len(chosen) == 1:
        return chosen
    smaller = [chosen - {column} for column in columns if column in chosen]
    return best_subset(score, smaller)


def one_turn(score: Callable, chosen: frozenset, columns: list, add: int, drop: int) -> list[frozenset]:
    """Add a column `add` times, then drop one `drop` times, and list the subsets on the way."""
    path = []
    for _ in range(add):
        chosen = add_best(score, chosen, columns)
        path.append(chosen)
    for _ in range(drop):
        chosen = drop_worst(score, chosen, columns)
        path.append(chosen)
    return path


def stepwise_search(score: Callable, columns: list, add: int, drop: int) -> frozenset:
    """Take turns, each from the best subset so far, until a turn finds nothing better."""
    if drop > add:  # a shrinking search starts from all the columns
        best = frozenset(columns)
    else:  # a growing search takes its first turn from none
        best = best_subset(score, one_turn(score, frozenset(), columns, add, drop))
    while True:
        path = one_turn(score, best, columns, add, drop)
        winner = best_subset(score, [best] + path)
        if winner == best:
            return best
        best = winner
