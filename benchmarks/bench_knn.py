"""kNN beside scikit-learn: fit plus prediction, a sweep over k, and memory as the queries grow."""

import tracemalloc
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit
from sklearn.neighbors import KNeighborsClassifier

import classifierlab as cl
from timing import heading, race, synthetic

KS = range(1, 31)


def fit_and_predict(model: Any, X: Any, y: Any, n_queries: int) -> np.ndarray:
    return model.fit(X[n_queries:], y[n_queries:]).predict(X[:n_queries])


def race_prediction(name: str, X: Any, y: Any, n_queries: int) -> None:
    ours, peer = (partial(fit_and_predict, m, X, y, n_queries) for m in (cl.KNN(), KNeighborsClassifier()))
    race(f"{name}, {n_queries:,} queries", ours, peer, goal=1 if X.shape[1] <= 12 else None)


def sweep(X: Any, y: Any, splits: list) -> int:
    scores = [
        cl.KNN().fit(X.iloc[train], y.iloc[train]).score_each_k(X.iloc[test], y.iloc[test], KS)
        for train, test in splits
    ]
    return sum(scores).idxmax()


def main() -> None:
    heading("kNN fit and prediction, k = 5")
    for rows, n_queries in [(1_000, 1_000), (100_000, 2_000)]:
        for columns in (3, 7, 12, 20, 50):
            race_prediction(f"{rows:,} × {columns}", *synthetic(rows + n_queries, columns), n_queries)
    X, y = synthetic(22_000, 4, seed=1)
    race_prediction("20,000 × 4 whole numbers, many ties", X.round(), y, 2_000)
    race_prediction("segment", *cl.load("segment"), 500)
    X, y = cl.load("kr-vs-kp")
    race(
        "kr-vs-kp, nominal (one-hot beforehand for the peer), 1,000 queries",
        partial(fit_and_predict, cl.KNN(), X, y, 1_000),
        partial(fit_and_predict, KNeighborsClassifier(), pd.get_dummies(X, dtype=float), y, 1_000),
    )

    heading("Choosing k from 1…30", peer="GridSearchCV")
    for name, rows, splitter in [
        ("1,000 × 20, 5 folds", 1_000, KFold(5)),
        ("100,000 × 20, 500 held out", 100_000, ShuffleSplit(1, test_size=500, random_state=0)),
    ]:
        X, y = synthetic(rows)
        splits = list(splitter.split(X))
        grid = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": KS}, cv=splits, refit=False)
        race(name, partial(sweep, X, y, splits), partial(grid.fit, X, y), goal=10)

    print("\n| Queries to 10,000 × 20 | Peak memory | All distances would take |\n|---|---|---|")
    model = cl.KNN().fit(*synthetic(10_000))
    for n_queries in (1_000, 10_000, 100_000):
        queries, _ = synthetic(n_queries)
        tracemalloc.start()
        model.predict(queries)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {n_queries:,} | {peak / 1e6:.0f} MB | {n_queries * 10_000 * 8 / 1e6:,.0f} MB |")


if __name__ == "__main__":
    main()
