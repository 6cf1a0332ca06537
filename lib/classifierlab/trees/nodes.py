"""What a tree is made of. Nothing here recurses, so a tree may be thousands of levels deep."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import nan, nextafter
from typing import Any

import numpy as np

NO_SUBSET = np.empty(0, dtype=np.int64)


@dataclass(slots=True, eq=False)
class Split:
    """A test on one column: at a threshold, into two subsets of its categories, or one branch to each."""

    column: int
    n_branches: int = 2
    threshold: float = nan
    limit: float = nan  # numbers up to this go left: the threshold, and a hair more to absorb rounding
    precision: float = 1e-6  # how closely the threshold must be printed
    categories: np.ndarray = field(default_factory=lambda: NO_SUBSET)  # the codes in two subsets, sorted
    sides: np.ndarray = field(default_factory=lambda: NO_SUBSET)  # the branch of each of those: 0 or 1

    @staticmethod
    def between(column: int, low: float, high: float) -> Split:
        """A threshold midway between two neighbouring values."""
        gap = high - low
        below_high = nextafter(high, low)
        middle = min(low / 2 + high / 2, below_high)
        limit = min(middle + gap * 1e-6, below_high)
        return Split(column, threshold=middle, limit=limit, precision=gap / 10)

    @staticmethod
    def into_subsets(column: int, sides: np.ndarray) -> Split:
        """Two subsets. `sides[category]` is 0 or 1, or -1 for a category that is in neither."""
        categories = (sides >= 0).nonzero()[0]
        return Split(column, categories=categories, sides=sides[categories])

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """Unpickle with arrays of its own, since joblib can load them as read-only."""
        for name, value in state[1].items():
            setattr(self, name, np.array(value) if isinstance(value, np.ndarray) else value)


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """`counts[class]` is the weight of the training rows that came here. A leaf has no split or children.

    A branch that no training row took has no child. It is an *empty leaf*, which answers as this node does.
    """

    counts: np.ndarray
    branch: int = 0  # which branch of the parent's test leads here
    share: float = 1.0  # how much of a row comes here if it lacks the value that the parent tests
    split: Split | None = None
    children: Sequence[Node] = ()

    @property
    def weight(self) -> float:
        return sum(self.counts.tolist())

    @property
    def errors(self) -> float:
        """The weight outside the majority class."""
        counts = self.counts.tolist()
        return sum(counts) - max(counts)

    @property
    def is_pure(self) -> bool:
        return self.counts.tolist().count(0) >= len(self.counts) - 1

    def make_leaf(self) -> None:
        self.split = None
        self.children = ()

    def __repr__(self) -> str:
        return f"Node(counts={self.counts.tolist()}, {len(self.children)} children)"

    def __reduce__(self) -> tuple:
        """Pickle and copy a tree as a flat list, since both would otherwise recurse."""
        nodes = top_down(self)
        fields = [(node.counts, node.branch, node.share, node.split) for node in nodes]
        return _link, (fields, [len(node.children) for node in nodes])


Arrival = tuple[Node, np.ndarray, np.ndarray]  # a node, the rows that reach it, and their weights


def top_down(root: Node) -> list[Node]:
    """All the nodes, level by level, so that parents come before children and siblings are adjacent."""
    nodes = [root]
    for node in nodes:
        nodes.extend(node.children)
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


def _link(fields: list[tuple], n_children: list[int]) -> Node:
    nodes = [Node(*values) for values in fields]
    first_child = 1
    for node, n in zip(nodes, n_children):
        node.children = nodes[first_child : first_child + n]
        first_child += n
    return nodes[0]
