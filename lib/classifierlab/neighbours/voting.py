"""From a query's neighbours to its class. Every array has one row for each query, nearest neighbour first."""

import numpy as np


def distance_weights(distances: np.ndarray, weights: str = "uniform") -> np.ndarray:
    """Each neighbour's say: 1, 1/d or 1/d². Those with an infinite say, at distance 0, vote alone."""
    power = {"uniform": 0, "inverse": 1, "inverse_square": 2}[weights]
    with np.errstate(divide="ignore", over="ignore"):
        say = 1 / distances**power
    exact = np.isinf(say)
    return np.where(exact.any(axis=1, keepdims=True), exact, say)


def count_votes(classes: np.ndarray, say: np.ndarray, n_classes: int) -> np.ndarray:
    """Add up the say of each class's neighbours into `votes[query, class]`. Classes are 0, 1, 2, ..."""
    votes = np.zeros((len(classes), n_classes))
    queries = np.arange(len(classes))[:, None]
    np.add.at(votes, (queries, classes), say)
    return votes


def winners(votes: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """The class with the most votes. Of classes that tie, the one with the nearest neighbour."""
    queries = np.arange(len(classes))
    votes_for_own_class = votes[queries[:, None], classes]
    return classes[queries, votes_for_own_class.argmax(axis=1)]  # argmax takes the first of equals
