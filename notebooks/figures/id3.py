"""Figures and explorers for lesson 09.

The lesson's trees are dictionaries. Each node has an `answer`, and one that is no leaf has an attribute to
`ask` about and its `branches` by value.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import draw_points, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, Look, figure, looks, tint
from classifierlab.plots.tree import draw_tree, show_tree
from classifierlab.trees import CustomTree, Sample, Split


def sorted_by(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """For each column, a bar for each of its values, divided among the classes."""
    for ax, name in zip(figure(title, columns=X.shape[1], sharex=True), X):
        counts, start = pd.crosstab(X[name], y), 0
        for (label, look), hatch in zip(looks(y).items(), ["", "///"]):
            style = {"color": look.colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}
            ax.barh(counts.index, counts[label], left=start, label=label, **style)
            start += counts[label]
        ax.set(title=f"{name}?", xlabel="training rows")
        ax.invert_yaxis()
    legend_beside(ax)


def draw_piles(ax: Axes, counts: pd.DataFrame, look: dict[Any, Look], abreast: int = 2) -> None:
    """A heap of markers for each branch of `counts[branch, class]`, one marker to a row."""
    points, labels = [], []
    for place, branch in enumerate(counts.to_numpy(int)):
        for i, label in enumerate(np.repeat(counts.columns, branch)):
            points.append((place + 0.6 * ((i % abreast + 0.5) / abreast - 0.5), i // abreast))
            labels.append(label)
    draw_points(ax, points, labels, size=130, look=look)
    # Every name takes two lines, so that an explorer's fixed layout has room for the long ones.
    names = [name.replace("-", "-\n") if "-" in name else f"{name}\n" for name in map(str, counts.index)]
    ax.set_xticks(range(len(counts)), names, size=11)
    ax.set(xlim=(-0.5, len(counts) - 0.5), ylim=(-0.7, max(4, *(up + 1 for _, up in points))), yticks=[])
    ax.spines["left"].set_visible(False)


def piles(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """How each attribute would sort the rows."""
    axes = figure(title, X.shape[1], size=(10, 3), width_ratios=X.nunique(), gridspec_kw={"wspace": 0.12})
    for ax, name in zip(axes, X):
        draw_piles(ax, pd.crosstab(X[name], y), looks(y))
        ax.set_title(f"{name}?", loc="center")
    legend_beside(ax)


def _draw_curve(ax: Axes, entropy: Callable) -> None:
    shares = np.linspace(0, 1, 101)
    ax.plot(shares, [entropy(np.array([p, 1 - p])) for p in shares], color=GREY)
    ax.set(xlabel="share of yes in the pile", ylabel="entropy (bits)", xlim=(-0.04, 1.04), ylim=(-0.05, 1.15))


def entropy_curve(entropy: Callable, counts: list[tuple[int, int]], title: str) -> None:
    """The reader's `entropy` for every mixture of two classes, with some (yes, no) counts marked."""
    ax = figure(title, size=(7.5, 3.8))
    _draw_curve(ax, entropy)
    for yes, no in counts:
        point = yes / (yes + no), entropy(np.array([yes, no]))
        ax.plot(*point, "o", color=INK)
        side = 1 if 0.5 < point[0] < 1 or not yes else -1
        place = {"textcoords": "offset points", "ha": "left" if side > 0 else "right"}
        ax.annotate(f"{yes} yes, {no} no", point, (9 * side, 5), **place)


def entropy_left(entropy: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """Each branch as a block, as wide as its share of the rows and as high as its entropy."""
    before = entropy(y.value_counts().to_numpy())
    axes = figure(title, columns=X.shape[1], size=(10, 3.8), sharey=True)
    for ax, name in zip(axes, X):
        counts = pd.crosstab(X[name], y)
        widths = counts.sum(axis=1).to_numpy() / len(y)
        heights, centres = [entropy(branch) for branch in counts.to_numpy()], widths.cumsum() - widths / 2
        blocks = ax.bar(centres, heights, widths, color=PALE, edgecolor=GREY)
        for centre, block in zip(centres, blocks):
            ax.text(centre, 0.04, f"{block.get_height():.2f}", ha="center", size=11)
        ax.axhline(before, color=INK, linestyle="--", linewidth=1.2, label="before")
        ax.axhline(widths @ heights, color=RED, label="after, on average")
        ax.set_xticks(centres, counts.index, size=10)
        ax.set(xlim=(0, 1), title=f"{name}?\ngain {before - widths @ heights:.3f}")
    axes[0].set_ylabel("entropy (bits)")
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)


