"""Entropy and information gain (lesson 09), by which ID3 and C4.5 score a test."""

import numpy as np

from .compiling import arithmetic, compilable
from .counting import class_totals


@arithmetic
def entropy(counts: np.ndarray) -> float:
    """The bits needed to name the class of a row; `counts[class]` holds row weights."""
    total = counts.sum()
    bits = 0.0
    for count in counts:
        if count > 0:
            bits -= count / total * np.log2(count / total)
    return bits


@arithmetic
def conditional_entropy(counts: np.ndarray) -> float:
    """The entropy that is left, on average, after a test; `counts[branch, class]` holds row weights."""
    bits = 0.0
    for branch in counts:
        bits += branch.sum() * entropy(branch)
    return bits / counts.sum()


@compilable
def information_gain(counts: np.ndarray) -> float:
    """Bits of class entropy that a test removes; `counts[branch, class]` holds row weights."""
    return entropy(class_totals(counts)) - conditional_entropy(counts)


# The rest is only for speed: it scores the thresholds of a numeric column.

_X_LOG_X = np.arange(4096) * np.log2(np.arange(4096).clip(1))


@arithmetic
def split_entropy(left: np.ndarray, right: np.ndarray) -> float:
    """The conditional entropy of two branches, in a form that is quick enough to try every threshold.

    For a branch of n rows, n * entropy(counts) equals n log n minus the sum of count * log(count).
    """
    n_left = left.sum()
    n_right = right.sum()
    bits = x_log_x(n_left) + x_log_x(n_right)
    for c in range(len(left)):
        bits -= x_log_x(left[c]) + x_log_x(right[c])
    return bits / (n_left + n_right)


@arithmetic
def x_log_x(x: float) -> float:
    """x * log2(x). Logarithms are slow and most counts are small whole numbers, so those are looked up."""
    if x < len(_X_LOG_X) and x == int(x):
        return _X_LOG_X[int(x)]
    return x * np.log2(x)
