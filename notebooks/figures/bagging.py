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
from classifierlab.trees import CustomTree, gini_candidates

STEPS = 64
_CENTRES = np.linspace(-1, 1, STEPS, endpoint=False) + 1 / STEPS
GRID = np.column_stack([np.tile(_CENTRES, STEPS), np.repeat(_CENTRES, STEPS)])
"""Evenly spread points that cover the square from -1 to 1."""


def strips(members: list, samples: list, vote: Callable, values: pd.Series, y: Any, title: str) -> None:
    """A strip of each member's answers along one attribute, with its sample; then a strip for their vote."""
    ax, look, n = figure(title, size=(9, 4.4)), looks(y), len(values)
    ends = values.min() - 100, values.max() + 100
    answers = np.array([member.predict(np.linspace(*ends, 500)[:, None]) for member in members])
    lines = {f"member {t}": line for t, line in enumerate(zip(answers, samples))}
    lines["the vote"] = vote(answers), np.arange(n)
    for height, (labels, sample) in enumerate(lines.values()):
        pixels = np.array([[tint(look[label].colour if label in look else GREY, 0.3) for label in labels]])
        if pixels.size:
            extent = (*ends, height + 0.42, height - 0.42)
            ax.imshow(pixels, extent=extent, aspect="auto", interpolation="none")
        copies = np.bincount(sample, minlength=n)
        draw_points(ax, np.column_stack([values, np.full(n, height)]), y, 80 * (copies > 0))
        for row in np.flatnonzero(copies > 1):
            ax.annotate(f"×{copies[row]}", (values.iloc[row], height), (6, -4), textcoords="offset points")
        if height == 0:
            legend_beside(ax)
    ax.set_yticks(range(len(lines)), list(lines))
    ax.set(xlim=ends, ylim=(len(lines) - 0.5, -0.5), xlabel=axis_name(str(values.name)))
    ax.secondary_xaxis("top").set_xticks(values, values.index)


def _draw_square(ax: Axes, first_share: np.ndarray, classes: Any, curve: Callable) -> None:
    """Tint GRID by the share of answers for the first class, white where they split, under the true curve."""
    first, second = (np.array(tint(colour, 0.28)) for colour, _ in looks(classes).values())
    lead = (2 * first_share - 1).reshape(STEPS, STEPS, 1)
    pixels = 1 - np.abs(lead) * (1 - np.where(lead > 0, first, second))
    frame_axes(ax, GRID, margin=0)
    ax.imshow(pixels, origin="lower", extent=(-1, 1, -1, 1), aspect="auto", interpolation="nearest")
    ax.plot(_CENTRES, curve(_CENTRES), color=INK, linestyle="--", linewidth=1.5)
    ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], xlim=(-1, 1), ylim=(-1, 1), xlabel="x₁", ylabel="x₂")


