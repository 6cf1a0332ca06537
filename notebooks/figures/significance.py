"""Figures and the explorer for lesson 16."""

from collections.abc import Callable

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
    ax.set(xlabel=label, ylabel="chance, if the two are equal")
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
    ax.axhline(0.05, color=INK, linestyle=":", linewidth=1.5, label="α = 0.05")
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_major_formatter("{x:g}")
    else:
        ax.set_ylim(bottom=0)
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_beside(ax)


def leads_by_table(leads: np.ndarray, title: str) -> None:
    """`leads[table, run]`, in points: a column of dots for each table."""
    ax = figure(title, size=(8.5, 3.9))
    tables = np.arange(1, len(leads) + 1)
    across = tables[:, None] + np.linspace(-0.15, 0.15, leads.shape[1])
    ax.scatter(across, leads, 18, INK, alpha=0.6, label="one run of ten folds")
    ax.hlines(leads.mean(axis=1), tables - 0.35, tables + 0.35, color=RED, label="the table's mean")
    ax.axhline(0, color=BLUE, linewidth=1.5, label="the true lead")
    ax.set(xticks=tables, xlabel="table of 200 rows", ylabel="lead of A over B (points)")
    legend_beside(ax)


def _both_tests(t_statistic: Callable, standard_error: Callable, studies: np.ndarray) -> dict[str, tuple]:
    """t and p in each study of ten-fold runs, by the reader's plain test and by their corrected one."""
    plain = np.array([t_statistic(d) for d in studies], dtype=float)
    corrected = np.array([d.mean() / standard_error(d, 1 / 9) for d in studies], dtype=float)
    df = studies.shape[1] - 1
    return {name: (t, 2 * stats.t.sf(abs(t), df)) for name, t in [("plain", plain), ("corrected", corrected)]}


def type_one_errors(t_statistic: Callable, standard_error: Callable, equal: np.ndarray, title: str) -> None:
    """The share of the studies `equal[study, fold]` that each test calls significant, run by run."""
    rates = pd.DataFrame(index=pd.RangeIndex(1, 11, name="runs of ten folds"))
    for runs in rates.index:
        for name, (_, p) in _both_tests(t_statistic, standard_error, equal[:, : 10 * runs]).items():
            rates.loc[runs, name] = np.mean(p < 0.05)
    against_five_percent(rates, title, "type I error rate")


def error_explorer(
    t_statistic: Callable, standard_error: Callable, worlds: dict[str, np.ndarray]
) -> Explorer:
    """The reader's tests on the differences `worlds[name][study, fold]`. In the first world, A equals B."""

    def draw(axes: np.ndarray, world: str, runs: int) -> str:
        shares, equal = [], world == next(iter(worlds))
        bins = np.linspace(-12, 12, 49) if equal else np.linspace(-10, 29, 79)
        tests = _both_tests(t_statistic, standard_error, worlds[world][:, : 10 * runs])
        for ax, (name, (t, p)) in zip(axes, tests.items()):
            t = np.clip(t, bins[0], bins[-1])
            ax.stairs(np.histogram(t, bins)[0], bins, fill=True, color=PALE, label="p ≥ 0.05")
            ax.stairs(np.histogram(t[p < 0.05], bins)[0], bins, fill=True, color=RED, label="p < 0.05")
            across = np.linspace(bins[0], bins[-1], 300)
            expected = len(t) * (bins[1] - bins[0]) * stats.t.pdf(across, 10 * runs - 1)
            ax.plot(across, expected, color=INK, linewidth=1.2, label="t-distribution")
            shares.append(np.mean(p < 0.05))
            ax.set(xlim=bins[[0, -1]], ylim=(0, len(t) / 4), xlabel="t")
            ax.set_title(f"{name.capitalize()}: {shares[-1]:.0%} significant")
        axes[0].set_ylabel("studies")
        axes[0].legend(loc="upper right", frameon=False, handlelength=1)
        meaning = "These are type I errors." if equal else "That is their power. The rest are type II errors."
        return (
            f"With {10 * runs} folds, the plain test finds a difference in {shares[0]:.0%} of "
            f"{len(t)} studies, and the corrected test in {shares[1]:.0%}. {meaning}"
        )

    controls = {"world": choice("the truth", worlds), "runs": slider("runs", 1, 10, 10)}
    return Explorer(draw, controls, columns=2, size=(10, 3.7))
