"""Figures and an explorer for lesson 03. Rows hold 0 and 1, and classes are +1 and -1."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from classifierlab.linear.perceptron import with_bias
from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, ORANGE, PALE, RED, figure, tint

N_RELEVANT = 3


def _draw_threshold(ax: Axes, threshold: float) -> None:
    ax.axhline(threshold, color=INK, linestyle="--", linewidth=1)


def switches(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A few named rows as columns of cells, filled where an input is on."""
    ax = figure(title, size=(7.5, 3.0))
    colours = np.array([tint(ORANGE if label == "poisonous" else BLUE, 0.6) for label in y])
    ax.imshow(np.where(X.T.to_numpy()[:, :, None] > 0, colours, tint(GREY, 0.1)), aspect="auto")
    for (i, j), value in np.ndenumerate(X.to_numpy()):
        ax.text(i, j, f"{value:g}", ha="center", va="center", color=INK if value else GREY)
    ax.hlines(np.arange(X.shape[1]) + 0.5, -0.5, len(X) - 0.5, color="white")
    ax.vlines(np.arange(len(X)) + 0.5, -0.5, X.shape[1] - 0.5, color="white")
    ax.set_xticks(range(len(X)), [f"{name}\n{label}" for name, label in zip(X.index, y)], size=9.5)
    ax.set_yticks(range(X.shape[1]), X.columns)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def storyboard(learn: Callable, X: pd.DataFrame, y: np.ndarray, threshold: float, title: str) -> None:
    """The weights after each of the first six updates that the reader's `learn` makes."""
    panels = list(figure(title, columns=3, rows=2, size=(10, 5.2), sharex=True, sharey=True))
    w, names = np.ones(X.shape[1]), [name.split()[0] for name in X.columns]
    for name, x, sign in 6 * list(zip(X.index, X.to_numpy(), y)):
        before = w.copy()
        w, mistake = learn(w, x, sign, threshold, 2.0)
        if mistake and panels:
            ax = panels.pop(0)
            colours = np.select([w > before, w < before], [GREEN, RED], PALE).tolist()
            ax.bar_label(ax.bar(names, w, color=colours), fmt="{:g}", padding=2)
            _draw_threshold(ax, threshold)
            ax.set(title=f"{6 - len(panels)}. After row {name}", ylabel="weight", ymargin=0.15)
            ax.label_outer()


def _learn_online(learn: Callable, w: np.ndarray, X: np.ndarray, y: np.ndarray, *settings: float) -> tuple:
    """The weights and the number of mistakes so far: at the start, and after each row."""
    weights, wrong = [w.copy()], [False]
    for x, sign in zip(X, y):
        w, mistake = learn(w, x, sign, *settings)
        weights.append(np.array(w))
        wrong.append(bool(mistake))
    return np.array(weights), np.cumsum(wrong)


def race_explorer(
    learn: Callable, perceptron_learn: Callable, three_matter: Callable, n_rows: int = 300
) -> Explorer:
    """The reader's Winnow and perceptron, on one stream of rows in which three inputs matter."""

    @cache
    def race(m: int, alpha: float) -> tuple[np.ndarray, pd.DataFrame]:
        X, y = three_matter(n_rows, m)
        weights, ours = _learn_online(learn, np.ones(m), X, y, m, alpha)
        _, theirs = _learn_online(perceptron_learn, np.zeros(m + 1), with_bias(X), y)
        return weights, pd.DataFrame({"Winnow": ours, "perceptron": theirs}).rename_axis("rows seen")

    def draw(axes: np.ndarray, seen: int, m: int, alpha: float) -> str:
        left, right = axes
        weights, mistakes = race(m, alpha)
        w, places = weights[seen], np.arange(1, m + 1)
        shown = np.clip(w, 1 / 64, 2048)
        left.scatter(places[N_RELEVANT:], shown[N_RELEVANT:], 14, color=GREY)
        left.scatter(
            m * np.linspace(-0.24, -0.08, N_RELEVANT), shown[:N_RELEVANT], 130, color=GREEN, marker="*"
        )
        _draw_threshold(left, m)
        left.text(m, 1.2 * m, "threshold", ha="right")
        left.set(xlabel="inputs", ylabel="weight", title="Winnow's weights")
        left.set(yscale="log", xlim=(-0.32 * m, 1.04 * m), ylim=(1 / 90, 2900))
        left.set_yticks(8.0 ** np.arange(-2, 4), ["≤ 1/64", "1/8", "1", "8", "64", "512"])
        left.set_xticks([-0.16 * m, m / 2], ["relevant", f"{m - N_RELEVANT} irrelevant"])
        left.yaxis.set_minor_locator(NullLocator())
        draw_curves(right, mistakes.loc[:seen], "mistakes so far")
        right.set(
            xlim=(0, n_rows), ylim=(0, max(140, mistakes.max(axis=None))), title="The same rows for both"
        )
        right.legend(loc="upper left", frameon=False)
        ours, theirs = mistakes.loc[seen]
        return (
            f"Mistakes after {seen} rows: Winnow {ours}, perceptron {theirs}. The relevant weights are "
            f"{', '.join(f'{weight:.4g}' for weight in w[:N_RELEVANT])}; "
            f"the largest of the other {m - N_RELEVANT} is {w[N_RELEVANT:].max():.4g}."
        )

    controls = {
        "seen": slider("rows seen", 0, n_rows, n_rows, 5),
        "m": choice("inputs", [16, 32, 64, 128, 256], index=0),
        "alpha": choice("α", [1.1, 1.5, 2.0, 4.0, 16.0], index=2),
    }
    return Explorer(draw, controls, columns=2, size=(9, 3.8))


def _draw_against_doublings(ax: Axes, mistakes: pd.DataFrame, label: str) -> None:
    draw_curves(ax, mistakes, label)
    ax.set_xscale("log", base=2)
    ax.set_xticks(mistakes.index, mistakes.index)
    ax.set_ylim(bottom=0)


def growth(mistakes: pd.DataFrame, title: str) -> None:
    """Mistakes against the number of inputs: both learners, then Winnow alone under its bound."""
    both, alone = figure(title, columns=2)
    draw_curves(both, mistakes[["Winnow", "perceptron"]], "mistakes until convergence")
    _draw_against_doublings(alone, mistakes[["Winnow"]], "")
    alone.plot(mistakes["bound"], color=RED, linestyle="--", label="Winnow's bound")
    alone.set(title="Winnow close up: each step doubles $m$", ylim=(0, 1.1 * mistakes["bound"].max()))
    both.set_title("Side by side")
    for ax in (both, alone):
        ax.legend(loc="upper left", frameon=False)


def crowded(mistakes: pd.DataFrame, title: str) -> None:
    """Each learner's mistakes against the number of relevant inputs."""
    ax = figure(title)
    _draw_against_doublings(ax, mistakes, "mistakes in one epoch")
    legend_beside(ax)
