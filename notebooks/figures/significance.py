"""Figures and the explorer for lesson 16. Leads come in as shares, and are shown in percentage points."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter
from scipy import stats

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, PINK, RED, figure, tint


def paired_folds(scores: pd.DataFrame, title: str) -> None:
    """Two classifiers' accuracies in each fold, joined, with the first one's lead written above."""
    ax = figure(title, size=(8.5, 3.8))
    folds, (first, second) = np.arange(1, len(scores) + 1), scores.to_numpy().T
    ax.vlines(folds, first, second, color=GREY, linewidth=1.5)
    for (name, column), colour, marker, size in zip(scores.items(), (GREEN, PINK), "sD", (100, 45)):
        ax.scatter(folds, column, size, colour, marker=marker, label=name, zorder=3)
    for fold, a, b in zip(folds, first, second):
        lead = f"{100 * (a - b):+.0f}".replace("-", "−").replace("+0", "0")
        ax.annotate(lead, (fold, max(a, b)), (0, 9), textcoords="offset points", ha="center")
    ax.set(xticks=folds, xlabel="fold", ylabel="accuracy", ymargin=0.18)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def luck(values: np.ndarray, weights: np.ndarray, extreme: np.ndarray, label: str, title: str) -> None:
    """How often luck alone gives each value, with those as extreme as the observed one marked."""
    ax = figure(title, size=(8.5, 3.6))
    levels, place = np.unique(np.round(values, 9), return_inverse=True)
    heights, marked = np.bincount(place, weights / weights.sum()), np.bincount(place, extreme) > 0
    width = 0.85 * np.diff(levels).min()
    ax.bar(levels[~marked], heights[~marked], width, color=tint(GREY, 0.5), label="less extreme")
    ax.bar(levels[marked], heights[marked], width, color=RED, label="as extreme as ours,\nor more")
    ax.set(xlabel=label, ylabel="chance, by luck alone")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def t_curve(t: float, df: int, title: str) -> None:
    """The t-distribution, with the tails beyond this t shaded and the limits of the 5% level."""
    ax = figure(title, size=(8.5, 3.6))
    across, limit = np.linspace(-4.5, 4.5, 901), stats.t.isf(0.025, df)
    height = stats.t.pdf(across, df)
    ax.plot(across, height, color=INK, label=f"{df} degrees of freedom")
    beyond = np.abs(across) >= abs(t)
    ax.fill_between(across, height, where=beyond, color=tint(RED, 0.6), label=f"beyond ±{abs(t):.2f}: ours")
    ax.vlines([-limit, limit], 0, 0.25, color=INK, linestyle=":", label=f"±{limit:.2f}: p = 0.05")
    ax.set(xlabel="t", ylabel="density", ylim=(0, 0.42))
    legend_beside(ax)


def against_five_percent(table: pd.DataFrame, title: str, label: str, log: bool = False) -> None:
    """A line for each column, of p-values if `log` and of shares if not, and a level line at 0.05."""
    ax = figure(title, size=(8.5, 3.9))
    draw_curves(ax, table, label)
    ax.axhline(0.05, color=INK, linestyle=":", linewidth=1.5, label="0.05" if log else "the promised 5%")
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:g}")
    else:
        ax.set_ylim(bottom=0)
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def leads_by_table(leads: np.ndarray, title: str) -> None:
    """`leads[table, repeat]`: a column of dots for each table."""
    ax = figure(title, size=(8.5, 3.9))
    tables = np.arange(1, len(leads) + 1)
    across = tables[:, None] + np.linspace(-0.15, 0.15, leads.shape[1])
    ax.scatter(across, 100 * leads, 18, INK, alpha=0.6, label="one run of ten folds")
    ax.hlines(100 * leads.mean(axis=1), tables - 0.35, tables + 0.35, color=RED, label="the table's mean")
    ax.axhline(0, color=BLUE, linewidth=1.5, label="the truth")
    ax.set(xticks=tables, xlabel="table of 200 rows", ylabel="lead of A over B (points)")
    legend_beside(ax)


def wolf_explorer(paired_t_test: Callable, worlds: dict[str, np.ndarray]) -> Explorer:
    """The reader's test, plain and corrected, on each study in `worlds[name][study, classifier, fold]`."""

    @cache
    def tests(world: str, n_folds: int, test_to_train: float) -> np.ndarray:
        return np.array([paired_t_test(a, b, test_to_train) for a, b in worlds[world][:, :, :n_folds]]).T

    def draw(axes: np.ndarray, world: str, repeats: int) -> str:
        shares, equal = [], world == next(iter(worlds))
        bins = np.linspace(-12, 12, 49) if equal else np.linspace(-10, 30, 81)
        for ax, (name, test_to_train) in zip(axes, {"Plain": 0, "Corrected": 1 / 9}.items()):
            t, p = tests(world, 10 * repeats, test_to_train)
            t = np.clip(t, bins[0], bins[-1])
            ax.stairs(np.histogram(t, bins)[0], bins, fill=True, color=PALE, label="p ≥ 0.05")
            ax.stairs(np.histogram(t[p < 0.05], bins)[0], bins, fill=True, color=RED, label="p < 0.05")
            across = np.linspace(bins[0], bins[-1], 300)
            expected = len(t) * (bins[1] - bins[0]) * stats.t.pdf(across, 10 * repeats - 1)
            ax.plot(across, expected, color=INK, linewidth=1.2, label="t-distribution")
            shares.append(np.mean(p < 0.05))
            ax.set(xlim=bins[[0, -1]], ylim=(0, len(t) / 4), xlabel="t")
            ax.set_title(f"{name}: {shares[-1]:.0%} significant")
        axes[0].set_ylabel("studies")
        axes[0].legend(loc="upper right", frameon=False, handlelength=1)
        meaning = "Every one is a false alarm." if equal else "Here there is a real difference to find."
        return (
            f"With {10 * repeats} folds, the plain test finds a difference in {shares[0]:.0%} of "
            f"{len(t)} studies, and the corrected test in {shares[1]:.0%}. {meaning}"
        )

    controls = {"world": choice("the truth", worlds), "repeats": slider("repeats", 1, 10, 10)}
    return Explorer(draw, controls, columns=2, size=(10, 3.7))
