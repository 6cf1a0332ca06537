"""Figures and explorers for lesson 19. Class 0 is good, and class 1 is bad."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, looks, tint
from classifierlab.symbolic import effective_size
from classifierlab.symbolic.cells import as_plain
from classifierlab.symbolic.measures import ichino_yaguchi

from .symbolic_trials import disagreement, make_split

CLASSES = ["good", "bad"]
LOOKS = looks(CLASSES)


def _draw_intervals(
    ax: Axes, amounts: pd.Series, y: np.ndarray, strong: np.ndarray, notes: list[str]
) -> None:
    """A bar for each object, pale unless it is `strong`, with a note beside it."""
    for place, (cell, label, note) in enumerate(zip(amounts, y, notes)):
        colour = LOOKS[CLASSES[label]].colour
        ax.barh(place, cell.length, 0.6, cell.left, color=colour if strong[place] else tint(colour, 0.3))
        ax.annotate(note, (cell.right, place), (5, 0), textcoords="offset points", va="center", size=11)
    ax.set_yticks(range(len(y)), [f"{name}: {CLASSES[label]}" for name, label in zip(amounts.index, y)])
    ax.set(xlim=(-0.5, 22.5), xticks=range(0, 21, 2), ylim=(len(y) - 0.4, -0.6), xlabel="amount (thousands)")


def _draw_query(ax: Axes, amounts: pd.Series, y: np.ndarray, query: tuple, k: int) -> tuple:
    """The query as a band behind the objects. Returns its neighbours' distances and classes."""
    distances = np.array([ichino_yaguchi(query, as_plain(cell)) for cell in amounts], dtype=float)
    rows = np.argsort(distances, kind="stable")[:k]
    ax.axvspan(*query, color=PALE, zorder=0)
    for end in query:  # lines, so that an interval of length 0 shows too
        ax.axvline(end, color=GREY, linestyle="--", linewidth=1.5, zorder=0)
    _draw_intervals(ax, amounts, y, np.isin(range(len(y)), rows), [f"d = {d:g}" for d in distances])
    return distances[rows], y[rows]


def neighbours(amounts: pd.Series, y: np.ndarray, query: tuple, k: int, title: str) -> None:
    """Objects of one interval each, with their distances from a query. Its k neighbours stand out."""
    _draw_query(figure(title, size=(7.5, 3.5)), amounts, y, query, k)


def vote_explorer(
    class_scores: Callable, distance_weights: Callable, amounts: pd.Series, y: np.ndarray
) -> Explorer:
    """Move a query, and compare the reader's `class_scores` with the two votes of lesson 05."""

    def draw(axes: np.ndarray, left: float, length: int, k: int) -> str:
        line, votes = axes
        near, classes = _draw_query(line, amounts, y, (left, left + length), k)
        line.set_title(f"The query is [{left:g}, {left + length:g}]")
        rules = {
            "majority": np.bincount(classes, minlength=2),
            "1/d": np.bincount(classes, distance_weights(near, 1), minlength=2),
            "class_scores": np.asarray(class_scores(near, classes, 2)),
        }
        bad = np.array([scores[1] / scores.sum() for scores in rules.values()])
        for name, bottom, height in [("bad", 0, bad), ("good", bad, 1 - bad)]:
            bars = votes.bar(range(3), height, 0.7, bottom, color=tint(LOOKS[name].colour, 0.55))
            labels = [f"{name}\n{share:.0%}" if share > 0.17 else "" for share in height]
            votes.bar_label(bars, labels, label_type="center", size=11)
        votes.axhline(0.5, color=INK, linestyle=":", linewidth=1)
        votes.set(ylim=(0, 1), yticks=[0, 0.5, 1], yticklabels=["0", "½", "1"], title="Share of the vote")
        votes.set_xticks(range(3), list(rules))
        said = ["a tie" if np.isclose(share, 0.5) else CLASSES[int(share > 0.5)] for share in bad]
        return f"The majority says {said[0]}, 1/d says {said[1]}, and class_scores says {said[2]}."

    controls = {
        "left": slider("low end", 0, 14, 6, 0.5),
        "length": slider("length", 0, 8, 4),
        "k": slider("k", 1, len(y), 3),
    }
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9.5, 3.7))


def one_round(amounts: pd.Series, y: np.ndarray, sample: np.ndarray, weights: np.ndarray, title: str) -> None:
    """How often each object was drawn, and its weight after the round."""
    line, bars = figure(title, columns=2, size=(9.5, 3.6), sharey=True, width_ratios=[3, 2])
    copies = np.bincount(sample, minlength=len(y))
    _draw_intervals(line, amounts, y, copies > 0, [f"drawn {n}×" if n else "not drawn" for n in copies])
    drawn = bars.barh(range(len(y)), weights, 0.6, color=[LOOKS[CLASSES[label]].colour for label in y])
    bars.bar_label(drawn, fmt="{:.2f}", padding=3, bbox={"color": "white", "pad": 0.5})
    bars.axvline(1 / len(y), color=GREY, linestyle="--", linewidth=1, label="before", zorder=0)
    bars.set(xlabel="weight after the round", xmargin=0.2)
    bars.legend(frameon=False)


