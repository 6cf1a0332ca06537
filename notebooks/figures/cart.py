"""Figures and explorers for lesson 10.

The lesson's trees are dictionaries. Each node has its class `counts`. One that is no leaf also has a
`column`, a `threshold`, and its `branches`, "left" and "right". `tree` and `tree_and_plane` draw one.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider, stepper
from classifierlab.plots.plane import draw_points, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, axis_name, figure, looks, tint
from classifierlab.plots.tree import tree_and_regions

from .id3 import as_model
from .id3 import tree as tree


def impurities(gini: Callable, entropy: Callable, title: str) -> None:
    """The reader's two measures and the error rate, for every mixture of two classes."""
    ax, first = figure(title, size=(8, 3.6)), np.arange(101)
    mixtures = np.column_stack([first, 100 - first])
    ax.plot(first / 100, [gini(counts) for counts in mixtures], label="Gini impurity")
    ax.plot(first / 100, [entropy(counts) / 2 for counts in mixtures], "--", label="entropy ÷ 2")
    ax.plot(first / 100, mixtures.min(axis=1) / 100, ":", label="error rate")
    ax.set(xlabel="share of the first class", ylabel="impurity")
    legend_beside(ax)


def cuts(x: pd.Series, y: pd.Series, scores: dict[float, float], title: str) -> None:
    """The rows along one attribute, over the score of each threshold."""
    line, below = figure(title, rows=2, size=(8.5, 4.4), sharex=True, height_ratios=(1, 2.4))
    draw_points(line, np.column_stack([x, x.groupby(x).cumcount()]), y, size=90)
    line.set(ylim=(-0.7, x.value_counts().max() - 0.2), yticks=[])
    line.spines["left"].set_visible(False)
    for threshold, score in scores.items():
        colour = RED if score == min(scores.values()) else GREY
        line.axvline(threshold, color=colour, linestyle=":", linewidth=1.3)
        below.bar_label(below.bar(threshold, score, 0.5, color=colour), fmt="%.3f", padding=2)
    below.set_xticks(list(scores), [f"{threshold:g}" for threshold in scores])
    below.set(xlabel=f"threshold on {axis_name(x.name)}", ylabel="Gini of the split", ymargin=0.18)
    legend_beside(line)


def _draw_list(ax: Axes, height: float, order: Any, x: np.ndarray, y: pd.Series, places: Any = None) -> None:
    """One attribute list as a line of markers, with row numbers above and values below."""
    places = np.arange(len(order)) if places is None else places
    points = np.column_stack([places, np.full(len(order), height)])
    draw_points(ax, points, y.iloc[order], size=150, look=looks(y))
    for place, row in zip(places, order):
        ax.text(place, height + 0.2, str(row), ha="center", weight="bold")
        ax.text(place, height - 0.2, f"{x[row]:g}", ha="center", va="top", size=10.5)


