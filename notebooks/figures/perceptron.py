"""Figures and explorers for lesson 02. Weights are (bias, w1, w2), and class +1 is the later label."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from classifierlab.linear.perceptron import with_bias
from classifierlab.plots.explorer import Explorer, choice, slider, stepper
from classifierlab.plots.plane import (
    draw_names,
    draw_points,
    draw_regions,
    draw_rings,
    frame_axes,
    legend_beside,
)
from classifierlab.plots.style import GREY, INK, PALE, RED, figure, looks


def _signs(y: Any) -> np.ndarray:
    return np.where(np.asarray(y) == max(y), 1.0, -1.0)


def _tuple(w: np.ndarray) -> str:
    return f"({', '.join(f'{round(weight, 2) + 0:g}' for weight in w)})".replace("-", "−")


def _in_full(score: float) -> str:
    return f"{round(score, 2) + 0:,.12g}".replace("-", "−")


def draw_line(ax: Axes, w: np.ndarray, **style: Any) -> None:
    """The points whose score is 0, if there is such a line."""
    if normal_squared := w[1] ** 2 + w[2] ** 2:
        foot = -w[0] * w[1:] / normal_squared
        style = {"color": INK, "linewidth": 1.5, **style}
        ax.axline(tuple(foot), tuple(foot + (-w[2], w[1])), **style)


def draw_classifier(ax: Axes, w: np.ndarray, X: Any, y: Any, size: float = 36) -> None:
    """The rows, the line, and a tint for the class on either side of it."""
    frame_axes(ax, X, margin=0.12)
    if np.any(w):
        sides = np.array(list(looks(y)))
        draw_regions(ax, lambda grid: sides[(with_bias(grid) @ w > 0).astype(int)], looks(y))
    draw_line(ax, w)
    draw_points(ax, X, y, size)


def single_cuts(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The best threshold on each of two attributes alone, with the rows that it gets wrong."""
    points, signs = X.to_numpy(), _signs(y)
    for j, ax in enumerate(figure(title, columns=2, sharey=True)):
        values = np.unique(points[:, j])
        cuts = [
            side * np.r_[-cut, np.eye(2)[j]] for cut in (values[1:] + values[:-1]) / 2 for side in (1, -1)
        ]
        wrong = signs * (np.array(cuts) @ with_bias(points).T) <= 0
        best = wrong.sum(axis=1).argmin()
        draw_classifier(ax, cuts[best], X, y, size=26)
        draw_rings(ax, points[wrong[best]], "wrong", size=90, width=0.9)
        ax.set_title(f"Threshold on {ax.get_ylabel() if j else ax.get_xlabel()}: {wrong[best].sum()} wrong")
        ax.label_outer()
    legend_beside(ax)


def scores(w: np.ndarray, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """Each named row with its score, and the weights as an arrow that stands on the line."""
    ax = figure(title, size=(7.5, 4.8))
    ax.set_aspect("equal")
    draw_classifier(ax, w, X, y, size=70)
    ax.set_xticks(np.arange(np.ceil(ax.get_xlim()[0]), ax.get_xlim()[1]))
    for (name, point), score in zip(X.iterrows(), with_bias(X.to_numpy()) @ w):
        text = f"{name}: {score:+g}".replace("-", "−")
        ax.annotate(text, tuple(point), (0, 8), textcoords="offset points", ha="center", size=11)
    foot = -w[0] * w[1:] / (w[1:] @ w[1:])
    ax.annotate("", tuple(foot + w[1:]), tuple(foot), arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 2})
    ax.annotate("$(w_1, w_2)$", tuple(foot + w[1:]), (-3, 0), textcoords="offset points", ha="right")
    legend_beside(ax)


def line_explorer(score: Callable, X: pd.DataFrame, y: pd.Series) -> Explorer:
    """Set three weights by hand, and see which named rows the reader's `score` then gets wrong."""
    inputs, signs = with_bias(X.to_numpy()), _signs(y)

    def draw(ax: Axes, **weights: float) -> str:
        w = np.array(list(weights.values()))
        wrong = signs * [score(w, x) for x in inputs] <= 0
        draw_classifier(ax, w, X, y, size=70)
        draw_rings(ax, X[wrong], "mistake", size=230)
        draw_names(ax, X)
        ax.set_title(f"Mistakes: {wrong.sum()} of {len(X)}")
        legend_beside(ax)
        if not np.allclose([score(w, x) for x in inputs], inputs @ w):
            return f"w = {_tuple(w)}. Your score is not the dot product, so the circles may not fit the line."
        if not wrong.any():
            return f"w = {_tuple(w)} separates them. Can you find a quite different line that does too?"
        return f"w = {_tuple(w)}. Not yet on the correct side: {', '.join(X.index[wrong])}."

    starts = {"w₀ (bias)": 1.0, "w₁": 1.0, "w₂": 2.0}
    return Explorer(draw, {name: slider(name, -4, 4, start, 0.5) for name, start in starts.items()})


