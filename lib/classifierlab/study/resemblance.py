"""Do rows that share a value resemble one another, as the rows of one patient do?

Each measure is a share of variance, from 0 to 1: the intraclass correlation of a one-way analysis of
variance. Nothing here decides anything; `grouping.py` does.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

MOST_ROWS = 4000
MOST_ATTRIBUTES = 40
MOST_CATEGORIES = 8  # of each attribute, the commonest
CAPPED_MEAN = 0.68  # what is left of the mean of squared normal values, if capped at their 80th percentile
LEVEL = 1e-4  # strict, because every column is tested against every attribute


@dataclass(frozen=True)
class Resemblance:
    """How alike the rows are that share a value of one column."""

    values: int = 0
    rows_per_value: float = 1
    even: bool = False  # categories, unlike people, often have one huge value or many tiny ones
    in_some: float = 0  # in the attribute in which they are most alike
    in_most: float = 0  # in the median attribute
    in_class: float = 0
    one_class_each: bool = False


class Likeness:
    """The attributes and the class as numbers, ready to be compared within the values of any column."""

    def __init__(self, X: pd.DataFrame, y: pd.Series) -> None:
        chosen = X.sample(min(MOST_ATTRIBUTES, X.shape[1]), axis=1, random_state=0)
        blocks = [_as_numbers(column) for _, column in chosen.items()]
        self.names, self.numbers = chosen.columns, np.hstack(blocks)
        self.starts = np.cumsum([0, *(block.shape[1] for block in blocks[:-1])])  # of each attribute's block
        self.classes = pd.factorize(y)[0]
        self.class_means = pd.DataFrame(self.numbers).groupby(self.classes).mean().to_numpy()

    def of(self, column: pd.Series, groups: np.ndarray) -> Resemblance:
        """Rows with the same value that are already in one of `groups` count once."""
        codes = pd.factorize(column, sort=True)[0]
        rows = np.flatnonzero((codes >= 0) & ~pd.Series(codes * len(codes) + groups).duplicated())
        sizes = np.bincount(codes[rows], minlength=1)
        if len(sizes) < 3 or len(rows) - len(sizes) < 5:
            return Resemblance()
        rows, ordered = _sample(rows, codes), column.dtype.kind == "f"
        codes, classes, numbers = codes[rows], self.classes[rows], self.numbers[rows]

        # Being of one class does not count as being alike, so measure again without the class's mean.
        shares = np.minimum(
            _shares(numbers, self.starts, codes, ordered),
            _shares(numbers - self.class_means[classes], self.starts, codes, ordered),
        )[self.names != column.name]
        return Resemblance(
            values=len(sizes),
            rows_per_value=sizes.mean(),
            even=sizes.max() < 0.4 * sizes.sum() and np.median(sizes) >= 0.4 * sizes.mean(),
            in_some=shares.max(initial=0),
            in_most=float(np.median(shares)) if len(shares) else 0,
            in_class=_shares(np.eye(classes.max() + 1)[classes], np.array([0]), codes, ordered, cap=False)[0],
            one_class_each=bool((pd.Series(classes).groupby(codes).nunique() == 1).all()),
        )


def _as_numbers(column: pd.Series) -> np.ndarray:
    """Ranks, which outliers cannot upset; or a 0/1 column for each common category."""
    if column.dtype.kind == "f":
        return column.rank(pct=True).fillna(0.5).to_numpy()[:, None]
    common = column.value_counts().index[:MOST_CATEGORIES]
    return np.column_stack([column == value for value in common]).astype(float)


def _sample(rows: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """About MOST_ROWS of the rows: those of a run of neighbouring values, so that values still repeat."""
    if len(rows) <= MOST_ROWS:
        return rows
    rows = np.random.default_rng(0).permutation(rows)
    place = pd.Series(codes[rows]).groupby(codes[rows]).cumcount()
    rows = rows[place < max(10, MOST_ROWS // (codes.max() + 1))]
    rows = rows[np.argsort(codes[rows], kind="stable")]
    return rows[(len(rows) - min(len(rows), MOST_ROWS)) // 2 :][:MOST_ROWS]


def _shares(
    numbers: np.ndarray, starts: np.ndarray, codes: np.ndarray, ordered: bool, cap: bool = True
) -> np.ndarray:
    """For each attribute, the share of its variance that goes with the value; 0 if that could be luck.

    People aged 40 resemble one another, but also those aged 41. Patient 40 is nothing like patient 41.
    So if the values are `ordered`, only the jumps between neighbouring values count. With `cap`, one great
    jump, such as that of pensions at 65, counts no more than the common ones.
    """
    _, codes, sizes = np.unique(codes, return_inverse=True, return_counts=True)
    means = pd.DataFrame(numbers).groupby(codes).mean().to_numpy()
    n, k = len(codes), len(sizes)
    if n == k or k == 1:
        return np.zeros(len(starts))
    if ordered:
        weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
        squares = weights[:, None] * np.diff(means, axis=0) ** 2
        if cap:
            squares = np.minimum(squares, np.quantile(squares, 0.8, axis=0, method="lower")) / CAPPED_MEAN
        usual_size, freedom = 2 * weights.mean(), 2 * (k - 1) / 3  # neighbouring jumps share a mean
    else:
        squares = sizes[:, None] * (means - numbers.mean(axis=0)) ** 2
        usual_size, freedom = (n - (sizes**2).sum() / n) / (k - 1), k - 1
    between = np.add.reduceat(squares.sum(axis=0), starts) / (k - 1)
    within = np.add.reduceat(((numbers - means[codes]) ** 2).sum(axis=0), starts) / (n - k)
    total = np.add.reduceat(numbers.var(axis=0), starts)
    clear = (between > within * stats.f.isf(LEVEL, freedom, n - k)) & (total > 1e-9) & (between > 1e-9)
    share = (between - within) / usual_size / np.where(clear, total, 1)
    return np.where(clear, np.minimum(share, 1), 0)
