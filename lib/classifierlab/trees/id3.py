"""ID3: ask the question whose answer tells most about the class."""

from math import isnan

from ..parameters import require_count, require_number
from ..tables.labels import Labels
from .classifier import TreeClassifier
from .growing import Sample, Training, grow
from .nodes import Node, Split
from .scores import EPS, best_gain_test


class ID3(TreeClassifier):
    """Quinlan's ID3: information gain, a branch for each category, and no pruning.

    The original takes only complete, nominal data. Here a numeric column is cut at a midpoint,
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
        column, gain, low, high = best_gain_test(*sample.arrays())
        if gain < max(self.min_gain, EPS):
            return None
        if isnan(low):
            return Split(column, sample.training.table.n_categories.item(column))
        return Split.between(column, low, high)
