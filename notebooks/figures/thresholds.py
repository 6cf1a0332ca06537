"""Figures and explorers for lesson 01. A `rule` is the reader's rule(values, threshold, below, above)."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import (
    draw_names,
    draw_points,
    draw_regions,
    draw_rings,
    frame_axes,
    legend_beside,
)
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, RED, SKY, axis_name, figure, looks, tint

POSITIVE, NEGATIVE = "Chinstrap", "Adelie"
KDD_STEPS = {
    "Clean": "drop the\nincomplete\nrows",
    "Integrate": "three seasons\nin one table\n(done for us)",
    "Select": "two species,\nfour\nmeasurements",
    "Transform": "not needed\nfor a stump; see\nlesson 02",
    "Mine": "search for\nthe best\nthreshold",
    "Evaluate": "test set,\nbaseline,\nkinds of error",
    "Present": "one sentence\nfor the lost\npage",
}


def kinds_of_learning(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The same two columns as a task of classification, of regression and of clustering."""
    axes = figure(title, columns=3, size=(10, 3.9), sharex=True, sharey=True)
    across, up = X.dropna().to_numpy().T
    draw_points(axes[0], X, y, size=16)
    axes[0].legend(loc="upper left", frameon=False, handletextpad=0, borderaxespad=0)
    for ax in axes[1:]:
        ax.scatter(across, up, 10, color=GREY, alpha=0.6)
    axes[1].plot(np.sort(across), np.polyval(np.polyfit(across, up, 1), np.sort(across)), color=INK)
    headings = ["Classification:\nwhich species?", "Regression:\nhow heavy?", "Clustering:\nany groups?"]
    for ax, heading in zip(axes, headings):
        frame_axes(ax, X)
        ax.set_title(heading)
        ax.label_outer()


def _answers(rule: Callable, values: np.ndarray, stump: tuple) -> np.ndarray:
    """What the rule answers. Without one answer for each value, none can be drawn, and all count as wrong."""
    answers = np.asarray(rule(values, *stump))
    return answers if answers.shape == values.shape else np.full(len(values), "")


def _draw_stump(ax: Axes, rule: Callable, stump: tuple, y: Any) -> None:
    """The threshold, on a background tinted by the rule's answers."""
    steps = 240  # every row of the grid has the same values, so the rule is asked about only the first
    draw_regions(
        ax, lambda grid: np.tile(_answers(rule, grid[:steps, 0], stump), steps), looks(y), steps=steps
    )
    ax.axvline(stump[0], color=INK, linewidth=1.5, label="threshold")


def _draw_strips(ax: Axes, rule: Callable, values: pd.Series, y: Any, stump: tuple, size: float = 30) -> int:
    """A strip of rows for each class, with the stump's errors circled. Returns their number."""
    classes = list(looks(y))
    spread = np.random.default_rng(0).uniform(-0.3, 0.3, len(y)) * (len(y) > 20)
    points = np.column_stack([values, pd.Index(classes).get_indexer(y) + spread])
    frame_axes(ax, points)
    ax.set(xlabel=axis_name(values.name), ylabel="actual species", ylim=(len(classes) - 0.5, -0.5))
    ax.set_yticks(range(len(classes)), classes, rotation=90, va="center")
    _draw_stump(ax, rule, stump, y)
    draw_points(ax, points, y, size)
    wrong = _answers(rule, values.to_numpy(), stump) != np.asarray(y)
    draw_rings(ax, points[wrong], size=3.5 * size, width=0.9)
    return int(wrong.sum())


def thresholds(rule: Callable, values: pd.Series, y: pd.Series, places: list[float], title: str) -> None:
    """A panel for each threshold, with the later class above it."""
    axes = figure(title, columns=len(places), size=(10, 3.4), sharey=True)
    for ax, threshold in zip(axes, places):
        n_wrong = _draw_strips(ax, rule, values, y, (threshold, *looks(y)), size=70)
        draw_names(ax, pd.DataFrame({"x": values, "y": pd.factorize(y, sort=True)[0]}), offset=(-4, 11))
        ax.set_title(f"Threshold {threshold:g}: {len(y) - n_wrong} of {len(y)} right")
        ax.label_outer()


