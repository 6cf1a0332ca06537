"""Pictures for lesson 20: the credit table, shuffled labels, two leaks, and errors by group."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from classifierlab.evaluation import wilson_interval
from classifierlab.plots.explorer import Explorer, choice, switch
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, axis_name, figure, looks, tint


def by_class(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A small panel for each attribute, with a bar for each value or band, divided by class."""
    look, axes = looks(y), figure(title, columns=5, rows=-(-X.shape[1] // 5))
    for ax, (name, column) in zip(axes, X.items()):
        banded = column.dtype.kind == "f" and column.nunique() > 8
        values = pd.Categorical(pd.cut(column, 8) if banded else column)
        top = np.zeros(len(values.categories))
        for label, (colour, _) in look.items():
            counts = np.bincount(values.codes[y == label], minlength=len(top))
            ax.bar(range(len(top)), counts, 1 if banded else 0.8, bottom=top, color=colour, label=label)
            top = top + counts
        ax.set_title(axis_name(name), size=11)
        ax.set_axis_off()
    canvas = axes[0].figure
    canvas.legend(*axes[0].get_legend_handles_labels(), loc="outside lower right", ncols=2, frameon=False)
    canvas.supxlabel("Across: the categories, or the numbers from low to high. Up: rows.", size=11, x=0.3)


def permutation_tests(
    real: dict[str, float], shuffled: dict[str, np.ndarray], p_value: Callable, baseline: float, title: str
) -> None:
    """A line for each study: a dot for each score on shuffled labels, and a diamond for the real score."""
    ax = figure(title, size=(8.5, 3.2))
    for place, (name, scores) in enumerate(shuffled.items()):
        heights = place + np.linspace(-0.2, 0.2, len(scores))
        (dots,) = ax.plot(scores, heights, "o", color=BLUE, alpha=0.6)
        (diamond,) = ax.plot(real[name], place, "D", color=RED, markersize=10)
    line = ax.axvline(baseline, color=GREY, linestyle="--")
    names = [f"{name}\np = {p_value(real[name], scores):.2f}" for name, scores in shuffled.items()]
    ax.set(yticks=range(len(names)), yticklabels=names, ylim=(len(names) - 0.5, -0.5))
    ax.set(xlabel="cross-validated accuracy")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend([dots, diamond, line], ["shuffled labels", "real labels", "baseline"], loc="upper right")


def dealt(names: np.ndarray, folds: np.ndarray, title: str) -> None:
    """The rows as cards, a line for each fold. A card whose name is also in another fold is marked."""
    ax = figure(title, size=(7.5, 2.9))
    for fold in np.unique(folds):
        hand = names[folds == fold]
        for place, name in enumerate(hand):
            twin = name in names[folds != fold]
            fill, edge, width = (tint(RED), RED, 2.5) if twin else ("white", GREY, 1)
            box = {"boxstyle": "round,pad=0.45", "fc": fill, "ec": edge, "lw": width}
            ax.text(place, fold, name, size=16, family="monospace", ha="center", va="center", bbox=box)
        seen = np.isin(hand, names[folds != fold]).sum()
        ax.text(-0.7, fold, f"fold {fold}", ha="right", va="center")
        ax.text(len(hand) - 0.3, fold, f"{seen} of {len(hand)} have a twin in training", va="center")
    ax.set(xlim=(-1.8, np.bincount(folds).max() + 4), ylim=(folds.max() + 0.5, -0.5))
    ax.set_axis_off()


def label_read_back(tables: dict[str, pd.DataFrame], y: pd.Series, title: str) -> None:
    """For each table, each class along the weighted sum of columns that comes closest to a 0/1 label."""
    axes, look = figure(title, columns=len(tables), size=(10, 3.4), sharex=True), looks(y)
    is_first = (y == next(iter(look))).to_numpy(dtype=float)
    for ax, (name, table) in zip(axes, tables.items()):
        sums = table @ np.linalg.lstsq(table, is_first - is_first.mean())[0] + is_first.mean()
        for (label, (colour, _)), hatch in zip(look.items(), ["///", ""]):
            style = {"facecolor": (colour, 0.4), "edgecolor": colour, "hatch": hatch, "label": label}
            ax.hist(sums[y == label], np.linspace(-0.5, 1.5, 41), histtype="stepfilled", **style)
        ax.set(title=name, xlabel="the best weighted sum of the components", ylabel="applicants")
    legend_beside(axes[-1])


def _draw_answers(ax: Axes, right: np.ndarray, twin: np.ndarray) -> None:
    """A mark for each answer, in two blocks with the errors last."""
    across, line = 45, 0.0
    for name, block in [("with a twin in training", right[twin]), ("without a twin", right[~twin])]:
        score = f": {block.mean():.0%} right" if len(block) else ""
        ax.text(-0.4, line, f"{len(block)} test rows {name}{score}", va="center")
        down, along = np.divmod(np.arange(len(block)), across)
        hit = np.arange(len(block)) < block.sum()
        ax.plot(along[hit], line + 1.5 + down[hit], "o", color=PALE, mec=GREY, mew=0.5, markersize=6)
        ax.plot(along[~hit], line + 1.5 + down[~hit], "X", color=RED, mew=0, markersize=8)
        line += 3.2 + down.max(initial=0)
    ax.set(xlim=(-1, across), ylim=(max(line - 1, 17), -1))
    ax.set_axis_off()


def leak_explorer(experiment: Callable, has_twin: Callable, table: pd.DataFrame) -> Explorer:
    """The lesson's `experiment`, with each leak on a control of its own."""

    sizes = {"no resampling": 0, "50%": 0.5, "100%": 1, "150%": 1.5, "200%": 2, "300%": 3}

    @cache
    def outcome(size: float, bug: bool, shuffle: bool, by_group: bool) -> tuple:
        ids, result = experiment(table, size, bug, shuffle, by_group)
        return result, np.asarray(has_twin(ids, result.folds), dtype=bool)

    def draw(axes: np.ndarray, sample: str, folds: str, bug: bool, shuffle: bool) -> str:
        result, twin = outcome(sizes[sample], bug, shuffle, folds == "by applicant")
        _draw_answers(axes[0], result.right, twin)
        bars = axes[1].bar([0, 1], [result.baseline, result.accuracy], 0.7, color=[GREY, BLUE])
        axes[1].bar_label(bars, fmt="{:.0%}", padding=3)
        axes[1].set(ylim=(0, 1.1), ylabel="accuracy", xticks=[0, 1], xticklabels=["baseline", "reported"])
        axes[1].yaxis.set_major_formatter(PercentFormatter(1))
        return (
            f"With the class {'among the inputs' if bug else 'left out'}, C4.5 reports "
            f"{result.accuracy:.0%} on "
            f"{'shuffled' if shuffle else 'the real'} labels. {twin.mean():.0%} of the test rows have a twin "
            "in training. Each cross is a wrong answer."
        )

    controls = {
        "sample": choice("sample", sizes, 3),
        "folds": choice("folds", ["by row", "by applicant"]),
        "bug": switch("class among the inputs"),
        "shuffle": switch("shuffle the labels", True),
    }
    return Explorer(draw, controls, columns=2, widths=[3.6, 1], size=(10, 3.8))


def errors_by_group(is_bad: np.ndarray, refused: np.ndarray, groups: dict, title: str) -> None:
    """Both kinds of error in each group, with Wilson's intervals. `groups` maps names to masks of rows."""
    axes = figure(title, columns=2, size=(10, 3.4), sharex=True, sharey=True)
    for ax, name, among in zip(axes, ["good payers refused", "bad payers given a loan"], [~is_bad, is_bad]):
        for place, member in enumerate(groups.values()):
            wrong = (refused != is_bad)[among & member]
            ax.plot(wilson_interval(wrong.mean(), len(wrong)), [place, place], color=GREY)
            ax.plot(wrong.mean(), place, "o", color=INK)
            ax.text(wrong.mean(), place - 0.2, f"{wrong.mean():.0%} of {len(wrong)}", ha="center", size=11)
        ax.set(title=name, xlabel="share, with its 95% interval", xlim=(0, 0.85))
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    axes[0].set(yticks=range(len(groups)), yticklabels=list(groups), ylim=(len(groups) - 0.5, -0.7))
