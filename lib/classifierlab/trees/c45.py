"""C4.5 (lesson 11): gain ratio, numeric columns and fractional rows, exactly as Weka's J48 has them.

Each column makes an `offer` of one test, and `choose` takes one of the offers. The tree is grown by CART's
`grow`, with `fractional=True`, and then pruned: see `pessimistic`. `EPS` is a millionth, and only keeps
rounding from deciding a comparison.
"""

import warnings
from functools import cache
from math import nextafter, ulp
from typing import NamedTuple

import numpy as np

from ..parameters import require_number
from ..tables.labels import Labels
from ..tables.table import Table
from .cart import ENTROPY, grow, sweep
from .classifier import TreeClassifier
from .compiling import arithmetic, compilable, compiled
from .counting import NodeData, class_counts, column_counts, is_categorical, sorted_rows
from .information import entropy, information_gain
from .nodes import Node, Split, top_down
from .pessimistic import EPS, PessimisticPruner
from .pruning import collapse
from .sample import Chooser, Sample, Training
from .searching import Cuts, Goal


class Settings(NamedTuple):
    """What C4.5 takes from its parameters and from the whole training set."""

    min_weight: float  # the weight that two branches must each get
    n_classes: int  # with those that are declared but have no rows
    in_average: np.ndarray  # in_average[column]: does its gain count towards the average?
    units: np.ndarray  # units[column] is 1, or less for a column whose numbers are all very close


class Offer(NamedTuple):
    """One column's test. A threshold lies between the values `low` and `high`."""

    gain: float  # NaN if the column has no test
    ratio: float
    low: float
    high: float


NO_OFFER = Offer(np.nan, np.nan, np.nan, np.nan)


@arithmetic
def gain_ratio(gain: float, sizes: np.ndarray) -> float:
    """The gain for each bit that the test itself spends; `sizes[branch]` holds row weights."""
    split_information = entropy(sizes)
    return gain / split_information if split_information > 0 else 0.0


@compilable
def categorical_offer(data: NodeData, column: int, settings: Settings) -> Offer:
    """A branch for each category, if at least two of the branches get `min_weight`."""
    counts = column_counts(data, column)
    sizes = np.zeros(len(counts) + 1)
    n_large = 0
    for category in range(len(counts)):
        sizes[category] = counts[category].sum()
        n_large += sizes[category] > settings.min_weight - EPS
    if n_large < 2:
        return NO_OFFER
    n_known = sizes.sum()
    sizes[-1] = data.total - n_known  # the rows without a value count as one more branch
    gain = information_gain(counts) * n_known / data.total
    return Offer(gain, gain_ratio(gain, sizes), np.nan, np.nan)


@compilable
def numeric_offer(data: NodeData, column: int, settings: Settings) -> Offer:
    """The threshold with the best gain, if that gain pays for choosing one of so many cuts."""
    x = data.X[column]
    order = sorted_rows(data, column)
    n_known = class_counts(data, order).sum()
    min_side = smallest_side(n_known, settings)
    first, last = cuts_with_weight(data.weights, order, min_side)
    if first > last or len(order) < 2 * min_side - EPS:
        return NO_OFFER
    cuts = Cuts(first, last, 1e-5 * settings.units[column])
    gain, cut, n_cuts = sweep(data, x, order, cuts, Goal(ENTROPY, 0.0, EPS, 1))
    gain -= np.log2(float(n_cuts)) / data.total  # the penalty for choosing among the cuts
    if cut == 0 or gain < EPS:
        return NO_OFFER
    n_left = class_counts(data, order[:cut]).sum()
    sizes = np.array((n_left, n_known - n_left, data.total - n_known))
    return Offer(gain, gain_ratio(gain, sizes), x[order[cut - 1]], x[order[cut]])


@compilable
def choose(offers: list[Offer], in_average: np.ndarray) -> int:
    """The column with the best gain ratio among those whose gain is at least average, or -1."""
    total_gain = 0.0
    n_counted = 0
    for column, offer in enumerate(offers):
        if in_average[column] and not np.isnan(offer.gain):
            total_gain += offer.gain
            n_counted += 1
    if n_counted == 0:
        return -1
    average = total_gain / n_counted
    best_column = -1
    best_ratio = 0.0
    for column, offer in enumerate(offers):
        if offer.gain >= average - 0.001 and offer.ratio > best_ratio + EPS:
            best_column = column
            best_ratio = offer.ratio
    return best_column


@compiled
def best_test(data: NodeData, settings: Settings) -> tuple[int, float, float]:
    """The column that C4.5 tests, or -1; and, if it is numeric, the values on either side of its cut."""
    offers = [NO_OFFER] * len(data.X)
    for column in range(len(data.X)):
        if is_categorical(data, column):
            offers[column] = categorical_offer(data, column, settings)
        else:
            offers[column] = numeric_offer(data, column, settings)
    column = choose(offers, settings.in_average)
    return column, offers[column].low, offers[column].high


