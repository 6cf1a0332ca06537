"""Figures and an explorer for lesson 04. `prototypes` is a dictionary from class to point."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import draw_points, draw_regions, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import GREY, INK, figure, looks


def _draw_prototypes(ax: Axes, points: Any, classes: Any) -> None:
    colours = [looks(classes)[label].colour for label in classes]
    across, up = np.transpose(list(points))
    ax.scatter(across, up, s=330, c=colours, marker="*", edgecolors=INK, zorder=5)


def _legend(ax: Axes) -> None:
    ax.scatter([], [], 200, color="white", marker="*", edgecolors=INK, label="prototype")
    legend_beside(ax)


def _draw_messages(ax: Axes, X: pd.DataFrame, y: Any, prototypes: dict) -> None:
    draw_points(ax, X, y, size=70)
    _draw_prototypes(ax, prototypes.values(), list(prototypes))
    for name, point in X.iterrows():
        ax.annotate(str(name), tuple(point), (9, 7), textcoords="offset points", size=11)
    ax.set(xlim=(-0.5, 3.5), ylim=(-0.5, 3.5), aspect="equal")
    ax.set(xlabel=f'count of "{X.columns[0]}"', ylabel=f'count of "{X.columns[1]}"')
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MultipleLocator(1))


def centroids(X: pd.DataFrame, y: Any, prototypes: dict, title: str) -> None:
    """A few named messages in the plane of two words, each tied to the prototype of its class."""
    ax = figure(title)
    for point, label in zip(X.to_numpy(), y):
        ax.plot(*np.transpose([point, prototypes[label]]), color=looks(y)[label].colour, linewidth=1)
    _draw_messages(ax, X, y, prototypes)
    _legend(ax)


def borders(
    classify: Callable, distances: list[Callable], X: pd.DataFrame, y: Any, prototypes: dict, title: str
) -> None:
    """The same messages over the regions that the reader's `classify` gives with each distance."""
    axes = np.atleast_1d(figure(title, columns=len(distances), sharey=True))
    for ax, distance in zip(axes, distances):
        _draw_messages(ax, X, y, prototypes)
        draw_regions(ax, lambda grid, d=distance: classify(grid, prototypes, d), looks(y))
        draw_rings(ax, X[classify(X.to_numpy(), prototypes, distance) != y], "wrong", size=230)
        ax.set_title(f"{distance.__name__.capitalize()} distance")
        ax.label_outer()
    _legend(ax)


def heaviest_words(weights: dict[str, pd.Series], title: str, label: str, count: int = 10) -> None:
    """A panel for each class's prototype, with its largest entries."""
    for ax, (name, words) in zip(figure(title, columns=len(weights), sharex=True), weights.items()):
        top = words.nlargest(count)[::-1]
        ax.barh(top.index, top, color=looks(weights)[name].colour)
        ax.set(title=f"The average {name}", xlabel=label)


def push_explorer(
    fit: Callable, classify: Callable, distances: list[Callable], samples: dict[str, tuple[Any, Any]]
) -> Explorer:
    """Push the prototypes of the reader's `fit` away from the negatives, on each named sample of z-scores."""
    by_name = {distance.__name__: distance for distance in distances}

    def draw(ax: Axes, sample: str, distance: str, negatives: int | str, gamma: float) -> str:
        frame, labels = samples[sample]
        X, y, measure = frame.to_numpy(), np.asarray(labels), by_name[distance]
        centres, prototypes = fit(X, y), fit(X, y, gamma, None if negatives == "all" else negatives, measure)
        frame_axes(ax, frame)
        ax.set(xlim=(-3.8, 3.8), ylim=(-3.1, 2.7), aspect="equal")
        draw_regions(ax, lambda grid: classify(grid, prototypes, measure), looks(y), steps=200)
        draw_points(ax, X, y, size=20)
        for label, point in prototypes.items():
            path = np.transpose([centres[label], point])
            ax.plot(*path, color=INK, linewidth=1.2, marker="o", markevery=[0], zorder=4)
        _draw_prototypes(ax, prototypes.values(), list(prototypes))
        _legend(ax)
        wrong, before = (np.sum(classify(X, points, measure) != y) for points in (prototypes, centres))
        ax.set_title(f"{wrong} of {len(y)} rows on the wrong side")
        pushers = "all" if negatives == "all" else f"the {negatives} nearest"
        return (
            f"With γ = {gamma:g}, each prototype (star) is pushed from its centroid (dot) by {pushers} "
            f"negatives. Wrong: {wrong} rows, against {before} with the plain centroids."
        )

    controls = {
        "gamma": slider("γ", 0, 0.5, 0.5, 0.05),
        "negatives": choice("negatives", ["all", 60, 20, 5], index=3),
        "distance": choice("distance", by_name),
        "sample": choice("rows", samples),
    }
    return Explorer(draw, controls, size=(7.5, 4.6))


def rankings(tables: dict[str, pd.DataFrame], title: str, label: str) -> None:
    """A panel of curves for each named table of shares, with a line at the level where they start."""
    for ax, (name, table) in zip(figure(title, columns=len(tables), sharey=True), tables.items()):
        draw_curves(ax, table, label, percent=True)
        ax.axhline(table.iloc[0, 0], color=GREY, linestyle="--", linewidth=1)
        ax.set_title(name)
        ax.label_outer()
    ax.legend(loc="lower right", frameon=False)


def stand_ins(models: dict[str, tuple[dict, Callable]], X: pd.DataFrame, y: Any, title: str) -> None:
    """A panel for each named pair of prototypes and the function that predicts from them."""
    axes = figure(title, columns=len(models), sharey=True)
    for ax, (name, (prototypes, predict)) in zip(axes, models.items()):
        points = np.array(list(prototypes.values()))
        frame_axes(ax, X)
        draw_regions(ax, predict, looks(y))
        draw_points(ax, X, y, size=22)
        _draw_prototypes(ax, points, predict(points))
        ax.set_title(name)
        ax.label_outer()
    _legend(ax)
