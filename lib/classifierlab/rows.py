"""Handing rows to any classifier, ours or scikit-learn's, in the form that suits it.

Folds and ensembles call `prepare` once, and then take rows many times.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import get_tags

from .classifier import TableClassifier
from .tables.encoding import encode
from .tables.labels import Labels, encode_labels, refuse_mismatch
from .tables.table import Table


def is_pairwise(estimator: Any) -> bool:
    """Whether X holds distances, with a column for each training row. A Pipeline asks its first step."""
    return hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).input_tags.pairwise


def takes_table(estimator: Any) -> bool:
    """Whether it takes a `Table` and `Labels`. A wrapper answers with its own `takes_table` attribute."""
    wanted = getattr(estimator, "takes_table", isinstance(estimator, TableClassifier))
    return wanted and not is_pairwise(estimator)


def prepare(estimator: Any, X: Any, y: Any) -> tuple[Any, Any]:
    """A `Table` and `Labels` if the estimator takes them; otherwise the user's own X, and plain labels."""
    labels = encode_labels(y)
    data = encode(X) if takes_table(estimator) and not sparse.issparse(X) else _with_rows(X)
    refuse_mismatch(X, y, data.shape[0], len(labels))
    if is_pairwise(estimator) and data.shape != (len(labels), len(labels)):
        raise ValueError(f"Precomputed distances must be a square matrix, but X has shape {data.shape}.")
    return data, labels if takes_table(estimator) else _plain(labels, data)


def take_rows(data: Any, rows: np.ndarray) -> Any:
    """Rows by position, repeats allowed, from a Table, Labels, DataFrame, Series, array or sparse matrix."""
    if isinstance(data, Table | Labels | pd.DataFrame | pd.Series):
        return data.take(rows)
    return data.tocsr()[rows] if sparse.issparse(data) else np.asarray(data)[rows]


def take_training(estimator: Any, X: Any, rows: np.ndarray) -> Any:
    """The rows to fit on. Of a matrix of distances, only those among these rows."""
    return take_queries(estimator, X, rows, rows)


def take_queries(estimator: Any, X: Any, rows: np.ndarray, training_rows: np.ndarray) -> Any:
    """The rows to predict. Of a matrix of distances, only their distances to the training rows."""
    if not is_pairwise(estimator):
        return take_rows(X, rows)
    return (X.tocsr() if sparse.issparse(X) else np.asarray(X))[np.ix_(rows, training_rows)]


def _with_rows(X: Any) -> Any:
    """X in a form that rows can be taken from. Lists that mix text and numbers keep their numbers."""
    if sparse.issparse(X):
        return X.tocsr()
    if isinstance(X, Table | pd.DataFrame | pd.Series | np.ndarray):
        return X
    cells = np.asarray(X)
    return np.asarray(X, dtype=object) if cells.dtype.kind == "U" else cells


def _plain(labels: Labels, X: Any) -> Any:
    """An array of labels; or a categorical Series, so that a declared order still settles ties."""
    values = labels.classes[labels.codes]
    if labels.declared is None:
        return values
    index = X.index if isinstance(X, pd.DataFrame) else None
    return pd.Series(pd.Categorical(values, categories=labels.declared), index=index)
