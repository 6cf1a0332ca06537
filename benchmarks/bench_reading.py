"""`read_table` beside `pandas.read_csv`. A ratio of 0.5 means twice pandas' time or memory."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import classifierlab as cl
from timing import heading, race

# The growth of a fresh process's peak memory, after a smaller file has loaded all the code. Linux only.
PEAK = """
import re, sys, pandas, classifierlab
def kilobytes(field):
    return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status", encoding="ascii").read())[1])
read = eval(sys.argv[1])
read(sys.argv[2])
before = kilobytes("VmRSS")
read(sys.argv[3])
print((kilobytes("VmHWM") - before) / 1024)
"""


def tables(rows: int) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng(0)
    numbers = pd.DataFrame(random.normal(50, 20, (rows, 8)).round(4)).add_prefix("x")
    mixed = cl.load_table("penguins").sample(rows, replace=True, random_state=0)
    ids = mixed.assign(id=[f"P{i}" for i in random.permutation(rows)])
    return {
        "8 numeric columns": numbers,
        "8 columns of whole numbers": (numbers * 1000).astype(int),
        "8 mixed columns with missing values": mixed,
        "the same and a text ID": ids,
    }


def megabytes(reader: str, warm_up: Path, path: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", PEAK, reader, warm_up, path]))


def main(folder: Path) -> None:
    heading("Reading a CSV file", "pandas")
    files = {}
    for name, table in tables(1_000_000).items():
        files[name] = path = folder / f"{len(files)}.csv"
        table.to_csv(path, index=False)
        race(f"1,000,000 rows, {name}", partial(cl.read_table, path), partial(pd.read_csv, path))
    for rows in (1000, 60_000):
        table[:rows].to_csv(small := folder / "small.csv", index=False)
        race(f"{rows:,} rows, {name}", partial(cl.read_table, small), partial(pd.read_csv, small))
    if sys.platform == "linux":
        heading("Peak memory, 1,000,000 rows", "pandas")
        for name, path in files.items():
            ours, peer = (megabytes(r, small, path) for r in ("classifierlab.read_table", "pandas.read_csv"))
            print(f"| {name} | {ours:.0f} MB | {peer:.0f} MB | {peer / ours:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
