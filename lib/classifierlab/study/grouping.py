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


def fold_groups(X: pd.DataFrame, ids: pd.DataFrame, split_copies: bool) -> tuple[np.ndarray, list[str]]:
    """A group number for each row, and what the reader should know about the groups."""
    groups, notes = duplicate_groups(X), []
    distinct = groups.max() + 1
    if distinct < len(X):
        notes.append(f"Rows that repeat an earlier row in every attribute: {len(X) - distinct:,}. ")
        if split_copies or distinct < FEWEST_GROUPS:
            why = (
                "As you asked" if split_copies else f"With only {distinct} different rows there is no choice"
            )
            notes[0] += f"{why}: each counts as a new case. If they are copies, the scores are too high."
            groups = np.arange(len(X))
        else:
            notes[0] += "Such duplicates stay in one fold, so no model is tested on a row that it has seen."
    for name, column in ids.items():
        wider = joined(groups, pd.factorize(column)[0])
        if wider.max() == groups.max():
            continue
        if wider.max() + 1 >= FEWEST_GROUPS and np.bincount(wider).max() <= len(X) / 4:
            groups = wider
            notes.append(f"Rows with the same {name!r} stay in one fold, so the tests are on new ones.")
        else:
            notes.append(
                f"Rows with the same {name!r} could not be kept in one fold, because too few groups would "
                "remain. If such rows are near copies, the scores are too high."
            )
    return groups, notes
