"""Figures and the explorer for lesson 14. The reader's functions take arrays, and classes of +1 and -1."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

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


class Round(NamedTuple):
    """A member that `boost` kept, its vote weight, and the row weights that it was trained on."""

    member: Any
    alpha: float
    shares: np.ndarray
    error: float


def _watch(boost: Callable, weak_learner: Callable, X: pd.DataFrame, y: pd.Series, n: int) -> list[Round]:
    """Run `boost` for n rounds, noting the weights that it hands to the weak learner."""
    rows, signs = X.to_numpy(), np.where(y == max(y), 1, -1)
    seen: dict[Any, np.ndarray] = {}

    def watched(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Any:
        if not np.isfinite(weights).all():
            raise FloatingPointError("the row weights are not all numbers")
        member = weak_learner(X, y, weights)
        seen[member] = np.asarray(weights) / np.sum(weights)
        return member

    with np.errstate(all="ignore"):
        try:
            members, alphas = boost(watched, rows, signs, n)
        except FloatingPointError:  # a wrong update can overflow: show the rounds before it did
            members, alphas = boost(watched, rows, signs, len(seen) - 1)
    rounds = []
    for member, alpha in zip(members, alphas):
        shares = seen.get(member, np.full(len(y), 1 / len(y)))
        rounds.append(Round(member, alpha, shares, shares[member.predict(rows) != signs].sum()))
    return rounds


def _vote(predict: Callable, rounds: list[Round]) -> Callable:
    return partial(predict, [each.member for each in rounds], [each.alpha for each in rounds])


def _draw_answers(ax: Axes, predict: Callable, X: pd.DataFrame, y: pd.Series, sizes: Any, steps: int) -> int:
    """A classifier's regions behind the rows. Its mistakes are circled, and their number is returned."""
    negative, positive = min(y), max(y)

    def classes(rows: np.ndarray) -> np.ndarray:
        return np.where(np.broadcast_to(predict(rows), len(rows)) > 0, positive, negative)

    frame_axes(ax, X, margin=0.16 if len(X) <= 10 else 0.08)
    draw_regions(ax, classes, looks(y), steps=steps)
    draw_points(ax, X, y, sizes)
    wrong = classes(X.to_numpy()) != y.to_numpy()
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


def storyboard(
    boost: Callable, predict: Callable, weak_learner: Callable, X: pd.DataFrame, y: pd.Series, title: str
) -> None:
    """Three rounds on a few named rows, with row weight as area, and then the weighted vote."""
    rounds = _watch(boost, weak_learner, X, y, 3)[:3]
    axes = figure(title, columns=2, rows=2, size=(9.5, 6), sharex=True, sharey=True)
    for number, (ax, step) in enumerate(zip(axes, rounds), start=1):
        _draw_answers(ax, step.member.predict, X, y, 600 * step.shares, 160)
        ax.set_title(f"Round {number}: ε = {step.error:.3f}, α = {step.alpha:.2f}")
    n_wrong = _draw_answers(axes[3], _vote(predict, rounds), X, y, 60, 160)
    axes[3].set_title(f"The weighted vote: {n_wrong} wrong")
    for ax in axes:
        draw_names(ax, X, offset=(9, 4))
        ax.label_outer()
    _even_legend(axes[3])


def round_explorer(
    boost: Callable, predict: Callable, weak_learner: Callable, tasks: dict[str, tuple]
) -> Explorer:
    """Step through the rounds of the reader's `boost` on each named pair of rows and labels."""
    control = stepper("round", 30, value=1, first=1)

    @cache
    def trained(task: str) -> list[Round]:
        X, y = tasks[task]
        return _watch(boost, weak_learner, X, y, 30)

    def draw(axes: np.ndarray, task: str, number: int) -> str:
        (X, y), rounds = tasks[task], trained(task)
        if not rounds:
            return "`boost` kept no member, so there is nothing to draw. Read what its check says."
        control.max = len(rounds)
        number = min(number, len(rounds))
        step = rounds[number - 1]
        _draw_answers(axes[0], step.member.predict, X, y, 9 + 2200 * step.shares, 80)
        n_wrong = _draw_answers(axes[1], _vote(predict, rounds[:number]), X, y, 20, 80)
        axes[0].set_title(f"Member {number}: ε = {step.error:.2f}, α = {step.alpha:.2f}")
        axes[1].set_title(f"The vote after round {number}: {n_wrong} wrong")
        _even_legend(axes[1])
        return (
            f"On the left, a larger marker is a larger row weight. In round {number}, the ten largest of the "
            f"{len(X)} weights hold {np.sort(step.shares)[-10:].sum():.0%} of the total. "
            f"On the right, the vote so far is wrong on {n_wrong} of the training rows."
        )

    return Explorer(draw, {"task": choice("task", tasks), "number": control}, columns=2, size=(10, 4))


def margin_curves(margins: dict[int, np.ndarray], title: str) -> None:
    """For each number of rounds, the share of the rows at or below each margin, and the least margin."""
    ax = figure(title)
    for (n_rounds, values), line in zip(margins.items(), [":", "--", "-"]):
        colour = ax.ecdf(values, label=f"{n_rounds} rounds", linestyle=line).get_color()
        ax.plot(values.min(), 0.035, marker="v", markersize=10, color=colour)
    ax.axvline(0, color=GREY, linewidth=1)
    ax.set(xlabel="margin (below 0, the vote is wrong)", ylabel="training rows with this margin or less")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    legend_beside(ax)
