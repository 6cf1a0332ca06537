"""CART beside scikit-learn's tree. With `--million`, how its time and memory grow with the rows."""

import sys
import time
import tracemalloc

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from classifierlab.tables.encoding import encode
from classifierlab.tables.labels import encode_labels
from timing import heading, race, synthetic


def compare(name: str, X: pd.DataFrame, y: pd.Series) -> None:
    nominal = X.select_dtypes(exclude="number").columns.tolist()
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    encoder = make_column_transformer((one_hot, nominal), remainder="passthrough")
    ours, tree = cl.CART(), DecisionTreeClassifier(random_state=0)
    peer = make_pipeline(encoder, tree) if nominal else tree
    race(f"{name}: fit", lambda: ours.fit(X, y), lambda: peer.fit(X, y), 2)
    race(f"{name}: predict", lambda: ours.predict(X), lambda: peer.predict(X), 1)
    if len(X) > 10_000:
        return  # all numbers, so there is no encoding to leave out
    race(
        f"{name}: fit and first predict", lambda: ours.fit(X, y).predict(X), lambda: peer.fit(X, y).predict(X)
    )

    table, labels, numbers = encode(X), encode_labels(y), encoder.fit_transform(X).astype(np.float32)

    def fit_encoded() -> None:
        vars(table).pop("order", None)  # sorting is part of a fit
        ours.fit(table, labels)

    race(f"{name}: fit, already encoded", fit_encoded, lambda: tree.fit(numbers, labels.codes))
    race(f"{name}: predict, already encoded", lambda: ours.predict(table), lambda: tree.predict(numbers))


def scaling() -> None:
    print("\n| CART fit, 20 columns | Time | ns per n log2 n | Leaves | Peak memory beside the data |")
    print("|---|---|---|---|---|")
    cl.CART().fit(*synthetic(100))
    for rows in (10_000, 100_000, 1_000_000):
        X, y = synthetic(rows)
        start = time.process_time()
        leaves = cl.CART().fit(X, y).n_leaves_
        spent = time.process_time() - start
        tracemalloc.start()
        cl.CART(max_depth=6).fit(X, y)  # the peak comes near the root, and tracing slows each node
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        cost = spent / (rows * np.log2(rows)) * 1e9
        print(
            f"| {rows:,} rows | {spent:.2f} s | {cost:.0f} | {leaves:,} | {peak / 1e6:,.0f} MB |", flush=True
        )


if __name__ == "__main__":
    if "--million" in sys.argv:
        scaling()
    else:
        heading("CART")
        for name in ("segment", "credit-g", "kr-vs-kp"):
            compare(name, *cl.load(name))
        compare("100,000 × 20", *synthetic(100_000))
