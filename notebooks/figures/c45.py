"""Pictures for lesson 11: how C4.5 judges a test, and how it shares out a row that lacks a value."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.ticker import FormatStrFormatter, PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, switch
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, axis_name, figure, looks, tint


def missing_values(X: pd.DataFrame, title: str) -> None:
    """A table on its side, with the missing cells dark and the complete rows first."""
    missing = X.isna().to_numpy()
    incomplete = missing.any(axis=1)
    shades = (missing.astype(int) + incomplete[:, None])[np.argsort(incomplete, kind="stable")]
    ax = figure(title, size=(9.0, 3.0))
    palette = ListedColormap(np.array([tint(GREY, 0.1), tint(RED, 0.25), tint(INK, 1)]))
    extent = (0, len(X), X.shape[1] + 0.5, 0.5)
    ax.imshow(shades.T, cmap=palette, vmin=0, vmax=2, aspect="auto", interpolation="nearest", extent=extent)
    complete = len(X) - incomplete.sum()
    ax.text(complete / 2, 0, f"{complete} complete rows", ha="center")
    ax.text(
        (complete + len(X)) / 2,
        0,
        f"{incomplete.sum()} rows with a missing value (black)",
        ha="center",
        color=RED,
    )
    ax.set(xlabel="rows, the complete ones first", ylabel="attribute", yticks=[1, X.shape[1]])
    ax.set_title(" ")


def branches(tests: dict[str, dict[Any, Any]], y: np.ndarray, title: str) -> None:
    """For each named test, its branches side by side. A row is a block as wide as its weight there."""
    ax, look = figure(title, size=(9.0, 1.1 + 0.85 * len(tests))), looks(np.unique(y))
    for height, parts in enumerate(tests.values()):
        left = 0.0
        for name, part in parts.items():
            start, weights = left, np.asarray(part, dtype=float)
            for label, (colour, marker) in look.items():
                for weight in sorted(weights[(y == label) & (weights > 0)], reverse=True):
                    edge: dict = {"edgecolor": "white"} if weight == 1 else {"edgecolor": INK, "zorder": 2}
                    ax.barh(height, weight, 0.45, left, color=tint(colour, 0.45), **edge)
                    dot: dict = {"color": colour, "marker": marker, "label": label}
                    ax.scatter(left + weight / 2, height, 60 * weight**2, zorder=3, **dot)
                    left += weight
            ax.text((start + left) / 2, height + 0.28, str(name), ha="center", va="top", size=11)
            left += 0.5
    ax.set_yticks(range(len(tests)), list(tests))
    ax.set(xticks=[], ylim=(len(tests) - 0.35, -0.4))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    drawn = {dots.get_label(): dots for dots in reversed(ax.collections)}
    ax.legend(drawn.values(), drawn, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def rule_explorer(choose: Callable, tables: dict[str, pd.DataFrame]) -> Explorer:
    """Each table's tests by split information and gain, and the one that a rule picks."""
    rules: dict[str, Callable] = {
        "the highest gain": lambda gains, ratios: gains.argmax(),
        "the highest ratio": lambda gains, ratios: ratios.argmax(),
        "choose": choose,
    }

    def draw(ax: Any, data: str, rule: str) -> str:
        tests = tables[data]
        best = rules[rule](np.array(tests["gain"]), np.array(tests["ratio"]))
        right, top = 1.25 * tests["split information"].max(), 1.25 * tests["gain"].max()
        average = tests["gain"].mean()
        ax.axhspan(0, average, color=PALE, alpha=0.5, linewidth=0)
        ax.text(0.99 * right, average, "average gain", ha="right", va="bottom", color=GREY)
        ax.scatter(tests["split information"], tests["gain"], 36, color=BLUE, alpha=0.7, zorder=3)
        ax.set(xlim=(0, right), ylim=(0, top), xlabel="split information (bits)", ylabel="gain (bits)")
        ax.yaxis.set_major_formatter(FormatStrFormatter("%.2f"))  # as wide for every table
        ax.locator_params(axis="y", steps=[1, 5, 10], nbins=6)
        ax.set_title("Each dot is a test. The line's slope is the chosen test's gain ratio")
        if best is None:
            return f"Of {len(tests)} tests, {rule} picks none."
        name = tests.index[best]
        bits, gain, ratio = tests.loc[name, ["split information", "gain", "ratio"]]
        ax.plot([0, right], [0, ratio * right], color=RED, linewidth=1)
        ax.scatter(bits, gain, 220, facecolors="none", edgecolors=RED, linewidths=2, clip_on=False)
        pointer = {"arrowstyle": "-", "color": GREY, "linestyle": ":", "shrinkB": 8}
        ax.annotate(name, (bits, gain), (0.03 * right, 0.92 * top), color=RED, arrowprops=pointer)
        return (
            f"Of {len(tests)} tests, {rule} picks {name}: gain {gain:.3f}, ratio {ratio:.3f}. "
            f"The average gain is {average:.3f}."
        )

    return Explorer(draw, {"data": choice("data", tables), "rule": choice("rule", rules)}, size=(8.0, 4.0))


