"""Feature selection by the filter method: test each column against the class, with no classifier."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.utils import Tags

from ..parameters import require_count, require_number
from ..tables.labels import encode_labels, refuse_mismatch
from ..tables.table import Table
from .frames import FrameTransformer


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
    """Keeps the columns that a subclass's `_select` names, and drops the others that it judged."""

    _kinds = ("numeric", "nominal")

    def _select(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        raise NotImplementedError

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        if isinstance(y, pd.Series) and not self._named:
            y = y.reset_index(drop=True)  # an array has no index, so its rows are paired by position
        refuse_mismatch(frame, y, len(frame), len(encode_labels(y)))
        self.selected_ = self._select(table, frame, y)
        return self.selected_

    def _apply(self, table: Table, frame: pd.DataFrame) -> pd.DataFrame:
        return frame[self.selected_]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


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

    def _select(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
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
        return [self.columns_[j] for j in sorted(ranking[:count])]
