"""The logarithm of the description potential of many boxes at once, counting only what the rules allow.

Each variable in a rule is cut into pieces at the rules' boundaries. A combination of pieces then obeys the
rules as a whole or not at all, so the potential is a sum over the combinations that do.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from .algebra import meet, size
from .cells import NOT_APPLICABLE, Categories
from .dependencies import Rule, as_rules, obeys
from .measures import ratio
from .variables import Intervals, Variable, as_bits

MAX_COMBINATIONS = 100_000


class Volumes:
    """For boxes on these `variables`, whose sets are laid out as bits by `categories[name]`."""

    def __init__(self, variables: list[Variable], categories: Mapping, rules: Iterable[Rule]) -> None:
        rules = as_rules(rules)
        numeric = {variable.name: variable.numeric for variable in variables if variable.known.any()}
        conditions: dict[Any, list] = {}
        for name, condition in (pair for rule in rules for pair in rule.conditions):
            if name not in categories:
                raise ValueError(f"A rule names {name!r}, but the variables are {list(categories)}.")
            is_interval = isinstance(condition, pd.Interval)
            if condition is not NOT_APPLICABLE and numeric.get(name, is_interval) != is_interval:
                held = "numbers" if numeric[name] else "categories"
                raise ValueError(f"A rule compares {name!r} with {condition}, but it holds {held}.")
            conditions.setdefault(name, []).append(condition)
        self.daughters = {name for rule in rules for name in rule.daughters}
        self.pieces: dict[Any, dict] = {}  # for each variable, its pieces, each under a value from inside it
        for name, stated in conditions.items():
            values = [condition for condition in stated if condition is not NOT_APPLICABLE]
            cut = _cut_line(values) if numeric.get(name) else _cut_categories(values, categories[name])
            self.pieces[name] = cut | ({NOT_APPLICABLE: None} if name in self.daughters else {})
        self.allowed = [self._allowed(linked) for linked in _linked(rules)]

    def _allowed(self, rules: list[Rule]) -> list[dict]:
        names = list(dict.fromkeys(name for rule in rules for name, _ in rule.conditions))
        if (count := prod(len(self.pieces[name]) for name in names)) > MAX_COMBINATIONS:
            raise ValueError(
                f"The rules that link {names} cut them into {count:,} combinations. "
                f"The limit is {MAX_COMBINATIONS:,}: use fewer rules on these variables."
            )
        points = (dict(zip(names, values)) for values in product(*(self.pieces[name] for name in names)))
        return [point for point in points if obeys(point, rules)]

    def log_potential(self, boxes: Mapping, sizes: Mapping | None = None) -> np.ndarray:
        """ln π of `boxes[name]`. The cells count for `sizes[name]`, if given, in place of their own sizes."""
        with np.errstate(divide="ignore", invalid="ignore"):
            sizes = sizes or {name: np.fmax(size(cells), 0) for name, cells in boxes.items()}
            total: Any = sum(np.log(sizes[name]) for name in boxes if name not in self.pieces)
            logs = {
                (name, value): 0 if piece is None else np.log(sizes[name] * _share(boxes[name], piece))
                for name, pieces in self.pieces.items()
                for value, piece in pieces.items()
            }
            for points in self.allowed:
                allowed = np.full(np.shape(next(iter(sizes.values()))), -np.inf)
                for point in points:
                    allowed = np.logaddexp(allowed, sum(logs[pair] for pair in point.items()))
                total = total + allowed
        return total


def _linked(rules: list[Rule]) -> list[list[Rule]]:
    """Sort the rules into groups that share no variable. The potentials of such groups multiply."""
    groups: list[list[Rule]] = []
    for rule in rules:
        names = {name for name, _ in rule.conditions}
        touching = [g for g in groups if any(name in names for other in g for name, _ in other.conditions)]
        groups = [g for g in groups if g not in touching] + [sum(touching, [rule])]
    return groups


def _cut_line(conditions: list[pd.Interval]) -> dict:
    """The boundaries themselves, and the stretches between them."""
    cuts = sorted({end for c in conditions for end in (c.left, c.right) if np.isfinite(end)})
    pieces = {cut: pd.Interval(cut, cut, closed="both") for cut in cuts}
    for low, high in pairwise([-np.inf, *cuts, np.inf]):
        pieces.setdefault(np.nextafter(low, high), pd.Interval(low, high, closed="neither"))
    return pieces


def _cut_categories(conditions: list[Categories], categories: list) -> dict:
    """Categories that no condition tells apart stay together. Each piece is a set, as bits."""
    alike: dict[tuple, list] = {}
    for category in categories:
        alike.setdefault(tuple(category in condition for condition in conditions), []).append(category)
    return {piece[0]: as_bits(np.array([[c in piece for c in categories]])) for piece in alike.values()}


def _share(cells: Any, piece: Any) -> Any:
    """The fraction of each cell that lies in the piece. A single point is all in, or all out."""
    if not isinstance(cells, Intervals):
        return ratio(size(meet(cells, piece.reshape(-1, *[1] * (cells.ndim - 1)))), size(cells))
    point = cells.left
    inside = point == piece.left if piece.closed == "both" else (piece.left < point) & (point < piece.right)
    return np.where(size(cells) > 0, size(meet(cells, piece)) / size(cells), inside)
