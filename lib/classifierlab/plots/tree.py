"""Pictures of a fitted tree: its nodes, one row's way through them, and its regions in the plane.

`draw_*` functions add to axes that you have; the others make a whole figure. A tree is drawn from the top
down while that is legible, and otherwise as an indented outline, which grows downwards and never sideways.
"""

import heapq
import textwrap
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from math import isnan
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from ..parameters import require_count
from ..trees.classifier import TreeClassifier
from ..trees.nodes import count_leaves
from ..trees.text import Place
from .plane import draw_points, draw_regions, draw_rings, frame_axes
from .style import GREY, INK, RED, Look, default_size, figure, looks, tint

FONT = 11.0  # points, the unit of every layout
LINE = 1.35 * FONT
PAGE = 72 * default_size(columns=2)[0]
LEGIBLE = 0.72  # the most that a top-down tree is shrunk
MAX_LEAVES = 60

Shown = dict[Place, list[Place]]  # the nodes that are drawn, in reading order, with their drawn children


@dataclass
class Layout:
    """Where everything goes, measured from the top left. A label is (x, y, text)."""

    align: str
    width: float = 0.0
    height: float = 0.0
    nodes: dict[Place, tuple[float, float, str]] = field(default_factory=dict)
    branches: dict[Place, tuple[float, float, str]] = field(default_factory=dict)
    lines: dict[Place, list[tuple[float, float]]] = field(default_factory=dict)

    def scale(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height, 1.1)


def _unfold(root: Place, max_leaves: int, path: dict[Place, float]) -> Shown:
    """Open the nodes on the path first, then the heaviest, while the leaves and folded nodes still fit."""
    require_count("max_leaves", max_leaves, least=2)

    def rank(place: Place, way: tuple[int, ...]) -> tuple:
        """`way` lists the branches that lead to the place, so it sorts in reading order."""
        return place not in path, -place.node.weight, way, place

    opened, waiting, room = [], [rank(root, ())], max_leaves - 1
    while waiting:
        *_, way, place = heapq.heappop(waiting)
        kept = []
        if len(place.children) <= room + 1 or place.parent is None or (place in path and room):
            kept = sorted(rank(child, (*way, b)) for b, child in enumerate(place.children))[: room + 1]
            room -= max(len(kept) - 1, 0)
        for entry in kept:
            heapq.heappush(waiting, entry)
        opened.append((way, place))
    places = dict.fromkeys(place for _, place in sorted(opened))
    return {place: [child for child in place.children if child in places] for place in places}


def _short(value: Any, most: int = 36) -> str:
    text = " ".join(str(value).replace("<= ", "≤ ").split())
    return text if len(text) <= most else text[: most - 1] + "…"


def _amount(weight: float) -> str:
    return f"{weight:,.1f}".removesuffix(".0") if weight >= 1 else f"{weight:.2g}"


def _details(place: Place, shown: Shown, classes: np.ndarray) -> list[str]:
    """The class counts (the three largest, if there are over four), and what is folded away below."""
    present = np.flatnonzero(place.counts)
    listed = present if len(present) <= 4 else np.sort(np.argsort(-place.counts, kind="stable")[:3])
    lines = [f"{_amount(place.counts[c])} {_short(classes[c], 20)}" for c in listed] or ["no rows"]
    if len(listed) < len(present):
        lines.append(f"{_amount(place.counts.sum() - place.counts[listed].sum())} others")
    if hidden := set(place.children) - set(shown[place]):
        n_leaves = sum(count_leaves(child.node) for child in hidden)
        lines.append(f"+ {n_leaves:,} {'leaf' if n_leaves == 1 else 'leaves'} folded")
    return lines


@lru_cache(maxsize=4096)
def _extent(text: str) -> tuple[float, float]:
    """The width and height of a label with its box and a margin."""
    font, lines = FontProperties(size=FONT), text.split("\n")
    widest = max(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] for line in lines)
    return 1.08 * widest + 1.3 * FONT, LINE * len(lines) + 0.7 * FONT


