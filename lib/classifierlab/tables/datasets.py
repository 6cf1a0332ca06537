"""The data sets that come with the course."""

import pandas as pd

from ..material import material
from .reading import read_table

CLASS_COLUMN = {"penguins": "species", "abalone": "sex", "oils": None, "andruszkiewicz-tables": None}
"""The class of every other data set is its last column."""


def load_table(name: str) -> pd.DataFrame:
    """A shipped data set as one table. Its name is that of its file in `data/`, without the ending."""
    files = {file.stem: file for file in material("data").iterdir() if file.suffix in (".csv", ".arff")}
    if name not in files:
        raise ValueError(f"There is no data set {name!r}. Choose one of: {', '.join(sorted(files))}.")
    return read_table(files[name])


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A shipped data set as its attributes `X` and its class labels `y`."""
    table = load_table(name)
    target = CLASS_COLUMN.get(name, table.columns[-1])
    if target is None:
        raise ValueError(f"{name!r} has no class column. Use load_table({name!r}).")
    return table.drop(columns=target), table[target]
