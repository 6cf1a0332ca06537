"""Which columns CART may test at a node: all, or a few drawn at random, as in a forest (lesson 13)."""

from math import isqrt, log2
from numbers import Integral
from typing import NamedTuple

import numpy as np

from .compiling import compilable, shuffle
from .counting import sort_order, take
from .nodes import Path


class Draw(NamedTuple):
    """How many columns to draw, whether a path may test one twice, and the random numbers."""

    n_drawn: int
    reuse: bool
    rng: np.random.Generator


@compilable
def columns_to_try(n_columns: int, path: Path, draw: Draw) -> list[np.ndarray]:
    """All the columns at once; or a few at random, and a few more if those cannot divide the rows."""
    allowed = np.full(n_columns, 1)
    if not draw.reuse:
        for column, _ in path:
            allowed[column] = 0
    columns = allowed.nonzero()[0]
    if draw.n_drawn >= n_columns:
        return [columns]
    shuffle(columns, draw.rng)
    groups = [columns[start : start + draw.n_drawn] for start in range(0, len(columns), draw.n_drawn)]
    return [take(group, sort_order(group.astype(np.float64))) for group in groups]  # ties go to the first


def count_to_draw(wanted: int | float | str | None, n: int) -> int:
    """How many of n columns the parameter `max_features` asks for."""
    if wanted in (None, "sqrt", "log2"):
        return {None: n, "sqrt": isqrt(n), "log2": max(1, int(log2(n)))}[wanted]
    if isinstance(wanted, Integral) and int(wanted) >= 1:
        return int(wanted)
    if isinstance(wanted, float) and 0 < wanted <= 1:
        return max(1, int(wanted * n))
    raise ValueError(f"max_features must be a count, a fraction, 'sqrt', 'log2' or None; it is {wanted!r}.")
