"""From a table as it was read to one that is fit to study, with a record of every decision."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .columns import ID_LIKE, as_attribute, describe, reason_to_leave_out, tick_of
from .giveaways import find_giveaways, is_class_renamed
from .grouping import Told, group_rows
from .target import as_classes, find_column, find_columns

FEWEST_ROWS = 10
MOST_ROWS = 200_000
MOST_COLUMNS = 2_000
RARE = 10  # with fewer rows, a class is absent from some test folds
RENAMED = "It is the class under other names, which is leakage."
GROUPS = "It names the groups, and says nothing about a new one."


@dataclass(eq=False, repr=False)
class Data:
    """The rows and columns to study. Rows with the same number in `groups` must share a fold."""

    X: pd.DataFrame
    y: pd.Series
    groups: np.ndarray
    left_out: dict[Any, str]  # each column that is not in X, with the reason
    giveaways: dict[Any, float]  # each column of X that nearly tells the class, with its accuracy alone
    notes: list[str]  # what was done about the rows
    ticks: dict[Any, str] = field(default_factory=dict)  # each tick box of X, with what fills it in

    @property
    def n_groups(self) -> int:
        """How many independent cases the rows amount to."""
        return len(np.unique(self.groups))

    @property
    def attributes(self) -> pd.DataFrame:
        """A line about each column of X."""
        return pd.DataFrame([describe(column) for _, column in self.X.items()], index=self.X.columns)

    @property
    def alarms(self) -> list[str]:
        """A sentence for each column that gives the class away."""
        renamed = [name for name, reason in self.left_out.items() if reason == RENAMED]
        return [f"{name!r} is the class under other names, so it was left out." for name in renamed] + [
            f"{name!r} alone gives the class away in {accuracy:.1%} of the rows."
            for name, accuracy in self.giveaways.items()
        ]

    def __repr__(self) -> str:
        size = f"Rows: {len(self.X):,}. Attributes: {self.X.shape[1]:,}. Classes: {self.y.nunique()}."
        left_out = [f"Left out {name!r}. {reason}" for name, reason in self.left_out.items()]
        return "\n".join([size, *self.alarms, *left_out, *self.notes])


def screen(
    table: pd.DataFrame,
    target: Any,
    *,
    drop: Collection[Any] = (),
    keep: Collection[Any] = (),
    group: Any = None,
    independent: Collection[Any] = (),
    split_copies: bool = False,
) -> Data:
    """Choose the rows and columns to study. Missing values and scales are left for the folds.

    Parameters
    ----------
    target : the name of the class column.
    drop, keep : columns to leave out, and columns to use although they would be left out.
    group : a column, or a list of columns, that names the person or thing that each row is about.
    independent : columns whose rows are separate cases even if they share a value.
    split_copies : equal rows are different cases that happen to agree, and may go to different folds.
    """
    if table.shape[1] > MOST_COLUMNS:
        raise ValueError(f"The table has {table.shape[1]:,} columns, and the limit is {MOST_COLUMNS:,}.")
    target = find_column(table, target)
    drop, keep, group, independent = (
        find_columns(table, names) for names in (drop, keep, group, independent)
    )
    if target in group:
        raise ValueError(f"{target!r} is the target, so it cannot name the groups too.")
    table, notes = _labelled_rows(table, target)
    y, others = as_classes(table[target]), table.drop(columns=target)
    left_out = _columns_to_leave_out(others, y, drop, keep)
    ids = [name for name, reason in left_out.items() if reason == ID_LIKE]

    X = _attributes(others, left_out, target)
    grouping = group_rows(others, X, y, Told(group, independent, keep, ids, split_copies))
    left_out |= {name: GROUPS for name in grouping.ids if name in X and name not in keep}
    others, y = (rows[grouping.placed].reset_index(drop=True) for rows in (others, y))
    X, y = _attributes(others, left_out, target), as_classes(y)
    groups = pd.factorize(grouping.groups[grouping.placed])[0]
    notes += grouping.notes + _about_missing_values(X, others) + _about_rare_classes(y)
    ticks = {name: tick for name in X if (tick := tick_of(others[name])) is not None}
    return Data(X, y, groups, left_out, find_giveaways(X, y, groups), notes, ticks)


def _attributes(others: pd.DataFrame, left_out: dict[Any, str], target: Any) -> pd.DataFrame:
    X = pd.DataFrame({name: as_attribute(column) for name, column in others.items() if name not in left_out})
    if X.empty:
        reasons = "".join(f"\n{name!r}: {reason}" for name, reason in list(left_out.items())[:20])
        raise ValueError(f"No column is left to predict {target!r} from.{reasons}")
    return X


def _labelled_rows(table: pd.DataFrame, target: Any) -> tuple[pd.DataFrame, list[str]]:
    labelled, notes = table[table[target].notna()], []
    if len(labelled) < FEWEST_ROWS:
        raise ValueError(
            f"The study needs at least {FEWEST_ROWS} rows with a label in {target!r}, and the table has "
            f"{len(labelled)}."
        )
    if missing := len(table) - len(labelled):
        notes.append(f"Rows left out because their label is missing: {missing:,}.")
    if len(labelled) > MOST_ROWS:
        notes.append(f"To save time, the study uses a random {MOST_ROWS:,} of the {len(labelled):,} rows.")
        labelled = labelled.sample(MOST_ROWS, random_state=0)
    return labelled.reset_index(drop=True), notes


def _columns_to_leave_out(others: pd.DataFrame, y: pd.Series, drop: list, keep: list) -> dict[Any, str]:
    distinct, left_out = others.drop_duplicates(), {}
    for name, column in others.items():
        if name in drop:
            left_out[name] = "You asked to leave it out."
        elif name in keep:
            if column.dtype.kind in "mM" or column.isna().all():
                raise ValueError(f"Column {name!r} cannot be kept. {reason_to_leave_out(column)}")
        elif is_class_renamed(column, y):
            left_out[name] = RENAMED
        elif reason := reason_to_leave_out(distinct[name] if len(distinct) >= FEWEST_ROWS else column):
            left_out[name] = reason
    return left_out


def _about_missing_values(X: pd.DataFrame, as_read: pd.DataFrame) -> list[str]:
    missing = X.isna().to_numpy()
    if not missing.any():
        return []
    infinite = np.count_nonzero(missing & as_read[X.columns].notna().to_numpy())
    counting = f", counting {infinite:,} infinite" if infinite else ""
    return [
        f"Missing values: {missing.sum():,}{counting}. Their rows are kept. A model that needs every value "
        "gets the mean or mode of its training set."
    ]


def _about_rare_classes(y: pd.Series) -> list[str]:
    rare = y.value_counts().sort_index().loc[lambda counts: counts < RARE]
    if rare.empty:
        return []
    listed = ", ".join(f"{label[:40]!r} ({count})" for label, count in rare.head(8).items())
    more = f" and {len(rare) - 8} more" if len(rare) > 8 else ""
    return [
        f"Rare classes, with fewer than {RARE} rows: {listed}{more}. They are kept, because dropping hard "
        "rows would flatter the models, but their own scores mean little."
    ]
