"""Choosing a test: by gain and gain ratio (lessons 09 and 11), and by Gini impurity (lesson 10)."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from ...trees.c45 import gain_ratio
from ...trees.cart import gini, split_gini
from ...trees.information import conditional_entropy, entropy, information_gain
from .problem import MARGIN, ROW_NAMES, Answers, Grid, Problem, has_clear_winner, lookup_table, written

CLASSES = ["yes", "no"]
ATTRIBUTES = {"season": ["spring", "summer", "autumn", "winter"], "wind": ["calm", "strong"]}
G_SPLIT = "<i>G</i><sub>split</sub>"


def class_counts(y: np.ndarray) -> np.ndarray:
    return np.bincount(y, minlength=len(CLASSES)).astype(float)


def compare_tests(tables: list[np.ndarray], gain_of: Callable, ratio_of: Callable) -> Answers:
    """The answers, from each attribute's `counts[branch, class]`."""
    gains = [gain_of(counts) for counts in tables]
    ratios = [ratio_of(gain, counts.sum(axis=1)) for gain, counts in zip(gains, tables)]
    return {
        "entropy": entropy(tables[0].sum(axis=0)),
        "gains": gains,
        "ratios": ratios,
        "by_gain": list(ATTRIBUTES)[np.argmax(gains)],
        "by_ratio": list(ATTRIBUTES)[np.argmax(ratios)],
    }


def entropy_sum(counts: np.ndarray) -> str:
    """An entropy with its terms written out."""
    shares = [f"{count:g}/{counts.sum():g}" for count in counts]
    terms = " ".join(f"− {share} log<sub>2</sub> {share}" for share in shares)
    return f"{terms} = {written(entropy(counts))}"


def worked_test(name: str, counts: np.ndarray) -> list[str | Grid]:
    sizes, gain = counts.sum(axis=1), information_gain(counts)
    shares = [f"{size:g}/{sizes.sum():g}" for size in sizes]
    entropies = [entropy_sum(branch) if branch.all() else "0 (pure)" for branch in counts]
    left = " + ".join(f"{share} · {written(entropy(branch))}" for share, branch in zip(shares, counts))
    before, after = written(entropy(counts.sum(axis=0))), written(conditional_entropy(counts))
    return [
        Grid([name, *CLASSES, "Entropy", "Share"], [*zip(ATTRIBUTES[name], *counts.T, entropies, shares)]),
        f"<i>H</i>(<i>y</i> | {name}) = {left} = {after}, so the gain is {before} − {after} = "
        f"{written(gain)}. The split information is {entropy_sum(sizes)}, so the gain ratio is "
        f"{written(gain)} / {written(entropy(sizes))} = {written(gain_ratio(gain, sizes))}.",
    ]


def gain_and_ratio(rng: RandomState) -> Problem | None:
    n = rng.randint(10, 13)
    y = (rng.permutation(n) < rng.randint(3, n - 2)).astype(int)  # at least three rows of each class
    columns, tables = [], []
    for values in ATTRIBUTES.values():  # each value has at least two rows
        column = rng.permutation([*range(len(values))] * 2 + [*rng.choice(len(values), n - 2 * len(values))])
        columns.append([values[code] for code in column])
        tables.append(np.array([class_counts(y[column == code]) for code in range(len(values))]))
    answers = compare_tests(tables, information_gain, gain_ratio)
    if min(answers["gains"]) < 2 * MARGIN or any(counts.min(axis=1).sum() == 0 for counts in tables):
        return None  # a useless test, or a perfect one
    if not (has_clear_winner(answers["gains"]) and has_clear_winner(answers["ratios"])):
        return None

    def unweighted_gain(counts: np.ndarray) -> float:
        return answers["entropy"] - np.mean([entropy(branch) for branch in counts])

    return Problem(
        statement=[
            f"Will the game be played? Here are {n} days. Compare the tests on season and on wind, each with "
            "a branch for every value.",
            Grid(["Row", *ATTRIBUTES, "play"], [*zip(ROW_NAMES, *columns, (CLASSES[c] for c in y))]),
            "For a fraction, log<sub>2</sub>(<i>a</i>/<i>b</i>) = log<sub>2</sub> <i>a</i> − "
            "log<sub>2</sub> <i>b</i>.",
            lookup_table("<i>a</i>", "log<sub>2</sub> <i>a</i>", np.log2, range(1, n + 1)),
        ],
        questions={
            "entropy": "The entropy <i>H</i>(<i>y</i>), in bits",
            "gains": "The information gains (season, wind)",
            "ratios": "The gain ratios (season, wind)",
            "by_gain": "The attribute with the higher gain",
            "by_ratio": "The attribute with the higher gain ratio",
        },
        answers=answers,
        steps=[
            f"<i>H</i>(<i>y</i>) = {entropy_sum(class_counts(y))} bits.",
            *(step for name, counts in zip(ATTRIBUTES, tables) for step in worked_test(name, counts)),
        ],
        mistakes={
            "You took the plain mean of the branches' entropies. Weigh each by its share of the rows.": (
                compare_tests(tables, unweighted_gain, gain_ratio)
            ),
            "You gave the entropy that is left. The gain is what has gone: subtract it from H(y).": (
                compare_tests(tables, conditional_entropy, gain_ratio)
            ),
            "You divided by the entropy of the classes. The split information is the entropy of the branch "
            "sizes.": compare_tests(tables, information_gain, lambda gain, _: gain / answers["entropy"]),
        },
    )


