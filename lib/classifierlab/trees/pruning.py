"""Three ways to cut a grown tree back. Each changes the nodes that it is given."""

from collections.abc import Callable, Iterator
from statistics import NormalDist

import numpy as np

from .growing import Training
from .nodes import Node, Split, top_down
from .partitioning import partition
from .routing import MISSING, NO_BRANCH, all_rows, branches
from .scores import EPS


def collapse(root: Node, slack: float) -> None:
    """Remove each subtree that makes no fewer training errors than one leaf would, give or take `slack`."""
    below: dict[Node, float] = {}
    for node in reversed(top_down(root)):
        errors = node.errors
        below[node] = sum([below[child] for child in node.children]) if node.children else errors
        if below[node] >= errors - slack:
            node.make_leaf()


# Reduced-error pruning


def prune_reduced_error(root: Node, answer: dict[Node, int], columns: np.ndarray, y: np.ndarray) -> None:
    """From the bottom up, make a leaf wherever that adds no error on these held-out rows."""
    as_leaf, as_tree = {}, {}
    stack = [(root, all_rows(len(y)), np.ones(len(y)))]
    while stack:
        node, rows, weights = stack.pop()
        wrong = weights * (y[rows] != answer[node])
        as_leaf[node] = as_tree[node] = wrong.sum()
        if node.split:
            branch = branches(node.split, columns, rows)
            as_tree[node] = wrong[branch == NO_BRANCH].sum()  # these rows end here in any case
            for b, child in enumerate(node.children):
                parts = weights * np.where(branch == MISSING, child.share, branch == b)
                stack.append((child, rows[parts > 0], parts[parts > 0]))
    for node in reversed(top_down(root)):
        as_tree[node] += sum(as_tree[child] for child in node.children)
        if as_leaf[node] <= as_tree[node] + EPS:
            node.make_leaf()
            as_tree[node] = as_leaf[node]


# Cost-complexity pruning


def error_rate(counts: np.ndarray) -> float:
    """The share of a node's rows that are outside its majority class."""
    return 1 - counts.max() / counts.sum()


def weakest_link(as_leaf: np.ndarray, as_tree: np.ndarray, n_leaves: np.ndarray) -> tuple[int, float]:
    """The node whose subtree saves the least cost for each extra leaf, and that saving, alpha."""
    inner = np.flatnonzero(n_leaves > 1)
    alphas = (as_leaf[inner] - as_tree[inner]) / (n_leaves[inner] - 1)
    return int(inner[alphas.argmin()]), float(alphas.min())


def weakest_links(root: Node, impurity: Callable) -> Iterator[tuple[float, Node | None, float, int]]:
    """Cut in thought only, down to the root. Yield alpha, the node cut, and the cost and leaves that remain.

    The first step is the whole tree, where no node is cut. A leaf costs its impurity times its share of rows.
    """
    nodes = top_down(root)
    index = {node: i for i, node in enumerate(nodes)}
    parent = {index[child]: i for i, node in enumerate(nodes) for child in node.children}
    as_leaf = np.array([node.weight and node.weight / root.weight * impurity(node.counts) for node in nodes])
    n_leaves = np.array([0 if node.children else 1 for node in nodes])
    as_tree = as_leaf * n_leaves
    for i in range(len(nodes) - 1, 0, -1):
        as_tree[parent[i]] += as_tree[i]
        n_leaves[parent[i]] += n_leaves[i]

    alpha = 0.0
    yield alpha, None, as_tree[0], n_leaves[0]
    while n_leaves[0] > 1:
        link, saving = weakest_link(as_leaf, as_tree, n_leaves)
        alpha, above = max(alpha, saving), [link]  # alpha can fall only by rounding
        while above[-1] in parent:
            above.append(parent[above[-1]])
        as_tree[above] += as_leaf[link] - as_tree[link]
        n_leaves[above] -= n_leaves[link] - 1
        gone = list(nodes[link].children)
        while gone:
            node = gone.pop()
            gone += node.children if n_leaves[index[node]] > 1 else ()
            n_leaves[index[node]] = 0
        yield alpha, nodes[link], as_tree[0], n_leaves[0]


