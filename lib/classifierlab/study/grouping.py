"""The one rule for which rows must share a fold: rows about the same person or thing, and copies.

`group_rows` goes from the surest evidence to the least sure: what the user said, the columns' names, equal
rows, and rows that resemble one another. Where that cannot settle it, it asks.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..evaluation import duplicate_groups
from ..tables.options import Option, OptionError
from .columns import FEW, as_key, holds_labels, named_like_id, named_like_individual, names_individuals
from .copies import copy_groups
from .resemblance import Likeness, Resemblance

FEWEST_GROUPS = 10  # joining two kinds of groups may not leave fewer


@dataclass
class Told:
    """What is known beforehand: the options of `screen`, and the columns that look like IDs."""

    group: list
    independent: list
    keep: list
    ids: list
    split_copies: bool


@dataclass
class Grouping:
    """Rows with the same number in `groups` must share a fold. Rows that are not `placed` cannot be used."""

    groups: np.ndarray
    placed: np.ndarray
    ids: list = field(default_factory=list)  # the columns that only name groups
    notes: list[str] = field(default_factory=list)


def group_rows(table: pd.DataFrame, X: pd.DataFrame, y: pd.Series, told: Told) -> Grouping:
    """Group the rows. `table` has every column but the class, dropped or not, and X has the attributes."""
    if both := [name for name in told.group if name in told.independent]:
        raise ValueError(f"{both[0]!r} cannot both name the groups and have independent rows.")
    grouping = Grouping(np.arange(len(X)), np.ones(len(X), dtype=bool))
    keys = {name: as_key(column) for name, column in table.items() if name not in told.independent}

    for name in dict.fromkeys([*told.group, *(name for name in keys if names_individuals(keys[name]))]):
        key = keys.pop(name)
        if name in told.group or not told.group or _can_join(grouping.groups, key):
            _join_individuals(grouping, key)
        grouping.ids.append(name)

    # To keep a column is to say that it is an attribute.
    keys = {name: key for name, key in keys.items() if name not in told.keep}
    if not (rest := X.drop(columns=grouping.ids, errors="ignore")).empty:
        likeness = Likeness(rest, y)
        _join_other_ids(grouping, keys, likeness, told.ids, rest)
        _join_lookalikes(grouping, keys, likeness, rest, y, ask=not told.group)
    if not (rest := X.drop(columns=grouping.ids, errors="ignore")).empty:
        _join_copies(grouping, rest, y, told.split_copies)
    return grouping


def judge(name: Any, alike: Resemblance, is_attribute: bool) -> Literal["group", "ask", "independent"]:
    """Does this column name individuals, such as patients, or is it an attribute, such as a city?

    Rows of one city resemble one another too. So rows are grouped unasked only where the column could hardly
    be an attribute, or where the class owes it nothing, so that little is lost if it is one.
    """
    resemble = alike.in_some >= 0.15
    fixes_class = alike.one_class_each and alike.in_class > 0
    many = alike.values > FEWEST_GROUPS
    if named_like_individual(name) and (fixes_class or alike.in_most >= 0.15):
        return "group"
    if resemble and fixes_class:
        return "group" if many or named_like_id(name) else "ask"
    if is_attribute and fixes_class and named_like_id(name):
        return "ask"
    if alike.values < 5:
        return "independent"

    tells_class = alike.in_class >= (0.2 if alike.values > FEW or named_like_id(name) else 0.6)
    if alike.even and (alike.in_most >= 0.3 or (resemble and tells_class)):
        return "group" if many and (alike.in_class == 0 or alike.rows_per_value <= 5) else "ask"

    # Even if its rows are not alike, a model could learn each value's class by heart from the column itself.
    by_heart = alike.in_class >= (0.5 if alike.values > FEW else 0.9)
    return "ask" if is_attribute and by_heart and (alike.even or fixes_class) else "independent"


def _join_other_ids(grouping: Grouping, keys: dict, likeness: Likeness, ids: list, X: pd.DataFrame) -> None:
    """IDs of orders, tickets and the like. One that cannot be joined stays in `keys`, to be judged later."""
    for name, key in list(keys.items()):
        is_id = name in ids or (name not in X and named_like_id(name) and key.nunique() > FEW)
        if is_id and _can_join(grouping.groups, key):
            if judge(name, likeness.of(key, grouping.groups), is_attribute=False) != "independent":
                _set_aside_unknown(grouping, key)
            _join(grouping, keys.pop(name))


def _join_lookalikes(
    grouping: Grouping, keys: dict, likeness: Likeness, X: pd.DataFrame, y: pd.Series, ask: bool
) -> None:
    """Take the clearest column first. A patient's age looks like an ID until the patients are grouped."""
    copies = copy_groups(X, y, grouping.groups)  # copies are alike for another reason
    while True:
        cases, suspects = joined(grouping.groups, copies), {}
        for name, key in keys.items():
            alike, labels = likeness.of(key, cases), holds_labels(key)
            verdict = judge(name, alike, is_attribute=name in X)
            if verdict != "independent" and (labels or alike.rows_per_value >= 2):
                sure = verdict == "group" and _can_join(grouping.groups, key)
                suspects[name] = (sure, labels, alike.values)
        if not suspects:
            return
        name, *others = sorted(suspects, key=suspects.__getitem__, reverse=True)
        sure, labels, _ = suspects[name]
        if not sure:
            if ask:
                raise _question(keys[name], others)
            return
        _set_aside_unknown(grouping, keys[name])
        _join(grouping, keys.pop(name))
        if labels:
            grouping.ids.append(name)


