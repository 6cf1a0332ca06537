"""Turning the answers of many classifiers into one."""

import numpy as np

from ..neighbours.voting import count_votes


def ballot(predicted: np.ndarray, n_classes: int) -> np.ndarray:
    """One member's votes, as `[row, class]`: 1 for the class number that it predicts, 0 for the others."""
    return np.eye(n_classes).take(predicted, axis=0)


def tally(predictions: np.ndarray, n_classes: int, weights: np.ndarray | None = None) -> np.ndarray:
    """The votes for each `[row, class]`, from class numbers `predictions[member, row]`."""
    classes = np.transpose(predictions)  # the members are each row's voters, as the neighbours are in kNN
    if weights is None:
        weights = np.ones(len(predictions))
    return count_votes(classes, np.broadcast_to(weights, classes.shape), n_classes)


def vote(predictions: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
    """Each row's winner among the labels `predictions[member, row]`. A tie goes to the first when sorted."""
    classes = np.unique(predictions)
    votes = tally(np.searchsorted(classes, predictions), len(classes), weights)
    return classes[votes.argmax(axis=1)]