def parts(sizes: dict[str, int], title: str) -> None:
    """The training, validation and test sets as one bar, with the job of each."""
    ax = figure(title, size=(9, 2.5))
    jobs = ["learn the classifiers", "choose one", "measure it, once"]
    start = 0
    for (name, size), job, colour in zip(sizes.items(), jobs, [SKY, GREEN, RED]):
        ax.barh(0, size, left=start, color=tint(colour, 0.3), edgecolor="white", linewidth=3)
        ax.text(start + size / 2, 0, f"{name} set\n{size} rows\n\n{job}", ha="center", va="center", size=13)
        start += size
    ax.set(xlim=(0, start), yticks=[], xlabel="rows, after shuffling", frame_on=False)


def threshold_explorer(rule: Callable, accuracy: Callable, X: pd.DataFrame, y: np.ndarray) -> Explorer:
    """Slide a threshold along any attribute, and see the reader's `accuracy` of the reader's `rule`."""
    classes, columns = list(looks(y)), {axis_name(column): column for column in X}
    baseline = max(np.mean(y == name) for name in classes)

    @cache
    def sweep(attribute: str, below: str, above: str) -> tuple[np.ndarray, list[float]]:
        values = X[columns[attribute]].to_numpy()
        places = np.linspace(values.min(), values.max(), 101).round(1)
        return places, [accuracy(y, rule(values, threshold, below, above)) for threshold in places]

    def draw(axes: np.ndarray, attribute: str, above: str, place: int) -> str:
        strips, curve = axes
        (below,) = set(classes) - {above}
        places, scores = sweep(attribute, below, above)
        n_wrong = _draw_strips(strips, rule, X[columns[attribute]], y, (places[place], below, above))
        strips.set_title(f"{n_wrong} of {len(y)} wrong (circled)")
        curve.plot(places, scores, color=INK, marker="o", markersize=9, markevery=[place])
        curve.axhline(baseline, color=GREY, ls="--", lw=1, label="baseline")
        curve.set(xlim=strips.get_xlim(), ylim=(0, 1.02), ylabel="accuracy on the training set")
        curve.set(xlabel=f"threshold on {attribute}", title=f"Accuracy {scores[place]:.1%}")
        curve.yaxis.set_major_formatter(PercentFormatter(1))
        curve.legend(loc="lower right", frameon=False)
        return (
            f"With the threshold {places[place]:g} on {attribute}, the rule gets {len(y) - n_wrong} of "
            f"{len(y)} birds right. accuracy_score gives {scores[place]:.1%}; the baseline is {baseline:.1%}."
        )

    controls = {
        "attribute": choice("attribute", columns),
        "above": choice("class above the threshold", classes, index=1),
        "place": slider("threshold (% of the range)", 0, 100, 30),
    }
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9, 3.9))


def paired_bars(scores: pd.DataFrame, title: str, baseline: float) -> None:
    """For each column's classifier, its training and validation accuracy; and the validation baseline."""
    ax = figure(title, size=(9, 4))
    heights = np.arange(scores.shape[1])
    for (name, row), shift, colour in zip(scores.iterrows(), (-0.19, 0.19), (PALE, SKY)):
        bars = ax.barh(heights + shift, row, 0.36, color=colour, label=f"{name} set")
        ax.bar_label(bars, fmt="{:.0%}", padding=-44, size=11)
    ax.axvline(baseline, color=INK, linestyle="--", linewidth=1, label="validation baseline")
    ax.set_yticks(heights, [axis_name(name) for name in scores])
    ax.set(xlabel="accuracy", xlim=(0, 1), ylim=(len(heights) - 0.5, -0.5))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)