class Update(NamedTuple):
    epoch: int
    row: int
    before: np.ndarray
    after: np.ndarray
    n_wrong: int  # over all rows, afterwards


def record_updates(learn: Callable, X: Any, y: Any, max_epochs: int = 30, most: int = 100) -> list[Update]:
    """Train with the reader's `learn`, and note the first updates."""
    inputs, signs, w = with_bias(np.asarray(X)), _signs(y), np.zeros(3)
    updates: list[Update] = []
    for epoch in range(1, max_epochs + 1):
        for row, (x, sign) in enumerate(zip(inputs, signs)):
            after, mistake = learn(w.copy(), x.copy(), sign)
            before, w = w, np.asarray(after, dtype=float)
            if mistake or not np.array_equal(before, w):
                updates.append(Update(epoch, row, before, w, np.sum(signs * (inputs @ w) <= 0)))
        if not updates or updates[-1].epoch < epoch or len(updates) > most:
            break
    return updates[:most]


def _draw_update(ax: Axes, update: Update, X: Any, y: Any, size: float) -> None:
    draw_classifier(ax, update.after, X, y, size)
    draw_line(ax, update.before, color=GREY, linestyle="--", linewidth=1.2)
    draw_rings(ax, np.asarray(X)[update.row], size=230, width=2)


def storyboard(learn: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The first four updates on a few named rows, a panel each."""
    axes = figure(title, columns=2, rows=2, size=(9, 6), sharex=True, sharey=True)
    for number, (ax, update) in enumerate(zip(axes, record_updates(learn, X, y)), start=1):
        _draw_update(ax, update, X, y, size=55)
        draw_names(ax, X)
        ax.set_title(
            f"{number}. After {X.index[update.row]}: w = {_tuple(update.after)}, {update.n_wrong} wrong"
        )
        ax.label_outer()


def _what_happened(change: np.ndarray, x: np.ndarray) -> str:
    if np.allclose(change, x):
        return "its inputs were added to the weights"
    if np.allclose(change, -x):
        return "its inputs were subtracted from the weights"
    return f"the weights changed by {_tuple(change)}" if change.any() else "the weights did not change"


def update_explorer(learn: Callable, samples: dict[str, tuple[Any, Any]]) -> Explorer:
    """Step through the updates that the reader's `learn` makes on each named pair of rows and labels."""
    step = stepper("update", 100, value=1)

    @cache
    def training(sample: str, order: int) -> tuple[pd.DataFrame, np.ndarray, list[Update]]:
        X, y = samples[sample]
        rows = np.random.default_rng(order).permutation(len(X)) if order else np.arange(len(X))
        X, y = X.iloc[rows], np.asarray(y)[rows]
        return X, y, record_updates(learn, X, y)

    def draw(axes: np.ndarray, sample: str, order: int, number: int) -> str:
        plane, progress = axes
        X, y, updates = training(sample, order)
        step.max = len(updates)
        number = min(number, len(updates))
        n_wrong = [len(X)] + [update.n_wrong for update in updates]
        progress.plot(n_wrong, color=PALE)
        progress.plot(n_wrong[: number + 1], color=INK, marker="o", markevery=[number], clip_on=False)
        progress.set(xlabel="updates so far", ylabel="rows not on the correct side", ylim=(0, 1.05 * len(X)))
        progress.set_title(f"{n_wrong[number]} of {len(X)} wrong")
        progress.autoscale(axis="x")
        for axis in (progress.xaxis, progress.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True))
        few, size = len(X) <= 10, 60 if len(X) <= 10 else 24
        if number == 0:
            draw_classifier(plane, np.zeros(3), X, y, size)
            plane.set_title("w = (0, 0, 0)")
            if not updates:
                return "learn found no mistake in a whole epoch, so nothing was learned."
            return "No line yet. Every score is 0, so whichever row comes first will be a mistake."

        epoch, row, before, after, _ = update = updates[number - 1]
        _draw_update(plane, update, X, y, size)
        if few:
            draw_names(plane, X)
        plane.set_title(f"Epoch {epoch}: w = {_tuple(after)}")
        x = np.r_[1, X.iloc[row]]
        sides = with_bias(X.to_numpy()) @ after > 0
        ending = ""
        if n_wrong[number] == 0:
            ending = f" Every row is now right{', so this was the last update' * (number == len(updates))}."
        elif sides.all() or not sides.any():
            ending = " All the rows are now on one side of the line."
        return (
            f"The circled {y[row]} scored {_in_full(before @ x)}, and {_what_happened(after - before, x)}. "
            f"It now scores {_in_full(after @ x)}.{ending}"
        )

    controls = {"sample": choice("rows", samples), "order": slider("shuffle", 0, 9, 0), "number": step}
    explorer = Explorer(draw, controls, columns=2, size=(9, 4))
    for ax, left, width in zip(explorer.axes, [0.095, 0.68], [0.48, 0.3]):
        ax.set_position((left, 0.14, width, 0.77))  # with room for the longer tick labels of other samples
        ax.set_in_layout(True)
    explorer.redraw()
    return explorer


