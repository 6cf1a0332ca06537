"""ID3 (lesson 09): test the attribute that tells most about the class, with a branch for each category."""

from ..parameters import require_count, require_number
from ..tables.labels import Labels
from .cart import ENTROPY, best_threshold, grow
from .classifier import TreeClassifier
from .compiling import compiled
from .counting import NodeData, column_counts, is_categorical
from .flat import FlatTree, flatten
from .information import information_gain
from .nodes import Path, Split, by_category
from .searching import Goal, Test

TIE = 1e-10  # gains that are this close differ only by rounding
NO_GAIN = 1e-6


@compiled
def best_test(data: NodeData) -> Test | None:
    """The test with the most information gain, if any has some.

    A numeric column is cut as in lesson 10, by CART's sweep, with entropy in place of Gini impurity.
    """
    best = None
    best_gain = 0.0
    for column in range(len(data.X)):
        test: Test | None
        if is_categorical(data, column):
            counts = column_counts(data, column)
            gain = information_gain(counts) * counts.sum() / data.total  # missing values gain nothing
            test = Test(gain, by_category(column, len(counts)))
        else:
            test = best_threshold(data, column, Goal(ENTROPY, best_gain, TIE, 1))
        if test is not None and test.gain > best_gain + TIE:
            best = test
            best_gain = test.gain
    return best


def choose(data: NodeData, path: Path, min_gain: float) -> Split | None:
    """The test for one node, or None for a leaf."""
    test = best_test(data)
    return test.split if test and test.gain >= max(min_gain, NO_GAIN) else None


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

    def _grow(self, data: NodeData, labels: Labels) -> FlatTree:
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_number("min_gain", self.min_gain, least=0)
        limits = self._limits(self.min_samples_split)
        return flatten(grow(data, choose, self.min_gain, limits))
