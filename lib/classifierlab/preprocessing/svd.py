"""Fewer columns by the singular value decomposition: keep the directions in which the rows vary most."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg
from sklearn.utils import Tags

from ..parameters import require_count
from ..tables.encoding import refuse_missing_numbers
from ..tables.table import Table
from .frames import FrameTransformer
from .scaling import centres_and_spreads


def main_directions(M: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of Vᵀ in M = U Σ Vᵀ, strongest first, and each one's share of M's sum of squares."""
    _, sigma, directions = np.linalg.svd(M, full_matrices=False)
    largest = directions[np.arange(len(sigma)), np.abs(directions).argmax(axis=1)]
    directions *= np.sign(largest)[:, None]  # v and -v are equally right, so settle on one
    return directions, sigma**2 / (np.sum(sigma**2) or 1)


def how_many(shares: np.ndarray, wanted: float) -> int:
    """The fewest leading directions whose shares add up to `wanted`."""
    return int(np.argmax(shares.cumsum() >= wanted * shares.sum())) + 1


class SVD(FrameTransformer):
    """Centre the numeric columns, and replace them by `svd1`, `svd2`, ... Put `OneHot` first to use the rest.

    Parameters
    ----------
    n_components : the most directions to keep; or, below 1, the share of the variance to keep.
    scale : divide each column by its standard deviation first, or else the largest units take over.
    columns : the columns to replace; all the numeric ones unless given.
    """

    def __init__(self, n_components: float = 0.95, scale: bool = True, columns: Any = None) -> None:
        self.n_components = n_components
        self.scale = scale
        self.columns = columns

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        is_share = isinstance(self.n_components, Real) and 0 < self.n_components < 1
        if not is_share:
            require_count("n_components, unless it is a share between 0 and 1,", self.n_components)
        self.centre_, spread = centres_and_spreads(table.values, "z_score")
        self.spread_ = spread if self.scale else np.ones_like(spread)
        # R, of M = QR, has the same Σ and V as M, but no more rows than columns.
        _, R = linalg.qr(self._normalised(table), mode="raw", overwrite_a=True, check_finite=False)
        directions, self.shares_ = main_directions(R)
        count = how_many(self.shares_, self.n_components) if is_share else int(self.n_components)
        self.components_ = directions[:count]
        return [f"svd{i + 1}" for i in range(len(self.components_))]

    def _normalised(self, table: Table) -> np.ndarray:
        refuse_missing_numbers(table, "SVD")
        centred = table.values - self.centre_
        centred /= self.spread_
        return centred

    def _apply(self, table: Table, frame: pd.DataFrame) -> np.ndarray:
        return self._normalised(table) @ self.components_.T

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = False
        return tags
