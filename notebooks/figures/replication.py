"""Figures and the explorer for lesson 17. A table of cells holds the paper's accuracy beside `ours`."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    RED,
    SKY,
    Look,
    figure,
    looks,
    tint,
)

METHODS = {"none": "one tree", "bagging": "bagging", "adaboost": "AdaBoost"}
METHOD_LOOKS = {"none": Look(INK, "s"), "bagging": Look(BLUE, "o"), "adaboost": Look(RED, "^")}
DEPTHS = ["5", "10", "15", "20", "unlimited"]


def file_order(y: pd.Series, n_blocks: int, title: str) -> None:
    """The class of each row in the order of the file, cut into blocks."""
    ax = figure(title, size=(10, 2.6))
    look = looks(y)
    for height, (label, (colour, _)) in enumerate(look.items()):
        ax.vlines(np.flatnonzero(y == label), height - 0.35, height + 0.35, color=colour, linewidth=0.6)
    edges = np.arange(n_blocks + 1) * (len(y) // n_blocks)
    ax.vlines(edges, -0.5, len(look) - 0.5, color=INK, linestyle="--", linewidth=1)
    ax.set_yticks(range(len(look)), list(look))
    ax.set(xlabel=f"row of the file; the dashed lines cut it into {n_blocks} blocks", xticks=edges)
    ax.set(ylabel="class", xmargin=0.01)


def denominators(fits: pd.DataFrame, n_rows: int, title: str) -> None:
    """For each column, the share of its accuracies that each number of tested rows can explain."""
    axes = figure(title, columns=fits.shape[1], size=(10, 3.4), sharey=True)
    for ax, (name, shares) in zip(axes, fits.items()):
        ax.bar(fits.index, shares, color=[BLUE if share == 1 else PALE for share in shares])
        ax.set(title=f"{name} folds", xlabel="rows tested", ylim=(0, 1.05))
        ax.set_xticks([fits.index[0], *shares.index[shares == 1], n_rows])
        ax.tick_params(axis="x", labelsize=10)
    axes[0].set_ylabel("accuracies that are possible")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))


def reading_explorer(single_tree: Callable, paper: pd.DataFrame, names: list[str]) -> Explorer:
    """Six of the paper's single trees, beside the reader's `single_tree` under each reading of the paper."""
    shuffles = {"shuffled": True, "in file order": False}
    extras = {"d − 1 tests": -1, "d tests": 0, "d + 1 tests": 1}
    trees = paper[(paper["method"] == "none") & paper["max_depth"].isin(["5", "unlimited"])]
    remembered = cache(single_tree)

    def draw(ax: Axes, name: str, order: str, depth_means: str) -> str:
        cells = trees[trees["dataset"] == name]
        cells = cells.sort_values("max_depth", key=lambda depths: depths.map(DEPTHS.index), kind="stable")
        ours = [
            remembered(name, folds, depth, shuffles[order], extras[depth_means] * (depth != "unlimited"))
            for folds, depth in zip(cells["folds"], cells["max_depth"])
        ]
        places, theirs = np.arange(6) + np.arange(6) // 3, cells["paper"].to_numpy()
        ax.vlines(places, ours, theirs, color=RED, linewidth=1.5)
        ax.scatter(places, theirs, 150, facecolors="white", edgecolors=INK, label="the paper", zorder=3)
        ax.scatter(places, ours, 40, color=BLUE, label="ours", zorder=4)
        labels = [str(folds) for folds in cells["folds"]]
        labels[1::3] = [f"7\ndepth {depth}" for depth in cells["max_depth"][1::3]]
        ax.set_xticks(places, labels)
        ax.set(xlabel="folds", ylabel="accuracy", xlim=(-0.7, 6.7))
        ax.set_ylim(theirs.min() - 0.05, min(1.01, theirs.max() + 0.05))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        gaps = 100 * np.abs(ours - theirs)
        ax.set_title(f"{name}: {gaps.mean():.1f} points from the paper, on average")
        legend_beside(ax)
        return f"Folds {order}, and depth d as {depth_means}: the largest gap is {gaps.max():.1f} points."

    controls = {
        "name": choice("data", names),
        "order": choice("folds are", shuffles),
        "depth_means": choice("depth d allows", extras, 1),
    }
    return Explorer(draw, controls, size=(8.5, 4))


def against_paper(cells: pd.DataFrame, title: str) -> None:
    """Our accuracy against the paper's, a panel for each data set."""
    kinds = {"depth 5": Look(ORANGE, "v"), "depth 10": Look(GREEN, "D"), "deeper": Look(BLUE, "o")}
    kind = cells["max_depth"].map({"5": "depth 5", "10": "depth 10"}).fillna("deeper")
    axes = figure(title, columns=2, rows=2, size=(9, 6.2))
    for ax, (name, table) in zip(axes, cells.groupby("dataset", sort=False)):
        both = table[["paper", "ours"]].to_numpy()
        ends = (both.min() - 0.015, both.max() + 0.015)
        ax.plot(ends, ends, color=GREY, linewidth=1, label="ours = paper")
        for label, (colour, marker) in kinds.items():
            points = table[kind[table.index] == label]
            ax.scatter(points["paper"], points["ours"], 20, colour, marker=marker, alpha=0.7, label=label)
        ax.set(title=str(name), xlabel="the paper's accuracy", ylabel="ours", xlim=ends, ylim=ends)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    legend_beside(axes[1])


