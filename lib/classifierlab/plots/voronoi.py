"""Exact Voronoi cells, and the explorer of lesson 05 in which the reader adds points by clicking."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from .explorer import Explorer, choice
from .plane import draw_points, draw_rings, frame_axes, legend_beside
from .style import GREY, Look, looks, tint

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
