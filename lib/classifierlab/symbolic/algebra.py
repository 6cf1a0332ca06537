"""Size, join, meet and description potential.

These take intervals and sets, unchecked. They are written with NumPy's `minimum` and `maximum`, so the same
lines work on one cell and on a whole column of cells (see `variables.py`).
"""

# mypy: disable-error-code="union-attr, call-overload"

import numpy as np
import pandas as pd


def size(cell: pd.Interval | set | np.ndarray) -> float:
    """μ: the length of an interval, or the number of categories in a set."""
    if hasattr(cell, "left"):
        return cell.right - cell.left
    if isinstance(cell, np.ndarray):  # many sets at once, with one bit for each category
        return np.bitwise_count(cell).sum(axis=0, dtype=float)
    return len(cell)


def join(a: pd.Interval | set, b: pd.Interval | set) -> pd.Interval | set:
    """a ⊕ b: the smallest cell that holds both. For intervals, that includes any gap between them."""
    if not hasattr(a, "left"):
        return a | b
    return type(a)(np.minimum(a.left, b.left), np.maximum(a.right, b.right), "both")


def meet(a: pd.Interval | set, b: pd.Interval | set) -> pd.Interval | set:
    """a ⊗ b: what the two cells share, which may be nothing."""
    if not hasattr(a, "left"):
        return a & b
    left, right = np.maximum(a.left, b.left), np.minimum(a.right, b.right)
    ends = "both" if np.all(left <= right) else "neither"  # (x, x), without its ends, is empty
    return type(a)(left, np.maximum(left, right), ends)


def potential(cells: list) -> float:
    """π: the volume of an object's box, which is the product of the sizes of its cells."""
    return np.prod([size(cell) for cell in cells], axis=0, dtype=float)
