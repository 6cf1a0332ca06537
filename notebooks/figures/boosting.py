"""Figures and the explorer for lesson 14. A round has a `member`, its `weights`, `error` and `alpha`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, stepper
from classifierlab.plots.plane import (
    draw_names,
    draw_points,
    draw_regions,
    draw_rings,
    frame_axes,
    legend_beside,
)
from classifierlab.plots.style import GREY, figure, looks


def _draw_answers(ax: Axes, predict: Callable, X: pd.DataFrame, y: pd.Series, sizes: Any, steps: int) -> int:
    """A classifier's regions behind the rows. Its mistakes are circled, and their number is returned."""
    frame_axes(ax, X, margin=0.16 if len(X) <= 10 else 0.08)
    draw_regions(ax, predict, looks(y), X.columns, steps)
    draw_points(ax, X, y, sizes)
    wrong = predict(X) != y.to_numpy()
    rings: Any = 2 * np.broadcast_to(sizes, len(X))[wrong] + 50
    draw_rings(ax, X[wrong], "wrong", size=rings, width=0.9)
    return int(wrong.sum())


def _even_legend(ax: Axes) -> None:
    """A legend whose markers do not take their size from the row weights."""
    legend_beside(ax)
    legend: Any = ax.get_legend()
    for handle in legend.legend_handles:
        handle.set_sizes([50])


def named_rows(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A few rows in the plane, each beside its name."""
    ax = figure(title, size=(7.5, 3.2))
    frame_axes(ax, X, margin=0.16)
    draw_points(ax, X, y, 60)
    draw_names(ax, X, offset=(9, 4))
    legend_beside(ax)


def storyboard(rounds: Sequence[Any], predict: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """Three rounds on a few named rows, with weight as area, and then the reader's weighted vote."""
    axes = figure(title, columns=2, rows=2, size=(9.5, 6), sharex=True, sharey=True)
    for number, (ax, step) in enumerate(zip(axes, rounds[:3]), start=1):
        _draw_answers(ax, step.member.predict, X, y, 600 * step.weights, 240)
        ax.set_title(f"Round {number}: ε = {step.error:.3f}, α = {step.alpha:.2f}")
    n_wrong = _draw_answers(axes[3], lambda rows: predict(rounds[:3], rows), X, y, 60, 240)
    axes[3].set_title(f"The weighted vote: {n_wrong} wrong")
    for ax in axes:
        draw_names(ax, X, offset=(9, 4))
        ax.label_outer()
    _even_legend(axes[1])


def round_explorer(boost: Callable, vote: Callable, model: Any, tasks: dict[str, tuple]) -> Explorer:
    """Step through the rounds of the reader's `boost` on each named pair of rows and labels."""
    control = stepper("round", 40, value=3, first=1)

    @cache
    def trained(task: str) -> list[Any]:
        return boost(model, *tasks[task], 40)

    known: dict[tuple[str, int], np.ndarray] = {}  # the members' answers for the rows and for the grid

    def draw(axes: np.ndarray, task: str, number: int) -> str:
        (X, y), rounds = tasks[task], trained(task)
        classes = np.array(list(looks(y)))
        control.max = len(rounds)
        number = min(number, len(rounds))
        step, alphas = rounds[number - 1], np.array([each.alpha for each in rounds[:number]])

        def answers(rows: pd.DataFrame) -> np.ndarray:
            if (key := (task, len(rows))) not in known:
                known[key] = np.array([each.member.predict(rows) == classes[1] for each in rounds], dtype=int)
            return known[key][:number]

        sizes = 9 + 2200 * step.weights
        _draw_answers(axes[0], lambda rows: classes[answers(rows)[-1]], X, y, sizes, 80)
        n_wrong = _draw_answers(axes[1], lambda rows: classes[vote(answers(rows), alphas)], X, y, 20, 80)
        axes[0].set_title(f"Member {number}: ε = {step.error:.2f}, α = {step.alpha:.2f}")
        axes[1].set_title(f"The vote of {number}: {n_wrong} wrong")
        _even_legend(axes[1])
        return (
            f"On the left, larger markers are heavier rows. The ten heaviest of the {len(X)} hold "
            f"{np.sort(step.weights)[-10:].sum():.0%} of the weight in round {number}. "
            f"On the right, the vote so far gets {n_wrong} training rows wrong."
        )

    return Explorer(draw, {"task": choice("task", tasks), "number": control}, columns=2, size=(10, 4))


def margin_curves(margins: dict[str, np.ndarray], title: str) -> None:
    """For each named set of margins, the share of the rows that lie at or below each value, and the least."""
    ax = figure(title)
    for (name, values), line in zip(margins.items(), [":", "--", "-"]):
        colour = ax.ecdf(values, label=name, linestyle=line).get_color()
        ax.plot(values.min(), 0.035, marker="v", markersize=10, color=colour)
    ax.axvline(0, color=GREY, linewidth=1)
    ax.set(xlabel="margin (below 0, the vote is wrong)", ylabel="training rows with this margin or less")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)
