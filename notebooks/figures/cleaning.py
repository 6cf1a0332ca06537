"""Figures and explorers for lesson 07."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator, PercentFormatter

from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.plane import frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, RED, axis_name, figure, tint
from classifierlab.preprocessing.outliers import iqr_fences


def correlations(correlation: Callable, pairs: dict[str, pd.DataFrame], title: str) -> None:
    """A scatter plot of each pair of columns, under the r that the reader's function gives."""
    for ax, (name, pair) in zip(figure(title, columns=len(pairs), size=(10, 3.4)), pairs.items()):
        a, b = pair.to_numpy(dtype=float).T
        r = np.round(np.asarray(correlation(a, b), dtype=float), 2) + 0.0  # adding 0 turns −0 into 0
        ax.scatter(a, b, 20, color=BLUE, alpha=0.7, linewidths=0)
        ax.set_title(f"{name}: r = {r:.2f}" if r.ndim == 0 else f"{name}: r is not one number")
        ax.set(xlabel=axis_name(pair.columns[0]), ylabel=axis_name(pair.columns[1]))


def box_plot(x: np.ndarray, title: str) -> None:
    """Tukey's box plot of a few bill depths, with every part named."""
    ax = figure(title, size=(9, 2.9))
    q1, median, q3 = np.percentile(x, [25, 50, 75])
    low, high = iqr_fences(x, 1.5)
    within = (x >= low) & (x <= high)
    ends = x[within].min(), x[within].max()
    ax.fill_between([q1, q3], -0.3, 0.3, facecolor=tint(BLUE, 0.3), edgecolor=INK)
    ax.hlines([0, 0], [ends[0], q3], [q1, ends[1]], color=INK)
    ax.vlines(ends, -0.15, 0.15, color=INK)
    ax.vlines(median, -0.3, 0.3, color=BLUE, linewidth=3)
    ax.vlines([low, high], -0.8, 0.35, color=GREY, linestyle="--")
    ax.scatter(x[~within], np.zeros_like(x[~within]), 60, color=RED)
    names = {low: "fence", q1: "Q₁", median: "median", q3: "Q₃", high: "fence", x.max(): "outlier"}
    for place, name in (names | dict.fromkeys(ends, "whisker")).items():
        ax.text(place, 0.2 if place in ends else 0.42, name, ha="center", va="bottom")
    for left, right, name in [(low, q1, "1.5 × IQR"), (q1, q3, "IQR"), (q3, high, "1.5 × IQR")]:
        ax.annotate("", (left, -0.55), (right, -0.55), arrowprops={"arrowstyle": "<->", "color": GREY})
        ax.text((left + right) / 2, -0.65, name, ha="center", va="top")
    ax.set(xlabel=axis_name("bill_depth_mm"), ylim=(-1, 0.85), yticks=[])
    ax.spines["left"].set_visible(False)
    ax.grid(False)


def fence_explorer(fences: Callable, values: pd.Series) -> Explorer:
    """Multiply some values by ten, and see which of them the reader's `fences` and z-scores flag."""
    order = np.random.default_rng(0).permutation(len(values))

    def draw(ax: Axes, percent: int, factor: float) -> str:
        wrong = order < len(values) * percent / 100
        x = np.where(wrong, 10 * values, values)
        rules = {"IQR rule": fences(x, factor), "z-score rule": x.mean() + x.std() * np.array([-3, 3])}
        verdicts = []
        for row, (name, (low, high)) in enumerate(rules.items()):
            flagged, heights = (x < low) | (x > high), row + np.linspace(-0.3, 0.3, len(x))
            ax.fill_between([low, high], row - 0.4, row + 0.4, color=tint(GREEN, 0.3), linewidth=0)
            ax.scatter(x[~flagged], heights[~flagged], 12, color=GREY, label=None if row else "accepted")
            ax.scatter(x[flagged], heights[flagged], 30, RED, marker="x", label=None if row else "flagged")
            caught, accused = np.sum(flagged & wrong), np.sum(flagged & ~wrong)
            verdicts.append(
                f"The {name} flags {caught} of {wrong.sum()} wrong values, and {accused} true ones."
            )
        ax.set_yticks([0, 1], list(rules))
        ax.set(xlabel=axis_name(values.name), xlim=(0, 10.5 * values.max()), ylim=(1.5, -0.5))
        ax.set_title("Each rule accepts the values in its green band")
        legend_beside(ax)
        return " ".join(verdicts)

    controls = {"percent": slider("wrong (%)", 0, 40, 1), "factor": slider("IQR factor", 0.5, 6, 1.5, 0.5)}
    return Explorer(draw, controls, size=(9, 3.4))


