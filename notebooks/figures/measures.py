"""Figures and explorers for lesson 06. The positive class is "bad", and it comes first."""

from collections.abc import Callable
from functools import cache
from string import ascii_uppercase

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import PercentFormatter

from classifierlab.evaluation.measures import roc_curve
from classifierlab.plots.explorer import Explorer, choice, slider, switch
from classifierlab.plots.plane import draw_points, draw_rings, legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, PINK, RED, figure, looks, tint

CLASSES = ["bad", "good"]
LOOK = looks(CLASSES)
CELLS = np.array([["TP", "FN"], ["FP", "TN"]])


def _percent(share: float) -> str:
    return "undefined" if np.isnan(share) else f"{share:.0%}"


def _draw_matrix(ax: Axes, matrix: np.ndarray, colours: np.ndarray) -> None:
    for (row, column), name in np.ndenumerate(CELLS):
        ax.add_patch(Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, color=colours[row, column]))
        ax.text(column, row + 0.05, str(matrix[row, column]), ha="center", va="bottom", size=18)
        ax.text(column, row + 0.1, name, ha="center", va="top", size=11)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="actual", frame_on=False)
    ax.set_xticks([0, 1], CLASSES)
    ax.set_yticks([0, 1], CLASSES, rotation=90, va="center")
    ax.tick_params(length=0)


def matrices(named: dict[str, np.ndarray], title: str) -> None:
    """Confusion matrices side by side, with their errors tinted."""
    colours = np.array([[tint(GREY), tint(RED)], [tint(RED), tint(GREY)]])
    for ax, (name, matrix) in zip(figure(title, len(named), size=(10, 3.6)), named.items()):
        _draw_matrix(ax, matrix, colours)
        ax.set_title(f"{name}: {np.trace(matrix) / matrix.sum():.1%} right")


def four_rates(matrix: np.ndarray, title: str) -> None:
    """For each rate, the cell that it counts and the row or column that it is a share of."""
    parts = {
        "recall": ((0, 0), (0, 1)),
        "precision": ((0, 0), (1, 0)),
        "specificity": ((1, 1), (1, 0)),
        "false-positive rate": ((1, 0), (1, 1)),
    }
    for ax, (name, (cell, other)) in zip(figure(title, 4, size=(10, 3.1), sharey=True), parts.items()):
        colours = np.full((2, 2, 3), 0.97)
        colours[cell], colours[other] = tint(GREEN, 0.6), tint(GREEN, 0.2)
        _draw_matrix(ax, matrix, colours)
        ax.set_title(f"{name}\n{matrix[cell]} of {matrix[cell] + matrix[other]}")
        ax.label_outer()


def applicants(scores: np.ndarray, y: np.ndarray, threshold: float, title: str) -> None:
    """A few rows by score, falling from left to right so that the corners are the confusion matrix's."""
    ax = figure(title, size=(9, 3.1))
    bad = y == "bad"
    points = np.column_stack([scores, bad])
    ax.axvspan(0, threshold, color=tint(LOOK["good"].colour))
    ax.axvspan(threshold, 0.8, color=tint(LOOK["bad"].colour))
    ax.axhline(0.6, color="white", linewidth=2)
    draw_points(ax, points, y, size=90)
    draw_rings(ax, points[bad != (scores >= threshold)], "error", size=300)
    for name, point in zip(ascii_uppercase, points):
        ax.annotate(name, tuple(point), (0, 12), textcoords="offset points", ha="center")
    for (row, column), name in np.ndenumerate(CELLS):
        ax.text([0.77, 0.03][column], [1.4, -0.3][row], name, ha="center", va="center", weight="bold")
    ax.text(threshold + 0.01, 1.65, "← predicted bad", ha="right")
    ax.text(threshold - 0.01, 1.65, "predicted good →")
    ax.set(xlim=(0.8, 0), ylim=(-0.5, 1.9), xlabel="score, from high to low")
    ax.set_yticks([0, 1], ["actually good", "actually bad"])
    legend_beside(ax)


