"""CART: two-way tests chosen by the Gini index, found in SPRINT's presorted lists."""

from collections.abc import Callable
from copy import deepcopy
from math import isqrt, log2
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import clone
from sklearn.utils import Bunch

from ..parameters import require_choice, require_count, require_number
from ..tables.labels import Labels
from .classifier import TreeClassifier
from .growing import Sample, Training, grow
from .nodes import Node, Split
from .pruning import error_rate, prune_cost_complexity, weakest_links
from .scores import best_gini_test, gini

COSTS: dict[str, Callable] = {"gini": gini, "error": error_rate}


class Candidate(NamedTuple):
    """A test, and how far it lowers the Gini index of the node."""

    gain: float
    split: Split


def best_candidate(sample: Sample, allowed: np.ndarray, min_leaf: int = 1) -> Candidate | None:
    """The best test on the columns that `allowed` marks, if any of them can divide the rows."""
    column, gain, low, high, sides = best_gini_test(*sample.arrays(), allowed, min_leaf)
    if column < 0:
        return None
    return Candidate(gain, Split(column, sides=sides) if len(sides) else Split.between(column, low, high))


def gini_candidates(sample: Sample) -> list[Candidate]:
    """The best test of each column that has one, the best first. For choosers of your own."""
    columns = np.arange(len(sample.training.table.schema))
    found = [best_candidate(sample, columns == column) for column in columns]
    return sorted(filter(None, found), key=lambda candidate: -round(candidate.gain, 12))


class CART(TreeClassifier):
    """The tree of Breiman, Friedman, Olshen and Stone: `x <= threshold` and `x in subset`, by Gini index.

    A test is scored on the rows that have a value, and the others follow its heavier branch.

    Parameters
    ----------
    max_depth : the most tests on a path.
    reuse_attributes : if False, a column is tested at most once on a path, as in Andruszkiewicz's paper.
    min_samples_split : a node with fewer rows is a leaf.
    min_samples_leaf : a test must send this many rows each way.
    min_gain : a node is a leaf if no test lowers its Gini index by this much.
    ccp_alpha : the price of a leaf in cost-complexity pruning; 0 prunes nothing.
    ccp_cost : what that price is set against: "gini" as in scikit-learn, or "error" as in the book.
    max_features : how many columns to draw at each node: a count, a fraction, "sqrt" or "log2".
    random_state : the seed for those draws.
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

    def _grow(self, training: Training, labels: Labels) -> Node:
        require_count("min_samples_split", self.min_samples_split, least=2)
        require_count("min_samples_leaf", self.min_samples_leaf)
        require_number("min_gain", self.min_gain, least=0)
        require_number("ccp_alpha", self.ccp_alpha, least=0)
        require_choice("ccp_cost", self.ccp_cost, COSTS)
        everything, n_drawn = np.ones(self.n_features_in_, dtype=bool), self._n_drawn()

        def choose(sample: Sample) -> Split | None:
            allowed = everything
            if not self.reuse_attributes:
                allowed = everything.copy()
                allowed[[column for column, _ in sample.path]] = False
            if n_drawn < len(allowed):
                best = self._best_of_drawn(sample, allowed, n_drawn)
            else:
                best = best_candidate(sample, allowed, self.min_samples_leaf)
            return best.split if best and best.gain >= self.min_gain else None

        root = grow(training, choose, self.max_depth, self.min_samples_split)
        prune_cost_complexity(root, self.ccp_alpha, COSTS[self.ccp_cost])
        return root

    def _best_of_drawn(self, sample: Sample, allowed: np.ndarray, n_drawn: int) -> Candidate | None:
        """Draw columns at random, and draw again from the rest if none of them can divide the rows."""
        shuffled = sample.rng.permutation(allowed.nonzero()[0])
        for start in range(0, len(shuffled), n_drawn):
            drawn = np.zeros(len(allowed), dtype=bool)
            drawn[shuffled[start : start + n_drawn]] = True
            if best := best_candidate(sample, drawn, self.min_samples_leaf):
                return best
        return None

    def _n_drawn(self) -> int:
        wanted, n = self.max_features, self.n_features_in_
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
        alphas, _, costs, n_leaves = zip(*weakest_links(full.root_, COSTS[self.ccp_cost]))
        return Bunch(ccp_alphas=np.array(alphas), impurities=np.array(costs), n_leaves=np.array(n_leaves))

    def pruned_at(self, ccp_alpha: float) -> Self:
        """The tree that a fit with this larger `ccp_alpha` would give, without growing it again."""
        require_number("ccp_alpha", ccp_alpha, least=0)
        if ccp_alpha < self.ccp_alpha:
            raise ValueError(f"This tree is already pruned at {self.ccp_alpha}. Fit one with ccp_alpha=0.")
        root = deepcopy(self.root_)
        prune_cost_complexity(root, ccp_alpha, COSTS[self.ccp_cost])
        return self._with_root(root).set_params(ccp_alpha=ccp_alpha)
