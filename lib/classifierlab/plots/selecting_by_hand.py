"""Pictures of the small examples that lesson 08 works by hand."""

from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, Rectangle

from .style import BLUE, GREY, INK, PALE, RED, figure, looks, tint


def samples(picked: dict[str, str], letters: np.ndarray, heavy: np.ndarray, title: str) -> None:
    """A row of lettered shells, three to a crate, for each sample. A shell picked twice says so twice."""
    ax = figure(title, size=(9.5, 1 + 0.7 * len(picked)))
    across = np.arange(len(letters)) + 0.5 * (np.arange(len(letters)) // 3)
    for row, sample in enumerate(picked.values()):
        for left in across[::3]:
            ax.add_patch(Rectangle((left - 0.55, row - 0.42), 3.1, 0.84, color=tint(GREY)))
        for x, letter, is_heavy in zip(across, letters, heavy):
            times = sample.count(letter)
            ax.scatter(x, row, 950 if is_heavy else 480, color=BLUE if times else "white", edgecolors=GREY)
            name, ink = letter * max(times, 1), "white" if times else GREY
            ax.text(x, row, name, color=ink, ha="center", va="center_baseline", size=11)
    ax.set_xticks(across[1::3], [f"crate {number + 1}" for number in range(len(letters) // 3)])
    ax.set_yticks(range(len(picked)), list(picked))
    ax.set(xlim=(-0.7, across[-1] + 0.7), ylim=(len(picked) - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0)


def counts(observed: pd.DataFrame, expected: pd.DataFrame, title: str) -> None:
    """Two tables of counts with a marker for each shell, and what each cell adds to chi-square."""
    axes, look = figure(title, columns=3, size=(10, 3.5)), looks(observed.columns)
    for (row, column), seen in np.ndenumerate(observed.to_numpy()):
        due, (colour, marker) = expected.iat[row, column], look[observed.columns[column]]
        for ax, count in zip(axes, [seen, due]):
            down, along = np.divmod(np.arange(count), 5)
            ax.scatter(column - 0.3 + 0.15 * along, row - 0.07 + 0.19 * down, 55, color=colour, marker=marker)
            ax.text(column, row - 0.3, str(count), ha="center", va="center", size=14)
        term = rf"$\dfrac{{({seen} - {due})^2}}{{{due}}}$"
        axes[2].text(column, row - 0.13, term, ha="center", va="center", size=13)
        axes[2].text(column, row + 0.3, f"= {(seen - due) ** 2 / due:g}", ha="center", va="center", size=14)
        for ax in axes:
            ax.add_patch(Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, fill=False, color=GREY))
    for ax, name in zip(axes, ["Observed, $O$", "Expected if independent, $E$", "$(O - E)^2 / E$"]):
        ax.set_xticks(range(observed.shape[1]), observed.columns)
        ax.set_yticks(range(len(observed)), observed.index)
        ax.set(title=name, xlim=(-0.5, observed.shape[1] - 0.5), ylim=(len(observed) - 0.5, -0.5))
        ax.set_frame_on(False)
        ax.tick_params(length=0)


def _draw_lattice(ax: Axes, scores: dict[str, int], chosen: str) -> dict[str, np.ndarray]:
    """Subsets in columns by size, joined where they differ by one letter. Returns the place of each."""
    letters, place = max(scores, key=len), {}
    for size in range(len(letters) + 1):
        names = ["".join(subset) for subset in combinations(letters, size)]
        for row, name in enumerate(names):
            place[name] = np.array([size, (len(names) - 1) / 2 - row])
    for small, large in combinations(place, 2):
        if len(large) == len(small) + 1 and set(small) < set(large):
            ax.plot(*np.transpose([place[small], place[large]]), color=PALE, linewidth=1.5, zorder=1)
    for name, (x, y) in place.items():
        fill, ink = (BLUE, "white") if name == chosen else ("white", INK)
        ax.scatter(x, y, 1700, color=fill, edgecolors=GREY, zorder=2)
        ax.text(x, y, f"{name}\n{scores[name]}" if name else "none", color=ink, ha="center", va="center")
    ax.set(xlim=(-0.35, len(letters) + 0.35), ylim=(-1.4, 1.5))
    ax.set_axis_off()
    return place


def lattice(scores: dict[str, int], title: str) -> None:
    """Every subset with its score, and the best one filled in."""
    _draw_lattice(figure(title, size=(7, 3.4)), scores, max(scores, key=scores.__getitem__))


def walks(scores: dict[str, int], paths: dict[str, list[str]], title: str) -> None:
    """A lattice for each search, with its steps numbered and the best subset on its path filled in."""
    for ax, (name, path) in zip(figure(title, columns=len(paths), size=(10.5, 3.9)), paths.items()):
        chosen = max(path, key=lambda subset: scores.get(subset, 0))
        place = _draw_lattice(ax, scores, chosen)
        steps: dict[tuple[str, str], list[str]] = {}
        for number, step in enumerate(pairwise(path), start=1):
            steps.setdefault(step, []).append(str(number))
        for (start, end), numbers in steps.items():
            bend = -0.3 if (end, start) in steps else 0  # there and back must not overlap
            a, b = place[start], place[end]
            style: dict = {"arrowstyle": "-|>", "mutation_scale": 18, "shrinkA": 21, "shrinkB": 21, "lw": 2}
            arrow = FancyArrowPatch(
                tuple(a), tuple(b), connectionstyle=f"arc3,rad={bend}", color=RED, **style
            )
            ax.add_patch(arrow)
            left = np.array([a[1] - b[1], b[0] - a[0]]) / np.linalg.norm(b - a)
            x, y = (a + b) / 2 + (0.36 if bend else 0.17) * left
            ax.text(x, y, ", ".join(numbers), color=RED, weight="bold", ha="center", va="center")
        ax.set_title(f"{name}: chooses {chosen}")


def shadows(M: np.ndarray, directions: dict[str, np.ndarray], title: str) -> None:
    """The rows of M measured along each direction, with the sum of the squares of those measurements."""
    axes = figure(title, columns=len(directions), size=(10, 4.2), sharey=True)
    for ax, (name, v) in zip(axes, directions.items()):
        along = M @ v
        ax.axline((0, 0), tuple(v), color=GREY, linewidth=1.5)
        for letter, row, foot in zip("PQRS", M, np.outer(along, v)):
            ax.plot(*np.transpose([row, foot]), ":", color=GREY, linewidth=1.5)
            ax.annotate(letter, row, xytext=(-23, 0), textcoords="offset points", va="center")
        ax.plot(*M.T, "o", color=INK, markersize=6, zorder=4)
        ax.plot(*np.outer(along, v).T, "o", color=RED, markersize=13, fillstyle="none", markeredgewidth=2)
        terms = " + ".join(f"{square:.0f}" for square in along**2)
        ax.set(title=f"{name}\n{terms} = {np.sum(along**2):.0f}", xlim=(-3, 3), ylim=(-3, 3), aspect="equal")
        ax.set(xlabel="$x_1$", ylabel="$x_2$", xticks=range(-2, 3), yticks=range(-2, 3))
        ax.label_outer()
