"""The perceptron: add each misclassified row to the weights, or subtract it, until none is left."""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from ..parameters import require_count
from .online import MistakeDriven, one_vs_rest, shuffled, sparse_with_bias


def with_bias(X: np.ndarray) -> np.ndarray:
    """Put an input that is always 1 in front of every row."""
    inputs = np.ones((len(X), X.shape[1] + 1))
    inputs[:, 1:] = X
    return inputs


@njit(cache=True, nogil=True, inline="always")
def score(w: np.ndarray, x: np.ndarray) -> float:
    """The dot product of the weights and one row."""
    total = 0.0
    for j in range(len(w)):
        total += w[j] * x[j]
    return total


@njit(cache=True, nogil=True, inline="always")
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


@njit(cache=True, nogil=True)
def _epoch_on_nonzeros(
    w: np.ndarray, values: np.ndarray, columns: np.ndarray, starts: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """An input of 0 neither adds to the score nor changes its weight, so `learn` need not see it."""
    wrong, room = np.zeros(len(y), dtype=np.bool_), np.empty_like(w)
    for i in range(len(y)):
        present = columns[starts[i] : starts[i + 1]]
        weights = room[: len(present)]
        for j in range(len(present)):
            weights[j] = w[present[j]]
        wrong[i] = learn(weights, values[starts[i] : starts[i + 1]], y[i])
        if wrong[i]:
            w[present] = weights
    return wrong


def sparse_epoch(w: np.ndarray, X: sparse.csr_array, y: np.ndarray) -> np.ndarray:
    """`epoch` for a sparse matrix."""
    return _epoch_on_nonzeros(w, X.data, X.indices, X.indptr, y)


def train(X: np.ndarray, y: np.ndarray, max_epochs: int = 100, run_epoch: Callable | None = None) -> tuple:
    """Run epochs until one has no mistake. Return the weights, and each epoch's misclassified rows."""
    run_epoch = run_epoch or epoch  # the library has a second one, for rows that are mostly zeros
    w, history = np.zeros(X.shape[1]), []
    for _ in range(max_epochs):
        wrong = run_epoch(w, X, y)
        history.append(np.flatnonzero(wrong))
        if not wrong.any():
            break
    return w, history


def average_weights(X: Any, y: np.ndarray, history: list) -> np.ndarray:
    """The mean of w over all steps of training: an update counts in every step from its own to the last."""
    n_steps = len(history) * len(y)
    steps_counted = np.zeros(len(y))
    for number, rows in enumerate(history):
        steps_counted[rows] += n_steps - (number * len(y) + rows)
    return X.T @ (y * steps_counted) / n_steps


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
        run_epoch: Callable
        if sparse.issparse(vectors):
            inputs, run_epoch = sparse_with_bias(vectors), sparse_epoch
        else:
            inputs, run_epoch = with_bias(vectors), epoch

        weights, self.mistakes_ = [], []
        for signs in one_vs_rest(labels):
            w, history = train(inputs, signs, self.max_epochs, run_epoch)
            weights.append(average_weights(inputs, signs, history) if self.average else w)
            self.mistakes_.append([len(rows) for rows in history])
        self.intercept_, self.coef_ = np.array(weights)[:, 0], np.array(weights)[:, 1:]

        if not self.converged_ and not self.average:
            advice = "Standardise the columns. If the classes overlap, use average=True."
            warnings.warn(f"{self.report()}\n{advice}", ConvergenceWarning, stacklevel=2)
        return self
