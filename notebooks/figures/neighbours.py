"""Figures and explorers for lesson 05. The reader's `elect` takes classes as 0, 1, ... in sorted order."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex
from matplotlib.patches import Circle, Rectangle
from matplotlib.ticker import MaxNLocator
from scipy.spatial.distance import cdist

from classifierlab.neighbours import search, voting
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import draw_points, draw_regions, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import GREY, INK, Look, figure, looks, tint

__all__ = [
    "arrays",
    "ballots",
    "k_explorer",
    "patchwork",
    "strangers",
    "voronoi_explorer",
    "weighted_ballots",
]

MAX_K = 99
SAYS = {"uniform": "equal", "inverse": "1/d", "inverse_square": "1/d²"}


def strangers(X: pd.DataFrame, y: Any, queries: pd.DataFrame, title: str) -> None:
    """The labelled rows, and among them a few named rows whose class is not known."""
    ax = figure(title)
    frame_axes(ax, X)
    draw_points(ax, X, y, size=28)
    disc = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": INK}
    for name, (across, up) in zip(queries.index, queries.to_numpy()):
        ax.text(across, up, name, ha="center", va="center", size=11, weight="bold", bbox=disc, zorder=5)
    legend_beside(ax)


def _draw_ballot(ax: Axes, X: pd.DataFrame, y: Any, query: Any, k: int, weights: str = "uniform") -> str:
    """Join the query to its k nearest named rows, by lines as thick as their say. Returns the votes."""
    points, labels = X.to_numpy(dtype=float), np.asarray(y)
    distances, (voters,) = search.nearest(cdist([query], points), k)
    (say,) = voting.distance_weights(distances, weights)
    frame_axes(ax, X, margin=0.15)
    ax.set_aspect("equal")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2]))
    ax.add_patch(Circle(query, distances.max(), fill=False, color=GREY, linestyle="--"))
    for row, width in zip(voters, 4 * say):
        ax.plot(*np.transpose([query, points[row]]), color=GREY, linewidth=width)
    draw_points(ax, X, y, size=60)
    ax.scatter(query[0], query[1], 150, color=INK, marker="*", label="query", zorder=4)
    for name, point in zip(X.index, points):
        away = 12 * (point - query) / (np.hypot(*(point - query)) or 1)
        ax.annotate(name, point, away, textcoords="offset points", ha="center", va="center", size=11)
    ax.label_outer()
    return ", ".join(f"{say[labels[voters] == label].sum():.3g} {label}" for label in looks(y))


def ballots(X: pd.DataFrame, y: Any, query: Any, ks: list[int], title: str) -> None:
    """A panel for each k, with a circle around the query that just holds its k nearest rows."""
    axes = np.atleast_1d(figure(title, columns=len(ks), size=(10, 4), sharey=True))
    for ax, k in zip(axes, ks):
        ax.set_title(f"k = {k}: {_draw_ballot(ax, X, y, query, k)}")
    legend_beside(axes[-1])


def weighted_ballots(X: pd.DataFrame, y: Any, query: Any, k: int, title: str) -> None:
    """The same k voters under each way to weigh them."""
    axes = figure(title, columns=len(SAYS), size=(10, 4), sharey=True)
    for ax, (weights, say) in zip(axes, SAYS.items()):
        ax.set_title(f"{say}: {_draw_ballot(ax, X, y, query, k, weights)}")
    legend_beside(axes[-1])


def _draw_array(
    ax: Axes, corner: tuple[float, float], name: str, values: Any, colours: Any, heads: Any
) -> None:
    """An array as boxes of size 1 from its top left corner, with column heads above and its name below."""
    left, top = corner
    centred: dict[str, Any] = {"ha": "center", "va": "center", "size": 11}
    for (row, column), value in np.ndenumerate(values):
        box = Rectangle((left + column, top + row), 1, 1, facecolor=colours[row][column], edgecolor=GREY)
        ax.add_patch(box)
        text = value if isinstance(value, str) else f"{round(value, 2):g}"
        ax.text(left + column + 0.5, top + row + 0.5, text, **centred)
    for column, head in enumerate(heads):
        ax.text(left + column + 0.5, top - 0.35, head, color=GREY, **centred)
    ax.text(left + len(values[0]) / 2, top + len(values) + 0.45, name, family="monospace", **centred)


def arrays(X: pd.DataFrame, y: Any, queries: Any, title: str) -> None:
    """The arrays that two queries pass through, with k = 3 and 1/d weights, tinted by class."""
    look, classes = looks(y), np.unique(np.asarray(y), return_inverse=True)[1]
    table = cdist(queries, X)
    distances, rows = search.nearest(table, 3)
    voters, say = classes[rows], voting.distance_weights(distances, "inverse")
    votes = voting.count_votes(voters, say, len(look))
    winners = voting.winners(votes, voters)[:, None]

    tints = np.array([to_hex(tuple(tint(colour, 0.35))) for colour, _ in look.values()])
    nearest_only = np.full(table.shape, "#ffffff")
    np.put_along_axis(nearest_only, rows, tints[voters], axis=1)
    named_rows = [[f"{row} ({X.index[row]})" for row in found] for found in rows]
    places, upper, lower = ["1st", "2nd", "3rd"], 1.6, 7.0

    ax = figure(title, size=(10, 4.4))
    ax.set(xlim=(-1.2, 15.7), ylim=(10, 0))
    ax.set_axis_off()
    _draw_array(ax, (0, upper), "table", table, nearest_only, X.index)
    _draw_array(ax, (9.2, upper), "rows", named_rows, tints[voters], places)
    _draw_array(ax, (12.6, upper), "distances", distances, tints[voters], places)
    _draw_array(ax, (0, lower), "voters", voters, tints[voters], places)
    _draw_array(ax, (3.4, lower), "say", say, tints[voters], places)
    _draw_array(ax, (9.2, lower), "votes", votes, [tints] * len(votes), look)
    _draw_array(ax, (12.6, lower), "", winners, tints[winners], ["class"])
    for row, (across, up) in enumerate(queries):
        for top in (upper, lower):
            ax.text(-0.15, top + row + 0.5, f"({across:g}, {up:g})", ha="right", va="center", size=11)
        ax.text(13.75, lower + row + 0.5, list(look)[winners[row, 0]], va="center", size=11)
    steps = [
        (0, upper, "1. Measure to every bird"),
        (9.2, upper, "2. Sort, and keep the first three"),
        (0, lower, "3. Give each voter a say of 1/d"),
        (9.2, lower, "4. Tally"),
        (12.6, lower, "5. Pick the winner"),
    ]
    for left, top, step in steps:
        ax.text(left, top - 1, step, weight="bold")
    for start, end, top in [(8, 9.2, upper), (6.4, 9.2, lower), (11.2, 12.6, lower)]:
        ax.annotate("", (end - 0.15, top + 1), (start + 0.15, top + 1), arrowprops={"arrowstyle": "->"})


def patchwork(X: pd.DataFrame, y: Any, title: str) -> None:
    """The Voronoi cells of all the rows."""
    ax = figure(title, size=(7.5, 5))
    frame_axes(ax, X)
    ax.set_aspect("equal")
    draw_cells(ax, X, y, looks(y))
    draw_points(ax, X, y, size=16)
    legend_beside(ax)


def k_explorer(nearest: Callable, elect: Callable, X: pd.DataFrame, y: Any) -> Explorer:
    """The regions that the reader's `nearest` and `elect` give, for each k and each way to weigh votes."""
    look, points, steps = looks(y), X.to_numpy(dtype=float), 100
    classes = np.unique(np.asarray(y), return_inverse=True)[1]

    @cache
    def neighbours(places: bytes) -> tuple[np.ndarray, np.ndarray]:
        distances, rows = nearest(cdist(np.frombuffer(places).reshape(-1, 2), points), MAX_K)
        return distances, classes[rows]

    def draw(ax: Axes, k: int, weights: str) -> str:
        def predict(places: np.ndarray) -> np.ndarray:
            distances, voters = neighbours(places.tobytes())
            return elect(distances[:, :k], voters[:, :k], weights)

        frame_axes(ax, X)
        ax.set_aspect("equal")
        draw_regions(ax, predict, dict(enumerate(look.values())), steps=steps)
        draw_points(ax, X, y, size=24)
        wrong = predict(points) != classes
        draw_rings(ax, points[wrong], "outvoted", size=80, width=0.8)
        ax.set_title(f"k = {k}, {weights.replace('_', ' ')} weights")
        legend_beside(ax)
        return (
            f"With k = {k}, {wrong.sum()} of the {len(X)} training birds are outvoted at their own place. "
            f"Accuracy on the training rows: {1 - wrong.mean():.0%}."
        )

    controls = {
        "k": slider("k", 1, min(MAX_K, len(X)), 9, 2),
        "weights": choice("weights", SAYS),
    }
    return Explorer(draw, controls, size=(7.5, 4.6))


