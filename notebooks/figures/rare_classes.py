"""Pictures for lesson 22: false alarms, precision-recall curves and reliability diagrams."""

from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from classifierlab.evaluation import auc
from classifierlab.plots.explorer import Explorer, choice, slider
from classifierlab.plots.style import BLUE, GREY, INK, PALE, RED, figure, tint

UNIT = (-0.03, 1.05)


def alarms(is_old: np.ndarray, cut: np.ndarray, title: str) -> None:
    """A mark for each shell that is cut, with the old ones first."""
    ax = figure(title, size=(8.5, 3.2))
    tp, fp = (cut & is_old).sum(), (cut & ~is_old).sum()
    down, along = np.divmod(np.arange(tp + fp), 45)
    found = f"{tp} old: {tp / is_old.sum():.0%} of all {is_old.sum()} old animals (recall)"
    wasted = (
        f"{fp} others: {fp / (~is_old).sum():.0%} of all {(~is_old).sum():,} others (false-positive rate)"
    )
    ax.plot(along[:tp], -down[:tp], "o", color=RED, markersize=9, label=found)
    ax.plot(along[tp:], -down[tp:], "s", color=PALE, mec=GREY, markersize=8, label=wasted)
    ax.figure.legend(loc="outside lower left", frameon=False)
    ax.set_axis_off()


def _pr_axes(ax: Axes, prevalence: float) -> None:
    ax.axhline(prevalence, color=GREY, linestyle="--", label="baseline: the prevalence")
    ax.set(xlabel="recall", ylabel="precision", xlim=UNIT, ylim=UNIT)


def pr_steps(is_positive: np.ndarray, scores: np.ndarray, title: str) -> None:
    """The point of each threshold, over the rectangles that add up to the average precision."""
    ax, thresholds = figure(title, size=(8, 4.4)), np.unique(scores)[::-1]
    predicted = scores >= thresholds[:, None]
    tp = (predicted & is_positive).sum(axis=1)
    recall, precision = tp / is_positive.sum(), tp / predicted.sum(axis=1)
    ax.bar(recall, precision, -np.diff(recall, prepend=0), align="edge", color=tint(BLUE), edgecolor="white")
    ax.plot(recall, precision, "o", color=BLUE, label="a threshold")
    for threshold, point in zip(thresholds, zip(recall, precision)):
        ax.annotate(f"{threshold:g}", point, xytext=(7, 3), textcoords="offset points")
    _pr_axes(ax, is_positive.mean())
    ax.set(xlim=(0, 1.1), ylim=(0, 1.1))
    ax.legend(loc="upper right")


def curve_explorer(
    roc_points: Callable,
    pr_points: Callable,
    average_precision: Callable,
    is_old: np.ndarray,
    scores: np.ndarray,
) -> Explorer:
    """Both curves of the same scores, on test sets with more and more negative rows."""
    old, others = np.flatnonzero(is_old), np.random.default_rng(0).permutation(np.flatnonzero(~is_old))

    @cache
    def tested(n_others: int) -> tuple:
        rows = np.concatenate([old, others[:n_others]])
        positive, score = is_old[rows], scores[rows]
        return positive, score, roc_points(positive, score), pr_points(positive, score)

    def draw(axes: np.ndarray, n_others: int, threshold: float) -> str:
        roc, pr = axes
        positive, score, roc_curve, pr_curve = tested(n_others)
        cut = score >= round(threshold, 2)
        tp, fp = (cut & positive).sum(), (cut & ~positive).sum()

        roc.plot([0, 1], [0, 1], color=GREY, linestyle="--")
        roc.plot(*np.transpose(roc_curve), color=BLUE)
        roc.plot(fp / n_others, tp / len(old), "o", color=INK, markersize=9)
        roc.set(xlabel="false-positive rate", ylabel="true-positive rate", xlim=UNIT, ylim=UNIT)
        roc.set_title(f"ROC curve: AUC {auc(positive, score):.2f}")

        _pr_axes(pr, positive.mean())
        pr.plot(*np.transpose(pr_curve), color=RED, drawstyle="steps-pre")
        pr.plot(tp / len(old), tp / (tp + fp), "o", color=INK, markersize=9)
        pr.set_title(f"PR curve: AP {average_precision(pr_curve):.2f}")
        return (
            f"The prevalence is {positive.mean():.1%}. At the dot, we cut {tp + fp} shells, and {tp} of them "
            "are old. The dashed lines are the baselines."
        )

    controls = {
        "n_others": choice("others in the test set", [len(old), 400, 1200, len(others)]),
        "threshold": slider("threshold", 0, 0.3, 0.1, 0.02),
    }
    return Explorer(draw, controls, columns=2, size=(9, 3.8))


def reliability_diagrams(reliability: Callable, is_old: np.ndarray, panels: dict, title: str) -> None:
    """A diagram for each item of `panels`, which maps a name to scores and the edges of their bins."""
    axes = figure(title, columns=len(panels), size=(9, 4))
    for ax, (name, (scores, edges)) in zip(axes, panels.items()):
        ax.plot([0, 1], [0, 1], color=GREY, linestyle="--", label="calibrated")
        ax.plot(*np.transpose(reliability(is_old, scores, edges)), "o-", color=BLUE)
        ax.set(title=name, xlabel="mean score in the bin", ylabel="share that is old", xlim=UNIT, ylim=UNIT)
    axes[0].legend(loc="upper left")
