"""The interquartile-range rule: a value is odd if it lies far outside the middle half of its column."""

from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_choice, require_number
from ..tables.table import Table
from .columns import known_values
from .frames import FrameTransformer


def iqr_fences(x: np.ndarray, factor: float) -> tuple[float, float]:
    """The limits that lie `factor` interquartile ranges below the first quartile and above the third."""
    q1, q3 = np.percentile(x, [25, 75])
    return q1 - factor * (q3 - q1), q3 + factor * (q3 - q1)


class OutlierRule(FrameTransformer):
    """Tame the values beyond the fences. A column whose middle half is one value has no fences.

    Parameters
    ----------
    factor : 3 finds Bényász's outliers, and 6 her extreme values. A box plot uses 1.5.
    action : "clip" moves a value to the fence; "missing" blanks it, for an `Imputer` to fill.
    columns : the columns to treat; all the numeric ones unless given.
    """

    def __init__(self, factor: float = 3.0, action: str = "clip", columns: Any = None) -> None:
        self.factor = factor
        self.action = action
        self.columns = columns

    def flags(self, X: Any) -> pd.DataFrame:
        """True for each cell beyond a fence, in the treated columns."""
        frame = self._query_frame(X)
        beyond = self._beyond(self._query_table(frame)) if self.columns_ else None
        return pd.DataFrame(beyond, index=frame.index, columns=self.columns_)

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        require_number("factor", self.factor, least=0)
        require_choice("action", self.action, ["clip", "missing"])
        fences = [iqr_fences(x, self.factor) if len(x) else (0, 0) for x in known_values(table.values)]
        low, high = np.transpose(fences)
        self.low_ = np.where(low < high, low, -np.inf)
        self.high_ = np.where(low < high, high, np.inf)
        return self.columns_

    def _beyond(self, table: Table) -> np.ndarray:
        return (table.values < self.low_) | (table.values > self.high_)

    def _apply(self, table: Table, frame: pd.DataFrame) -> np.ndarray:
        if self.action == "clip":
            return np.clip(table.values, self.low_, self.high_)
        return np.where(self._beyond(table), np.nan, table.values)
