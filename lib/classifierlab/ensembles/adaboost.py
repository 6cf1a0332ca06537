"""AdaBoost: train copies of a base classifier one after another, each stressing the mistakes so far.

The copies are the ensemble's members. `AdaBoost._boost` is lesson 14's `boost`. Its `trainer` is the weak
learner: it fits a fresh copy to weighted rows, or to a sample. `predict` is inherited from `ensemble.py`:
each member adds its alpha to the class that it predicts, and the largest total wins.
"""

import warnings
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from ..parameters import require_choice, require_count
from ..tables.labels import encode_weights, refuse_other_order
from ..trees import CART
from .ensemble import Ensemble
from .members import Trainer, draw_seed


def weighted_sample(weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """As many row numbers as there are rows, drawn with replacement; the weights are the chances."""
    return rng.choice(len(weights), size=len(weights), p=weights)


def weighted_error(weights: np.ndarray, wrong: np.ndarray) -> float:
    """The share of all the weight that lies on the misclassified rows."""
    return float(weights[wrong].sum() / weights.sum())


def vote_weight(error: float, n_classes: int = 2) -> float:
    """Alpha, the weight of a member's vote. The second term is SAMME's, and is 0 for two classes."""
    return float(0.5 * np.log((1 - error) / error) + 0.5 * np.log(n_classes - 1))


def reweight(weights: np.ndarray, wrong: np.ndarray, alpha: float) -> np.ndarray:
    """Make the misclassified rows heavier and the others lighter, and scale the weights to sum to 1."""
    weights = weights * np.where(wrong, np.exp(alpha), np.exp(-alpha))
    return weights / weights.sum()


def reason_to_stop(error: float, n_classes: int = 2) -> str | None:
    """Why boosting cannot go on after this error; None if it can. Both tests allow for rounding."""
    if error < 1e-300:
        return "perfect"  # alpha would be infinite
    if error > 1 - 1 / n_classes - 1e-12:
        return "too_weak"  # no better than guessing: alpha would be zero or negative
    return None


def effective_size(weights: np.ndarray) -> float:
    """How many equally weighted rows these weights are worth."""
    return float(weights.sum() ** 2 / (weights**2).sum())


class AdaBoost(Ensemble):
    """Freund and Schapire's adaptive boosting, around any base classifier.

    A member with error 0, or no better than guessing, ends the boosting. `stop_reason_` and `report()` say
    what happened, and whether that member was kept.

    Parameters
    ----------
    estimator : the base classifier; a stump, `CART(max_depth=1)`, if None.
    n_estimators : the most rounds.
    resample : False hands the weights to each member; True trains it on a sample drawn by weight.
        None resamples only if the base classifier's `fit` has no `sample_weight`.
    algorithm : "M1" demands an error below 1/2; "SAMME" below 1 - 1/classes. For two classes they are one.
    max_redraws : when resampling, how many more samples a round may try before boosting stops.
    initial_weights : a function that `fit` calls on the training X, to get a first weight for each row.
    random_state : the seed of the samples, and of members that have a `random_state` themselves.
    """

    weights_: np.ndarray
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
        given = encode_weights(sample_weight, len(labels), X)
        self.initial_weights_ = self._first_weights(X, given)
        self.effective_size_ = effective_size(self.initial_weights_)
        self.estimators_, self.estimators_samples_ = [], []
        self.errors_, self.alphas_ = np.empty(0), np.empty(0)
        self.stop_reason_, self.stopped_in_round_, self.n_redraws_ = "completed", None, 0

        self._boost(trainer, labels.codes, total_weight=given.sum())
        if self.stopped_in_round_ == 1:
            warnings.warn(self.report(), ConvergenceWarning, stacklevel=2)
        return self

    def _boost(self, trainer: Trainer, y: np.ndarray, total_weight: float) -> None:
        """Each round: train a member, measure its error, give it a vote, and make its mistakes heavier."""
        rng = np.random.default_rng(self.random_state)
        self.weights_ = self.initial_weights_
        # M1 uses the formulas for two classes, however many there are.
        n_classes = max(2, len(np.unique(y[self.weights_ > 0]))) if self.algorithm == "SAMME" else 2
        redraws = 0  # in this round

        while len(self.estimators_) < self.n_estimators:
            if self.resampled_:
                sample = weighted_sample(self.weights_, rng)
                member = trainer.on_sample(sample, draw_seed(rng))
            else:  # C4.5 and others read a weight as a number of rows, so the weights must not sum to 1
                sample = trainer.all_rows
                member = trainer.on_weights(self.weights_ * total_weight, draw_seed(rng))
            predicted = self._answer(member, trainer.queries(sample))  # for all the rows, drawn or not
            wrong = predicted != y
            error = self.last_error_ = weighted_error(self.weights_, wrong)

            reason = reason_to_stop(error, n_classes)
            if reason is None:
                alpha = vote_weight(error, n_classes)
                self._keep(member, sample, error, alpha)
                self.weights_ = reweight(self.weights_, wrong, alpha)
                redraws = 0
            elif self.resampled_ and redraws < self.max_redraws:  # the sample may have been unlucky
                redraws += 1
                self.n_redraws_ += 1
            else:
                self._stop(reason, member, sample, error)
                break

    def _stop(self, reason: str, member: Any, sample: np.ndarray, error: float) -> None:
        """End the boosting. By sampling, the last member is dropped even if it is perfect, as Pełka does."""
        self.stop_reason_, self.stopped_in_round_ = reason, len(self.estimators_) + 1
        if not self.estimators_:
            self._keep(member, sample, error, alpha=1.0)  # one member is better than none
        elif reason == "perfect" and not self.resampled_:
            # The formula gives it an infinite alpha. One that outvotes all the others does the same.
            self._keep(member, sample, error, alpha=self.alphas_.sum() + 1)

    def _keep(self, member: Any, sample: np.ndarray, error: float, alpha: float) -> None:
        self.estimators_.append(member)
        self.estimators_samples_.append(sample)
        self.errors_ = np.append(self.errors_, error)
        self.alphas_ = np.append(self.alphas_, alpha)

    def _vote_weights(self) -> np.ndarray:
        return self.alphas_

    def _base_classifier(self) -> Any:
        return CART(max_depth=1) if self.estimator is None else self.estimator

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
        if self.stopped_in_round_ == 1:
            fate = f"It is kept alone. To boost, use {advice}."
        elif self.stopped_in_round_ == len(self.estimators_):
            fate = "It is kept, and outvotes the others."
        else:
            fate = "It was dropped."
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
            name = type(trainer.base).__name__
            raise ValueError(f"{name} cannot learn from weights: it has no sample_weight. Use resample=True.")
        return bool(self.resample)

    def _first_weights(self, X: Any, weights: np.ndarray) -> np.ndarray:
        if self.initial_weights is not None:
            returned = self.initial_weights(X)
            refuse_other_order(X, returned, "initial_weights(X)")
            returned = np.asarray(returned)
            try:
                weights = encode_weights(weights * encode_weights(returned, len(weights)), len(weights))
            except ValueError as error:
                message = str(error).replace("sample_weight", "the result of initial_weights")
                raise ValueError(message[0].upper() + message[1:]) from None
        weights = weights / weights.max()  # so that the sum cannot overflow
        return weights / weights.sum()
