"""Choosing attributes: by testing each one against the class, or by trying subsets on a classifier."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from ..evaluation.cv_option import make_splits
from ..evaluation.parallel import warning_once
from ..evaluation.progress import progress_bar
from ..evaluation.validation import cross_validate
from ..parameters import require_choice, require_count, require_number
from ..tables.labels import encode_labels
from ..tables.table import Table
from .frames import FrameTransformer
from .search import exhaustive_search, stepwise_search

MAX_EXHAUSTIVE_COLUMNS = 12
STEPS = {"forward": (1, 0), "backward": (0, 1), "combined": (1, 1)}


def chi_square(counts: np.ndarray) -> tuple[float, int]:
    """How far `counts[value, class]` is from what independence would give, and the degrees of freedom."""
    counts = counts[counts.any(axis=1)]  # leave out values that never occur
    counts = counts[:, counts.any(axis=0)]  # and classes that never occur
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    statistic = np.sum((counts - expected) ** 2 / expected)
    n_values, n_classes = counts.shape
    return float(statistic), (n_values - 1) * (n_classes - 1)


def _categories_of(cells: np.ndarray, nominal: bool, bins: int) -> np.ndarray:
    """Codes from 0. Numbers go into bins of about equal depth, and missing is a category of its own."""
    known = ~np.isnan(cells)
    codes = np.zeros(len(cells), dtype=int)
    if nominal:
        codes[known] = 1 + cells[known]
    elif known.any():
        codes[known] = 1 + (stats.rankdata(cells[known]) - 0.5) * bins // known.sum()
    return codes


class Selector(FrameTransformer):
    """Keeps the columns in `selected_` as they are, and drops the others that it judged."""

    _kinds = ("numeric", "nominal")
    _needs_labels = True
    selected_: list

    def _apply(self, table: Table, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[self.selected_]


class IndependenceSelector(Selector):
    """Keep the columns that a chi-square test finds related to the class; if none is, the likeliest one.

    Parameters
    ----------
    alpha : keep a column if its p-value, in `p_values_`, is below this.
    n_attributes : instead, keep this many with the least p-values.
    bins : how many ranges a numeric column is cut into for the test.
    """

    def __init__(self, alpha: float = 0.05, n_attributes: int | None = None, bins: int = 5) -> None:
        self.alpha = alpha
        self.n_attributes = n_attributes
        self.bins = bins

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        require_number("alpha", self.alpha, above=0)
        require_count("bins", self.bins, least=2)
        labels, tests = encode_labels(y), []
        for attribute, cells in zip(table.schema, table.columns):
            codes = _categories_of(cells, attribute.nominal, self.bins)
            counts = np.zeros((codes.max() + 1, len(labels.classes)))
            np.add.at(counts, (codes, labels.codes), 1)
            tests.append(chi_square(counts))
        statistic, freedom = np.array(tests).T
        p = np.where(freedom > 0, stats.chi2.sf(statistic, freedom), 1.0)
        self.p_values_ = pd.Series(p, index=self.columns_)
        count = max(1, np.count_nonzero(p < self.alpha)) if self.n_attributes is None else self.n_attributes
        require_count("n_attributes", count)
        ranking = np.lexsort((freedom - statistic, p))  # on much data, many p-values round to 0
        self.selected_ = [self.columns_[j] for j in sorted(ranking[:count])]
        return self.selected_


class SearchSelector(Selector):
    """Keep the subset on which a classifier does best, by cross-validation inside the training rows.

    `scores_` has the accuracy of each subset tried. The best of many is flattering, so do not report it.

    Parameters
    ----------
    estimator : the classifier or pipeline that judges a subset.
    search : "forward", "backward", "combined", "exhaustive", or (j, k) to add j and drop k in each round.
    cv, random_state, progress : as in `cross_validate`. Every subset meets the same folds.
    """

    def __init__(
        self,
        estimator: Any,
        search: str | tuple[int, int] = "forward",
        cv: Any = 5,
        random_state: int | None = 0,
        progress: bool = True,
    ) -> None:
        self.estimator = estimator
        self.search = search
        self.cv = cv
        self.random_state = random_state
        self.progress = progress

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        steps = self._steps()
        splits = make_splits(self.cv, frame, y, None, 1, self.random_state)
        options: dict = {"random_state": self.random_state, "probabilities": False, "progress": False}
        self.scores_: dict[tuple, float] = {}

        def score(subset: frozenset) -> float:
            names = [name for name in self.columns_ if name in subset]
            if tuple(names) not in self.scores_:
                result = cross_validate(self.estimator, frame[names], y, splits, **options)
                self.scores_[tuple(names)] = result.accuracy
                bar.update()
            return self.scores_[tuple(names)]

        with progress_bar(show=self.progress) as bar, warning_once():
            columns = self.columns_
            best = stepwise_search(score, columns, *steps) if steps else exhaustive_search(score, columns)
        self.selected_ = [name for name in columns if name in best]
        return self.selected_

    def _steps(self) -> tuple[int, int] | None:
        """How many columns a round adds and drops; None for the exhaustive search."""
        if isinstance(self.search, tuple | list) and len(self.search) == 2:
            add, drop = self.search
            require_count("The number of columns to add", add, least=0)
            require_count("The number of columns to drop", drop, least=0 if add else 1)
            return add, drop
        require_choice("search, unless it is a pair (j, k),", self.search, [*STEPS, "exhaustive"])
        if self.search == "exhaustive" and len(self.columns_) > MAX_EXHAUSTIVE_COLUMNS:
            raise ValueError(
                f"An exhaustive search takes at most {MAX_EXHAUSTIVE_COLUMNS} columns, as each one doubles "
                f"the work, but X has {len(self.columns_)}. Use search='forward'."
            )
        return STEPS.get(str(self.search))