def kappa_rulers(named: dict[str, np.ndarray], kappa: Callable, title: str) -> None:
    """For each confusion matrix, the way from chance to perfection, and how far the classifier has come."""
    ax = figure(title, size=(8.5, 1.5 + 0.6 * len(named)))
    chance = np.array([m.sum(axis=1) @ m.sum(axis=0) / m.sum() ** 2 for m in named.values()])
    reached = np.array([np.trace(m) / m.sum() for m in named.values()])
    places = np.arange(len(named))
    ax.barh(places, 1 - chance, 0.45, chance, color=PALE, label="room above chance")
    ax.barh(places, reached - chance, 0.45, chance, color=GREEN, label="gained")
    ax.scatter(reached, places, 60, color=INK, zorder=3, label="accuracy")
    for place, matrix in zip(places, named.values()):
        ax.text(0.99, place, f"κ = {kappa(matrix):.2f}", ha="right", va="center")
    ax.set_yticks(places, list(named))
    ax.set(xlim=(0.5, 1), ylim=(len(named) - 0.5, -0.5), xlabel="share of the test rows right")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)


def _roc_axes(ax: Axes) -> None:
    ax.plot([0, 1], [0, 1], color=GREY, linestyle="--", linewidth=1, label="guessing")
    ax.set(
        xlim=(-0.03, 1.03),
        ylim=(-0.03, 1.03),
        xlabel="false-positive rate",
        ylabel="true-positive rate (recall)",
    )


def staircase(scores: np.ndarray, y: np.ndarray, title: str) -> None:
    """The ROC curve of a few named rows, on a grid with a box for each pair of a bad and a good row."""
    ax = figure(title, size=(7.5, 4.4))
    bad, letters = y == "bad", np.array(list(ascii_uppercase[: len(y)]))
    fpr, tpr, thresholds = roc_curve(bad, scores)
    ax.fill_between(fpr, tpr, color=tint(GREEN, 0.25), label="area under it")
    ax.hlines(np.linspace(0, 1, bad.sum() + 1), 0, 1, color=GREY, linewidth=0.5)
    ax.vlines(np.linspace(0, 1, (~bad).sum() + 1), 0, 1, color=GREY, linewidth=0.5)
    ax.plot(fpr, tpr, color=INK, marker="o", label="ROC curve")
    for i, threshold in enumerate(thresholds[1:]):
        middle, names = (fpr[i : i + 2].mean(), tpr[i : i + 2].mean()), letters[scores == threshold]
        ax.annotate(", ".join(names), middle, (-4, 4), textcoords="offset points", ha="right", weight="bold")
    _roc_axes(ax)
    ax.set(xlim=(-0.07, 1.03), ylim=(-0.03, 1.1), yticks=np.linspace(0, 1, bad.sum() + 1))
    legend_beside(ax)


def _draw_roc_point(ax: Axes, rates: dict[str, float], colour: str, marker: str, label: str = "") -> None:
    point = 1 - rates["specificity"], rates["recall"]
    ax.scatter(*point, 90, colour, marker=marker, edgecolors=INK, zorder=3, label=label)


def roc_curves(curves: dict[str, list], own: dict[str, dict[str, float]], title: str) -> None:
    """Two lists of ROC points, each with a dot for the rates at that classifier's usual threshold."""
    ax = figure(title, size=(7.5, 4.4))
    for (name, points), colour, marker in zip(curves.items(), (GREEN, PINK), "sD"):
        ax.plot(*np.transpose(points), color=colour, label=name)
        _draw_roc_point(ax, own[name], colour, marker, f"{name}'s own answers")
    _roc_axes(ax)
    legend_beside(ax)


