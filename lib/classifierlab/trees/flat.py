"""A fitted tree is kept as arrays, since nodes cannot pass between Python and compiled code."""

from typing import NamedTuple

import numpy as np

from .compiling import compilable
from .nodes import Node, Split, top_down


class FlatTree(NamedTuple):
    """The fields of each `Node` and its `Split`. The nodes are numbered from the top down; the root is 0."""

    counts: np.ndarray
    branch: np.ndarray
    share: np.ndarray
    column: np.ndarray  # -1 in a leaf
    n_branches: np.ndarray
    threshold: np.ndarray
    limit: np.ndarray
    precision: np.ndarray
    first_child: np.ndarray  # a node's children are first_child[node] up to first_child[node + 1]
    first_category: np.ndarray  # and likewise its part of `categories` and `sides`
    categories: np.ndarray
    sides: np.ndarray


@compilable
def blank_tree(n: int, n_classes: int, n_categories: int) -> FlatTree:
    """Room for n nodes, whose subset tests have `n_categories` in all."""
    return FlatTree(
        counts=np.empty((n, n_classes)),
        branch=np.full(n, 0),
        share=np.zeros(n),
        column=np.full(n, -1),
        n_branches=np.full(n, 0),
        threshold=np.zeros(n),
        limit=np.zeros(n),
        precision=np.zeros(n),
        first_child=np.full(n + 1, 1),
        first_category=np.full(n + 1, 0),
        categories=np.full(n_categories, 0),
        sides=np.full(n_categories, 0),
    )


@compilable
def flatten(root: Node) -> FlatTree:
    """Move a tree into arrays. Each node is left a leaf, since numba would free a deep tree by recursion."""
    nodes = top_down(root)
    n_categories = 0
    for node in nodes:
        if node.split is not None:
            n_categories += len(node.split.categories)
    tree = blank_tree(len(nodes), len(root.counts), n_categories)
    place = 0
    for i, node in enumerate(nodes):
        for c, count in enumerate(node.counts):
            tree.counts[i, c] = count
        tree.branch[i] = node.branch
        tree.share[i] = node.share
        split = node.split
        if split is not None:
            tree.column[i] = split.column
            tree.n_branches[i] = split.n_branches
            tree.threshold[i] = split.threshold
            tree.limit[i] = split.limit
            tree.precision[i] = split.precision
            for category, side in zip(split.categories, split.sides):
                tree.categories[place] = category
                tree.sides[place] = side
                place += 1
        tree.first_child[i + 1] = tree.first_child[i] + len(node.children)
        tree.first_category[i + 1] = place
        node.make_leaf()
    return tree


def unflatten(tree: FlatTree) -> Node:
    """The root of new nodes, which can be read or pruned."""
    nodes = list(map(Node, tree.counts.copy(), tree.branch.tolist(), tree.share.tolist()))
    numbers = tree.column, tree.n_branches, tree.threshold, tree.limit, tree.precision
    for i in np.flatnonzero(tree.column >= 0).tolist():
        own = slice(tree.first_category[i], tree.first_category[i + 1])
        fields = [field.item(i) for field in numbers] + [tree.categories[own], tree.sides[own]]
        nodes[i].split = Split(*fields)
        nodes[i].children = nodes[tree.first_child[i] : tree.first_child[i + 1]]
    return nodes[0]
