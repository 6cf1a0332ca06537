"""The data sets that come with the course, and one that it fetches on request."""

import warnings
from http.client import HTTPException

import pandas as pd

from ..material import PACKAGED, course_folder
from .reading import read_table

CLASS_COLUMN = {"penguins": "species", "abalone": "sex", "oils": None, "andruszkiewicz-tables": None}
"""The class of every other data set is its last column."""

TEXT_COLUMNS = {"andruszkiewicz-tables": ["max_depth"]}  # it has "unlimited" among its numbers
OPENML_ID = {"sick": 38}


def load_table(name: str) -> pd.DataFrame:
    """A data set as one table. Its name is that of its file in `data/`, without the ending, or "sick"."""
    found = (file for root in (PACKAGED, course_folder()) for file in sorted(root.glob("data/*")))
    files = {file.stem: file for file in found if file.suffix.lower() in (".arff", ".csv", ".tsv", ".xlsx")}
    if name in files:  # the course folder's own file, if it has one of this name
        return read_table(files[name], text=TEXT_COLUMNS.get(name, []))
    if name not in OPENML_ID:
        raise ValueError(
            f"There is no data set {name!r}. Choose one of: {', '.join(sorted([*files, *OPENML_ID]))}. "
            "For a file of your own, use read_table."
        )
    return _download(name)


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A data set as its attributes `X` and its class labels `y`."""
    table = load_table(name)
    target = CLASS_COLUMN.get(name, table.columns[-1])
    if target is None:
        raise ValueError(f"{name!r} has no class column. Use load_table({name!r}).")
    return table.drop(columns=target), table[target]


def _download(name: str) -> pd.DataFrame:
    """scikit-learn checks the download, and keeps it in `~/scikit_learn_data` for the next time."""
    from sklearn.datasets import fetch_openml

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A network error")
            # As a frame, the categories would lose their declared order, which breaks ties.
            found = fetch_openml(
                data_id=OPENML_ID[name], target_column=None, as_frame=False, parser="liac-arff", n_retries=1
            )
    except (OSError, HTTPException) as error:
        raise ConnectionError(
            f"{name!r} does not come with the course, and downloading it from openml.org failed ({error}). "
            "Connect to the internet and try again. After one download it works offline."
        ) from error
    table = pd.DataFrame(found.data, columns=found.feature_names)
    for column, categories in found.categories.items():
        table[column] = pd.Categorical.from_codes(table[column].fillna(-1).astype(int), categories)
    return table
