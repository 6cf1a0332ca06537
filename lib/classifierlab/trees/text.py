"""A tree in words: J48's layout, rules, and the way that one row takes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, isnan, log10
from typing import Any

import numpy as np

from ..tables.table import Attribute
from .branching import MISSING, NO_BRANCH, branches
from .nodes import Node, Split


@dataclass(frozen=True)
class LeafRule:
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
    schema: tuple[Attribute, ...]
    label_of: dict[Node, Any]
    parent: Place | None = None
    branch: str = ""  # the outcome of the parent's test that leads here, such as "<= 2.5" or "= sunny"
    depth: int = 0

    @property
    def label(self) -> Any:
        """The class that the node would answer. An empty leaf answers as its parent does."""
        if self.parent and self.node not in self.label_of:
            return self.parent.label
        return self.label_of[self.node]

    @property
    def attribute(self) -> Any:
        """The name of the column that the node tests; None in a leaf."""
        return self.schema[self.node.split.column].name if self.node.split else None

    @cached_property
    def children(self) -> tuple[Place, ...]:
        """A place for every branch, with the empty leaves, which the tree itself does not store."""
        split = self.node.split
        if split is None:
            return ()
        stored = {child.branch: child for child in self.node.children}
        no_rows = np.zeros_like(self.counts)
        places = []
        for branch, words in enumerate(branch_texts(split, self.schema[split.column])):
            child = stored.get(branch) or Node(no_rows, branch, share=0.0)
            places.append(Place(child, self.schema, self.label_of, self, words, self.depth + 1))
        return tuple(places)

    @property
    def counts(self) -> np.ndarray:
        return self.node.counts

    @property
    def condition(self) -> str:
        """The whole condition on the branch that leads here, such as "outlook = sunny"."""
        return f"{self.parent.attribute} {self.branch}" if self.parent else ""

    def rule(self) -> LeafRule:
        conditions = []
        place = self
        while place.parent:
            conditions.append(place.condition)
            place = place.parent
        return LeafRule(tuple(reversed(conditions)), self.label, self.node.weight, self.node.errors)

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
    groups = [[str(categories[c]) for c in split.categories[split.sides == side]] for side in (0, 1)]
    return [f"= {group[0]}" if len(group) == 1 else f"in {{{', '.join(group)}}}" for group in groups]


def to_text(walk: list[Place]) -> str:
    lines = []
    for place in walk[1:] or walk:
        answer = "" if place.children else f": {outcome(place.label, place.node.weight, place.node.errors)}"
        lines.append("|   " * (place.depth - 1) + place.condition + answer)
    return "\n".join(lines)


def follow(root: Place, row: np.ndarray) -> dict[Place, float]:
    """The places that one row passes, in reading order, with the fraction of the row that comes to each."""
    passed = {}
    stack = [(root, 1.0)]
    while stack:
        place, fraction = stack.pop()
        passed[place] = fraction
        split = place.node.split
        branch = branches(split, row[[split.column]])[0] if split else NO_BRANCH
        if branch == MISSING:
            stack += [
                (child, fraction * child.node.share) for child in place.children[::-1] if child.node.share
            ]
        elif branch != NO_BRANCH:
            stack.append((place.children[branch], fraction))
    return passed
