"""What all our classifiers share: reading X and y at the edge, and turning class scores into labels.

Each of the three classes adds one step to the one before it:

    Classifier        knows the classes     y -> Labels
    TableClassifier   knows the columns     X -> Table     trees, kNN, naive Bayes
    VectorClassifier  one-hot encodes       X -> vectors   perceptron, Winnow, Rocchio
"""

from functools import cache
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags, check_array

from .tables.columns import refuse_other_width
from .tables.encoding import (
    encode,
    encode_like,
    numbered_columns,
    one_hot,
    one_hot_names,
    refuse_missing_numbers,
    sparse_one_hot,
)
from .tables.labels import Labels, encode_labels, encode_weights, refuse_mismatch
from .tables.spellings import match
from .tables.table import Attribute, Table

MOST_DENSE_CATEGORIES = 100  # a column with more makes the one-hot vectors sparse


class Classifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier whose `y` may also be `Labels`. A subclass writes `fit` and `predict`."""

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of the rows of X whose predicted class is the one in y."""
        return self._accuracy(self.predict(X), X, y, sample_weight)

    def _accuracy(self, predicted: np.ndarray, X: Any, y: Any, sample_weight: Any = None) -> float:
        labels = encode_labels(y)
        refuse_mismatch(X, y, len(predicted), len(labels))
        weights = encode_weights(sample_weight, len(labels), X)
        classes = self.classes_.tolist()
        places = match(labels.classes.tolist(), classes, "y")  # "Yes" in y is the "yes" of training
        truth = np.array([None if place is None else classes[place] for place in places], dtype=object)
        return float(np.average(predicted == truth[labels.codes], weights=weights))

    def _learn_labels(self, X: Any, y: Any, n_rows: int) -> Labels:
        """Check y, and note its classes in `classes_`."""
        labels = encode_labels(y)
        refuse_mismatch(X, y, n_rows, len(labels))
        self.classes_, self._tie_order = labels.classes, labels.tie_order
        return labels

    def _refuse_unfitted(self) -> None:
        if not hasattr(self, "classes_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit(X, y) first.")

    def _best_code(self, scores: np.ndarray) -> np.ndarray:
        """The place in `classes_` of the highest `scores[row, class]`; in a tie, the one declared first."""
        return self._tie_order[scores[:, self._tie_order].argmax(axis=1)]

    def _best_class(self, scores: np.ndarray) -> np.ndarray:
        """The label with the highest score in each row."""
        return self.classes_[self._best_code(scores)]

    @classmethod
    @cache
    def _get_param_names(cls) -> list[str]:
        """scikit-learn would inspect `__init__` again for every fold and every base classifier."""
        return super()._get_param_names()


class TableClassifier(Classifier):
    """A classifier that works on a `Table`, so folds and ensembles can encode and sort for it just once."""

    def _learn_table(self, X: Any, y: Any) -> tuple[Table, Labels]:
        """The first step of `fit`: encode X and y, and note their columns and classes."""
        table = encode(X)
        labels = self._learn_labels(X, y, len(table))
        self._learn_schema(table.schema, table.named)
        return table, labels

    def _learn_weighted(self, X: Any, y: Any, sample_weight: Any) -> tuple[Table, Labels, np.ndarray]:
        """The rows whose weight is above 0, their labels and their weights. `classes_` covers all rows."""
        table, labels = self._learn_table(X, y)
        weights = encode_weights(sample_weight, len(table), X)
        if weights.all():
            return table, labels, weights
        rows = np.flatnonzero(weights)
        table = table.take(rows)
        self._learn_schema(table.schema, table.named)
        return table, Labels(labels.codes[rows], labels.classes, labels.declared), weights[rows]

    def _learn_schema(self, schema: tuple[Attribute, ...], named: bool) -> None:
        self.schema_, self._named, self.n_features_in_ = schema, named, len(schema)

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The names of the training columns, if they had any."""
        if not self._named:
            raise AttributeError("This classifier was fitted on an array, whose columns have no names.")
        return np.array([attribute.name for attribute in self.schema_], dtype=object)

    def _query_table(self, X: Any) -> Table:
        """The first step of `predict`: encode X with the columns and category codes of training."""
        self._refuse_unfitted()
        return encode_like(X, self.schema_, self._named, type(self).__name__)


class VectorClassifier(TableClassifier):
    """A classifier that sees each row as a vector of numbers: one-hot encoded, or from a sparse matrix."""

    @property
    def inputs_(self) -> list[str]:
        """A name for each position in the vectors, such as `odor=almond`."""
        return one_hot_names(self.schema_)

    def _learn_vectors(self, X: Any, y: Any) -> tuple[Any, Labels]:
        """The first step of `fit`: a dense or sparse matrix with a vector for each row, and the labels."""
        if sparse.issparse(X):
            self._learn_schema(numbered_columns(X.shape[1]), named=False)
            return self._sparse_vectors(X), self._learn_labels(X, y, X.shape[0])
        table, labels = self._learn_table(X, y)
        return self._table_vectors(table), labels

    def _query_vectors(self, X: Any) -> Any:
        """The first step of `predict`: vectors whose positions mean what they meant in training."""
        self._refuse_unfitted()
        if not sparse.issparse(X):
            return self._table_vectors(self._query_table(X))
        if nominal := [attribute.name for attribute in self.schema_ if attribute.nominal]:
            raise ValueError(f"Column {nominal[0]!r} held categories in training, but X is a sparse matrix.")
        return self._sparse_vectors(X)

    def _table_vectors(self, table: Table) -> Any:
        refuse_missing_numbers(table, type(self).__name__)
        return sparse_one_hot(table) if table.n_categories.max() > MOST_DENSE_CATEGORIES else one_hot(table)

    def _sparse_vectors(self, X: Any) -> sparse.csr_array:
        vectors = sparse.csr_array(check_array(X, accept_sparse="csr", dtype=np.float64, copy=True))
        vectors.sum_duplicates()
        refuse_other_width(vectors.shape[1], self.n_features_in_, type(self).__name__)
        return vectors

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
