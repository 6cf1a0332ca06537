"""A tree in words: J48's layout, rules, and the way that one row takes."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, floor, isnan, log10
from typing import Any

import numpy as np

from ..tables.table import Attribute
from .nodes import Node, Split
from .routing import MISSING, NO_BRANCH, all_rows, branches


@dataclass(frozen=True)
class Rule:
    """One way from the root to an answer, with the weight of the training rows that it covers."""

    conditions: tuple[str, ...]
    label: Any
    weight: float
    errors: float

    def __repr__(self) -> str:
        premise = " AND ".join(self.conditions) or "TRUE"
        return f"IF {premise} THEN {outcome(self.label, self.weight, self.errors)}"


@dataclass(eq=False, repr=False)
class Place:
    """A node as a reader sees it: with names, and with the way that leads to it."""

    node: Node
    label: Any  # the class that the node would answer
    attribute: Any = None  # the name of the column that it tests; None in a leaf
    parent: Place | None = None
    branch: str = ""  # the outcome of the parent's test that leads here, such as "<= 2.5" or "= sunny"
    depth: int = 0
    children: tuple[Place, ...] = ()

    @property
    def counts(self) -> np.ndarray:
        return self.node.counts

    @property
    def condition(self) -> str:
        """The whole condition on the branch that leads here, such as "outlook = sunny"."""
        return f"{self.parent.attribute} {self.branch}" if self.parent else ""

    def rule(self) -> Rule:
        conditions, place = [], self
        while place.parent:
            conditions.append(place.condition)
            place = place.parent
        return Rule(tuple(reversed(conditions)), self.label, self.node.weight, self.node.errors)

    def __repr__(self) -> str:
        return f"{self.condition or 'root'}: {outcome(self.label, self.node.weight, self.node.errors)}"


def weight_text(weight: float) -> str:
    """Rounded half up to two decimals."""
    return str(floor(weight * 100 + 0.5) / 100)


def outcome(label: Any, weight: float, errors: float) -> str:
    return f"{label} ({weight_text(weight)}{'/' + weight_text(errors) if errors > 1e-6 else ''})"


def threshold_text(split: Split) -> str:
    """Six decimals at most, unless it takes more to tell neighbouring values apart."""
    decimals = ceil(-log10(min(max(split.precision, 1e-320), 1e-6)) - 1e-9)
    rounded = round(split.threshold, decimals) + 0.0
    return np.format_float_positional(rounded, trim="-") if decimals <= 15 else repr(rounded)


def branch_texts(split: Split, attribute: Attribute) -> list[str]:
    if not isnan(split.threshold):
        return [f"{sign} {threshold_text(split)}" for sign in ("<=", ">")]
    categories = attribute.categories or ()
    if not len(split.sides):
        return [f"= {category}" for category in categories]
    groups = [[str(categories[c]) for c in np.flatnonzero(split.sides == side)] for side in (0, 1)]
    return [f"= {group[0]}" if len(group) == 1 else f"in {{{', '.join(group)}}}" for group in groups]


def places(root: Node, schema: tuple[Attribute, ...], label_of: dict[Node, Any]) -> list[Place]:
    """Every node in reading order: each one, and then all that is under it."""
    found, stack = [], [Place(root, label_of[root])]
    while stack:
        place = stack.pop()
        found.append(place)
        if split := place.node.split:
            place.attribute = schema[split.column].name
            place.children = tuple(
                Place(child, label_of[child], None, place, text, place.depth + 1)
                for child, text in zip(place.node.children, branch_texts(split, schema[split.column]))
            )
            stack += reversed(place.children)
    return found


def to_text(walk: list[Place]) -> str:
    lines = []
    for place in walk[1:] or walk:
        answer = "" if place.children else f": {outcome(place.label, place.node.weight, place.node.errors)}"
        lines.append("|   " * (place.depth - 1) + place.condition + answer)
    return "\n".join(lines)


def follow(root: Place, columns: np.ndarray) -> dict[Place, float]:
    """The places that one row passes, in reading order, with the fraction of the row that comes to each."""
    passed, stack = {}, [(root, 1.0)]
    while stack:
        place, fraction = stack.pop()
        passed[place] = fraction
        split = place.node.split
        branch = branches(split, columns, all_rows(1))[0] if split else NO_BRANCH
        if branch == MISSING:
            stack += [
                (child, fraction * child.node.share) for child in place.children[::-1] if child.node.share
            ]
        elif branch != NO_BRANCH:
            stack.append((place.children[branch], fraction))
    return passed
