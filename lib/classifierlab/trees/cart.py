"""CART (lesson 10): binary splits, chosen by Gini impurity.

Read down as in the lesson: `gini`, `split_gini`, `sweep`, `best_test`, `divide`, `grow`. What is new:

- `data` holds the rows at one node (see `counting.NodeData`). They have weights, and may lack values.
- The lesson looks for the lowest score. We look for the highest *gain*: the node's impurity less that score.
- ID3 and C4.5 use this `sweep` and this `grow` too, each with a `best_test` of its own.
- The finished tree is kept as arrays: `flatten` moves the nodes into them, and `unflatten` brings them back.

`fit` and `predict` are the same for all trees, and are in `classifier.py`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch

from ..parameters import require_choice, require_count, require_number
from ..tables.labels import Labels
from .branching import add_children
from .classifier import TreeClassifier
from .columns import Draw, columns_to_try, count_to_draw
from .compiling import arithmetic, compilable, compiled, untracked
from .counting import NodeData, class_counts, is_categorical, part, rescaled, sort_afresh, sorted_rows
from .flat import FlatTree, flatten, unflatten
from .information import split_entropy
from .nodes import Node, Path, Split, between
from .pruning import error_rate, prune_cost_complexity, pruning_path
from .searching import Cuts, Goal, Limits, Test, weight_to_skip
from .subsets import best_subset

# Scoring a split


@arithmetic
def gini(counts: np.ndarray) -> float:
    """The chance that two rows drawn at random differ in class; `counts[class]` holds row weights."""
    total = 0.0
    squares = 0.0
    for count in counts:
        total += count
        squares += count * count
    return 1 - squares / (total * total) if squares > 0 else 0.0  # 1 - the sum of (count / total) ** 2


@arithmetic
def split_gini(left: np.ndarray, right: np.ndarray) -> float:
    """The Gini impurity of two branches, each weighted by its share of the rows."""
    n_left = left.sum()
    n_right = right.sum()
    return (n_left * gini(left) + n_right * gini(right)) / (n_left + n_right)


# To add a criterion, write a function like `split_gini` and mark it `@compilable`. Give it a number and a
# name here, and call it in `split_score`. Compiled code is quicker with the numbers than with the names.
GINI = 0
ENTROPY = 1
CRITERIA = {"gini": GINI, "entropy": ENTROPY}


@arithmetic
def split_score(left: np.ndarray, right: np.ndarray, criterion: int) -> float:
    """The impurity that a test leaves, from the class counts of its two branches. Lower is better."""
    if criterion == ENTROPY:
        return split_entropy(left, right)
    return split_gini(left, right)


@arithmetic
def impurity(counts: np.ndarray, criterion: int) -> float:
    """The impurity before any test. Two branches with this same mixture would leave all of it."""
    return split_score(counts, counts, criterion)


# Finding the best test


@compilable
def sweep(data: NodeData, x: np.ndarray, order: np.ndarray, cuts: Cuts, goal: Goal) -> tuple:
    """Move the rows from the right branch to the left one by one, in sorted `order`, and score each cut.

    Return the best gain; its cut, or 0 if none beats the goal; and how many cuts there were.
    """
    left = np.zeros(len(data.counts))
    right = class_counts(data, order)
    before = impurity(right, goal.criterion)
    known = right.sum() / data.total  # the share of the rows that have a value; the others gain nothing
    best_gain = goal.to_beat
    best_cut = 0
    n_cuts = 0
    to_skip = 0.0  # only for speed: see `weight_to_skip`
    for cut in range(1, cuts.last + 1):
        row, following = order[cut - 1], order[cut]
        label, weight = data.y[row], data.weights[row]
        left[label] += weight
        right[label] = max(right[label] - weight, 0.0)  # rounding must not make it negative
        to_skip -= weight
        values_differ = x[row] + cuts.min_gap < x[following]  # no threshold fits between equal values
        is_cut = values_differ & (cut >= cuts.first)  # & is `and`, without a slow jump
        n_cuts += is_cut
        if is_cut & (to_skip <= 0):
            gain = known * (before - split_score(left, right, goal.criterion))
            if gain > best_gain + goal.tie:
                best_gain = gain
                best_cut = cut
            if goal.criterion == GINI:
                to_skip = weight_to_skip(best_gain - gain, data.total)
    return best_gain, best_cut, n_cuts


@compilable
def best_threshold(data: NodeData, column: int, goal: Goal) -> Test | None:
    """The best test `x <= threshold` on a numeric column, if any beats the goal."""
    x = data.X[column]
    order = sorted_rows(data, column)
    if len(order) < 2 or x[order[0]] == x[order[-1]]:
        return None
    cuts = Cuts(first=goal.min_leaf, last=len(order) - goal.min_leaf, min_gap=0.0)
    gain, cut, _ = sweep(data, x, order, cuts, goal)
    if cut == 0:
        return None
    return Test(gain, between(column, x[order[cut - 1]], x[order[cut]]))


@compiled
def best_test(data: NodeData, columns: np.ndarray, criterion: int, min_leaf: int) -> Test | None:
    """The test with the highest gain in these columns; in a tie, the first. None if none divides the rows."""
    data = untracked(data)  # only for speed
    before = impurity(data.counts, criterion)
    tie = 1e-10 * before
    best = None
    best_gain = -np.inf
    for column in columns:
        goal = Goal(criterion, best_gain, tie, min_leaf)
        if is_categorical(data, column):
            test = best_subset(data, column, goal, split_score)
        else:
            test = best_threshold(data, column, goal)
        if test is not None:
            best = test
            best_gain = test.gain
        if best_gain + tie >= before:
            break  # no impurity is left, so no other column can do better
    return best


# Growing


@compilable
def divide(lists: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The attribute lists of the child that gets the `chosen` row numbers. They stay sorted, as in SPRINT."""
    is_chosen = np.zeros(lists.shape[1], dtype=np.uint32)
    number = np.zeros(lists.shape[1], dtype=np.uint32)  # the child numbers its rows from 0
    for i, row in enumerate(chosen):
        is_chosen[row] = 1
        number[row] = i
    kept = np.empty((len(lists), len(chosen)), dtype=np.uint32)
    for a in range(len(lists)):
        n_kept = 0
        for row in lists[a]:
            kept[a, n_kept] = number[row]
            n_kept += is_chosen[row]  # if 0, the next row overwrites this one: quicker than an `if`
            if n_kept == len(chosen):
                break
    return kept


