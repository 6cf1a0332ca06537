"""What a cell of a symbolic table holds: an interval, a set of categories, or categories with weights."""

import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from math import fsum, isfinite
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd


class Absent(Enum):
    """The cell of a variable that does not apply to an object. A value that is only unknown is NaN."""

    NOT_APPLICABLE = "not applicable"

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


NOT_APPLICABLE = Absent.NOT_APPLICABLE


def bare_category(text: str) -> Any:
    """The category that prints as this text without quotation marks: a number, a Boolean, or the text."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    if re.fullmatch(r"-?[0-9]+\.?[0-9]*(e[+-][0-9]+)?", text) and str(float(text)) == text:
        return float(text)
    return {"True": True, "False": False}.get(text, text)


def _printed(category: Any) -> str:
    """Text is put in quotation marks only if it could be misread without them, as in {'a, b', '7', c}."""
    text = str(category)
    clear = (
        text and text == text.strip() and text.isprintable() and not re.search(r"""[,:{}|'"]|^np\.""", text)
    )
    return text if clear and (bare_category(text) == text or not isinstance(category, str)) else repr(text)


class _PrintsItself:
    """pandas prints a collection in a style of its own, unless it finds a `__next__` on it."""

    def __getattr__(self, name: str) -> None:
        if name != "__next__":
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}.")


class Categories(_PrintsItself, frozenset):
    """A frozenset that lists its categories in the same order on every run, and prints as {car, home}."""

    def __iter__(self) -> Iterator:
        return iter(sorted(super().__iter__(), key=str))

    def __or__(self, other: Any) -> "Categories":
        return Categories(self.union(other))

    def __and__(self, other: Any) -> "Categories":
        return Categories(self.intersection(other))

    def __repr__(self) -> str:
        return "{" + ", ".join(map(_printed, self)) + "}"


class Weighted(_PrintsItself, dict):
    """Categories with weights that add up to 1. Treat it as read-only. Those of weight 0 are left out."""

    def __init__(self, weights: Mapping) -> None:
        if not all(isinstance(weight, Real) and 0 <= float(weight) < np.inf for weight in weights.values()):
            raise ValueError(f"Each weight must be a number, 0 or more, but they are {dict(weights)}.")
        total = fsum(weights.values())
        rounding = min(0.005 * len(weights), 0.05)  # each weight may have been rounded to two decimals
        if abs(total - 1) > rounding + 1e-9:
            raise ValueError(f"The weights {dict(weights)} add up to {total:g}. They must add up to 1.")
        scale = total if abs(total - 1) > 1e-12 else 1
        super().__init__({c: float(weights[c] / scale) for c in sorted(weights, key=str) if weights[c]})

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return (
            "{" + ", ".join(f"{_printed(category)}: {weight:.3g}" for category, weight in self.items()) + "}"
        )


def interval(low: float, high: float) -> pd.Interval:
    """The interval [low, high], both ends included."""
    if not (isfinite(low) and isfinite(high)):
        raise ValueError(f"An interval needs two finite bounds, but they are {low} and {high}.")
    if low > high:
        raise ValueError(f"The lower bound {low} is above the upper bound {high}. Correct one of them.")
    return pd.Interval(float(low), float(high), closed="both")


def is_missing(value: Any) -> bool:
    return pd.api.types.is_scalar(value) and pd.isna(value)


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def is_known(cell: Any) -> bool:
    """Whether a cell from `as_plain` holds something."""
    return cell is not None and cell is not NOT_APPLICABLE


def as_plain(value: Any) -> Any:
    """Check a value, and give it the form that `algebra.py` takes. A missing value becomes None.

    An interval becomes the pair (low, high), a number x the pair (x, x), and a category c the set {c}.
    """
    if isinstance(value, Categories | Weighted | Absent):
        return value
    if isinstance(value, str | bool | np.bool_):
        return Categories([value])
    if is_missing(value):
        return None
    if isinstance(value, set | frozenset):
        if not value:
            raise ValueError("The set is empty. If its categories are unknown, put None in its place.")
        return Categories(value)
    if isinstance(value, Mapping):
        return Weighted(value)
    bounds = (value.left, value.right) if isinstance(value, pd.Interval) else value
    bounds = bounds if isinstance(bounds, tuple | list) else (value, value)
    if len(bounds) == 2 and all(map(is_number, bounds)):
        checked = interval(*bounds)
        return checked.left, checked.right
    raise TypeError(
        f"{value!r} is not a symbolic value. A cell in the argument must be a string or a number, "
        "an interval such as (2, 6), a set such as {'car', 'home'}, or weights such as {'a': 0.7, 'b': 0.3}."
    )


def as_cell(value: Any) -> Any:
    """Check a value, and give it the form that a table holds: an interval is a `pd.Interval`."""
    cell = as_plain(value)
    return interval(*cell) if isinstance(cell, tuple) else np.nan if cell is None else cell


def make_cells(variable: Any, names: Any, make_cell: Callable, *parts: Any) -> list:
    """A column of cells, each made from one value of every part. A complaint says where the cell is."""
    cells: list = []
    try:
        for values in zip(*parts):
            cells.append(make_cell(*values))
    except (TypeError, ValueError) as error:
        raise type(error)(f"Object {list(names)[len(cells)]!r}, variable {variable!r}: {error}") from None
    return cells
