"""C4.5's pessimistic pruning, with subtree raising (lesson 12).

From the bottom up, keep the best of three by estimate: a leaf, the heaviest branch, or the subtree.
To *raise* the heaviest branch is to put it in its parent's place, where it gets all the parent's rows.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from .branching import branches, share_out
from .compiling import compilable
from .counting import NodeData, take
from .nodes import Arrival, Node

EPS = 1e-6  # C4.5 takes weights and gains that are this close to be equal
NEAR_TIE = 0.1 + EPS  # the smaller tree wins even if its estimate is this much higher


class Pruner(NamedTuple):
    """All the training rows, and C4.5's parameters."""

    data: NodeData
    confidence: float
    z: float  # the normal curve has the share `confidence` of its area above z
    raising: bool


def pruner_for(data: NodeData, confidence: float, raising: bool) -> Pruner:
    return Pruner(data, float(confidence), NormalDist().inv_cdf(1 - float(confidence)), bool(raising))


@compilable
def estimate(n: float, errors: float, confidence: float, z: float) -> float:
    """The pessimistic number of errors for a leaf of n rows: the upper end of a confidence interval."""
    if n <= EPS:
        return 0.0
    if errors < 1:  # too few for the normal curve: go in a straight line from the exact limit for 0 errors
        if_none = n * (1 - confidence ** (1 / n))
        return if_none + errors * (normal_estimate(n, 1.0, z) - if_none)
    return normal_estimate(n, errors, z)


@compilable
def normal_estimate(n: float, errors: float, z: float) -> float:
    """That upper end by the normal curve."""
    if errors + 0.5 >= n:
        return max(n, errors)
    rate = (errors + 0.5) / n
    spread = z * (rate * (1 - rate) / n + z**2 / (4 * n**2)) ** 0.5
    return n * (rate + z**2 / (2 * n) + spread) / (1 + z**2 / n)


@compilable
def as_leaf(counts: np.ndarray, pruner: Pruner) -> float:
    """The estimate for a leaf with these class counts."""
    return estimate(counts.sum(), counts.sum() - max(counts), pruner.confidence, pruner.z)


@compilable
def prune(root: Node, pruner: Pruner) -> None:
    """Visit each inner node twice: to hand its rows to its children, and when those are pruned."""
    stack = [(root, pruner.data.rows, pruner.data.weights, False)]
    while stack:
        node, rows, weights, children_pruned = stack.pop()
        if not node.children:
            node.cost = as_leaf(node.counts, pruner)
        elif not children_pruned:
            stack.append((node, rows, weights, True))
            for child, child_rows, child_weights in refill_children(node, rows, weights, pruner.data):
                stack.append((child, child_rows, child_weights, False))
        elif cut_or_raise(node, rows, weights, pruner):
            stack.append((node, rows, weights, False))  # the raised branch has more rows: prune it again


@compilable
def cut_or_raise(node: Node, rows: np.ndarray, weights: np.ndarray, pruner: Pruner) -> bool:
    """Decide on a node whose children are pruned. Return whether a branch was raised."""
    if_cut = as_leaf(node.counts, pruner)
    if_kept = node.cost_of_children
    heaviest = heaviest_child(node)
    if_raised = np.inf
    if pruner.raising and heaviest.children:
        give_up_at = min(if_cut, if_kept + NEAR_TIE)
        if_raised = on_other_rows((heaviest, rows, weights), pruner, give_up_at)
    node.cost = if_kept
    node.n_rows = len(rows)
    if if_cut < min(if_kept, if_raised) + NEAR_TIE:
        node.make_leaf()
        node.cost = if_cut
    elif if_raised < if_kept + NEAR_TIE:
        node.split = heaviest.split
        node.children = heaviest.children
        return True
    return False


@compilable
def heaviest_child(node: Node) -> Node:
    """The child with the most weight; of equals, the last."""
    heaviest = node.children[0]
    for child in node.children:
        if child.weight > heaviest.weight - EPS:
            heaviest = child
    return heaviest


@compilable
def on_other_rows(subtree_and_rows: Arrival, pruner: Pruner, give_up_at: float) -> float:
    """The estimate that a subtree would have if it got these rows. Nothing is changed."""
    total = 0.0
    stack = [subtree_and_rows]
    while stack and total <= give_up_at:
        node, rows, weights = stack.pop()
        if len(rows) == node.n_rows and abs(weights.sum() - node.weight) < 1e-12:
            total += node.cost  # it gets just the rows that it has
            continue
        child_on = children_by_branch(node)
        for branch, _, counts, chosen, child_weights in send_down(node, rows, weights, pruner.data):
            if child_on[branch].children:
                stack.append((child_on[branch], take(rows, chosen), child_weights))
            else:
                total += as_leaf(counts, pruner)
    return total


@compilable
def refill_children(node: Node, rows: np.ndarray, weights: np.ndarray, data: NodeData) -> list[Arrival]:
    """Count the children's rows afresh, as a raise changes them. An empty leaf may get its first rows."""
    old = children_by_branch(node)
    arrivals = []
    for branch, share, counts, chosen, child_weights in send_down(node, rows, weights, data):
        child = Node(counts, branch, share)
        child.split = old[branch].split
        child.children = old[branch].children
        arrivals.append((child, take(rows, chosen), child_weights))
    node.children = [child for child, _, _ in arrivals]
    return arrivals


@compilable
def children_by_branch(node: Node) -> list[Node]:
    """The child on each branch of a node's test, or an empty leaf."""
    assert node.split is not None
    children = [Node(np.zeros(len(node.counts)))] * node.split.n_branches
    for child in node.children:
        children[child.branch] = child
    return children


@compilable
def send_down(node: Node, rows: np.ndarray, weights: np.ndarray, data: NodeData) -> list[tuple]:
    """What `share_out` gives each branch of a node's test."""
    assert node.split is not None
    branch_of_row = branches(node.split, take(data.X[node.split.column], rows))
    fractional = np.bool_(True)  # for a bare True, numba would compile `share_out` again
    return share_out(branch_of_row, take(data.labels, rows), weights, data.n_classes, fractional)