@compiled
def child_data(data: NodeData, chosen: np.ndarray, weights: np.ndarray) -> NodeData:
    """The data of the child that gets the `chosen` rows, with these weights."""
    # `divide` reads all the parent's rows. For one child among thousands, sorting afresh is quicker.
    is_tiny = 100 * len(chosen) < len(data.y)
    lists = sort_afresh(data, chosen) if is_tiny else divide(data.lists, chosen)
    return part(data, chosen, weights, lists)


@compilable
def worth_splitting(node: Node, n_rows: int, depth: int, limits: Limits) -> bool:
    return depth != limits.max_depth and n_rows >= limits.min_rows and not node.is_pure


@compilable
def grow(all_data: NodeData, choose: Callable, settings: Any, limits: Limits) -> Node:
    """Split nodes until they are pure, too deep or too small, or `choose` finds no test.

    `choose(data, path, settings)` is the tree's own way to pick a node's test.
    Where the lesson recurses, nodes wait on a stack, so that a tree can be deeper than Python's 1,000 calls.
    """
    root = Node(np.bincount(all_data.labels, all_data.weights, all_data.n_classes))
    if not worth_splitting(root, len(all_data.y), 0, limits):
        return root
    no_steps = [(0, 0)][:0]  # an empty list, of which numba can tell what it will hold
    stack = [(root, all_data, no_steps)]
    while stack:
        node, data, path = stack.pop()
        split = choose(data, path, settings)
        if split is None:
            continue
        for child, chosen, weights in add_children(node, split, data, limits.fractional)[::-1]:
            if worth_splitting(child, len(chosen), len(path) + 1, limits):
                step = (split.column, child.branch)
                stack.append((child, child_data(data, chosen, weights), path + [step]))
    return root


# The classifier

COSTS: dict[str, Callable] = {"gini": gini, "error": error_rate}


class Settings(NamedTuple):
    """What `choose` needs of CART's parameters."""

    criterion: int
    min_leaf: int
    min_gain: float
    draw: Draw


