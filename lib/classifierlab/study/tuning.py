"""Tuning a model of the contest without leakage, and fitting it to all the rows (lesson 21)."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import get_tags

from ..evaluation import KFold
from ..preprocessing import Imputer
from .contest import Contest, validate
from .data import Data
from .models import SMALL_TREE, Entrant

INNER_FOLDS = 3
MOST_SETTINGS = 100
GRIDS: dict[str, dict[str, list]] = {
    "Perceptron": {"max_epochs": [5, 20, 80]},
    "Winnow": {"alpha": [1.05, 1.2, 2]},
    "Rocchio": {"metric": ["euclidean", "cosine"]},
    "kNN": {"n_neighbors": [1, 5, 15, 45]},
    "Naive Bayes": {"smoothing": [0.1, 1, 10]},
    "ID3": {"max_depth": [2, 4, 8, None]},
    "CART": {"min_samples_leaf": [20, 5, 1]},
    "C4.5": {"confidence": [0.05, 0.25, 0.5]},
    SMALL_TREE: {"max_depth": [2, 3, 4]},
    "Bagging": {"estimator__max_features": ["sqrt", None]},
    "AdaBoost": {"estimator__max_depth": [1, 2, 4]},
}


@dataclass(eq=False, repr=False)
class Tuned:
    """A tuned model that has learned from all the rows, and an estimate of how it does on new ones."""

    data: Data
    name: str
    setting: dict[str, Any]
    model: Any
    accuracy: float  # by nested cross-validation
    untuned: float  # on the same folds

    def __repr__(self) -> str:
        setting = ", ".join(f"{name}={value!r}" for name, value in self.setting.items())
        lines = [
            f"{self.name} with {setting}, fitted to all {len(self.data.y):,} rows.",
            f"Nested cross-validation: {self.accuracy:.1%}. Untuned, on the same folds: {self.untuned:.1%}.",
        ]
        return "\n".join(lines + [f"But check for leakage: {alarm}" for alarm in self.data.alarms[:3]])


def tune(contest: Contest, name: str | None = None, grid: dict[str, list] | None = None) -> Tuned:
    """Choose a model's hyperparameters by grid search, and measure the whole search by nested folds.

    Parameters
    ----------
    name : a model of the contest; the most accurate, unless given.
    grid : for each hyperparameter of the classifier, the values to try. In a tie, the earlier one wins.
    """
    data, name = contest.data, name or contest.best
    if name not in contest.entrants or name not in contest.results:
        ran = ", ".join(name for name in contest.entrants if name in contest.results)
        raise ValueError(f"{name!r} did not run in this contest. Choose one of: {ran}.")
    if not (grid := grid or GRIDS.get(name)):
        raise ValueError(f"Say what to try for {name}, as in grid={{'n_neighbors': [1, 5, 15]}}.")
    if len(ParameterGrid(grid)) > MOST_SETTINGS:
        raise ValueError(
            f"This grid has {len(ParameterGrid(grid)):,} settings, and the limit is {MOST_SETTINGS}."
        )
    if data.n_groups < 3:
        raise ValueError(f"Tuning needs at least 3 groups of rows, and this table has {data.n_groups}.")
    entrant, outer = contest.entrants[name], contest.splits[: contest.folds]
    candidates = [(setting, _with(entrant, setting)) for setting in ParameterGrid(grid)]

    right = 0.0
    for train, test in outer:
        _, chosen = _grid_search(candidates, data, train)
        right += len(test) * validate(chosen, data, [(train, test)]).accuracy
    setting, chosen = _grid_search(candidates, data, np.arange(len(data.y)))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = _ready_for_missing_values(chosen.model).fit(data.X, data.y)
    return Tuned(data, name, setting, model, right / len(data.y), validate(entrant, data, outer).accuracy)


def _classifier_of(model: Any) -> Any:
    return model[-1] if isinstance(model, Pipeline) else model


def _with(entrant: Entrant, setting: dict[str, Any]) -> Entrant:
    model = clone(entrant.model)
    _classifier_of(model).set_params(**setting)
    return replace(entrant, model=model)


def _grid_search(
    candidates: list[tuple[dict, Entrant]], data: Data, rows: np.ndarray
) -> tuple[dict, Entrant]:
    """The best candidate by folds of these rows alone. One that refuses them, as a large k does, loses."""
    groups = data.groups[rows]
    folds = KFold(min(INNER_FOLDS, len(np.unique(groups)))).split(rows, data.y.to_numpy()[rows], groups)
    inner = [(rows[train], rows[test]) for train, test in folds]
    scores, refusals = {}, []
    for number, (_, entrant) in enumerate(candidates):
        try:
            scores[number] = validate(entrant, data, inner).accuracy
        except ValueError as refusal:
            refusals.append(refusal)
    if not scores:
        raise refusals[0]
    return candidates[max(scores, key=scores.__getitem__)]


def _ready_for_missing_values(model: Any) -> Any:
    """New rows may lack a number although the training set never did."""
    steps = [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
    copes = get_tags(steps[-1]).input_tags.allow_nan or any(isinstance(step, Imputer) for step in steps)
    return clone(model) if copes else make_pipeline(Imputer(), *map(clone, steps))
