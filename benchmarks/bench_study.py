"""The whole `classifierlab compare` command on fresh tables. Give numbers of rows to try others: 100000."""

import contextlib
import io
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from classifierlab.course.cli import main
from timing import synthetic


def untidy(rows: int) -> pd.DataFrame:
    """Fifteen numeric and five nominal attributes, with missing values, an ID and a date."""
    X, y = synthetic(rows, classes=3)
    for name in X.columns[:5]:
        X[name] = pd.qcut(X[name], 6, labels=list("abcdef"))
    X = X.round(3).mask(np.random.default_rng(0).random(X.shape) < 0.02)
    return X.assign(id=range(rows), day=pd.date_range("2020", periods=rows, freq="h"), label=y)


print("\n| `classifierlab compare`, 20 attributes | Processor time |\n|---|---|")
for rows in map(int, sys.argv[1:] or [1_000, 5_000]):
    with TemporaryDirectory() as folder, threadpool_limits(1):
        untidy(rows).to_csv(file := Path(folder, "table.csv"), index=False)
        start = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["compare", str(file), "--target", "label", "--out", folder]) == 0
        print(f"| {rows:,} rows | {time.process_time() - start:.0f} s |", flush=True)
