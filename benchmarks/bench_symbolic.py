"""Symbolic distances beside SciPy's cdist and beside a plain loop, and boosting on shared distances."""

from math import hypot
from operator import truediv

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab import symbolic
from classifierlab.symbolic.cells import as_plain
from classifierlab.symbolic.measures import ichino_yaguchi
from timing import heading, race


def objects(count: int) -> tuple[pd.DataFrame, np.ndarray]:
    """13 variables: 6 of intervals, and 7 of sets from 5 categories."""
    rng = np.random.default_rng(0)
    lows = rng.normal(size=(6, count))
    columns: dict[str, list] = {
        f"x{j}": list(zip(low, low + rng.exponential(size=count))) for j, low in enumerate(lows)
    }
    for j in range(7):
        columns[f"s{j}"] = [set(rng.choice(list("abcde"), 3)) for _ in range(count)]
    return symbolic.make_table(columns), lows[:3].sum(axis=0) + rng.normal(size=count) > 0


def by_loop(table: pd.DataFrame) -> list:
    """The default dissimilarity, from the plain functions on one pair of cells at a time."""
    rows, sizes = table.map(as_plain).to_numpy().tolist(), symbolic.join(table).map(symbolic.size).tolist()
    return [[hypot(*map(truediv, map(ichino_yaguchi, a, b), sizes)) for b in rows] for a in rows]


def main() -> None:
    large, numbers = objects(2000)[0], np.random.default_rng(0).normal(size=(2000, 26))
    heading("Distance matrix, 13 variables", "cdist on 26 columns")
    race("2,000 objects", lambda: symbolic.dissimilarity(large), lambda: cdist(numbers, numbers))

    X, y = objects(75)
    assert np.allclose(symbolic.dissimilarity(X), by_loop(X))
    heading("Distance matrix by whole columns", "A loop over cells")
    race("75 objects", lambda: symbolic.dissimilarity(X), lambda: by_loop(X))

    def booster(measure: str) -> cl.AdaBoost:
        return cl.AdaBoost(
            symbolic.SymbolicKNN(measure=measure), 50, initial_weights=symbolic.potential_weights
        )

    shared = make_pipeline(symbolic.SymbolicDistances(), booster("precomputed"))
    heading("Boosting on shared distances", "On the table")
    race("75 objects, 50 rounds", lambda: shared.fit(X, y), lambda: booster("ichino_yaguchi").fit(X, y))


if __name__ == "__main__":
    main()