def mistake_bound(trials: pd.DataFrame, title: str) -> None:
    """The `updates` of each trial against its `bound`, on logarithmic axes."""
    ax = figure(title)
    ends = [1, 1.5 * trials["bound"].max()]
    ax.fill_between(ends, ends, ends[1], color=PALE, alpha=0.6, linewidth=0)
    ax.plot(ends, ends, color=RED, label="updates = bound")
    ax.scatter(trials["bound"], trials["updates"], 22, color=INK, alpha=0.6, label="one training run")
    ax.text(0.04, 0.88, "The theorem says: no run lands here", transform=ax.transAxes)
    ax.set(xscale="log", yscale="log", xlim=ends, ylim=(0.8, ends[1]))
    ax.set(xlabel=r"the bound $(R/\gamma)^2$: smaller margins to the right", ylabel="updates made")
    legend_beside(ax)


def margin(w: np.ndarray, points: np.ndarray, y: np.ndarray, title: str) -> None:
    """A separating line through the origin, its margin, and the radius of the rows."""
    ax = figure(title, size=(7.5, 4.6))
    direction = w / np.linalg.norm(w)
    lengths, distances = np.linalg.norm(points, axis=1), points @ direction
    radius, gap, turn = lengths.max(), np.abs(distances).min(), np.linspace(0, 2 * np.pi, 200)
    along = 2 * radius * np.array([-direction[1], direction[0]])
    corners = [
        along + gap * direction,
        -along + gap * direction,
        -along - gap * direction,
        along - gap * direction,
    ]
    ax.fill(*np.transpose(corners), color=PALE, alpha=0.7, linewidth=0)
    ax.plot(radius * np.cos(turn), radius * np.sin(turn), color=GREY, linestyle=":", linewidth=1.2)
    draw_line(ax, np.r_[0, w])
    draw_points(ax, points, y)
    for tip, tail, name in [
        (points[lengths.argmax()], (0, 0), "$R$"),
        (0.3 * along + gap * direction, 0.3 * along, r"$\gamma$"),
    ]:
        arrow = {"arrowstyle": "<->", "color": RED, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tuple(tip), tuple(tail), arrowprops=arrow, zorder=5)
        ax.annotate(name, tuple((tip + tail) / 2), (5, 7), textcoords="offset points", color=RED, size=15)
    frame_axes(ax, radius * np.array([[-1, -1], [1, 1]]), margin=0.04)
    ax.set_aspect("equal")
    legend_beside(ax)


def separation(w: np.ndarray, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The line of these weights among the rows."""
    ax = figure(title)
    draw_classifier(ax, w, X, y)
    legend_beside(ax)


def xor(X: pd.DataFrame, y: np.ndarray, title: str) -> None:
    """The four settings of two switches."""
    ax = figure(title, size=(7.5, 3.6))
    frame_axes(ax, X, margin=0.25)
    draw_points(ax, X, y, size=200)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks([0, 1], ["0 (down)", "1 (up)"])
    legend_beside(ax)


def one_vs_rest(weights: dict[str, np.ndarray], X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """Each class's line against the rest, and the regions in which its score is the highest."""
    lines, winners = figure(title, columns=2, sharey=True)
    names, matrix = np.array(list(weights)), np.array(list(weights.values()))
    for ax, heading in [(lines, "One line for each species"), (winners, "The highest score wins")]:
        frame_axes(ax, X)
        draw_points(ax, X, y, size=22)
        ax.set_title(heading)
        ax.label_outer()
    across, up = np.meshgrid(lines.get_xlim(), lines.get_ylim())
    for name, w in weights.items():
        colour, corner_scores = looks(y)[name].colour, w[0] + w[1] * across + w[2] * up
        lines.contourf(across, up, corner_scores, [0, np.inf], colors=[colour], alpha=0.18, zorder=0)
        draw_line(lines, w, color=colour, linewidth=2)
    draw_regions(winners, lambda grid: names[(with_bias(grid) @ matrix.T).argmax(axis=1)], looks(y))
    legend_beside(winners)
