"""Figures and the explorer for lesson 17. A table of entries holds the paper's accuracy beside `ours`."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import FuncFormatter

from classifierlab.plots.charts import percent_tick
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
)

METHODS = {"none": "one tree", "bagging": "bagging", "adaboost": "AdaBoost"}
METHOD_LOOKS = {"bagging": Look(BLUE, "o"), "AdaBoost": Look(RED, "^")}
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
    axes[0].yaxis.set_major_formatter(FuncFormatter(percent_tick))


def reading_explorer(
    single_tree: Callable, distance: Callable, paper: pd.DataFrame, names: list[str]
) -> Explorer:
    """Six of the paper's single trees, beside the reader's `single_tree` under each reading of the paper."""
    shuffles = {"shuffled": True, "in file order": False}
    extras = {"d − 1 tests": -1, "d tests": 0, "d + 1 tests": 1}
    trees = paper[(paper["method"] == "none") & paper["max_depth"].isin(["5", "unlimited"])]
    remembered = cache(single_tree)

    def draw(ax: Axes, name: str, order: str, depth_means: str) -> str:
        entries = trees[trees["dataset"] == name]
        entries = entries.sort_values("max_depth", key=lambda depths: depths.map(DEPTHS.index), kind="stable")
        ours = [
            remembered(name, folds, depth, shuffles[order], extras[depth_means] * (depth != "unlimited"))
            for folds, depth in zip(entries["folds"], entries["max_depth"])
        ]
        places, theirs = np.arange(6) + np.arange(6) // 3, entries["paper"].to_numpy()
        ax.vlines(places, ours, theirs, color=RED, linewidth=1.5)
        ax.scatter(places, theirs, 150, facecolors="white", edgecolors=INK, label="the paper", zorder=3)
        ax.scatter(places, ours, 40, color=BLUE, label="ours", zorder=4)
        labels = [str(folds) for folds in entries["folds"]]
        labels[1::3] = [f"7\ndepth {depth}" for depth in entries["max_depth"][1::3]]
        ax.set_xticks(places, labels)
        ax.set(xlabel="folds", ylabel="accuracy", xlim=(-0.7, 6.7))
        ax.set_ylim(theirs.min() - 0.05, min(1.01, theirs.max() + 0.05))
        ax.yaxis.set_major_formatter(FuncFormatter(percent_tick))
        largest = 100 * np.abs(ours - theirs).max()
        ax.set_title(
            f"{name}: {np.round(distance(np.array(ours), theirs), 1)} points from the paper, on average"
        )
        legend_beside(ax)
        return f"Folds {order}, and depth d as {depth_means}: at most {largest:.1f} points from the paper."

    controls = {
        "name": choice("data", names),
        "order": choice("folds are", shuffles),
        "depth_means": choice("depth d allows", extras, 1),
    }
    return Explorer(draw, controls, size=(8.5, 4))


def against_paper(entries: pd.DataFrame, title: str) -> None:
    """Our accuracy against the paper's, a panel for each data set."""
    kinds = {"depth 5": Look(ORANGE, "v"), "depth 10": Look(GREEN, "D"), "deeper": Look(BLUE, "o")}
    kind = entries["max_depth"].map({"5": "depth 5", "10": "depth 10"}).fillna("deeper")
    axes = figure(title, columns=2, rows=2, size=(9, 6.2))
    for ax, (name, table) in zip(axes, entries.groupby("dataset", sort=False)):
        both = table[["paper", "ours"]].to_numpy()
        ends = (both.min() - 0.015, both.max() + 0.015)
        ax.plot(ends, ends, color=GREY, linewidth=1, label="ours = paper")
        for label, (colour, marker) in kinds.items():
            points = table[kind[table.index] == label]
            ax.scatter(points["paper"], points["ours"], 20, colour, marker=marker, alpha=0.7, label=label)
        ax.set(title=str(name), xlabel="the paper's accuracy", ylabel="ours", xlim=ends, ylim=ends)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(FuncFormatter(percent_tick))
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
    legend_beside(axes[1])


