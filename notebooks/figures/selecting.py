"""Figures and explorers for lesson 08."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import draw_points, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, looks, tint


def sample_explorer(samplers: dict[str, Callable], weight: pd.Series, old: pd.Series) -> Explorer:
    """One sample from each of the reader's samplers, and the share of old shells in many of them."""
    weights, is_old = weight.to_numpy(), old.to_numpy()

    @cache
    def samples(method: str, size: int) -> list[np.ndarray]:
        rng = np.random.default_rng(0)
        return [samplers[method](np.arange(len(weights)), size, rng) for _ in range(300)]

    def draw(axes: np.ndarray, method: str, size: int) -> str:
        one, many = axes
        rows, shares = samples(method, size)[0], np.array([is_old[s].mean() for s in samples(method, size)])
        one.plot(weights, ".", color=PALE, markersize=3)
        one.plot(rows, weights[rows], "o", color=INK, markersize=3)
        one.set(xlabel="row in the file", ylabel="whole weight (g)")
        one.set_title(f"One sample: {is_old[rows].mean():.0%} old")
        counts, edges = np.histogram(shares, np.linspace(0, 1, 21) - 1e-9)
        many.stairs(counts, edges, fill=True, color=BLUE)
        many.axvline(is_old.mean(), color=RED)
        many.set(xlabel="share of old shells (red: the truth)", ylabel="samples", xlim=(0, 1), ylim=(0, 190))
        many.set_title(f"{len(shares)} samples")
        many.xaxis.set_major_formatter(PercentFormatter(1))
        return (
            f"This sample has {len(set(rows))} different shells. From sample to sample, the share of old "
            f"ones has a standard deviation of {100 * shares.std():.1f} points."
        )

    controls = {"method": choice("sample", samplers, 2), "size": slider("shells", 20, 400, 100, 20)}
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9.5, 3.8))


def scale_explorer(methods: list[Callable], heights: pd.Series) -> Explorer:
    """Add one wild height, and see where each of the reader's scalings puts the ordinary ones."""

    def draw(ax: Axes, wild: int) -> str:
        x, widths = np.r_[heights, wild], []
        for row, method in enumerate(methods):
            for values, shift, colour, name in [
                (x[:-1], -0.17, GREY, "without it"),
                (x, 0.17, BLUE, "with it"),
            ]:
                centre, spread = method(values)
                scaled, label = (x[:-1] - centre) / spread, None if row else name
                ax.plot(scaled, np.full(len(scaled), row + shift), "|", color=colour, ms=11, label=label)
            widths.append(f"{method.__name__} {method(x[:-1])[1] / spread:.0%}")
        ax.set_yticks(range(len(methods)), [method.__name__ for method in methods])
        ax.set(xlabel="scaled height", xlim=(-3.5, 3.5), ylim=(len(methods) - 0.5, -0.5))
        ax.set_title(f"{len(heights)} ordinary shells, scaled without and with one of {wild} mm")
        legend_beside(ax)
        return f"Of their former width, the ordinary heights keep: {', '.join(widths)}."

    return Explorer(draw, {"wild": slider("wild height (mm)", 30, 500, 226)}, size=(9, 3.6))


def gains(scores: pd.DataFrame, title: str) -> None:
    """Each column's lead over the first, round by round, with its mean accuracy at the side."""
    leads = 100 * scores.sub(scores.iloc[:, 0], axis=0)
    ax, heights = figure(title, size=(9, 1.5 + 0.45 * scores.shape[1])), np.arange(scores.shape[1])
    ax.axvline(0, color=GREY, linewidth=1)
    jitter = np.linspace(-0.2, 0.2, len(scores))[:, None]
    ax.scatter(leads.to_numpy()[:, 1:], heights[1:] + jitter, 20, color=INK, alpha=0.45, linewidths=0)
    ax.vlines(leads.mean(), heights - 0.35, heights + 0.35, color=RED)
    for height, mean in zip(heights, scores.mean()):
        ax.annotate(f"{mean:.1%}", (1.01, height), xycoords=ax.get_yaxis_transform(), va="center")
    ax.annotate("mean\naccuracy", (1.01, 1), xycoords="axes fraction", va="bottom", size=10, color=GREY)
    ax.set_yticks(heights, scores.columns)
    ax.set(
        xlabel="points of accuracy above the top row (dots: rounds; red: mean)",
        ylim=(heights[-1] + 0.5, -0.5),
    )


def distances(spreads: dict[int, np.ndarray], title: str) -> None:
    """For each number of attributes, the distances from one point to the others, over the greatest."""
    axes = figure(title, columns=len(spreads), size=(10, 3.2), sharex=True, sharey=True)
    for ax, (m, lengths) in zip(axes, spreads.items()):
        ax.hist(lengths / lengths.max(), np.linspace(0, 1, 26), color=BLUE)
        ax.set(title=f"{m:,} attributes", xlabel="distance ÷ greatest", ylabel="points")
        ax.label_outer()


def search_explorer(searches: dict[str, Callable], scorers: list[Callable], columns: list[str]) -> Explorer:
    """Which subsets each of the reader's searches tries, given a scoring function for each sample."""

    def draw(ax: Axes, search: str, sample: int) -> str:
        score = scorers[sample - 1]

        def run(name: str) -> tuple[frozenset, dict[frozenset, float]]:
            tried: dict[frozenset, float] = {}
            return searches[name](lambda subset: tried.setdefault(subset, score(subset)), columns), tried

        (_, every), (chosen, tried) = run("exhaustive"), run(search)
        offsets = np.random.default_rng(0).uniform(-0.3, 0.3, len(every))
        place = {subset: (len(subset) + shift, every[subset]) for subset, shift in zip(every, offsets)}
        ax.plot(*np.transpose(list(place.values())), "o", ms=5, color=PALE, label="not tried")
        ax.plot(*np.transpose([place[s] for s in tried]), "s", ms=5, color=BLUE, label="tried")
        draw_rings(ax, place[chosen], "chosen", width=2)
        ax.set(xlabel="attributes in the subset", ylabel="score on the training rows")
        ax.set(xlim=(0.5, len(columns) + 0.5), ylim=(min(every.values()) - 0.02, max(every.values()) + 0.02))
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set_title(f"{len(tried)} of {len(every)} subsets tried")
        legend_beside(ax)
        names = ", ".join(name for name in columns if name in chosen)
        return f"Chosen: {names}, with {score(chosen):.0%}. The best subset scores {max(every.values()):.0%}."

    controls = {"search": choice("search", searches, 1), "sample": slider("sample", 1, len(scorers), 1)}
    return Explorer(draw, controls, size=(9, 4))


def directions(Z: pd.DataFrame, y: pd.Series, found: np.ndarray, title: str) -> None:
    """Rows with their two main directions as arrows, and the same rows measured along those arrows."""
    before, after = figure(title, columns=2)
    frame_axes(before, Z)
    before.set_aspect("equal")
    draw_points(before, Z, y, size=18)
    for number, (tip, length) in enumerate(zip(found, [3, 1.3]), start=1):
        before.arrow(0, 0, *(length * tip), color=INK, width=0.03, head_width=0.16, zorder=5)
        before.annotate(f"$v_{number}$", tuple((length + 0.55) * tip), size=15, ha="center", va="center")
    turned = pd.DataFrame(Z.to_numpy() @ found.T, columns=["along v₁", "along v₂ (stretched)"])
    frame_axes(after, turned)
    draw_points(after, turned, y, size=18)
    legend_beside(after)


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
