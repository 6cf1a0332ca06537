"""Symbolic distances beside SciPy's cdist, boosting on shared distances, and the memory of a prediction."""

import time
import tracemalloc

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab import symbolic
from timing import heading, race


def objects(count: int, categories: int = 5, weighted: int = 1) -> tuple[pd.DataFrame, np.ndarray]:
    """13 variables: 6 of intervals, and 7 of sets, some of them weighted."""
    rng = np.random.default_rng(0)
    lows, names = rng.normal(size=(6, count)), [f"c{i}" for i in range(categories)]
    columns: dict[str, list] = {
        f"x{j}": list(zip(low, low + rng.exponential(size=count))) for j, low in enumerate(lows)
    }
    for j in range(7):
        shares = rng.dirichlet(np.ones(categories), size=count)
        if j < weighted:
            columns[f"w{j}"] = [dict(zip(names, row)) for row in shares]
        else:
            columns[f"s{j}"] = [
                {name for name, p in zip(names, row) if p >= 1 / categories} for row in shares
            ]
    return symbolic.make_table(columns), lows[:3].sum(axis=0) + rng.normal(size=count) > 0


def distances() -> None:
    heading("Distance matrix, 13 variables", "cdist on 26 columns")
    for count, categories, goal in [(200, 5, None), (2000, 5, 0.1), (2000, 30, 0.1)]:
        table, numbers = objects(count, categories)[0], np.random.default_rng(0).normal(size=(count, 26))
        race(
            f"{count:,} objects, {categories} categories",
            lambda table=table: symbolic.dissimilarity(table),
            lambda numbers=numbers: cdist(numbers, numbers),
            goal,
        )
    first, second = np.split(np.random.default_rng(0).normal(size=(4000, 26)), 2)
    both = objects(4000)[0]
    race(
        "2,000 against 2,000 others",
        lambda: symbolic.dissimilarity(both[:2000], both[2000:]),
        lambda: cdist(first, second),
    )


def boosting() -> None:
    print("\n| AdaBoost from potential weights | Rounds run | Fit |\n|---|---|---|")
    for count, shared in [(75, False), (75, True), (2000, True)]:
        member = symbolic.SymbolicKNN(measure="precomputed" if shared else "ichino_yaguchi")
        booster = cl.AdaBoost(member, 50, max_redraws=5, initial_weights=symbolic.potential_weights)
        model, (X, y) = (
            make_pipeline(symbolic.SymbolicDistances(), booster) if shared else booster,
            objects(count),
        )
        start = time.process_time()
        model.fit(X, y)
        name = f"{count:,} objects, {'shared distances' if shared else 'on the table'}"
        print(f"| {name} | {len(booster.estimators_)} | {time.process_time() - start:.2f} s |", flush=True)


def memory() -> None:
    print("\n| Prediction | Peak memory | The whole matrix |\n|---|---|---|")
    X, y = objects(20_000)
    for n_training, n_queries in [(20_000, 1000), (1000, 20_000)]:
        model = cl.Bagging(symbolic.SymbolicKNN(), 2).fit(X[:n_training], y[:n_training])
        tracemalloc.start()
        model.predict(X[:n_queries])
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        name = f"{n_queries:,} objects against {n_training:,}"
        print(f"| {name} | {peak / 1e6:.0f} MB | {n_queries * n_training * 8 / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    distances()
    boosting()
    memory()
