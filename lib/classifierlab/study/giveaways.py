"""Columns that give the class away: the commonest leakage, and one that no pipeline can stop."""

import numpy as np
import pandas as pd

from ..evaluation import cross_validate
from ..trees import C45

SUSPICIOUS_KAPPA = 0.85
MOST_ROWS = 5000


def is_class_renamed(column: pd.Series, y: pd.Series) -> bool:
    """Whether each value goes with one class, and each class with one value."""
    return np.array_equal(pd.factorize(column, use_na_sentinel=False)[0], pd.factorize(y)[0])


def find_giveaways(X: pd.DataFrame, y: pd.Series, groups: np.ndarray) -> dict[str, float]:
    """The columns from which alone a tree gets nearly all held-out rows right, with that accuracy."""
    rows = np.random.default_rng(0).permutation(len(X))[:MOST_ROWS]
    X, y, groups = X.iloc[rows], y.iloc[rows], groups[rows]
    found, n_folds = {}, min(5, len(set(groups)))
    for name, column in X.items() if n_folds > 1 else ():
        alone = pd.DataFrame({"value": column, "blank": column.isna()})  # a missing value can tell, too
        result = cross_validate(C45(), alone, y, n_folds, groups=groups, probabilities=False, progress=False)
        if result.kappa >= SUSPICIOUS_KAPPA:
            found[name] = result.accuracy
    return dict(sorted(found.items(), key=lambda item: -item[1]))
