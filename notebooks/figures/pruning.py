"""Figures and explorers for lesson 12. Its trees are lesson 10's dictionaries, grown on invented loans."""

from collections.abc import Callable, Iterator
from functools import cache
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, slider, stepper
from classifierlab.plots.plane import draw_points, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, looks, tint
from classifierlab.trees import Node, TreeClassifier

from .cart import rectangles

ATTRIBUTES = ["income", "debt"]
LOOK = looks(np.array(["bad", "good"]))
Route = tuple[str, ...]  # the branches that lead from the root to a node


def as_dictionary(model: TreeClassifier) -> dict:
    """A library tree with only numeric tests, in the lesson's form."""

    def convert(node: Node) -> dict:
        counts = {label: int(n) for label, n in zip(model.classes_.tolist(), node.counts) if n}
        if not node.split:
            return {"counts": counts}
        test = {"column": node.split.column, "threshold": node.split.threshold}
        return {
            "counts": counts,
            **test,
            "branches": dict(zip(["left", "right"], map(convert, node.children))),
        }

    return convert(model.root_)


def _walk(node: dict, route: Route = ()) -> Iterator[tuple[Route, dict]]:
    yield route, node
    for side, child in node.get("branches", {}).items():
        yield from _walk(child, (*route, side))


def _leaves(tree: dict) -> list[dict]:
    return [node for _, node in _walk(tree) if "branches" not in node]


def _size(tree: dict) -> str:
    n = len(_leaves(tree))
    return "1 leaf" if n == 1 else f"{n} leaves"


def _answer(node: dict) -> str:
    return max(sorted(node["counts"]), key=node["counts"].get)


def _draw_sketch(ax: Axes, tree: dict, pruned: dict, notes: dict[Route, str], size: float) -> None:
    """A small tree with lettered tests. What `pruned` lacks is faint. A note replaces a node's counts."""
    nodes, kept = dict(_walk(tree)), dict(_walk(pruned))
    letters = dict(zip([route for route in nodes if "branches" in nodes[route]], ascii_uppercase))
    across: dict[Route, float] = {route: i for i, route in enumerate(r for r in nodes if r not in letters)}
    ax.set(xlim=(-0.6, len(across) - 0.4), ylim=(max(map(len, nodes)) + 0.4, -0.4))
    ax.set_axis_off()
    for route in reversed(letters):
        across[route] = (across[(*route, "left")] + across[(*route, "right")]) / 2
    children = list(nodes)[1:]
    lines = [[(across[r], len(r)), (across[r[:-1]], len(r) - 1)] for r in children]
    ax.add_collection(LineCollection(lines, colors=[GREY if r in kept else PALE for r in children]), False)
    for route, node in nodes.items():
        text, fill = f"→ {_answer(node)}", tint(LOOK[_answer(node)].colour, 0.3)
        if route in letters and "branches" in kept.get(route, node):
            text, fill = f"{ATTRIBUTES[node['column']]} ≤ {node['threshold']:.1f}?", np.ones(3)
        name = f"{letters[route]}: " if route in letters else ""
        counts = [f"{n} {label}" for label, n in node["counts"].items()]
        note = notes.get(route) or (", " if route in letters else "\n").join(counts)
        edge, ink = (GREY, INK) if route in kept else (PALE, "#AAAAAA")
        box = {"boxstyle": "round", "facecolor": fill if route in kept else "white", "edgecolor": edge}
        style: dict[str, Any] = {"ha": "center", "va": "center", "size": size, "color": ink, "bbox": box}
        ax.text(across[route], len(route), f"{name}{text}\n{note}", in_layout=False, **style)


def sketch(tree: dict, title: str, pruned: dict | None = None) -> None:
    """A small tree, and what is left of it in a pruned copy."""
    _draw_sketch(figure(title, size=(9, 3.9)), tree, pruned or tree, {}, 13)


def validation_sketch(tree: dict, X: np.ndarray, y: np.ndarray, title: str) -> None:
    """A small tree in which each node says how many of these rows it would get wrong as a leaf."""
    reach: dict[Route, np.ndarray] = {(): np.full(len(y), True)}
    notes = {}
    for route, node in _walk(tree):
        labels = y[reach[route]]
        wrong = np.sum(labels != _answer(node))
        notes[route] = f"{wrong} of {len(labels)} wrong" if len(labels) else "no rows"
        if "branches" in node:
            left = X[:, node["column"]] <= node["threshold"]
            reach[(*route, "left")], reach[(*route, "right")] = reach[route] & left, reach[route] & ~left
    _draw_sketch(figure(title, size=(9, 3.9)), tree, tree, notes, 13)


def sketches(trees: dict[str, dict], title: str) -> None:
    """Small trees side by side."""
    widths = [len(_leaves(tree)) for tree in trees.values()]
    axes = figure(title, len(trees), size=(10, 4.2), width_ratios=widths, sharey=True)
    for ax, (name, tree) in zip(axes, trees.items()):
        _draw_sketch(ax, tree, tree, {}, 12)
        ax.set_title(name, loc="center")
    axes[0].set_ylim(max(len(route) for tree in trees.values() for route, _ in _walk(tree)) + 0.4, -0.4)