def difference_tables(entries: pd.DataFrame, names: list[str], tolerance: float, title: str) -> None:
    """A grid of differences in points for each data set. Those beyond the tolerance are coloured and bold."""
    axes = figure(title, rows=len(names), size=(10, 5.6), sharex=True)
    for ax, name in zip(axes, names):
        table = entries[entries["dataset"] == name]
        table = table.assign(
            difference=(100 * (table["ours"] - table["paper"])).round(6),
            place=table.groupby(["method", "folds", "n_classifiers"], sort=False).ngroup(),
        )
        differences = (
            table.pivot(index="max_depth", columns="place", values="difference").loc[DEPTHS].to_numpy()
        )
        misses = np.abs(differences) > tolerance
        _draw_differences(ax, differences, misses)
        columns = table.drop_duplicates("place").sort_values("place")
        labels = [f"{column.folds}\n{column.n_classifiers}" for column in columns.itertuples()]
        ax.set_xticks(columns["place"], labels, size=10)
        for method, places in columns.groupby("method")["place"]:
            ax.axvline(places.max() + 0.5, color=INK, linewidth=1)
            ax.text(places.to_numpy().mean(), -0.65, METHODS[str(method)], ha="center")
        words = f"{name}: ours minus the paper's, in points; {misses.sum()} differ by more than {tolerance:g}"
        ax.set_title(words, pad=22)
    axes[-1].set_xlabel("folds (upper number) and trees (lower)")


def _draw_differences(ax: Axes, differences: np.ndarray, misses: np.ndarray) -> None:
    shades = LinearSegmentedColormap.from_list("differences", [SKY, "white", ORANGE])
    strength = np.where(misses, np.sign(differences) * (0.4 + np.abs(differences) / 30), 0)
    ax.imshow(strength, cmap=shades, vmin=-1, vmax=1, aspect="auto", interpolation="nearest")
    for (down, across), difference in np.ndenumerate(differences):
        style = {"weight": "bold", "color": INK} if misses[down, across] else {"color": GREY}
        words = str(round(difference)).replace("-", "−")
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
    ax.yaxis.set_major_formatter(FuncFormatter(percent_tick))


def growth(
    scores: dict[str, pd.DataFrame], sizes: list[int], baselines: dict[str, float], title: str
) -> None:
    """Mean accuracy for each number of trees, with the baseline where it is close enough to show."""
    axes = figure(title, columns=len(scores), size=(11, 4))
    for ax, (name, table) in zip(axes, scores.items()):
        means = table.mean() / 100
        for method, (colour, marker) in METHOD_LOOKS.items():
            curve = [means[f"{method} {size}"] for size in sizes]
            ax.plot(sizes, curve, color=colour, marker=marker, label=method)
        ax.axhline(means["one tree"], color=INK, linewidth=1, label="one tree")
        low = means.drop("depth 5").min() - 0.01
        ax.axhline(baselines[name], color=GREY, linestyle="--", linewidth=1, label="baseline")
        ax.set(title=f"{name}\nbaseline {baselines[name]:.0%}", xlabel="trees", xticks=sizes)
        ax.set_ylim(low, min(1, means.max() + 0.01))
        ax.yaxis.set_major_formatter(FuncFormatter(percent_tick))
    axes[0].set_ylabel("accuracy")
    legend_beside(axes[-1])


def verdicts(
    scores: dict[str, pd.DataFrame],
    pairs: list[tuple[str, str]],
    interval: Callable,
    verdict: Callable,
    *,
    margin: float,
    title: str,
) -> None:
    """A panel for each pair of classifiers: the first's lead on each data set, and the reader's verdict."""
    columns = min(2, len(pairs))
    rows = len(pairs) // columns
    size = (4.5 + 3 * columns, 1.2 + 2.2 * rows)
    axes = np.ravel(np.array(figure(title, columns=columns, rows=rows, size=size, sharex=True, sharey=True)))
    for ax, (first, second) in zip(axes, pairs):
        ax.axvspan(-margin, margin, color=PALE, alpha=0.5)
        ax.axvline(0, color=GREY, linewidth=1)
        for height, table in enumerate(scores.values()):
            d = (table[first] - table[second]).to_numpy()
            low, high = interval(d)
            ax.hlines(height, low, high, color=BLUE, linewidth=2)
            ax.plot(d.mean(), height, "o", color=BLUE)
            words = f"{d.mean():+.1f} {verdict(low, high, margin)}".replace("-", "−")
            ax.text(1.02, height, words, transform=ax.get_yaxis_transform(), va="center")
        ax.set_yticks(range(len(scores)), list(scores))
        ax.set(title=f"{first} minus {second}", ylim=(len(scores) - 0.5, -0.5))
    for ax in axes[-columns:]:
        ax.set_xlabel("lead in points (grey band: the margin)")
