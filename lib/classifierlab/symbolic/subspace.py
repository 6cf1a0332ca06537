"""The random subspace method: each member of an ensemble sees only a few of the attributes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ..parameters import require_count
from ..tables.columns import refuse_absent, refuse_other_width
from .variables import as_frame


@dataclass(eq=False, repr=False)
class RandomAttributes(TransformerMixin, BaseEstimator):
    """Keeps a few columns of a table, drawn at random. `selected_` names them.

    Put it at the head of a pipeline that is an ensemble's base classifier. The ensemble gives each member a
    `random_state` of its own, so each member draws its own columns.

    Parameters
    ----------
    n_attributes : how many columns to keep.
    random_state : the seed of the draw.
    """

    n_attributes: int = 5
    random_state: int | None = 0

    def fit(self, X: Any, y: Any = None) -> Self:
        """Draw the columns, without replacement."""
        require_count("n_attributes", self.n_attributes)
        names = as_frame(X).columns
        if self.n_attributes > len(names):
            raise ValueError(f"n_attributes is {self.n_attributes}, but X has only {len(names)} attributes.")
        drawn = np.random.default_rng(self.random_state).permutation(len(names))[: self.n_attributes]
        self.selected_, self.n_features_in_ = names[np.sort(drawn)].tolist(), len(names)
        return self

    def transform(self, X: Any) -> pd.DataFrame:
        """The drawn columns of X, found by name. The columns of an array are numbered."""
        check_is_fitted(self)
        table = as_frame(X)
        if not isinstance(X, pd.DataFrame | pd.Series):
            refuse_other_width(table.shape[1], self.n_features_in_, "RandomAttributes")
        refuse_absent(self.selected_, table.columns, "RandomAttributes")
        return table[self.selected_]
