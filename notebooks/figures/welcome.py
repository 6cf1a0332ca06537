"""Figures and the explorer for lesson 00."""

from collections.abc import Callable
from functools import cache
from itertools import count, pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from classifierlab.material import current_course, number_of
from classifierlab.plots.explorer import Explorer, slider
from classifierlab.plots.plane import draw_points, draw_regions, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, axis_name, figure, looks, tint

PARTS = {
    "Lines and\ndistances": ["Start here", "The task", "Perceptron", "Winnow", "Rocchio", "Neighbours"],
    "Measuring\nand preparing": ["Measuring", "Cleaning", "Selecting"],
    "Trees": ["ID3", "CART", "C4.5", "Pruning"],
    "Ensembles\nand evidence": ["Bagging", "AdaBoost", "Combining", "Comparing", "Replicating"],
    "Richer data": ["Symbolic\ndata", "Symbolic\nkNN", "Too good?"],
    "Today's\npractice": ["Tuning", "Rare\nclasses", "Logistic\nregression", "Gradient\nboosting"],
}
MARK: dict[str, Any] = {"s": 330, "color": INK, "edgecolors": "white", "zorder": 5}


def course_map() -> None:
    """The lessons that this course has, a row for each part, with arrows along the core path."""
    course, numbers = current_course(), (f"{number:02}" for number in count())
    listed = set(map(number_of, course.lessons))
    rows = [
        [(number, name) for name, number in zip(names, numbers) if number in listed]
        for names in PARTS.values()
    ]
    places = [(x, y, *lesson) for y, row in enumerate(rows) for x, lesson in enumerate(row)]
    path = [(x, y) for x, y, number, _ in places if number not in course.optional]
    ax = figure(
        f"{len(path)} lessons make the core path, and {len(places) - len(path)} are optional", size=(10, 5)
    )
    core: dict[str, Any] = {"facecolor": tint(BLUE, 0.25), "edgecolor": BLUE, "linewidth": 1.5}
    side: dict[str, Any] = {"facecolor": "white", "edgecolor": GREY, "linestyle": "--"}
    for x, y, number, name in places:
        ax.add_patch(Rectangle((x - 0.42, y - 0.3), 0.84, 0.6, **(core if (x, y) in path else side)))
        after_number = " " if "\n" in name else "\n"
        ax.text(x, y, f"{number}{after_number}{name}", ha="center", va="center", size=11)
    arrow = {"arrowstyle": "-|>", "color": BLUE, "lw": 1.5, "shrinkA": 0, "shrinkB": 0}
    for (x, y), (next_x, next_y) in pairwise(path):
        if next_y == y:
            ax.annotate("", (next_x - 0.42, y), (x + 0.42, y), arrowprops=arrow)
        else:
            ax.plot([x, x, next_x], [y + 0.3, y + 0.45, y + 0.45], color=BLUE, linewidth=1.5)
            ax.annotate("", (next_x, next_y - 0.3), (next_x, y + 0.45), arrowprops=arrow)
    ax.set(xlim=(-0.5, 5.5), ylim=(len(PARTS) - 0.6, -0.4), xticks=[], frame_on=False)
    ax.set_yticks(range(len(PARTS)), list(PARTS))
    ax.tick_params(length=0)
    ax.legend(handles=[Patch(label="core path", **core), Patch(label="optional", **side)], frameon=False)


def _known_birds(X: pd.DataFrame, y: pd.Series, title: str) -> Axes:
    ax = figure(title)
    frame_axes(ax, X)
    draw_points(ax, X, y, size=24)
    return ax


def new_birds(X: pd.DataFrame, y: pd.Series, new: pd.DataFrame, title: str) -> None:
    """The known birds by species, and the new ones as stars with their names."""
    ax = _known_birds(X, y, title)
    ax.scatter(*new.to_numpy().T, marker="*", label="new bird", **MARK)
    box = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none"}
    for name, (across, up) in zip(new.index, new.to_numpy()):
        ax.annotate(name, (across, up), (-17, 6), textcoords="offset points", weight="bold", bbox=box)
    legend_beside(ax)


def species_means(mean_of_species: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The known birds, with a cross wherever the reader's function puts the mean of a species."""
    ax = _known_birds(X, y, title)
    means = [mean_of_species(X.to_numpy(), y.to_numpy(), name) for name in np.unique(y)]
    if all(np.shape(mean) == (2,) for mean in means):
        ax.scatter(*np.transpose(means), marker="X", label="mean", **MARK)
        ax.autoscale()
    else:
        ax.set_title("No crosses: the function must return one number for each column")
    legend_beside(ax)


def selections(A: np.ndarray, picks: dict[str, Any], title: str) -> None:
    """A small array, once for each named index, with the entries that it picks coloured."""
    for ax, (name, index) in zip(figure(title, columns=len(picks), size=(10, 2.9)), picks.items()):
        picked = np.zeros(A.shape, dtype=bool)
        picked[index] = True
        ax.imshow(np.where(picked[..., None], tint(ORANGE, 0.6), tint(GREY, 0.1)), aspect="auto")
        for (row, column), value in np.ndenumerate(A):
            ax.text(column, row, f"{value:g}", ha="center", va="center")
        ax.set(xticks=range(A.shape[1]), yticks=range(len(A)), xlabel="column", ylabel="row", frame_on=False)
        ax.set_title(name, family="monospace")
        ax.tick_params(length=0)
        ax.label_outer()


def bird_explorer(model: Any, X: pd.DataFrame, y: pd.Series) -> Explorer:
    """Move a new bird among the known ones, by slider or by click, and see what a fitted model calls it."""
    controls = {
        column: slider(axis_name(column), np.floor(values.min()), np.ceil(values.max()), start, 0.1)
        for (column, values), start in zip(X.items(), X.mean().round())
    }

    def predict(points: Any) -> np.ndarray:
        return model.predict(pd.DataFrame(points, columns=X.columns))

    @cache
    def predict_grid(grid: bytes) -> np.ndarray:
        return predict(np.frombuffer(grid).reshape(-1, 2))

    def draw(ax: Axes, **bird: float) -> str:
        across, up = bird.values()
        (answer,) = predict([[across, up]])
        frame_axes(ax, X)
        draw_regions(ax, lambda grid: predict_grid(grid.tobytes()), looks(y), steps=160)
        draw_points(ax, X, y, size=24)
        ax.scatter(across, up, marker="*", label="new bird", **MARK)
        ax.set_title(f"The model says: {answer}")
        legend_beside(ax)
        return f"A bill {across:.1f} mm long and {up:.1f} mm deep lies in the {answer} region."

    def move(*place: float) -> None:
        for control, value in zip(controls.values(), place):
            control.value = round(value, 1)

    return Explorer(draw, controls, on_click=move)