def _top_down_layout(shown: Shown, classes: np.ndarray) -> Layout:
    """Each subtree has a strip of the page to itself, and each depth a band."""
    text, branch, span = {}, {}, dict[Place, float]()
    n_levels = max(place.depth for place in shown) + 1
    node_band, branch_band = np.zeros(n_levels), np.zeros(n_levels)
    for place in reversed(shown):
        heading = f"{_short(place.attribute)}?" if shown[place] else f"→ {_short(place.label)}"
        text[place] = "\n".join([heading, *_details(place, shown, classes)])
        branch[place] = textwrap.fill(_short(place.branch.removeprefix("= "), 80), 22)
        (width, height), (branch_width, branch_height) = _extent(text[place]), _extent(branch[place])
        span[place] = max(width, branch_width, sum(span[child] for child in shown[place]))
        node_band[place.depth] = max(node_band[place.depth], height)
        if place.parent:
            branch_band[place.depth] = max(branch_band[place.depth], branch_height + 0.7 * FONT)
    bottom, root = np.cumsum(node_band + branch_band), next(iter(shown))
    layout, left = Layout("center", span[root], bottom[-1]), {root: 0.0}
    for place, children in shown.items():
        x, top = left[place] + span[place] / 2, bottom[place.depth] - node_band[place.depth]
        edge = x - sum(span[child] for child in children) / 2
        for child in children:
            left[child], edge = edge, edge + span[child]
        layout.nodes[place] = x, top + node_band[place.depth] / 2, text[place]
        if place.parent:
            (x_above, y_above, _), fork = layout.nodes[place.parent], bottom[place.depth - 1] + 0.2 * FONT
            layout.branches[place] = x, (fork + top) / 2, branch[place]
            layout.lines[place] = [(x_above, y_above), (x_above, fork), (x, fork), layout.nodes[place][:2]]
    return layout


def _outline_layout(shown: Shown, classes: np.ndarray) -> Layout:
    """A line for each node, indented by its depth, like the tree's text."""
    step = LINE + 0.6 * FONT
    layout = Layout("left", height=step * len(shown))
    for i, place in enumerate(shown):
        answer = "" if shown[place] else f"  → {_short(place.label)}"
        condition = f"{_short(place.parent.attribute)} {_short(place.branch, 48)}" if place.parent else "all"
        text = f"{condition}{answer}   ({', '.join(_details(place, shown, classes))})"
        x, y = FONT * (0.5 + 1.6 * place.depth), step * (i + 0.5)
        layout.nodes[place], layout.width = (x, y, text), max(layout.width, x + _extent(text)[0])
        if place.parent:
            x_above, y_above, _ = layout.nodes[place.parent]
            layout.lines[place] = [(x_above + 0.4 * FONT, y_above), (x_above + 0.4 * FONT, y), (x, y)]
    return layout


def _arrange(tree: TreeClassifier, row: Any, max_leaves: int, size: tuple[float, float]) -> tuple:
    """The layout that suits a space of this size, and the places on the row's path."""
    path = {} if row is None else tree.path(row)
    shown = _unfold(next(iter(path)) if path else tree.root_place(), max_leaves, path)
    layout = _top_down_layout(shown, tree.classes_)
    if layout.scale(*size) < LEGIBLE:
        layout = max(layout, _outline_layout(shown, tree.classes_), key=lambda option: option.scale(*size))
    return layout, path


def _size_in_points(ax: Any) -> tuple[float, float]:
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


class _FittedText(Text):
    """Text that takes its size when it is drawn, since only then is the size of the axes settled."""

    layout: Layout

    def draw(self, renderer: Any) -> None:
        self.set_fontsize(FONT * self.layout.scale(*_size_in_points(self.axes)))
        super().draw(renderer)


def _paint(ax: Axes, layout: Layout, path: dict[Place, float], look: dict[Any, Look]) -> None:
    def write(x: float, y: float, words: str, place: Place, **box: Any) -> None:
        text = _FittedText(x, y, words, color=INK, ha=layout.align, va="center", parse_math=False, bbox=box)
        text.layout = layout
        text.set(fontsize=FONT, in_layout=False, clip_on=False)
        ax.add_artist(text)

    for place, label in layout.nodes.items():
        colour, weight = look[place.label].colour, place.node.weight
        purity = place.counts.max() / weight if weight else 0.0
        fill = tint(
            colour, 0.06 if place.children else 0.1 + (0.1 if path and place not in path else 0.3) * purity**2
        )
        edge, width = (RED, 2.2) if place in path else (GREY if place.children else colour, 1.0)
        shape = "round,pad=0.3" if place.children else "square,pad=0.3"
        write(*label, place, boxstyle=shape, facecolor=fill, edgecolor=edge, linewidth=width)
    for place, label in layout.branches.items():
        write(*label, place, boxstyle="square,pad=0.05", facecolor="white", linewidth=0)
    taken = [place for place in path if place in layout.lines]
    ax.add_collection(LineCollection(list(layout.lines.values()), colors=GREY, linewidths=1, zorder=1))
    widths = [1 + 2.5 * path[place] for place in taken]
    ax.add_collection(LineCollection([layout.lines[place] for place in taken], colors=RED, linewidths=widths))
    # A small tree is not stretched over large axes: it keeps its shape, at the top.
    size = _size_in_points(ax)
    width, height = np.maximum((layout.width, layout.height), np.divide(size, 1.35 * layout.scale(*size)))
    margin = (width - layout.width) / 2 if layout.align == "center" else 0
    ax.set(xlim=(-margin, width - margin), ylim=(height, 0))
    ax.set_axis_off()


