"""Figures and the explorer for part 2 of lesson 06: which rows train, and which are tested."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .explorer import Explorer, choice, slider
from .style import INK, RED, figure, looks, tint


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
    ax.tick_params(length=0)


def plan(splits: list, y: pd.Series, title: str) -> None:
    """What each round does with each of a few named rows."""
    ax = figure(title, size=(9, 1.5 + 0.45 * len(splits)))
    _draw_plan(ax, splits, y.to_numpy())
    ax.vlines(np.arange(len(y)) + 0.5, 0.5, len(splits) + 0.5, color="white", linewidth=3)
    for number, (train, test) in enumerate(splits, start=1):
        for row, copies in enumerate(np.bincount(train, minlength=len(y))):
            text = "test" if row in test else "train" if copies == 1 else f"× {copies}"
            colour = "white" if row in test and y.iloc[row] == "good" else INK
            ax.text(row, number, text, ha="center", va="center", size=11, color=colour)
    ax.set_xticks(range(len(y)), y.index)
    ax.set_xlabel("applicant")
    keys = [Patch(color=look.colour, label=label) for label, look in looks(y).items()]
    ax.legend(handles=keys, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def fold_explorer(
    stratified_folds: Callable, fold_splits: Callable, scores_of: Callable, y: np.ndarray
) -> Explorer:
    """Three ways to make folds of rows sorted by class. `scores_of(splits)` gives each round's accuracy."""

    @cache
    def run(way: str, k: int, seed: int) -> tuple[list, np.ndarray]:
        blocks = np.arange(len(y)) * k // len(y)
        folds = {
            "blocks": blocks,
            "plain": np.random.default_rng(seed).permutation(blocks),
            "stratified": stratified_folds(y, k, np.random.default_rng(seed)),
        }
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
        bars.yaxis.set_major_locator(MaxNLocator(10, integer=True))
        counts = [np.sum(y[test] == label) for _, test in splits for label in looks(y)]
        held = f"exactly {counts[0]}" if len(set(counts)) == 1 else f"{min(counts)} to {max(counts)}"
        return (
            f"{k} folds, {way}: a fold holds {held} rows of each class. "
            f"The rounds score from {scores.min():.0%} to {scores.max():.0%}."
        )

    controls = {
        "way": choice("folds", ["stratified", "plain", "blocks"]),
        "k": slider("K", 2, 10, 5),
        "seed": slider("shuffle", 0, 9, 0),
    }
    return Explorer(draw, controls, columns=2, widths=[5, 2], size=(10, 3.8))


def misses(errors: pd.DataFrame, title: str) -> None:
    """A row of dots for each method: its estimate less the true accuracy, in each study."""
    ax = figure(title, size=(8.5, 1.4 + 0.5 * errors.shape[1]))
    heights = np.arange(errors.shape[1])
    ax.axvline(0, color=INK, linewidth=1)
    for height, (_, column) in zip(heights, errors.items()):
        ax.scatter(100 * column, height + np.linspace(-0.2, 0.2, len(column)), 18, color=INK, alpha=0.5)
    ax.vlines(100 * errors.mean(), heights - 0.35, heights + 0.35, color=RED, label="mean")
    ax.set_yticks(heights, errors.columns)
    ax.set(xlabel="estimate minus true accuracy (percentage points)", ylim=(len(heights) - 0.5, -0.5))
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
