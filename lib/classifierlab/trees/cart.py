"""CART (lesson 10): two-way tests, chosen by the Gini index.

Read down as in the lesson: `gini`, `split_gini`, `sweep`, `best_test`, `divide`, `grow`. What is new is
that rows have weights, values may be missing, and columns may be nominal. ID3 and C4.5 use this `sweep`
and this `grow` too, each with a `best_test` of its own.
"""

from collections.abc import Callable, Iterable
from math import isqrt, log2
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch

from ..parameters import require_choice, require_count, require_number
from ..tables.labels import Labels
from . import subsets
from .branching import branches, share_out
from .classifier import TreeClassifier
from .compiling import arithmetic, compilable, compiled, untracked
from .counting import NodeData, class_counts, class_totals, column_counts, sorted_rows
from .information import split_entropy
from .nodes import Arrival, Node, Split
from .pruning import error_rate, prune_cost_complexity, pruning_path
from .sample import Chooser, Sample, Training

# Scoring a test


@arithmetic
def gini(counts: np.ndarray) -> float:
    """The chance that two rows drawn at random differ in class; `counts[class]` holds row weights."""
    total = 0.0
    squares = 0.0
    for count in counts:
        total += count
        squares += count * count
    return 1 - squares / (total * total) if squares > 0 else 0.0


@arithmetic
def split_gini(left: np.ndarray, right: np.ndarray) -> float:
    """The Gini index of two branches, each weighted by its size."""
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
    """The impurity that a test leaves: 0 if both branches are pure. `left` may have no rows."""
    if criterion == ENTROPY:
        return split_entropy(left, right)
    return split_gini(left, right)


class Goal(NamedTuple):
    """What a search looks for. The *gain* of a test is how far it lowers the impurity of the node."""

    criterion: int
    to_beat: float  # only a higher gain than this is of interest
    tie: float  # gains that are this close are equal, and the first test keeps its place
    min_leaf: int  # the fewest rows for each branch


class Test(NamedTuple):
    """The best test that a search found in one column. If it found none, `gain` is the one to beat."""

    gain: float
    low: float  # a threshold lies between the values `low` and `high`
    high: float
    sides: np.ndarray  # or, for a nominal column, `sides[category]` is a branch


# Numeric columns


class Cuts(NamedTuple):
    """The cuts that a sweep may try. Cut i sends the first i of the sorted rows left."""

    first: int
    last: int
    min_gap: float  # the values on either side of a cut must differ by more than this


@compilable
def sweep(data: NodeData, x: np.ndarray, order: np.ndarray, cuts: Cuts, goal: Goal) -> tuple:
    """Move the rows from the right branch to the left one by one, in sorted `order`, and score each cut.

    Return the best gain; its cut, or 0 if none beats the goal; and how many cuts there were.
    """
    left = np.zeros(len(data.counts))
    right = class_counts(data, order)
    before = split_score(left, right, goal.criterion)
    known = right.sum() / data.total  # rows without a value gain nothing
    best_gain = goal.to_beat
    best_cut = 0
    n_cuts = 0
    to_skip = 0.0
    for cut in range(move_ties(data, x, order, left, right) + 1, cuts.last + 1):
        to_skip -= move(data, order[cut - 1], right, left)
        values_differ = x[order[cut - 1]] + cuts.min_gap < x[order[cut]]
        is_cut = values_differ & (cut >= cuts.first)  # & is `and`, without a slow jump
        n_cuts += is_cut
        if is_cut & (to_skip <= 0):
            gain = known * (before - split_score(left, right, goal.criterion))
            if gain > best_gain + goal.tie:
                best_gain = gain
                best_cut = cut
            to_skip = weight_to_skip(best_gain - gain, data.total, goal.criterion)
    return best_gain, best_cut, n_cuts


@arithmetic
def move(data: NodeData, row: int, source: np.ndarray, target: np.ndarray) -> float:
    """Move a row from one branch's class counts to the other's, and return its weight."""
    label = data.y[row]
    weight = data.weights[row]
    source[label] = max(source[label] - weight, 0.0)  # rounding must not make it negative
    target[label] += weight
    return weight


