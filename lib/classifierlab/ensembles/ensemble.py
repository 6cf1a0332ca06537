"""What bagging and boosting share: data prepared once for all members, and a vote among them."""

from collections.abc import Iterator
from copy import copy
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.utils import Tags, check_array, get_tags

from ..classifier import Classifier
from ..neighbours.search import blocks
from ..parameters import require_count
from ..rows import prepare, takes_table
from ..tables.encoding import encode_like
from ..tables.labels import Labels
from ..tables.table import Table
from .members import Trainer, class_numbers
from .voting import ballot, tally, vote

ROW_BLOCK = 4096  # so many rows are voted on at a time, which keeps the memory small


def shares(votes: np.ndarray) -> np.ndarray:
    """Scale each row of `votes[row, class]` to sum to 1."""
    return votes / votes.sum(axis=1, keepdims=True)


class Ensemble(Classifier):
    """Members `estimators_`, trained on the rows `estimators_samples_`, that vote on every new row."""

    estimator: Any
    n_estimators: int
    estimators_: list[Any]
    estimators_samples_: list[np.ndarray]

    def predict(self, X: Any) -> np.ndarray:
        """The class with the most votes; in a tie, the one declared first."""
        answers, weights = self._answers(X), self._vote_weights()
        rank = np.argsort(self._tie_order)  # `vote` gives a tie to the lowest, so number the classes by rank
        winners = [vote(rank[answers[:, rows]], weights) for rows in blocks(answers.shape[1], ROW_BLOCK)]
        return self.classes_[self._tie_order[np.concatenate(winners)]]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the votes, in the order of `classes_`."""
        return shares(tally(self._answers(X), len(self.classes_), self._vote_weights()))

    def staged_predict_proba(self, X: Any) -> Iterator[np.ndarray]:
        """`predict_proba` of the first member, then of the first two, and so on."""
        return map(shares, accumulate(self._ballots(X)))

    def staged_predict(self, X: Any) -> Iterator[np.ndarray]:
        """`predict` of the first member, then of the first two, and so on."""
        return map(self._best_class, self.staged_predict_proba(X))

    def member_predictions(self, X: Any) -> np.ndarray:
        """Every member's own answer, as labels `[member, row]`."""
        return self.classes_[self._answers(X)]

    @property
    def takes_table(self) -> bool:
        """Whether folds may hand it an encoded table: they may if its members take one."""
        return takes_table(self._base_classifier())

    def _base_classifier(self) -> Any:
        """`estimator`, or the default if that is None."""
        raise NotImplementedError

    def _vote_weights(self) -> np.ndarray:
        return np.ones(len(self.estimators_))

    def _start_training(self, X: Any, y: Any) -> tuple[Trainer, Labels]:
        """Check the parameters and the data, and encode the data once for all members."""
        require_count("n_estimators", self.n_estimators)
        base = self._base_classifier()
        if isinstance(base, type) or not (hasattr(base, "fit") and hasattr(base, "predict")):
            raise TypeError(f"estimator must be a classifier, such as CART() with brackets; it is {base!r}.")
        data, targets = prepare(base, X, y)
        labels = self._learn_labels(data, targets, data.shape[0])
        self._class_index = pd.Index(self.classes_, dtype=self.classes_.dtype)
        self._learn_columns(data)
        trainer = Trainer(clone(base, safe=False), data, targets)
        self._pairwise = trainer.pairwise
        return trainer, labels

    def _learn_columns(self, data: Any) -> None:
        self._encoding = None
        names = data.columns if isinstance(data, pd.DataFrame) else None
        if isinstance(data, Table):
            self._encoding = data.schema, data.named
            names = [attribute.name for attribute in data.schema] if data.named else None
        self.__dict__.pop("feature_names_in_", None)
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        self.n_features_in_ = data.shape[1] if len(data.shape) > 1 else 1

    def _members_with_queries(self, X: Any) -> Iterator[tuple[Any, Any]]:
        """Each member, with X as it needs it. Of a matrix of distances, it needs those to its own sample."""
        self._refuse_unfitted()
        if self._pairwise:
            X = check_array(X, accept_sparse="csr", ensure_all_finite=False)
            if X.shape[1] != self.n_features_in_:
                raise ValueError(
                    f"X has {X.shape[1]} features, but {type(self).__name__} is expecting "
                    f"{self.n_features_in_} features as input: one distance to each training row."
                )
        elif self._encoding and not sparse.issparse(X):
            X = encode_like(X, *self._encoding, type(self).__name__)
        for member, sample in zip(self.estimators_, self.estimators_samples_):
            yield member, X[:, sample] if self._pairwise else X

    def _answer(self, member: Any, queries: Any) -> np.ndarray:
        """One member's predictions, as positions in `classes_`."""
        if hasattr(member, "predict_codes") and len(member.classes_) == len(self.classes_):
            return member.predict_codes(queries)  # it numbers the classes as we do, so skip the labels
        return class_numbers(member.predict(queries), self._class_index)

    def _answers(self, X: Any) -> np.ndarray:
        """Every member's predictions, as positions in `classes_`, by `[member, row]`."""
        answers = (self._answer(member, queries) for member, queries in self._members_with_queries(X))
        return np.array([numbers.astype(np.min_scalar_type(len(self.classes_))) for numbers in answers])

    def _ballots(self, X: Any) -> Iterator[np.ndarray]:
        """The weighted votes `[row, class]` of one member at a time."""
        for answer, weight in zip(self._answers(X), self._vote_weights()):
            yield weight * ballot(answer, len(self.classes_))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        if hasattr(base := self._base_classifier(), "__sklearn_tags__") and not isinstance(base, type):
            tags.input_tags = copy(get_tags(base).input_tags)
        return tags
