"""Checks of a table's columns, and matching those of new rows with those of training."""

from collections.abc import Collection

import pandas as pd


def refuse_unusable(frame: pd.DataFrame) -> None:
    if frame.empty:
        raise ValueError(f"X has {frame.shape[0]} rows and {frame.shape[1]} columns: it needs some of each.")
    if frame.columns.has_duplicates:
        name = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"Two columns are called {name!r}. Rename or drop one of them.")


def refuse_absent(names: list, given: Collection, owner: str) -> None:
    if absent := [name for name in names if name not in given]:
        raise ValueError(f"There are columns that {owner} needs and X does not have: {absent}.")


def refuse_other_width(width: int, wanted: int, owner: str) -> None:
    if width != wanted:
        raise ValueError(f"X has {width} features, but {owner} is expecting {wanted} features as input.")


def training_columns(frame: pd.DataFrame, names: list, by_name: bool, owner: str) -> pd.DataFrame:
    """New rows with just the columns that training had: found by name, or else by position."""
    if by_name:
        refuse_absent(names, frame.columns, owner)
        return frame[names]
    refuse_other_width(frame.shape[1], len(names), owner)
    return frame.set_axis(names, axis=1)
