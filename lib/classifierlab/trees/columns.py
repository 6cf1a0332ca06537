"""Which columns CART may test at a node: all, or a few drawn at random, as in a forest (lesson 13)."""

from collections.abc import Iterable
from math import isqrt, log2
from numbers import Integral

import numpy as np

from .sample import Sample


def columns_to_try(sample: Sample, n_drawn: int, reuse: bool) -> Iterable[np.ndarray]:
    """All the columns at once; or a few at random, and a few more if those cannot divide the rows."""
    n_columns = len(sample.data.X)
    columns = np.arange(n_columns)
    if not reuse:
        columns = np.delete(columns, [column for column, _ in sample.path])
    if n_drawn >= n_columns:
        return [columns]
    shuffled = sample.rng.permutation(columns)
    return (np.sort(shuffled[start : start + n_drawn]) for start in range(0, len(shuffled), n_drawn))


def count_to_draw(wanted: int | float | str | None, n: int) -> int:
    """How many of n columns the parameter `max_features` asks for."""
    if wanted in (None, "sqrt", "log2"):
        return {None: n, "sqrt": isqrt(n), "log2": max(1, int(log2(n)))}[wanted]
    if isinstance(wanted, Integral) and int(wanted) >= 1:
        return int(wanted)
    if isinstance(wanted, float) and 0 < wanted <= 1:
        return max(1, int(wanted * n))
    raise ValueError(f"max_features must be a count, a fraction, 'sqrt', 'log2' or None; it is {wanted!r}.")
