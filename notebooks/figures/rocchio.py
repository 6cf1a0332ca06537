"""Figures and explorers for lesson 04. `prototypes` is a dictionary from class to point."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator

from classifierlab.plots.explorer import Explorer, slider
from classifierlab.plots.plane import (
    draw_names,
    draw_points,
    draw_regions,
    draw_rings,
    frame_axes,
    legend_beside,
)
from classifierlab.plots.style import INK, figure, looks

STEPS = 130  # points along each side of a map, which the reader's loops visit one by one


def _point(prototype: Any) -> np.ndarray:
    """Two coordinates, also from a prototype of the wrong size, which the gap's check has reported."""
    return np.resize(prototype, 2)


def _draw_prototypes(ax: Axes, prototypes: dict, classes: list[str]) -> None:
    colours = [looks(classes)[label].colour for label in classes]
    points = np.reshape([_point(p) for p in prototypes.values()], (-1, 2))
    ax.scatter(points[:, 0], points[:, 1], s=330, c=colours, marker="*", edgecolors=INK, zorder=5)


def _legend(ax: Axes) -> None:
    ax.scatter([], [], 200, color="white", marker="*", edgecolors=INK, label="prototype")
    legend_beside(ax)


def _frame_counts(ax: Axes) -> None:
    ax.set(
        xlim=(-0.5, 3.5), ylim=(-0.5, 3.5), aspect="equal", xlabel='count of "call"', ylabel='count of "i"'
    )
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MultipleLocator(1))


def _draw_messages(ax: Axes, X: pd.DataFrame, y: Any, prototypes: dict) -> None:
    draw_points(ax, X, y, size=70)
    _draw_prototypes(ax, prototypes, list(prototypes))
    draw_names(ax, X, offset=(9, 7))
    _frame_counts(ax)


def centroids(X: pd.DataFrame, y: Any, prototypes: dict, title: str) -> None:
    """A few named messages in the plane of two words, each joined to the prototype of its class."""
    ax = figure(title)
    for label, p in prototypes.items():
        for point in X[y == label].to_numpy():
            ax.plot(*np.transpose([point, _point(p)]), color=looks(y)[label].colour, linewidth=1)
    _draw_messages(ax, X, y, prototypes)
    _legend(ax)


def boundaries(
    classify: Callable, distances: dict[str, Callable], X: pd.DataFrame, y: Any, prototypes: dict
) -> None:
    """The same messages over the regions that the reader's `classify` gives with each named distance."""
    axes = np.atleast_1d(
        figure(
            "The decision boundary of the nearest-centroid classifier", columns=len(distances), sharey=True
        )
    )
    for ax, (name, distance) in zip(axes, distances.items()):

        def predict(rows: np.ndarray, distance: Callable = distance) -> np.ndarray:
            return np.resize(classify(rows, prototypes, distance), len(rows))

        _draw_messages(ax, X, y, prototypes)
        draw_regions(ax, predict, looks(y), steps=STEPS)
        wrong = predict(X.to_numpy(dtype=float)) != y
        draw_rings(ax, X[wrong], "wrong", size=230)
        ax.set_title(f"{name}: {wrong.sum()} of {len(y)} wrong")
        ax.label_outer()
    _legend(ax)


def message_explorer(classify: Callable, euclidean: Callable, cosine: Callable, prototypes: dict) -> Explorer:
    """Move one message, and measure it against each prototype with both of the reader's distances."""

    def draw(axes: np.ndarray, call: int, i: int) -> str:
        X, sentences = np.array([[call, i]], dtype=float), []
        for label, p in prototypes.items():
            colour = looks(prototypes)[label].colour
            axes[0].plot(*np.transpose([X[0], _point(p)]), color=colour, label=label)
            axes[1].plot(*np.transpose([(0, 0), 10 * _point(p)]), color=colour, label=label)
        axes[1].plot([0, 10 * call], [0, 10 * i], color=INK, linestyle="--")
        for ax, name, distance in zip(axes, ["Euclidean", "Cosine"], [euclidean, cosine]):
            _draw_prototypes(ax, prototypes, list(prototypes))
            ax.scatter(call, i, 60, color=INK, zorder=6, label="message")
            _frame_counts(ax)
            answer = np.ravel(classify(X, prototypes, distance))[0]
            ax.set_title(f"{name} distance: {answer}")
            found = [f"{np.ravel(distance(X, p))[0]:.2f} to {label}" for label, p in prototypes.items()]
            sentences.append(f"{name} distance: {' and '.join(found)}, and the answer is {answer}.")
        _legend(axes[1])
        return " ".join([f"The message is ({call}, {i}).", *sentences])

    controls = {"call": slider('count of "call"', 0, 3, 1), "i": slider('count of "i"', 0, 3, 1)}
    return Explorer(draw, controls, columns=2)


def commonest_words(prototypes: dict, vocabulary: list[str], title: str, count: int = 10) -> None:
    """A panel for each class's prototype, with its largest values."""
    for ax, (label, p) in zip(figure(title, columns=2, sharex=True), prototypes.items()):
        top = pd.Series(np.resize(p, len(vocabulary)), index=vocabulary).nlargest(count)[::-1]
        ax.barh(top.index, top, color=looks(prototypes)[label].colour)
        ax.set(title=f"The {label} centroid", xlabel="mean count in a message")


def threshold_explorer(similarity: Callable, prototypes: dict, X: np.ndarray, y: np.ndarray) -> Explorer:
    """Histograms of the scores that the reader's `similarity` gives, and a threshold to move."""

    @cache
    def all_scores() -> np.ndarray:
        return np.nan_to_num(similarity(X, prototypes["spam"]) - similarity(X, prototypes["ham"]))

    def draw(ax: Axes, threshold: float) -> str:
        scores = all_scores()
        ham, spam, edges = scores[y == "ham"], scores[y == "spam"], np.histogram_bin_edges(scores, 50)
        for label, own in [("ham", ham), ("spam", spam)]:
            heights = np.histogram(own, edges)[0]
            ax.stairs(heights, edges, fill=True, alpha=0.65, color=looks(y)[label].colour, label=label)
        ax.axvline(threshold, color=INK, label="threshold")
        blocked, missed = np.sum(ham > threshold), np.sum(spam <= threshold)
        ax.set(xlabel="score: similarity to spam − similarity to ham", ylabel="number of training messages")
        ax.set_title(f"Training accuracy {1 - (blocked + missed) / len(y):.1%}")
        legend_beside(ax)
        return (
            f"Messages that score above {threshold:.2f} are called spam. That blocks {blocked} of {len(ham)} "
            f"hams ({blocked / len(ham):.0%}), and misses {missed} of {len(spam)} spams "
            f"({missed / len(spam):.0%})."
        )

    return Explorer(draw, {"threshold": slider("threshold", -0.1, 0.3, 0, 0.01)})


def clusters(predict: Callable, models: dict[str, dict], X: pd.DataFrame, y: Any, title: str) -> None:
    """A panel for each named set of prototypes. The last word of a prototype's name is its class."""
    for ax, (name, prototypes) in zip(figure(title, columns=len(models), sharey=True), models.items()):
        frame_axes(ax, X)
        draw_regions(ax, partial(predict, prototypes=prototypes), looks(y), steps=STEPS)
        draw_points(ax, X, y, size=22)
        _draw_prototypes(ax, prototypes, [kind.split()[-1] for kind in prototypes])
        ax.set_title(name)
        ax.label_outer()
    _legend(ax)
