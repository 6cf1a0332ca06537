"""The wrap-ups of the six parts: the reader commits to a choice, and an experiment shows what it earns."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from sklearn.base import clone

from classifierlab.basics import baseline
from classifierlab.plots.charts import percent_tick
from classifierlab.plots.style import BLUE, GREY, INK, ORANGE, figure, tint

_OPTION = re.compile(r"([A-Z]): ")  # a result such as "B: kNN" is an option; any other is there to compare


class Choice(NamedTuple):
    letter: str  # empty until the reader has chosen
    reason: str


def commit(letter: str, because: str = "") -> Choice:
    """Note the reader's choice, and say what it still lacks."""
    letter, because = str(letter).strip().upper(), str(because).strip()
    if not re.fullmatch("[A-Z]", letter):
        print("Write one letter in place of the ?, and your reason. Then run this cell again.")
        return Choice("", because)
    print(f"You chose {letter}. " + ("Now run the experiment." if because else "Why? Add your reason."))
    return Choice(letter, because)


def repeat(trial: Callable[[int], Mapping[str, float]], times: int) -> pd.DataFrame:
    """Run a trial with the seeds 0, 1, 2 and so on. Each gives a row of results."""
    return pd.DataFrame([trial(seed) for seed in range(times)])


def accuracies(models: Mapping[str, Any], X_train: Any, X_test: Any, y_train: Any, y_test: Any) -> dict:
    """The test accuracy of the baseline, and of a fresh copy of each model."""
    return {"baseline": baseline(y_train, y_test)} | {
        name: clone(model).fit(X_train, y_train).score(X_test, y_test) for name, model in models.items()
    }


def outcome(
    results: pd.DataFrame,
    choice: Choice,
    title: str,
    label: str = "accuracy on the test set",
    best: Literal["highest", "lowest"] | None = "highest",
    form: str = "{:.1%}",
) -> None:
    """Draw every result with the reader's marked, and say how it did. Without `best`, no option is ranked."""
    options = {match[1]: name for name in results if (match := _OPTION.match(name))}
    chosen = options.get(choice.letter)
    if choice.letter and not chosen:
        print(f"There is no option {choice.letter}. Choose one of {', '.join(options)} in the cell above.")
        return

    ax = figure(title, size=(8.5, 1.2 + 0.42 * results.shape[1]))
    for height, (name, column) in enumerate(results.items()):
        spread = np.linspace(-0.2, 0.2, len(column))
        ax.scatter(column, height + spread, 22, color=BLUE if _OPTION.match(name) else GREY, alpha=0.6)
        ax.vlines(column.mean(), height - 0.36, height + 0.36, color=INK)
        if column.nunique() == 1:  # a fixed level, such as a target
            ax.axvline(column.iloc[0], color=GREY, linestyle="--", linewidth=1)
        if name == chosen:
            ax.axhspan(height - 0.5, height + 0.5, color=tint(ORANGE, 0.3), zorder=0)
    heights = range(results.shape[1])
    ax.set_yticks(heights, [f"{name} (yours)" if name == chosen else name for name in results])
    means = ax.secondary_yaxis("right")
    means.set_yticks(heights, [f"mean {form.format(mean)}" for mean in results.mean()])
    ax.set(xlabel=f"{label} (a dot for each trial)", ylim=(results.shape[1] - 0.5, -0.5))
    if "%" in form:
        ax.xaxis.set_major_formatter(percent_tick)

    if chosen:
        print(f"Your choice, {choice.letter}, has a mean of {form.format(results[chosen].mean())}.")
        if best:
            print(_standing(results[list(options.values())] * (1 if best == "highest" else -1), chosen))
        if choice.reason:
            print(f"Compare your reason with the answer below: {choice.reason}")


def _standing(scores: pd.DataFrame, chosen: str) -> str:
    """How the chosen column did, trial by trial, against the other one with the highest mean."""
    rival = scores.drop(columns=chosen).mean().idxmax()
    lead = (scores[chosen] - scores[rival]).round(9)
    return (
        f"Against {rival[0]}, the best of the others, it won {(lead > 0).sum()} of the {len(lead)} trials, "
        f"tied {(lead == 0).sum()} and lost {(lead < 0).sum()}."
    )


def draw_digits(pixels: pd.DataFrame) -> None:
    """Twenty rows of the digits' table, each as the picture of 8 × 8 pixels that it describes."""
    axes = figure("Each picture is one row, with 64 attributes", columns=10, rows=2, size=(7.5, 2.0))
    for ax, row in zip(axes, pixels.to_numpy()):
        ax.imshow(row.reshape(8, 8), cmap="gray_r")
        ax.set_axis_off()
