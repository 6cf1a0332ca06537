"""Dealing a node's rows out to its branches, with their weights and their sorted lists."""

import numpy as np
from numba import njit


@njit(cache=True, nogil=True)
def missing_shares(known: np.ndarray, fractional: bool) -> np.ndarray:
    """Where a row without a value goes: everywhere, in proportion to `known[branch]`, or to the heaviest."""
    shares = np.zeros(len(known))
    total = known.sum()
    if fractional:
        for b in range(len(known)):
            share = known[b] / total if total > 1e-6 else 1 / len(known)
            shares[b] = share if share > 1e-6 else 0.0
    else:
        shares[np.argmax(known >= known.max() * (1 - 1e-10))] = 1.0
    return shares


@njit(cache=True, nogil=True)
def partition(
    branch: np.ndarray,
    n_branches: int,
    rows: np.ndarray,
    weights: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    fractional: bool,
) -> tuple:
    """Group rows by branch. Branch b gets the part `starts[b]:starts[b + 1]` of the new rows and weights."""
    known, sizes = np.zeros(n_branches), np.zeros(n_branches, dtype=np.int64)
    for i in range(len(rows)):
        if branch[i] >= 0:
            known[branch[i]] += weights[i]
            sizes[branch[i]] += 1
    shares, n_missing = missing_shares(known, fractional), len(rows) - sizes.sum()
    starts = np.zeros(n_branches + 1, dtype=np.int64)
    for b in range(n_branches):
        starts[b + 1] = starts[b] + sizes[b] + (n_missing if shares[b] > 0 else 0)

    new_rows, new_weights = np.empty(starts[-1], dtype=rows.dtype), np.empty(starts[-1])
    counts, free = np.zeros((n_branches, n_classes)), starts.astype(np.uint32)

    def put(row: int, weight: float, b: int) -> None:
        place = free[b]
        new_rows[place], new_weights[place], free[b] = row, weight, place + 1
        counts[b, y[row]] += weight

    for i in range(len(rows)):
        if branch[i] >= 0:
            put(rows[i], weights[i], branch[i])
        else:
            for b in range(n_branches):
                if shares[b] > 0:
                    put(rows[i], weights[i] * shares[b], b)
    return counts, shares, starts, new_rows, new_weights


@njit(cache=True, nogil=True)
def partition_lists(
    order: np.ndarray, branch: np.ndarray, shares: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """SPRINT's step: deal each sorted list out to the branches, where its parts are still sorted."""
    # Each branch numbers its rows afresh. A row without a value has a number in each branch that it enters.
    takers = np.flatnonzero(shares)
    number, size = np.empty(len(branch), dtype=np.uint32), np.zeros(len(shares), dtype=np.int32)
    copies, n_missing = np.empty(((branch < 0).sum(), len(takers)), dtype=np.int32), 0
    for i in range(len(branch)):
        if branch[i] >= 0:
            number[i] = size[branch[i]]
            size[branch[i]] += 1
        else:
            for t in range(len(takers)):
                copies[n_missing, t] = size[takers[t]]
                size[takers[t]] += 1
            number[i] = n_missing
            n_missing += 1
    if len(shares) == 2 and n_missing == 0:
        return _deal_two_ways(order, branch, number, starts[1])

    dealt, free = np.empty((len(order), starts[-1]), dtype=np.uint32), np.empty(len(shares), dtype=np.uint32)
    for a in range(len(order)):
        for b in range(len(shares)):
            free[b] = starts[b]
        for k in range(len(branch)):
            i = order[a, k]
            b = branch[i]
            if b >= 0:
                dealt[a, free[b]] = number[i]
                free[b] += 1
            else:
                for t in range(len(takers)):
                    dealt[a, free[takers[t]]] = copies[number[i], t]
                    free[takers[t]] += 1
    return dealt


@njit(cache=True, nogil=True)
def _deal_two_ways(order: np.ndarray, branch: np.ndarray, number: np.ndarray, n_left: int) -> np.ndarray:
    """The usual case, which is quicker: two branches, and every row has a value."""
    dealt = np.empty(order.shape, dtype=np.uint32)
    for a in range(len(order)):
        left, right = 0, n_left
        for k in range(len(branch)):
            i = order[a, k]
            goes_right = branch[i]
            dealt[a, np.uint32(left + goes_right * (right - left))] = number[i]  # an `if` would be slower
            left, right = left + 1 - goes_right, right + goes_right
    return dealt
