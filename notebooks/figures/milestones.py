"""Figures and explorers for the five milestones."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from classifierlab.plots.explorer import Explorer, choice, slider, switch
from classifierlab.plots.plane import draw_points, draw_rings, frame_axes, legend_beside
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, PALE, RED, figure, looks

CHESS_FACTS = {
    "rimmx": "White can safely capture the rook",
    "bxqsq": "Black guards a8",
    "bkxwp": "Black's king can attack the pawn",
    "wknck": "White's king is in check",
    "wkna8": "White's king is on a8",
    "stlmt": "White's king cannot move",
}


def spam_scores(scores: np.ndarray, y: np.ndarray, threshold: float, title: str) -> None:
    """A dot for each message, in a row for each class."""
    ax = figure(title, size=(7.5, 3.2))
    for height, (label, look) in enumerate(looks(y).items()):
        own = scores[y == label]
        spread = np.linspace(-0.35, 0.35, len(own))
        ax.scatter(own, height + spread, 14, color=look.colour, marker=look.marker, alpha=0.6)
    ax.axvline(threshold, color=INK, label="learned\nthreshold")
    ax.axvline(0, color=GREY, linestyle="--", linewidth=1, label="0")
    ax.set_yticks([0, 1], list(looks(y)))
    ax.set(xlabel="score: similarity to spam − similarity to ham", ylabel="actual class")
    legend_beside(ax)


def word_shares(x: np.ndarray, prototypes: dict, vocabulary: Sequence[str]) -> None:
    """What each word of a message's tf-idf vector x adds to its score."""
    if not x.any():
        print("None of its words is in the vocabulary, so its score is 0.")
        return
    spam, ham = (prototypes[label] / np.linalg.norm(prototypes[label]) for label in ["spam", "ham"])
    shares = pd.Series(x / np.linalg.norm(x) * (spam - ham), index=vocabulary)[x > 0]
    shown = shares[shares.abs().nlargest(10).index].sort_values()
    ax = figure("The words that count most in this message", size=(7.5, 1.4 + 0.28 * len(shown)))
    ax.barh(shown.index, shown, color=np.where(shown > 0, ORANGE, BLUE))
    ax.axvline(0, color=INK, linewidth=1)
    ax.set(xlabel="part of the score (left: towards ham, right: towards spam)")


def bird_explorer(
    neighbours: Callable, known: pd.DataFrame, sex: np.ndarray, unknown: pd.DataFrame
) -> Explorer:
    """A bird of unknown sex among the others. `neighbours(bird)` gives the positions of its nearest rows."""
    planes = [["bill_depth_mm", "body_mass_g"], ["bill_length_mm", "flipper_length_mm"]]

    def draw(axes: Sequence[Axes], number: int, grams: int) -> str:
        bird = unknown.loc[number].copy()
        bird["body_mass_g"] += grams
        rows = neighbours(bird.to_numpy())
        for ax, plane in zip(axes, planes):
            frame_axes(ax, known[plane])
            draw_points(ax, known[plane], sex, size=16)
            draw_rings(ax, known[plane].iloc[rows], "neighbour", size=90, width=0.8)
            across, up = bird[plane]
            ax.scatter(across, up, 420, marker="*", color=RED, edgecolor="white", zorder=5, label="the bird")
        axes[0].set_title("The neighbours are near in all four measurements")
        legend_beside(axes[1])
        votes = " and ".join(f"{np.sum(sex[rows] == label)} {label}" for label in np.unique(sex))
        return f"At {bird['body_mass_g']:,.0f} g, the neighbours of bird {number} are {votes}."

    controls = {
        "number": choice("bird", unknown.index.tolist()),
        "grams": slider("extra grams", -500, 500, 0, 250),
    }
    return Explorer(draw, controls, columns=2)


def boards(positions: dict[str, dict[str, str]], title: str) -> None:
    """A chess board for each named position, which gives the piece on each square, as in {"a7": "♙"}."""
    for ax, (name, pieces) in zip(figure(title, columns=len(positions), size=(8.4, 4.6)), positions.items()):
        is_light = np.add.outer(range(8), range(8)) % 2
        ax.imshow(is_light, cmap=ListedColormap([PALE, "white"]), origin="lower")
        for (file, rank), piece in ((tuple(square), piece) for square, piece in pieces.items()):
            ax.text("abcdefgh".index(file), int(rank) - 1.07, piece, size=26, ha="center", va="center")
        ax.set_xticks(range(8), "abcdefgh")
        ax.set_yticks(range(8), "12345678")
        ax.set_title(name)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(True)


def _running_scores(members: list, alphas: list, X: np.ndarray) -> np.ndarray:
    """For each row of X, a column with the weighted vote after 0, 1, 2, ... members."""
    votes = [alpha * member.predict(X) for member, alpha in zip(members, alphas)]
    return np.cumsum([np.zeros(len(X)), *votes], axis=0)


def position_explorer(
    predict: Callable, members: list, alphas: list, X: np.ndarray, y: np.ndarray, columns: Sequence[str]
) -> Explorer:
    """The vote on a few of the rows of X, member by member. `columns` names X's columns, as in "rimmx_t"."""
    running = _running_scores(members, alphas, X)
    scores, place = running[-1], {name: list(columns).index(f"{name}_t") for name in CHESS_FACTS}
    rows = {
        "the surest win": scores.argmax(),
        "the surest no-win": scores.argmin(),
        "the closest vote": np.abs(scores).argmin(),
        "the worst answer": (scores * y).argmin(),
    }
    words, reach = {1: "can win", -1: "cannot win"}, 1.3 * np.abs(running).max()

    def draw(ax: Axes, position: str, capture: bool) -> str:
        row = X[[rows[position]]]
        changed = capture and not row[0, place["rimmx"]]
        row[0, place["rimmx"]] |= capture
        so_far, answer = _running_scores(members, alphas, row)[:, 0], words[predict(members, alphas, row)[0]]
        steps = np.diff(so_far)
        for sign, colour in [(1, BLUE), (-1, ORANGE)]:
            own = np.flatnonzero(np.sign(steps) == sign)
            ax.bar(own + 1, steps[own], bottom=so_far[own], color=colour)
            ax.text(0.8, 0.9 * sign * reach, f"White {words[sign]}", color=INK, va="center")
        ax.axhline(0, color=INK, linewidth=1)
        ax.set(xlabel="member", ylabel="weighted vote so far", xlim=(0, len(steps) + 1), ylim=(-reach, reach))
        ax.set_title(f"The ensemble says that White {answer}")
        facts = "; ".join(fact for name, fact in CHESS_FACTS.items() if row[0, place[name]]) or "none"
        truth = "This row is invented." if changed else f"In fact, White {words[y[rows[position]]]}."
        return (
            f"Of our six facts, these hold: {facts}. {np.sum(steps > 0)} of the {len(steps)} members vote "
            f"for a win, and the weighted vote is {so_far[-1]:+.1f}. {truth}"
        )

    controls = {"position": choice("test position", rows), "capture": switch("let White capture the rook")}
    return Explorer(draw, controls)


def cell_text(cell: Any) -> str:
    """A symbolic cell for reading: an interval as "6 to 48", and a set in sorted order."""
    return f"{cell[0]:g} to {cell[1]:g}" if isinstance(cell, tuple) else "{" + ", ".join(sorted(cell)) + "}"


def bundles(objects: Sequence[list], names: Sequence[str], attributes: Sequence[int]) -> pd.DataFrame:
    """A table of some attributes of these symbolic objects."""
    return pd.DataFrame([{names[j]: cell_text(cells[j]) for j in attributes} for cells in objects])
