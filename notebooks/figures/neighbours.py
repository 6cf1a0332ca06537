"""Figures and explorers for lesson 05."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Circle, Rectangle
from matplotlib.ticker import MaxNLocator
from scipy.ndimage import morphological_gradient
from scipy.spatial.distance import cdist

from classifierlab.neighbours import search, voting
from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import (
    draw_names,
    draw_points,
    draw_regions,
    draw_rings,
    frame_axes,
    legend_beside,
)
from classifierlab.plots.style import GREEN, GREY, INK, PALE, Look, figure, looks, tint

MAX_K = 99
WEIGHTS = {"uniform": "equal", "inverse": "1/d", "inverse_square": "1/d²"}
PIXELS, BLOCK = 120, 6  # a map's side, and the side of the squares in which it is first sketched
SAME_PLACE = 0.02  # a click this near to a row, as a share of the picture's height, is on its marker

Span = tuple[float, float]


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
    """Join the query to its k nearest named rows, by lines as thick as their weights. Returns the votes."""
    points, labels = X.to_numpy(dtype=float), np.asarray(y)
    distances, (voters,) = search.nearest(cdist([query], points), k)
    (weight,) = voting.distance_weights(distances, weights)
    frame_axes(ax, X, margin=0.15)
    ax.set_aspect("equal")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2]))
    ax.add_patch(Circle(query, distances.max(), fill=False, color=GREY, linestyle="--"))
    for row, width in zip(voters, 4 * weight):
        ax.plot(*np.transpose([query, points[row]]), color=GREY, linewidth=width)
    draw_points(ax, X, y, size=60)
    ax.scatter(query[0], query[1], 150, color=INK, marker="*", label="query", zorder=4)
    for name, point in zip(X.index, points):
        away = 12 * (point - query) / (np.hypot(*(point - query)) or 1)
        ax.annotate(name, point, away, textcoords="offset points", ha="center", va="center", size=11)
    ax.label_outer()
    return ", ".join(f"{weight[labels[voters] == label].sum():.3g} {label}" for label in looks(y))


def ballots(X: pd.DataFrame, y: Any, query: Any, ks: list[int], title: str) -> None:
    """A panel for each k, with a circle around the query that just holds its k nearest rows."""
    axes = np.atleast_1d(figure(title, columns=len(ks), size=(10, 4), sharey=True))
    for ax, k in zip(axes, ks):
        ax.set_title(f"k = {k}: {_draw_ballot(ax, X, y, query, k)}")
    legend_beside(axes[-1])


def weighted_ballots(X: pd.DataFrame, y: Any, query: Any, k: int, title: str) -> None:
    """The same k voters under each way to weigh them."""
    axes = figure(title, columns=len(WEIGHTS), size=(10, 4), sharey=True)
    for ax, (weights, name) in zip(axes, WEIGHTS.items()):
        ax.set_title(f"{name}: {_draw_ballot(ax, X, y, query, k, weights)}")
    legend_beside(axes[-1])


def within_three(ps: list[int], title: str) -> None:
    """For each p, the places within Minkowski distance 3 of the origin, and two rows to compare."""
    rows = pd.DataFrame([[3, 0], [2, 2]], index=["U", "V"])
    angles = np.linspace(0, 2 * np.pi, 361)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    for ax, p in zip(figure(title, columns=len(ps), size=(10, 3.6), sharey=True), ps):
        edge = 3 * directions / np.linalg.norm(directions, p, axis=1, keepdims=True)
        ax.fill(*edge.T, facecolor=tint(GREEN), edgecolor=GREEN)
        ax.scatter(rows[0], rows[1], 40, color=INK)
        ax.scatter(0, 0, 150, color=INK, marker="*")
        draw_names(ax, rows, (4, 4))
        ax.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
        ax.set_title(f"p = {p}: V is at {np.linalg.norm(rows.loc['V'], p):.3g}")
        ax.label_outer()


def accuracy_by_k(means: pd.DataFrame, title: str) -> None:
    """Curves against k, on an axis that spreads out the small values."""
    ax = figure(title, size=(7.5, 3.6))
    draw_curves(ax, means, "mean accuracy", percent=True)
    ax.set(xscale="log", xlabel="k (logarithmic axis)")
    ax.set_xticks(means.index, means.index)
    ax.minorticks_off()
    ax.grid(axis="y", color=PALE)
    legend_beside(ax)


def boxes(points: np.ndarray, corners: np.ndarray, levels: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """A k-d tree's boxes, each as its rows and its lowest and highest corner."""
    found = [(points, corners)]
    for level in range(levels):
        axis, halves = level % 2, []
        for rows, box in found:
            below, above = np.array_split(rows[rows[:, axis].argsort(kind="stable")], 2)
            lower, upper = box.copy(), box.copy()
            lower[1, axis] = upper[0, axis] = (below[-1, axis] + above[0, axis]) / 2
            halves += [(below, lower), (above, upper)]
        found = halves
    return found


