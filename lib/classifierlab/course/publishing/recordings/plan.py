"""What an explorer's cell asks of its recording, in its metadata under `classifierlab`."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import Any


@dataclass
class Step:
    """A step of a walk-through. Its controls are set, then its clicks are made, then its buttons pressed."""

    say: str = ""
    set: dict[str, Any] = field(default_factory=dict)
    click: list[list[float]] = field(default_factory=list)  # in the units of the first axes
    press: list[str] = field(default_factory=list)


@dataclass
class Plan:
    """Controls are named by their labels."""

    settings: list[dict[str, Any]] = field(default_factory=list)  # the rest of each is as at the start
    walk: list[Step] = field(default_factory=list)
    most: int = 160  # pictures, unless the settings need more
    front_page: str = ""  # the line that introduces this explorer there

    def check_labels(self, controls: Collection[str], buttons: Collection[str]) -> None:
        named = [label for setting in self.settings + [step.set for step in self.walk] for label in setting]
        _check_names(named, controls, "control")
        _check_names([label for step in self.walk for label in step.press], buttons, "button")


def _check_names(named: Collection[str], known: Collection[str], what: str) -> None:
    if unknown := [name for name in named if name not in known]:
        there = ", ".join(map(repr, known)) or "none"
        raise ValueError(f"Its metadata names the {what} {unknown[0]!r}. The {what}s are: {there}.")


def _filled(form: Any, given: Any) -> Any:
    if not isinstance(given, dict):
        raise ValueError(f"Its metadata has {given!r} where it needs names and values in braces.")
    _check_names(given, [entry.name for entry in fields(form)], "field")
    filled = form(**given)
    for entry in fields(form):
        kind = type(getattr(form(), entry.name))
        if not isinstance(getattr(filled, entry.name), kind):
            raise ValueError(f"In its metadata, {entry.name} must be of type {kind.__name__}.")
    return filled


def read_plan(cell: dict[str, Any]) -> Plan:
    plan = _filled(Plan, cell["metadata"].get("classifierlab", {}))
    plan.walk = [_filled(Step, step) for step in plan.walk]
    return plan
