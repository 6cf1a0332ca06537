"""Sending rows down a whole tree: `class_shares` does the work of the lessons' `classify`, by `next_node`.

Compiled code cannot read `Node` objects, so `flatten` first turns the tree into arrays.
"""

from bisect import bisect
from math import isnan
from typing import NamedTuple

import numpy as np

from .branching import MISSING, NO_BRANCH, look_up
from .compiling import arithmetic, compilable, compiled
from .nodes import Node, Split, top_down

BATCH = 64


class FlatTree(NamedTuple):
    """A tree whose nodes are numbers. The root is 0."""

    column: np.ndarray  # column[node] is the one that it tests, or -1 in a leaf
    limit: np.ndarray  # limit[node] is its threshold, or NaN
    share: np.ndarray  # share[node] is how much it gets of a row that lacks its parent's value
    answer: np.ndarray  # answer[node, class] is a probability
    first_child: np.ndarray  # a node's children are first_child[node] up to first_child[node + 1]
    first_category: np.ndarray  # and likewise its part of `categories` and `sides`
    categories: np.ndarray  # the categories that a categorical test knows
    sides: np.ndarray  # which of the node's children each of them leads to


def flatten(root: Node) -> FlatTree:
    nodes = top_down(root)
    no_test = Split(column=-1)
    splits = [node.split or no_test for node in nodes]
    first_child = [1]
    first_category = [0]
    categories: list[int] = []
    sides: list[int] = []
    for node, split in zip(nodes, splits):
        if len(split.categories):
            categories += split.categories.tolist()
            sides += split.sides.tolist()
        elif node.children and isnan(split.limit):
            categories += [child.branch for child in node.children]
            sides += range(len(node.children))
        first_child.append(first_child[-1] + len(node.children))
        first_category.append(len(categories))
    return FlatTree(
        np.array([split.column for split in splits], dtype=np.int64),
        np.array([split.limit for split in splits]),
        np.array([node.share for node in nodes]),
        answers(nodes, first_child),
        *[np.array(numbers, dtype=np.int64) for numbers in (first_child, first_category, categories, sides)],
    )


def answers(nodes: list[Node], first_child: list[int]) -> np.ndarray:
    """The share of each class in each node. A node without weight answers as its parent does."""
    counts = np.array([node.counts for node in nodes])
    for empty in np.flatnonzero(~counts.any(axis=1)):
        counts[empty] = counts[bisect(first_child, empty) - 1]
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
    start = tree.first_category[node]
    side = look_up(int(value), tree.categories, tree.sides, start, tree.first_category[node + 1])
    return NO_BRANCH if side == NO_BRANCH else tree.first_child[node] + side


@compiled
def class_shares(tree: FlatTree, X: np.ndarray) -> np.ndarray:
    """For each row of X[column, row], the answers of the nodes where it ends, averaged by its fractions."""
    probabilities = np.zeros((X.shape[1], tree.answer.shape[1]))
    waiting: list = []  # the (node, fraction) of each part of a row that is still on its way
    for row, reached in enumerate(descend(tree, X)):
        waiting.append((np.int64(reached), 1.0))
        while waiting:
            node, fraction = waiting.pop()
            child = next_node(tree, X, row, node)
            if child == NO_BRANCH:
                for c in range(tree.answer.shape[1]):
                    probabilities[row, c] += fraction * tree.answer[node, c]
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