def _weight(node: dict) -> float:
    return sum(node["counts"].values())


def _majority(counts: dict) -> Any:
    return max(sorted(counts), key=counts.__getitem__)


def _outline(node: dict, names: Sequence[str], depth: int = 0) -> Iterator[tuple[int, str, dict]]:
    """For each node below this one: its depth, the condition that leads to it, and the node."""
    for branch, child in node.get("branches", {}).items():
        threshold = node.get("threshold")
        condition = (
            f"= {branch}" if threshold is None else f"{'≤' if branch == 'left' else '>'} {threshold:g}"
        )
        yield depth, f"{names[node['column']]} {condition}", child
        yield from _outline(child, names, depth + 1)


def print_tree(tree: dict, names: Sequence[str]) -> None:
    """A line for each branch, in the manner of J48, with each leaf's majority class and weight."""
    for depth, condition, node in list(_outline(tree, names)) or [(0, "all rows", tree)]:
        answer = "" if "column" in node else f": {_majority(node['counts'])} ({_weight(node):.2f})"
        print(f"{'|   ' * depth}{condition}{answer}")


def leaf_weights(tree: dict) -> list[float]:
    """The weights of a tree's leaves, in rising order."""
    if "column" not in tree:
        return [_weight(tree)]
    return sorted(weight for child in tree["branches"].values() for weight in leaf_weights(child))


def _leaves_as_classes(node: dict) -> dict:
    """A copy in which each leaf is a class, whose probability is the fraction of a row that gets there."""
    if "column" not in node:
        return {"counts": {id(node): _weight(node)}}
    children = {branch: _leaves_as_classes(child) for branch, child in node["branches"].items()}
    counts = {leaf: weight for child in children.values() for leaf, weight in child["counts"].items()}
    return node | {"counts": counts, "branches": children}


def hiding_explorer(probability: Callable, tree: dict, rows: dict[str, pd.Series], hidden: str) -> Explorer:
    """Hide a row's values, and see it spread over the leaves of a tree that the lesson's `grow` made."""
    columns = list(next(iter(rows.values())).index)
    lines = list(_outline(tree, [axis_name(name) for name in columns]))
    nodes = [node for _, _, node in lines]
    leaves = {height: node for height, node in enumerate(nodes) if "column" not in node}
    tested = list(dict.fromkeys(columns[node["column"]] for node in [tree, *nodes] if "column" in node))
    look, by_leaf = looks(list(tree["counts"])), _leaves_as_classes(tree)
    colours = [look[_majority(leaf["counts"])].colour for leaf in leaves.values()]

    def draw(axes: Any, example: str, **hide: bool) -> str:
        names, flow, answer = axes
        row = np.array(["?" if hide.get(name) else rows[example][name] for name in columns], dtype=object)
        fractions = {height: probability(by_leaf, row, id(leaf)) for height, leaf in leaves.items()}
        reached = {id(leaves[height]) for height in leaves if fractions[height] > 0}
        shares = {label: probability(tree, row, label) for label in look}
        for height, (depth, text, node) in enumerate(lines):
            text += "" if "column" in node else f" → {_majority(node['counts'])}"
            colour = INK if reached & _leaves_as_classes(node)["counts"].keys() else GREY
            names.text(0.06 * depth, height, text, va="center", size=11, color=colour, in_layout=False)
        flow.hlines(list(leaves), 0, 1, color=PALE, linewidth=1, zorder=0)
        flow.hlines(list(leaves), 0, list(fractions.values()), color=colours, linewidth=11)
        answer.bar(range(len(shares)), list(shares.values()), color=[look[label].colour for label in shares])
        if names.axison:
            names.set(xlim=(0, 1), ylim=(len(lines) - 0.5, -0.5), title="The tree")
            names.set_axis_off()
            flow.set(xlim=(0, 1), xticks=[0, 0.5, 1], ylim=names.get_ylim(), yticks=[])
            flow.set(title="Where the row goes", xlabel="fraction of the row")
            answer.set_xticks(range(len(shares)), list(shares), size=10)
            answer.set(ylim=(0, 1), yticks=[0, 0.5, 1], title="Class probabilities")
            answer.yaxis.set_major_formatter(PercentFormatter(1))
        known = ", ".join(f"{axis_name(name)} {rows[example][name]}" for name in tested if not hide[name])
        return (
            f"Known: {known or 'nothing'}. The row reaches {len(reached)} of "
            f"{len(leaves)} leaves, and the answer is {_majority(shares)}, with {max(shares.values()):.0%}."
        )

    controls = {"example": choice("bird", rows)}
    controls |= {name: switch(f"hide {name.split('_')[0]}", name == hidden) for name in tested}
    return Explorer(draw, controls, columns=3, widths=[2.3, 1, 1.25], size=(10.0, 4.0))
