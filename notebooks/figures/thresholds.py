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
from classifierlab.plots.plane import draw_points, draw_regions, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, RED, SKY, axis_name, figure, looks, tint

KDD_STEPS = {
    "Clean": "drop the\nincomplete\nrows",
    "Integrate": "three seasons\nin one table\n(done for us)",
    "Select": "two species,\nfour\nmeasurements",
    "Transform": "not needed\nfor a cut; see\nlesson 02",
    "Mine": "search for\nthe best\nthreshold",
    "Evaluate": "test rows,\nbaseline,\n2 × 2 table",
    "Present": "one sentence\nfor the field\nbook",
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


def _draw_cut(
    ax: Axes, rule: Callable, values: pd.Series, y: pd.Series, cut: tuple, size: float = 30
) -> np.ndarray:
    """A strip of rows for each class, tinted by the rule's answer, with the mistakes circled."""
    look = looks(y)
    spread = np.random.default_rng(0).uniform(-0.3, 0.3, len(y)) * (len(y) > 20)
    points = np.column_stack([values, pd.Index(list(look)).get_indexer(y) + spread])
    frame_axes(ax, points)
    ax.set(xlabel=axis_name(values.name), ylabel="actual species", ylim=(len(look) - 0.5, -0.5))
    ax.set_yticks(range(len(look)), list(look), rotation=90, va="center")
    draw_regions(ax, lambda grid: rule(grid[:, 0], *cut), look, steps=120)
    ax.axvline(cut[0], color=INK, linewidth=1.5)
    draw_points(ax, points, y, size)
    predicted = np.asarray(rule(values, *cut))
    draw_rings(ax, points[predicted != np.asarray(y)], size=3.5 * size, width=0.9)
    return predicted


def cuts(rule: Callable, values: pd.Series, y: pd.Series, thresholds: list[float], title: str) -> None:
    """A panel for each threshold, with the later class above it."""
    axes = figure(title, columns=len(thresholds), size=(10, 3.4), sharey=True)
    for ax, threshold in zip(axes, thresholds):
        predicted = _draw_cut(ax, rule, values, y, (threshold, *looks(y)), size=70)
        ax.set_title(f"Cut at {threshold:g}: {np.sum(predicted == np.asarray(y))} of {len(y)} right")
        ax.label_outer()


def parts(sizes: dict[str, int], title: str) -> None:
    """The training, validation and test rows as one bar, with the job of each."""
    ax = figure(title, size=(9, 2.5))
    jobs = ["learn the rules", "choose one", "judge it, once"]
    start = 0
    for (name, size), job, colour in zip(sizes.items(), jobs, [SKY, GREEN, RED]):
        ax.barh(0, size, left=start, color=tint(colour, 0.3), edgecolor="white", linewidth=3)
        ax.text(start + size / 2, 0, f"{size} {name} rows\n\n{job}", ha="center", va="center", size=13)
        start += size
    ax.set(xlim=(0, start), yticks=[], xlabel="rows, after shuffling", frame_on=False)


def cut_explorer(rule: Callable, accuracy: Callable, X: pd.DataFrame, y: pd.Series) -> Explorer:
    """Slide a cut along any attribute, and see the reader's `accuracy` of the reader's `rule`."""
    classes, columns = list(looks(y)), {axis_name(column): column for column in X}

    @cache
    def sweep(attribute: str, below: str, above: str) -> tuple[np.ndarray, list[float]]:
        values = X[columns[attribute]].to_numpy()
        thresholds = np.linspace(values.min(), values.max(), 101).round(1)
        return thresholds, [accuracy(y, rule(values, threshold, below, above)) for threshold in thresholds]

    def draw(axes: np.ndarray, attribute: str, above: str, place: int) -> str:
        strips, curve = axes
        (below,) = set(classes) - {above}
        thresholds, scores = sweep(attribute, below, above)
        predicted = _draw_cut(strips, rule, X[columns[attribute]], y, (thresholds[place], below, above))
        strips.set_title(f"{np.sum(predicted != np.asarray(y))} of {len(y)} wrong (circled)")
        curve.plot(thresholds, scores, color=INK, marker="o", markersize=9, markevery=[place])
        curve.axhline(y.value_counts(normalize=True).max(), color=GREY, ls="--", lw=1, label="baseline")
        curve.set(xlim=strips.get_xlim(), ylim=(0, 1.02), ylabel="accuracy on the training rows")
        curve.set(xlabel=f"threshold on {attribute}", title=f"Accuracy {scores[place]:.1%}")
        curve.yaxis.set_major_formatter(PercentFormatter(1))
        curve.legend(loc="lower right", frameon=False)
        return f"If {attribute} is above {thresholds[place]:g}, say {above}; otherwise say {below}."

    controls = {
        "attribute": choice("attribute", columns),
        "above": choice("above the cut, say", classes, index=1),
        "place": slider("cut (% of the way)", 0, 100, 30),
    }
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9, 3.9))