def lucky_winner(scores: pd.DataFrame, title: str) -> None:
    """Each guesser's accuracy on the rows that chose the winner (first column), and on fresh rows."""
    ax = figure(title)
    ax.scatter(*scores.to_numpy().T, 22, color=GREY, alpha=0.3, linewidths=0, label="one coin")
    draw_rings(ax, scores.iloc[scores.iloc[:, 0].argmax()], "the winner", width=2)
    ax.set(xlabel=f"accuracy on the {scores.columns[0]}", ylabel=f"accuracy on the {scores.columns[1]}")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def _draw_matrix(ax: Axes, matrix: np.ndarray) -> None:
    """A confusion matrix, with the positive class first."""
    names = np.array([["true positives", "false negatives"], ["false positives", "true negatives"]])
    for (row, column), name in np.ndenumerate(names):
        colour = tint(GREY if row == column else RED)
        ax.add_patch(Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, color=colour))
        ax.text(column, row, str(matrix[row][column]), ha="center", va="bottom", size=20)
        ax.text(column, row + 0.08, name, ha="center", va="top", size=11)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="actual", frame_on=False)
    ax.set_xticks([0, 1], [POSITIVE, NEGATIVE])
    ax.set_yticks([0, 1], [POSITIVE, NEGATIVE], rotation=90, va="center")
    ax.tick_params(length=0)


def confusion_matrices(matrices: dict[str, np.ndarray], title: str) -> None:
    """Named confusion matrices, side by side."""
    for ax, (name, matrix) in zip(figure(title, len(matrices), size=(9, 3.9)), matrices.items()):
        _draw_matrix(ax, matrix)
        ax.set_title(name)


def error_explorer(rule: Callable, count: Callable, values: pd.Series, y: np.ndarray) -> Explorer:
    """Slide the threshold of the reader's `rule`, and see the confusion matrix that their `count` makes."""

    def draw(axes: np.ndarray, threshold: float) -> str:
        stump = (threshold, NEGATIVE, POSITIVE)
        n_wrong = _draw_strips(axes[0], rule, values, y, stump)
        axes[0].set_title(f"Threshold {threshold:g}: {n_wrong} wrong (circled)")
        matrix = count(y, rule(values.to_numpy(), *stump), POSITIVE)
        _draw_matrix(axes[1], matrix)
        return (
            f"False negatives ({POSITIVE}s missed): {matrix[0][1]}. "
            f"False positives ({NEGATIVE}s called {POSITIVE}): {matrix[1][0]}."
        )

    threshold = slider("threshold (mm)", np.floor(values.min()), np.ceil(values.max()), 43.25, 0.25)
    return Explorer(draw, {"threshold": threshold}, columns=2, widths=[3, 2], size=(9, 3.9))


def stump_in_plane(rule: Callable, stump: tuple, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A stump on X's first column, among rows drawn by both columns."""
    ax = figure(title)
    frame_axes(ax, X)
    _draw_stump(ax, rule, stump, y)
    draw_points(ax, X, y, size=28)
    legend_beside(ax)


def kdd_steps(title: str) -> None:
    """The seven steps of knowledge discovery, each with what it was in this lesson."""
    ax = figure(title, size=(10, 2.1))
    for x, (step, ours) in enumerate(KDD_STEPS.items()):
        outline = [(0, 0), (0.88, 0), (0.99, 0.5), (0.88, 1), (0, 1), (0.11, 0.5)] + np.array([x, 0])
        ax.fill(*outline.T, color=tint(BLUE, 0.45 if step == "Mine" else 0.15))
        ax.text(x + 0.53, 0.5, f"{x + 1}\n{step}", ha="center", va="center")
        ax.text(x + 0.48, -0.15, ours, ha="center", va="top", size=11)
    ax.set(xlim=(0, len(KDD_STEPS)), ylim=(-1.1, 1.05))
    ax.set_axis_off()
