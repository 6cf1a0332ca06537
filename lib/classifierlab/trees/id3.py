"""ID3 (lesson 09): test the attribute that tells most about the class, with a branch for each category."""

import numpy as np

from ..parameters import require_count, require_number
from ..tables.labels import Labels
from .cart import ENTROPY, best_threshold, grow
from .classifier import TreeClassifier
from .compiling import compiled
from .counting import NodeData, column_counts, is_categorical
from .information import information_gain
from .nodes import Node, Split
from .sample import Sample, Training
from .searching import Goal

TIE = 1e-10  # gains that are this close differ only by rounding
NO_GAIN = 1e-6


@compiled
def best_test(data: NodeData) -> tuple[int, float, float, float]:
    """The column with the most information gain; that gain; and, if it is numeric, the values at its cut.

    A numeric column is cut as in lesson 10, by CART's sweep, with entropy in place of Gini impurity.
    """
    best = (-1, 0.0, np.nan, np.nan)
    best_gain = 0.0
    for column in range(len(data.X)):
        if is_categorical(data, column):
            counts = column_counts(data, column)
            gain = information_gain(counts) * counts.sum() / data.total  # missing values gain nothing
            low = np.nan
            high = np.nan
        else:
            _, gain, low, high, _ = best_threshold(data, column, Goal(ENTROPY, best_gain, TIE, 1))
        if gain > best_gain + TIE:
            best = (column, gain, low, high)
            best_gain = gain
    return best


class ID3(TreeClassifier):
    """Quinlan's ID3: information gain, a branch for each category, and no pruning.

    The original takes only complete, categorical data. Here a numeric column is cut at a midpoint,
    and a row without a value follows the heaviest branch.

    Parameters
    ----------
    max_depth : the most tests on a path.
    min_samples_split : a node with fewer rows is a leaf.
    min_gain : a node is a leaf if no test gains this many bits, or if none gains any.
    """

    def __init__(
        self, max_depth: int | None = None, min_samples_split: int = 2, min_gain: float = 0.0
    ) -> None:
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_gain = min_gain

    def _grow(self, training: Training, labels: Labels) -> Node:
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_number("min_gain", self.min_gain, least=0)
        return grow(training, self._choose, self.max_depth, self.min_samples_split)

    def _choose(self, sample: Sample) -> Split | None:
        column, gain, low, high = best_test(sample.data)
        if gain < max(self.min_gain, NO_GAIN):
            return None
        n_categories = sample.data.n_categories.item(column)
        return Split(column, n_categories) if n_categories >= 0 else Split.between(column, low, high)
