"""Figures and the explorer for lesson 23. Weights have the bias first, and the classes are 0 and 1."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator
from scipy.special import expit, logit

from classifierlab.plots.explorer import Explorer, choice, stepper
from classifierlab.plots.plane import draw_points, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREEN, GREY, INK, PALE, PINK, RED, figure

from .perceptron import draw_classifier, draw_line

N_STEPS = 30
RATES = [0.1, 0.3, 1, 3, 10, 20]


def boundaries(lines: list[np.ndarray], X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """Several decision boundaries among the same rows."""
    ax = figure(title)
    frame_axes(ax, X)
    draw_points(ax, X, y)
    for w in lines:
        draw_line(ax, w, linewidth=1.1)
    legend_beside(ax)


def sigmoid_curve(scores: pd.Series, title: str) -> None:
    """The sigmoid, with each named row at its score."""
    ax = figure(title, size=(7.5, 3.8))
    grid = np.linspace(-5, 5, 200)
    ax.axhline(0.5, color=PALE, linewidth=1)
    ax.axvline(0, color=PALE, linewidth=1)
    ax.plot(grid, expit(grid), color=GREEN)
    ax.scatter(scores, expit(scores), color=INK, zorder=3)
    for score in np.unique(scores):
        text = f"{', '.join(scores.index[scores == score])}: {expit(score):.2f}"
        ax.annotate(text, (score, expit(score)), (-5, 6), textcoords="offset points", ha="right")
    ax.set(xlabel="score, f", ylabel="probability of a male, p", xticks=range(-5, 6))


def two_losses(predict_proba: Callable, log_loss: Callable, X: np.ndarray, y: np.ndarray, title: str) -> None:
    """The error rate and the reader's log loss, as the bias changes and the other weight stays at 1."""
    steps, bowl = figure(title, columns=2, size=(9, 3.4))
    biases = np.linspace(-2.5, 3.5, 300)
    probabilities = [np.asarray(predict_proba(np.array([bias, 1]), X)) for bias in biases]
    steps.plot(biases, [np.mean((p > 0.5) != y) for p in probabilities], color=GREY, drawstyle="steps-mid")
    bowl.plot(biases, [log_loss(y, p) for p in probabilities], color=GREEN)
    steps.set(xlabel="bias w₀, with w₁ = 1", ylabel="error rate", ylim=(0, None))
    bowl.set(xlabel="bias w₀, with w₁ = 1", ylabel="log loss")