def _draw_loans(ax: Axes, X: np.ndarray, y: np.ndarray, tree: dict | None = None) -> None:
    """The loans in the plane, over the rectangles of a tree."""
    ax.set(xlim=(9, 91), ylim=(-1, 51), xlabel="income (thousands)", ylabel="debt (thousands)")
    if tree:
        corners = list(rectangles(tree, *ax.get_xlim(), *ax.get_ylim()))
        fills = [tint(LOOK[_answer(leaf)].colour) for leaf in _leaves(tree)]
        ax.add_collection(PolyCollection(corners, facecolors=fills, edgecolors=GREY, linewidths=0.6))
    draw_points(ax, X, y, size=36, look=LOOK)
    legend_beside(ax)


def loans(X: np.ndarray, y: np.ndarray, title: str) -> None:
    """The loans in the plane."""
    _draw_loans(figure(title, size=(8, 3.9)), X, y)


def depth_explorer(grow: Callable, predict: Callable, training: tuple, test: tuple) -> Explorer:
    """The reader's tree at each maximum depth, beside its accuracy on two sets, which are each (X, y)."""
    deepest = 13

    @cache
    def grown(depth: int) -> tuple[dict, list[float]]:
        tree = grow(*training, depth)
        return tree, [np.mean(predict(tree, X) == y) for X, y in (training, test)]

    def draw(axes: Any, depth: int) -> str:
        (plane, curves), (tree, (seen, unseen)) = axes, grown(depth)
        _draw_loans(plane, training[0], training[1], tree)
        plane.set_title("The leaves and the training set")
        scores = pd.DataFrame([grown(d)[1] for d in range(deepest + 1)], columns=["training set", "test set"])
        draw_curves(curves, scores.rename_axis("maximum depth"), "accuracy", percent=True)
        curves.axvline(depth, color=RED, linewidth=1)
        curves.legend(loc="lower right")
        curves.set_title("Accuracy at each depth")
        return (
            f"Depth {depth}, {_size(tree)}: {seen:.1%} on the training set, and {unseen:.1%} on the test set."
        )

    controls = {"depth": slider("depth", 0, deepest, 8)}
    return Explorer(draw, controls, columns=2, widths=[1.25, 1], size=(10, 3.9))


def validation_explorer(prune: Callable, predict: Callable, tree: dict, sets: list, test: tuple) -> Explorer:
    """`prune(tree, X, y)` with the first rows of a validation set. Each set, and `test`, is (X, y)."""

    def accuracy(model: dict) -> float:
        return np.mean(predict(model, test[0]) == test[1])

    before = cache(lambda: accuracy(tree))

    def draw(ax: Axes, n: int, number: int) -> str:
        X, y = (part[:n] for part in sets[number - 1])
        pruned = prune(tree, X, y)
        _draw_loans(ax, X, y, pruned)
        ax.set_title("The pruned tree and the validation set")
        return (
            f"With {n} validation rows, {_size(tree)} become {_size(pruned)}. "
            f"Test accuracy goes from {before():.1%} to {accuracy(pruned):.1%}."
        )

    controls = {"n": slider("rows", 0, len(sets[0][1]), 100, step=5)}
    controls["number"] = stepper("set", len(sets), value=1, first=1)
    return Explorer(draw, controls, size=(8, 3.9))


def alpha_explorer(pruning_path: Callable, pruned_at: Callable, tree: dict) -> Explorer:
    """The tree that is kept at each alpha, beside the cost of each tree that the path has reached."""
    most, top = 10, 28

    def errors(model: dict) -> int:
        return sum(sum(leaf["counts"].values()) - max(leaf["counts"].values()) for leaf in _leaves(model))

    def draw(axes: Any, alpha: float) -> str:
        (left, right), path = axes, pruning_path(tree)
        pruned = pruned_at(path, alpha)
        _draw_sketch(left, tree, pruned, {}, 12)
        for step in [step for start, step in path if start <= alpha]:
            line = [errors(step), errors(step) + most * len(_leaves(step))]
            right.plot([0, most], line, color=BLUE if step is pruned else PALE)
        cost = errors(pruned) + alpha * len(_leaves(pruned))
        right.plot(alpha, cost, "o", color=RED, clip_on=False)
        right.set(xlim=(0, most), ylim=(0, top), xlabel="α", ylabel="cost", title="A line for each tree")
        return f"At α = {alpha:g} we keep {_size(pruned)}. Training errors: {errors(pruned)}. Cost: {cost:g}."

    control = slider("α", 0, most, 0.75, step=0.25)
    return Explorer(draw, {"alpha": control}, columns=2, widths=[3.4, 1], size=(10, 3.9))


def alpha_choice(scores: dict[str, pd.DataFrame], chosen: dict[str, dict], title: str) -> None:
    """For each table, cross-validated accuracy (a row for each alpha, a column for each fold) and choices."""
    axes = figure(title, len(scores), size=(10, 4))
    for ax, (name, folds) in zip(axes, scores.items()):
        mean, error = folds.mean(axis=1), folds.sem(axis=1)
        best = chosen[name]["best mean"]
        ax.errorbar(folds.index, mean, error, marker="o", markersize=4, color=BLUE, label="mean ± 1 SE")
        ax.axhline(mean[best] - error[best], color=GREY, linestyle="--", linewidth=1, label="best − 1 SE")
        for (rule, alpha), marker in zip(chosen[name].items(), "os"):
            ax.scatter(alpha, mean[alpha], 200, marker=marker, facecolors="none", edgecolors=RED, label=rule)
        ax.set(xscale="log", xlabel="α, in errors for each leaf", title=name)
        ax.set_xticks([0.25, 1, 4, 16], ["0.25", "1", "4", "16"])
        ax.minorticks_off()
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.locator_params(axis="y", steps=[1, 2, 10])
    axes[0].set_ylabel("cross-validated accuracy")
    legend_beside(axes[-1])
