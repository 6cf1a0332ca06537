"""From whatever the user gave as `cv` to a list of (train, test) pairs that cannot leak."""

from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np

from ..tables.labels import encode_labels, refuse_mismatch
from .groups import encode_groups
from .splitters import KFold, TrainTest


def make_splits(
    cv: Any, X: Any, y: Any, groups: Any, repeats: int, random_state: int | None
) -> list[TrainTest]:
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
    group = encode_groups(X, y, groups)
    refuse_mismatch(X, y, len(group), len(encode_labels(y)))
    splits = [_checked(pair, group) for pair in (cv.split(X, y, groups) if hasattr(cv, "split") else cv)]
    if not splits:
        raise ValueError("cv holds no (train, test) pairs. If it is a generator, it has been used up.")
    return splits


def _checked(pair: Any, group: np.ndarray) -> TrainTest:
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
        raise ValueError("cv puts a row (or group) in both the training and the test set. That is a leak.")
    return train, test