def fill_explorer(impute: Callable, guess: Callable, X: pd.DataFrame) -> Explorer:
    """Hide some masses, in X's second column, and fill them with the reader's functions."""
    flippers, mass = X.to_numpy()[:, :1], X.to_numpy()[:, 1]
    luck = np.random.default_rng(0).random(len(X))
    queues = {  # the birds with the lowest numbers go missing first
        "MCAR: any bird": luck,
        "MAR: long flippers": luck + (flippers[:, 0] <= np.median(flippers)),
        "MNAR: the heaviest": -mass,
    }

    def draw(ax: Axes, method: str, who: str, percent: int) -> str:
        hidden = queues[who].argsort(kind="stable").argsort() < len(X) * percent / 100
        known, known_flippers = mass[~hidden], flippers[~hidden]
        if method == "the median":
            filled = np.asarray(impute(np.where(hidden, np.nan, mass), np.where(hidden, np.nan, mass)))[
                hidden
            ]
        else:
            filled = np.array([guess(row, known_flippers, known, 5) for row in flippers[hidden]])
        frame_axes(ax, X)
        ax.vlines(flippers[hidden, 0], mass[hidden], filled, color=GREY, linewidth=0.6)
        ax.scatter(known_flippers, known, 18, color=PALE, label="known")
        ax.scatter(
            flippers[hidden], mass[hidden], 22, facecolors="white", edgecolors=INK, label="hidden truth"
        )
        ax.scatter(flippers[hidden], filled, 26, color=RED, marker="D", linewidths=0, label="imputed")
        legend_beside(ax)
        if np.isnan(filled).any():
            ax.set_title("Some masses are still missing")
            return f"The function left {np.isnan(filled).sum()} of the {hidden.sum()} hidden masses missing."
        ax.set_title(
            f"The imputed masses are wrong by {np.abs(filled - mass[hidden]).mean():,.0f} g on average"
        )
        columns = {"True masses": mass, "Known masses only": known, "After imputation": np.r_[known, filled]}
        return " ".join(
            f"{name}: mean {x.mean():,.0f} g, standard deviation {x.std():,.0f} g."
            for name, x in columns.items()
        )

    controls = {
        "method": choice("fill with", ["the median", "5 neighbours"]),
        "who": choice("missing", queues),
        "percent": slider("missing (%)", 5, 40, 20, 5),
    }
    return Explorer(draw, controls, size=(9, 3.8))


def smoothing(flipper: np.ndarray, noisy: np.ndarray, smoothed: dict[str, np.ndarray], title: str) -> None:
    """A panel for each way to smooth the masses, with the values before and after."""
    for ax, (name, after) in zip(figure(title, columns=len(smoothed), sharey=True), smoothed.items()):
        ax.scatter(flipper, noisy, 16, color=GREY, alpha=0.35, linewidths=0, label="noisy")
        ax.scatter(flipper, after, 16, color=RED, marker="D", linewidths=0, label="smoothed")
        ax.set(xlabel=axis_name("flipper_length_mm"), ylabel=axis_name("body_mass_g"), title=name)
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
    ax.xaxis.set_major_locator(MultipleLocator(0.05))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
