"""What a tree is made of. Nothing here recurses, so a tree may be thousands of levels deep."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import nan, nextafter

import numpy as np

NO_SUBSET = np.empty(0, dtype=np.int8)


@dataclass(slots=True, eq=False)
class Split:
    """A test on one column: at a threshold, into two subsets of its categories, or one branch to each."""

    column: int
    n_branches: int = 2
    threshold: float = nan
    limit: float = nan  # numbers up to this go left: the threshold, and a hair more to absorb rounding
    precision: float = 1e-6  # how closely the threshold must be printed
    sides: np.ndarray = field(default_factory=lambda: NO_SUBSET)  # each category's branch; -1 for neither

    @staticmethod
    def between(column: int, low: float, high: float) -> Split:
        """A threshold midway between two neighbouring values."""
        gap, below_high = high - low, nextafter(high, low)
        middle = min(low / 2 + high / 2, below_high)
        return Split(column, 2, middle, min(middle + gap * 1e-6, below_high), gap / 10, NO_SUBSET)


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """`counts[class]` is the weight of the training rows that came here. A leaf has no split or children."""

    counts: np.ndarray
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

    def make_leaf(self) -> None:
        self.split, self.children = None, ()

    def __repr__(self) -> str:
        return f"Node(counts={self.counts.tolist()}, {len(self.children)} children)"

    def __reduce__(self) -> tuple:
        """Pickle and copy a tree as a flat list, since both would otherwise recurse."""
        return _link, ([(node.counts, node.share, node.split) for node in top_down(self)],)


def top_down(root: Node) -> list[Node]:
    """All the nodes, level by level, so that parents come before children and siblings are adjacent."""
    nodes = [root]
    for node in nodes:
        nodes.extend(node.children)
    return nodes


def _link(records: list[tuple]) -> Node:
    nodes, first_child = [Node(*record) for record in records], 1
    for node in nodes:
        if node.split:
            node.children = nodes[first_child : first_child + node.split.n_branches]
            first_child += node.split.n_branches
    return nodes[0]
