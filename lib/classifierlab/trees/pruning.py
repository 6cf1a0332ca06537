"""Cutting a grown tree back (lesson 12). Each function changes the nodes that it is given.

The lesson recurses. Here `reversed(top_down(root))` visits children before their parents, at any depth.
C4.5's own method is in `pessimistic`.
"""

from collections.abc import Callable, Iterator

import numpy as np

from .branching import MISSING, branches
from .nodes import Node, reading_order, top_down


def collapse(root: Node, slack: float) -> None:
    """Remove each subtree that makes no fewer training errors than one leaf would, give or take `slack`."""
    below: dict[Node, float] = {}
    for node in reversed(top_down(root)):
        errors = node.errors
        below[node] = sum([below[child] for child in node.children]) if node.children else errors
        if below[node] >= errors - slack:
            node.make_leaf()


# Reduced-error pruning


def prune_reduced_error(root: Node, answer: dict[Node, int], X: np.ndarray, y: np.ndarray) -> None:
    """From the bottom up, make a leaf wherever that adds no error on the held-out rows of X[column, row]."""
    as_leaf, as_tree = held_out_errors(root, answer, X, y)
    for node in reversed(top_down(root)):
        as_tree[node] += sum(as_tree[child] for child in node.children)
        if as_leaf[node] <= as_tree[node] + 1e-6:  # a tie goes to the leaf
            node.make_leaf()
            as_tree[node] = as_leaf[node]


def held_out_errors(root: Node, answer: dict[Node, int], X: np.ndarray, y: np.ndarray) -> tuple[dict, dict]:
    """For each node, the errors of its answer: on all the rows that reach it, and on those that end there."""
    reaching = {}
    ending = {}
    stack = [(root, np.arange(len(y)), np.ones(len(y)))]
    while stack:
        node, rows, weights = stack.pop()
        wrong = weights * (y[rows] != answer[node])
        reaching[node] = wrong.sum()
        if node.split:
            branch = branches(node.split, X[node.split.column, rows])
            for child in node.children:
                parts = weights * np.where(branch == MISSING, child.share, branch == child.branch)
                stack.append((child, rows[parts > 0], parts[parts > 0]))
                wrong[parts > 0] = 0
        ending[node] = wrong.sum()
    return reaching, ending


# Cost-complexity pruning


def error_rate(counts: np.ndarray) -> float:
    """The share of a node's rows that are outside its majority class."""
    return 1 - counts.max() / counts.sum()


def leaf_cost(node: Node, total: float, impurity: Callable) -> float:
    """What a node costs as a leaf: its impurity, times its share of the total weight."""
    return node.weight / total * impurity(node.counts)


def prune_cost_complexity(root: Node, alpha: float, impurity: Callable) -> None:
    """Keep the smallest subtree with the least cost + alpha * leaves; with alpha = 0, the whole tree."""
    if alpha == 0:
        return
    total = root.weight
    least: dict[Node, float] = {}
    for node in reversed(top_down(root)):
        as_leaf = alpha + leaf_cost(node, total, impurity)
        least[node] = sum(least[child] for child in node.children) if node.children else as_leaf
        if as_leaf <= least[node] * (1 + 1e-12):
            node.make_leaf()
            least[node] = as_leaf


def weakest_link(as_leaf: np.ndarray, as_tree: np.ndarray, n_leaves: np.ndarray) -> tuple[int, float]:
    """The node whose subtree saves the least cost for each extra leaf, and the alpha where it breaks even."""
    inner = np.flatnonzero(n_leaves > 1)
    break_even = (as_leaf[inner] - as_tree[inner]) / (n_leaves[inner] - 1)
    return int(inner[break_even.argmin()]), float(break_even.min())


def pruning_path(root: Node, impurity: Callable) -> Iterator[tuple[float, float, int]]:
    """Each alpha at which the tree shrinks, with the cost and leaves that remain. The tree is not changed."""
    nodes, end = number_subtrees(root)
    as_leaf = np.array([leaf_cost(node, root.weight, impurity) for node in nodes])
    is_leaf = np.array([not node.children for node in nodes])
    n_leaves = np.array([is_leaf[i : end[i]].sum() for i in range(len(nodes))])
    as_tree = np.array([as_leaf[i : end[i]] @ is_leaf[i : end[i]] for i in range(len(nodes))])
    alpha = 0.0
    yield alpha, as_tree[0], n_leaves[0]
    while n_leaves[0] > 1:
        link, break_even = weakest_link(as_leaf, as_tree, n_leaves)
        alpha = max(alpha, break_even)  # it can fall only by rounding
        link_and_above = np.flatnonzero(end[: link + 1] > link)
        as_tree[link_and_above] += as_leaf[link] - as_tree[link]
        n_leaves[link_and_above] -= n_leaves[link] - 1
        n_leaves[link + 1 : end[link]] = 0
        yield alpha, as_tree[0], n_leaves[0]


def number_subtrees(root: Node) -> tuple[list[Node], np.ndarray]:
    """The nodes in reading order, in which the subtree of node i is `nodes[i : end[i]]`; and `end`."""
    size: dict[Node, int] = {}
    for node in reversed(top_down(root)):
        size[node] = 1 + sum(size[child] for child in node.children)
    nodes = reading_order(root)
    return nodes, np.array([i + size[node] for i, node in enumerate(nodes)])
