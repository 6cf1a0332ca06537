"""From a query's neighbours to its class. Every array has one row for each query, nearest neighbour first."""

import numpy as np


def distance_weights(distances: np.ndarray, weights: str = "uniform") -> np.ndarray:
    """Each neighbour's vote weight: 1, 1/d or 1/d². With 1/d or 1/d², any at distance 0 vote alone."""
    power = {"uniform": 0, "inverse": 1, "inverse_square": 2}[weights]
    with np.errstate(divide="ignore", over="ignore"):
        closeness = 1 / distances**power
    exact = np.isinf(closeness)
    return np.where(exact.any(axis=1, keepdims=True), exact, closeness)


def count_votes(classes: np.ndarray, weights: np.ndarray, n_classes: int) -> np.ndarray:
    """Add each voter's weight to its class, in `votes[query, class]`. Classes are 0, 1, 2, ..."""
    votes = np.zeros((len(classes), n_classes))
    queries = np.arange(len(classes))
    for voter in range(classes.shape[1]):
        votes[queries, classes[:, voter]] += weights[:, voter]
    return votes


def winners(votes: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The class with the most votes. Of classes that tie, the one with the nearest neighbour."""
    queries = np.arange(len(classes))
    votes_for_own_class = votes[queries[:, None], classes]
    return classes[queries, votes_for_own_class.argmax(axis=1)]  # argmax takes the first of equals
