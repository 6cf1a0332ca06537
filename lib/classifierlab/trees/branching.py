"""Sending rows through one test: which branch each takes, and what becomes of a row without a value."""

import numpy as np

from .compiling import arithmetic, compilable, compiled
from .nodes import Arrival, Node, Split
from .sample import Sample

NO_BRANCH = -1  # for a category that the test has never met
MISSING = -2


def branches(split: Split, x: np.ndarray) -> np.ndarray:
    """The branch that each value of x takes, or MISSING or NO_BRANCH."""
    return _branches(x, split.limit, split.categories, split.sides)


@compiled
def _branches(x: np.ndarray, limit: float, categories: np.ndarray, sides: np.ndarray) -> np.ndarray:
    branch = np.empty(len(x), dtype=np.int64)
    for row in range(len(x)):
        if np.isnan(x[row]):
            branch[row] = MISSING
        elif not np.isnan(limit):  # a threshold
            branch[row] = x[row] > limit
        elif len(categories):  # two subsets
            branch[row] = look_up(int(x[row]), categories, sides, 0, len(categories))
        else:  # a branch for each category
            branch[row] = x[row]
    return branch


@arithmetic
def look_up(category: int, categories: np.ndarray, sides: np.ndarray, start: int, stop: int) -> int:
    """Find a category in the sorted `categories[start:stop]` by halving. Return its side, or NO_BRANCH."""
    n = stop - start
    while n > 1:
        half = n // 2
        start += half * (categories[start + half] <= category)
        n -= half
    return sides[start] if categories[start] == category else NO_BRANCH


@compiled
def share_out(
    branch: np.ndarray, y: np.ndarray, weights: np.ndarray, n_classes: int, fractional: bool
) -> list:
    """For each branch that some row takes: (its number, share, class counts, rows, and their weights).

    `branch[row]` comes from `branches`.
    A row without a value joins the heaviest branch; or, if `fractional`, gives each branch its share.
    """
    shares = branch_shares(branch, weights, fractional)
    grouped, start = group_rows(branch, shares)
    parts = []
    for b in range(len(shares)):
        rows = grouped[start[b] : start[b + 1]]
        if len(rows) > 0:
            new_weights = np.empty(len(rows))
            counts = np.zeros(n_classes)
            for i, row in enumerate(rows):
                fraction = 1.0 if branch[row] == b else shares[b]
                new_weights[i] = fraction * weights[row]
                counts[y[row]] += new_weights[i]
            parts.append((b, shares[b], counts, rows, new_weights))
    return parts


@compilable
def branch_shares(branch: np.ndarray, weights: np.ndarray, fractional: bool) -> np.ndarray:
    """How much of a row without a value each branch gets: its share of the known weight, or all or none."""
    last_branch = 0
    for b in branch:
        last_branch = max(last_branch, b)
    known = np.zeros(last_branch + 1)
    for row, b in enumerate(branch):
        if b >= 0:
            known[b] += weights[row]
    total = known.sum()
    shares = np.zeros(len(known))
    heaviest = 0
    for b in range(len(known)):
        if fractional and known[b] > 1e-6 * total:
            shares[b] = known[b] / total
        if known[b] * (1 - 1e-10) > known[heaviest]:  # rounding must not break a tie
            heaviest = b
    if not fractional:
        shares[heaviest] = 1.0
    return shares


@compilable
def group_rows(branch: np.ndarray, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Branch b gets `grouped[start[b] : start[b + 1]]`: its own rows, and those that it shares.

    We count first and then fill in. A mask for each branch would be slow if there were thousands.
    """
    start = np.full(len(shares) + 1, 0)
    n_missing = 0
    for b in branch:
        if b >= 0:
            start[b + 1] += 1
        else:
            n_missing += 1
    for b in range(len(shares)):
        start[b + 1] += start[b] + (n_missing if shares[b] > 0 else 0)
    grouped = np.empty(start[-1], dtype=np.int64)
    sharing = [b for b in range(len(shares)) if shares[b] > 0]
    free = start.copy()  # the next free place of each branch
    for row, own in enumerate(branch):
        if own >= 0:
            grouped[free[own]] = row
            free[own] += 1
        else:
            for b in sharing:
                grouped[free[b]] = row
                free[b] += 1
    return grouped, start


def add_children(node: Node, split: Split, sample: Sample, fractional: bool) -> list[Arrival]:
    """Give a node its test and its children. Return each child, with the rows that it gets."""
    branch_of_row = branches(split, sample.data.X[split.column])
    parts = share_out(branch_of_row, sample.y, sample.data.weights, len(node.counts), fractional)
    if len(parts) < 2:
        return []  # the test divides nothing, and would be chosen again for ever
    arrivals = [
        (Node(counts, branch, share), rows, weights) for branch, share, counts, rows, weights in parts
    ]
    node.split = split
    node.children = [child for child, _, _ in arrivals]
    return arrivals
