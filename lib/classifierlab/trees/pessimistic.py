"""C4.5's pessimistic pruning, with subtree raising (lesson 12)."""

from dataclasses import dataclass, field
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from .branching import branches, share_out
from .nodes import Arrival, Node
from .sample import Training

EPS = 1e-6  # C4.5 takes weights and gains that are this close to be equal
NEAR_TIE = 0.1 + EPS  # the smaller tree wins even if its estimate is this much higher


@lru_cache(maxsize=4096)  # leaves of the same few sizes come up again and again
def estimate(n: float, errors: float, confidence: float = 0.25) -> float:
    """The pessimistic number of errors for a leaf of n rows: the upper end of a confidence interval."""
    if n <= EPS:
        return 0.0
    if errors < 1:  # too few for the normal curve: go in a straight line from the exact limit for 0 errors
        if_none = n * (1 - confidence ** (1 / n))
        return if_none + errors * (estimate(n, 1, confidence) - if_none)
    if errors + 0.5 >= n:
        return max(n, errors)
    z = NormalDist().inv_cdf(1 - confidence)
    rate = (errors + 0.5) / n
    spread = z * (rate * (1 - rate) / n + z**2 / (4 * n**2)) ** 0.5
    return n * (rate + z**2 / (2 * n) + spread) / (1 + z**2 / n)


def heaviest_child(node: Node) -> Node:
    """The child with the most weight; of equals, the last."""
    heaviest = node.children[0]
    for child in node.children[1:]:
        if child.weight > heaviest.weight - EPS:
            heaviest = child
    return heaviest


@dataclass
class PessimisticPruner:
    """From the bottom up, keeps the best of three by estimate: a leaf, the heaviest branch, or the subtree.

    To *raise* the heaviest branch is to put it in its parent's place, where it gets all the parent's rows.
    """

    training: Training
    confidence: float
    raising: bool
    estimates: dict[Node, float] = field(default_factory=dict)  # of each subtree that is already pruned
    n_rows: dict[Node, int] = field(default_factory=dict)  # and how many rows it had

    def prune(self, root: Node) -> None:
        """Visit each inner node twice: to hand its rows to its children, and when those are pruned."""
        stack = [(root, np.arange(len(self.training.y)), self.training.weights, False)]
        while stack:
            node, rows, weights, children_pruned = stack.pop()
            if not node.children:
                continue
            if not children_pruned:
                stack.append((node, rows, weights, True))
                stack += [(*arrival, False) for arrival in self.refill_children(node, rows, weights)]
            elif self.cut_or_raise(node, rows, weights):
                stack.append((node, rows, weights, False))  # the raised branch has more rows: prune it again

    def cut_or_raise(self, node: Node, rows: np.ndarray, weights: np.ndarray) -> bool:
        """Decide on a node whose children are pruned. Return whether a branch was raised."""
        as_leaf = self.as_leaf(node.counts)
        as_tree = sum([self.estimates[c] if c.children else self.as_leaf(c.counts) for c in node.children])
        heaviest = heaviest_child(node)
        if_raised = np.inf
        if self.raising and heaviest.children:
            if_raised = self.on_other_rows(
                heaviest, rows, weights, give_up_at=min(as_leaf, as_tree + NEAR_TIE)
            )
        self.estimates[node] = as_tree
        self.n_rows[node] = len(rows)
        if as_leaf < min(as_tree, if_raised) + NEAR_TIE:
            node.make_leaf()
        elif if_raised < as_tree + NEAR_TIE:
            node.split = heaviest.split
            node.children = heaviest.children
            return True
        return False

    def as_leaf(self, counts: np.ndarray) -> float:
        weights = counts.tolist()
        return estimate(sum(weights), sum(weights) - max(weights), self.confidence)

    def on_other_rows(self, subtree: Node, rows: np.ndarray, weights: np.ndarray, give_up_at: float) -> float:
        """The estimate that a subtree would have if it got these rows. Nothing is changed."""
        total = 0.0
        stack = [(subtree, rows, weights)]
        while stack and total <= give_up_at:
            node, rows, weights = stack.pop()
            if len(rows) == self.n_rows[node] and abs(weights.sum() - node.weight) < 1e-12:
                total += self.estimates[node]  # it gets just the rows that it has
                continue
            inner = {child.branch: child for child in node.children if child.children}
            for branch, _, counts, chosen, child_weights in self.send_down(node, rows, weights):
                if branch in inner:
                    stack.append((inner[branch], rows[chosen], child_weights))
                else:
                    total += self.as_leaf(counts)
        return total

    def refill_children(self, node: Node, rows: np.ndarray, weights: np.ndarray) -> list[Arrival]:
        """Count the children's rows afresh, as a raise changes them. Return inner children and their rows."""
        stored = {child.branch: child for child in node.children}
        children = []
        arrivals = []
        for branch, share, counts, chosen, child_weights in self.send_down(node, rows, weights):
            child = stored.get(branch) or Node(counts, branch)  # an empty leaf may get its first rows
            child.counts = counts
            child.share = share
            children.append(child)
            if child.children:
                arrivals.append((child, rows[chosen], child_weights))
        node.children = children
        return arrivals

    def send_down(self, node: Node, rows: np.ndarray, weights: np.ndarray) -> list[tuple]:
        assert node.split
        branch_of_row = branches(node.split, self.training.table.columns[node.split.column][rows])
        return share_out(branch_of_row, self.training.y[rows], weights, self.training.n_classes, True)
