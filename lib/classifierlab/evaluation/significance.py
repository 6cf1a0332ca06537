"""Could the difference between two classifiers be luck? All the tests are two-sided."""

import numpy as np
from scipy import stats


def standard_error(differences: np.ndarray, test_to_train: float) -> float:
    """The standard error of the mean difference, widened for training sets that overlap."""
    if len(differences) < 2:
        raise ValueError("A t-test needs the scores of at least two folds. For one test set, use mcnemar.")
    return float(np.sqrt(np.var(differences, ddof=1) * (1 / len(differences) + test_to_train)))


def paired_t_test(a: np.ndarray, b: np.ndarray, test_to_train: float) -> tuple[float, float]:
    """t and p for two classifiers' scores on the same folds, with Nadeau and Bengio's correction.

    `test_to_train` is test rows over training rows: 1/9 for ten folds. Pass 0 for the plain test.
    """
    differences = np.subtract(a, b)
    mean, error = differences.mean(), standard_error(differences, test_to_train)
    if error == 0:  # the same difference in every fold
        return (0.0, 1.0) if mean == 0 else (float(np.sign(mean) * np.inf), 0.0)
    t = mean / error
    return float(t), float(2 * stats.t.sf(abs(t), df=len(differences) - 1))


def mcnemar(a_right: np.ndarray, b_right: np.ndarray) -> float:
    """The exact p for one test set: where just one of the two is right, is it a coin toss which?"""
    only_a = np.count_nonzero(np.greater(a_right, b_right))
    only_b = np.count_nonzero(np.greater(b_right, a_right))
    return min(1.0, float(2 * stats.binom.cdf(min(only_a, only_b), only_a + only_b, 0.5)))


def holm(p_values: np.ndarray) -> np.ndarray:
    """Raise m p-values for having had m tries: the smallest times m, the next times m - 1, and so on."""
    order = np.argsort(p_values)
    raised = np.sort(p_values) * np.arange(len(order), 0, -1)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(raised)  # a larger p never overtakes a smaller one
    return np.minimum(adjusted, 1)
