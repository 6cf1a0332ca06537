"""The checks of lesson 24's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

y10 = np.array([1, 1, 1, 1, -1, 1, -1, -1, -1, -1])
first_scores = np.array([1.0, 1, 1, 1, -1, -1, -1, -1, -1, -1])
X8 = np.array([[180.0], [185], [190], [195], [210], [215], [220], [230]])
y8 = np.array([38.0, 34, 36, 40, 46, 50, 50, 58])
stumps8 = [(0, 202.5, -7.0, 7.0), (0, 225.0, -1.0, 7.0)]


def squared_loss_residuals(y, scores):
    return y - scores


def doubled_residuals(y, scores):
    """The negative gradient of the squared loss without its ½."""
    return 2 * (y - scores)


def has_one_best_test(X, residuals):
    """Whether the best test is clearly ahead, so that rounding cannot choose it."""
    sides = [X[:, column] <= threshold for column, threshold in lesson.candidate_tests(X)]
    sums = sorted(sum(side.sum() * residuals[side].var() for side in (left, ~left)) for left in sides)
    return len(sums) > 1 and sums[1] - sums[0] > 1e-4


def scored_rows(classes):
    def draw(rng):
        n = rng.integers(2, 6)
        return {"y": rng.choice(classes, n), "scores": rng.integers(-6, 7, n) / 2}

    return draw


def table(rng):
    while True:
        n = rng.integers(4, 9)
        X, residuals = rng.integers(0, 7, (n, rng.integers(1, 4))), rng.integers(-9, 10, n).astype(float)
        if has_one_best_test(X, residuals):
            return {"X": X, "residuals": residuals}


def training_run(rng):
    while True:
        X, y = table(rng).values()
        gradient = [squared_loss_residuals, doubled_residuals][rng.integers(2)]
        start, n_rounds, rate = rng.integers(-4, 5) / 2, int(rng.integers(1, 5)), rng.integers(1, 4) / 4
        stumps = lesson.gradient_boost(gradient, X, y, start, n_rounds, rate)
        stages = [lesson.predict_scores(stumps[:t], X, start, rate) for t in range(n_rounds)]
        if all(has_one_best_test(X, gradient(y, scores)) for scores in stages):
            return run_of(gradient, X, y, start, n_rounds, rate)


def run_of(negative_gradient, X, y, start, n_rounds, rate):
    return {
        "negative_gradient": negative_gradient,
        "X": X,
        "y": y,
        "start": start,
        "n_rounds": n_rounds,
        "rate": rate,
    }


def model(rng):
    stumps = [
        (int(rng.integers(2)), rng.integers(3) + 0.5, *rng.integers(-6, 7, 2) / 2)
        for _ in range(rng.integers(1, 5))
    ]
    X = rng.integers(0, 4, (rng.integers(1, 6), 2))
    return {"stumps": stumps, "X": X, "start": rng.integers(-6, 7) / 2, "rate": rng.integers(1, 5) / 4}


exponential_loss = Gap(
    lesson.exponential_loss,
    cases=[{"y": y10, "scores": first_scores}],
    draw=scored_rows([1, -1]),
    mistakes=[
        Mistake("The minus sign is missing. A right answer must have a small loss.", {"-y *": "y *"}),
        Mistake("You leave out the class. The exponent is minus y times the score.", {"-y * ": "-"}),
        Mistake("You return the sum of the losses. Return their mean.", {".mean()": ".sum()"}),
        Mistake("You return a loss for each row. Return their mean.", {".mean()": ""}),
        Mistake(
            "You take the mean before `np.exp`. Find each row's loss first, and then the mean.",
            {"np.exp(-y * scores)": "np.exp(np.mean(-y * scores))"},
        ),
        Mistake(
            "You add up the products before `np.exp`. `y * scores` keeps one for each row.",
            {"y * s": "y @ s"},
        ),
        Mistake("The minus sign belongs inside the brackets of `np.exp`.", {"np.exp(-y": "-np.exp(y"}),
    ],
    hints=[
        "`y * scores` multiplies the two arrays row by row. It is positive where the score is right.",
        "Change the sign of that product, and give it to `np.exp`. An array has `.mean()`.",
    ],
)

regression_stump = Gap(
    lesson.regression_stump,
    cases=[
        {"X": X8, "residuals": y8 - 44},
        {"X": X8, "residuals": np.array([1.0, -3, -1, 3, -5, -1, -1, 7])},
        {"X": np.array([[1, 10], [2, 20]]), "residuals": np.array([-1.0, 1.0])},  # an exact tie
    ],
    draw=table,
    mistakes=[
        Mistake("In a tie you keep the last test. Compare with `<`.", {"< lowest": "<= lowest"}),
        Mistake(
            "You return the last test. When a test is better, store its sum in `lowest` too.",
            {"right.mean()), squares": "right.mean()), lowest"},
        ),
        Mistake(
            "You return the first test. The `return` belongs after the loop.",
            {"    return best": "        return best"},
        ),
        Mistake(
            "You take the mean of each side's squares, so a side with one row counts as much as a side with "
            "many. Take their sum.",
            {"np.sum(": "np.mean("},
        ),
        Mistake(
            "You add up the sizes of the differences. Add up their squares.",
            {"np.sum(": "np.sum(abs", " ** 2": ""},
        ),
        Mistake(
            "You score only the left side. Add the right side's sum of squares.",
            {" + np.sum((right - right.mean()) ** 2)": ""},
        ),
        Mistake(
            "The two means are the wrong way round. The left one, for the smaller values, comes first.",
            {"left.mean(), right.mean()": "right.mean(), left.mean()"},
        ),
        Mistake(
            "Your leaves hold the sums of their residuals. They must hold the means.",
            {"left.mean(), right.mean()": "left.sum(), right.sum()"},
        ),
        Mistake(
            "You return only the test. The tuple also needs the left mean and the right mean.",
            {", left.mean(), right.mean()": ""},
        ),
    ],
    hints=[
        "`X[:, column] <= threshold` is a mask of the rows that go left. Use it to pick their residuals, and "
        "do the same for the right side.",
        "On each side, subtract that side's mean, square, and add up. Then add the two sides' sums.",
        "If the total is below `lowest`, store it in `lowest`, and store the tuple of four in `best`.",
    ],
)

gradient_boost = Gap(
    lesson.gradient_boost,
    cases=[
        run_of(squared_loss_residuals, X8, y8, 44.0, 2, 1.0),
        run_of(squared_loss_residuals, X8, y8, 44.0, 2, 0.5),
    ],
    draw=training_run,
    mistakes=[
        Mistake(
            "You fit the stumps to y. Fit them to what `negative_gradient` returns.",
            {"negative_gradient(y, scores)": "y"},
        ),
        Mistake(
            "You always use y minus the scores. Call `negative_gradient`, so that any loss can be used.",
            {"negative_gradient(y, scores)": "y - scores"},
        ),
        Mistake(
            "Your pseudo-residuals have the wrong sign. Call `negative_gradient` with y first and the scores "
            "second, and use its result as it is.",
            {"(y, scores)": "(scores, y)"},
        ),
        Mistake("You add the whole stump. Multiply its answers by `rate`.", {"rate * ": ""}),
        Mistake(
            "Every round fits the same stump. Update the scores, and find the pseudo-residuals again, inside "
            "the loop.",
            {"scores = scores + rate": "rate"},
        ),
        Mistake("You replace the scores by the step. Add the step to them.", {"scores + rate": "rate"}),
        Mistake(
            "You subtract the step. The stump was fitted to the negative gradient, so add it.",
            {"scores + rate": "scores - rate"},
        ),
        Mistake(
            "You add each row's own pseudo-residual to its score. Add the stump's answers.",
            {"stump_answers(stump, X)": "negative_gradient(y, scores)"},
        ),
        Mistake("Your scores begin at 0. They must begin at `start`.", {"(y), start)": "(y), 0.0)"}),
        Mistake(
            "Your scores begin at the mean of y. They must begin at `start`.",
            {"(y), start)": "(y), y.mean())"},
        ),
        Mistake(
            "You stop after one round. The `return` belongs after the loop.",
            {"    return stumps": "        return stumps"},
        ),
    ],
    hints=[
        "Before the loop, make an empty list, and an array with a score for each row. `np.full(n, value)` "
        "makes an array of n equal values.",
        "In a round, give `negative_gradient(y, scores)` to `regression_stump`, and append the stump.",
        "`stump_answers(stump, X)` is h for every row. Multiply it by the rate, and add it to the scores.",
    ],
)

predict_scores = Gap(
    lesson.predict_scores,
    cases=[
        {"stumps": stumps8, "X": X8, "start": 44.0, "rate": 1.0},
        {"stumps": stumps8, "X": X8, "start": 44.0, "rate": 0.5},
        {"stumps": [], "X": X8[:2], "start": 44.0, "rate": 1.0},
    ],
    draw=model,
    mistakes=[
        Mistake("You leave out `start`. Every score begins there.", {"(X), start)": "(X), 0.0)"}),
        Mistake("You add whole stumps. Multiply their answers by `rate`, as in training.", {"rate * ": ""}),
        Mistake(
            "You multiply `start` by the rate too. Only the stumps' answers shrink.",
            {"(X), start)": "(X), rate * start)"},
        ),
        Mistake("Only the last stump counts. Add each step to the scores.", {"scores + rate": "rate"}),
        Mistake(
            "Only the first stump counts. The `return` belongs after the loop.",
            {"    return scores": "        return scores"},
        ),
        Mistake(
            "With no stumps, you return one number. Begin with an array that has `start` for each row.",
            {"np.full(len(X), start)": "start"},
        ),
    ],
    hints=[
        "Begin with an array that holds `start` once for each row of X.",
        "Repeat the steps of training: for each stump, add the rate times its `stump_answers`.",
    ],
)

log_loss_residuals = Gap(
    lesson.log_loss_residuals,
    cases=[{"y": np.array([1, 0]), "scores": np.array([0.0, 0.0])}],
    draw=scored_rows([1, 0]),
    mistakes=[
        Mistake(
            "You subtract the score. Turn it into a probability first, with the sigmoid.",
            {"y - probabilities": "y - scores"},
        ),
        Mistake(
            "This is the slope, p − y. A pseudo-residual has the opposite sign.",
            {"y - probabilities": "probabilities - y"},
        ),
        Mistake(
            "The sigmoid needs a minus sign: a high score must give a high p.", {"(-scores)": "(scores)"}
        ),
        Mistake(
            "The sigmoid divides by the whole sum. Put 1 + exp(−f) in brackets.",
            {"(1 + np.exp(-scores))": "1 + np.exp(-scores)"},
        ),
        Mistake("You return the probabilities. Subtract them from y.", {"y - prob": "prob"}),
        Mistake(
            "You return the mean. Each row needs its own pseudo-residual.",
            {"y - probabilities": "np.mean(y - probabilities)"},
        ),
    ],
    hints=[
        "There are two steps: turn the scores into probabilities, and then use the table's middle line.",
        "`np.exp(-scores)` works on the whole array. Add 1 to it, and divide 1 by that sum.",
    ],
)

GAPS = [exponential_loss, regression_stump, gradient_boost, predict_scores, log_loss_residuals]
