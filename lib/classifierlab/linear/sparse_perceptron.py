"""The perceptron for a sparse matrix, such as word counts. It finds the weights that `perceptron.py` finds.

An input of 0 adds nothing to the score and does not change its weight, so each row visits only the others.
X comes without the input that is always 1: `w[0]` is the bias, and `w[1 + j]` the weight of column j.
"""

import numpy as np
from numba import njit
from scipy import sparse

from .online import nonzeros


@njit(cache=True, nogil=True)
def epoch(
    w: np.ndarray, values: np.ndarray, columns: np.ndarray, starts: np.ndarray, y: np.ndarray
) -> np.ndarray:
    """Learn from every row in turn, and mark the rows that were mistakes."""
    wrong = np.zeros(len(y), dtype=np.bool_)
    for i in range(len(y)):
        score = w[0]
        for cell in range(starts[i], starts[i + 1]):
            score += w[1 + columns[cell]] * values[cell]
        wrong[i] = y[i] * score <= 0
        if wrong[i]:
            w[0] += y[i]
            for cell in range(starts[i], starts[i + 1]):
                w[1 + columns[cell]] += y[i] * values[cell]
    return wrong


def train(X: sparse.csr_array, y: np.ndarray, max_epochs: int) -> tuple[np.ndarray, list]:
    """Run epochs until one has no mistake. Return the weights, and each epoch's misclassified rows."""
    values, columns, starts = nonzeros(X)
    w = np.zeros(1 + X.shape[1])
    history = []
    for _ in range(max_epochs):
        history.append(np.flatnonzero(epoch(w, values, columns, starts, y)))
        if len(history[-1]) == 0:
            break
    return w, history
