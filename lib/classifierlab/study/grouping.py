"""Which rows must share a fold: copies, and rows about the same person or thing."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..evaluation import duplicate_groups

FEWEST_GROUPS = 10


def joined(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Groups in which two rows are together if they share a number in `a` or in `b`. -1 is no number."""
    n = len(a)
    rows = np.flatnonzero(b >= 0)
    links = sparse.coo_array((np.ones(len(rows)), (a[rows], n + b[rows])), shape=(2 * n, 2 * n))
    return pd.factorize(connected_components(links, directed=False)[1][a])[0]


def copy_groups(X: pd.DataFrame, as_read: pd.DataFrame, split_copies: bool) -> tuple[np.ndarray, list[str]]:
    """A number for each row, shared by its copies, and what the reader should know about them."""
    groups = duplicate_groups(X)
    distinct = groups.max() + 1
    if distinct == len(X):
        return groups, []
    found = f"Rows that repeat an earlier row in every attribute: {len(X) - distinct:,}."
    caution = "If they are copies, the scores are too high."
    if split_copies:
        return np.arange(len(X)), [f"{found} As you asked, each counts as a new case. {caution}"]
    if distinct >= FEWEST_GROUPS:
        return groups, [f"{found} Such duplicates stay in one fold, so no model is tested on a row it saw."]
    if (groups := duplicate_groups(as_read)).max() + 1 >= FEWEST_GROUPS:
        return groups, [f"{found} Those that differ in a left-out column count as new cases. {caution}"]
    raise ValueError(
        f"The table has only {distinct} different rows, too few to keep duplicates in one fold. If equal "
        "rows are different cases that happen to agree, pass split_copies=True. If they are copies, the "
        f"study needs at least {FEWEST_GROUPS} different ones."
    )


def widened(groups: np.ndarray, ids: pd.DataFrame) -> tuple[np.ndarray, list[str]]:
    """The groups, joined so that rows with the same ID are together too, and a note on each such column."""
    notes = []
    for name, column in ids.items():
        wider = joined(groups, pd.factorize(column)[0])
        if wider.max() == groups.max():
            continue
        if wider.max() + 1 >= FEWEST_GROUPS and np.bincount(wider).max() <= len(groups) / 4:
            groups = wider
            notes.append(f"Rows with the same {name!r} stay in one fold, so the tests are on new ones.")
        else:
            notes.append(
                f"Rows with the same {name!r} could not be kept in one fold, because too few groups would "
                "remain. If such rows are near copies, the scores are too high."
            )
    return groups, notes