def gini_sum(counts: np.ndarray) -> str:
    """A Gini impurity with its terms written out."""
    return f"1 − {' − '.join(f'({count:g}/{counts.sum():g})²' for count in counts)} = {written(gini(counts))}"


def gini_split(rng: RandomState) -> Problem | None:
    values = np.sort(rng.permutation(20)[:5] + 1)
    x, y = rng.permutation([*values, *rng.choice(values, size=5)]), rng.randint(2, size=10)
    thresholds = (values[:-1] + values[1:]) / 2
    sides = [(class_counts(y[x <= t]), class_counts(y[x > t])) for t in thresholds]
    scores = np.array([split_gini(left, right) for left, right in sides])
    if class_counts(y).min() < 3 or scores.min() == 0 or not has_clear_winner(list(-scores)):
        return None

    def choose(scores: np.ndarray, pick: Callable = np.argmin) -> Answers:
        return {
            "impurity": gini(class_counts(y)),
            "thresholds": thresholds.tolist(),
            "scores": scores.tolist(),
            "best": thresholds[pick(scores)],
        }

    def weighted(counts: np.ndarray) -> str:
        return f"{written(counts.sum() / len(y))} · {written(gini(counts))}"

    heading = ["Threshold <i>t</i>", "Left: yes, no", "Right: yes, no", G_SPLIT]
    worked = [
        [t, *(f"{written(side)}: {gini_sum(side)}" for side in pair), " + ".join(map(weighted, pair))]
        for t, pair in zip(thresholds, sides)
    ]
    return Problem(
        statement=[
            "Find CART’s best test <i>x</i> ≤ <i>t</i> on these ten rows. Put a threshold in the middle of "
            "each gap between neighbouring values.",
            Grid(["Row", *ROW_NAMES[: len(y)]], [["<i>x</i>", *x], ["Class", *(CLASSES[c] for c in y)]]),
            Grid(heading, [[]] * len(thresholds)),
        ],
        questions={
            "impurity": "The Gini impurity <i>G</i> of all ten rows",
            "thresholds": "The thresholds, lowest first",
            "scores": f"{G_SPLIT} for each, in that order",
            "best": "The best threshold",
        },
        answers=choose(scores),
        steps=[
            f"For all ten rows, <i>G</i> = {gini_sum(class_counts(y))}. The different values are "
            f"{written(values)}. Weigh each side’s impurity by its share of the rows; lower is better.",
            Grid(heading, [[*row[:-1], f"{row[-1]} = {written(g)}"] for row, g in zip(worked, scores)]),
        ],
        mistakes={
            "You took the plain mean of the two sides. Weigh each by its share of the rows.": choose(
                np.array([(gini(left) + gini(right)) / 2 for left, right in sides])
            ),
            "You chose the highest score. It is the impurity that remains, so lower is better.": choose(
                scores, np.argmax
            ),
            "You gave what each test removes. Its score is the impurity that remains.": choose(
                gini(class_counts(y)) - scores, np.argmax
            ),
        },
    )