def gain_explorer(entropy: Callable, information_gain: Callable, yes: int, no: int) -> Explorer:
    """Deal the rows into two piles, and see the gain as the gap between the entropy curve and a chord."""
    total = np.array([yes, no])

    def draw(axes: np.ndarray, yes_left: int, no_left: int) -> str:
        heaps, curve = axes
        counts = np.array([[yes_left, no_left], total - [yes_left, no_left]])
        table = pd.DataFrame(counts, index=["left", "right"], columns=["yes", "no"])
        draw_piles(heaps, table, looks(table.columns), abreast=3)
        heaps.set_ylim(-0.7, total.sum() / 3 + 1.5)
        heaps.legend(loc="upper center", ncols=2, frameon=False)
        before, gain = entropy(total), round(information_gain(counts), 10) + 0.0
        ends = np.array([(pile[0] / pile.sum(), entropy(pile)) for pile in counts if pile.any()])
        _draw_curve(curve, entropy)
        curve.plot(*ends.T, "o--", color=INK, linewidth=1.2, label="the two piles")
        curve.plot([yes / total.sum()] * 2, [before, before - gain], "_-", color=RED, lw=3, label="the gain")
        curve.set_ylim(-0.05, 1.25)
        curve.legend(loc="upper center", ncols=2, frameon=False)
        curve.set_title(f"Gain: {gain:.3f} bits")
        return f"Entropy before: {before:.3f} bits. After, on average: {abs(before - gain):.3f} bits."

    controls = {"yes_left": slider("yes days on the left", 0, yes, 2)}
    controls["no_left"] = slider("no days on the left", 0, no, 4)
    return Explorer(draw, controls, columns=2, widths=[2, 3], size=(9, 3.8))


def _useful(sample: Sample) -> list[str]:
    """The attributes that would divide these rows."""
    return [name for name in sample.unused if len(np.unique(sample.values(name))) > 1]


def _grow_by_hand(X: pd.DataFrame, y: pd.Series, moves: list[str]) -> tuple[CustomTree, list[Sample]]:
    """Use up the moves, node by node in reading order. Also return the nodes that still need one."""
    unplayed, waiting = moves.copy(), []

    def choose(sample: Sample) -> Split | None:
        if not _useful(sample):
            return None
        if unplayed:
            return sample.split_on(unplayed.pop(0))
        waiting.append(sample)
        return None

    return CustomTree(choose).fit(X, y), waiting


def _verdict(yours: int, greedy: int) -> str:
    result = "You win!" if yours < greedy else "A draw." if yours == greedy else "The greedy player wins."
    return f"Finished: your tree has {yours} leaves, and the greedy player's has {greedy}. {result}"


