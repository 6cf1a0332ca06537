"""What cross-validation does at its edges: checking the folds, seeding the model and gathering warnings."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Number
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone

from ..tables.labels import encode_labels, refuse_mismatch
from .splitters import KFold, Split, encode_groups


def make_splits(cv: Any, X: Any, y: Any, groups: Any, repeats: int, random_state: int | None) -> list[Split]:
    """The (train, test) pairs that `cv` stands for, checked: no row or group may be on both sides."""
    if isinstance(cv, Number):
        cv = KFold(cv, repeats, random_state=random_state)  # type: ignore[arg-type]
    elif isinstance(cv, str | type) or not (hasattr(cv, "split") or isinstance(cv, Iterable)):
        raise TypeError(
            f"cv must be a number, a splitter such as KFold(), or (train, test) pairs: not {cv!r}."
        )
    elif repeats != 1:
        raise ValueError(
            "repeats goes with a number of folds, such as cv=10. A splitter has its own repeats."
        )
    n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
    refuse_mismatch(X, y, n_rows, len(encode_labels(y)))
    group = encode_groups(groups, n_rows)
    refuse_mismatch(X, groups, n_rows, n_rows)
    splits = [_checked(pair, group) for pair in (cv.split(X, y, groups) if hasattr(cv, "split") else cv)]
    if not splits:
        raise ValueError("cv holds no (train, test) pairs. If it is a generator, it has been used up.")
    return splits


def _checked(pair: Any, group: np.ndarray) -> Split:
    positions = np.arange(len(group), dtype=np.int32)
    try:
        train, test = (positions[np.asarray(part)] for part in pair)
        well_formed = len(train) > 0 and len(test) > 0
    except (IndexError, TypeError, ValueError):
        well_formed = False
    if not well_formed:
        raise ValueError(
            "Each item of cv must be a (train, test) pair of non-empty lists of row positions, "
            f"from 0 to {len(group) - 1}."
        )
    if np.bincount(group[train], minlength=len(group))[group[test]].any():
        raise ValueError("cv puts a row (or group) in both the training and the test part. That is a leak.")
    return train, test


def seeded(model: Any, random_state: int | None) -> Any:
    """A copy of the model in which every `random_state` that was left as None has this value."""
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise TypeError(
            f"The model must be a classifier such as cl.KNN(), with its brackets; it is {model!r}."
        )
    model = clone(model, safe=False)
    if hasattr(model, "get_params"):
        for name, value in model.get_params().items():
            if name.split("__")[-1] == "random_state" and value is None:
                model.set_params(**{name: random_state})
    return model


@contextmanager
def warning_once() -> Iterator[list]:
    """Hold warnings back in a list, and at the end give only the first from each line of code."""
    with warnings.catch_warnings(record=True) as caught:
        yield caught
    first: dict[tuple, Any] = {}
    for warning in caught:
        first.setdefault((warning.category, warning.filename, warning.lineno), warning.message)
    for message in first.values():
        warnings.warn(message, stacklevel=6)  # the line that called `cross_validate` or `compare`


def run_folds(work: Callable, jobs: list[tuple], n_jobs: int | None, bar: Any) -> list:
    """`work(*job)` for each job, in order."""
    results = []
    with warning_once() as here:
        calls = (delayed(_in_worker)(work, job, os.getpid()) for job in jobs)
        try:
            parallel = Parallel(n_jobs, return_as="generator")
        except ValueError:  # a backend that gives all its results at the end
            parallel = Parallel(n_jobs)
        for result, elsewhere in parallel(calls):
            results.append(result)
            here.extend(elsewhere)
            bar.update()
    return results


def _in_worker(work: Callable, job: tuple, home: int) -> tuple[Any, list]:
    """Another process must send its warnings back. Threads share the list of `run_folds`."""
    if os.getpid() == home:
        return work(*job), []
    with warnings.catch_warnings(record=True) as caught:
        return work(*job), caught