def gap_tables(cells: pd.DataFrame, names: list[str], tolerance: float, title: str) -> None:
    """A grid of gaps in points for each data set. Those beyond the tolerance are coloured and bold."""
    axes = figure(title, rows=len(names), size=(10, 5.6), sharex=True)
    for ax, name in zip(axes, names):
        table = cells[cells["dataset"] == name]
        table = table.assign(
            gap=(100 * (table["ours"] - table["paper"])).round(6),
            place=table.groupby(["method", "folds", "n_classifiers"], sort=False).ngroup(),
        )
        gaps = table.pivot(index="max_depth", columns="place", values="gap").loc[DEPTHS].to_numpy()
        misses = np.abs(gaps) > tolerance
        _draw_gaps(ax, gaps, misses)
        columns = table.drop_duplicates("place").sort_values("place")
        labels = [f"{column.folds}\n{column.n_classifiers}" for column in columns.itertuples()]
        ax.set_xticks(columns["place"], labels, size=10)
        for method, places in columns.groupby("method")["place"]:
            ax.axvline(places.max() + 0.5, color=INK, linewidth=1)
            ax.text(places.to_numpy().mean(), -0.65, METHODS[str(method)], ha="center")
        words = f"{name}: ours minus the paper's, in points; {misses.sum()} beyond {tolerance:g}"
        ax.set_title(words, pad=22)
    axes[-1].set_xlabel("folds (upper number) and members (lower)")


def _draw_gaps(ax: Axes, gaps: np.ndarray, misses: np.ndarray) -> None:
    shades = LinearSegmentedColormap.from_list("gaps", [SKY, "white", ORANGE])
    strength = np.where(misses, np.sign(gaps) * (0.4 + np.abs(gaps) / 30), 0)
    ax.imshow(strength, cmap=shades, vmin=-1, vmax=1, aspect="auto", interpolation="nearest")
    for (down, across), gap in np.ndenumerate(gaps):
        style = {"weight": "bold", "color": INK} if misses[down, across] else {"color": GREY}
        words = str(round(gap)).replace("-", "−")
        ax.text(across, down, words, style, ha="center", va="center", size=10, in_layout=False)
    ax.set_yticks(range(len(DEPTHS)), DEPTHS)
    ax.set_ylabel("maximum depth")


def depth_search(ours: pd.Series, printed: pd.Series, title: str) -> None:
    """Our accuracy for each number of tests, with a level line for each of the paper's depths."""
    ax = figure(title)
    ax.plot(ours, color=BLUE, marker="o")
    for depth, accuracy in printed.items():
        ax.axhline(accuracy, color=GREY, linestyle="--", linewidth=1)
        words = f"the paper at depth {depth}"
        ax.annotate(words, (ours.index[-1], accuracy), (0, -14), textcoords="offset points", ha="right")
    ax.set(xlabel="tests allowed on a path", ylabel="accuracy of our tree", xticks=ours.index)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def paper_figure(cells: pd.DataFrame, members: int, baselines: dict[str, float], title: str) -> None:
    """The paper's Figure 1 or 2: ten folds, full trees, and ensembles of this many members."""
    shown = cells[(cells["folds"] == 10) & (cells["max_depth"] == "unlimited")]
    shown = shown[(shown["method"] == "none") | (shown["n_classifiers"] == members)]
    ax, names = figure(title, size=(9.5, 4.2)), list(shown["dataset"].unique())
    for offset, (method, (colour, marker)) in zip((-0.25, 0, 0.25), METHOD_LOOKS.items()):
        rows = shown[shown["method"] == method]
        places = rows["dataset"].map(names.index) + offset
        ax.bar(places, rows["ours"], 0.23, color=tint(colour, 0.35))
        ax.scatter(places, rows["ours"], 45, color=colour, marker=marker, label=f"our {METHODS[method]}")
        ax.scatter(places, rows["paper"], 400, color=INK, marker="_", linewidths=2)
    for place, name in enumerate(names):
        ax.hlines(baselines[name], place - 0.45, place + 0.45, color=GREY, linestyle="--", linewidth=1)
    ax.set_xticks(range(len(names)), [f"{name}\nbaseline {baselines[name]:.0%}" for name in names])
    ax.set(ylabel="accuracy (the axis starts at 65%)", ylim=(0.65, 1.01))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.add_line(Line2D([], [], color=INK, label="the paper"))
    ax.add_line(Line2D([], [], color=GREY, linestyle="--", linewidth=1, label="baseline"))
    legend_beside(ax)


def leads(table: pd.DataFrame, title: str) -> None:
    """Bagging's lead in each pair of cells: a panel for each column, and a row for each data set."""
    axes = figure(title, columns=table.shape[1], size=(10, 3.9), sharex=True, sharey=True)
    for ax, (source, column) in zip(axes, table.items()):
        groups = (100 * column).groupby("dataset", sort=False)
        for height, (_, points) in enumerate(groups):
            ax.scatter(points, height + np.linspace(-0.25, 0.25, len(points)), 18, color=INK, alpha=0.55)
            ax.vlines(
                points.mean(), height - 0.38, height + 0.38, color=RED, label=None if height else "mean"
            )
        ax.axvline(0, color=GREY, linewidth=1)
        ax.set_yticks(range(groups.ngroups), [str(name) for name, _ in groups])
        ax.set(title=str(source), xlabel="bagging minus AdaBoost (points)", ylim=(groups.ngroups - 0.5, -0.5))
    legend_beside(axes[-1])