def _frame_lists(ax: Axes, X: pd.DataFrame, width: int) -> None:
    names = [axis_name(name).replace(" (", "\n(") for name in X.columns]
    ax.set_yticks(-1.3 * np.arange(len(names)), names)
    ax.set(xlim=(-0.6, width - 0.4), ylim=(0.7 - 1.3 * len(names), 0.7), xticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    handles, labels = ax.get_legend_handles_labels()
    once = dict(zip(labels, handles))
    ax.legend(once.values(), once, loc="upper center", bbox_to_anchor=(0.5, 0.02), ncols=3, frameon=False)


def sweep_explorer(split_gini: Callable, X: pd.DataFrame, y: pd.Series) -> Explorer:
    """Step a cut along each sorted list, counting afresh or by a sweep, and score it with `split_gini`."""
    values, (classes, codes), n = X.to_numpy(), np.unique(y, return_inverse=True), len(X)
    lists = [np.argsort(x, kind="stable") for x in values.T]
    steps = [(j, place) for j in range(len(lists)) for place in range(n - 1)]

    def counts(j: int, place: int) -> list[np.ndarray]:
        return [np.bincount(codes[side], minlength=len(classes)) for side in np.split(lists[j], [place + 1])]

    def threshold(j: int, place: int) -> float | None:
        low, high = values[lists[j][place : place + 2], j]
        return (low + high) / 2 if low < high else None

    def labels_read(naive: bool, step: tuple[int, int]) -> int:
        return n * (threshold(*step) is not None) if naive else 1 + n * (step[1] == 0)

    def draw(axes: np.ndarray, method: str, number: int) -> str:
        (ax, cost), naive, done = axes, method == "count afresh", steps[:number]
        scores = {step: split_gini(*counts(*step)) for step in done if threshold(*step) is not None}
        best = min(scores, key=scores.__getitem__, default=None)
        for j, order in enumerate(lists):
            _draw_list(ax, -1.3 * j, order, values[:, j], y)
        for (j, place), score in scores.items():
            style: dict[str, Any] = (
                {"color": RED, "weight": "bold"} if (j, place) == best else {"color": GREY}
            )
            ax.text(place + 0.5, 0.48 - 1.3 * j, f"{score:.2f}", ha="center", size=10.5, **style)
        _frame_lists(ax, X, n)

        j, place = step = done[-1]
        read = labels_read(naive, step)
        ax.barh(-1.3 * j, min(read, n), 0.84, left=place - 0.5 if read == 1 else -0.5, color=PALE, zorder=0)
        ax.vlines(place + 0.5, -1.3 * j - 0.42, -1.3 * j + 0.42, color=INK)
        left, right = (side.tolist() for side in counts(*step))
        ax.set_title(f"left {left}  |  right {right}", loc="center")
        totals = [sum(labels_read(way, step) for step in done) for way in (True, False)]
        colours = [INK, PALE] if naive else [PALE, INK]
        cost.bar_label(cost.bar(["afresh", "sweep"], totals, color=colours), padding=2)
        cost.set(ylim=(0, 1.1 * sum(labels_read(True, step) for step in steps)), title="Labels read")

        work = f"Row {lists[j][place]} crosses over, and two counts change by one."
        if naive:
            work = f"All {n} labels are counted again." if read else "Nothing is counted."
        elif place == 0:
            work = f"A new list: count all {n} labels once, on the right. {work}"
        if step not in scores:
            return f"{work} No threshold fits between two equal values, so there is no score."
        return f"{work} The threshold {threshold(*step):g} scores {scores[step]:.3f}."

    controls = {"method": choice("method", ["count afresh", "sweep"], index=1)}
    controls["number"] = stepper("step", len(steps), value=6, first=1)
    return Explorer(draw, controls, columns=2, widths=[4, 1], size=(10, 3.9))


def divided(left: list, right: list, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The attribute lists of two children, side by side."""
    ax, gap = figure(title, size=(9, 3.6)), len(left[0])
    places = np.delete(np.arange(len(X) + 1), gap)
    for j, (first, second) in enumerate(zip(left, right)):
        _draw_list(ax, -1.3 * j, np.r_[first, second], X.to_numpy()[:, j], y, places)
    ax.axvline(gap, color=GREY, linewidth=1)
    for start, name in [(0, "left child"), (gap + 1, "right child")]:
        ax.text(start - 0.2, 0.55, name, color=GREY)
    _frame_lists(ax, X, len(X) + 1)


def tree_and_plane(root: dict, X: pd.DataFrame, y: Any, title: str, max_leaves: int = 8) -> None:
    """A lesson's tree, grown on these two columns, beside its rectangles. Beyond `max_leaves`, it folds."""
    tree_and_regions(as_model(root, X, y), X, y, title, max_leaves=max_leaves)


def rectangles(node: dict, left: float, right: float, bottom: float, top: float) -> Iterator[tuple]:
    """The corners of each leaf."""
    if "column" not in node:
        yield (left, bottom), (right, bottom), (right, top), (left, top)
        return
    for child, side in [("left", 1), ("right", 0)]:
        box = [left, right, bottom, top]
        box[2 * node["column"] + side] = node["threshold"]
        yield from rectangles(node["branches"][child], *box)


def depth_explorer(grow: Callable, predict: Callable, samples: dict[str, tuple]) -> Explorer:
    """The rectangles of the reader's tree. A sample is (X_train, X_test, y_train, y_test)."""

    @cache
    def grown(name: str, depth: int) -> dict:
        X, _, y, _ = samples[name]
        return grow(X.to_numpy(), y.to_numpy(), depth)

    def draw(ax: Axes, name: str, depth: int) -> str:
        (X, X_test, y, y_test), root = samples[name], grown(name, depth)
        frame_axes(ax, X)
        corners = list(rectangles(root, *ax.get_xlim(), *ax.get_ylim()))
        colours = {label: tint(look.colour) for label, look in looks(y).items()}
        fills = [colours.get(label, np.ones(3)) for label in predict(root, np.mean(corners, axis=1))]
        ax.add_collection(PolyCollection(corners, facecolors=fills, edgecolors=GREY, linewidths=0.8))
        draw_points(ax, X, y, size=24)
        ax.set_title(f"Maximum depth {depth}: {len(corners)} leaves")
        legend_beside(ax)
        training = np.mean(predict(root, X.to_numpy()) == y)
        test = np.mean(predict(root, X_test.to_numpy()) == y_test)
        return (
            f"Accuracy: {training:.1%} on the training set, which is drawn, and {test:.1%} on the test set."
        )

    return Explorer(draw, {"name": choice("rows", samples), "depth": slider("maximum depth", 1, 10, 2)})


def ranking(counts: pd.DataFrame, label: str, subset: Any, title: str) -> None:
    """Each value's share of one class, in rising order, with the values of a subset picked out."""
    shares = (counts[label] / counts.sum(axis=1)).sort_values()
    ax, inside = figure(title, size=(8.5, 4)), shares.index.isin(subset)
    names = [f"{value} ({counts.loc[value].sum()})" for value in shares.index]
    ax.barh(names, shares, color=PALE, label="the rest")
    ax.barh(np.flatnonzero(inside), shares[inside], color=BLUE, label="the best subset")
    ax.set(xlabel=f"share of {label} rows", ylabel=f"{counts.index.name} (rows)")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.invert_yaxis()
    ax.legend(loc="upper right", frameon=False)
