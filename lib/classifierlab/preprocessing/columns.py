"""Finding the columns that a transformer should treat."""

from typing import Any

import numpy as np
import pandas as pd

from ..tables.columns import refuse_unusable
from ..tables.encoding import encode


def as_frame(X: Any) -> pd.DataFrame:
    """X as a DataFrame. The columns of an array are called x0, x1, ..."""
    if not isinstance(X, pd.DataFrame):
        table = encode(X)
        all_numeric = not any(attribute.nominal for attribute in table.schema)
        cells = table.values if all_numeric else np.asarray(X, dtype=object)
        return pd.DataFrame(cells, columns=[attribute.name for attribute in table.schema], copy=False)
    refuse_unusable(X)
    return X


def choose_columns(frame: pd.DataFrame, kinds: tuple[str, ...], asked: Any) -> list:
    """The names of the columns of these kinds: all of them, or those that the user asked for."""
    suitable = [name for name, dtype in frame.dtypes.items() if _kind(frame, name, dtype) in kinds]
    if asked is None:
        return suitable
    asked = [asked] if isinstance(asked, str) else list(asked)
    if wrong := [name for name in asked if name not in suitable]:
        raise ValueError(f"X has no {' or '.join(kinds)} column called {wrong[0]!r}. Choose from {suitable}.")
    return [name for name in suitable if name in asked]


def _kind(frame: pd.DataFrame, name: Any, dtype: Any) -> str:
    """Numeric, nominal, or other: dates, intervals and the like, which every transformer leaves alone."""
    if dtype.kind in "iuf":
        return "numeric"
    if dtype.kind == "b" or isinstance(dtype, pd.CategoricalDtype | pd.StringDtype):
        return "nominal"
    try:
        return "nominal" if encode(frame[[name]]).schema[0].nominal else "numeric"
    except TypeError:
        if {isinstance(cell, str) for cell in frame[name].dropna()} == {True, False}:
            raise  # text among numbers is a slip in the data, not another kind of column
        return "other"


def known_values(values: np.ndarray) -> list[np.ndarray]:
    """Each column of `values[row, column]`, without its missing values."""
    return [column[~np.isnan(column)] for column in values.T]
