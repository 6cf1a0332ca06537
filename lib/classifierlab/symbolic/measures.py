"""How unlike two cells are. `space.py` adds these up into the dissimilarity of two objects."""

# mypy: disable-error-code="index, return-value"

import numpy as np
from scipy.spatial.distance import cdist

from .algebra import join, meet, size


def ichino_yaguchi(a: tuple | set, b: tuple | set, gamma: float = 0.5) -> float:
    """φ: the part of the join outside the meet, less `gamma` times the parts that only one cell covers."""
    joined, shared = size(join(a, b)), size(meet(a, b))
    return joined - shared + gamma * (2 * shared - (size(a) + size(b)))


def hausdorff(a: tuple, b: tuple) -> float:
    """The furthest that a point of either interval lies from the other interval."""
    return np.maximum(abs(a[0] - b[0]), abs(a[1] - b[1]))


def ratio(part: float, whole: float) -> float:
    """part / whole, where nothing out of nothing counts as 0."""
    return part / np.where(whole == 0, 1, whole)


def gowda_diday(a: tuple | set, b: tuple | set, domain_size: float) -> float:
    """The differences in position, span and content, added up. It is not a metric."""
    joined, shared = size(join(a, b)), size(meet(a, b))
    position = abs(a[0] - b[0]) / domain_size if isinstance(a, tuple) else 0
    span = ratio(abs(size(a) - size(b)), joined)
    content = ratio(size(a) + size(b) - 2 * shared, joined)
    return position + span + content


def join_normalised(a: tuple | set, b: tuple | set, gamma: float = 0.5) -> float:
    """De Carvalho's φ / μ(a ⊕ b), which needs no domain."""
    return ratio(ichino_yaguchi(a, b, gamma), size(join(a, b)))


AGREEMENTS = {  # of the size m that two cells share, and the sizes x and y that each has alone
    "d1": lambda m, x, y: ratio(m, m + (x + y)),
    "d2": lambda m, x, y: ratio(2 * m, 2 * m + (x + y)),
    "d3": lambda m, x, y: ratio(m, m + 2 * (x + y)),
    "d4": lambda m, x, y: (ratio(m, m + x) + ratio(m, m + y)) / 2,
    "d5": lambda m, x, y: np.sqrt(ratio(m, m + x) * ratio(m, m + y)),
}


def disagreement(a: tuple | set, b: tuple | set, index: str = "d1") -> float:
    """1 minus one of De Carvalho's agreement indices. Cells that do not overlap score 1, near or far."""
    shared = size(meet(a, b))
    agreement = AGREEMENTS[index](shared, size(a) - shared, size(b) - shared)
    return (1 - agreement) * (size(join(a, b)) > 0)  # a join of size 0 means the same point twice


def total_variation(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """½ Σ |p − q|: the weight that must move to turn each row p of `P[cell, category]` into each row of Q."""
    return cdist(P, Q, "cityblock") / 2


def hellinger(P: np.ndarray, Q: np.ndarray) -> np.ndarray:
    """√(1 − Σ √(pq)) for each pair of rows, in a form that gives exactly 0 for equal weights."""
    return cdist(np.sqrt(P), np.sqrt(Q)) / np.sqrt(2)
