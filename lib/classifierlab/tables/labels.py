"""Class labels and row weights, checked and encoded once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d


@dataclass(eq=False)
class Labels:
    """`classes[codes]` gives the labels back. `classes` is sorted, and holds only labels that occur."""

    codes: np.ndarray
    classes: np.ndarray
    declared: tuple[Any, ...] | None = None  # a categorical's own list, in its order, unused labels included

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def tie_order(self) -> np.ndarray:
        """The positions in `classes`, the winner of a tie first: declared order if there is one."""
        if self.declared is None:
            return np.arange(len(self.classes))
        return np.argsort([self.declared.index(label) for label in self.classes])

    def take(self, rows: np.ndarray) -> Labels:
        """These rows' labels, as if they had been encoded alone."""
        codes = self.codes[rows]
        seen = np.bincount(codes, minlength=len(self.classes)) > 0
        return Labels((np.cumsum(seen) - 1)[codes], self.classes[seen], self.declared)


def encode_labels(y: Any) -> Labels:
    """Encode text, Boolean, whole-number or categorical labels."""
    if isinstance(y, Labels):
        return y
    if y is None:
        raise ValueError("A classifier requires y to be passed, but the target y is None.")
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        y = pd.Categorical(y)
        codes, found, declared = y.codes, np.asarray(y.categories), tuple(y.categories.tolist())
    else:
        cells = np.asarray(y, dtype=object if np.asarray(y).dtype.kind == "U" else None)
        codes, found = pd.factorize(cells if cells.ndim == 1 else column_or_1d(cells, warn=True))
        declared = None
    if n_missing := np.count_nonzero(codes < 0):
        raise ValueError(f"y has {n_missing} missing (NaN) labels. Drop those rows from both X and y.")
    if found.dtype == object:
        found = pd.Index(found).infer_objects().to_numpy()
        if pd.api.types.infer_dtype(found).startswith("mixed"):
            raise ValueError(f"y mixes labels of different types: {found[:5].tolist()}. Use one type.")
    plain_floats = declared is None and found.dtype.kind == "f"
    if plain_floats and not np.all(np.isfinite(found) & (found == found.round())):
        raise ValueError("Unknown label type: y is continuous. A classifier needs classes, not measurements.")
    rank = np.argsort(np.argsort(found))
    return Labels(rank, np.sort(found), declared).take(codes)


def encode_weights(sample_weight: Any, n_rows: int, X: Any = None) -> np.ndarray:
    """A fresh array with one weight for each row of X; all 1 if none are given."""
    if sample_weight is None:
        return np.ones(n_rows)
    refuse_other_order(X, sample_weight, "sample_weight")
    weights = np.array(sample_weight, dtype=np.float64)
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, but X has {n_rows} rows.")
    if not np.isfinite(weights).all() or weights.min() < 0:
        raise ValueError("sample_weight holds a negative, infinite or missing weight.")
    if not weights.any():
        raise ValueError("Every weight in sample_weight is zero, so there is nothing to learn from.")
    return weights


def refuse_mismatch(X: Any, y: Any, n_rows: int, n_labels: int) -> None:
    """Each row needs one label, in the same position."""
    if n_rows != n_labels:
        raise ValueError(
            f"X has {n_rows} rows, but y has {n_labels} labels. Keep or drop rows in both alike."
        )
    refuse_other_order(X, y, "y")


def refuse_other_order(X: Any, values: Any, name: str) -> None:
    """Rows get their labels, weights or groups by position, so two pandas objects need the same order."""
    if not (isinstance(X, pd.DataFrame | pd.Series) and isinstance(values, pd.DataFrame | pd.Series)):
        return
    rows, others = X.index, values.index
    if not rows.equals(others) and rows.isin(others).all() and others.isin(rows).all():
        raise ValueError(
            f"X and {name} have the same index in different orders. Pass {name}.loc[X.index] to pair them "
            f"by index, or {name}.to_numpy() to pair them by position."
        )
