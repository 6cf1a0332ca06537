"""Training and asking one member of an ensemble, whatever its base classifier is."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from ..rows import is_pairwise, take_queries, take_rows, take_training
from ..tables.labels import encode_labels


def weight_keyword(estimator: Any) -> str | None:
    """The argument of `fit` that takes row weights, if there is one. A Pipeline's go to its last step."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        keyword = weight_keyword(last)
        return f"{name}__{keyword}" if keyword else None
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


@dataclass(eq=False)
class Trainer:
    """Fits copies of the base classifier to data that `rows.prepare` has made ready for it."""

    base: Any
    X: Any
    y: Any

    def on_sample(self, rows: np.ndarray, seed: int) -> Any:
        """A member that has learnt from these rows, repeats included."""
        member = self._fresh_member(seed)
        if getattr(member, "weights_equal_repeats", False):
            repeats = np.bincount(rows)
            rows = np.flatnonzero(repeats)  # the same model, from a third fewer rows
            member.fit(take_rows(self.X, rows), take_rows(self.y, rows), sample_weight=repeats[rows])
            return member
        X, y = take_training(member, self.X, rows), take_rows(self.y, rows)
        try:
            member.fit(X, y)
        except ValueError:
            # Many classifiers refuse a single class, which an unlucky sample of good data may hold.
            drawn = encode_labels(y).classes
            if len(drawn) > 1 or len(encode_labels(self.y).classes) == 1:
                raise
            return DummyClassifier().fit([[0]], drawn)
        return member

    def on_weights(self, weights: np.ndarray, seed: int) -> Any:
        """A member that has learnt from all the rows, with these weights."""
        member = self._fresh_member(seed)
        member.fit(self.X, self.y, **{str(self.weight_keyword): weights})
        return member

    def queries(self, sample: np.ndarray) -> Any:
        """All the training rows, in the form that a member trained on this sample can classify."""
        return take_queries(self.base, self.X, self.all_rows, sample) if self.pairwise else self.X

    @cached_property
    def pairwise(self) -> bool:
        return is_pairwise(self.base)

    @cached_property
    def all_rows(self) -> np.ndarray:
        return np.arange(len(self.y))

    @cached_property
    def weight_keyword(self) -> str | None:
        return weight_keyword(self.base)

    @cached_property
    def _seed_names(self) -> list[str]:
        names = self.base.get_params() if hasattr(self.base, "get_params") else []
        return [name for name in names if name.split("__")[-1] == "random_state"]

    def _fresh_member(self, seed: int) -> Any:
        """Members that draw random numbers must draw different ones, so each gets a seed of its own."""
        member = deepcopy(self.base)
        if self._seed_names:
            member.set_params(**{name: seed + i for i, name in enumerate(self._seed_names)})
        return member


def draw_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))


def class_numbers(labels: Any, classes: pd.Index) -> np.ndarray:
    """Where each label is in the ensemble's classes. A member's own numbering may skip a class."""
    labels = np.ravel(labels)
    numbers = classes.get_indexer(pd.Index(labels, dtype=labels.dtype, copy=False))
    if (numbers < 0).any():
        raise ValueError(
            f"A member predicted {labels[numbers < 0].tolist()[0]!r}, which is not one of the classes in y. "
            "The estimator must be a classifier."
        )
    return numbers
