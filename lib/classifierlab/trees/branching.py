"""Sending rows through one test: which branch each takes, and what becomes of a row without a value."""

import numpy as np

from .compiling import arithmetic, compilable, compiled
from .nodes import Split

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

    A row without a value joins the heaviest branch; or, if `fractional`, gives each branch its share.
    """
    shares = branch_shares(branch, weights, fractional)
    if not fractional:
        branch = with_missing_in(branch, shares)
    rows, start = group_rows(branch, len(shares))
    parts = []
    for b in range(len(shares)):
        own = rows[start[b] : start[b + 1]]
        if len(own) > 0:
            missing = rows[start[-2] : start[-1] if shares[b] > 0 else 0]
            chosen, new_weights = join(own, missing, weights, shares[b])
            counts = np.zeros(n_classes)
            for i, row in enumerate(chosen):
                counts[y[row]] += new_weights[i]
            parts.append((b, shares[b], counts, chosen, new_weights))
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
def with_missing_in(branch: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A copy of `branch` in which the rows without a value take the one branch whose share is 1."""
    heaviest = 0
    while shares[heaviest] < 1:
        heaviest += 1
    filled = np.empty(len(branch), dtype=np.int64)
    for row, b in enumerate(branch):
        filled[row] = b if b >= 0 else heaviest
    return filled


@compilable
def group_rows(branch: np.ndarray, n_branches: int) -> tuple[np.ndarray, np.ndarray]:
    """Sort rows by branch: b has `rows[start[b] : start[b + 1]]`. Those without a value come last."""
    start = np.full(n_branches + 2, 0)
    for b in branch:
        start[b if b >= 0 else n_branches] += 1
    for b in range(n_branches + 1):
        start[b + 1] += start[b]  # for the moment, this is where each group ends
    rows = np.empty(len(branch), dtype=np.int64)
    for row in range(len(branch) - 1, -1, -1):
        group = branch[row] if branch[row] >= 0 else n_branches
        start[group] -= 1
        rows[start[group]] = row
    return rows, start


@compilable
def join(own: np.ndarray, missing: np.ndarray, weights: np.ndarray, share: float) -> tuple:
    """A branch's rows and weights: its own rows whole, and a share of each row without a value."""
    rows = np.empty(len(own) + len(missing), dtype=np.int64)
    new_weights = np.zeros(len(rows))
    for i, row in enumerate(own):
        rows[i] = row
        new_weights[i] = weights[row]
    for i, row in enumerate(missing, len(own)):
        rows[i] = row
        new_weights[i] = weights[row] * share
    return rows, new_weights
