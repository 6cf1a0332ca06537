"""What all our transformers share: work on some columns of a DataFrame, and pass the others through."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..tables.encoding import encode, encode_like
from ..tables.labels import encode_labels, refuse_mismatch
from ..tables.table import Table


class FrameTransformer(TransformerMixin, BaseEstimator):
    """A DataFrame comes back as a DataFrame with the same index, and an array as an array.

    A subclass names the `_kinds` of column that it works on, and has two methods that get those as a `Table`:
    `_learn` returns the names of the columns to put in their place, and `_apply` returns their cells.
    """

    _kinds: tuple[str, ...] = ("numeric",)
    _needs_labels = False

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from these rows."""
        frame = _as_frame(X)
        self._inputs, self._named = frame.columns.tolist(), isinstance(X, pd.DataFrame)
        self.n_features_in_, self.columns_ = len(self._inputs), self._choose_columns(frame)
        self._outputs = self._inputs
        if not self.columns_:
            return self
        if self._needs_labels:
            refuse_mismatch(X, y, len(frame), len(encode_labels(y)))
        table, treated = encode(select(frame, self.columns_)), set(self.columns_)
        self.schema_, self._passed = table.schema, [name for name in self._inputs if name not in treated]
        self._made = self._learn(table, frame, y)
        self._outputs = self._passed + self._made
        if (repeated := pd.Index(self._outputs).duplicated()).any():
            name = self._outputs[repeated.argmax()]
            raise ValueError(f"{type(self).__name__} would make a second column {name!r}. Rename the first.")
        if (kept := set(self._outputs)) <= set(self._inputs):
            self._outputs = [name for name in self._inputs if name in kept]
        return self

    def transform(self, X: Any) -> Any:
        """Treat these rows with what `fit` learned. Named columns may come in any order."""
        frame = self._query_frame(X)
        if self.columns_:
            made = self._apply(self._query_table(frame), frame)
            made = pd.DataFrame(made, index=frame.index, columns=self._made, copy=False)
            frame = pd.concat([frame[self._passed], made], axis=1)[self._outputs] if self._passed else made
        return frame if isinstance(X, pd.DataFrame) else frame.to_numpy(copy=True)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The names of the columns that `transform` returns."""
        check_is_fitted(self)
        given = {} if input_features is None else dict(zip(self._inputs, input_features, strict=True))
        return np.array([given.get(name, name) for name in self._outputs], dtype=object)

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The names of the training columns, if they had any."""
        if not self._named:
            raise AttributeError("This transformer was fitted on an array, whose columns have no names.")
        return np.array(self._inputs, dtype=object)

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        raise NotImplementedError

    def _apply(self, table: Table, frame: pd.DataFrame) -> Any:
        raise NotImplementedError

    def _choose_columns(self, frame: pd.DataFrame) -> list:
        suitable = [name for name, dtype in frame.dtypes.items() if _kind(frame, name, dtype) in self._kinds]
        asked = getattr(self, "columns", None)
        if asked is None:
            return suitable
        asked = [asked] if isinstance(asked, str) else list(asked)
        if wrong := [name for name in asked if name not in suitable]:
            kinds = " or ".join(self._kinds)
            raise ValueError(f"X has no {kinds} column called {wrong[0]!r}. Choose from {suitable}.")
        return [name for name in suitable if name in asked]

    def _query_frame(self, X: Any) -> pd.DataFrame:
        check_is_fitted(self)
        frame, owner = _as_frame(X), type(self).__name__
        if self._named and isinstance(X, pd.DataFrame):
            if absent := [name for name in self._inputs if name not in frame.columns]:
                raise ValueError(f"{owner} was fitted with columns that X does not have: {absent}.")
            return select(frame, self._inputs)
        if (width := frame.shape[1]) != (wanted := self.n_features_in_):
            raise ValueError(f"X has {width} features, but {owner} is expecting {wanted} features as input.")
        return frame.set_axis(self._inputs, axis=1)

    def _query_table(self, frame: pd.DataFrame) -> Table:
        return encode_like(select(frame, self.columns_), self.schema_, True, type(self).__name__)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = self._needs_labels
        return tags


def known_values(table: Table) -> list[np.ndarray]:
    """Each column without its missing cells."""
    return [cells[~np.isnan(cells)] if np.isnan(cells).any() else cells for cells in table.values.T]


def select(frame: pd.DataFrame, names: list) -> pd.DataFrame:
    """`frame[names]`, without the search when those are its columns already."""
    return frame.copy(deep=False) if frame.columns.tolist() == names else frame[names]


def _as_frame(X: Any) -> pd.DataFrame:
    if not isinstance(X, pd.DataFrame):
        table = encode(X)
        cells = np.asarray(X, dtype=object) if table.n_categories.max() >= 0 else table.values
        return pd.DataFrame(cells, columns=[attribute.name for attribute in table.schema], copy=False)
    if X.empty or X.columns.has_duplicates:
        encode(X)  # says which of the two is wrong
    return X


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
