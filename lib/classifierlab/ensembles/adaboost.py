"""AdaBoost: train members one after another, each on weights that stress the mistakes so far."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ..parameters import require_choice, require_count
from ..rows import take_queries
from ..tables.labels import encode_weights
from ..trees import CART
from .committee import Committee
from .members import Trainer, draw_seed


def weighted_sample(weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """As many row numbers as there are rows, drawn with replacement; the weights are the chances."""
    return rng.choice(len(weights), size=len(weights), p=weights)


def weighted_error(weights: np.ndarray, wrong: np.ndarray) -> float:
    """The share of all the weight that lies on the misclassified rows."""
    return float(weights[wrong].sum() / weights.sum())


def vote_weight(error: float, n_classes: int = 2) -> float:
    """Alpha, a member's say in the vote. The second term is SAMME's, and is 0 for two classes."""
    return float(0.5 * np.log((1 - error) / error) + 0.5 * np.log(n_classes - 1))


def reweight(weights: np.ndarray, wrong: np.ndarray, alpha: float) -> np.ndarray:
    """Make the misclassified rows heavier and the others lighter, and scale the weights to sum to 1."""
    weights = weights * np.where(wrong, np.exp(alpha), np.exp(-alpha))
    return weights / weights.sum()


def reason_to_stop(error: float, n_classes: int = 2) -> str | None:
    """Why a member with this error cannot have a vote; None if it can. Both tests allow for rounding."""
    if error < 1e-300:
        return "perfect"  # alpha would be infinite
    if error > 1 - 1 / n_classes - 1e-12:
        return "too_weak"  # no better than guessing: alpha would be zero or negative
    return None


def effective_size(weights: np.ndarray) -> float:
    """How many equally weighted rows these weights are worth."""
    return float(weights.sum() ** 2 / (weights**2).sum())


class _Attempt(NamedTuple):
    member: Any
    sample: np.ndarray
    wrong: np.ndarray
    error: float


class AdaBoost(Committee):
    """Freund and Schapire's adaptive boosting, around any classifier.

    A member with error 0, or no better than guessing, ends the boosting and is dropped. In round 1 it is
    kept as the only member, with a warning. `stop_reason_` and `report()` say what happened.

    Parameters
    ----------
    estimator : the classifier to copy; a stump, `CART(max_depth=1)`, if None.
    n_estimators : the most rounds.
    resample : False hands the weights to each member; True trains it on a sample drawn by weight.
        None resamples only if the member's `fit` has no `sample_weight`.
    algorithm : "M1" demands an error below 1/2; "SAMME" below 1 - 1/classes. For two classes they are one.
    max_redraws : when resampling, how many more samples a round may try before boosting stops.
    initial_weights : a function that `fit` calls on the training X, to get a first weight for each row.
    random_state : the seed of the samples, and of members that have a `random_state` themselves.
    """

    stopped_in_round_: int | None

    def __init__(
        self,
        estimator: Any = None,
        n_estimators: int = 50,
        *,
        resample: bool | None = None,
        algorithm: str = "SAMME",
        max_redraws: int = 0,
        initial_weights: Callable[[Any], Any] | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.n_estimators = n_estimators
        self.resample = resample
        self.algorithm = algorithm
        self.max_redraws = max_redraws
        self.initial_weights = initial_weights
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Boost for up to `n_estimators` rounds. A `sample_weight` multiplies the initial weights."""
        self._check_parameters()
        trainer, labels = self._start_training(X, y)
        self.resampled_ = self._must_resample(trainer)
        given = encode_weights(sample_weight, len(labels))
        self.initial_weights_ = self._first_weights(X, given)
        self.effective_size_ = effective_size(self.initial_weights_)
        n_present = np.count_nonzero(np.bincount(labels.codes, self.initial_weights_))
        n_classes = max(2, int(n_present)) if self.algorithm == "SAMME" else 2

        self._boost(partial(self._try_member, trainer, labels.codes, given.sum()), n_classes)
        if self.stopped_in_round_ == 1:
            warnings.warn(self.report(), ConvergenceWarning, stacklevel=2)
        return self

    def _boost(self, try_member: Callable[..., _Attempt], n_classes: int) -> None:
        rng, self.weights_ = np.random.default_rng(self.random_state), self.initial_weights_
        self.estimators_, self.estimators_samples_ = [], []
        self.errors_, self.alphas_ = np.empty(0), np.empty(0)
        self.stop_reason_, self.stopped_in_round_, self.n_redraws_ = "completed", None, 0

        for number in range(1, self.n_estimators + 1):
            attempt = try_member(self.weights_, rng)
            for _ in range(self.max_redraws if self.resampled_ else 0):
                if not reason_to_stop(attempt.error, n_classes):
                    break
                attempt = try_member(self.weights_, rng)
                self.n_redraws_ += 1
            self.last_error_ = attempt.error
            if reason := reason_to_stop(attempt.error, n_classes):
                self.stop_reason_, self.stopped_in_round_ = reason, number
                if number == 1:
                    self._keep(attempt, alpha=1.0)  # one member is better than none
                return
            alpha = vote_weight(attempt.error, n_classes)
            self._keep(attempt, alpha)
            self.weights_ = reweight(self.weights_, attempt.wrong, alpha)

    def _keep(self, attempt: _Attempt, alpha: float) -> None:
        self.estimators_.append(attempt.member)
        self.estimators_samples_.append(attempt.sample)
        self.errors_, self.alphas_ = np.append(self.errors_, attempt.error), np.append(self.alphas_, alpha)

    def _try_member(
        self, trainer: Trainer, y: np.ndarray, total: float, weights: np.ndarray, rng: np.random.Generator
    ) -> _Attempt:
        """Train one member, and test it on all the training rows, drawn or not."""
        if self.resampled_:
            sample = weighted_sample(weights, rng)
            member = trainer.on_sample(sample, draw_seed(rng))
        else:
            # C4.5 and others read a weight as a number of rows, so the weights must sum to that, not to 1.
            sample = trainer.all_rows
            member = trainer.on_weights(weights * total, draw_seed(rng))
        queries = trainer.X
        if self._pairwise:
            queries = take_queries(trainer.template, trainer.X, trainer.all_rows, sample)
        wrong = self._answer(member, queries) != y
        return _Attempt(member, sample, wrong, weighted_error(weights, wrong))

    def report(self) -> str:
        """Why boosting ended, in words."""
        self._refuse_unfitted()
        redraws = f" Samples drawn again: {self.n_redraws_}." if self.n_redraws_ else ""
        if self.stop_reason_ == "completed":
            return f"Boosting ran all its rounds ({len(self.estimators_)}).{redraws}"
        if self.stop_reason_ == "perfect":
            cause, advice = "made no weighted error", "a weaker member, such as a shallower tree"
        else:
            cause, advice = f"was too weak (weighted error {self.last_error_:.3f})", "a stronger member"
            if self.algorithm == "M1" and len(self.classes_) > 2:
                advice += ", or algorithm='SAMME'"
        fate = (
            f"It is kept alone. To boost, use {advice}." if self.stopped_in_round_ == 1 else "It was dropped."
        )
        return f"Boosting stopped in round {self.stopped_in_round_}: the member {cause}. {fate}{redraws}"

    @property
    def takes_table(self) -> bool:
        """`initial_weights` must see the user's own X, not an encoded table."""
        return super().takes_table and self.initial_weights is None

    def _check_parameters(self) -> None:
        require_choice("resample", self.resample, [None, False, True])
        require_choice("algorithm", self.algorithm, ["SAMME", "M1"])
        require_count("max_redraws", self.max_redraws, least=0)
        if self.initial_weights is not None and not callable(self.initial_weights):
            raise TypeError(
                "initial_weights must be a function that takes X and returns a weight for each row. "
                "Pass ready-made weights as fit(X, y, sample_weight=...)."
            )

    def _must_resample(self, trainer: Trainer) -> bool:
        if self.resample is None:
            return trainer.weight_keyword is None
        if not self.resample and trainer.weight_keyword is None:
            name = type(trainer.template).__name__
            raise ValueError(f"{name} cannot learn from weights: it has no sample_weight. Use resample=True.")
        return bool(self.resample)

    def _first_weights(self, X: Any, weights: np.ndarray) -> np.ndarray:
        if self.initial_weights is not None:
            returned = np.asarray(self.initial_weights(X))
            try:
                weights = encode_weights(weights * encode_weights(returned, len(weights)), len(weights))
            except ValueError as error:
                message = str(error).replace("sample_weight", "the result of initial_weights")
                raise ValueError(message[0].upper() + message[1:]) from None
        weights = weights / weights.max()  # so that the sum cannot overflow
        return weights / weights.sum()

    def _ballots(self, X: Any) -> Iterator[np.ndarray]:
        for number, votes in enumerate(super()._ballots(X)):
            yield self.alphas_[number] * votes

    def _default_member(self) -> Any:
        return CART(max_depth=1)
