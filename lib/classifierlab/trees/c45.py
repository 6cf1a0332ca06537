"""C4.5: gain ratio, numeric columns, fractional rows and pessimistic pruning, as Weka's J48 has them."""

import warnings
from functools import cache
from math import nextafter, ulp

import numpy as np

from ..parameters import require_number
from ..tables.labels import Labels
from .classifier import TreeClassifier
from .growing import Chooser, Sample, Training, grow
from .nodes import Node, Split, top_down
from .pruning import collapse, prune_pessimistic
from .scores import EPS, best_ratio, c45_candidates


def c45_chooser(training: Training, min_weight: float, n_declared: int) -> Chooser:
    """C4.5's choice of a test, which depends in part on the whole training set."""
    table = training.table
    # A column with very many categories has a high gain by chance, so it is kept out of the average.
    in_average = table.n_categories < 0.3 * len(table) - EPS
    in_average |= not in_average.any()
    # J48 ignores differences below 1e-5. Shrink that for a column in tiny units, which it would not see.
    ranges = np.fmax.reduce(table.columns, axis=1) - np.fmin.reduce(table.columns, axis=1)
    units = np.fmin(ranges / 0.01, 1.0)

    @cache
    def sorted_values(column: int) -> np.ndarray:
        return table.columns[column][table.order[np.count_nonzero(table.n_categories[:column] < 0)]]

    def threshold_test(column: int, low: float, high: float) -> Split:
        """The threshold is the largest training value that does not pass the midpoint."""
        values, slack, below_high = sorted_values(column), EPS * units.item(column), nextafter(high, low)
        reach = min(low / 2 + high / 2 + max(slack, 4 * ulp(high), 4 * ulp(low)), high)
        threshold = values.item(values.searchsorted(reach) - 1)
        return Split(
            column, 2, threshold, min(max(nextafter(threshold + slack, low), threshold), below_high), slack
        )

    def choose(sample: Sample) -> Split | None:
        counts = sample.counts.tolist()
        if sum(counts) < 2 * min_weight - EPS or sum(counts) - max(counts) < EPS:
            return None
        found = c45_candidates(*sample.arrays(), min_weight, n_declared, units)
        column = best_ratio(found[0], found[1], in_average)
        if column < 0:
            return None
        if table.schema[column].nominal:
            return Split(column, table.n_categories.item(column))
        return threshold_test(column, found.item(2, column), found.item(3, column))

    return choose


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
        n_declared = len(labels.declared or np.unique(labels.codes))
        choose = c45_chooser(training, float(self.min_branch_weight), n_declared)
        root = grow(training, choose, self.max_depth, fractional=True)
        collapse(root, slack=0.001)
        if self.prune:
            prune_pessimistic(root, training, self.confidence, self.subtree_raising)
        for node in top_down(root)[1:]:
            if 0 < node.weight < EPS:  # too light to be believed: it answers as its parent does
                node.counts = np.zeros_like(node.counts)
        return root
