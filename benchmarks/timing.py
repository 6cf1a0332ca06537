"""What the benchmarks share: one thread, fresh data, and timing beside a peer in the same run."""

import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from threadpoolctl import threadpool_limits


def synthetic(
    rows: int, columns: int = 20, classes: int = 2, seed: int = 0
) -> tuple[pd.DataFrame, pd.Series]:
    """Overlapping classes with 5% label noise, as the DataFrame and Series that a user would have."""
    X, y = make_classification(
        rows,
        columns,
        n_informative=max(2, columns // 2),
        n_redundant=0,
        n_classes=classes,
        flip_y=0.05,
        random_state=seed,
    )
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y)


def seconds(*works: Callable[[], object], budget: float = 2.0) -> list[float]:
    """Median processor time of each piece of work on one thread. They take turns, after a warm-up round."""
    times: list[list[float]] = []
    with threadpool_limits(1):
        while len(times) < 2 or (len(times) < 200 and np.sum(times[1:]) < budget):
            times.append([])
            for work in works:
                start = time.process_time()
                work()
                times[-1].append(time.process_time() - start)
    return np.median(times[1:], axis=0).tolist()


def heading(title: str, peer: str = "scikit-learn") -> None:
    print(f"\n| {title} | Ours | {peer} | Ratio |\n|---|---|---|---|")


def race(name: str, ours: Callable[[], object], peer: Callable[[], object]) -> None:
    """Print one table row. The ratio is the peer's time over ours, so above 1 we are faster."""
    mine, theirs = seconds(ours, peer)
    print(f"| {name} | {mine * 1000:,.1f} ms | {theirs * 1000:,.1f} ms | {theirs / mine:.2f} |", flush=True)