def threshold_explorer(
    confusion_matrix: Callable, rates: Callable, roc_points: Callable, scores: np.ndarray, actual: np.ndarray
) -> Explorer:
    """Move the threshold and the cost of a false negative. Every number comes from the reader's functions."""
    thresholds, levels = (np.arange(41) / 50).round(2), np.unique(scores)
    counts = {label: (scores[actual == label, None] == levels).sum(axis=0) for label in CLASSES}

    @cache
    def matrix_at(threshold: float) -> np.ndarray:
        return confusion_matrix(actual, np.where(scores >= threshold, "bad", "good"), CLASSES)

    def draw(axes: np.ndarray, threshold: float, cost_fn: int, show_all: bool) -> str:
        spread, roc, total = axes
        place = round(threshold * 50)
        matrix = matrix_at(thresholds[place])
        (tp, fn), (fp, tn) = matrix
        measures = rates(matrix)
        costs = np.array([cost_fn * matrix_at(t)[0, 1] + matrix_at(t)[1, 0] for t in thresholds])

        for label, side, height in [("bad", 1, 0.92), ("good", -1, 0.04)]:
            spread.vlines(levels, 0, side * counts[label], color=LOOK[label].colour, linewidth=7)
            spread.text(0.98, height, label, ha="right", transform=spread.transAxes)
        spread.axvline(threshold - 0.01, color=INK)
        spread.set(xlim=(-0.05, 0.8), xlabel="score", ylabel="applicants")
        spread.set_title(f"Refuse from {threshold:.2f}")
        spread.yaxis.set_major_formatter(lambda count, _: f"{abs(count):.0f}")

        _roc_axes(roc)
        roc.plot(*np.transpose(roc_points(actual == "bad", scores)), color=GREEN)
        _draw_roc_point(roc, measures, INK, "o")
        roc.set(title="ROC curve", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])

        if show_all:
            total.plot(thresholds, costs, color=RED)
        total.plot(threshold, costs[place], "o", color=INK, markersize=9)
        total.set(xlabel="threshold", xlim=(-0.04, 0.84), ylabel="cost", ylim=(0, 1.1 * costs.max() + 1))
        total.set_title(f"Cost {costs[place]}")
        return (
            f"TP {tp}, FN {fn}, FP {fp}, TN {tn}: recall {_percent(measures['recall'])}, "
            f"precision {_percent(measures['precision'])}, accuracy {(tp + tn) / len(actual):.1%}. "
            f"Cost: {cost_fn} × {fn} + {fp} = {costs[place]}."
        )

    controls = {
        "threshold": slider("threshold", 0, 0.8, 0.5, 0.02),
        "cost_fn": slider("cost of a false negative", 1, 10, 5),
        "show_all": switch("show the cost of every threshold"),
    }
    return Explorer(draw, controls, columns=3, size=(10, 3.6))


def intervals(ends: np.ndarray, truth: float, title: str) -> None:
    """An interval for each of many test sets, marked by whether it holds the true accuracy."""
    ax = figure(title, size=(9, 3.8))
    holds = (ends[:, 0] <= truth) & (truth <= ends[:, 1])
    for rows, colour, width, label in [(holds, BLUE, 1.2, "holds it"), (~holds, RED, 3.5, "misses it")]:
        ax.vlines(np.flatnonzero(rows) + 1, *ends[rows].T, color=colour, linewidth=width, label=label)
    ax.axhline(truth, color=INK, linewidth=1.2, label="true accuracy")
    ax.set(
        xlabel="test sets, from the lowest accuracy to the highest", ylabel="95% interval for the accuracy"
    )
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def _draw_plan(ax: Axes, splits: list, y: np.ndarray) -> None:
    """A line of cells for each round, in the colours of the classes: strong if tested, pale if not."""
    look = looks(y)
    pixels = np.tile([tint(look[label].colour) for label in y], (len(splits), 1, 1))
    strong = np.array([tint(look[label].colour, 1) for label in y])
    for line, (_, test) in zip(pixels, splits):
        line[test] = strong[test]
    extent = (-0.5, len(y) - 0.5, len(splits) + 0.5, 0.5)
    ax.imshow(pixels, aspect="auto", interpolation="nearest", extent=extent)
    ax.hlines(np.arange(len(splits) + 1) + 0.5, -0.5, len(y) - 0.5, color="white", linewidth=3)
    ax.set(ylabel="round", yticks=range(1, len(splits) + 1), ylim=extent[2:], frame_on=False)
    ax.yaxis.set_label_coords(-0.05, 0.5)  # an explorer's layout is fixed, so leave room for two digits
    ax.tick_params(length=0)