def contest(information_gain: Callable, tables: dict[str, tuple], opening: str) -> Explorer:
    """Choose every test of a tree, against a player who always takes the highest `information_gain`.

    `tables` has named pairs of rows and labels. On the first, the move `opening` has been made already.
    """
    table, question = choice("table", tables), choice("ask about", [opening])
    moves: dict[str, list[str]] = {name: [] for name in tables} | {table.value: [opening]}

    def greedy(sample: Sample) -> Split | None:
        gains = {name: round(information_gain(sample.count_table(name)), 10) for name in _useful(sample)}
        return sample.split_on(max(gains, key=gains.__getitem__)) if gains else None

    @cache
    def par(name: str) -> int:
        return CustomTree(greedy).fit(*tables[name]).n_leaves_

    def draw(axes: np.ndarray, name: str, attribute: str | None) -> str:
        (preview, drawing), (X, y) = axes, tables[name]
        tree, waiting = _grow_by_hand(X, y, moves[name])
        draw_tree(drawing, tree, X.iloc[waiting[0].rows[0]] if waiting else None)
        drawing.set_title(f"Your leaves: {tree.n_leaves_}. The greedy player finishes with {par(name)}")
        preview.set_visible(bool(waiting))
        options = _useful(waiting[0]) if waiting else []
        if list(question.options) != options:
            question.options = options
        if not waiting:
            return _verdict(tree.n_leaves_, par(name))

        question.value = attribute = attribute if attribute in options else options[0]
        rows = waiting[0].rows
        draw_piles(preview, pd.crosstab(X[attribute].iloc[rows], y.iloc[rows]), looks(y))
        preview.set_ylim(-0.7, 6.5)
        preview.legend(loc="upper center", ncols=3, frameon=False, handletextpad=0, columnspacing=0.6)
        preview.set_title(f"{attribute}? Gain {abs(information_gain(waiting[0].count_table(attribute))):.3f}")
        return f"The last red node holds {len(rows)} rows of mixed classes. Choose its question; press Split."

    def play() -> None:
        if question.value is not None:
            moves[table.value].append(question.value)

    def undo() -> None:
        del moves[table.value][-1:]

    buttons = {"Split": play, "Undo": undo, "Start again": lambda: moves[table.value].clear()}
    controls = {"name": table, "attribute": question}
    return Explorer(draw, controls, columns=2, widths=[2, 5], size=(10, 4.6), buttons=buttons)


def tree(root: dict, X: pd.DataFrame, y: pd.Series, title: str, row: Any = None) -> None:
    """One of the lesson's trees, with the counts of these rows in its nodes, and perhaps one row's path."""

    def choose(sample: Sample) -> Split | None:
        node, first = root, X.iloc[sample.rows[0]]
        for _ in sample.path:
            node = node["branches"][first[node["ask"]]]
        return sample.split_on(node["ask"]) if "ask" in node else None

    show_tree(CustomTree(choose).fit(X, y), title, row)


def _key_lines(node: dict, depth: int = 0) -> Iterator[tuple[int, str, Any]]:
    """(depth, condition, answer) for each line of a key. Leaves with one parent and answer share a line."""
    leaves: dict[Any, list[str]] = {}
    for value, child in node.get("branches", {}).items():
        if "ask" not in child:
            leaves.setdefault(child["answer"], []).append(str(value))
    for answer, values in sorted(leaves.items()):
        yield depth, f"{node['ask']}: {', '.join(sorted(values))}", answer
    for value, child in node.get("branches", {}).items():
        if "ask" in child:
            yield depth, f"{node['ask']}: {value}", None
            yield from _key_lines(child, depth + 1)


def field_key(root: dict, y: pd.Series, title: str) -> None:
    """One of the lesson's trees, set out like the key of a field guide."""
    lines, look = list(_key_lines(root)), looks(y)
    ax = figure(title, size=(8.5, 0.6 + 0.31 * len(lines)))
    for height, (depth, condition, answer) in enumerate(lines):
        colour = tint(GREY if answer is None else look[answer].colour, 0.1 if answer is None else 0.25)
        ax.barh(height, 20 - depth, 0.88, left=depth, color=colour)
        ax.text(depth + 0.2, height, condition, va="center")
        ax.text(19.8, height, "go on ↓" if answer is None else f"→ {answer}", va="center", ha="right")
    ax.set(xlim=(0, 20), ylim=(len(lines) - 0.5, -0.6))
    ax.set_axis_off()


def selection(gains: pd.Series, used: list[str], title: str) -> None:
    """Every attribute's gain at the root, the highest first, with those that a tree uses picked out."""
    ax, ranked = figure(title, size=(10, 4.4)), gains.sort_values(ascending=False)
    ax.bar(ranked.index, ranked, color=[BLUE if name in used else PALE for name in ranked.index])
    ax.set_xticks(range(len(ranked)), ranked.index, rotation=45, ha="right", rotation_mode="anchor", size=11)
    for label in ax.get_xticklabels():
        label.set_fontweight("bold" if label.get_text() in used else "normal")
    ax.set(ylabel="gain at the root (bits)", xmargin=0.01)
    ax.legend(handles=[Patch(color=BLUE, label="in the tree"), Patch(color=PALE, label="never asked")])