@arithmetic
def move_ties(data: NodeData, x: np.ndarray, order: np.ndarray, left: np.ndarray, right: np.ndarray) -> int:
    """A short cut for a column that is mostly 0, or any lowest value. Return how many rows it moves left.

    It is quicker to move all the rows at once, and then to move the few others back, with one of the zeros.
    """
    if x[order[len(order) // 2]] > x[order[0]]:
        return 0
    for c in range(len(left)):
        left[c] = right[c]
        right[c] = 0.0
    n_left = len(order) - 1
    move(data, order[n_left], left, right)
    while x[order[n_left]] > x[order[0]]:
        n_left -= 1
        move(data, order[n_left], left, right)
    return n_left


@arithmetic
def weight_to_skip(shortfall: float, total: float, criterion: int) -> float:
    """How much weight must move before a gain that falls this short of the best can catch up.

    One row of n changes the Gini gain by 2 / n at most. For other criteria we skip nothing.
    """
    return shortfall * total / 2 if criterion == GINI else 0.0


@compilable
def best_threshold(data: NodeData, column: int, goal: Goal) -> Test:
    """The best test `x <= threshold` on a numeric column."""
    x = data.X[column]
    order = sorted_rows(data, column)
    no_sides = data.n_categories[:0]
    if len(order) > 1 and x[order[0]] < x[order[-1]]:
        gain, cut, _ = sweep(data, x, order, Cuts(goal.min_leaf, len(order) - goal.min_leaf, 0.0), goal)
        if cut > 0:
            return Test(gain, x[order[cut - 1]], x[order[cut]], no_sides)
    return Test(goal.to_beat, np.nan, np.nan, no_sides)


# Nominal columns


@compilable
def best_subset(data: NodeData, column: int, goal: Goal) -> Test:
    """The best test `x in subset` on a nominal column."""
    counts = column_counts(data, column)
    present = subsets.categories_present(counts)
    best = Test(goal.to_beat, np.nan, np.nan, present[:0])
    for search in range(subsets.n_searches(len(present), len(data.counts))):
        moves = subsets.moves_to_try(counts, present, search)
        gains = gains_of_moves(data, counts, moves, goal.criterion)
        if goal.min_leaf > 1:
            subsets.forbid_small_branches(gains, moves, data.X[column], len(counts), goal.min_leaf)
        i = first_best(gains, best.gain, goal.tie)
        if i >= 0:
            best = Test(gains[i], np.nan, np.nan, subsets.sides_after(moves[: i + 1], present, len(counts)))
    return best


@compilable
def gains_of_moves(data: NodeData, counts: np.ndarray, moves: np.ndarray, criterion: int) -> np.ndarray:
    """The gain after each move of a category to the other branch. `counts` is the column's count table."""
    left = np.zeros(len(data.counts))
    right = class_totals(counts)
    before = split_score(left, right, criterion)
    known = right.sum() / data.total
    is_left = np.zeros(len(counts))
    gains = np.empty(len(moves))
    for i, category in enumerate(moves):
        direction = -1.0 if is_left[category] else 1.0
        is_left[category] += direction
        for c in range(len(left)):
            left[c] = max(left[c] + direction * counts[category, c], 0.0)
            right[c] = max(right[c] - direction * counts[category, c], 0.0)
        gains[i] = known * (before - split_score(left, right, criterion))
    return gains


@arithmetic
def first_best(gains: np.ndarray, to_beat: float, tie: float) -> int:
    """Where the highest gain is, and of equals the first; -1 if none beats `to_beat`."""
    best = -1
    for i, gain in enumerate(gains):
        if gain > to_beat + tie:
            best = i
            to_beat = gain
    return best


# Growing


@compiled
def best_test(data: NodeData, columns: np.ndarray, criterion: int, min_leaf: int) -> tuple:
    """The column with the best test, or -1 if none has a test; and the fields of that `Test`."""
    data = untracked(data)
    impurity = split_score(np.zeros(len(data.counts)), data.counts, criterion)
    best = Test(-np.inf, np.nan, np.nan, columns[:0])
    best_column = -1
    for column in columns:
        goal = Goal(criterion, best.gain, 1e-10 * impurity, min_leaf)
        if data.n_categories[column] < 0:
            test = best_threshold(data, column, goal)
        else:
            test = best_subset(data, column, goal)
        if test.gain > best.gain:
            best = test
            best_column = column
        if best.gain + goal.tie > impurity + 1e-14:
            break  # both branches are pure, so no later column can do better
    return best_column, best.gain, best.low, best.high, best.sides.copy()  # a copy is tracked


@compiled
def divide(lists: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The attribute lists of the child that gets the chosen rows. They stay sorted, as in SPRINT."""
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


def add_children(node: Node, split: Split, sample: Sample, fractional: bool) -> list[Arrival]:
    """Give a node its test and its children. Return each child, with the rows that it gets."""
    branch_of_row = branches(split, sample.data.X[split.column])
    parts = share_out(branch_of_row, sample.y, sample.data.weights, len(node.counts), fractional)
    if len(parts) < 2:
        return []  # the test divides nothing, and would be chosen again for ever
    arrivals = [
        (Node(counts, branch, share), rows, weights) for branch, share, counts, rows, weights in parts
    ]
    node.split = split
    node.children = [child for child, _, _ in arrivals]
    return arrivals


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
    """The tree of Breiman, Friedman, Olshen and Stone: `x <= threshold` and `x in subset`, by Gini index.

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
        n_drawn = self._n_drawn()
        root = grow(
            training, lambda sample: self._choose(sample, n_drawn), self.max_depth, self.min_samples_split
        )
        prune_cost_complexity(root, self.ccp_alpha, COSTS[self.ccp_cost])
        return root

    def _choose(self, sample: Sample, n_drawn: int) -> Split | None:
        for columns in self._columns_to_try(sample, n_drawn):
            if best := best_candidate(sample, columns, CRITERIA[self.criterion], int(self.min_samples_leaf)):
                return best.split if best.gain >= self.min_gain else None
        return None

    def _columns_to_try(self, sample: Sample, n_drawn: int) -> Iterable[np.ndarray]:
        """All the columns at once; or a few at random, and a few more if those cannot divide the rows."""
        columns = np.arange(self.n_features_in_)
        if not self.reuse_attributes:
            columns = np.delete(columns, [column for column, _ in sample.path])
        if n_drawn >= self.n_features_in_:
            return [columns]
        shuffled = sample.rng.permutation(columns)
        return (np.sort(shuffled[start : start + n_drawn]) for start in range(0, len(shuffled), n_drawn))

    def _n_drawn(self) -> int:
        wanted = self.max_features
        n = self.n_features_in_
        if wanted in (None, "sqrt", "log2"):
            return {None: n, "sqrt": isqrt(n), "log2": max(1, int(log2(n)))}[wanted]
        if isinstance(wanted, Integral) and int(wanted) >= 1:
            return int(wanted)
        if isinstance(wanted, float) and 0 < wanted <= 1:
            return max(1, int(wanted * n))
        raise ValueError(
            f"max_features must be a count, a fraction, 'sqrt', 'log2' or None; it is {wanted!r}."
        )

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
