"""Sending rows down: through one test while a tree is grown, and through the whole tree to predict."""

from typing import NamedTuple

import numpy as np
from numba import njit

from .nodes import NO_SUBSET, Node, Split, top_down

NO_BRANCH = -1  # a category that the test has never met
MISSING = -2
BATCH = 256


@njit(cache=True, nogil=True, inline="always")
def branch_of(value: float, limit: float) -> int:
    """The side of the limit for a number, or the code of a category, which a subset test then looks up."""
    if np.isnan(value):
        return MISSING
    if not np.isnan(limit):
        return int(value > limit)
    return int(value) if value >= 0 else NO_BRANCH


@njit(cache=True, nogil=True)
def _branches(cells: np.ndarray, rows: np.ndarray, limit: float, sides: np.ndarray) -> np.ndarray:
    branch = np.empty(len(rows), dtype=np.int32)
    for i in range(len(rows)):
        branch[i] = branch_of(cells[rows[i]], limit)
        if len(sides) and branch[i] >= 0:
            branch[i] = sides[branch[i]]
    return branch


def all_rows(n_rows: int) -> np.ndarray:
    """Row numbers are unsigned, which spares compiled code a check for negative ones at every use."""
    return np.arange(n_rows, dtype=np.uint32)


def branches(split: Split, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The branch that each of these rows takes, or MISSING or NO_BRANCH."""
    return _branches(columns[split.column], rows, split.limit, split.sides)


class FlatTree(NamedTuple):
    """A tree as arrays with an entry for each node, which is the form that compiled code can read."""

    first_child: np.ndarray  # the children of node i are first_child[i]:first_child[i + 1]
    column: np.ndarray  # -1 in a leaf
    limit: np.ndarray
    start: np.ndarray  # where the node's subset begins in `sides`; -1 if it has none
    sides: np.ndarray
    share: np.ndarray
    answer: np.ndarray  # answer[node, class] is a probability


def flatten(root: Node) -> FlatTree:
    """Lay a tree out for `route`. A leaf that no training row reached answers as its parent does."""
    nodes, no_test = top_down(root), Split(-1, 0)
    splits = [node.split or no_test for node in nodes]
    first_child, start, sides, n_sides = [1], [], [NO_SUBSET], 0
    for split in splits:
        first_child.append(first_child[-1] + split.n_branches)
        start.append(n_sides if len(split.sides) else -1)
        if len(split.sides):
            sides.append(split.sides)
            n_sides += len(split.sides)
    first = np.array(first_child)
    return FlatTree(
        first,
        np.array([split.column for split in splits]),
        np.array([split.limit for split in splits]),
        np.array(start),
        np.concatenate(sides),
        np.array([node.share for node in nodes]),
        _answers(np.array([node.counts for node in nodes]), first),
    )


@njit(cache=True, nogil=True)
def _answers(counts: np.ndarray, first_child: np.ndarray) -> np.ndarray:
    answer = counts / counts[0].sum()
    for parent in range(len(counts)):
        for child in range(first_child[parent], first_child[parent + 1]):
            weight = counts[child].sum()
            for c in range(counts.shape[1]):
                answer[child, c] = counts[child, c] / weight if weight > 0 else answer[parent, c]
    return answer


@njit(cache=True, nogil=True)
def route(
    values: np.ndarray,
    first_child: np.ndarray,
    column: np.ndarray,
    limit: np.ndarray,
    start: np.ndarray,
    sides: np.ndarray,
    share: np.ndarray,
    answer: np.ndarray,
) -> np.ndarray:
    """Class probabilities for each row: the answers of the nodes where it ends, weighted by its fractions."""

    def step(row: int, node: int) -> int:
        if column[node] < 0:
            return NO_BRANCH
        branch = branch_of(values[row, column[node]], limit[node])
        return (
            sides[start[node] + branch] if np.isnan(limit[node]) and min(start[node], branch) >= 0 else branch
        )

    # Take whole rows down, a batch one level at a time: the processor can then work on many at once.
    reached, moving = np.zeros(len(values), dtype=np.uint32), np.empty(BATCH, dtype=np.uint32)
    for first in range(0, len(values), BATCH):
        n_moving = min(BATCH, len(values) - first)
        for k in range(n_moving):
            moving[k] = first + k
        while n_moving:
            n_moved, n_moving = n_moving, 0
            for k in range(n_moved):
                row = moving[k]
                branch = step(row, reached[row])
                if branch >= 0:
                    reached[row] = first_child[reached[row]] + branch
                    moving[n_moving] = row
                    n_moving += column[reached[row]] >= 0

    # A row that has stopped for want of a value goes on in parts, which wait on a stack.
    probabilities = np.zeros((len(values), answer.shape[1]))
    nodes, fractions = np.empty(len(column), dtype=np.int64), np.empty(len(column))
    for i in range(len(values)):
        node, fraction, waiting = int(np.int64(reached[i])), 1.0, 0
        while True:
            branch = step(i, node)
            if branch >= 0:
                node = first_child[node] + branch
                continue
            if branch == MISSING:
                for child in range(first_child[node], first_child[node + 1]):
                    if share[child] > 0:
                        nodes[waiting], fractions[waiting] = child, fraction * share[child]
                        waiting += 1
            else:
                for c in range(answer.shape[1]):
                    probabilities[i, c] += fraction * answer[node, c]
            if waiting == 0:
                break
            waiting -= 1
            node, fraction = nodes[waiting], fractions[waiting]
    return probabilities


@njit(cache=True, nogil=True)
def majority(probabilities: np.ndarray, tie_order: np.ndarray, tolerance: float) -> np.ndarray:
    """The most probable class of each row. A later one in `tie_order` must win by more than `tolerance`."""
    winners = np.empty(len(probabilities), dtype=np.int64)
    for row in range(len(probabilities)):
        best = tie_order[0]
        for k in range(1, len(tie_order)):
            if probabilities[row, tie_order[k]] > probabilities[row, best] + tolerance:
                best = tie_order[k]
        winners[row] = best
    return winners