Span = tuple[float, float]


def nearer_part(polygon: np.ndarray, point: np.ndarray, rival: np.ndarray) -> np.ndarray:
    """The part of a convex polygon that is at least as near to `point` as to `rival`."""
    beyond = (polygon - (point + rival) / 2) @ (rival - point)  # above 0 on the rival's side
    corners = []
    for here in range(len(polygon)):
        after = (here + 1) % len(polygon)
        if beyond[here] <= 0:
            corners.append(polygon[here])
        if (beyond[here] <= 0) != (beyond[after] <= 0):
            share = beyond[here] / (beyond[here] - beyond[after])
            corners.append(polygon[here] + share * (polygon[after] - polygon[here]))
    return np.array(corners).reshape(-1, 2)


def cells(X: Any, across: Span, up: Span) -> list[np.ndarray]:
    """The corners of each row's cell, within a frame. Of equal rows the first owns the cell, as in kNN.

    Each cell starts as the whole frame and is cut down by its rivals, so unbounded cells are no special case.
    """
    points = np.asarray(X, dtype=float)
    (left, right), (bottom, top) = across, up
    frame = np.array([[left, bottom], [right, bottom], [right, top], [left, top]], dtype=float)
    found = []
    for row, point in enumerate(points):
        gaps = np.hypot(*(points - point).T)
        cell = frame if gaps[:row].all() else frame[:0]
        for rival in np.argsort(gaps):
            if gaps[rival] / 2 > np.hypot(*(cell - point).T).max(initial=0):
                break  # this rival is too far away to cut the cell, and so are all the rest
            cell = nearer_part(cell, point, points[rival])
        found.append(cell)
    return found


