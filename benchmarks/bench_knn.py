"""kNN beside scikit-learn, which is given nominal columns already one-hot: a fit, and then predictions."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

import classifierlab as cl
from timing import heading, race, synthetic

N_QUERIES = 1_000


def fit_and_predict(model: Any, X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    return model.fit(X[N_QUERIES:], y[N_QUERIES:]).predict(X[:N_QUERIES])


def cases() -> list[tuple[str, Any, Any]]:
    X, y = synthetic(20_000 + N_QUERIES, 4, seed=1)
    return [
        ("100,000 × 3", *synthetic(100_000 + N_QUERIES, 3)),
        ("100,000 × 50", *synthetic(100_000 + N_QUERIES, 50)),
        ("20,000 × 4 whole numbers, many ties", X.round(), y),
        ("digits", *load_digits(return_X_y=True, as_frame=True)),
        ("kr-vs-kp, nominal", *cl.load("kr-vs-kp")),
    ]


def main() -> None:
    heading(f"kNN fit and {N_QUERIES:,} predictions, k = 5")
    for name, X, y in cases():
        ours = partial(fit_and_predict, cl.KNN(), X, y)
        race(name, ours, partial(fit_and_predict, KNeighborsClassifier(), pd.get_dummies(X, dtype=float), y))


if __name__ == "__main__":
    main()
