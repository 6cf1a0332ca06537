"""Figures and explorers for lesson 09.

The lesson's trees are dictionaries. Each node has its class `counts`. One that is no leaf also has the
`column` that it tests, and its `branches` by value. Lesson 10 adds a `threshold`, whose branches are "left"
and "right".
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from classifierlab.plots.explorer import Explorer, choice, slider, stepper
from classifierlab.plots.plane import draw_points, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, Look, figure, looks, tint
from classifierlab.plots.tree import draw_tree, show_tree
from classifierlab.trees import CustomTree, Sample, Split

LEGIBLE_LEAVES = 9  # the contest folds a tree that has more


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


def draw_subsets(ax: Axes, counts: pd.DataFrame, look: dict[Any, Look], abreast: int = 2) -> None:
    """A stack of markers for each branch of `counts[branch, class]`, one marker to a row."""
    points, labels = [], []
    for place, branch in enumerate(counts.to_numpy(int)):
        for i, label in enumerate(np.repeat(counts.columns, branch)):
            points.append((place + 0.6 * ((i % abreast + 0.5) / abreast - 0.5), i // abreast))
            labels.append(label)
    draw_points(ax, points, labels, size=130, look={label: look[label] for label in look if label in labels})
    # Every name takes two lines, so that an explorer's fixed layout has room for the long ones.
    names = [name.replace("-", "-\n") if "-" in name else f"{name}\n" for name in map(str, counts.index)]
    ax.set_xticks(range(len(counts)), names, size=11)
    ax.set(xlim=(-0.5, len(counts) - 0.5), ylim=(-0.7, max(4, *(up + 1 for _, up in points))), yticks=[])
    ax.spines["left"].set_visible(False)


def subsets(X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """How each attribute would sort the rows."""
    axes = figure(title, X.shape[1], size=(10, 3), width_ratios=X.nunique(), gridspec_kw={"wspace": 0.12})
    for ax, name in zip(axes, X):
        draw_subsets(ax, pd.crosstab(X[name], y), looks(y))
        ax.set_title(f"{name}?", loc="center")
    legend_beside(ax)


def _draw_curve(ax: Axes, entropy: Callable) -> None:
    yes = np.arange(101)
    ax.plot(yes / 100, [entropy(np.array([n, 100 - n])) for n in yes], color=GREY)
    ax.set(xlabel="share of yes in the set", ylabel="entropy (bits)", xlim=(-0.04, 1.04), ylim=(-0.05, 1.15))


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


def entropy_left(
    entropy: Callable, information_gain: Callable, X: pd.DataFrame, y: pd.Series, title: str
) -> None:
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
        ax.set(xlim=(0, 1), title=f"{name}?\ngain {information_gain(counts.to_numpy()):.3f}")
    axes[0].set_ylabel("entropy (bits)")
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2, frameon=False)


def gain_explorer(entropy: Callable, information_gain: Callable, yes: int, no: int) -> Explorer:
    """Deal the rows into two subsets, and see the gain as the gap between the entropy curve and a chord."""
    total = np.array([yes, no])

    def draw(axes: np.ndarray, yes_left: int, no_left: int) -> str:
        heaps, curve = axes
        counts = np.array([[yes_left, no_left], total - [yes_left, no_left]])
        table = pd.DataFrame(counts, index=["left", "right"], columns=["yes", "no"])
        draw_subsets(heaps, table, looks(table.columns), abreast=3)
        heaps.set_ylim(-0.7, total.sum() / 3 + 1.5)
        heaps.legend(loc="upper center", ncols=2, frameon=False)
        before, gain = entropy(total), round(information_gain(counts), 10) + 0.0
        ends = np.array([(subset[0] / subset.sum(), entropy(subset)) for subset in counts if subset.any()])
        _draw_curve(curve, entropy)
        curve.plot(*ends.T, "o--", color=INK, linewidth=1.2, label="the two subsets")
        curve.plot([yes / total.sum()] * 2, [before, before - gain], "_-", color=RED, lw=3, label="the gain")
        curve.set_ylim(-0.05, 1.25)
        curve.legend(loc="upper center", ncols=2, frameon=False)
        curve.set_title(f"Gain: {gain:.3f} bits")
        if not np.isfinite([before, gain]).all():
            return "Your functions give no number here. Does `entropy` skip a count of 0?"
        return (
            f"Entropy before: {before:.3f} bits. After, on average: {round(before - gain, 3) + 0.0:.3f} bits."
        )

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
    result = "You win!" if yours < greedy else "A draw." if yours == greedy else "ID3 wins."
    return f"Finished: your tree has {yours} leaves, and ID3's has {greedy}. {result}"


def contest(information_gain: Callable, tables: dict[str, tuple], opening: str) -> Explorer:
    """Choose every test of a tree, against a player who always takes the highest `information_gain`.

    `tables` has named pairs of rows and labels. On the first, the move `opening` has been made already.
    """
    table, question = choice("table", tables), choice("ask about", [opening])
    moves: dict[str, list[str]] = {name: [] for name in tables} | {table.value: [opening]}

    def gain(sample: Sample, name: str) -> float:
        table = sample.count_table(name)
        return round(information_gain(table[table.any(axis=1)]), 10) + 0.0

    def greedy(sample: Sample) -> Split | None:
        gains = {name: gain(sample, name) for name in _useful(sample)}
        return sample.split_on(max(gains, key=gains.__getitem__)) if gains else None

    @cache
    def par(name: str) -> int:
        return CustomTree(greedy).fit(*tables[name]).n_leaves_

    def draw(axes: np.ndarray, name: str, attribute: str | None) -> str:
        (preview, drawing), (X, y) = axes, tables[name]
        tree, waiting = _grow_by_hand(X, y, moves[name])
        draw_tree(drawing, tree, X.iloc[waiting[0].rows[0]] if waiting else None, LEGIBLE_LEAVES)
        drawing.set_title(f"Your leaves: {tree.n_leaves_}. ID3 finishes with {par(name)}")
        preview.set_visible(bool(waiting))
        options = _useful(waiting[0]) if waiting else []
        if list(question.options) != options:
            question.options = options
        if not waiting:
            return _verdict(tree.n_leaves_, par(name))

        question.value = attribute = attribute if attribute in options else options[0]
        rows = waiting[0].rows
        draw_subsets(preview, pd.crosstab(X[attribute].iloc[rows], y.iloc[rows]), looks(y))
        preview.set_ylim(-0.7, 6.5)
        preview.legend(loc="upper center", ncols=3, frameon=False, handletextpad=0, columnspacing=0.6)
        preview.set_title(f"{attribute}? Gain {gain(waiting[0], attribute):.3f}")
        return (
            f"The leaf at the end of the red path has {len(rows)} mixed rows. Choose its test, and split it."
        )

    def play() -> None:
        if question.value is not None:
            moves[table.value].append(question.value)

    def undo() -> None:
        del moves[table.value][-1:]

    buttons = {"Split": play, "Undo": undo, "Start again": lambda: moves[table.value].clear()}
    controls = {"name": table, "attribute": question}
    return Explorer(draw, controls, columns=2, widths=[2, 5], size=(10, 4.6), buttons=buttons)


def _calls(node: dict, names: pd.Index, rows: str = "all rows", depth: int = 0) -> Iterator[tuple]:
    """(depth, which rows, node) for the call that made each node, in the order in which the calls start."""
    yield depth, rows, node
    for value, child in node.get("branches", {}).items():
        yield from _calls(child, names, f"{names[node['column']]} = {value}", depth + 1)


def _stacks(depths: list[int]) -> Iterator[tuple[list[int], int]]:
    """After each start or return: the calls that have not returned, and how many calls have started."""
    stack: list[int] = []
    for call, depth in enumerate([*depths, 0]):
        while len(stack) > depth:
            stack = stack[:-1]
            yield stack, call
        if call < len(depths):
            stack = [*stack, call]
            yield stack, call + 1


def _draw_line(ax: Axes, height: int, depth: int, left: str, right: str, colour: np.ndarray) -> None:
    """One line of an indented outline, on axes that are 20 wide."""
    ax.barh(height, 20 - depth, 0.88, left=depth, color=colour)
    ax.text(depth + 0.2, height, left, va="center", size=11.5)
    ax.text(19.8, height, right, va="center", ha="right", size=11.5)


def call_explorer(id3: Callable, tables: dict[str, tuple]) -> Explorer:
    """Step through the calls that build the tree which the reader's `id3` returns."""
    step = stepper("step", last=16, value=6, first=1)

    @cache
    def calls_for(name: str) -> list[tuple]:
        X, y = tables[name]
        return list(_calls(id3(X.to_numpy(), y.to_numpy()), X.columns))

    def draw(ax: Axes, name: str, at: int) -> str:
        calls, names = calls_for(name), tables[name][0].columns
        stacks = [([], 0), *_stacks([depth for depth, _, _ in calls])]
        step.max = len(stacks) - 1
        (before, _), (stack, started) = stacks[step.value - 1 : step.value + 1]
        for call, (depth, rows, node) in enumerate(calls[:started]):
            made = f"a test on {names[node['column']]}" if "column" in node else "a leaf"
            state, colour = f"returned {made}", GREY
            if call in stack:
                state, colour = ("running", RED) if call == stack[-1] else ("waiting", BLUE)
            counts = ", ".join(f"{n} {label}" for label, n in node["counts"].items())
            _draw_line(ax, call, depth, f"call {call + 1}:  {rows}  ({counts})", state, tint(colour, 0.2))
        ax.set(xlim=(0, 20), ylim=(max(len(calls), 8) - 0.5, -0.6))
        ax.set_axis_off()
        if not stack:
            return f"Call 1 returns the whole tree. Calls made: {len(calls)}, one for each node."
        if len(stack) < len(before):
            return f"Call {before[-1] + 1} returns its node. Call {stack[-1] + 1} stores it, and goes on."
        node = calls[stack[-1]][2]
        if "column" in node:
            return (
                f"Call {started} starts. It chooses {names[node['column']]}, and makes a call for each value."
            )
        return f"Call {started} starts. It chooses no attribute, so its node is a leaf."

    return Explorer(draw, {"name": choice("table", tables), "at": step}, size=(9, 4))


