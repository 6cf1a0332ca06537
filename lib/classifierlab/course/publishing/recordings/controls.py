"""An explorer's controls as lists of values, and which of those values get a picture."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

import ipywidgets as widgets

Value = str | bool | float

# In the order in which they are swept, since a list may decide how many steps there are. The higher a kind's
# number, the more of its values are kept: a slider is thinned before Next skips a step, or a list an option.
SHARES = {"choice": 100, "switch": 100, "slider": 1, "stepper": 10}


def kind_of(widget: widgets.ValueWidget) -> str | None:
    """None for what cannot be recorded, such as a box for text."""
    if isinstance(widget, widgets.IntSlider | widgets.FloatSlider):
        return "stepper" if "stepper" in widget._dom_classes else "slider"
    if isinstance(widget.value, bool) and not hasattr(widget, "options"):
        return "switch"
    return "choice" if hasattr(widget, "options") and not isinstance(widget.index, tuple) else None


class Control:
    """A widget whose values are as the reader sees them: a number, an option's text, or true and false."""

    def __init__(self, name: str, widget: widgets.ValueWidget) -> None:
        self.widget, self.label, self.kind = widget, widget.description or name, kind_of(widget) or ""

    def plain(self, value: Any) -> Value:
        if self.kind == "choice":
            return "" if value is None else str(value)
        return round(value, 9) + 0 if isinstance(value, float) else value  # adding 0 turns -0.0 into 0.0

    @property
    def value(self) -> Value:
        return self.plain(self.widget.label if self.kind == "choice" else self.widget.value)

    def values(self) -> list[Value]:
        """What the reader can choose just now. `draw` may change that."""
        widget = self.widget
        if widget.disabled:
            return [self.value]
        if self.kind == "choice":
            return list(widget._options_labels) or [self.value]
        if self.kind == "switch":
            return [False, True]
        steps = range(math.floor((widget.max - widget.min) / widget.step + 1e-9) + 1)
        return sorted({self.plain(widget.min + step * widget.step) for step in steps} | {self.value})

    def set(self, value: Value) -> None:
        setattr(self.widget, "label" if self.kind == "choice" else "value", value)


def thin(values: Sequence[Value], keep: Collection[Value], count: int) -> list[Value]:
    """Those to keep, and more up to this count: both ends, and then the middle of the widest gap."""
    chosen = {place for place, value in enumerate(values) if value in keep}
    while len(chosen) < min(count, len(values)):
        if ends := {0, len(values) - 1} - chosen:
            chosen.add(max(ends))
        else:
            low, high = max(pairwise(sorted(chosen)), key=lambda gap: gap[1] - gap[0])
            chosen.add((low + high) // 2)
    return [values[place] for place in sorted(chosen)]


def share_out(kinds: list[str], sizes: list[int], least: list[int], most: int) -> list[int]:
    """How many values each control may have, for at most `most` combinations if `least` allows that."""
    counts = [min(pair) for pair in zip(least, sizes)]

    def room(control: int) -> int:
        return most // (math.prod(counts) // counts[control])

    while growing := [c for c, count in enumerate(counts) if count < min(sizes[c], room(c))]:
        counts[min(growing, key=lambda c: counts[c] / SHARES[kinds[c]] / math.sqrt(sizes[c]))] += 1
    return [max(count, room(c)) for c, count in enumerate(counts)]  # a range may be longer at other settings
