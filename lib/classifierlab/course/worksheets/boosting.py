"""One round of AdaBoost (lesson 14)."""

import numpy as np
from numpy.random import RandomState

from ...ensembles.adaboost import reweight, vote_weight, weighted_error
from .problem import ROW_NAMES, Answers, Grid, Problem, added, lookup_table, signed, written

N_ROWS, PARTS = 7, 20  # every weight is a whole number of twentieths
ALPHA, EPSILON = "<i>α</i>", "<i>ε</i>"


def boost(weights: np.ndarray, wrong: np.ndarray) -> Answers:
    error = weighted_error(weights, wrong)
    alpha = vote_weight(error)
    return {"error": error, "alpha": alpha, "weights": reweight(weights, wrong, alpha).tolist()}


def adaboost_round(rng: RandomState) -> Problem | None:
    x, y = np.sort(rng.permutation(15)[:N_ROWS] + 1), rng.choice([-1, 1], size=N_ROWS)
    parts = 1 + np.bincount(rng.randint(N_ROWS, size=PARTS - N_ROWS), minlength=N_ROWS)
    stumps = [(t, left) for t in (x[:-1] + x[1:]) / 2 for left in (1, -1)]
    threshold, left = min(stumps, key=lambda stump: parts[(x <= stump[0]) != (y == stump[1])].sum())
    predicted = np.where(x <= threshold, left, -left)
    weights, wrong = parts / PARTS, predicted != y
    if not 2 <= wrong.sum() <= 3 or not 3 <= parts[wrong].sum() <= 8 or abs(y.sum()) > 3:
        return None

    answers = boost(weights, wrong)
    error, missed = answers["error"], parts[wrong].sum()
    heading = ["Row", "<i>x</i>", "<i>y</i>", "Weight <i>w<sub>i</sub></i>", "Prediction", "New weight"]
    rows = [*zip(ROW_NAMES, x, map(signed, y), weights)]
    marks = [f"{signed(sign)} {'✗' if miss else '✓'}" for sign, miss in zip(predicted, wrong)]
    divisions = [
        f"{written(old)} / {written(2 * error if miss else 2 - 2 * error)} = {written(new)}"
        for old, new, miss in zip(weights, answers["weights"], wrong)
    ]
    return Problem(
        statement=[
            f"This round’s member is a stump: it predicts {signed(left)} if <i>x</i> ≤ {written(threshold)}, "
            f"and {signed(-left)} otherwise. Finish the round. You need no powers of <i>e</i>, because the "
            "update always leaves the misclassified rows with half of all the weight.",
            Grid(heading, rows),
            "For a fraction, ln(<i>a</i>/<i>b</i>) = ln <i>a</i> − ln <i>b</i>. Count in twentieths.",
            lookup_table("<i>a</i>", "ln <i>a</i>", np.log, range(1, 11)),
            lookup_table("<i>a</i>", "ln <i>a</i>", np.log, range(11, PARTS + 1)),
        ],
        questions={
            "error": f"The weighted error {EPSILON}",
            "alpha": f"The member’s vote weight {ALPHA}",
            "weights": "The new weights, which add up to 1",
        },
        answers=answers,
        steps=[
            f"The misclassified rows weigh {EPSILON} = {added(weights[wrong])} = {written(error)}, so "
            f"{ALPHA} = ½ ln((1 − {EPSILON}) / {EPSILON}) = ½ (ln {PARTS - missed} − ln {missed}) = "
            f"{written(answers['alpha'])}.",
            f"Multiply their weights by <i>e</i><sup>{ALPHA}</sup> and the others by <i>e</i><sup>−{ALPHA}"
            f"</sup>, and scale to a sum of 1. That comes to dividing the first by 2{EPSILON}, and the "
            f"others by 2(1 − {EPSILON}).",
            Grid(heading, [[*row, mark, division] for row, mark, division in zip(rows, marks, divisions)]),
        ],
        mistakes={
            "You counted the misclassified rows. The error is the sum of their weights.": answers
            | {"error": wrong.mean(), "alpha": vote_weight(wrong.mean())},
            "You left out the half: α = ½ ln((1 − ε) / ε).": answers | {"alpha": 2 * answers["alpha"]},
            "You turned the fraction upside down. An error below ½ earns a positive α.": answers
            | {"alpha": -answers["alpha"]},
            "You shared each half out equally. Within a half, the rows keep their proportions.": answers
            | {"weights": np.where(wrong, 0.5 / wrong.sum(), 0.5 / (~wrong).sum()).tolist()},
        },
    )