def as_model(root: dict, X: pd.DataFrame, y: Any) -> CustomTree:
    """The library's tree with the tests of a lesson's tree, and with the counts of these rows."""
    values = X.to_numpy()

    def choose(sample: Sample) -> Split | None:
        node, row = root, values[sample.rows[0]]
        for _ in sample.path:
            branch = row[node["column"]]
            if "threshold" in node:
                branch = "left" if branch <= node["threshold"] else "right"
            node = node["branches"].get(branch) or {}
        if "column" not in node:
            return None
        return sample.split_on(X.columns[node["column"]], threshold=node.get("threshold"))

    return CustomTree(choose).fit(X, y)


def tree(root: dict, X: pd.DataFrame, y: Any, title: str, row: Any = None, max_leaves: int = 20) -> None:
    """A lesson's tree, grown on these rows, and perhaps one row's path. Beyond `max_leaves`, it folds."""
    show_tree(as_model(root, X, y), title, row, max_leaves)


def _key_lines(node: dict, names: pd.Index, depth: int = 0) -> Iterator[tuple[int, str, Any]]:
    """(depth, condition, answer) for each line of a key. Leaves with one parent and answer share a line."""
    leaves: dict[Any, list[str]] = {}
    for value, child in node.get("branches", {}).items():
        if "column" not in child:
            leaves.setdefault(max(child["counts"], key=child["counts"].get), []).append(str(value))
    for answer, values in sorted(leaves.items()):
        yield depth, f"{names[node['column']]}: {', '.join(sorted(values))}", answer
    for value, child in node.get("branches", {}).items():
        if "column" in child:
            yield depth, f"{names[node['column']]}: {value}", None
            yield from _key_lines(child, names, depth + 1)


