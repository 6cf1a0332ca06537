"""Lesson 08's shells and rounds, figures and explorers."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter
from scipy.spatial.distance import cdist

import classifierlab as cl
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import draw_rings, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, looks, tint

K = 15  # neighbours, in every experiment


class Shells:
    """The abalone in 208 crates of 20, and the 40 rounds that both parts of the lesson use."""

    def __init__(self) -> None:
        file = cl.load_table("abalone")[:4160]
        self.names = ["length", "diameter", "height", "whole", "meat", "organs", "shell"]
        measurements = 200 * file.drop(columns=["sex", "rings"])  # the file has mm and g divided by 200
        self.table = measurements.set_axis(self.names, axis=1)
        self.old = (file["rings"] >= 10).to_numpy()
        self.sex = file["sex"].to_numpy(dtype=str)
        self.crate = np.arange(len(file)) // 20
        self.rounds = [self._round(np.random.default_rng(seed)) for seed in range(40)]

    def _round(self, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """100 rows to train on, and 50 other crates to test on."""
        is_test = np.isin(self.crate, rng.choice(208, 50, replace=False))
        return rng.choice(np.flatnonzero(~is_test), 100, replace=False), np.flatnonzero(is_test)

    def accuracy(self, X: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
        """kNN's test accuracy on this table of all the shells; without attributes, the baseline."""
        if X.shape[1] == 0:
            return float(np.mean(self.old[test] == (self.old[train].mean() > 0.5)))
        return cl.KNN(K).fit(X[train], self.old[train]).score(X[test], self.old[test])

    def accuracies(self, prepare: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Each round's accuracy. `prepare` gets the training positions, and gives a table of all shells."""
        return np.array([self.accuracy(prepare(train), train, test) for train, test in self.rounds])

    def normalised_accuracies(self, X: np.ndarray, normalise: Callable) -> np.ndarray:
        """Each round's accuracy on `normalise(X, X_train)`."""
        return self.accuracies(lambda train: normalise(X, X[train]))


def leave_one_out(X: np.ndarray, old: np.ndarray) -> float:
    """kNN's accuracy when each row is judged by the others; without attributes, the baseline."""
    if X.shape[1] == 0:
        return max(old.mean(), (~old).mean())
    distances = cdist(X, X)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :K]
    return np.mean((old[nearest].mean(axis=1) > 0.5) == old)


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


def sample_explorer(samplers: dict[str, Callable], weights: np.ndarray, old: np.ndarray) -> Explorer:
    """One sample from `sampler(size, rng)`, and the share of old shells in many of them."""
    edges = np.linspace(-0.025, 1.025, 22) - 1e-9  # 0%, 5%, ... 100% are each in the middle of a bar

    @cache
    def many_samples(method: str, size: int) -> list[np.ndarray]:
        rng = np.random.default_rng(0)
        return [samplers[method](size, rng) for _ in range(300)]

    def draw(axes: np.ndarray, method: str, size: int) -> str:
        (one, many), drawn = axes, many_samples(method, size)
        rows, shares = drawn[0], np.array([old[sample].mean() for sample in drawn])
        one.plot(weights, ".", color=PALE, markersize=3)
        one.plot(rows, weights[rows], "o", color=INK, markersize=3)
        one.set(xlabel="row in the file", ylabel="whole weight (g)", title=f"One sample: {shares[0]:.0%} old")
        heights, _ = np.histogram(shares, edges)
        many.stairs(heights, edges, fill=True, color=BLUE)
        many.axvline(old.mean(), color=RED)
        many.set(xlabel="share old (red: the population)", ylabel="samples", title=f"{heights.sum()} samples")
        many.set(xlim=(edges[0], edges[-1]), ylim=(0, max(150, 1.05 * heights.max())))
        many.xaxis.set_major_formatter(PercentFormatter(1))
        error = np.sqrt(np.mean((shares - old.mean()) ** 2))
        return (
            f"This sample has {len(set(rows))} different shells. Over all the samples, the typical sampling "
            f"error is {100 * error:.1f} percentage points."
        )

    controls = {"method": choice("sample", samplers), "size": slider("shells", 20, 400, 100, 20)}
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9.5, 3.8))


