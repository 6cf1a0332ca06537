"""A tree whose tests you choose yourself."""

import numpy as np

from ..tables.labels import Labels
from .cart import Candidate, best_candidate, grow
from .classifier import TreeClassifier
from .nodes import Node, Split
from .sample import Chooser, Sample, Training


def gini_candidates(sample: Sample) -> list[Candidate]:
    """CART's best test of each column that has one, the best first."""
    found = [best_candidate(sample, np.array([column])) for column in range(len(sample.names))]
    return sorted(filter(None, found), key=lambda candidate: -round(candidate.gain, 12))


class CustomTree(TreeClassifier):
    """A tree whose tests are chosen by your own function.

    Parameters
    ----------
    choose : is given the `Sample` at each node that is not pure, and returns a `Split`, or None for a leaf.
    max_depth : the most tests on a path.
    random_state : the seed of `sample.rng`.
    """

    def __init__(self, choose: Chooser, max_depth: int | None = None, random_state: int | None = 0) -> None:
        self.choose = choose
        self.max_depth = max_depth
        self.random_state = random_state

    def _grow(self, training: Training, labels: Labels) -> Node:
        def checked(sample: Sample) -> Split | None:
            split = self.choose(sample)
            if split is not None and not isinstance(split, Split):
                raise TypeError(
                    f"choose must return sample.split_on(...) or None, but it returned {split!r}."
                )
            return split

        return grow(training, checked, self.max_depth)
