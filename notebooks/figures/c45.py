"""Pictures for lesson 11: how C4.5 judges a test, and how it shares out a row that lacks a value."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, switch
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, axis_name, figure, looks, tint


def holes(X: pd.DataFrame, title: str) -> None:
    """A table on its side, with the missing cells dark and the complete rows first."""
    missing = X.isna().to_numpy()
    spoilt = missing.any(axis=1)
    shades = (missing.astype(int) + spoilt[:, None])[np.argsort(spoilt, kind="stable")]
    ax = figure(title, size=(9.0, 3.0))
    palette = ListedColormap(np.array([tint(GREY, 0.1), tint(RED, 0.25), tint(INK, 1)]))
    extent = (0, len(X), X.shape[1] + 0.5, 0.5)
    ax.imshow(shades.T, cmap=palette, vmin=0, vmax=2, aspect="auto", interpolation="nearest", extent=extent)
    complete = len(X) - spoilt.sum()
    ax.text(complete / 2, 0, f"{complete} complete rows", ha="center")
    ax.text((complete + len(X)) / 2, 0, f"{spoilt.sum()} rows with a hole (black)", ha="center", color=RED)
    ax.set(xlabel="rows, the complete ones first", ylabel="attribute", yticks=[1, X.shape[1]])
    ax.set_title(" ")


def branches(parts: dict[str, dict[Any, pd.DataFrame]], title: str) -> None:
    """For each named test, its branches side by side. A row is a block as wide as its weight."""
    ax = figure(title, size=(9.0, 1.1 + 0.85 * len(parts)))
    for height, tallies in enumerate(parts.values()):
        left = 0.0
        for name, tally in tallies.items():
            start, look = left, looks(tally.columns)
            for label, column in tally.items():
                for weight in column[column > 0].sort_values(ascending=False):
                    colour, marker = look[label]
                    edge: dict = {"edgecolor": "white"} if weight == 1 else {"edgecolor": INK, "zorder": 2}
                    ax.barh(height, weight, 0.45, left, color=tint(colour, 0.45), **edge)
                    dot: dict = {"color": colour, "marker": marker, "label": label}
                    ax.scatter(left + weight / 2, height, 60 * weight**2, zorder=3, **dot)
                    left += weight
            ax.text((start + left) / 2, height + 0.28, str(name), ha="center", va="top", size=11)
            left += 0.5
    ax.set_yticks(range(len(parts)), list(parts))
    ax.set(xticks=[], ylim=(len(parts) - 0.35, -0.4))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    drawn = {dots.get_label(): dots for dots in reversed(ax.collections)}
    ax.legend(drawn.values(), drawn, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def judge_explorer(choose: Callable, tables: dict[str, pd.DataFrame]) -> Explorer:
    """Each table's tests by split information and gain, and the one that a rule picks."""
    rules: dict[str, Callable] = {
        "the highest gain": lambda tests: tests["gain"].idxmax(),
        "the highest ratio": lambda tests: tests["ratio"].round(9).idxmax(),
        "your choose()": choose,
    }

    def draw(ax: Any, data: str, rule: str) -> str:
        tests = tables[data]
        name, average = rules[rule](tests), tests["gain"].mean()
        spent, gain, ratio = tests.loc[name, ["split information", "gain", "ratio"]]
        right, top = 1.25 * tests["split information"].max(), 1.25 * tests["gain"].max()
        ax.axhspan(0, average, color=PALE, alpha=0.5, linewidth=0)
        ax.text(0.99 * right, average, "average gain", ha="right", va="bottom", color=GREY)
        ax.plot([0, right], [0, ratio * right], color=RED, linewidth=1)
        ax.scatter(tests["split information"], tests["gain"], 36, color=BLUE, alpha=0.7, zorder=3)
        ax.scatter(spent, gain, 220, facecolors="none", edgecolors=RED, linewidths=2, clip_on=False)
        pointer = {"arrowstyle": "-", "color": GREY, "linestyle": ":", "shrinkB": 8}
        ax.annotate(name, (spent, gain), (0.03 * right, 0.92 * top), color=RED, arrowprops=pointer)
        ax.set(xlim=(0, right), ylim=(0, top), xlabel="split information (bits)", ylabel="gain (bits)")
        ax.set_title("Each dot is a test; the steeper its line from the corner, the higher its ratio")
        return (
            f"Of {len(tests)} tests, {rule} picks {name}: gain {gain:.3f}, ratio {ratio:.3f}. "
            f"The average gain is {average:.3f}."
        )

    return Explorer(draw, {"data": choice("data", tables), "rule": choice("rule", rules, 1)}, size=(8.0, 4.0))


def _outline(node: dict, depth: int = 0) -> Iterator[tuple[str, dict]]:
    for branch, child in node["children"].items():
        sign = "= " if np.isnan(node["cut"]) else ""
        yield f"{'      ' * depth}{axis_name(node['ask'])} {sign}{branch}".replace("<=", "≤"), child
        yield from _outline(child, depth + 1)


def hiding_explorer(
    leaves_reached: Callable, class_shares: Callable, tree: dict, rows: dict[str, pd.Series], hidden: str
) -> Explorer:
    """Hide a row's values, and see it spread over the leaves of a tree that the lesson's `grow` made."""
    lines, look = list(_outline(tree)), looks(tree["counts"].index)
    leaves = {height: node for height, (_, node) in enumerate(lines) if not node["children"]}
    tested = list(dict.fromkeys(node["ask"] for node in [tree, *dict(lines).values()] if node["children"]))
    colours = [look[leaf["counts"].idxmax()].colour for leaf in leaves.values()]

    def draw(axes: Any, example: str, **hide: bool) -> str:
        names, flow, answer = axes
        row = rows[example].mask(rows[example].index.isin([name for name in hide if hide[name]]))
        reached = {id(leaf): fraction for leaf, fraction in leaves_reached(tree, row)}
        fractions, shares = [reached.get(id(leaf), 0) for leaf in leaves.values()], class_shares(tree, row)
        for height, (text, node) in enumerate(lines):
            text += "" if node["children"] else f" → {node['counts'].idxmax()}"
            names.text(0, height, text, va="center", size=11, color=INK if id(node) in reached else GREY)
        flow.hlines(list(leaves), 0, 1, color=PALE, linewidth=1, zorder=0)
        flow.hlines(list(leaves), 0, fractions, color=colours, linewidth=11)
        answer.bar(range(len(shares)), shares, color=[look[label].colour for label in shares.index])
        if names.axison:
            names.set(ylim=(len(lines) - 0.5, -0.5), title="The tree")
            names.set_axis_off()
            flow.set(xlim=(0, 1), xticks=[0, 0.5, 1], ylim=names.get_ylim(), yticks=[])
            flow.set(title="Where the row goes", xlabel="fraction of the row")
            answer.set_xticks(range(len(shares)), shares.index, size=10)
            answer.set(ylim=(0, 1), yticks=[0, 0.5, 1], title="The answer")
            answer.yaxis.set_major_formatter(PercentFormatter(1))
        known = ", ".join(f"{axis_name(name)} {value}" for name, value in row[tested].dropna().items())
        return (
            f"Known: {known or 'nothing'}. The row reaches {len(reached)} of {len(leaves)} leaves, "
            f"and the answer is {shares.idxmax()}, with {shares.max():.0%}."
        )

    controls = {"example": choice("bird", rows)}
    controls |= {name: switch(f"hide {name.split('_')[0]}", name == hidden) for name in tested}
    return Explorer(draw, controls, columns=3, widths=[2.3, 1, 1.25], size=(10.0, 4.0))
