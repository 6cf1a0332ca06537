"""Are equal rows copies of one case, or different cases that happen to agree?"""

import numpy as np
import pandas as pd
from scipy import stats

from ..evaluation import duplicate_groups

UNLIKELY = 0.002  # what chance "could hardly" do
CROWD = 20  # this many equal rows are a common answer


def copy_groups(X: pd.DataFrame, y: pd.Series, groups: np.ndarray) -> np.ndarray:
    """A number for each row, shared by its copies. Rows that are already in one of `groups` count once."""
    X = _without_serials(X)
    pattern = duplicate_groups(X)
    counted = ~pd.DataFrame({"pattern": pattern, "group": groups}).duplicated().to_numpy()
    own = np.arange(len(X))
    if counted.sum() == pattern.max() + 1:
        return own
    copied = _are_copies(X[counted], y[counted], pattern[counted])
    return pd.factorize(np.where(copied[pattern], pattern, len(X) + own))[0]


def _without_serials(X: pd.DataFrame) -> pd.DataFrame:
    """A whole number that never repeats may be an ID, and a copy may have been given a new one."""
    serials = [name for name, c in X.items() if c.dtype.kind == "f" and c.is_unique and (c % 1 == 0).all()]
    return X.drop(columns=serials) if len(serials) < X.shape[1] else X


def _are_copies(X: pd.DataFrame, y: pd.Series, pattern: np.ndarray) -> np.ndarray:
    """For each set of equal rows, whether it is more than chance would give."""
    sizes = np.bincount(pattern)
    if _pasted_several_times(pattern, y):
        return np.ones(len(sizes), dtype=bool)

    # If the columns were shuffled one by one, how many twins would a row have?
    twins_of_row, twins_on_average = np.full(len(X), len(X) - 1.0), len(X) - 1.0
    for _, column in X.items():
        chance = _chance_of_each_value(column)
        twins_of_row *= chance
        twins_on_average *= chance.mean()
    improbable = np.bincount(pattern, twins_of_row) / sizes < UNLIKELY

    pairs, expected_pairs = (sizes * (sizes - 1) // 2).sum(), len(X) * twins_on_average / 2
    too_many = twins_on_average < CROWD and stats.poisson.sf(pairs - 1, expected_pairs) < UNLIKELY

    # Related columns make some answers common, too. But copies of one row would agree about its class.
    common_answer = (sizes >= CROWD) & (y.groupby(pattern).nunique().to_numpy() > 1)
    return improbable | (too_many & ~common_answer)


def _pasted_several_times(pattern: np.ndarray, y: pd.Series) -> bool:
    """Whether every labelled row occurs a multiple of 2 times, or of 3, and so on."""
    counts = y.groupby(pattern).value_counts().to_numpy()
    times = int(np.gcd.reduce(counts))
    return times < CROWD and (1 / times) ** len(counts) < UNLIKELY


def _chance_of_each_value(column: pd.Series) -> np.ndarray:
    """How likely another row is to have this row's value. 3.14159 is rare, however often it was copied."""
    codes = pd.factorize(column, use_na_sentinel=False)[0]
    chance = np.bincount(codes)[codes] / len(codes)
    if column.dtype.kind != "f" or column.nunique() < 3:
        return chance
    steps = np.diff(np.unique(column.dropna()))
    return np.where(column % 1 > 0, np.minimum(chance, steps.min() / steps.sum()), chance)
