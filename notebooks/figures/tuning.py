"""Figures and explorers for lesson 21. A setting is a dict that gives each hyperparameter a value."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, SKY, figure, looks, tint


def hand_votes(classify: Callable, X: np.ndarray, y: np.ndarray, splits: list, title: str) -> None:
    """Each round's training rows on a line, and what 1 and 3 neighbours call its validation rows."""
    ax = figure(title, size=(9, 4.6))
    for number, (train, test) in enumerate(splits):
        top = 4 * number
        ax.axhline(top, color=PALE, zorder=0)
        for label, look in looks(y).items():
            weights = X[train][y[train] == label]
            name = None if number else label
            ax.plot(weights, top + 0 * weights, look.marker, color=look.colour, markersize=10, label=name)
        for line, k in enumerate([1, 3], start=1):
            predicted = classify(X[train], y[train], X[test], {"k": k, "p": 2})
            for weight, answer, actual in zip(X[test, 0], predicted, y[test]):
                mark, colour = ("✓", INK) if answer == actual else ("✗", RED)
                ax.text(weight, top + line, f"{answer} {mark}", color=colour, ha="center", va="center")
    names = [name for n in range(len(splits)) for name in (f"round {n + 1}: training", "k = 1", "k = 3")]
    ax.set_yticks([4 * n + line for n in range(len(splits)) for line in range(3)], names)
    ax.set(xlabel="weight (g)", xlim=(X.min() - 12, X.max() + 12), ylim=(4 * len(splits) - 1, -1))
    legend_beside(ax)


def _draw_cells(ax: Axes, table: pd.DataFrame, shades: np.ndarray, framed: np.ndarray) -> None:
    """A table of accuracies. Each cell has a shade from 0 to 1, and may have a frame."""
    for (i, j), value in np.ndenumerate(table.to_numpy()):
        corner = (j - 0.47, i - 0.45)
        edge = INK if framed[i, j] else "none"
        ax.add_patch(Rectangle(corner, 0.94, 0.9, fc=tint(SKY, 0.1 + 0.9 * shades[i, j]), ec=edge, lw=2.5))
        ax.text(j, i, f"{value:.1%}", ha="center", va="center")
    ax.set_xticks(range(table.shape[1]), table.columns)
    ax.set_yticks(range(len(table)), table.index)
    ax.set(xlim=(-0.5, table.shape[1] - 0.5), ylim=(len(table) - 0.5, -0.5))


def grid_explorer(search: Callable, settings: list[dict], n_samples: int) -> Explorer:
    """The score of each setting of k and p. `search(sample)` gives the winner and the scores."""

    def draw(ax: Axes, sample: int) -> str:
        best, scores = search(sample)
        results = pd.DataFrame(settings).assign(score=scores, won=[s == best for s in settings])
        table, won = (results.pivot(index="p", columns="k", values=name) for name in ("score", "won"))
        _draw_cells(ax, table, np.clip((table.to_numpy() - 0.42) / 0.18, 0, 1), won.to_numpy())
        ax.set(xlabel="k (neighbours)", ylabel="p (distance)", title="Cross-validated accuracy")
        close = np.sum(np.asarray(scores) >= max(scores) - 0.02 - 1e-9)
        return f"Your search chose {best}. Settings within two points of the best score: {close}."

    return Explorer(draw, {"sample": slider("sample", 1, n_samples, 1)}, size=(7.5, 2.8))


def learning_curves(tables: dict[str, pd.DataFrame], baseline: float, title: str) -> None:
    """A panel for each setting, with its training and validation accuracy against the number of rows."""
    for ax, (name, table) in zip(figure(title, columns=len(tables), sharey=True), tables.items()):
        draw_curves(ax, table, "accuracy", percent=True)
        ax.axhline(baseline, color=GREY, linestyle="--", linewidth=1, label="baseline")
        ax.set_title(name)
        ax.label_outer()
    legend_beside(ax)