def kd_tree(X: pd.DataFrame, y: Any, query: np.ndarray) -> None:
    """Sixteen boxes. Those that reach as near to the query as its nearest row are shaded."""
    points, n_measured = X.to_numpy(dtype=float), 0
    reach = cdist([query], points).min()
    ax = figure(size=(7.5, 5))
    frame_axes(ax, X)
    for rows, (low, high) in boxes(points, np.transpose([ax.get_xlim(), ax.get_ylim()]), levels=4):
        opened = np.linalg.norm(query - query.clip(low, high)) <= reach
        n_measured += len(rows) * opened
        ax.add_patch(Rectangle(low, *(high - low), facecolor=PALE if opened else "none", edgecolor=GREY))
    draw_points(ax, X, y, size=16)
    ax.add_patch(Circle(tuple(query), reach, fill=False, color=INK, zorder=4))
    ax.scatter(query[0], query[1], 120, color=INK, marker="*", label="query", zorder=4)
    ax.set(aspect="equal", title=f"Only the {n_measured} birds on grey need measuring, of {len(X)}")
    legend_beside(ax)


def patchwork(X: pd.DataFrame, y: Any, title: str) -> None:
    """The Voronoi cells of all the rows."""
    ax = figure(title, size=(7.5, 5))
    frame_axes(ax, X)
    ax.set_aspect("equal")
    look = looks(y)
    _draw_cells(ax, X, [tint(look[label].colour) for label in y])
    draw_points(ax, X, y, size=16)
    legend_beside(ax)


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


def _draw_cells(ax: Axes, X: Any, colours: Any) -> None:
    polygons = cells(X, ax.get_xlim(), ax.get_ylim())
    ax.add_collection(PolyCollection(polygons, facecolors=colours, edgecolors=GREY, linewidths=0.6), False)