def scale_explorer(methods: dict[str, Callable], heights: np.ndarray) -> Explorer:
    """Add one height to a one-column training set, and see where each normalisation puts the others."""

    def draw(ax: Axes, extra: int) -> str:
        widths = []
        for row, (name, normalise) in enumerate(methods.items()):
            before, after = normalise(heights, heights), normalise(heights, np.vstack([heights, [extra]]))
            for values, shift, colour, label in [
                (before, -0.17, GREY, "without"),
                (after, 0.17, BLUE, "with"),
            ]:
                level = np.full(np.size(values), row + shift)
                ax.plot(np.ravel(values), level, "|", color=colour, ms=11, label=None if row else label)
            widths.append(f"{name} {np.ptp(after) / np.ptp(before):.0%}")
        ax.set_yticks(range(len(methods)), list(methods))
        ax.set(xlabel="normalised height", xlim=(-3.5, 3.5), ylim=(len(methods) - 0.5, -0.5))
        ax.set_title(f"{len(heights)} ordinary shells, normalised without and with one of {extra} mm")
        legend_beside(ax)
        return f"Of their former width, the ordinary heights keep: {', '.join(widths)}."

    return Explorer(draw, {"extra": slider("extra shell's height (mm)", 30, 300, 30)}, size=(9, 3.2))


def gains(results: dict[str, np.ndarray], title: str) -> None:
    """Each method's lead over the first, round by round, with its mean accuracy at the side."""
    scores = pd.DataFrame(results)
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


def counts(observed: pd.DataFrame, expected: np.ndarray, title: str) -> None:
    """Two tables of counts with a marker for each shell, and what each cell adds to chi-square."""
    axes, look = figure(title, columns=3, size=(10, 3.5)), looks(observed.columns)
    for (row, column), seen in np.ndenumerate(observed.to_numpy()):
        due, (colour, marker) = int(expected[row, column]), look[observed.columns[column]]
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


def statistics(values: list[float], n_real: int, title: str) -> None:
    """Each attribute's chi-square statistic. The first `n_real` attributes are the real ones."""
    ax, positions = figure(title, size=(9, 3.4)), np.arange(len(values))
    ax.plot(positions[:n_real], values[:n_real], "s", color=BLUE, label="real")
    ax.plot(positions[n_real:], values[n_real:], "o", color=GREY, markersize=4, label="irrelevant")
    ax.axhline(3.84, color=RED, linestyle="--", linewidth=1.2, label="3.84")
    ax.set(xlabel="position of the attribute", ylabel=r"$\chi^2$")
    legend_beside(ax)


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
        ax.text(x, y, f"{name or 'none'}\n{scores[name]}", color=ink, ha="center", va="center")
    ax.set(xlim=(-0.35, len(letters) + 0.35), ylim=(-1.4, 1.5))
    ax.set_axis_off()
    return place


def walks(scores: dict[str, int], paths: dict[str, list[str]], title: str) -> None:
    """A lattice for each search. Its last step, dashed, is tried and not taken."""
    for ax, (name, path) in zip(figure(title, columns=len(paths), size=(10.5, 3.9)), paths.items()):
        place = _draw_lattice(ax, scores, path[-2])
        for start, end in pairwise(path):
            style: dict = {"arrowstyle": "-|>", "mutation_scale": 18, "shrinkA": 21, "shrinkB": 21, "lw": 2}
            style["linestyle"] = "--" if end == path[-1] else "-"
            ax.add_patch(FancyArrowPatch(tuple(place[start]), tuple(place[end]), color=RED, **style))
        ax.set_title(f"{name} chooses {path[-2]}")


