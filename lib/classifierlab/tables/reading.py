"""Reads a data file into a DataFrame."""

from pathlib import Path

import arff
import pandas as pd


def read_table(path: str | Path) -> pd.DataFrame:
    """Read a clean CSV or ARFF file."""
    if Path(path).suffix != ".arff":
        return pd.read_csv(path, keep_default_na=False, na_values=["", "NA"])
    parsed = arff.loads(Path(path).read_text(encoding="utf-8"))
    frame = pd.DataFrame(parsed["data"], columns=[name for name, _ in parsed["attributes"]])
    kinds = {n: pd.CategoricalDtype(k) if isinstance(k, list) else float for n, k in parsed["attributes"]}
    return frame.astype(kinds)
