"""CART (lesson 10): binary splits, chosen by Gini impurity.

Read down as in the lesson: `gini`, `split_gini`, `sweep`, `best_test`, `divide`, `grow`. What is new:

- `data` holds the rows at one node (see `counting.NodeData`). They have weights, and may lack values.
- The lesson looks for the lowest score. We look for the highest *gain*: the node's impurity less that score.
- ID3 and C4.5 use this `sweep` and this `grow` too, each with a `best_test` of its own.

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
from .columns import columns_to_try, count_to_draw
from .compiling import arithmetic, compilable, compiled, untracked
from .counting import NodeData, class_counts, is_categorical, sorted_rows
from .information import split_entropy
from .nodes import Node, Split
from .pruning import error_rate, prune_cost_complexity, pruning_path
from .sample import Chooser, Sample, Training
from .searching import Cuts, Goal, Test, no_sides, no_test, weight_to_skip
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
def best_threshold(data: NodeData, column: int, goal: Goal) -> Test:
    """The best test `x <= threshold` on a numeric column."""
    x = data.X[column]
    order = sorted_rows(data, column)
    if len(order) < 2 or x[order[0]] == x[order[-1]]:
        return no_test(data)
    cuts = Cuts(first=goal.min_leaf, last=len(order) - goal.min_leaf, min_gap=0.0)
    gain, cut, _ = sweep(data, x, order, cuts, goal)
    if cut == 0:
        return no_test(data)
    return Test(column, gain, x[order[cut - 1]], x[order[cut]], no_sides(data))


@compiled
def best_test(data: NodeData, columns: np.ndarray, criterion: int, min_leaf: int) -> tuple:
    """The fields of the `Test` with the highest gain in these columns. In a tie, the first."""
    data = untracked(data)  # only for speed
    before = impurity(data.counts, criterion)
    tie = 1e-10 * before
    best = no_test(data)
    for column in columns:
        goal = Goal(criterion, best.gain, tie, min_leaf)
        if is_categorical(data, column):
            test = best_subset(data, column, goal, split_score)
        else:
            test = best_threshold(data, column, goal)
        if test.gain > best.gain:
            best = test
        if best.gain + tie >= before:
            break  # no impurity is left, so no other column can do better
    return best.column, best.gain, best.low, best.high, best.sides.copy()  # `untracked` asks for a copy


# Growing


@compiled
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


def child_lists(data: NodeData, chosen: np.ndarray) -> np.ndarray:
    """`divide` reads all the parent's rows. For one child among thousands, sorting afresh is quicker."""
    if 100 * len(chosen) < len(data.y):
        numbers = data.X.take(chosen, axis=1)[data.n_categories < 0]
        return numbers.argsort(axis=1).astype(np.uint32)
    return divide(data.lists, chosen)


def grow(
    training: Training, choose: Chooser, max_depth: int | None, min_rows: int = 2, fractional: bool = False
) -> Node:
    """Split nodes until they are pure, too deep or too small, or `choose(sample)` finds no test.

    Where the lesson recurses, nodes wait on a stack, so that a tree can be deeper than Python's 1,000 calls.
    A row that lacks the tested value joins the heaviest branch, or if `fractional` is shared among all.
    """

    def worth_splitting(node: Node, n_rows: int, depth: int) -> bool:
        return depth != max_depth and n_rows >= min_rows and not node.is_pure

    everything = training.at_root()
    root = Node(everything.counts)
    stack = [(root, everything)] if worth_splitting(root, len(training.y), 0) else []
    while stack:
        node, sample = stack.pop()
        split = choose(sample)
        if split is None:
            continue
        for child, chosen, weights in reversed(add_children(node, split, sample, fractional)):
            if worth_splitting(child, len(chosen), len(sample.path) + 1):
                lists = child_lists(sample.data, chosen)
                stack.append((child, sample.part(chosen, weights, lists, (split.column, child.branch))))
    return root


# The classifier

COSTS: dict[str, Callable] = {"gini": gini, "error": error_rate}


class Candidate(NamedTuple):
    """A test, and how far it lowers the impurity of the node."""

    gain: float
    split: Split


def best_candidate(
    sample: Sample, columns: np.ndarray, criterion: int = GINI, min_leaf: int = 1
) -> Candidate | None:
    """`best_test`, as the `Split` that a node stores; None if none of these columns can divide the rows."""
    data = sample.data
    if not 1e-50 < data.total < 1e50:  # `gini` squares the weights, which would then round to 0 or infinity
        data = data._replace(weights=data.weights / data.total, counts=data.counts / data.total, total=1.0)
    column, gain, low, high, sides = best_test(data, columns, criterion, min_leaf)
    if column < 0:
        return None
    split = Split.into_subsets(column, sides) if len(sides) else Split.between(column, low, high)
    return Candidate(max(gain, 0.0), split)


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

    def _grow(self, training: Training, labels: Labels) -> Node:
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_count("min_samples_leaf", self.min_samples_leaf)
        require_number("min_gain", self.min_gain, least=0)
        require_number("ccp_alpha", self.ccp_alpha, least=0)
        require_choice("ccp_cost", self.ccp_cost, COSTS)
        require_choice("criterion", self.criterion, CRITERIA)
        n_drawn = count_to_draw(self.max_features, self.n_features_in_)
        root = grow(
            training, lambda sample: self._choose(sample, n_drawn), self.max_depth, self.min_samples_split
        )
        prune_cost_complexity(root, self.ccp_alpha, COSTS[self.ccp_cost])
        return root

    def _choose(self, sample: Sample, n_drawn: int) -> Split | None:
        """The test for one node, or None for a leaf. By default the loop runs once, on all the columns."""
        for columns in columns_to_try(sample, n_drawn, self.reuse_attributes):
            if best := best_candidate(sample, columns, CRITERIA[self.criterion], int(self.min_samples_leaf)):
                return best.split if best.gain >= self.min_gain else None
        return None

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
