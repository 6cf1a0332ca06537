"""Figures and the explorer for lesson 13."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider, stepper
from classifierlab.plots.plane import draw_points, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, RED, axis_name, figure, looks, tint

STEPS = 90
_CENTRES = np.linspace(-1, 1, STEPS, endpoint=False) + 1 / STEPS
GRID = np.column_stack([np.tile(_CENTRES, STEPS), np.repeat(_CENTRES, STEPS)])
"""Evenly spread points that cover the square from -1 to 1."""


def strips(
    predictors: dict[str, Callable], samples: list[np.ndarray], X: pd.DataFrame, y: pd.Series, title: str
) -> None:
    """A strip for each prediction function on one attribute, with the named rows that were in its sample."""
    ax, look, values = figure(title, size=(9, 4.4)), looks(y), X.iloc[:, 0].to_numpy()
    ends = values.min() - 100, values.max() + 100
    line = pd.DataFrame(np.linspace(*ends, 500), columns=X.columns)
    for height, (predict, sample) in enumerate(zip(predictors.values(), samples)):
        pixels = np.array([[tint(look[label].colour, 0.3) for label in predict(line)]])
        ax.imshow(pixels, extent=(*ends, height + 0.42, height - 0.42), aspect="auto", interpolation="none")
        copies = np.bincount(sample, minlength=len(X))
        draw_points(ax, np.column_stack([values, np.full(len(X), height)]), y, 80 * (copies > 0))
        for row in np.flatnonzero(copies > 1):
            ax.annotate(f"×{copies[row]}", (values[row], height), (6, -4), textcoords="offset points")
        if height == 0:
            legend_beside(ax)
    ax.set_yticks(range(len(predictors)), list(predictors))
    ax.set(xlim=ends, ylim=(len(predictors) - 0.5, -0.5), xlabel=axis_name(X.columns[0]))
    ax.secondary_xaxis("top").set_xticks(values, X.index)


def _draw_square(ax: Axes, first_share: np.ndarray, classes: Any, curve: Callable) -> None:
    """Tint GRID by the share of answers for the first class, white where they split, under the true curve."""
    first, second = (np.array(tint(colour, 0.28)) for colour, _ in looks(classes).values())
    lead = (2 * first_share - 1).reshape(STEPS, STEPS, 1)
    pixels = 1 - np.abs(lead) * (1 - np.where(lead > 0, first, second))
    frame_axes(ax, GRID, margin=0)
    ax.imshow(pixels, origin="lower", extent=(-1, 1, -1, 1), aspect="auto", interpolation="nearest")
    ax.plot(_CENTRES, curve(_CENTRES), color=INK, linestyle="--", linewidth=1.5)
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlim=(-1, 1), ylim=(-1, 1))


def bag_explorer(
    samples_of: Callable, bag: Callable, vote: Callable, models: dict, X: Any, y: Any, curve: Callable
) -> Explorer:
    """Add members one at a time, with the reader's functions. The first class truly lies above `curve`."""
    most, first = 51, min(y)
    truth = GRID[:, 1] > curve(GRID[:, 0])
    grid = pd.DataFrame(GRID, columns=X.columns)

    @cache
    def trained(name: str, seed: int) -> tuple[list[np.ndarray], np.ndarray]:
        rng = np.random.default_rng(seed)
        samples = [samples_of(len(X), rng) for _ in range(most)]
        return samples, np.array(
            [member.predict(grid) == first for member in bag(models[name], X, y, samples)]
        )

    def draw(axes: np.ndarray, name: str, seed: int, number: int) -> str:
        samples, answers = trained(name, seed)
        copies = np.bincount(samples[number - 1], minlength=len(X))
        together = ~vote(~answers[:number])  # negated, so that a tie goes to the first class
        wrong = (answers[:number] != truth).mean(axis=1)
        _draw_square(axes[0], answers[number - 1], y, curve)
        draw_points(axes[0], X, y, 18 * copies)
        axes[0].set_title(f"Member {number} and its sample: {wrong[-1]:.1%} wrong")
        _draw_square(axes[1], together, y, curve)
        draw_points(axes[1], X, y, 18)
        axes[1].set_title(f"The vote of {number}: {np.mean(together != truth):.1%} wrong")
        legend_beside(axes[1])
        return (
            f"Member {number} saw {np.count_nonzero(copies)} of the {len(X)} rows; a larger marker was drawn "
            f"more often. The members so far get {wrong.mean():.1%} of the square wrong on average, and "
            f"their vote {np.mean(together != truth):.1%}."
        )

    controls = {
        "name": choice("member", models),
        "seed": slider("seed", 0, 9, 0),
        "number": stepper("members", most, value=25, first=1),
    }
    return Explorer(draw, controls, columns=2, size=(10, 4))


def steadiness(answers: dict[str, np.ndarray], curve: Callable, title: str) -> None:
    """For each learner, how its `answers[training set, point of GRID]` vary. White is an even split."""
    for ax, (name, labels) in zip(figure(title, columns=len(answers), size=(10, 3.8)), answers.items()):
        classes = np.unique(labels[0])
        _draw_square(ax, (labels == classes[0]).mean(axis=0), classes, curve)
        ax.set_title(name)
        ax.label_outer()


def members_right(tables: dict[str, np.ndarray], title: str) -> None:
    """For each named table `right[member, row]`, how many rows have each number of members right."""
    for ax, (name, right) in zip(figure(title, columns=len(tables), sharey=True), tables.items()):
        numbers = np.arange(len(right) + 1)
        rows, wins = np.bincount(right.sum(axis=0), minlength=len(numbers)), numbers > len(right) / 2
        ax.bar(numbers[~wins], rows[~wins], color=RED, hatch="//", edgecolor="white", label="vote wrong")
        ax.bar(numbers[wins], rows[wins], color=BLUE, label="vote right")
        ax.axvline(len(right) / 2, color=GREY, linestyle="--", linewidth=1)
        ax.set(xlabel=f"members that are right, of {len(right)}", ylabel="test rows")
        ax.set_title(f"{name}: vote {rows[wins].sum() / rows.sum():.1%} right")
        ax.label_outer()
    legend_beside(ax)


def gains(table: pd.DataFrame, baseline: float, title: str) -> None:
    """A line for each learner from its accuracy `alone` to `bagged`, placed by its `disagreement`."""
    ax = figure(title)
    ax.axhline(baseline, color=GREY, linestyle="--", linewidth=1, label="baseline")
    draw_rings(ax, table[["disagreement", "alone"]], "alone", size=110)
    ax.scatter(table["disagreement"], table["bagged"], 45, color=BLUE, label="bagged", zorder=5)
    ax.vlines(table["disagreement"], table["alone"], table["bagged"], color=BLUE, linewidth=1.5)
    for name, row in table.iterrows():
        foot = row["disagreement"], min(row["alone"], row["bagged"])
        ax.annotate(str(name), foot, (0, -20), textcoords="offset points", ha="center")
    ax.set(xlabel="test rows on which two members disagree", ylabel="accuracy on the test rows")
    ax.margins(0.12, 0.15)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(steps=[1, 2, 5, 10])
    legend_beside(ax)