@compilable
def choose(data: NodeData, path: Path, settings: Settings) -> Split | None:
    """The test for one node, or None for a leaf. By default the loop runs once, on all the columns."""
    for columns in columns_to_try(len(data.X), path, settings.draw):
        test = best_test(rescaled(data), columns, settings.criterion, settings.min_leaf)
        if test is not None:
            return test.split if max(test.gain, 0.0) >= settings.min_gain else None
    return None


@compiled
def grow_cart(data: NodeData, settings: Settings, limits: Limits) -> FlatTree:
    """`grow` as machine code, with all that it calls."""
    return flatten(grow(data, choose, settings, limits))


class CART(TreeClassifier):
    """Breiman, Friedman, Olshen and Stone's tree: `x <= threshold` and `x in subset`, by Gini impurity.

    A test is scored on the rows that have a value, and the others follow its heavier branch.

    Parameters
    ----------
    max_depth : the most tests on a path.
    reuse_attributes : if False, a column is tested at most once on a path, as in Andruszkiewicz's paper.
    min_samples_split : a node with fewer rows is a leaf.
    min_samples_leaf : a test must send this many rows each way.
    min_gain : a node is a leaf if no test lowers its impurity by this much.
    ccp_alpha : the complexity parameter, which each leaf adds to the cost; 0 prunes nothing.
    ccp_cost : the rest of that cost: "gini" as in scikit-learn, or "error" as in the book.
    max_features : how many columns to draw at each node: a count, a fraction, "sqrt" or "log2".
    random_state : the seed for those draws.
    criterion : the impurity by which tests are chosen: "gini" or "entropy".
    """

    def __init__(
        self,
        max_depth: int | None = None,
        reuse_attributes: bool = True,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        min_gain: float = 0.0,
        ccp_alpha: float = 0.0,
        ccp_cost: str = "gini",
        max_features: int | float | str | None = None,
        random_state: int | None = 0,
        criterion: str = "gini",
    ) -> None:
        self.max_depth = max_depth
        self.reuse_attributes = reuse_attributes
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_gain = min_gain
        self.ccp_alpha = ccp_alpha
        self.ccp_cost = ccp_cost
        self.max_features = max_features
        self.random_state = random_state
        self.criterion = criterion

    @property
    def weights_equal_repeats(self) -> bool:
        """Whether a row of weight 2 gives the tree of two equal rows. The limits on size count rows."""
        return self.min_samples_split == 2 and self.min_samples_leaf == 1

    def _grow(self, data: NodeData, labels: Labels) -> FlatTree:
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_count("min_samples_leaf", self.min_samples_leaf)
        require_number("min_gain", self.min_gain, least=0)
        require_number("ccp_alpha", self.ccp_alpha, least=0)
        require_choice("ccp_cost", self.ccp_cost, COSTS)
        require_choice("criterion", self.criterion, CRITERIA)
        n_drawn = count_to_draw(self.max_features, self.n_features_in_)
        draw = Draw(n_drawn, bool(self.reuse_attributes), np.random.default_rng(self.random_state))
        settings = Settings(CRITERIA[self.criterion], int(self.min_samples_leaf), float(self.min_gain), draw)
        tree = grow_cart(data, settings, self._limits(self.min_samples_split))
        if self.ccp_alpha == 0:
            return tree
        root = unflatten(tree)
        prune_cost_complexity(root, self.ccp_alpha, COSTS[self.ccp_cost])
        return flatten(root)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """Grow a full tree. Return the `ccp_alphas` at which it shrinks, with `impurities` and `n_leaves`."""
        full = clone(self).set_params(ccp_alpha=0.0).fit(X, y, sample_weight)
        alphas, costs, n_leaves = zip(*pruning_path(full.root_, COSTS[self.ccp_cost]))
        return Bunch(ccp_alphas=np.array(alphas), impurities=np.array(costs), n_leaves=np.array(n_leaves))

    def pruned_at(self, ccp_alpha: float) -> Self:
        """The tree that a fit with this larger `ccp_alpha` would give, without growing it again."""
        require_number("ccp_alpha", ccp_alpha, least=0)
        if ccp_alpha < self.ccp_alpha:
            raise ValueError(f"This tree is already pruned at {self.ccp_alpha}. Fit one with ccp_alpha=0.")
        pruned = self.pruned_by(prune_cost_complexity, ccp_alpha, COSTS[self.ccp_cost])
        return pruned.set_params(ccp_alpha=ccp_alpha)
