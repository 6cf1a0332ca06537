"""The description potential under rules: only the part of a box that obeys them counts.

Each variable in a rule is cut into pieces at the rules' boundaries. A combination of pieces then obeys the
rules as a whole or not at all, so the potential is a sum over the combinations that do.
"""

from collections import defaultdict
from itertools import pairwise, product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from .algebra import meet, size
from .cells import NOT_APPLICABLE, Categories
from .columns import Intervals, stack
from .dependencies import Rule, obeys
from .measures import ratio
from .variables import Variable

MAX_COMBINATIONS = 100_000


class Volumes:
    """Measures many boxes at once. `boxes[name]` has their cells, as `stack` lays them out by `places`."""

    def __init__(self, variables: dict[Any, Variable], places: dict, rules: list[Rule]) -> None:
        conditions: dict[Any, list] = defaultdict(list)
        for rule in rules:
            for name, condition in rule.conditions:
                _refuse_misfit(variables, name, condition)
                conditions[name] += [] if condition is NOT_APPLICABLE else [condition]
        self.pieces = {  # for each variable in a rule, its pieces, each under a value from inside it
            name: _cut_line(stated) if places[name] is None else _cut_categories(stated, places[name])
            for name, stated in conditions.items()
        }
        self.daughters = {name for rule in rules for name in rule.daughters}
        for name in self.daughters:
            self.pieces[name][NOT_APPLICABLE] = None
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

    def under_rules(self, boxes: dict, sizes: dict) -> list:
        """For each group of linked variables, the volume that its rules allow to cells of these `sizes`."""
        inside = {
            (name, value): 1 if value is NOT_APPLICABLE else sizes[name] * _share(boxes[name], piece)
            for name, pieces in self.pieces.items()
            for value, piece in pieces.items()
        }
        nothing = np.zeros(np.shape(next(iter(sizes.values()))))
        return [
            sum((prod(inside[pair] for pair in point.items()) for point in points), nothing)
            for points in self.allowed
        ]

    def log_potential(self, boxes: dict, sizes: dict | None = None) -> Any:
        """ln π of each box. Logarithms are added, because the product of many sizes can overflow."""
        sizes = sizes or {name: size(cells) for name, cells in boxes.items()}
        free = [sizes[name] for name in boxes if name not in self.pieces]
        with np.errstate(divide="ignore"):
            return sum(np.log(factor) for factor in free + self.under_rules(boxes, sizes))


def _refuse_misfit(variables: dict[Any, Variable], name: Any, condition: Any) -> None:
    if name not in variables:
        raise ValueError(f"A rule names {name!r}, but the variables are {list(variables)}.")
    kind = variables[name].kind
    fits = condition is NOT_APPLICABLE or (kind == "intervals") == isinstance(condition, pd.Interval)
    if kind and not fits:
        held = "numbers" if kind == "intervals" else "categories"
        raise ValueError(f"A rule compares {name!r} with {condition}, but it holds {held}.")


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
    pieces = {cut: (cut, cut) for cut in cuts}
    for low, high in pairwise([-np.inf, *cuts, np.inf]):
        pieces.setdefault(np.nextafter(low, high), (low, high))
    return pieces


def _cut_categories(conditions: list[Categories], places: dict) -> dict:
    """Categories that no condition tells apart stay together."""
    alike = defaultdict(list)
    for category in places:
        alike[tuple(category in condition for condition in conditions)].append(category)
    return {piece[0]: stack([piece], places) for piece in alike.values()}


def _share(cells: Any, piece: Any) -> Any:
    """The fraction of each cell that lies in the piece. A single point is all in, or all out."""
    share = ratio(size(meet(cells, piece)), size(cells))
    if not isinstance(cells, Intervals):
        return share
    (low, high), point = piece, cells.low
    return np.where(
        point == cells.high, point == low if low == high else (low < point) & (point < high), share
    )
