"""Figures and the explorer for lesson 24. Masses are in hundreds of grams, and X has one column."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from classifierlab.plots.explorer import Explorer, choice, stepper
from classifierlab.plots.plane import draw_points, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, RED, figure

FLIPPER, MASS = "flipper length (mm)", "body mass (100 g)"
LENGTHS = np.arange(170, 235, 0.25)[:, np.newaxis]


def _draw_model(ax: Axes, predict: Callable, label: str) -> None:
    """A model's answer for every flipper length."""
    ax.plot(LENGTHS, np.broadcast_to(predict(LENGTHS), len(LENGTHS)), color=RED, label=label)


def masses(X: np.ndarray, y: np.ndarray, title: str) -> None:
    """Mass against flipper length, with the mean as the baseline."""
    ax = figure(title, size=(7.5, 3.4))
    ax.scatter(X[:, 0], y, 24, color=BLUE, label="training set")
    ax.axhline(y.mean(), color=GREY, linestyle="--", label="baseline: the mean")
    ax.set(xlabel=FLIPPER, ylabel=MASS)
    legend_beside(ax)


def loss_by_alpha(loss: Callable, y: np.ndarray, answers: np.ndarray, alpha: float, title: str) -> None:
    """The loss of one member for each vote weight, with a line at AdaBoost's."""
    ax = figure(title, size=(7.5, 3.6))
    alphas = np.linspace(0, 2.4, 97)
    ax.plot(alphas, [loss(y, each * answers) for each in alphas])
    ax.axvline(alpha, color=RED, linestyle="--", label=f"AdaBoost's α = {alpha:.2f}")
    ax.set(xlabel="vote weight α of the first stump", ylabel="mean exponential loss")
    legend_beside(ax)


def storyboard(fit: Callable, answers: Callable, X: np.ndarray, y: np.ndarray, title: str) -> None:
    """Two rounds at a learning rate of 1: above, the model so far; below, a stump on its residuals."""
    axes = figure(title, columns=3, rows=2, sharex=True, sharey="row")
    stumps: list[tuple] = []

    def model(rows: np.ndarray) -> np.ndarray:
        return sum((answers(stump, rows) for stump in stumps), np.full(len(rows), y.mean()))

    for t, (above, below) in enumerate(zip(axes[:3], axes[3:])):
        residuals = y - model(X)
        _draw_model(above, model, "model")
        above.vlines(X[:, 0], model(X), y, color=GREY, linewidth=1)
        above.scatter(X[:, 0], y, color=BLUE, zorder=3)
        above.set_title(f"Model $f_{t}$: MSE = {np.mean(residuals**2):.3g}")
        stumps.append(fit(X, residuals))
        below.axhline(0, color=GREY, linewidth=1)
        below.scatter(X[:, 0], residuals, color=INK, marker="s", zorder=3)
        _draw_model(below, lambda rows: answers(stumps[-1], rows), "stump")
        below.set(title=f"Its residuals, and stump $h_{t + 1}$", xlabel=FLIPPER)
    axes[0].set_ylabel(MASS)
    axes[3].set_ylabel("residual (100 g)")


def round_explorer(
    boost: Callable, predict: Callable, negative_gradient: Callable, training: tuple, validation: tuple
) -> Explorer:
    """Step through the reader's model, beside its error on a training set and a validation set."""
    (X, y), n_rounds = training, 100
    start, sets = y.mean(), {"training set": training, "validation set": validation}

    @cache
    def trained(rate: float) -> tuple[list, pd.DataFrame]:
        stumps = boost(negative_gradient, X, y, start, n_rounds, rate)
        errors: dict[str, list] = {name: [] for name in sets}
        for t in range(n_rounds + 1):
            for name, (rows, actual) in sets.items():
                errors[name].append(np.mean((actual - predict(stumps[:t], rows, start, rate)) ** 2))
        return stumps, pd.DataFrame(errors)

    def draw(axes: np.ndarray, rate: float, t: int) -> str:
        stumps, errors = trained(rate)
        axes[0].scatter(X[:, 0], y, 18, color=BLUE)
        _draw_model(axes[0], lambda rows: predict(stumps[:t], rows, start, rate), "model")
        axes[0].set(xlabel=FLIPPER, ylabel=MASS, title=f"The training set, and the model after round {t}")
        for name, colour, line in zip(sets, [BLUE, ORANGE], ["-", "--"]):
            so_far = errors.loc[:t, name]
            axes[1].plot(so_far, color=colour, linestyle=line, marker="o", markevery=[t], label=name)
        top = max(35, 1.1 * errors.loc[t].max())
        axes[1].set(xlabel="round", ylabel="mean squared error", xlim=(-2, n_rounds + 2), ylim=(0, top))
        axes[1].legend(loc="upper right")
        now, so_far = errors.loc[t], errors.loc[:t, "validation set"]
        return (
            f"After round {t}, the MSE is {now['training set']:.1f} on the training set and "
            f"{now['validation set']:.1f} on the validation set. The lowest validation MSE so far is "
            f"{so_far.min():.1f}, in round {so_far.idxmin()}."
        )

    controls = {"rate": choice("learning rate", [1.0, 0.3, 0.1]), "t": stepper("round", n_rounds, value=2)}
    return Explorer(draw, controls, columns=2, size=(10, 4))


def probabilities(probability: Callable, X: pd.DataFrame, y: pd.Series, title: str) -> None:
    """The rows in the plane, over a map of the probability of "male"."""
    ax = figure(title, size=(8.5, 4.2))
    frame_axes(ax, X)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    across, up = np.meshgrid(np.linspace(left, right, 150), np.linspace(bottom, top, 150))
    grid = np.column_stack([across.ravel(), up.ravel()])
    shares = np.broadcast_to(probability(grid), len(grid)).reshape(across.shape)
    style: dict[str, Any] = {"cmap": "Greys", "vmin": 0, "vmax": 1, "alpha": 0.6, "rasterized": True}
    ax.figure.colorbar(ax.pcolormesh(across, up, shares, **style), label="probability of male")
    draw_points(ax, X, y, 30)
    ax.legend(loc="lower left")