def chooser(table: Table, settings: Settings) -> Chooser:
    """The function that `grow` calls at each node."""

    @cache
    def sorted_values(column: int) -> np.ndarray:
        return np.sort(table.columns[column])

    def choose_split(sample: Sample) -> Split | None:
        total = sample.data.total
        if total < 2 * settings.min_weight - EPS or total - max(sample.data.counts.tolist()) < EPS:
            return None  # too light for two branches, or as good as pure
        column, low, high = best_test(sample.data, settings)
        if column < 0:
            return None
        if table.schema[column].nominal:
            return Split(column, table.n_categories.item(column))
        return threshold_test(column, low, high, sorted_values(column), EPS * settings.units.item(column))

    return choose_split


# J48's finer rules, which you can skip


@arithmetic
def smallest_side(n_known: float, settings: Settings) -> float:
    """The weight that a threshold must leave on each side: a tenth of an average class, within limits."""
    tenth = 0.1 * n_known / settings.n_classes
    return settings.min_weight if tenth < settings.min_weight + EPS else min(tenth, 25.0)


@arithmetic
def cuts_with_weight(weights: np.ndarray, order: np.ndarray, min_side: float) -> tuple[int, int]:
    """The first and the last cut of the sorted rows that leave a row, and `min_side`, on each side."""
    first = 1
    n_left = 0.0
    while first < len(order) and n_left + weights[order[first - 1]] <= min_side - EPS:
        n_left += weights[order[first - 1]]
        first += 1
    last = len(order) - 1
    n_right = 0.0
    while last > 0 and n_right + weights[order[last]] <= min_side - EPS:
        n_right += weights[order[last]]
        last -= 1
    return first, last


def settings_for(table: Table, min_weight: float, n_classes: int) -> Settings:
    """Work out, once for the whole tree, what its searches need to know."""
    # A column with very many categories has a high gain by chance, so it is kept out of the average.
    in_average = table.n_categories < 0.3 * len(table) - EPS
    in_average |= not in_average.any()
    # J48 ignores differences below 1e-5. Shrink that for a column in tiny units, which it would not see.
    ranges = np.fmax.reduce(table.columns, axis=1) - np.fmin.reduce(table.columns, axis=1)
    return Settings(float(min_weight), n_classes, in_average, units=np.fmin(ranges / 0.01, 1.0))


def threshold_test(column: int, low: float, high: float, values: np.ndarray, slack: float) -> Split:
    """The threshold is the largest of the sorted training `values` that does not pass the midpoint."""
    rounding = max(slack, 4 * ulp(high), 4 * ulp(low))
    midpoint = min(low / 2 + high / 2 + rounding, high)
    threshold = values.item(values.searchsorted(midpoint) - 1)
    limit = max(nextafter(threshold + slack, low), threshold)  # J48 lets a value exceed it by `slack`
    return Split(column, threshold=threshold, limit=min(limit, nextafter(high, low)), precision=slack)


# The classifier


class C45(TreeClassifier):
    """Quinlan's C4.5, release 8. With the defaults it grows the trees of Weka's J48.

    A weight of 1 counts as one row, so weights should sum to about the number of rows.

    Parameters
    ----------
    prune : prune by pessimistic estimates. Tests that mend no training error are removed in any case.
    confidence : above 0 and at most 0.5; the lower, the more is pruned.
    min_branch_weight : a test must send this many rows down at least two branches.
    subtree_raising : let pruning put a node's heaviest branch in its place.
    max_depth : the most tests on a path.
    """

    _tie = EPS

    def __init__(
        self,
        prune: bool = True,
        confidence: float = 0.25,
        min_branch_weight: float = 2,
        subtree_raising: bool = True,
        max_depth: int | None = None,
    ) -> None:
        self.prune = prune
        self.confidence = confidence
        self.min_branch_weight = min_branch_weight
        self.subtree_raising = subtree_raising
        self.max_depth = max_depth

    def _grow(self, training: Training, labels: Labels) -> Node:
        require_number("min_branch_weight", self.min_branch_weight, least=0)
        require_number("confidence", self.confidence, above=0)
        if self.confidence > 0.5:
            raise ValueError(f"confidence must be at most 0.5; it is {self.confidence!r}.")
        if training.weights.sum() < 2 * self.min_branch_weight - EPS <= len(labels):
            warnings.warn(
                f"C45 counts weights as rows, and these sum to only {training.weights.sum():.3g}, so the "
                "tree is one leaf. Scale them to sum to the number of rows.",
                stacklevel=3,
            )
        n_classes = len(labels.declared) if labels.declared else len(np.unique(labels.codes))
        settings = settings_for(training.table, self.min_branch_weight, n_classes)
        root = grow(training, chooser(training.table, settings), self.max_depth, fractional=True)
        collapse(root, slack=0.001)
        if self.prune:
            PessimisticPruner(training, self.confidence, self.subtree_raising).prune(root)
        for node in top_down(root)[1:]:
            if 0 < node.weight < EPS:  # too light to be believed: it answers as its parent does
                node.counts = np.zeros_like(node.counts)
        return root