def first_weights(named: dict[str, np.ndarray], title: str) -> None:
    """A panel for each named set of weights, heaviest first."""
    axes = figure(title, columns=len(named), size=(10, 3.6), sharey=True)
    for ax, (name, weights) in zip(axes, named.items()):
        ax.stairs(np.sort(weights)[::-1], fill=True, color=BLUE)
        ax.set_title(f"{name}: worth {effective_size(weights):.0f} objects")
        ax.set(xlabel="objects, heaviest first", ylabel="first weight")
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.label_outer()


def peeking_explorer(error_curves: Callable, starts: list[str], n_splits: int) -> Explorer:
    """`error_curves(split, start)`, with the lowest test error marked."""
    remembered = cache(error_curves)

    def draw(ax: Axes, split: int, start: str) -> str:
        training, test, single = remembered(split, start)
        members, best = np.arange(1, len(test) + 1), np.argmin(test)
        ax.plot(members, test, color=INK, label="boosting, test")
        ax.plot(members, training, color=GREY, linestyle=":", label="boosting, training")
        ax.axhline(single, color=BLUE, linestyle="--", linewidth=1.5, label="one kNN, test")
        ax.scatter(best + 1, test[best], 260, RED, marker="*", zorder=3, label="lowest test error")
        ax.set(xlabel="members in the vote, T", ylabel="error", xlim=(0, 51), ylim=(-0.02, 0.7))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set_title(f"Split {split}: the test error lies between {test.min():.0%} and {test.max():.0%}")
        legend_beside(ax)
        return (
            f"The lowest test error is {test[best]:.0%}, at T = {best + 1}. With all members it is "
            f"{test[-1]:.0%}, and one kNN has {single:.0%}."
        )

    controls = {
        "split": slider("split", 0, n_splits - 1, 0),
        "start": choice("first weights", starts),
    }
    return Explorer(draw, controls, size=(9, 3.9))


def members_explorer(boost_subspaces: Callable, staged_vote: Callable) -> Explorer:
    """Which test objects each boosted member gets wrong, and which their vote does."""

    def draw(ax: Axes, n_attributes: int, seed: int) -> str:
        split = make_split("segment", seed)
        answers, alphas = boost_subspaces(split.parts, split.y, n_attributes, 25, np.random.default_rng(seed))
        if not len(answers):
            return "No member was usable: each had a weighted error of 0, or of ½ or more."
        answers = np.array(answers)[:, len(split.y) :]
        wrong, vote_wrong = answers != split.y_test, staged_vote(answers, alphas)[-1] != split.y_test
        order, n = np.argsort(-wrong.sum(axis=0), kind="stable"), len(answers)
        rows = np.vstack([wrong, np.full((1, len(order)), np.nan), vote_wrong, vote_wrong])[:, order]
        across, down = np.arange(len(order) + 1) + 0.5, np.arange(n + 4) + 0.5
        ax.pcolormesh(across, down, rows, cmap=ListedColormap([PALE, RED]), vmin=0, vmax=1)
        ax.set_yticks([1, n, n + 2.5], ["member 1", f"member {n}", "their vote"])
        ax.set(xlabel="test objects, hardest first", ylim=(n + 3.5, 0.5))
        ax.set_title(
            f"Mistakes are coloured. Each member sees {n_attributes} of {len(split.parts)} attributes"
        )
        return (
            f"A member's test error is {wrong.mean():.0%} on average, and two members disagree on "
            f"{disagreement(answers):.0%} of the objects. Their vote's test error is {vote_wrong.mean():.0%}."
        )

    controls = {"n_attributes": slider("attributes", 1, 18, 18), "seed": slider("split", 0, 9, 0)}
    return Explorer(draw, controls, size=(8.5, 3.9))


def side_by_side(tables: dict[str, pd.DataFrame], title: str) -> None:
    """A panel of curves for each named table of shares of the test objects."""
    axes = figure(title, columns=len(tables), size=(10, 3.8), sharey=True)
    for ax, (name, table) in zip(axes, tables.items()):
        draw_curves(ax, table, "share of the test objects", percent=True)
        ax.set(title=name, xticks=table.index)
        ax.label_outer()
    axes[0].set_ylim(bottom=0)
    legend_beside(axes[-1])


def final_errors(results: dict[str, pd.DataFrame], title: str) -> None:
    """A panel of mean errors for each named table `[split, method]`. The last method stands out."""
    axes = figure(title, columns=len(results), size=(10, 3.6), sharey=True)
    for ax, (name, errors) in zip(axes, results.items()):
        bars = ax.barh(errors.columns, errors.mean(), 0.65, color=[GREY] * (errors.shape[1] - 1) + [BLUE])
        ax.bar_label(bars, fmt="{:.1%}", padding=3)
        ax.set(title=name, xlabel=f"mean test error on {len(errors)} splits", xlim=(0, 0.42))
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[0].invert_yaxis()
