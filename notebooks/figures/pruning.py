"""Pictures for lesson 12: small binary trees with their cut branches, and what pruning does to the plane."""

from collections.abc import Callable, Iterator
from functools import cache
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from classifierlab.plots.charts import draw_curves
from classifierlab.plots.explorer import Explorer, slider, stepper
from classifierlab.plots.plane import draw_points, draw_regions, frame_axes
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, looks, tint
from classifierlab.plots.tree import draw_cuts
from classifierlab.trees import CART, Node, TreeClassifier
from classifierlab.trees.text import Place


def _survivors(place: Place, node: Node) -> Iterator[tuple[Place, Node]]:
    """Pair the places of a tree with the nodes that are left of them in a pruned copy."""
    yield place, node
    for child, kept in zip(place.children, node.children):
        yield from _survivors(child, kept)


def draw_sketch(ax: Axes, tree: TreeClassifier, pruned: Any = None, note: Callable | None = None) -> None:
    """A small tree of thresholds, with lettered tests. What `pruned` lacks is faint; `note` adds a line."""
    walk, look = tree.walk(), looks(tree.classes_)
    kept = dict(_survivors(walk[0], (pruned or tree).root_))
    letters = dict(zip([place for place in walk if place.children], ascii_uppercase))
    across: dict[Place, float] = {leaf: i for i, leaf in enumerate(p for p in walk if not p.children)}
    ax.set(xlim=(-0.6, len(across) - 0.4), ylim=(tree.depth_ + 0.4, -0.4))
    ax.set_axis_off()
    for place in reversed(letters):
        across[place] = sum(across[child] for child in place.children) / len(place.children)
    lines = [[(across[p], p.depth), (across[p.parent], p.depth - 1)] for p in walk if p.parent]
    ax.add_collection(LineCollection(lines, colors=[GREY if p in kept else PALE for p in walk[1:]]), False)
    for place in walk:
        text, fill, name = f"→ {place.label}", tint(look[place.label].colour, 0.3), letters.get(place)
        if place.node.split and (place not in kept or kept[place].children):
            text, fill = f"{place.attribute} ≤ {place.node.split.threshold:.1f}?", np.ones(3)
        counts = ", ".join(f"{n:g} {label}" for n, label in zip(place.counts, tree.classes_) if n)
        words = [f"{name}: {text}" if name else text, counts, *([note(place)] if note else [])]
        edge, ink = (GREY, INK) if place in kept else (PALE, "#AAAAAA")
        box = {"boxstyle": "round", "facecolor": fill if place in kept else "white", "edgecolor": edge}
        style: dict[str, Any] = {"ha": "center", "va": "center", "size": 10.5, "color": ink, "bbox": box}
        ax.text(across[place], place.depth, "\n".join(words), in_layout=False, **style)


def sketch(tree: TreeClassifier, title: str, pruned: Any = None, held_out: tuple | None = None) -> None:
    """`draw_sketch` as a figure. With `held_out` rows (X, y), each node says how many it would get wrong."""
    arrivals: dict[Node, list] = {place.node: [] for place in tree.walk()}
    for row, label in zip(held_out[0].to_dict("records"), held_out[1]) if held_out else ():
        for place in tree.path(row):
            arrivals[place.node].append(label != place.label)

    def note(place: Place) -> str:
        wrong = arrivals[place.node]
        return f"new: {sum(wrong)}/{len(wrong)} wrong" if wrong else "no new rows"

    draw_sketch(figure(title, size=(9.0, 4.2 if held_out else 3.6)), tree, pruned, note if held_out else None)


def sketches(trees: dict[str, TreeClassifier], title: str) -> None:
    """Small trees side by side."""
    axes = figure(title, len(trees), size=(10.0, 3.9), width_ratios=[t.n_leaves_ for t in trees.values()])
    for ax, (name, tree) in zip(axes, trees.items()):
        draw_sketch(ax, tree)
        ax.set_ylim(max(t.depth_ for t in trees.values()) + 0.4, -0.4)
        ax.set_title(name, loc="center")


def _draw_plane(ax: Axes, tree: TreeClassifier, X: pd.DataFrame, y: pd.Series, look: dict) -> None:
    draw_regions(ax, tree.predict, look, X.columns, steps=200)
    draw_cuts(ax, tree)
    draw_points(ax, X, y, size=30, look=look)


