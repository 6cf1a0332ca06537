"""Sending rows down a whole tree: `class_shares` does the work of the lessons' `classify`, by `next_node`."""

import numpy as np

from .branching import MISSING, NO_BRANCH, look_up
from .compiling import arithmetic, compilable, compiled
from .flat import FlatTree

BATCH = 64


def answers(tree: FlatTree) -> np.ndarray:
    """`answers[node, class]` is that class's share. A node without weight answers as its parent does."""
    counts = tree.counts.copy()
    for empty in np.flatnonzero(~counts.any(axis=1)):
        counts[empty] = counts[tree.first_child.searchsorted(empty, side="right") - 1]
    return counts / counts.sum(axis=1, keepdims=True)


@arithmetic
def next_node(tree: FlatTree, X: np.ndarray, row: int, node: int) -> int:
    """The child to which a row goes; or MISSING if it lacks the value, or NO_BRANCH if its way ends here."""
    if tree.column[node] < 0:
        return NO_BRANCH
    value = X[np.uint32(tree.column[node]), row]
    if np.isnan(value):
        return MISSING
    if not np.isnan(tree.limit[node]):
        return tree.first_child[node] + (value > tree.limit[node])
    start, stop = tree.first_category[node], tree.first_category[node + 1]
    if start == stop:  # a branch for each category
        return look_up(int(value), tree.branch, tree.first_child[node], tree.first_child[node + 1])
    place = look_up(int(value), tree.categories, start, stop)
    return NO_BRANCH if place == NO_BRANCH else tree.first_child[node] + tree.sides[place]


@compiled
def class_shares(tree: FlatTree, answer: np.ndarray, X: np.ndarray) -> np.ndarray:
    """For each row of X[column, row], the answers of the nodes where it ends, averaged by its fractions."""
    probabilities = np.zeros((X.shape[1], answer.shape[1]))
    waiting: list = []  # the (node, fraction) of each part of a row that is still on its way
    for row, reached in enumerate(descend(tree, X)):
        waiting.append((np.int64(reached), 1.0))
        while waiting:
            node, fraction = waiting.pop()
            child = next_node(tree, X, row, node)
            if child == NO_BRANCH:
                for c in range(answer.shape[1]):
                    probabilities[row, c] += fraction * answer[node, c]
            elif child == MISSING:
                for child in range(tree.first_child[node], tree.first_child[node + 1]):
                    if tree.share[child] > 0:
                        waiting.append((child, fraction * tree.share[child]))
            else:
                waiting.append((child, fraction))
    return probabilities


@compilable
def descend(tree: FlatTree, X: np.ndarray) -> np.ndarray:
    """Only for speed: the last node that each row reaches whole, so that it need not start at the root.

    A batch of rows goes down a level at a time, because the processor can then work on many at once.
    """
    reached = np.zeros(X.shape[1], dtype=np.uint32)  # indices that cannot be negative are quicker
    for first in range(0, len(reached), BATCH):
        moving = np.arange(first, min(first + BATCH, len(reached))).astype(np.uint32)
        while len(moving):
            n_moved = 0
            for row in moving:
                child = next_node(tree, X, row, reached[row])
                if child >= 0:
                    reached[row] = child
                    moving[np.uint32(n_moved)] = row
                    n_moved += tree.column[child] >= 0  # a row that is in a leaf gets overwritten
            moving = moving[:n_moved]
    return reached


@compiled
def majority(probabilities: np.ndarray, tie_order: np.ndarray, tolerance: float) -> np.ndarray:
    """The most probable class of each row. A later one in `tie_order` must win by more than `tolerance`."""
    winners = np.empty(len(probabilities), dtype=np.int64)
    for row in range(len(probabilities)):
        best = tie_order[0]
        for c in tie_order:
            if probabilities[row, c] > probabilities[row, best] + tolerance:
                best = c
        winners[row] = best
    return winners
