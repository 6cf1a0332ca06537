"""One epoch of the perceptron (lesson 02), and one of Winnow (lesson 03)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from ...linear import perceptron, winnow
from .problem import ROW_NAMES, Answers, Grid, Problem, added, signed, written

N_INPUTS = 5  # Winnow's, and so its threshold too


class Step(NamedTuple):
    before: np.ndarray
    score: float
    mistake: bool
    after: np.ndarray


def trace(start: np.ndarray, X: np.ndarray, y: np.ndarray, learn: Callable) -> list[Step]:
    """What `learn(w, x, y)`, which changes w in place, does at each row of one epoch."""
    w, steps = start.copy(), []
    for x, sign in zip(X, y):
        before = w.copy()
        mistake = bool(learn(w, x, sign))
        steps.append(Step(before, perceptron.score(before, x), mistake, w.copy()))
    return steps


def outcome(steps: list[Step], scores: str) -> Answers:
    return {scores: [step.score for step in steps], "weights": steps[-1].after.tolist()}


def is_instructive(steps: list[Step], y: np.ndarray, threshold: float) -> bool:
    """Three or four mistakes, on both classes, and no score on the threshold."""
    missed = [sign for step, sign in zip(steps, y) if step.mistake]
    return 3 <= len(missed) <= 4 and len(set(missed)) == 2 and all(step.score != threshold for step in steps)


def worked(steps: list[Step], X: np.ndarray, y: np.ndarray, updates: tuple[str, str]) -> list[list[str]]:
    """The rows of the key's table. `updates` names the change after a mistake on a +1, and on a −1."""
    rows = []
    for name, step, x, sign in zip(ROW_NAMES, steps, X, y):
        terms = (step.before * x)[x != 0]
        score = f"{added(terms)} = {written(step.score)} {'✗' if step.mistake else '✓'}"
        change = f"{updates[int(sign < 0)]}: <b>{written(step.after)}</b>" if step.mistake else "unchanged"
        rows.append([name, written(x), signed(sign), score, change])
    return rows


def perceptron_trace(rng: RandomState) -> Problem | None:
    # From zero weights the first score would be 0, a tie. So the trace starts part-way through training.
    start = rng.choice([-2.0, -1.0, 1.0, 2.0], size=3)
    X = perceptron.with_bias(rng.choice([-3, -2, -1, 1, 2, 3], size=(6, 2)))
    y = np.where(X @ [rng.randint(-1, 2), *rng.choice([-2, -1, 1, 2], size=2)] > 0, 1.0, -1.0)
    steps = trace(start, X, y, perceptron.learn)
    if not is_instructive(steps, y, threshold=0) or len(set(map(tuple, X))) < len(X):
        return None

    def slip(change: Callable) -> Answers:
        """The answers of someone who adds `change(x, y, mistake)` to the weights at each row."""

        def learn(w: np.ndarray, x: np.ndarray, sign: float) -> None:
            w += change(x, sign, sign * (w @ x) <= 0)

        return outcome(trace(start, X, y, learn), "scores")

    heading = ["Row", "<b>x</b>", "<i>y</i>", "Score <b>w</b> · <b>x</b>", "<b>w</b> afterwards"]
    return Problem(
        statement=[
            f"Part-way through training, a perceptron has the weights <b>w</b> = {written(start)}. The first "
            "is the bias, whose input is always 1. Take it through one epoch of these rows, in order.",
            Grid(heading, [[name, x, signed(sign)] for name, x, sign in zip(ROW_NAMES, X, y)]),
        ],
        questions={"scores": "The six scores", "weights": "The weights after row F"},
        answers=outcome(steps, "scores"),
        steps=[
            f"Start from {written(start)}. If <i>y</i> (<b>w</b> · <b>x</b>) ≤ 0, the row is a mistake, and "
            "<b>w</b> ← <b>w</b> + <i>y</i> <b>x</b>.",
            Grid(heading, worked(steps, X, y, ("add", "subtract"))),
        ],
        mistakes={
            "You updated on every row. A row whose score has the right sign changes nothing.": slip(
                lambda x, sign, mistake: sign * x
            ),
            "You added the inputs after every mistake. For a row of class −1, subtract them.": slip(
                lambda x, sign, mistake: mistake * x
            ),
            "Your bias never moved. It is a weight like any other, and its input is 1.": slip(
                lambda x, sign, mistake: mistake * sign * x * [0, 1, 1]
            ),
        },
    )


def winnow_trace(rng: RandomState) -> Problem | None:
    start = np.ones(N_INPUTS)
    X = np.array([rng.permutation(N_INPUTS) < n_on for n_on in rng.randint(2, 5, size=7)], dtype=float)
    y = np.where(X[:, rng.permutation(N_INPUTS)[:2]].any(axis=1), 1.0, -1.0)  # one input or another
    steps = trace(start, X, y, lambda w, x, sign: winnow.learn(w, x, sign, float(N_INPUTS), 2.0))
    if not is_instructive(steps, y, threshold=N_INPUTS) or len(set(map(tuple, X))) < len(X):
        return None

    def slip(rule: Callable) -> Answers:
        """The answers of someone whose weights after a mistake are `rule(w, x, y)`."""

        def learn(w: np.ndarray, x: np.ndarray, sign: float) -> None:
            if (w @ x > N_INPUTS) != (sign > 0):
                w[:] = rule(w, x, sign)

        return outcome(trace(start, X, y, learn), "sums")

    heading = ["Row", "<b>x</b>", "<i>y</i>", f"Sum, against {N_INPUTS}", "Weights afterwards"]
    return Problem(
        statement=[
            f"Winnow starts with every weight at 1. Its threshold is <i>θ</i> = {N_INPUTS}, and its factor "
            "is <i>α</i> = 2. Take it through one epoch of these rows, in order.",
            Grid(heading, [[name, x, signed(sign)] for name, x, sign in zip(ROW_NAMES, X, y)]),
        ],
        questions={"sums": "The seven sums", "weights": "The weights after row G"},
        answers=outcome(steps, "sums"),
        steps=[
            f"Add up the weights of the inputs that are on, and predict +1 if the sum is above {N_INPUTS}. "
            "After a missed +1, double those weights (a promotion). After a false alarm, halve them "
            "(a demotion).",
            Grid(heading, worked(steps, X, y, ("double", "halve"))),
        ],
        mistakes={
            "You changed every weight. An input that is off gets neither credit nor blame.": slip(
                lambda w, x, sign: w * 2**sign
            ),
            "You added and subtracted, as the perceptron does. Winnow doubles and halves.": slip(
                lambda w, x, sign: w + sign * x
            ),
            "You never demoted. After a false alarm, halve the weights of the inputs that are on.": slip(
                lambda w, x, sign: w * 2 ** (x * (sign > 0))
            ),
        },
    )