def _losses(weights: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The log loss of many weight vectors, which lie along the last axis."""
    return np.logaddexp(0, (1 - 2 * y) * (weights @ X.T)).mean(axis=-1)


def _progress(losses: np.ndarray, lowest: float) -> str:
    if len(losses) == 1:
        return "No step has been taken yet."
    if rises := np.sum(np.diff(losses) > 1e-9):
        return f"The loss rose in {rises} of the steps so far."
    if losses[-1] == losses[0]:
        return "The loss has not changed."
    if losses[-1] < lowest + 0.001:
        return "That is within 0.001 of the lowest."
    return f"The loss has never risen, and is {losses[-1] - lowest:.3f} above the lowest."


def descent_explorer(descend: Callable, X: np.ndarray, y: np.ndarray) -> Explorer:
    """Follow the reader's `descend` over a map of the loss of two weights."""
    grid = np.stack(np.meshgrid(np.linspace(-4, 4, 161), np.linspace(-2, 17, 381)), axis=-1)
    heights = _losses(grid, X, y)
    best = grid.reshape(-1, 2)[heights.argmin()]

    @cache
    def journey(rate: float) -> np.ndarray:
        steps = [descend(X.copy(), y.copy(), rate, n) for n in range(1, N_STEPS + 1)]
        return np.array([np.zeros(2), *steps], dtype=float)

    def draw(axes: np.ndarray, rate: float, step: int) -> str:
        plane, curve = axes
        path, losses = journey(rate), _losses(journey(rate), X, y)
        levels = [0.46, 0.5, 0.6, 0.8, 1, 1.5, 2, 2.5, 3]
        plane.contour(grid[..., 1], grid[..., 0], heights, levels, colors=GREY, linewidths=0.7)
        plane.plot(*best[::-1], "*", color=RED, markersize=13, zorder=4)
        plane.plot(*path[: step + 1, ::-1].T, color=BLUE, marker="o", markersize=4, linewidth=1.2)
        corners = np.vstack([np.nan_to_num(path).clip(-50, 50), [-0.5, 0], [1.5, 2.5]])
        frame_axes(plane, pd.DataFrame({"w₁": corners[:, 1], "bias w₀": corners[:, 0]}))
        plane.set_title("The weights (★ has the lowest loss)")
        curve.axhline(heights.min(), color=RED, linestyle="--", linewidth=1, label="lowest loss")
        curve.plot(losses, color=PALE)
        curve.plot(losses[: step + 1], color=BLUE, marker="o", markevery=[step])
        curve.set(xlabel="step", ylabel="log loss", title="The loss", ylim=(0.4, 1.05 * np.nanmax(losses)))
        curve.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        curve.legend(loc="upper right")
        weights = f"({path[step, 0]:.3f}, {path[step, 1]:.3f})".replace("-", "−")
        progress = _progress(losses[: step + 1], heights.min())
        return f"Step {step}: w = {weights}, and the loss is {losses[step]:.3f}. {progress}"

    controls = {"rate": choice("learning rate", RATES), "step": stepper("step", N_STEPS, value=10)}
    return Explorer(draw, controls, columns=2, size=(9, 3.8))


def probability_lines(w: np.ndarray, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The decision boundary, and the lines on which the probability is 0.1 and 0.9."""
    ax = figure(title, size=(7.5, 3.7))
    draw_classifier(ax, w, X, y, size=26)
    for p, style in [(0.9, "--"), (0.5, "-"), (0.1, ":")]:
        draw_line(ax, w - [logit(p), 0, 0], linestyle=style, label=f"p = {p}")
    legend_beside(ax)


def penalised(fits: dict[float, np.ndarray], x: np.ndarray, y: pd.Series, title: str) -> None:
    """The probability against one attribute, for the weights that each strength of penalty gave."""
    ax = figure(title)
    grid = np.linspace(-3.5, 3, 300)
    looks = zip([INK, RED, GREEN, PINK], ["-", "--", "-.", ":"])
    for (strength, w), (colour, style) in zip(fits.items(), looks):
        label = f"λ = {strength:g}: w₁ = {w[1]:.2f}"
        ax.plot(grid, expit(w[0] + w[1] * grid), color=colour, linestyle=style, label=label)
    draw_points(ax, np.column_stack([x, y == max(y)]), y, size=70)
    ax.set(xlabel="x₁ (mass above 3,750 g, in units of 250 g)", ylabel="probability of a male, p")
    legend_beside(ax)


def loss_shapes(title: str) -> None:
    """One row's loss against its signed score, for each linear classifier."""
    ax = figure(title, size=(8.5, 3.6))
    signed = np.linspace(-2, 3, 501)
    ax.plot(signed, signed <= 0, color=GREY, linewidth=1.2, label="error (1 if wrong)")
    ax.plot(signed, np.maximum(0, -signed), color=BLUE, linestyle=":", label="perceptron")
    ax.plot(signed, np.logaddexp(0, -signed), color=GREEN, label="log loss")
    ax.plot(signed, np.maximum(0, 1 - signed), color=RED, linestyle="--", label="hinge loss (SVM)")
    ax.set(xlabel="signed score: wrong side below 0, right side above", ylabel="loss of one row")
    legend_beside(ax)


def widest_margin(svm: Any, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """A fitted linear SVM: its boundary, the lines that score ±1, and its support vectors."""
    ax = figure(title)
    w = np.r_[svm.intercept_, svm.coef_[0]]
    draw_classifier(ax, w, X, y, size=22)
    draw_line(ax, w + [1, 0, 0], linestyle="--", linewidth=1, label="score = ±1")
    draw_line(ax, w - [1, 0, 0], linestyle="--", linewidth=1)
    draw_rings(ax, svm.support_vectors_, "support vector")
    legend_beside(ax)