def depth_explorer(X: pd.DataFrame, y: pd.Series, X_new: pd.DataFrame, y_new: pd.Series) -> Explorer:
    """A tree's regions at each limit on depth, beside its accuracy on training rows and new ones."""
    trees = {depth: CART(max_depth=depth).fit(X, y) for depth in range(CART().fit(X, y).depth_ + 1)}
    scores = pd.DataFrame(
        [{"training rows": tree.score(X, y), "new rows": tree.score(X_new, y_new)} for tree in trees.values()]
    ).rename_axis("limit on depth")

    def draw(axes: Any, depth: int) -> str:
        plane, curves = axes
        frame_axes(plane, X, margin=0.02)
        _draw_plane(plane, trees[depth], X, y, looks(y))
        draw_curves(curves, scores, "accuracy", percent=True)
        curves.axvline(depth, color=RED, linewidth=1)
        curves.legend(loc="lower right")
        plane.set_title("The regions and the training rows")
        curves.set_title("Deeper is better only on the training rows")
        training, new = scores.loc[depth]
        size = _leaves(trees[depth].n_leaves_)
        return f"Depth {depth}, {size}: {training:.1%} right on the training rows, and {new:.1%} on new ones."

    return Explorer(draw, {"depth": slider("depth", 0, max(trees), 8)}, columns=2, size=(10.0, 4.0))


def validation_explorer(prune: Callable, tree: TreeClassifier, batches: list[tuple], test: tuple) -> Explorer:
    """Reduced-error pruning with more or fewer validation rows. Each batch, and `test`, is (X, y)."""
    look, unpruned = looks(tree.classes_), tree.score(*test)

    def draw(ax: Axes, n: int, batch: int) -> str:
        X, y = (part[:n] for part in batches[batch - 1])
        pruned = tree.pruned_by(prune, X.to_numpy(), np.searchsorted(tree.classes_, y))
        frame_axes(ax, test[0], margin=0.02)
        _draw_plane(ax, pruned, X, y, look)
        ax.set_title("The pruned tree, and the validation rows that pruned it")
        return (
            f"{n} validation rows leave {pruned.n_leaves_} of {tree.n_leaves_} leaves. "
            f"Test accuracy goes from {unpruned:.1%} to {pruned.score(*test):.1%}."
        )

    controls = {"n": slider("validation rows", 0, len(batches[0][1]), 100, step=5)}
    controls["batch"] = stepper("batch", len(batches), value=1, first=1)
    return Explorer(draw, controls, size=(7.5, 4.0))


def price_explorer(prune: Callable, tree: TreeClassifier, path: pd.DataFrame) -> Explorer:
    """The subtree that `prune(root, alpha)` keeps, beside the cost of each tree on the `path`."""
    most = path["alpha"].max() + 1

    @cache
    def cut(alpha: float) -> tuple[TreeClassifier, float]:
        pruned = tree.pruned_by(prune, alpha)
        return pruned, sum(rule.errors for rule in pruned.rules())

    def draw(axes: Any, alpha: float) -> str:
        (pruned, errors), (left, right) = cut(alpha), axes
        draw_sketch(left, tree, pruned)
        top = path["errors"].max() + most + 3
        for n, wrong in zip(path["leaves"], path["errors"]):
            colour, end = BLUE if n == pruned.n_leaves_ else PALE, min(most, (top - wrong) / n)
            side = "top" if n == 1 else "bottom"
            right.plot([0, end], [wrong, wrong + n * end], color=colour, zorder=2 + (colour == BLUE))
            right.text(end, wrong + n * end, str(n), ha="left", va=side, size=11, in_layout=False)
        cost = errors + alpha * pruned.n_leaves_
        right.plot(alpha, cost, "o", color=RED, zorder=4, clip_on=False)
        right.set(xlim=(0, most), ylim=(0, top), xlabel="α, the price of a leaf", ylabel="cost")
        right.set_title("Lines, by number of leaves", pad=20)
        return f"At α = {alpha:g} we keep {_leaves(pruned.n_leaves_)}. Errors: {errors:g}. Cost: {cost:g}."

    control = slider("α", 0, most, 0.75, step=0.25)
    return Explorer(draw, {"alpha": control}, columns=2, widths=[3, 1.1], size=(10.0, 3.9))


def price_choice(scores: pd.DataFrame, marks: dict[str, float], baseline: float, title: str) -> None:
    """Cross-validated accuracy (a column for each fold, a row for each alpha), with some alphas marked."""
    ax, mean, error = figure(title), scores.mean(axis=1), scores.sem(axis=1)
    ax.fill_between(scores.index, mean - error, mean + error, color=tint(BLUE), label="± 1 standard error")
    ax.plot(mean, marker="o", markersize=4, color=BLUE, label="mean of the folds")
    ax.axhline(baseline, color=GREY, linestyle="--", linewidth=1, label="baseline")
    for (name, alpha), marker in zip(marks.items(), "os"):
        ax.scatter(alpha, mean[alpha], 200, marker=marker, facecolors="none", edgecolors=RED, label=name)
    ax.set(xscale="log", xlabel="α, as an error rate for each leaf", ylabel="cross-validated accuracy")
    ax.yaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _leaves(n: int) -> str:
    return "1 leaf" if n == 1 else f"{n} leaves"