def draw_tree(
    ax: Axes, tree: TreeClassifier, row: Any = None, max_leaves: int = MAX_LEAVES, look: Any = None
) -> None:
    """The tree with its class counts, shrunk to fit the axes. The path of `row`, if given, is marked."""
    layout, path = _arrange(tree, row, max_leaves, _size_in_points(ax))
    _paint(ax, layout, path, look or looks(tree.classes_))


def draw_cuts(ax: Axes, tree: TreeClassifier) -> None:
    """A line for each threshold of a tree that was fitted on the two columns of this plane."""
    lines, widths = [], []
    stack = [(tree.root_, np.array([ax.get_xlim(), ax.get_ylim()]).T, 0)]  # box[corner, column]
    while stack:
        node, box, depth = stack.pop()
        if node.split and not isnan(node.split.threshold):
            line, below, above, column = box.copy(), box.copy(), box.copy(), node.split.column
            line[:, column] = below[1, column] = above[0, column] = node.split.threshold
            lines.append(line)
            widths.append(max(0.5, 2.2 * 0.7**depth))
            stack += [(node.children[0], below, depth + 1), (node.children[1], above, depth + 1)]
    ax.add_collection(LineCollection(lines, colors=INK, linewidths=widths, zorder=2), autolim=False)


def draw_tree_regions(ax: Axes, tree: TreeClassifier, X: Any, y: Any, row: Any = None) -> None:
    """The rows of X's two numeric columns, over the tree's regions and cuts. `row` is circled."""
    if len(tree.schema_) != 2 or any(attribute.nominal for attribute in tree.schema_):
        raise ValueError("To show its regions in the plane, fit the tree on exactly two numeric columns.")
    names = [attribute.name for attribute in tree.schema_]
    if isinstance(X, pd.DataFrame) and hasattr(tree, "feature_names_in_"):
        X, row = X[names], [row[name] for name in names] if isinstance(row, pd.Series | dict) else row
    frame_axes(ax, X)
    look = looks([*y, *tree.classes_])
    draw_regions(ax, tree.predict, look)
    draw_cuts(ax, tree)
    draw_points(ax, X, y, size=22, look=look)
    if row is not None:
        draw_rings(ax, row, width=2)


def _inches(layout: Layout) -> tuple[float, float]:
    scale = min(1.0, PAGE / layout.width)
    return layout.width * scale / 72 + 0.1, layout.height * scale / 72 + 0.1


def show_tree(tree: TreeClassifier, title: str = "", row: Any = None, max_leaves: int = MAX_LEAVES) -> None:
    """The tree in a figure of the size that it needs. Beyond `max_leaves`, the lightest subtrees fold."""
    layout, path = _arrange(tree, row, max_leaves, (PAGE, np.inf))
    width, height = _inches(layout)
    size = (max(width, default_size()[0]), height + 0.45) if title else (width, height)
    _paint(figure(title, size=size), layout, path, looks(tree.classes_))


def tree_and_regions(
    tree: TreeClassifier, X: Any, y: Any, title: str, row: Any = None, max_leaves: int = 8
) -> None:
    """A tree that was fitted on two numeric columns, beside the rectangles into which it cuts the plane."""
    left, right = figure(title, columns=2, size=(10.0, 4.8), width_ratios=(3, 2))
    draw_tree_regions(right, tree, X, y, row)
    draw_tree(left, tree, row, max_leaves, looks([*y, *tree.classes_]))
    right.figure.legend(loc="outside lower right", ncols=4, frameon=False, handletextpad=0.1)


def as_png(tree: TreeClassifier) -> bytes:
    """The picture that a fitted tree shows of itself in a notebook."""
    layout, path = _arrange(tree, None, MAX_LEAVES, (PAGE, np.inf))
    canvas, file = Figure(_inches(layout), layout="constrained"), BytesIO()
    _paint(canvas.subplots(), layout, path, looks(tree.classes_))
    canvas.savefig(file, format="png")
    return file.getvalue()