def bag_explorer(
    samples_of: Callable, bag: Callable, vote: Callable, trainers: dict, X: Any, y: Any, curve: Callable
) -> Explorer:
    """Add members one at a time, with the reader's functions. The first class truly lies above `curve`."""
    most, first = 51, min(y)
    truth = (GRID[:, 1] <= curve(GRID[:, 0])).astype(int)

    @cache
    def trained(name: str, seed: int) -> tuple[list[np.ndarray], np.ndarray]:
        """The samples, and the members' answers on GRID as class numbers, which are quick to count."""
        samples = samples_of(len(X), most, np.random.default_rng(seed))
        members = bag(trainers[name], X, y, samples)
        return samples, np.array([member.predict(GRID) != first for member in members], dtype=int)

    def draw(axes: np.ndarray, name: str, seed: int, number: int) -> str:
        samples, answers = trained(name, seed)
        if len(answers) != most:
            return f"`bag` was given {most} samples, but returned {len(answers)} members."
        together = np.asarray(vote(answers[:number]))
        if together.shape != truth.shape:
            return f"`vote` was asked about {len(truth)} points, but returned {together.size} answers."
        copies = np.bincount(samples[number - 1], minlength=len(X))
        wrong = (answers[:number] != truth).mean(axis=1)
        _draw_square(axes[0], answers[number - 1] == 0, y, curve)
        draw_points(axes[0], X, y, 18 * copies)
        axes[0].set_title(f"The newest member: {wrong[-1]:.1%} wrong")
        _draw_square(axes[1], together == 0, y, curve)
        draw_points(axes[1], X, y, 18)
        axes[1].set_title(f"The vote of {number}: {np.mean(together != truth):.1%} wrong")
        legend_beside(axes[1])
        return (
            f"The newest sample holds {np.count_nonzero(copies)} of the {len(X)} rows; a larger marker was "
            f"drawn more often. Against the dashed true boundary, the average member gets {wrong.mean():.1%} "
            f"of the square wrong, and the vote {np.mean(together != truth):.1%}."
        )

    controls = {
        "name": choice("learner", trainers),
        "seed": slider("seed", 0, 9, 0),
        "number": stepper("members", most, value=1, first=1),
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
    """A line for each learner from its accuracy `alone` to its `vote`, placed by its `disagreement`."""
    ax = figure(title)
    ax.axhline(baseline, color=GREY, linestyle="--", linewidth=1, label="baseline")
    draw_rings(ax, table[["disagreement", "alone"]], "alone", size=110)
    ax.scatter(table["disagreement"], table["vote"], 45, color=BLUE, label="bagged", zorder=5)
    ax.vlines(table["disagreement"], table["alone"], table["vote"], color=BLUE, linewidth=1.5)
    for name, row in table.iterrows():
        foot = row["disagreement"], min(row["alone"], row["vote"])
        ax.annotate(str(name), foot, (0, -20), textcoords="offset points", ha="center")
    ax.set(xlabel="test rows on which two members disagree", ylabel="accuracy on the test set")
    ax.margins(0.12, 0.15)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(steps=[1, 2, 5, 10])
    legend_beside(ax)


def _best_tests(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """The gains and the thresholds of each attribute's best test. Both are 0 where it has no test."""
    tests = np.zeros((2, X.shape[1]))

    def note(sample: Any) -> None:
        for gain, split in gini_candidates(sample):
            tests[:, split.column] = gain, split.threshold

    CustomTree(note).fit(X, y)
    return tests


def drawn_attributes(choose: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The attributes that a forest's tree draws, and the one that `choose` tests, down one path."""
    ax, rng, size, depth = figure(title, size=(11, 4.2)), np.random.default_rng(0), 4, 5
    colours, names = np.full((depth, X.shape[1], 3), tint(GREY, 0.15)), []
    for down in range(depth):
        gains, thresholds = _best_tests(X, y)
        drawn = rng.permutation(X.shape[1])[:size]
        chosen = choose(gains, drawn)
        names.append(f"{f'depth {down}' if down else 'root'}: {len(X)} rows")
        for across in drawn:
            colours[down, across] = tint(BLUE, 1 if across == chosen else 0.3)
            ink = "white" if across == chosen else INK
            ax.text(across, down, f"{gains[across]:.3f}"[1:], ha="center", va="center", size=10.5, color=ink)
        if chosen not in drawn:
            ax.set_xlabel(f"The tree stops here: the function chose {chosen}, which was not drawn.")
            break
        left = X.iloc[:, int(chosen)] <= thresholds[int(chosen)]
        larger = left if left.mean() >= 0.5 else ~left
        X, y = X[larger], y[larger]
    ax.pcolormesh(np.arange(X.shape[1]), np.arange(depth), colours, edgecolor="white", linewidth=1.5)
    ax.invert_yaxis()
    ax.grid(False)
    ax.set_yticks(range(len(names)), names)
    ax.set_xticks(range(X.shape[1]), X.columns, rotation=40, ha="right", rotation_mode="anchor", size=10)
    ax.set_title("Blue: drawn, with its gain.  Dark blue: tested.  Grey: not drawn.", size=11)
