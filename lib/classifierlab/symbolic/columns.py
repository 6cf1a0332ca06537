"""Faster forms of `size`, `join` and `meet`, for a whole column of cells at once.

Nothing new happens here. With these three, each formula of `measures.py` compares thousands of pairs of cells
in one call, some forty times as fast as a loop.
"""

from typing import Any, NamedTuple

import numpy as np

from .algebra import join, meet, size
from .cells import is_known


class Intervals(NamedTuple):
    """Many intervals. One whose low end is above its high end is empty."""

    low: np.ndarray
    high: np.ndarray


def stack(cells: list, places: dict | None) -> Any:
    """The cells as arrays. One that is missing or not applicable becomes empty.

    Intervals have no `places`. A set becomes a row of bits, in which `places[category]` is 1 if it holds it.
    """
    if places is None:
        bounds = np.array([cell if is_known(cell) else (np.inf, -np.inf) for cell in cells], dtype=float)
        return Intervals(*bounds.T.copy())
    n_words = len(places) // 64 + 1
    bits = [sum(1 << places[category] for category in cell) if is_known(cell) else 0 for cell in cells]
    words = np.frombuffer(b"".join(row.to_bytes(8 * n_words) for row in bits), dtype=np.uint64)
    return words.reshape(-1, n_words)


def pick(cells: Any, index: Any) -> Any:
    """Some stacked cells. An index shaped as a column makes a formula compare each with every other cell."""
    return Intervals(cells.low[index], cells.high[index]) if isinstance(cells, Intervals) else cells[index]


def stack_weights(cells: list, places: dict) -> np.ndarray:
    """Weighted sets as `weights[cell, category]`."""
    weights = np.zeros((len(cells), len(places)))
    for row, cell in zip(weights, cells):
        if is_known(cell):
            row[[places[category] for category in cell]] = list(cell.values())
    return weights


size.register(Intervals, lambda cells: np.maximum(cells.high - cells.low, 0))
join.register(Intervals, lambda a, b: Intervals(np.minimum(a[0], b[0]), np.maximum(a[1], b[1])))
meet.register(Intervals, lambda a, b: Intervals(np.maximum(a[0], b[0]), np.minimum(a[1], b[1])))

# The | and & of the plain `join` and `meet` already work on rows of bits.
size.register(np.ndarray, lambda bits: np.bitwise_count(bits).sum(axis=-1, dtype=float))