def search_explorer(search: Callable, scorers: list[Callable], names: list[str]) -> Explorer:
    """Which subsets the reader's search tries, given a scoring function for each round."""
    columns = list(range(len(names)))
    subsets = [subset for size in range(len(names) + 1) for subset in combinations(columns, size)]
    across = np.array([len(s) for s in subsets]) + np.random.default_rng(0).uniform(-0.3, 0.3, len(subsets))

    def draw(ax: Axes, number: int) -> str:
        score, tried = scorers[number - 1], set()

        def position(subset: list[int]) -> int:
            return subsets.index(tuple(sorted(set(subset))))

        def watched(subset: list[int]) -> float:
            tried.add(position(subset))
            return score(subset)

        chosen, every = search(watched, list(columns)), np.array([score(subset) for subset in subsets])
        ax.plot(across, every, "o", ms=5, color=PALE, label="not tried")
        ax.plot(across[list(tried)], every[list(tried)], "s", ms=5, color=BLUE, label="tried")
        draw_rings(ax, (across[position(chosen)], every[position(chosen)]), "chosen", width=2)
        ax.set(xlabel="attributes in the subset", ylabel="leave-one-out accuracy")
        ax.set(xlim=(-0.5, len(names) + 0.5), ylim=(0.48, max(0.85, every.max() + 0.02)))
        ax.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        ax.set_title(f"{len(tried)} of {len(subsets)} subsets tried")
        legend_beside(ax)
        listed = ", ".join(names[j] for j in chosen) or "nothing"
        return f"Chosen: {listed}, with {score(chosen):.0%}. The best subset scores {every.max():.0%}."

    return Explorer(draw, {"number": slider("round", 1, len(scorers), 1)}, size=(9, 3.8))


def projections(M: np.ndarray, directions: dict[str, np.ndarray], title: str) -> None:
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
        ax.set(xlabel="$x_1$, centred", ylabel="$x_2$, centred", xticks=range(-2, 3), yticks=range(-2, 3))
        ax.label_outer()


def projection_explorer(project: Callable, table: pd.DataFrame) -> Explorer:
    """Turn a line through the mean of two attributes, and see the reader's projection onto it."""
    X = table.to_numpy()
    mean = X.mean(axis=0)

    def draw(axes: np.ndarray, angle: int) -> str:
        cloud, spread = axes
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        positions = np.ravel(project(X, mean, v[None]))
        cloud.axline(tuple(mean), tuple(mean + v), color=GREY, linewidth=1)
        cloud.plot(*X.T, "o", color=INK, markersize=3, alpha=0.5)
        cloud.plot(*(mean + np.outer(positions, v)).T, "o", color=RED, markersize=5, fillstyle="none")
        cloud.set(xlabel=table.columns[0], ylabel=table.columns[1], xlim=(-20, 260), ylim=(-30, 160))
        cloud.set(aspect="equal", title="The shells, and their projections in red")
        heights, edges = np.histogram(positions, np.arange(-220, 221, 10))
        spread.stairs(heights, edges, fill=True, color=RED)
        spread.set(xlabel="position along the line (g)", ylabel="shells", title="The new attribute")
        spread.set(xlim=(-220, 220), ylim=(0, max(80, 1.05 * heights.max())))
        kept = np.sum(positions**2) / np.sum((X - mean) ** 2)
        return f"At {angle}°, the positions keep {kept:.1%} of the variance."

    controls = {"angle": slider("angle (degrees)", 0, 180, 90, 5)}
    return Explorer(draw, controls, columns=2, widths=[3, 2], size=(9.5, 3.9))


def scree(ratios: np.ndarray, accuracies: list[float], title: str) -> None:
    """Each component's share of the variance, and the accuracy with the first so many components."""
    left, right = figure(title, columns=2, size=(10, 3.6))
    bars = left.bar(np.arange(1, len(ratios) + 1), ratios, color=BLUE)
    left.bar_label(bars, [f"{ratio:.1%}" for ratio in ratios], size=10)
    left.set(xlabel="principal component", ylabel="explained variance ratio", ymargin=0.12)
    right.plot(np.arange(1, len(accuracies) + 1), accuracies, "o-", color=BLUE)
    right.set(xlabel="number of components kept", ylabel="mean test accuracy")
    for ax in (left, right):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    left.yaxis.set_major_formatter(PercentFormatter(1))
    right.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
