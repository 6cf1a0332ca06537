"""Which columns cannot help with a new row. Nothing here sees the class, so nothing here can leak it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..tables.formats.cells import ALWAYS_MISSING
from ..tables.spellings import meaning

ID_LIKE = "It looks like an ID, which names a row and says nothing about a new one."
FREE_TEXT = "It is free text. Lesson 04 shows how to turn words into attributes."
INDIVIDUAL = (
    "patient|subject|participant|respondent|person|customer|client|user|student|pupil|employee|speaker|"
    "animal|machine|device"
)
NUMBER = "id|no|nr|nbr|num|number|code|key|name"
NO_VALUE = ("", "?", "-", "na", "n/a", "nan", "null", "unknown")
FEW = 20  # a column with no more values than this may be a list of categories, whatever its name
TICKS = {True: "filled in", False: "blank"}


def reason_to_leave_out(column: pd.Series) -> str | None:
    """Why the study should not use this column, or None. Pass rows without their copies."""
    known = column.dropna()
    if known.empty:
        return "It is empty."
    if column.nunique(dropna=False) == 1:
        return "It has the same value in every row."
    if column.dtype.kind in "mM":
        return "It holds dates, and new rows will have later ones. Derive a number, such as an age in days."
    if column.dtype.kind in "iuf":
        return ID_LIKE if _is_serial_number(known) else None
    count, words = known.nunique(), known.head(1000).astype("str").str.split().str.len().mean()
    mostly_unique = count > max(len(known) / 2, min(10, len(column) - 1))
    if words >= 4 and (mostly_unique or count > 5 * FEW):
        return FREE_TEXT
    return ID_LIKE if mostly_unique or (named_like_id(column.name) and count > FEW) else None


def _name_words(name: Any) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", str(name)).lower()) or [""]


def named_like_id(name: Any) -> bool:
    """True of `id`, `order_id`, `CustomerID`, `Patient No` and `patient`, but not of `acid`."""
    words = _name_words(name)
    return bool({words[0], words[-1]} & {"id", "uuid", "guid"}) or named_like_individual(name)


def named_like_individual(name: Any) -> bool:
    """True of `id`, `speaker`, `patientid` and `Patient No`, but not of `region_id` or `patient_age`."""
    return bool(re.fullmatch(f"id|({INDIVIDUAL})({NUMBER})?", _run_together(name)))


def _run_together(name: Any) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def names_individuals(key: pd.Series) -> bool:
    """Whether the name settles it. `subject` may hold Maths and Art, and `student` may hold 0 and 1."""
    if not named_like_individual(key.name) or key.nunique() < 2:
        return False
    if not re.fullmatch(INDIVIDUAL, _run_together(key.name)):
        return True
    values = pd.Series(key.dropna().unique())
    if key.dtype.kind == "f":
        return len(values) > 2 and bool((values % 1 == 0).all())
    return bool(values.str.contains(r"\d").all())


def as_key(column: pd.Series) -> pd.Series:
    """The column as floats or as text, for telling which rows share a value. "P01" is "p01 ", and 7 is "7".

    A column that the user drops is read as written, so its numbers arrive here as text.
    """
    if column.dtype.kind in "iuf" and not (column.abs() > 2**53).any():
        return column.astype(float)
    if column.dtype.kind in "mM":
        return column.rank(method="dense")
    text = column.astype("str").str.strip().str.casefold().mask(lambda cells: cells.isin(NO_VALUE))
    numbers = pd.to_numeric(text.str.replace(",", "."), errors="coerce").astype(float)
    return numbers if numbers.count() >= 0.99 * text.count() and numbers.abs().max() < 2**53 else text


def holds_labels(key: pd.Series) -> bool:
    """Text, or whole numbers that count up or have one length. A height, say, is worth keeping."""
    if key.dtype.kind != "f":
        return True
    low, high = key.min(), key.max()
    same_length = low >= 1000 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return bool((key.dropna() % 1 == 0).all() and (same_length or high - low < 1.2 * key.nunique()))


def _is_serial_number(known: pd.Series) -> bool:
    if (known % 1 != 0).any():
        return False
    count, low, high = known.nunique(), float(known.min()), float(known.max())
    if named_like_id(known.name) and (count > FEW or count == len(known)):
        return True
    if count < max(10, 0.95 * len(known)):
        return False
    # A measurement with so little room would have repeated itself (about count² / 2·room times).
    crowded = high - low < max(1.2 * count, count**2 / 20 if count == len(known) else 0)
    same_length = low >= 1e7 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return crowded or same_length or _name_words(known.name)[-1] in ("no", "nr", "number", "key", "code")


def tick_of(column: pd.Series) -> str | None:
    """A column of one value and blanks is a tick box. This is that value, or None for any other column."""
    return str(column.dropna().iloc[0]) if column.nunique() == 1 and column.hasnans else None


def as_attribute(column: pd.Series) -> pd.Series:
    """Floats or categories. Infinity is missing, and a tick box is filled in or blank."""
    if tick_of(column) is not None:
        return column.notna().map(TICKS)
    if column.dtype.kind in "iuf":
        return column.astype(float).replace([np.inf, -np.inf], np.nan)
    return column.astype("str")


def _refuse_other_values(cells: pd.Series, allowed: set[str], in_words: str) -> None:
    meant = set(map(meaning, allowed))
    if others := [value for value in cells.dropna().unique() if meaning(value) not in meant]:
        raise ValueError(
            f"Column {cells.name!r} held only {in_words} in training, but now holds {others[0]!r}. "
            "Write its values as they were in training."
        )


def as_attribute_like(column: pd.Series, training: pd.Series, tick: str | None) -> pd.Series:
    """A column of new rows, in the form that `as_attribute` gave to the training set's."""
    if training.dtype.kind != "f":
        known = set(training.dropna()) if tick is None else {tick}
        cells = column.astype("str").mask(column.isin(ALWAYS_MISSING - known))
        if tick is not None:  # or a "no" would count as a tick
            _refuse_other_values(cells, known, f"{tick!r} and blanks")
            return cells.notna().map(TICKS)
        if known == {"True", "False"}:
            _refuse_other_values(cells, known, "True and False")
        return cells
    numbers = pd.to_numeric(column, errors="coerce").astype(float)
    if (words := column[numbers.isna() & column.notna()]).size:
        raise ValueError(f"Column {column.name!r} held numbers in training, but now holds {words.iloc[0]!r}.")
    return numbers.replace([np.inf, -np.inf], np.nan)


def describe(column: pd.Series) -> dict[str, Any]:
    """An attribute's kind, its number of missing values, and its values in a few words."""
    if column.dtype.kind == "f":
        points = column.quantile([0, 0.5, 1])
        low, middle, high = (f"{x:.0f}" if 1e4 <= abs(x) < 1e12 else f"{x:.4g}" for x in points)
        kind, values = "numeric", f"{low} to {high}, median {middle}"
    else:
        shares = column.value_counts(normalize=True)
        kind, values = (
            "categorical",
            ", ".join(f"{v[:40]} ({share:.0%})" for v, share in shares.head(3).items()),
        )
        values += f" and {len(shares) - 3:,} more" * (len(shares) > 3)
    return {"kind": kind, "missing": int(column.isna().sum()), "values": values}