def plan(splits: list, y: np.ndarray, title: str) -> None:
    """What each round does with each of a few rows."""
    ax = figure(title, size=(9, 1.5 + 0.45 * len(splits)))
    _draw_plan(ax, splits, y)
    ax.vlines(np.arange(len(y)) + 0.5, 0.5, len(splits) + 0.5, color="white", linewidth=3)
    for number, (train, test) in enumerate(splits, start=1):
        for row, copies in enumerate(np.bincount(train, minlength=len(y))):
            text = "test" if row in test else "train" if copies == 1 else f"× {copies}"
            colour = "white" if row in test and y[row] == "good" else INK
            ax.text(row, number, text, ha="center", va="center", size=11, color=colour)
    ax.set(xticks=range(len(y)), xlabel="row number")
    keys = [Patch(color=look.colour, label=label) for label, look in looks(y).items()]
    ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def fold_explorer(
    stratified_folds: Callable, fold_splits: Callable, scores_of: Callable, y: np.ndarray
) -> Explorer:
    """Three ways to make folds of rows sorted by class. `scores_of(splits)` gives each round's accuracy."""

    @cache
    def run(way: str, k: int, seed: int) -> tuple[list, np.ndarray]:
        order = np.random.default_rng(seed).permutation(len(y))
        blocks = np.arange(len(y)) * k // len(y)
        folds = {"blocks": blocks, "plain": blocks[order], "stratified": stratified_folds(y, k, order)}
        splits = fold_splits(folds[way], k)
        return splits, np.asarray(scores_of(splits))

    def draw(axes: np.ndarray, way: str, k: int, seed: int) -> str:
        rows, bars = axes
        splits, scores = run(way, k, seed)
        _draw_plan(rows, splits, y)
        rows.set(title="Strong: tested. Pale: trained on", xlabel="the rows, in the order of the file")
        rows.set_xticks([np.flatnonzero(y == label).mean() for label in looks(y)], list(looks(y)))
        bars.plot(scores, np.arange(1, len(scores) + 1), "o", color=INK)
        bars.axvline(scores.mean(), color=RED)
        bars.set(
            xlim=(-0.05, 1.05), ylim=rows.get_ylim(), xlabel="accuracy", title=f"Mean {scores.mean():.1%}"
        )
        bars.xaxis.set_major_formatter(PercentFormatter(1))
        bars.set_yticks([])
        counts = [np.sum(y[test] == label) for _, test in splits for label in looks(y)]
        held = f"exactly {counts[0]}" if len(set(counts)) == 1 else f"{min(counts)} to {max(counts)}"
        low, high = f"{scores.min():.0%}", f"{scores.max():.0%}"
        result = f"Every round scores {low}" if low == high else f"The rounds score from {low} to {high}"
        return f"{k} folds, {way}: a fold holds {held} rows of each class. {result}."

    controls = {
        "way": choice("folds", ["stratified", "plain", "blocks"]),
        "k": slider("K", 2, 10, 5),
        "seed": slider("shuffle", 0, 9, 0),
    }
    return Explorer(draw, controls, columns=2, widths=[5, 2], size=(10, 3.8))


def misses(errors: pd.DataFrame, title: str) -> None:
    """A bar for each method, over the range of its errors in many studies."""
    ax = figure(title, size=(9, 1.4 + 0.42 * errors.shape[1]))
    heights = np.arange(errors.shape[1])
    ax.use_sticky_edges = False
    for low, strength, label in [(0.05, 0.25, "middle 90%"), (0.25, 0.6, "middle 50%")]:
        left, right = errors.quantile(low), errors.quantile(1 - low)
        ax.barh(heights, right - left, 0.55, left, color=tint(BLUE, strength), label=label)
    ax.axvline(0, color=INK, linewidth=1)
    ax.scatter(errors.mean(), heights, 45, INK, zorder=3, label="mean")
    ax.set_yticks(heights, errors.columns)
    ax.set(xlabel="estimate minus true accuracy (percentage points)", ylim=(len(heights) - 0.5, -0.5))
    legend_beside(ax)
