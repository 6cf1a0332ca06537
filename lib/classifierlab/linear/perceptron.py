"""The perceptron: add each misclassified row to the weights, or subtract it, until none is left.

numba's `njit` compiles `epoch` to machine code, and with it the functions marked `register_jitable`.
"""

import warnings
from typing import Any, Self

import numpy as np
from numba import njit
from numba.extending import register_jitable
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from ..parameters import require_count
from . import sparse_perceptron
from .online import MistakeDriven, one_vs_rest, shuffled


def with_bias(X: np.ndarray) -> np.ndarray:
    """Put an input that is always 1 in front of every row."""
    inputs = np.ones((len(X), X.shape[1] + 1))
    inputs[:, 1:] = X
    return inputs


@register_jitable(inline="always")
def score(w: np.ndarray, x: np.ndarray) -> float:
    """The dot product of the weights and one row."""
    total = 0.0
    for j in range(len(w)):
        total += w[j] * x[j]
    return total


@register_jitable(inline="always")
def learn(w: np.ndarray, x: np.ndarray, y: float) -> bool:
    """Show the perceptron row x, of class y = +1 or -1. On a mistake, change w and return True."""
    mistake = y * score(w, x) <= 0
    if mistake:
        for j in range(len(w)):
            w[j] += y * x[j]
    return mistake


@njit(cache=True, nogil=True, fastmath={"reassoc"})  # lets the processor add up a score in any order
def epoch(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Learn from every row in turn, and mark the rows that were mistakes."""
    wrong = np.zeros(len(y), dtype=np.bool_)
    for i in range(len(y)):
        wrong[i] = learn(w, X[i], y[i])
    return wrong


def train(X: np.ndarray, y: np.ndarray, max_epochs: int = 100) -> tuple[np.ndarray, list]:
    """Run epochs until one has no mistake. Return the weights, and each epoch's misclassified rows."""
    w = np.zeros(X.shape[1])
    history = []
    for _ in range(max_epochs):
        wrong = epoch(w, X, y)
        history.append(np.flatnonzero(wrong))
        if not wrong.any():
            break
    return w, history


def average_weights(X: Any, y: np.ndarray, history: list) -> np.ndarray:
    """The mean of w over all steps of training: an update counts in every step from its own to the last.

    X is without the input that is always 1.
    """
    n_steps = len(history) * len(y)
    steps_counted = np.zeros(len(y))
    for number, rows in enumerate(history):
        steps_counted[rows] += n_steps - (number * len(y) + rows)
    updates = y * steps_counted
    return np.append(updates.sum(), X.T @ updates) / n_steps


class Perceptron(MistakeDriven):
    """Rosenblatt's perceptron, one-vs-rest when there are more than two classes.

    Nominal columns are one-hot encoded. Numbers are taken as they are, so standardise them first.

    Parameters
    ----------
    max_epochs : the most passes over the rows.
    average : keep the mean of the weights over all steps, the remedy for classes that overlap.
    shuffle : put the rows in one random order, drawn from `random_state`, before training.
    """

    def __init__(
        self,
        max_epochs: int = 100,
        average: bool = False,
        shuffle: bool = False,
        random_state: int | None = 0,
    ) -> None:
        self.max_epochs = max_epochs
        self.average = average
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Learn the weights. Warns if it stops at `max_epochs` on weights that were still changing."""
        require_count("max_epochs", self.max_epochs)
        vectors, labels = self._learn_vectors(X, y)
        if self.shuffle:
            vectors, labels = shuffled(vectors, labels, self.random_state)
        is_sparse = sparse.issparse(vectors)
        inputs = vectors if is_sparse else with_bias(vectors)

        weights, self.mistakes_ = [], []
        for signs in one_vs_rest(labels):
            if is_sparse:
                w, history = sparse_perceptron.train(inputs, signs, self.max_epochs)
            else:
                w, history = train(inputs, signs, self.max_epochs)
            weights.append(average_weights(vectors, signs, history) if self.average else w)
            self.mistakes_.append([len(rows) for rows in history])
        self.intercept_, self.coef_ = np.array(weights)[:, 0], np.array(weights)[:, 1:]

        if not self.converged_ and not self.average:
            advice = "Standardise the columns. If the classes overlap, use average=True."
            warnings.warn(f"{self.report()}\n{advice}", ConvergenceWarning, stacklevel=2)
        return self
