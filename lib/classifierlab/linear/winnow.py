"""Winnow: on a mistake, multiply or divide the weights of the inputs that were on.

Most inputs are off in most rows, so X is a sparse matrix here: it stores only the inputs that are on.
"""

from typing import Any, Self

import numpy as np
from numba import njit
from numba.extending import register_jitable
from scipy import sparse

from ..parameters import require_count, require_number
from .binary import binarise, binary_names, choose_cuts
from .online import MistakeDriven, nonzeros, one_vs_rest, shuffled

MAX_WEIGHT = 1e250  # balanced weights grow without end when classes overlap, and floats stop near 1e308


@register_jitable(inline="always")
def learn(w: np.ndarray, x: np.ndarray, y: float, threshold: float, alpha: float) -> bool:
    """Show Winnow row x, of class y = +1 or -1. On a mistake, change w and return True."""
    total = 0.0
    for j in range(len(w)):
        total += w[j] * x[j]
    mistake = (total > threshold) != (y > 0)
    if mistake:
        for j in range(len(w)):
            if y * x[j] > 0:
                w[j] *= alpha  # promotion
            elif y * x[j] < 0:
                w[j] /= alpha  # demotion
    return mistake


def with_bias(X: sparse.csr_array) -> sparse.csr_array:
    """Put an input that is always 1 in front of every row."""
    return sparse.hstack([sparse.csr_array(np.ones((X.shape[0], 1))), X], format="csr")


def with_negatives(X: sparse.csr_array) -> sparse.csr_array:
    """Balanced Winnow is Winnow on these inputs: each has one weight that counts for, and one against."""
    return sparse.hstack([X, -X], format="csr")


@njit(cache=True, nogil=True)
def epoch(w: np.ndarray, X: tuple, y: np.ndarray, threshold: float, alpha: float) -> np.ndarray:
    """Learn from every row of `nonzeros(X)` in turn, and mark the rows that were mistakes."""
    values, columns, starts = X
    wrong = np.zeros(len(y), dtype=np.bool_)
    for i in range(len(y)):
        on = columns[starts[i] : starts[i + 1]]  # `learn` need see only the inputs that are on
        weights = w[on]
        wrong[i] = learn(weights, values[starts[i] : starts[i + 1]], y[i], threshold, alpha)
        if wrong[i] and (weights < MAX_WEIGHT).all():
            w[on] = weights
    return wrong


def train(
    X: sparse.csr_array, y: np.ndarray, threshold: float, alpha: float, max_epochs: int
) -> tuple[np.ndarray, list]:
    """Run epochs until one has no mistake. Return the best weights that any epoch ended with, and each
    epoch's misclassified rows."""
    rows = nonzeros(X)
    w, history, fewest = np.ones(X.shape[1]), [], np.inf
    for _ in range(max_epochs):
        wrong = epoch(w, rows, y, threshold, alpha)
        history.append(np.flatnonzero(wrong))
        errors = np.sum((X @ w > threshold) != (y > 0))
        if errors <= fewest:
            pocket, fewest = w.copy(), errors
        if not wrong.any():
            break
    return pocket, history


class Winnow(MistakeDriven):
    """Littlestone's Winnow, one-vs-rest when there are more than two classes.

    Nominal columns are one-hot encoded, word counts are read as present or absent, and measurements are cut
    at their training octiles; `inputs_` names the results. If it does not converge, it keeps its best epoch.

    Parameters
    ----------
    alpha : the factor of a promotion or demotion, above 1.
    threshold : a weighted sum above this means yes. None is the number of inputs in plain Winnow; balanced
        Winnow then starts from 1 and learns its own, through an input that is always on.
    balanced : let an input count against a class. In plain Winnow it can only count for it.
    max_epochs : the most passes over the rows.
    shuffle : put the rows in one random order, drawn from `random_state`, before training.
    """

    def __init__(
        self,
        alpha: float = 2.0,
        threshold: float | None = None,
        balanced: bool = True,
        max_epochs: int = 30,
        shuffle: bool = True,
        random_state: int | None = 0,
    ) -> None:
        self.alpha = alpha
        self.threshold = threshold
        self.balanced = balanced
        self.max_epochs = max_epochs
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the weights. If balanced, `coef_` is each input's weight for, less its weight against."""
        require_number("alpha", self.alpha, above=1)
        require_count("max_epochs", self.max_epochs)
        if self.threshold is not None:
            require_number("threshold", self.threshold, above=-np.inf if self.balanced else 0)
        vectors, labels = self._learn_vectors(X, y)
        self.cuts_ = choose_cuts(vectors)
        inputs = binarise(vectors, self.cuts_)
        if self.shuffle:
            inputs, labels = shuffled(inputs, labels, self.random_state)
        n = inputs.shape[1]
        usual_threshold = 1 if self.balanced else n
        self.threshold_ = float(usual_threshold if self.threshold is None else self.threshold)
        biased = self.balanced and self.threshold is None
        if biased:
            inputs = with_bias(inputs)
        if self.balanced:
            inputs = with_negatives(inputs)

        weights, self.mistakes_ = [], []
        for signs in one_vs_rest(labels):
            w, history = train(inputs, signs, self.threshold_, float(self.alpha), self.max_epochs)
            weights.append(np.subtract(*np.split(w, 2)) if self.balanced else w)
            self.mistakes_.append([len(rows) for rows in history])
        self.coef_ = np.array([w[1:] if biased else w for w in weights])
        self.intercept_ = np.array([w[0] if biased else 0 for w in weights]) - self.threshold_
        return self

    @property
    def inputs_(self) -> list[str]:
        """The name of the yes-or-no input that each column of `coef_` weighs."""
        return binary_names(super().inputs_, self.cuts_)

    def _query_vectors(self, X: Any) -> sparse.csr_array:
        return binarise(super()._query_vectors(X), self.cuts_)
