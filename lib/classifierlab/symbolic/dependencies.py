"""What is known in advance about the variables: rules between them, and trees of categories."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .cells import NOT_APPLICABLE, Categories, as_cell, is_missing


@dataclass
class Rule:
    """If every condition in `when` holds, so does every one in `then`.

    A condition is a category, a set of them, a number, or bounds (low, high), which may be infinite.

        Rule({"guarantor": "no"}, {"amount": (0, 3)})           # logical
        Rule({"guarantor": "no"}, {"rating": NOT_APPLICABLE})   # hierarchical: mother, then daughter
    """

    when: Mapping
    then: Mapping

    def __post_init__(self) -> None:
        for side in ("when", "then"):
            conditions = getattr(self, side)
            if not isinstance(conditions, Mapping) or not conditions:
                raise ValueError(f"A rule's {side!r} must be a dict such as {{'guarantor': 'no'}}.")
            setattr(self, side, {name: _condition(value) for name, value in conditions.items()})
        if any(value is NOT_APPLICABLE for value in self.when.values()):
            raise ValueError("NOT_APPLICABLE can only be in a rule's 'then'. It passes down to daughters.")

    @property
    def conditions(self) -> list[tuple[Any, Any]]:
        return [*self.when.items(), *self.then.items()]

    @property
    def daughters(self) -> list:
        """The variables that do not apply when the rule fires."""
        return [name for name, value in self.then.items() if value is NOT_APPLICABLE]


def rules_for(table: pd.DataFrame, rules: Any = None, variables: Iterable | None = None) -> list[Rule]:
    """The rules that were passed; or, for None, what the table's own rules say about these `variables`."""
    if rules is not None:
        return _as_rules(rules)
    names, own = set(table.columns if variables is None else variables), []
    for rule in _as_rules(table.attrs.get("rules", ())):
        then = {name: condition for name, condition in rule.then.items() if name in names}
        if then and names.issuperset(rule.when):
            own.append(Rule(rule.when, then))
    return own


def _as_rules(rules: Any) -> list[Rule]:
    rules = [rules] if isinstance(rules, Rule) else list(rules)
    if not all(isinstance(rule, Rule) for rule in rules):
        raise TypeError(f"rules must be a list such as [Rule(when, then)]; it is {rules!r}.")
    return rules


def _condition(value: Any) -> Any:
    if isinstance(value, tuple) and len(value) == 2 and not isinstance(value[0], str):
        return pd.Interval(float(value[0]), float(value[1]), closed="both")
    return value if isinstance(value, pd.Interval) else as_cell(value)


def obeys(point: Mapping, rules: Iterable[Rule]) -> bool:
    """Whether one combination of plain values, one for each variable in the rules, is possible."""
    absent = {name for name, value in point.items() if value is NOT_APPLICABLE}
    excused = set()
    for rule in rules:
        fires = all(name not in absent and point[name] in values for name, values in rule.when.items())
        if fires or absent.intersection(rule.when):  # where a mother does not apply, nor do her daughters
            excused.update(rule.daughters)
        demands = [(name, values) for name, values in rule.then.items() if values is not NOT_APPLICABLE]
        if fires and not all(name in absent or point[name] in values for name, values in demands):
            return False
    return absent == excused


class Taxonomy:
    """A tree of categories, given as the children of each inner node. A node stands for its leaves."""

    def __init__(self, children: Mapping) -> None:
        self.children = {node: [c] if isinstance(c, str) else list(c) for node, c in children.items()}
        self.parent: dict[Any, Any] = {}
        for node, below in self.children.items():
            for child in below:
                if child in self.parent:
                    raise ValueError(f"{child!r} is under both {self.parent[child]!r} and {node!r}.")
                if child in self._lineage(node):
                    raise ValueError(f"{child!r} is its own ancestor, but a taxonomy must be a tree.")
                self.parent[child] = node

    def __repr__(self) -> str:
        return f"Taxonomy({self.children})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Taxonomy) and self.children == other.children

    def _lineage(self, node: Any) -> list:
        """The node, its parent, and so on up to the root."""
        nodes = [node]
        while nodes[-1] in self.parent:
            nodes.append(self.parent[nodes[-1]])
        return nodes

    def leaves(self, cell: Any) -> Any:
        """The cell with each node replaced by its leaves. For a column, use `column.map(taxonomy.leaves)`."""
        if cell is NOT_APPLICABLE or is_missing(cell):
            return cell
        if isinstance(cell, Mapping):  # a node's weight is divided equally among its leaves
            weights: dict[Any, float] = {}
            for node, weight in cell.items():
                for leaf in (leaves := self.leaves(node)):
                    weights[leaf] = weights.get(leaf, 0) + weight / len(leaves)
            return as_cell(weights)
        nodes = list(cell) if isinstance(cell, set | frozenset) else [cell]
        for node in nodes:
            nodes.extend(self.children.get(node, ()))
        return Categories(node for node in nodes if not self.children.get(node))

    def join(self, a: Any, b: Any) -> Categories:
        """Ichino and Yaguchi's join in a tree: all the leaves under the lowest common ancestor."""
        first, *others = (self._lineage(leaf) for leaf in self.leaves(a) | self.leaves(b))
        for node in first:
            if all(node in lineage for lineage in others):
                return self.leaves(node)
        raise ValueError(f"{a} and {b} have no common ancestor in this taxonomy.")
