"""Putting numeric columns on one scale. Every method computes (x - centre) / spread."""

from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_choice
from ..tables.table import Table
from .columns import known_values
from .frames import FrameTransformer


def z_score(x: np.ndarray) -> tuple[float, float]:
    """The centre and spread that give a mean of 0 and a standard deviation of 1."""
    return x.mean(), x.std()


def min_max(x: np.ndarray) -> tuple[float, float]:
    """The centre and spread that take the least value to 0 and the greatest to 1."""
    return x.min(), x.max() - x.min()


def decimal(x: np.ndarray) -> tuple[float, float]:
    """No centre, and the least power of ten that brings every value between -1 and 1."""
    largest = np.abs(x).max()
    if largest == 0:
        return 0.0, 1.0
    digits = np.floor(np.log10(largest)) + 1
    return 0.0, 10**digits


def median_iqr(x: np.ndarray) -> tuple[float, float]:
    """The median and the width of the middle half, which outliers cannot move."""
    q1, median, q3 = np.percentile(x, [25, 50, 75])
    return median, q3 - q1


METHODS = {method.__name__: method for method in (z_score, min_max, decimal, median_iqr)}


def centres_and_spreads(values: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Those of each column. One that has no spread, or only rounding error, is shifted but not divided."""
    centres, spreads = np.zeros(values.shape[1]), np.ones(values.shape[1])
    for j, x in enumerate(known_values(values)):
        if len(x) > 0:
            centres[j], spreads[j] = METHODS[method](x)
    return centres, np.where(spreads > 1e-14 * np.abs(centres), spreads, 1.0)


class Scaler(FrameTransformer):
    """Rescale numeric columns. Missing values stay missing, and new values may fall outside the old range.

    Parameters
    ----------
    method : "z_score", "min_max", "decimal" or "median_iqr".
    columns : the columns to scale; all the numeric ones unless given.
    """

    def __init__(self, method: str = "z_score", columns: Any = None) -> None:
        self.method = method
        self.columns = columns

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        require_choice("method", self.method, METHODS)
        self.centre_, self.spread_ = centres_and_spreads(table.values, self.method)
        return self.columns_

    def _apply(self, table: Table, frame: pd.DataFrame) -> np.ndarray:
        return (table.values - self.centre_) / self.spread_
