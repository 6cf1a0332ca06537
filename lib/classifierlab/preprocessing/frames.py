"""What all our transformers share: treat some columns of a DataFrame, and pass the others through."""

from collections import Counter
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..tables.columns import training_columns
from ..tables.encoding import encode, encode_like
from ..tables.table import Table
from .columns import as_frame, choose_columns


class FrameTransformer(TransformerMixin, BaseEstimator):
    """A DataFrame comes back as a DataFrame with the same index, and an array as an array.

    A subclass names the `_kinds` of column that it treats, and writes `_learn` and `_apply`.
    Both get the treated columns as a `Table` of numbers, and all the columns as the user's `frame`.
    """

    _kinds: tuple[str, ...] = ("numeric",)

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        """Learn from the training set, and return the names of the columns that replace the treated ones."""
        raise NotImplementedError

    def _apply(self, table: Table, frame: pd.DataFrame) -> Any:
        """Return the values of those new columns."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from these rows."""
        frame = as_frame(X)
        self._named = isinstance(X, pd.DataFrame)
        self._inputs = frame.columns.tolist()
        self.n_features_in_ = len(self._inputs)
        self.columns_ = choose_columns(frame, self._kinds, getattr(self, "columns", None))
        treated = set(self.columns_)
        self._passed = [name for name in self._inputs if name not in treated]
        self._made = []
        if treated:
            table = encode(frame[self.columns_])
            self.schema_ = table.schema
            self._made = self._learn(table, frame, y)
        self._outputs = self._output_order()
        return self

    def transform(self, X: Any) -> Any:
        """Treat these rows with what `fit` learned. Named columns may come in any order."""
        frame = self._query_frame(X)
        if self.columns_:
            values = self._apply(self._query_table(frame), frame)
            made = pd.DataFrame(values, index=frame.index, columns=self._made, copy=False)
            frame = pd.concat([frame[self._passed], made], axis=1)[self._outputs] if self._passed else made
        return frame if isinstance(X, pd.DataFrame) else frame.to_numpy(copy=True)

    def _output_order(self) -> list:
        """Columns keep their places, unless there are new names. Those come last."""
        outputs = self._passed + self._made
        if clash := [name for name, count in Counter(outputs).items() if count > 1]:
            raise ValueError(
                f"{type(self).__name__} would make a second column {clash[0]!r}. Rename the first."
            )
        kept = set(outputs)
        return [name for name in self._inputs if name in kept] if kept <= set(self._inputs) else outputs

    def _query_frame(self, X: Any) -> pd.DataFrame:
        """New rows with the training set's columns, matched by name if both have names."""
        check_is_fitted(self)
        by_name = self._named and isinstance(X, pd.DataFrame)
        return training_columns(as_frame(X), self._inputs, by_name, type(self).__name__)

    def _query_table(self, frame: pd.DataFrame) -> Table:
        """The treated columns of new rows, with the training set's category codes."""
        return encode_like(frame[self.columns_], self.schema_, True, type(self).__name__)

    # The rest is what scikit-learn's pipelines ask of a transformer.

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

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags
