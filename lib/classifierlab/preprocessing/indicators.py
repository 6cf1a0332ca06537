"""One-hot encoding, for learners that take only numbers."""

from typing import Any

import numpy as np
import pandas as pd

from ..tables.encoding import one_hot, one_hot_names
from ..tables.table import Table
from .frames import FrameTransformer


class OneHot(FrameTransformer):
    """Replace nominal columns by a 0/1 column for each category. A missing or unseen category is all zeros.

    Parameters
    ----------
    columns : the columns to encode; all the nominal ones unless given.
    """

    _kinds = ("nominal",)

    def __init__(self, columns: Any = None) -> None:
        self.columns = columns

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        return one_hot_names(table.schema)

    def _apply(self, table: Table, frame: pd.DataFrame) -> np.ndarray:
        return one_hot(table)