def _question(key: pd.Series, others: list) -> OptionError:
    also = f" The same doubt holds for {', '.join(map(repr, others[:5]))}." if others else ""
    return OptionError(
        f"Rows with the same {key.name!r} are alike, in their attributes or their class, and the data cannot "
        f"tell what its {key.nunique():,} values are. If each is one person or thing, such as a patient, and "
        "you want to predict for new ones, pass ",
        Option("group", key.name),
        ": otherwise the scores would be too high. If it is an ordinary attribute, such as a city, and new "
        "rows will have these same values, pass ",
        Option("independent", [key.name]),
        f".{also}",
    )


def _join_individuals(grouping: Grouping, key: pd.Series) -> None:
    """Join by a column that surely names individuals, or say why that cannot be done."""
    name, independent = key.name, Option("independent", [key.name])
    if key.isna().mean() > 0.5:
        raise OptionError(
            f"{name!r} is missing in {key.isna().sum():,} of the {len(key):,} rows, so the study cannot tell "
            "which rows belong together. Fill it in. If every row is a separate case, pass ",
            independent,
            " instead.",
        )
    if key.nunique() < 2:
        raise ValueError(f"{name!r} has one value, and it takes two groups to both train and test.")
    if not _can_join(grouping.groups, key):
        raise OptionError(
            f"If rows with the same {' or the same '.join(map(repr, [*grouping.ids, name]))} stay in one "
            "fold, too few groups remain to test on. Which will be new when the model is used? Name that one "
            "column alone, as in ",
            Option("group", name),
            ". If rows with the same value are separate cases, pass ",
            independent,
            ".",
        )
    _set_aside_unknown(grouping, key)
    _join(grouping, key)


def _set_aside_unknown(grouping: Grouping, key: pd.Series) -> None:
    """Where IDs repeat, a row without one could belong to anyone, so no fold is safe for it."""
    unknown = key.isna().to_numpy()
    if 0 < unknown.mean() <= 0.5 and key.dropna().duplicated().mean() > 0.1:
        grouping.placed &= ~unknown
        grouping.notes.append(
            f"Rows left out because {key.name!r} is missing, so that they could belong to any group: "
            f"{unknown.sum():,}."
        )


def _join(grouping: Grouping, key: pd.Series) -> None:
    if key.dropna().duplicated().any():
        grouping.groups = joined(grouping.groups, pd.factorize(key)[0])
        grouping.notes.append(
            f"Rows with the same {key.name!r} stay in one fold, so the tests are on new ones. It has "
            f"{key.nunique():,} values."
        )


def _join_copies(grouping: Grouping, X: pd.DataFrame, y: pd.Series, split_copies: bool) -> None:
    repeats = len(X) - duplicate_groups(X).max() - 1
    found = f"Rows that repeat an earlier row in every attribute: {repeats:,}."
    if split_copies:
        caution = "As you asked, each counts as a new case. If they are copies, the scores are too high."
        grouping.notes += [f"{found} {caution}"] if repeats else []
        return
    copies = copy_groups(X, y, grouping.groups)
    wider = joined(grouping.groups, copies)
    if wider.max() == grouping.groups.max():
        if repeats:
            grouping.notes.append(
                f"{found} Unless they share an ID, they agree by chance, and are new cases."
            )
    elif wider.max() + 1 >= FEWEST_GROUPS:
        grouping.groups = wider
        grouping.notes.append(
            f"{found} Of these, {len(X) - copies.max() - 1:,} look like copies. Each stays in its original's "
            "fold, so no model is tested on a row it saw."
        )
    else:
        raise OptionError(
            f"Without its copies, the table has only {wider.max() + 1} different rows or groups of rows. If "
            "equal rows are different cases that happen to agree, pass ",
            Option("split_copies", True),
            ". If a column tells whose rows they are, name it with ",
            Option("group"),
            f". If they are copies, the study needs at least {FEWEST_GROUPS} different ones.",
        )


def _can_join(groups: np.ndarray, key: pd.Series) -> bool:
    """Nested IDs, such as visits and patients, join well. Crossed ones link nearly every row to the rest."""
    codes = pd.factorize(key)[0]
    wider, alone = joined(groups, codes), joined(np.arange(len(groups)), codes)
    if wider.max() in (groups.max(), alone.max()):
        return wider.max() > 0
    return wider.max() + 1 >= FEWEST_GROUPS and np.bincount(wider).max() <= len(groups) / 2


def joined(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Groups in which two rows are together if they share a number in `a` or in `b`. -1 is no number."""
    n = len(a)
    rows = np.flatnonzero(b >= 0)
    links = sparse.coo_array((np.ones(len(rows)), (a[rows], n + b[rows])), shape=(2 * n, 2 * n))
    return pd.factorize(connected_components(links, directed=False)[1][a])[0]
