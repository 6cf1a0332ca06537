"""Bars and curves, for results that any lesson may have."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .plane import legend_beside
from .style import BLUE, GREY, INK, MARKERS, RED, figure


def percent_tick(share: float, position: float) -> str:
    """A tick's label, with as many decimals as it needs: 62.5% is not 63%."""
    return f"{round(100 * share, 6):g}%"


def bars(
    values: Mapping[str, float] | pd.Series,
    title: str,
    label: str = "accuracy on the test set",
    baseline: float | None = None,
    form: str = "{:.1%}",
) -> None:
    """A labelled bar for each result, top to bottom, under a grey one for the baseline."""
    names, lengths = map(list, zip(*values.items()))
    colours = [BLUE] * len(names)
    ax = figure(title, size=(7.5, 1.3 + 0.4 * (len(names) + (baseline is not None))))
    if baseline is not None:
        names, lengths, colours = ["baseline", *names], [baseline, *lengths], [GREY, *colours]
        ax.axvline(baseline, color=GREY, linestyle="--", linewidth=1)
    drawn = ax.barh(list(map(str, names)), lengths, color=colours, height=0.65)
    ax.bar_label(drawn, fmt=form, padding=4, bbox={"color": "white", "pad": 0.5})
    ax.set(xlabel=label, xmargin=0.14)
    ax.invert_yaxis()
    if "%" in form:
        ax.xaxis.set_major_formatter(percent_tick)
        ax.set_xticks(
            [tick for tick in ax.get_xticks() if ax.get_xlim()[0] <= tick <= min(1.001, ax.get_xlim()[1])]
        )


def draw_curves(ax: Axes, table: pd.DataFrame, label: str, percent: bool = False) -> None:
    """A line for each column against the index, whose name labels the horizontal axis."""
    for i, (name, column) in enumerate(table.items()):
        marker = MARKERS[i % len(MARKERS)]
        ax.plot(column, label=str(name), marker=marker, markersize=5, markevery=max(1, len(table) // 15))
    ax.set(xlabel=table.index.name, ylabel=label)
    if pd.api.types.is_integer_dtype(table.index):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if percent:
        ax.yaxis.set_major_formatter(percent_tick)


def curves(
    table: pd.DataFrame,
    title: str,
    label: str,
    baseline: float | None = None,
    percent: bool = False,
    **axes: Any,
) -> None:
    """`draw_curves` as a figure. Further options go to the axes, such as `xscale="log"`."""
    ax = figure(title)
    draw_curves(ax, table, label, percent)
    if baseline is not None:
        ax.axhline(baseline, color=GREY, linestyle="--", linewidth=1, label="baseline")
    ax.set(**axes)
    legend_beside(ax)


def dots(results: pd.DataFrame, title: str, label: str = "accuracy on the test set", low: float = 0) -> None:
    """A row of dots for each column of shares, such as an accuracy for each split, and their mean."""
    ax = figure(title, size=(7.5, 1.4 + 0.55 * results.shape[1]))
    for height, (name, column) in enumerate(results.items()):
        spread = np.linspace(-0.2, 0.2, len(column))
        ax.scatter(column, height + spread, 26, color=GREY if name == "baseline" else INK, alpha=0.7)
    heights = np.arange(results.shape[1])
    ax.vlines(results.mean(), heights - 0.35, heights + 0.35, color=RED, label="mean")
    ax.set_yticks(heights, results.columns)
    ax.set(xlabel=label, xlim=(low, None), ylim=(results.shape[1] - 0.5, -0.5))
    ax.xaxis.set_major_formatter(percent_tick)
    legend_beside(ax)
