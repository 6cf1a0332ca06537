"""What all trees share: `fit`, which calls the subclass's `_grow`; `predict`; and ways to read a tree."""

from collections.abc import Callable
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from ..classifier import TableClassifier
from ..parameters import require_count
from ..tables.labels import Labels, encode_labels, refuse_mismatch
from . import pruning, text
from .nodes import Node, count_leaves, reading_order, top_down
from .predicting import FlatTree, class_shares, flatten, majority
from .sample import Training


class _Grown:
    """A finished tree. It is laid out for the predictor when that is first needed."""

    def __init__(self, root: Node) -> None:
        self.root = root

    @cached_property
    def flat(self) -> FlatTree:
        return flatten(self.root)

    def __reduce__(self) -> tuple:
        """Save only the nodes. joblib can load arrays as read-only, for which numba would compile again."""
        return _Grown, (self.root,)


class TreeClassifier(TableClassifier):
    """A subclass says how to grow its tree, in `_grow`."""

    max_depth: int | None
    _tie = 1e-12  # classes whose probabilities are this close are tied

    def _grow(self, training: Training, labels: Labels) -> Node:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Grow the tree. A row whose weight is 0 counts as absent."""
        if self.max_depth is not None:
            require_count("max_depth", self.max_depth, least=0)
        table, labels, weights = self._learn_weighted(X, y, sample_weight)
        seed = getattr(self, "random_state", None)
        training = Training(table, labels.codes.astype(np.int64), weights, len(self.classes_), seed)
        self._grown = _Grown(self._grow(training, labels))
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The share of each class, in the order of `classes_`, among the training rows of a row's leaf."""
        table = self._query_table(X)
        return class_shares(self._grown.flat, table.columns)

    def predict_codes(self, X: Any) -> np.ndarray:
        """Each row's predicted class, as a position in `classes_`."""
        return self._majority(self.predict_proba(X))

    def predict(self, X: Any) -> np.ndarray:
        codes = self.predict_codes(X)
        return self.classes_[codes]

    @property
    def root_(self) -> Node:
        self._refuse_unfitted()
        return self._grown.root

    @property
    def n_nodes_(self) -> int:
        return 1 + sum(node.split.n_branches for node in top_down(self.root_) if node.split)

    @property
    def n_leaves_(self) -> int:
        return count_leaves(self.root_)

    @property
    def depth_(self) -> int:
        """The most tests on any way from the root to a leaf."""
        depth = 0
        level = self.root_.children
        while level:
            depth += 1
            level = [child for node in level for child in node.children]
        return depth

    @property
    def attributes_used_(self) -> list[Any]:
        """The columns that the tree tests, those nearest to the root first."""
        nodes = top_down(self.root_)
        return list(dict.fromkeys(self.schema_[node.split.column].name for node in nodes if node.split))

    def root_place(self) -> text.Place:
        """The root as a reader sees it. The other places are made when you ask for its `children`."""
        label_of = {node: self.classes_.item(code) for node, code in self._answers().items()}
        return text.Place(self.root_, self.schema_, label_of)

    def walk(self) -> list[text.Place]:
        """Every node in reading order, the root first, with its counts, label, test and children."""
        return reading_order(self.root_place())

    def to_text(self) -> str:
        """The tree in J48's layout. A leaf shows its class, and its training (rows/errors)."""
        return text.to_text(self.walk())

    def rules(self) -> list[text.LeafRule]:
        """One rule for each leaf."""
        return [place.rule() for place in self.walk() if not place.children]

    def path(self, row: Any) -> dict[text.Place, float]:
        """The places that one row passes, and how much of it: all, unless C4.5 shares it among branches."""
        if isinstance(row, pd.Series | dict):
            row = pd.DataFrame([dict(row)])
        table = self._query_table([row] if np.ndim(row) == 1 else row)
        if len(table) != 1:
            raise ValueError(f"A path belongs to one row, but there are {len(table)}. Pass X.iloc[i].")
        return text.follow(self.root_place(), table.values[0])

    def explain(self, row: Any) -> dict[text.LeafRule, float]:
        """The rule that answers one row; or several, with their fractions, if C4.5 shares the row out."""
        path = self.path(row)
        parents = {place.parent for place in path}
        return {place.rule(): fraction for place, fraction in path.items() if place not in parents}

    def pruned_by(self, prune: Callable, *arguments: Any) -> Self:
        """A copy that `prune(root, *arguments)` has cut back, by calling `make_leaf` on some nodes."""
        root = deepcopy(self.root_)
        prune(root, *arguments)
        return self._with_root(root)

    def collapsed(self) -> Self:
        """A copy without the tests that mend no training error, such as those whose leaves all agree."""
        return self.pruned_by(pruning.collapse, 1e-12 * self.root_.weight)

    def pruned_on(self, X: Any, y: Any) -> Self:
        """A copy after reduced-error pruning. X and y must be rows that the tree was not trained on."""
        table = self._query_table(X)
        labels = encode_labels(y)
        refuse_mismatch(X, y, len(table), len(labels))
        codes = pd.Index(self.classes_).get_indexer(labels.classes)[labels.codes]
        if (codes < 0).all():
            raise ValueError(f"y has none of the classes that the tree knows: {self.classes_.tolist()}.")
        root = deepcopy(self.root_)
        answers = dict(zip(top_down(root), self._answers().values()))
        pruning.prune_reduced_error(root, answers, table.columns, codes)
        return self._with_root(root)

    def _with_root(self, root: Node) -> Self:
        other = copy(self)
        other._grown = _Grown(root)
        return other

    def _answers(self) -> dict[Node, int]:
        nodes = top_down(self.root_)
        return dict(zip(nodes, self._majority(self._grown.flat.answer).tolist()))

    def _majority(self, probabilities: np.ndarray) -> np.ndarray:
        return majority(probabilities, self._tie_order.astype(np.int64), self._tie)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags
