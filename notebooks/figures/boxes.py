"""Figures and the explorer for lesson 18. A box is two intervals, across and up, in either form."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Rectangle

from classifierlab import symbolic
from classifierlab.plots.explorer import Explorer, slider
from classifierlab.plots.plane import draw_rings, legend_beside
from classifierlab.plots.style import BLUE, COLOURS, GREY, INK, MARKERS, ORANGE, PALE, RED, figure, tint
from classifierlab.symbolic.algebra import join, meet, potential
from classifierlab.symbolic.cells import as_plain


def draw_box(ax: Axes, box: Iterable, colour: str, fill: float = 0.15, **style: Any) -> None:
    """A rectangle, which may be as thin as a line."""
    (left, right), (low, high) = map(as_plain, box)
    look: dict[str, Any] = {"edgecolor": colour, "facecolor": to_rgba(colour, fill), "linewidth": 2}
    ax.add_patch(Rectangle((left, low), right - left, high - low, **look | style))
    ax.autoscale_view()


def _name_box(ax: Axes, box: Iterable, name: Any, below: bool = False) -> None:
    (left, _), (low, high) = map(as_plain, box)
    corner, offset = (left, low if below else high), (0, -14 if below else 4)
    ax.annotate(str(name), corner, offset, textcoords="offset points", size=11)


def crates(weights: dict[str, pd.Series], title: str) -> None:
    """The members of each named group along one scale, with their mean and their interval."""
    ax = figure(title, size=(8.5, 2.7))
    for place, values in enumerate(weights.values()):
        ends = values.min(), values.max()
        ax.barh(place, ends[1] - ends[0], 0.4, ends[0], color=tint(COLOURS[place], 0.3))
        ax.scatter(values, np.full(len(values), place), 45, color=COLOURS[place], marker=MARKERS[place])
        ax.text(values.mean(), place - 0.33, f"mean {values.mean():.0f} g", ha="center", color=RED, size=11)
        ax.vlines(values.mean(), place - 0.28, place + 0.28, color=RED)
    ax.set_yticks(range(len(weights)), list(weights))
    ax.set(xlabel="weight of each abalone (g)", xlim=(0, 1.05 * ax.get_xlim()[1]))
    ax.set_ylim(len(weights) - 0.6, -0.7)


def boxes(table: pd.DataFrame, labels: list[str], title: str, below: Iterable = ()) -> None:
    """Each object of a table with two interval columns. The names in `below` go under their boxes."""
    ax = figure(title)
    for name, box in table.iterrows():
        draw_box(ax, box, BLUE)
        _name_box(ax, box, name, name in below)
    ax.set(xlabel=labels[0], ylabel=labels[1], xmargin=0.08, ymargin=0.1)


def groups(members: dict[str, pd.DataFrame], title: str) -> None:
    """The rows of each named group, inside the smallest box that holds them."""
    ax = figure(title)
    for place, (name, rows) in enumerate(members.items()):
        look: dict[str, Any] = {"color": COLOURS[place], "marker": MARKERS[place], "linewidths": 0}
        ax.scatter(rows.iloc[:, 0], rows.iloc[:, 1], 22, alpha=0.6, label=name, **look)
        draw_box(ax, [(rows[column].min(), rows[column].max()) for column in rows], look["color"], 0.06)
    extremes = [rows.loc[[*rows.idxmin(), *rows.idxmax()]] for rows in members.values()]
    draw_rings(ax, pd.concat(extremes), "sets a side", size=110)
    ax.set(xlabel=rows.columns[0], ylabel=rows.columns[1])
    legend_beside(ax)


def join_and_meet(table: pd.DataFrame, pairs: list[str], title: str) -> None:
    """A panel for each pair of one-letter names, with the join and the meet of their first two attributes."""
    table = table.iloc[:, :2].map(as_plain)
    axes = figure(title, columns=len(pairs), sharex=True, sharey=True)
    for ax, (first, second) in zip(axes, map(tuple, pairs)):
        a, b = table.loc[first], table.loc[second]
        draw_box(ax, map(join, a, b), GREY, 0.12, linestyle="--", linewidth=1.5, label="join", zorder=0)
        for name in (first, second):
            draw_box(ax, table.loc[name], COLOURS[table.index.get_indexer([name])[0]])
            _name_box(ax, table.loc[name], name)
        shared = list(map(meet, a, b))
        empty = not all(shared)
        if not empty:
            draw_box(ax, shared, INK, 0, hatch="///", linewidth=1, label="meet")
        ax.set(xlabel=table.columns[0], ylabel=table.columns[1], xmargin=0.1, ymargin=0.12)
        ax.set_title(f"{first} and {second}: {'the meet is empty' if empty else 'the boxes overlap'}")
        ax.label_outer()
    legend_beside(ax)


def volumes(table: pd.DataFrame, title: str) -> None:
    """Objects of two intervals and a set: one copy of the rectangle for each category in the set."""
    across, up, sets = table.columns
    categories = list(symbolic.join(*table[sets]))
    axes = figure(title, columns=len(categories), size=(10, 3.7), sharex=True, sharey=True)
    for ax, category in zip(axes, categories):
        for colour, (name, cells) in zip(COLOURS, table.iterrows()):
            if category in cells[sets]:
                draw_box(ax, cells.iloc[:2], colour)
                _name_box(ax, cells.iloc[:2], name)
        ax.set(title=f"{sets}: {category}", xlabel=across, ylabel=up, xmargin=0.1, ymargin=0.12)
        ax.label_outer()
    for colour, (name, cells) in zip(COLOURS, table.iterrows()):
        ax.plot([], [], color=colour, label=f"π({name}) = {potential(list(map(as_plain, cells))):g}")
    legend_beside(ax)


def ruled_box(cells: pd.Series, rule: symbolic.Rule, title: str) -> None:
    """An object of two sets and an interval, under a rule that cuts off the interval's upper end."""
    first, second, last = cells.index
    pairs, whole = list(product(cells[first], cells[second])), cells[last]
    slices = pd.DataFrame([(*pair, whole) for pair in pairs], columns=cells.index)
    names = [f"{first} {a}, {second} {b}" for a, b in pairs]
    ax = figure(title, size=(8.5, 3.2))
    ax.barh(
        names, whole.length, 0.7, whole.left, color="white", edgecolor=GREY, hatch="//", label="ruled out"
    )
    kept = symbolic.potential(slices, [rule])
    ax.barh(names, kept, 0.7, whole.left, color=BLUE, edgecolor=BLUE, label="possible")
    ax.set(xlabel=last, xticks=np.arange(whole.left, whole.right + 1))
    legend_beside(ax)


