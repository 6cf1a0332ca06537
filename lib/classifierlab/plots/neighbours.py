"""Figures and explorers for lesson 05. The reader's functions take classes as 0, 1, ... in sorted order."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.ticker import MaxNLocator
from scipy.spatial.distance import cdist

from .explorer import Explorer, choice, slider
from .plane import draw_points, draw_regions, draw_rings, frame_axes, legend_beside
from .style import GREY, INK, figure, looks
from .voronoi import draw_cells, voronoi_explorer

__all__ = ["ballots", "k_explorer", "patchwork", "strangers", "voronoi_explorer"]

MAX_K = 99


def strangers(X: pd.DataFrame, y: Any, queries: pd.DataFrame, title: str) -> None:
    """The labelled rows, and among them a few named rows whose class is not known."""
    ax = figure(title)
    frame_axes(ax, X)
    draw_points(ax, X, y, size=28)
    disc = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": INK}
    for name, (across, up) in zip(queries.index, queries.to_numpy()):
        ax.text(across, up, name, ha="center", va="center", size=11, weight="bold", bbox=disc, zorder=5)
    legend_beside(ax)


def ballots(X: pd.DataFrame, y: Any, query: Any, ks: list[int], title: str) -> None:
    """A panel for each k, with a circle around the query that just holds its k nearest named rows."""
    points, labels = X.to_numpy(dtype=float), np.asarray(y)
    gaps = cdist([query], points)[0]
    axes = np.atleast_1d(figure(title, columns=len(ks), size=(10, 4), sharey=True))
    for ax, k in zip(axes, ks):
        voters = np.argsort(gaps, kind="stable")[:k]
        frame_axes(ax, X, margin=0.15)
        ax.set_aspect("equal")
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2]))
        ax.add_patch(Circle(query, gaps[voters[-1]], fill=False, color=GREY, linestyle="--"))
        for row in voters:
            ax.plot(*np.transpose([query, points[row]]), color=INK, linewidth=1.2)
        draw_points(ax, X, y, size=60)
        ax.scatter(*query, 150, color=INK, marker="*", label="query", zorder=4)
        for name, point in zip(X.index, points):
            away = 12 * (point - query) / (np.hypot(*(point - query)) or 1)
            ax.annotate(name, point, away, textcoords="offset points", ha="center", va="center", size=11)
        counts = [f"{np.sum(labels[voters] == label)} {label}" for label in looks(y)]
        ax.set_title(f"k = {k}: {', '.join(counts)}")
        ax.label_outer()
    legend_beside(axes[-1])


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
    def search(places: bytes) -> tuple[np.ndarray, np.ndarray]:
        distances, rows = nearest(cdist(np.frombuffer(places).reshape(-1, 2), points), MAX_K)
        return distances, classes[rows]

    def draw(ax: Axes, k: int, weights: str) -> str:
        def predict(places: np.ndarray) -> np.ndarray:
            distances, voters = search(places.tobytes())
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
        "weights": choice("weights", ["uniform", "inverse", "inverse_square"]),
    }
    return Explorer(draw, controls, size=(7.5, 4.6))