def paired_bars(scores: pd.DataFrame, title: str, baseline: float) -> None:
    """For each column's rule, its training and validation accuracy; and the validation baseline."""
    ax = figure(title, size=(9, 4))
    heights = np.arange(scores.shape[1])
    for (name, row), shift, colour in zip(scores.iterrows(), (-0.19, 0.19), (PALE, SKY)):
        bars = ax.barh(heights + shift, row, 0.36, color=colour, label=f"{name} rows")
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


def _draw_table(ax: Axes, actual: Any, predicted: Any) -> dict[str, int]:
    """The 2 × 2 table, with the later class as the positive one. Returns its counts by name."""
    classes, counts = list(looks(actual)), {}
    names = np.array([["true negatives", "false positives"], ["false negatives", "true positives"]])
    for (row, column), name in np.ndenumerate(names):
        counts[name] = np.sum((np.asarray(actual) == classes[row]) & (predicted == classes[column]))
        colour = tint(GREY if row == column else RED)
        ax.add_patch(Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, color=colour))
        ax.text(column, row, str(counts[name]), ha="center", va="bottom", size=20)
        ax.text(column, row + 0.08, name, ha="center", va="top", size=11)
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="actual", frame_on=False)
    ax.set_xticks([0, 1], classes)
    ax.set_yticks([0, 1], classes, rotation=90, va="center")
    ax.tick_params(length=0)
    return counts


def error_tables(actual: pd.Series, predictions: dict[str, np.ndarray], title: str) -> None:
    """A 2 × 2 table for each named set of predictions."""
    for ax, (name, predicted) in zip(figure(title, len(predictions), size=(9, 3.9)), predictions.items()):
        _draw_table(ax, actual, predicted)
        ax.set_title(name)


def error_explorer(rule: Callable, values: pd.Series, y: pd.Series) -> Explorer:
    """Slide the threshold of the reader's `rule`, and see one kind of error turn into the other."""
    negative, positive = looks(y)

    def draw(axes: np.ndarray, threshold: float) -> str:
        predicted = _draw_cut(axes[0], rule, values, y, (threshold, negative, positive))
        counts = _draw_table(axes[1], y, predicted)
        axes[0].set_title(f"Above {threshold:g}, say {positive}")
        return (
            f"{positive}s missed: {counts['false negatives']}. "
            f"{negative}s taken for {positive}s: {counts['false positives']}."
        )

    threshold = slider("threshold", np.floor(values.min()), np.ceil(values.max()), round(values.mean()), 0.25)
    return Explorer(draw, {"threshold": threshold}, columns=2, widths=[3, 2], size=(9, 3.9))


def cut_in_plane(rule: Callable, cut: tuple, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A cut on X's first column, among rows drawn by both columns."""
    ax = figure(title)
    frame_axes(ax, X)
    draw_regions(ax, lambda grid: rule(grid[:, 0], *cut), looks(y))
    ax.axvline(cut[0], color=INK, linewidth=1.5, label="our cut")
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