def area(polygon: np.ndarray) -> float:
    """The area inside these corners, by the shoelace formula."""
    x, y = (polygon - polygon[:1]).T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2)


def draw_cells(ax: Axes, X: Any, y: Any, look: dict[Any, Look]) -> list[np.ndarray]:
    """Fill the visible plane with the rows' cells, each in its class's tint, and return them."""
    polygons = cells(X, ax.get_xlim(), ax.get_ylim())
    tints = [tint(look[label].colour) for label in y]
    ax.add_collection(PolyCollection(polygons, facecolors=tints, edgecolors=GREY, linewidths=0.6), False)
    return polygons


def voronoi_explorer(ask_neighbours: Callable, X: pd.DataFrame, y: Any) -> Explorer:
    """Click to add a row. The reader's `ask_neighbours(query, X, labels, k)` gives 1-NN's old answer."""
    look = looks(y)
    names, points, labels = list(look), list(X.to_numpy(dtype=float)), list(y)
    added_class = choice("a click adds a", names)

    def add(across: float, up: float) -> None:
        points.append(np.array([across, up]))
        labels.append(added_class.value)

    def keep(n_rows: int) -> None:
        del points[n_rows:], labels[n_rows:]

    def draw(ax: Axes, added_class: str) -> str:
        frame_axes(ax, X, margin=0.15)
        ax.set_xlim(np.mean(ax.get_xlim()) + np.ptp(ax.get_xlim()) * np.array([-0.75, 0.75]))
        ax.set_aspect("equal")
        areas = np.array([area(cell) for cell in draw_cells(ax, points, labels, look)])
        shares = areas / areas.sum()
        draw_points(ax, points, labels, 70, look)
        for name, point in zip(X.index, points):
            ax.annotate(str(name), tuple(point), (7, 4), textcoords="offset points", size=11)
        legend_beside(ax)
        share = shares[np.array(labels) == added_class].sum()
        ax.set_title(f"{len(points)} cells: “{added_class}” holds {share:.0%} of the picture")
        if len(points) == len(X):
            return f"Each of the {len(X)} birds owns the places nearest to it. Click to add a {added_class}."
        draw_rings(ax, points[-1], size=230)
        answer = ask_neighbours(points[-1], np.array(points[:-1]), np.array(labels[:-1]), 1)
        return (
            f"Bird {len(points)} is a {labels[-1]} at ({points[-1][0]:.1f}, {points[-1][1]:.1f}), where 1-NN "
            f"used to say “{answer}”. Its cell takes {shares[-1]:.1%} of the picture from its neighbours."
        )

    buttons = {"Undo": lambda: keep(max(len(X), len(points) - 1)), "Start again": lambda: keep(len(X))}
    return Explorer(draw, {"added_class": added_class}, size=(7.5, 4.6), on_click=add, buttons=buttons)
