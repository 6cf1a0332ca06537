"""Numbers that say how good a classifier's answers are. Most start from the confusion matrix."""

import numpy as np
import pandas as pd


def confusion_matrix(actual: np.ndarray, predicted: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """`matrix[i, j]` counts the rows of class i that were given class j."""
    i, j = pd.Index(classes).get_indexer(actual), pd.Index(classes).get_indexer(predicted)
    if len(i) != len(j) or (i < 0).any() or (j < 0).any():
        raise ValueError("Give one prediction for each row, and list every label in `classes`.")
    matrix = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(matrix, (i, j), 1)
    return matrix


def share(part: float, whole: float) -> float:
    """part / whole; NaN when there is no whole to take a share of."""
    return float(part / whole) if whole else np.nan


def accuracy(matrix: np.ndarray) -> float:
    """The share of rows on the diagonal. The error rate is 1 minus this."""
    return share(np.trace(matrix), matrix.sum())


def kappa(matrix: np.ndarray) -> float:
    """Cohen's kappa: how much of the way from guessing (0) to perfect (1) the classifier has come."""
    p_o = accuracy(matrix)  # the observed agreement
    p_e = matrix.sum(axis=1) @ matrix.sum(axis=0) / matrix.sum() ** 2  # the agreement expected by chance
    return share(p_o - p_e, 1 - p_e)


def rates(matrix: np.ndarray, positive: int) -> dict[str, float]:
    """How well class number `positive` is told from all the rest. Recall is also called sensitivity."""
    tp = matrix[positive, positive]
    fn = matrix[positive, :].sum() - tp
    fp = matrix[:, positive].sum() - tp
    tn = matrix.sum() - tp - fn - fp
    return {
        "precision": share(tp, tp + fp),
        "recall": share(tp, tp + fn),
        "specificity": share(tn, tn + fp),
        "false_positive_rate": share(fp, tn + fp),
    }


def f_measure(precision: float, recall: float, alpha: float = 0.5) -> float:
    """The harmonic mean of the two, with weight `alpha` on precision. 0.5 gives F1 = 2PR / (P + R)."""
    if precision == 0 or recall == 0:
        return 0.0
    return precision * recall / ((1 - alpha) * precision + alpha * recall)


def roc_curve(is_positive: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The false- and true-positive rates of "positive if score >= threshold", and the falling thresholds."""
    if np.all(is_positive) or not np.any(is_positive) or np.isnan(scores).any():
        raise ValueError("A ROC curve needs both positive and negative rows, and a score for each.")
    levels, level_of_row = np.unique(scores, return_inverse=True)  # rows that tie move together
    positives = np.bincount(level_of_row, weights=is_positive)
    negatives = np.bincount(level_of_row) - positives
    tp = np.append(0, positives[::-1].cumsum())
    fp = np.append(0, negatives[::-1].cumsum())
    return fp / fp[-1], tp / tp[-1], np.append(np.inf, levels[::-1])


def auc(is_positive: np.ndarray, scores: np.ndarray) -> float:
    """The area under the ROC curve: the chance that a positive row outscores a negative, a tie being half."""
    fpr, tpr, _ = roc_curve(is_positive, scores)
    return float(np.trapezoid(tpr, fpr))


def cost_threshold(cost_fp: float, cost_fn: float) -> float:
    """The probability of the positive class above which answering "positive" is the cheaper bet."""
    return cost_fp / (cost_fp + cost_fn)


def cheapest_threshold(is_positive: np.ndarray, scores: np.ndarray, cost_fp: float, cost_fn: float) -> float:
    """The threshold that costs least on these rows, for scores that are not true probabilities."""
    fpr, tpr, thresholds = roc_curve(is_positive, scores)
    positive_share = np.mean(is_positive)
    cost = cost_fp * fpr * (1 - positive_share) + cost_fn * (1 - tpr) * positive_share
    return float(thresholds[cost.argmin()])


def wilson_interval(accuracy: float, n: int, z: float = 1.96) -> tuple[float, float]:
    """The true accuracies that could well give this one on n test rows. z = 1.96 is for 95% confidence."""
    centre = (accuracy + z**2 / (2 * n)) / (1 + z**2 / n)
    reach = z * np.sqrt(accuracy * (1 - accuracy) / n + z**2 / (4 * n**2)) / (1 + z**2 / n)
    return max(0.0, float(centre - reach)), min(1.0, float(centre + reach))
