"""Rows that belong together, such as one patient's visits, and so must stay on one side of a split."""

from typing import Any

import numpy as np
import pandas as pd

from ..tables.labels import refuse_other_order


def duplicate_groups(X: Any) -> np.ndarray:
    """A number for each row, the same for rows that are copies. Pass it as `groups` to keep them together."""
    frame = pd.DataFrame(X)
    columns = [pd.factorize(column)[0] for _, column in frame.items()]
    return frame.groupby(columns, sort=False).ngroup().to_numpy()


def encode_groups(X: Any, y: Any, groups: Any) -> np.ndarray:
    """Each row's group as 0, 1, 2, ... Without groups, every row is its own."""
    n_rows = X.shape[0] if hasattr(X, "shape") else len(X)
    if groups is None:
        return np.arange(n_rows)
    if np.shape(groups) != (n_rows,):
        raise ValueError(f"groups needs one entry for each of the {n_rows} rows, such as a column of IDs.")
    refuse_other_order(X if isinstance(X, pd.DataFrame | pd.Series) else y, groups, "groups")
    codes = pd.factorize(pd.Series(groups))[0]
    if n_missing := np.count_nonzero(codes < 0):
        raise ValueError(f"groups has {n_missing} missing entries. Give every row a group.")
    return codes


def class_counts(group: np.ndarray, y: np.ndarray) -> np.ndarray:
    """`counts[g, c]` is the number of rows of class c in group g."""
    counts = np.zeros((group.max() + 1, y.max() + 1), dtype=int)
    np.add.at(counts, (group, y), 1)
    return counts


def strata(counts: np.ndarray) -> np.ndarray:
    """A label for each group, by which to stratify groups as we stratify rows by their class.

    Groups are alike if they have the same rarest class, the same commonest class, and the same size
    within a factor of two. Of a group's classes, the rarest is the one that the fewest groups have.
    """
    present = counts > 0
    rarest = np.where(present, present.sum(axis=0), np.inf).argmin(axis=1)
    commonest = counts.argmax(axis=1)
    size = np.log2(counts.sum(axis=1)).astype(int)
    return np.unique(np.column_stack([rarest, commonest, size]), axis=0, return_inverse=True)[1].ravel()


def classes_lost(counts: np.ndarray, splits: list) -> int:
    """How often a training set lacks a class, although two groups or more have it."""
    shared = counts[:, np.count_nonzero(counts, axis=0) >= 2]
    return sum(int(np.sum(~shared[train].any(axis=0))) for train, _ in splits)


def rows_of(chosen: np.ndarray, group: np.ndarray) -> np.ndarray:
    """The rows of the chosen groups, as often as each was chosen."""
    times_chosen = np.bincount(chosen, minlength=group.max() + 1)
    return np.repeat(np.arange(len(group)), times_chosen[group])
