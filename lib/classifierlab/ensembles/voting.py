"""Turning the answers of many classifiers into one."""

import numpy as np


def ballot(predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """One member's votes, as `[row, class]`: 1 for the class number that it predicts, 0 for the others."""
    return np.eye(n_classes).take(predicted, axis=0)


def tally(predictions: np.ndarray, n_classes: int, weights: np.ndarray | None = None) -> np.ndarray:
    """The votes for each `[row, class]`, from class numbers `predictions[member, row]`."""
    if weights is None:
        weights = np.ones(len(predictions))
    votes = np.zeros((len(predictions[0]), n_classes))
    for predicted, weight in zip(predictions, weights, strict=True):
        votes += weight * ballot(predicted, n_classes)
    return votes


def vote(predictions: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Each row's winner among the labels `predictions[member, row]`. A tie goes to the first when sorted."""
    classes, numbers = np.unique(predictions, return_inverse=True)
    votes = tally(numbers.reshape(np.shape(predictions)), len(classes), weights)
    return classes[votes.argmax(axis=1)]
