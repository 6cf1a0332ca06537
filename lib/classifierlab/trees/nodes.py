"""What a tree is made of. Nothing here recurses, so a tree may be thousands of levels deep."""

from __future__ import annotations

from math import nextafter
from typing import Any, NamedTuple

import numpy as np
from numba import float64, int64, optional, typeof, types

from .compiling import NodeType, compilable, compile_nodes


class Split(NamedTuple):
    """A test on one column. Make one with `by_category`, `into_subsets`, `at_threshold` or `between`."""

    column: int
    n_branches: int
    threshold: float  # NaN for a categorical column
    limit: float  # numbers up to this go left: the threshold, and a hair more to absorb rounding
    precision: float  # how closely the threshold must be printed
    categories: np.ndarray  # the codes in two subsets, sorted; empty for any other test
    sides: np.ndarray  # the branch of each of those: 0 or 1


@compilable
def by_category(column: int, n_categories: int) -> Split:
    """A branch for each category."""
    empty = np.empty(0, dtype=np.int64)
    return Split(column, n_categories, np.nan, np.nan, np.nan, empty, empty)


@compilable
def into_subsets(column: int, categories: np.ndarray, sides: np.ndarray) -> Split:
    """Two branches: `categories[i]` takes branch `sides[i]`."""
    return Split(column, 2, np.nan, np.nan, np.nan, categories, sides)


@compilable
def at_threshold(column: int, threshold: float, limit: float, precision: float) -> Split:
    """Two branches: up to the threshold, and above it."""
    empty = np.empty(0, dtype=np.int64)
    return Split(column, 2, threshold, limit, precision, empty, empty)


@compilable
def between(column: int, low: float, high: float) -> Split:
    """A threshold midway between two neighbouring values."""
    gap = high - low
    below_high = nextafter(high, low)
    middle = min(low / 2 + high / 2, below_high)
    return at_threshold(column, middle, min(middle + gap * 1e-6, below_high), gap / 10)


class Node:
    """`counts[class]` is the weight of the training rows that came here. A leaf has no split or children.

    A branch that no training row took has no child. It is an *empty leaf*, which answers as this node does.
    """

    split: Split | None
    children: list[Node]

    def __init__(self, counts: np.ndarray, branch: int = 0, share: float = 1.0) -> None:
        self.counts = counts
        self.branch = branch  # which branch of the parent's test leads here
        self.share = share  # how much of a row comes here if it lacks the value that the parent tests
        self.cost = 0.0  # what pruning, from the bottom up, has found the subtree here to cost
        self.n_rows = 0  # and, in C4.5, for how many rows
        self.make_leaf()

    @property
    def weight(self) -> float:
        return float(self.counts.sum())

    @property
    def errors(self) -> float:
        """The weight outside the majority class."""
        return float(self.counts.sum() - max(self.counts))

    @property
    def cost_of_children(self) -> float:
        total = 0.0
        for child in self.children:
            total += child.cost
        return total

    @property
    def is_pure(self) -> bool:
        n_classes = 0
        for count in self.counts:
            n_classes += count > 0
        return n_classes <= 1

    def make_leaf(self) -> None:
        self.split = None
        self.children = [self][:0]  # an empty list, of which numba can tell what it will hold

    def __repr__(self) -> str:
        return f"Node(counts={self.counts.tolist()}, {len(self.children)} children)"


compile_nodes(  # the same fields, in numba's words
    Node,
    counts=float64[::1],
    branch=int64,
    share=float64,
    split=optional(typeof(by_category(0, 0))),
    children=types.List(NodeType()),
    cost=float64,
    n_rows=int64,
)

Path = list[tuple[int, int]]  # the (column, branch) of each test above a node
Arrival = tuple[Node, np.ndarray, np.ndarray]  # a node, the rows that reach it, and their weights


@compilable
def top_down(root: Node) -> list[Node]:
    """All the nodes, level by level, so that parents come before children and siblings are adjacent."""
    nodes = [root]
    for node in nodes:
        for child in node.children:
            nodes.append(child)
    return nodes


def reading_order(root: Any) -> list[Any]:
    """All the nodes as a printed tree lists them: each one, and then all that is under it."""
    found = []
    stack = [root]
    while stack:
        node = stack.pop()
        found.append(node)
        stack += reversed(node.children)
    return found


def count_leaves(root: Node) -> int:
    """The leaves under a node, with the empty ones. Each test turns one leaf into one for each branch."""
    return 1 + sum(node.split.n_branches - 1 for node in top_down(root) if node.split)
