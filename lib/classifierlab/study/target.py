"""Finding the class column, and refusing one that does not hold classes."""

from difflib import get_close_matches
from typing import Any

import pandas as pd

from ..tables.options import Option, OptionError

MOST_CLASSES = 100
MOST_WHOLE_NUMBERS = 20  # more values than this are a count or a measurement
MOST_FRACTIONS = 10  # room for ratings in half stars


def find_column(table: pd.DataFrame, wanted: Any) -> Any:
    """The column of this name, in any letter case if that leaves no doubt."""
    if wanted in table.columns:
        return wanted
    plain = {name: str(name).strip().casefold() for name in table.columns}
    asked = str(wanted).strip().casefold()
    if len(alike := [name for name in plain if plain[name] == asked]) == 1:
        return alike[0]
    near = get_close_matches(asked, set(plain.values()), n=5)
    if close := [name for text in near for name in plain if plain[name] == text]:
        raise ValueError(f"There is no column {wanted!r}. Did you mean {' or '.join(map(repr, close))}?")
    listed = ", ".join(map(repr, table.columns[:50])) + ", …" * (table.shape[1] > 50)
    raise ValueError(f"There is no column {wanted!r}. The columns are {listed}.")


def find_columns(table: pd.DataFrame, wanted: Any) -> list:
    """The columns with these names. One name needs no list, and None is no name."""
    names = wanted if pd.api.types.is_list_like(wanted) else [] if wanted is None else [wanted]
    return [find_column(table, name) for name in names]


def as_classes(labels: pd.Series) -> pd.Series:
    """Labels with none missing, as text."""
    name, count = labels.name, labels.nunique()
    if count < 2:
        found = f"only the class {str(labels.iloc[0])!r}" if count else "no labels"
        raise ValueError(f"The target {name!r} has {found}. A classifier needs at least two classes.")
    if labels.dtype.kind in "mM":
        raise ValueError(f"The target {name!r} holds dates, not classes. Choose another column.")
    mostly_unique = count > len(labels) / 2
    if labels.dtype.kind in "iuf":
        whole = (labels % 1 == 0).all()
        if count > (MOST_WHOLE_NUMBERS if whole else MOST_FRACTIONS) or mostly_unique:
            raise OptionError(
                f"The target {name!r} is continuous: it has {count:,} different numbers, from "
                f"{labels.min():g} to {labels.max():g}. Predicting a quantity is regression, and a "
                "classifier needs classes. Cut it into a few bands, such as low and high. If the numbers "
                "are only codes for classes, read the file with ",
                Option("text", [name]),
                ".",
            )
        labels = labels.map("{:.0f}".format if whole else str)
    if count > MOST_CLASSES or mostly_unique:
        raise ValueError(
            f"The target {name!r} has {count:,} different values in {len(labels):,} rows, like an ID or free "
            f"text. The study needs at most {MOST_CLASSES} classes, with several rows each. Merge some, or "
            "choose another column."
        )
    return labels.astype("str")