def prune_cost_complexity(root: Node, alpha: float, impurity: Callable) -> None:
    """Keep the smallest subtree with the least cost + alpha * leaves; with alpha = 0, the whole tree."""
    if alpha == 0:
        return
    total, least = root.weight, dict[Node, float]()
    for node in reversed(top_down(root)):
        as_leaf = alpha + (node.weight and node.weight / total * impurity(node.counts))
        least[node] = sum(least[child] for child in node.children) if node.children else as_leaf
        if as_leaf <= least[node] * (1 + 1e-12):
            node.make_leaf()
            least[node] = as_leaf


# C4.5's pessimistic pruning


def pessimistic_errors(n: float, errors: float, confidence: float = 0.25, z: float = 0.6744897502) -> float:
    """An upper limit on the errors of a leaf of n rows. A normal variable passes z with that confidence."""
    if errors < 1:  # too few for the normal curve: go in a straight line from the exact limit for 0 errors
        if_none = n * (1 - confidence ** (1 / n))
        if_one = pessimistic_errors(n, 1, confidence, z) if errors > 0 else 0
        return if_none + errors * (if_one - if_none)
    if errors + 0.5 >= n:
        return max(n, errors)
    p = (errors + 0.5) / n
    spread = z * (p * (1 - p) / n + z * z / (4 * n * n)) ** 0.5
    return n * (p + z * z / (2 * n) + spread) / (1 + z * z / n)


def prune_pessimistic(root: Node, training: Training, confidence: float, raising: bool) -> None:
    """From the bottom up, keep the best by estimate of three: a leaf, the heaviest branch, or the subtree."""
    z = NormalDist().inv_cdf(1 - confidence)

    def estimate(counts: list[float]) -> float:
        n = sum(counts)
        return pessimistic_errors(n, n - max(counts), confidence, z) if n > EPS else 0.0

    def send_down(split: Split, rows: np.ndarray, weights: np.ndarray) -> tuple:
        branch = branches(split, training.table.columns, rows)
        return partition(branch, split.n_branches, rows, weights, training.y, training.n_classes, True)

    def estimate_if_raised(branch: Node, rows: np.ndarray, weights: np.ndarray, enough: float) -> float:
        total, trial = 0.0, [(branch, rows, weights)]
        while trial and total <= enough:
            node, rows, weights = trial.pop()
            assert node.split
            counts, _, starts, rows, weights = send_down(node.split, rows, weights)
            bounds = starts.tolist()
            for child, arriving, start, stop in zip(node.children, counts.tolist(), bounds, bounds[1:]):
                if child.split:
                    trial.append((child, rows[start:stop], weights[start:stop]))
                else:
                    total += estimate(arriving)
        return total

    estimates: dict[Node, float] = {}
    stack = [(root, all_rows(len(training.y)), training.weights, False)]
    while stack:
        node, rows, weights, children_done = stack.pop()
        if node.split and not children_done:
            stack.append((node, rows, weights, True))
            counts, shares, starts, rows, weights = send_down(node.split, rows, weights)
            bounds = starts.tolist()
            for b, child in enumerate(node.children):
                child.counts, child.share = counts[b], shares.item(b)  # these change only after a raise
                if child.split:
                    stack.append(
                        (child, rows[bounds[b] : bounds[b + 1]], weights[bounds[b] : bounds[b + 1]], False)
                    )
                else:
                    estimates[child] = estimate(child.counts.tolist())
        elif node.split:
            as_leaf, as_tree = estimate(node.counts.tolist()), sum([estimates[c] for c in node.children])
            heaviest, raised = _heaviest(node), np.inf
            if raising and heaviest.split:
                raised = estimate_if_raised(heaviest, rows, weights, as_tree + 0.1 + EPS)
            estimates[node] = as_tree
            if as_leaf < min(as_tree, raised) + 0.1 + EPS:
                node.make_leaf()
                estimates[node] = as_leaf
            elif raised < as_tree + 0.1 + EPS:
                node.split, node.children = heaviest.split, heaviest.children
                stack.append((node, rows, weights, False))


def _heaviest(node: Node) -> Node:
    """The child with the most weight; of equals, the last."""
    best, most = node.children[0], 0.0
    for child in node.children:
        if (weight := child.weight) > most - EPS:
            best, most = child, weight
    return best
