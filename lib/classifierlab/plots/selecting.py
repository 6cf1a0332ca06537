"""Figures and explorers for lesson 08's experiments."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .explorer import Explorer, choice, slider
from .plane import draw_points, draw_rings, frame_axes, legend_beside
from .style import BLUE, GREY, INK, PALE, RED, figure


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