def guess_explorer(grid_search: Callable) -> Explorer:
    """The reader's search among classifiers that toss coins, and their accuracy on 2,000 new rows."""
    n_new = 2000
    labels = np.random.default_rng(2021).integers(2, size=2 * n_new)
    X = np.zeros((len(labels), 1))

    def guess(X_train: Any, y_train: Any, X_test: np.ndarray, setting: dict) -> np.ndarray:
        return np.random.default_rng(setting["seed"]).integers(2, size=len(X_test))

    def draw(ax: Axes, m: int, n: int) -> str:
        settings = [{"seed": seed} for seed in range(1, m + 1)]
        best, scores = grid_search(guess, settings, X, labels, [(np.arange(n, n_new), np.arange(n))])
        score = scores[best["seed"] - 1]
        new = np.mean(guess(None, None, X[n_new:], best) == labels[n_new:])
        ax.plot(range(1, m + 1), scores, "o", color=GREY, markersize=4, label="validation score")
        ax.plot(best["seed"], score, "o", color=BLUE, markersize=11, label="the winner")
        ax.axhline(new, color=ORANGE, label="the winner, on new rows")
        ax.set(xlim=(-3, 204), ylim=(0, 1), xlabel="setting (seed of the coin)", ylabel="accuracy")
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.legend(loc="lower center", ncols=3, columnspacing=1, handletextpad=0.3)
        return f"Coins tried: {m}. The winner scores {score:.0%} in validation, and {new:.0%} on new rows."

    controls = {"m": slider("settings", 1, 200, 1), "n": choice("validation rows", [20, 100, 1000])}
    return Explorer(draw, controls)


def nesting(outer: list, make_splits: Callable, y: np.ndarray, title: str) -> None:
    """The role of every row in each inner round of each outer round."""
    ax = figure(title, size=(9, 3.8))
    roles = {"inner training": tint(SKY, 0.5), "inner validation": BLUE, "outer test": ORANGE}
    heights: dict[str, float] = {}
    for number, (train, test) in enumerate(outer):
        inner = make_splits(y[train])
        for step, (fit, valid) in enumerate(inner):
            height = heights[f"outer {number + 1}, inner {step + 1}"] = number * (len(inner) + 0.6) + step
            for (role, colour), rows in zip(roles.items(), [train[fit], train[valid], test]):
                hatch, name = "//" if rows is test else None, None if height else role
                ax.bar(rows, 0.85, 0.9, height - 0.425, color=colour, hatch=hatch, label=name)
    ax.set_yticks(list(heights.values()), list(heights))
    ax.set(xticks=range(len(y)), xlabel="row")
    ax.invert_yaxis()
    legend_beside(ax)


def optimism(errors: pd.DataFrame, title: str) -> None:
    """A row of dots for each estimate: by how many points it exceeded the test accuracy in each study."""
    ax = figure(title, size=(8.5, 3.2))
    ax.axvline(0, color=GREY, linewidth=1)
    for height, (_, column) in enumerate(errors.items()):
        ax.scatter(column, height + np.linspace(-0.25, 0.25, len(column)), 14, color=INK, alpha=0.4)
    heights = np.arange(errors.shape[1])
    ax.vlines(errors.mean(), heights - 0.38, heights + 0.38, color=RED, linewidth=3, label="mean")
    ax.set_yticks(heights, errors.columns)
    ax.set_xlabel("estimate minus test accuracy (percentage points)")
    ax.invert_yaxis()
    legend_beside(ax)


def contest(table: pd.DataFrame, title: str) -> None:
    """The accuracy of each classifier (a column) on each data set (a row), with each row's best framed."""
    ax = figure(title, size=(10, 3.8))
    values = table.to_numpy()
    low, high = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
    _draw_cells(ax, table, ((values - low) / (high - low)) ** 3, values == high)
    ax.set(xlabel="classifier", ylabel="data set")
