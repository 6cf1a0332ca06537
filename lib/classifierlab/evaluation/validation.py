"""Cross-validation: train a fresh model on each training set, and keep its answers on the test set."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier

from ..rows import prepare, take_queries, take_rows, take_training
from ..tables.labels import encode_labels
from .cv_option import make_splits
from .groups import encode_groups
from .parallel import run_folds
from .progress import progress_bar
from .result import CrossValidation
from .splitters import TrainTest


def cross_validate(
    model: Any,
    X: Any,
    y: Any,
    cv: Any = 10,
    *,
    repeats: int = 1,
    groups: Any = None,
    probabilities: bool = True,
    random_state: int | None = 0,
    n_jobs: int | None = None,
    progress: bool = True,
) -> CrossValidation:
    """Measure a classifier or pipeline on rows that it was not trained on. `model` itself is left unfitted.

    Parameters
    ----------
    cv : a number of stratified, shuffled folds; a splitter; or (train, test) pairs of row positions.
    repeats : how many times to deal that number of folds.
    groups : an ID for each row. Rows that share one are never on both sides of a split.
    probabilities : also keep `predict_proba`, if the model has it. False saves that time.
    random_state : seeds the folds, and any `random_state` of the model that is None.
    n_jobs : how many folds joblib runs at once; -1 for all cores. It never changes the result.
    progress : show a bar once the work has taken two seconds.
    """
    splits = make_splits(cv, X, y, groups, repeats, random_state)
    with progress_bar(total=len(splits), show=progress) as bar:
        return validate(seeded(model, random_state), X, y, splits, groups, probabilities, n_jobs, bar)


def seeded(model: Any, random_state: int | None) -> Any:
    """A copy of the model in which every `random_state` that was left as None has this value."""
    if not _can_classify(model):
        raise TypeError(
            f"The model must be a classifier such as cl.KNN(), with its brackets; it is {model!r}."
        )
    model = clone(model, safe=False)
    if hasattr(model, "get_params"):
        for name, value in model.get_params().items():
            if name.split("__")[-1] == "random_state" and value is None:
                model.set_params(**{name: random_state})
    return model


def _can_classify(model: Any) -> bool:
    if isinstance(model, type) or not hasattr(model, "fit"):
        return False
    # Some meta-estimators, such as scikit-learn's StackingClassifier, have no `predict` before `fit`.
    return hasattr(model, "predict") or (hasattr(model, "__sklearn_tags__") and is_classifier(model))


def validate(
    model: Any,
    X: Any,
    y: Any,
    splits: list[TrainTest],
    groups: Any,
    proba: bool,
    n_jobs: int | None,
    bar: Any,
) -> CrossValidation:
    """Cross-validate on splits that have been checked, and put the answers in the order of the rows."""
    labels, group = encode_labels(y), encode_groups(X, y, groups)
    X, y = prepare(model, X, labels)
    classes = pd.Index(labels.classes)
    jobs = [(model, X, y, train, test, classes if proba else None) for train, test in splits]
    answers, chances = zip(*run_folds(one_fold, jobs, n_jobs, bar))

    predicted = classes.get_indexer(np.concatenate(answers))
    if (predicted < 0).any():
        raise ValueError("The model's answers are not among the labels in y. Is it a classifier?")
    rows = np.concatenate([test for _, test in splits])
    order = np.argsort(rows, kind="stable")
    return CrossValidation(
        classes=labels.classes,
        rows=rows[order],
        folds=np.repeat(np.arange(len(splits)), [len(test) for _, test in splits])[order],
        actual_codes=labels.codes[rows[order]],
        predicted_codes=predicted[order],
        probabilities=None if any(part is None for part in chances) else np.vstack(chances)[order],
        test_to_train=len(rows) / sum(np.count_nonzero(np.bincount(train)) for train, _ in splits),
        n_independent=int(np.count_nonzero(np.bincount(group[rows]))),
    )


def one_fold(
    model: Any, X: Any, y: Any, train: np.ndarray, test: np.ndarray, classes: pd.Index | None
) -> tuple[np.ndarray, np.ndarray | None]:
    """The test rows' labels; and their probabilities of `classes`, 0 for a class that training lacked."""
    fitted = clone(model, safe=False)
    try:
        fitted.fit(take_training(model, X, train), take_rows(y, train))
    except ValueError as error:
        if "could not convert string" in str(error):
            error.add_note("This model takes only numbers: use make_pipeline(preprocessing.OneHot(), model).")
        raise
    queries = take_queries(model, X, test, train)
    if classes is None or not (hasattr(fitted, "predict_proba") and hasattr(fitted, "classes_")):
        return fitted.predict(queries), None
    chances = np.zeros((len(test), len(classes)))
    chances[:, classes.get_indexer(fitted.classes_)] = fitted.predict_proba(queries)
    return fitted.predict(queries), chances
