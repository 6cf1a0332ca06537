"""Rows as points in the plane of two attributes, and the regions that a classifier gives to each class.

`draw_*` functions add to axes that you have; the others make a whole figure.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .style import INK, Look, axis_name, figure, looks, tint


def frame_axes(ax: Axes, X: Any, margin: float = 0.08) -> None:
    """Fit the limits around the two columns of X, and name the axes after them."""
    points = np.asarray(X, dtype=float)
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    pad = margin * np.where(high > low, high - low, 1)
    names = list(map(axis_name, X.columns)) if isinstance(X, pd.DataFrame) else ["$x_1$", "$x_2$"]
    ax.set(xlim=(low[0] - pad[0], high[0] + pad[0]), ylim=(low[1] - pad[1], high[1] + pad[1]))
    ax.set(xlabel=names[0], ylabel=names[1])


def draw_points(ax: Axes, X: Any, y: Any, size: Any = 36, look: dict[Any, Look] | None = None) -> None:
    """One marker for each row, in its class's look. `size` is one area, or one for each row."""
    points, labels, sizes = np.asarray(X, dtype=float), np.asarray(y), np.broadcast_to(size, len(y))
    for label, (colour, marker) in (look or looks(labels)).items():
        rows = labels == label
        style: dict[str, Any] = {"color": colour, "marker": marker, "edgecolors": "white", "linewidths": 0.5}
        ax.scatter(points[rows, 0], points[rows, 1], sizes[rows], label=str(label), zorder=3, **style)


def draw_names(ax: Axes, X: pd.DataFrame, offset: tuple[float, float] = (8, 5)) -> None:
    """Write each row's name beside its marker."""
    for name, point in X.iterrows():
        ax.annotate(str(name), tuple(point), offset, textcoords="offset points", size=11)


def draw_rings(ax: Axes, X: Any, label: str | None = None, size: float = 170, width: float = 1.3) -> None:
    """Circle some rows, such as the misclassified ones."""
    points = np.asarray(X, dtype=float).reshape(-1, 2)
    style: dict[str, Any] = {"facecolors": "none", "edgecolors": INK, "linewidths": width}
    ax.scatter(points[:, 0], points[:, 1], size, label=label, zorder=4, **style)


def draw_regions(
    ax: Axes, predict: Callable, look: dict[Any, Look], columns: Any = None, steps: int = 240
) -> None:
    """Tint the visible plane by predicted class. `predict` gets an array, or a frame of `columns`."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    centres = (np.arange(steps) + 0.5) / steps
    across, up = np.meshgrid(left + centres * (right - left), bottom + centres * (top - bottom))
    grid = np.column_stack([across.ravel(), up.ravel()])
    predicted = np.asarray(predict(grid if columns is None else pd.DataFrame(grid, columns=columns)))
    palette = np.array([tint(colour) for colour, _ in look.values()] + [np.ones(3)])
    pixels = palette[pd.Index(list(look)).get_indexer(predicted)].reshape(steps, steps, 3)
    extent = (left, right, bottom, top)
    image = (pixels * 255).astype(np.uint8)
    ax.imshow(image, origin="lower", extent=extent, aspect=ax.get_aspect(), interpolation="nearest", zorder=0)


def legend_beside(ax: Axes) -> None:
    """A legend to the right of the axes, where it hides no data."""
    ax.legend(loc="upper left", bbox_to_anchor=(1.0, 1.0), frameon=False, handletextpad=0.3)


def scatter(X: Any, y: Any, title: str, size: Any = 36) -> None:
    """The rows in the plane of X's two columns."""
    ax = figure(title)
    frame_axes(ax, X)
    draw_points(ax, X, y, size)
    legend_beside(ax)


def regions(models: dict[str, Any], X: Any, y: Any, title: str) -> None:
    """A panel for each named fitted classifier, or prediction function, with its regions behind the rows."""
    axes = np.atleast_1d(figure(title, columns=len(models), sharex=True, sharey=True))
    for ax, (name, model) in zip(axes, models.items()):
        frame_axes(ax, X)
        draw_regions(ax, getattr(model, "predict", model), looks(y), getattr(X, "columns", None))
        draw_points(ax, X, y, size=26)
        ax.set_title(name)
        ax.label_outer()
    legend_beside(axes[-1])
