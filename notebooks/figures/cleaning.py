"""Figures and explorers for lesson 07."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, RED, axis_name, figure, tint


def two_sources(first: pd.Series, second: pd.Series, title: str) -> None:
    """Two records of each bird's mass in grams, with the pairs that disagree marked."""
    ax = figure(title)
    both = first.notna() & second.notna()
    groups = [
        ("they agree", (first - second).abs() <= 100, GREY, "o"),
        ("far too heavy", first - second > 100, RED, "^"),
        ("below zero", first < 0, GREEN, "s"),
    ]
    for name, rows, colour, marker in groups:
        ax.scatter(second[both & rows], first[both & rows], 30, color=colour, marker=marker, label=name)
    ax.set(xlabel="mass on the laboratory's sheet (g)", ylabel="mass in the field notebook (g)")
    legend_beside(ax)


def fence_explorer(fences: Callable, values: pd.Series) -> Explorer:
    """Multiply some values by ten, and see which of them the reader's `fences` and z-scores catch."""
    order = np.random.default_rng(0).permutation(len(values))

    def draw(ax: Axes, percent: int, factor: float) -> str:
        slipped = order < len(values) * percent / 100
        x = np.where(slipped, 10 * values, values)
        rules = {"IQR rule": fences(x, factor), "z-score rule": x.mean() + factor * x.std() * np.r_[-1, 1]}
        verdicts = []
        for row, (name, (low, high)) in enumerate(rules.items()):
            flagged, heights = (x < low) | (x > high), row + np.linspace(-0.3, 0.3, len(x))
            ax.fill_between([low, high], row - 0.4, row + 0.4, color=tint(GREEN, 0.3), linewidth=0)
            ax.scatter(x[~flagged], heights[~flagged], 12, color=GREY, label=None if row else "passed")
            ax.scatter(x[flagged], heights[flagged], 30, RED, marker="x", label=None if row else "flagged")
            caught, accused = np.sum(flagged & slipped), np.sum(flagged & ~slipped)
            verdicts.append(
                f"The {name} catches {caught} of {slipped.sum()} slips, and flags {accused} true values."
            )
        ax.set_yticks([0, 1], list(rules))
        ax.set(xlabel=axis_name(values.name), xlim=(0, 10.5 * values.max()), ylim=(1.5, -0.5))
        ax.set_title("Values in the green band pass")
        legend_beside(ax)
        return " ".join(verdicts)

    controls = {"percent": slider("slipped (%)", 0, 40, 12), "factor": slider("factor", 0.5, 6, 3, 0.5)}
    return Explorer(draw, controls, size=(9, 3.4))


def fill_explorer(guess: Callable, mode: Callable, X: pd.DataFrame) -> Explorer:
    """Hide some masses, in X's second column, and fill them with the reader's functions."""
    clues, mass = X.to_numpy()[:, :1], X.to_numpy()[:, 1]
    places = {
        "any bird": np.random.default_rng(0).permutation(len(X)),
        "the heaviest": (-mass).argsort(kind="stable").argsort(),
    }
    typical: dict[str, Callable] = {"mean": np.mean, "median": np.median, "mode": mode}

    def draw(ax: Axes, method: str, who: str, percent: int) -> str:
        hidden = places[who] < len(X) * percent / 100
        known, known_clues = mass[~hidden], clues[~hidden]
        if method in typical:
            filled = np.full(hidden.sum(), typical[method](known))
        else:
            filled = np.array([guess(clue, known_clues, known, 5) for clue in clues[hidden]])
        frame_axes(ax, X)
        ax.vlines(clues[hidden, 0], mass[hidden], filled, color=GREY, linewidth=0.6)
        ax.scatter(known_clues, known, 18, color=PALE, label="known")
        ax.scatter(clues[hidden], mass[hidden], 22, facecolors="white", edgecolors=INK, label="hidden truth")
        ax.scatter(clues[hidden], filled, 26, color=RED, marker="D", linewidths=0, label="filled in")
        ax.set_title(f"The filled values are out by {np.abs(filled - mass[hidden]).mean():,.0f} g on average")
        legend_beside(ax)
        whole = np.r_[known, filled]
        return (
            f"The true column has mean {mass.mean():,.0f} g and standard deviation {mass.std():,.0f} g. "
            f"Filled: {whole.mean():,.0f} g and {whole.std():,.0f} g. "
            f"With the gaps dropped: {known.mean():,.0f} g and {known.std():,.0f} g."
        )

    controls = {
        "method": choice("fill with", [*typical, "5 neighbours"]),
        "who": choice("who escapes", places),
        "percent": slider("missing (%)", 5, 60, 20, 5),
    }
    return Explorer(draw, controls, size=(9, 4))


def smoothing(clue: pd.Series, noisy: np.ndarray, smoothed: dict[str, np.ndarray], title: str) -> None:
    """A panel for each way to smooth the masses, with the values before and after."""
    for ax, (name, after) in zip(figure(title, columns=len(smoothed), sharey=True), smoothed.items()):
        ax.scatter(clue, noisy, 16, color=GREY, alpha=0.35, linewidths=0, label="noisy")
        ax.scatter(clue, after, 16, color=RED, marker="D", linewidths=0, label="smoothed")
        ax.set(xlabel=axis_name(clue.name), ylabel=axis_name("body_mass_g"), title=name)
        ax.label_outer()
    legend_beside(ax)


def ledger(results: pd.DataFrame, title: str) -> None:
    """A row of dots for each stage of the cleaning, and its mean's change from the stage before."""
    ax, means = figure(title, size=(9, 1.3 + 0.45 * results.shape[1])), results.mean()
    heights = np.arange(len(means))
    ax.scatter(results.to_numpy(), np.tile(heights, (len(results), 1)), 22, color=GREY, alpha=0.5)
    ax.plot(means.to_numpy(), heights, color=BLUE, marker="o", markersize=8)
    for height, mean, gain in zip(heights, means, means.diff()):
        text = f"{mean:.1%}" + (f"  ({100 * gain:+.1f})".replace("-", "−") if height else "")
        ax.text(1.01, height, text, transform=ax.get_yaxis_transform(), va="center")
    ax.set_yticks(heights, means.index)
    ax.set(xlabel="cross-validated accuracy (dots: one copy each; line: their mean)")
    ax.set_ylim(len(means) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