def trace(ask: Callable[[np.ndarray], int], places: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The answers at a square grid of places, without asking at all of them, which would be slow.

    It asks once in each block and at each row, and then wherever touching pixels have different answers.
    """
    grid = places.reshape(PIXELS, PIXELS, 2)
    sketch = np.apply_along_axis(ask, 2, grid[BLOCK // 2 :: BLOCK, BLOCK // 2 :: BLOCK])
    answers = sketch.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1)
    asked, doubtful = np.zeros((2, PIXELS, PIXELS), dtype=bool)
    doubtful.flat[cdist(rows, places).argmin(axis=1)] = True
    while doubtful.any():
        answers[doubtful] = [ask(place) for place in grid[doubtful]]
        asked |= doubtful
        doubtful = (morphological_gradient(answers, size=3) > 0) & ~asked
    return answers.ravel()


def _draw_answers(ax: Axes, answer: Callable, rows: np.ndarray, look: dict[Any, Look]) -> str:
    """Tint the plane by `answer(place)`, or leave it white where that is no class. Returns the shares."""
    codes = {str(label): code for code, label in enumerate(look)}
    shares: list[str] = []

    def predict(places: np.ndarray) -> np.ndarray:
        found = trace(lambda place: codes.get(str(answer(place)), -1), places, rows)
        shares.extend(f"“{label}” in {np.mean(found == code):.0%}" for label, code in codes.items())
        return found

    ax.set_aspect("equal")
    draw_regions(ax, predict, dict(enumerate(look.values())), steps=PIXELS)
    return f"The answer is {' and '.join(shares)} of the picture."


def voronoi_explorer(classify: Callable, X: pd.DataFrame, y: Any) -> Explorer:
    """The regions of the reader's `classify(X, y, query, k, p)`, for any k. A click adds a row."""
    look = looks(y)
    points, labels = list(X.to_numpy(dtype=float)), list(y)
    added_class = choice("a click adds a", look)

    def add(across: float, up: float) -> None:
        if cdist([[across, up]], points).min() > SAME_PLACE * np.ptp(explorer.axes.get_ylim()):
            points.append(np.array([across, up]))
            labels.append(added_class.value)

    def keep(n_rows: int) -> None:
        del points[n_rows:], labels[n_rows:]

    def draw(ax: Axes, k: int, added_class: str) -> str:
        rows, classes = np.array(points), np.array(labels)
        frame_axes(ax, X, margin=0.15)
        ax.set_xlim(np.mean(ax.get_xlim()) + np.ptp(ax.get_xlim()) * np.array([-0.75, 0.75]))
        shares = _draw_answers(ax, lambda place: classify(rows, classes, place, k, 2), rows, look)
        if k == 1:
            _draw_cells(ax, rows, "none")
        draw_points(ax, rows, classes, 70, look)
        draw_names(ax, X)
        legend_beside(ax)
        ax.set_title(f"{len(rows)} birds, k = {k}")
        if len(rows) == len(X):
            return f"{shares} Click an empty place to add a {added_class}."
        draw_rings(ax, rows[-1], size=230)
        before = classify(rows[:-1], classes[:-1], rows[-1], k, 2)
        return f"{shares} Without the circled {labels[-1]}, the answer at its place would be “{before}”."

    controls = {"k": slider("k", 1, len(X), 1), "added_class": added_class}
    buttons = {"Undo": lambda: keep(max(len(X), len(points) - 1)), "Start again": lambda: keep(len(X))}
    explorer = Explorer(draw, controls, size=(7.5, 4.6), on_click=add, buttons=buttons)
    return explorer


def k_explorer(
    nearest: Callable, distance_weights: Callable, vote: Callable, X: pd.DataFrame, y: np.ndarray
) -> Explorer:
    """The regions that the reader's three functions give, for each k and each kind of vote weight."""
    points, powers = X.to_numpy(dtype=float), list(WEIGHTS.values())

    @cache
    def neighbours(across: float, up: float) -> tuple[np.ndarray, np.ndarray]:
        (distances,) = cdist([[across, up]], points)
        rows = nearest(distances, MAX_K)  # the k nearest begin this list, whatever k is
        return y[rows], distances[rows]

    def draw(ax: Axes, k: int, weights: str) -> str:
        power = powers.index(weights)

        def answer(place: np.ndarray) -> Any:
            labels, distances = neighbours(*place)
            return vote(labels[:k], distance_weights(distances[:k].copy(), power) if power else np.ones(k))

        frame_axes(ax, X)
        _draw_answers(ax, answer, points, looks(y))
        draw_points(ax, X, y, size=24)
        wrong = np.array([str(answer(point)) != str(label) for point, label in zip(points, y)])
        draw_rings(ax, points[wrong], "misclassified", size=80, width=0.8)
        ax.set_title(f"k = {k}, {weights} vote weights")
        legend_beside(ax)
        return (
            f"{wrong.sum()} of the {len(X)} training birds are misclassified, "
            f"so the training accuracy is {1 - wrong.mean():.0%}."
        )

    controls = {"k": slider("k", 1, MAX_K, 1, 2), "weights": choice("vote weights", powers)}
    return Explorer(draw, controls, size=(7.5, 4.2))
