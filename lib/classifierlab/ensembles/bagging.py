"""Bagging: train copies of a base classifier, each on its own bootstrap sample, and let them vote."""

import math
import warnings
from collections.abc import Iterable, Iterator
from functools import reduce
from numbers import Real
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

from ..parameters import require_choice
from ..trees import CART
from .ensemble import Ensemble, shares
from .members import Trainer, class_numbers, draw_seed


def bootstrap_sample(n_rows: int, rng: np.random.Generator, fraction: float = 1.0) -> np.ndarray:
    """Row numbers drawn with replacement: some rows come up several times, and others never."""
    return rng.integers(n_rows, size=max(1, round(fraction * n_rows)))


def out_of_bag(sample: np.ndarray, n_rows: int) -> np.ndarray:
    """Mark the rows that the sample missed."""
    return np.bincount(sample, minlength=n_rows) == 0


def out_of_bag_votes(ballots: Iterable[np.ndarray], samples: list[np.ndarray]) -> np.ndarray:
    """Add up the members' votes `[row, class]` on the training rows, each only on rows that it never saw."""
    total = np.zeros(1)  # takes the shape of the ballots at the first addition
    for votes, sample in zip(ballots, samples):
        unseen = out_of_bag(sample, len(votes))
        total = total + votes * unseen[:, None]  # the votes on the other rows become 0
    return total


def _train_batch(trainer: Trainer, draws: list[tuple[np.ndarray, int]]) -> list[Any]:
    return [trainer.on_sample(sample, seed) for sample, seed in draws]


class Bagging(Ensemble):
    """Breiman's bootstrap aggregating, around any base classifier. Its trained copies are the members.

    Parameters
    ----------
    estimator : the base classifier; a full `CART` tree if None.
    n_estimators : the number of members.
    sample_fraction : the size of each sample, as a fraction of the training rows.
    voting : "hard" counts the members' answers; "soft" averages their probabilities.
    oob_score : also judge each training row by the members that never saw it, and set `oob_error_`.
    n_jobs : how many processes train the members; -1 for one on each core. The result is the same.
    random_state : the seed of the samples, and of members that have a `random_state` themselves.
    """

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 50,
        *,
        sample_fraction: float = 1.0,
        voting: str = "hard",
        oob_score: bool = False,
        n_jobs: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.sample_fraction = sample_fraction
        self.voting = voting
        self.oob_score = oob_score
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        """Draw all the samples first, so that it cannot matter which process trains which member."""
        self._check_parameters()
        trainer, labels = self._start_training(X, y)
        rng = np.random.default_rng(self.random_state)
        draws = [
            (bootstrap_sample(len(labels), rng, self.sample_fraction), draw_seed(rng))
            for _ in range(self.n_estimators)
        ]
        size = math.ceil(len(draws) / effective_n_jobs(self.n_jobs))  # a batch to a process, which sorts once
        batches = Parallel(self.n_jobs)(
            delayed(_train_batch)(trainer, draws[start : start + size])
            for start in range(0, len(draws), size)
        )
        self.estimators_ = [member for batch in batches for member in batch]
        self.estimators_samples_ = [sample for sample, _ in draws]
        for stale in ("oob_votes_", "oob_error_", "oob_score_"):
            self.__dict__.pop(stale, None)
        if self.oob_score:
            self._score_out_of_bag(trainer.X, self.classes_[labels.codes])
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The class with the most votes, or highest mean probability; in a tie, the one declared first."""
        return super().predict(X) if self.voting == "hard" else self._best_class(self.predict_proba(X))

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's share of the votes, or its mean probability, in the order of `classes_`."""
        if self.voting == "hard":
            return super().predict_proba(X)
        return shares(reduce(np.add, self._probabilities(X)))

    def _check_parameters(self) -> None:
        require_choice("voting", self.voting, ["hard", "soft"])
        if self.voting == "soft" and not hasattr(self._base_classifier(), "predict_proba"):
            raise ValueError("voting='soft' needs members that have predict_proba. Use voting='hard'.")
        if not isinstance(self.sample_fraction, Real) or not 0 < self.sample_fraction <= 1:
            raise ValueError(
                f"sample_fraction must be above 0 and at most 1; it is {self.sample_fraction!r}."
            )

    def _score_out_of_bag(self, X: Any, y: np.ndarray) -> None:
        """A row that is in every sample has nobody to judge it, and counts as neither right nor wrong."""
        self.oob_votes_ = out_of_bag_votes(self._ballots(X), self.estimators_samples_)
        judged = self.oob_votes_.any(axis=1)
        if not judged.any():
            warnings.warn("Every row is in every sample, so there is no out-of-bag error.", stacklevel=3)
        wrong = self._best_class(self.oob_votes_) != y
        self.oob_error_ = float(wrong[judged].mean()) if judged.any() else np.nan
        self.oob_score_ = 1 - self.oob_error_

    def _ballots(self, X: Any) -> Iterator[np.ndarray]:
        return super()._ballots(X) if self.voting == "hard" else self._probabilities(X)

    def _probabilities(self, X: Any) -> Iterator[np.ndarray]:
        """Each member's probabilities. A class that its sample lacked gets 0, and the others stay put."""
        for member, queries in self._members_with_queries(X):
            own = member.predict_proba(queries)
            aligned = np.zeros((len(own), len(self.classes_)))
            aligned[:, class_numbers(member.classes_, self._class_index)] = own
            yield aligned

    def _base_classifier(self) -> Any:
        return CART() if self.estimator is None else self.estimator