def field_key(root: dict, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """One of the lesson's trees, set out like the key of a field guide."""
    lines, look = list(_key_lines(root, X.columns)), looks(y)
    ax = figure(title, size=(8.5, 0.6 + 0.31 * len(lines)))
    for height, (depth, condition, answer) in enumerate(lines):
        if answer is None:
            _draw_line(ax, height, depth, condition, "go on ↓", tint(GREY, 0.1))
        else:
            _draw_line(ax, height, depth, condition, f"→ {answer}", tint(look[answer].colour, 0.25))
    ax.set(xlim=(0, 20), ylim=(len(lines) - 0.5, -0.6))
    ax.set_axis_off()


def tested(root: dict, names: Iterable[str]) -> list[str]:
    """The attributes that a tree tests, in sorted order."""
    columns = pd.Index(names)
    return sorted({columns[node["column"]] for *_, node in _calls(root, columns) if "column" in node})


def selection(gains: pd.Series, root: dict, title: str) -> None:
    """Every attribute's gain at the root, the highest first, with those that a tree uses picked out."""
    ax, ranked = figure(title, size=(10, 4.4)), gains.sort_values(ascending=False)
    used = tested(root, gains.index)
    ax.bar(ranked.index, ranked, color=[BLUE if name in used else PALE for name in ranked.index])
    ax.set_xticks(range(len(ranked)), ranked.index, rotation=45, ha="right", rotation_mode="anchor", size=11)
    for label in ax.get_xticklabels():
        label.set_fontweight("bold" if label.get_text() in used else "normal")
    ax.set(ylabel="gain at the root (bits)", xmargin=0.01)
    ax.legend(handles=[Patch(color=BLUE, label="in the tree"), Patch(color=PALE, label="never tested")])