def stretches(pairs: dict[str, tuple], title: str) -> None:
    """For each named pair of intervals, how far each must stretch to become their join."""
    axes = figure(title, columns=len(pairs), size=(10, 2.7), sharey=True)
    for ax, (name, pair) in zip(axes, pairs.items()):
        a, b, joined = (pd.Interval(*cell) for cell in (*pair, join(*pair)))
        for place, (cell, colour) in enumerate([(a, BLUE), (b, ORANGE)]):
            ax.barh(place, joined.length, 0.55, joined.left, color=PALE)
            ax.barh(place, cell.length, 0.55, cell.left, color=colour)
            for low, high in [(joined.left, cell.left), (cell.right, joined.right)]:
                if high > low:
                    ax.text((low + high) / 2, place, f"+{high - low:g}", ha="center", va="center")
        ax.set(xlabel=name, xticks=sorted({a.left, a.right, b.left, b.right}), ylim=(1.5, -0.5))
        ax.set_yticks([0, 1], ["A", "B"])


def _draw_verdicts(ax: Axes, distances: pd.DataFrame, nearest: pd.DataFrame) -> None:
    """A table with a line for each measure, in which the nearest box is tinted."""
    for column, name in enumerate(distances):
        ax.text(column, -0.75, str(name), ha="center", va="center", weight="bold")
    for (row, column), value in np.ndenumerate(distances.to_numpy()):
        if chosen := nearest.iat[row, column]:
            ax.add_patch(Rectangle((column - 0.45, row - 0.4), 0.9, 0.8, color=tint(COLOURS[column], 0.45)))
        ax.text(column, row, f"{value:.2f}", ha="center", va="center", weight="bold" if chosen else "normal")
    ax.set(xlim=(-0.5, distances.shape[1] - 0.5), ylim=(len(distances) - 0.5, -1.1), xticks=[])
    ax.set_yticks(range(len(distances)), distances.index)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.set_title("Dissimilarity from your box")


def measure_explorer(dissimilarity: Callable, measures: dict[str, Callable]) -> Explorer:
    """Move and resize one box among three, and see which is nearest by each of the reader's measures."""
    fixed = pd.DataFrame(
        {"across": [(2, 16), (12, 15), (0, 11)], "up": [(1, 11), (6, 10), (5, 7)]}, ["big", "small", "long"]
    )
    controls = {
        "x": slider("across", 5, 20, 9),
        "y": slider("up", 4, 15, 6),
        "width": slider("width", 0, 14, 4),
        "height": slider("height", 0, 10, 4),
    }

    def draw(axes: np.ndarray, x: int, y: int, width: int, height: int) -> str:
        plane, verdicts = axes
        yours = [(x - width / 2, x + width / 2), (y - height / 2, y + height / 2)]
        # These limits hold the largest box at every place that the sliders can reach.
        plane.set(xlim=(-3, 28), ylim=(-2, 21), xlabel="first attribute", ylabel="second attribute")
        plane.set(xticks=range(0, 25, 4), yticks=range(0, 21, 4))
        distances = pd.DataFrame(index=list(measures))
        for colour, (name, box) in zip(COLOURS, fixed.iterrows()):
            draw_box(plane, box, colour)
            _name_box(plane, box, name, below=name != "big")
            distances[name] = [float(dissimilarity(yours, list(box), [1, 1], m)) for m in measures.values()]
        draw_box(plane, yours, INK, 0.1, linestyle="--")
        plane.plot(x, y, "+", color=INK)
        plane.set_title("Your box is the dashed one")
        nearest = distances.le(distances.min(axis=1) + 1e-9, axis=0)
        _draw_verdicts(verdicts, distances, nearest)
        choices = [f"{name}, {' = '.join(row.index[row]) or 'none'}" for name, row in nearest.iterrows()]
        return f"The nearest box by each measure: {'; '.join(choices)}."

    def move(x: float, y: float) -> None:
        controls["x"].value, controls["y"].value = round(x), round(y)

    return Explorer(draw, controls, columns=2, widths=[5, 3], size=(9.5, 3.9), on_click=move)
