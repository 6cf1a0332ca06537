"""One look for every figure. Importing this module sets matplotlib's defaults to it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from cycler import cycler
from matplotlib.colors import to_rgb

# Okabe and Ito's palette, which people with any common colour blindness can tell apart.
BLUE, ORANGE, GREEN, PINK, RED, SKY, YELLOW = COLOURS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#D55E00",
    "#56B4E9",
    "#F0E442",
)
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*")

# Classes that come back lesson after lesson keep one place in the palette throughout the course.
_PLACES: list[tuple[Any, ...]] = [
    ("Adelie", "ham", "edible", "good", "yes", "female", "-1"),
    ("Gentoo", "spam", "poisonous", "bad", "no", "male"),
    (),
    ("Chinstrap",),
]
_PLACE_OF = {label: place for place, labels in enumerate(_PLACES) for label in labels}

_AXIS_NAMES = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
}

plt.rcParams.update(
    {
        "figure.dpi": 100,
        "figure.facecolor": "white",
        "font.size": 12,
        "axes.titlesize": 13,
        "axes.titlelocation": "left",
        "figure.titlesize": 14,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.prop_cycle": cycler(color=COLOURS),
        "legend.fontsize": 11,
        "legend.framealpha": 0.9,
        "legend.edgecolor": PALE,
        "lines.linewidth": 2,
    }
)


class Look(NamedTuple):
    colour: str
    marker: str


def looks(classes: Iterable[Any]) -> dict[Any, Look]:
    """A colour and a marker for each distinct label, in sorted order."""
    labels = sorted(set(np.asarray(list(classes)).tolist()))
    place: dict[Any, int] = {}
    for label in sorted(labels, key=lambda label: str(label) not in _PLACE_OF):
        usual = _PLACE_OF.get(str(label), 0)
        place[label] = next(p for p in range(usual, usual + len(labels)) if p not in place.values())
    return {c: Look(COLOURS[place[c] % len(COLOURS)], MARKERS[place[c] % len(MARKERS)]) for c in labels}


def tint(colour: str, strength: float = 0.18) -> np.ndarray:
    """The colour mixed with white, for backgrounds."""
    return 1 - strength * (1 - np.array(to_rgb(colour)))


def axis_name(column: Any) -> str:
    """A column's name as an axis label, with its unit where we know it."""
    return _AXIS_NAMES.get(column, str(column).replace("_", " "))


def default_size(columns: int = 1, rows: int = 1) -> tuple[float, float]:
    """Inches that fit a notebook's width and leave room for a heading on a slide."""
    return (7.5 if columns == 1 else 10.0, 4.2 if rows == 1 else 5.4)


def figure(
    title: str = "", columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **shared: Any
) -> Any:
    """A new figure under a title that states its finding. Returns its axes: one, or a flat array."""
    size = size or default_size(columns, rows)
    canvas, axes = plt.subplots(rows, columns, figsize=size, layout="constrained", **shared)
    if title:
        canvas.suptitle(title, x=0.01, ha="left", wrap=True)
    return axes if columns * rows == 1 else axes.ravel()
