"""The checks of lesson 23's gaps. The first case of each is from the lesson's ten birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

X10 = np.column_stack([np.ones(10), [-3, -2, -1, 1, -1, 0, 1, 1, 2, 2]])
y10 = np.array([0, 0, 0, 0, 1, 1, 1, 1, 1, 1])
w_hand = np.array([0.0, 1.0])


def table(rng):
    """Rows with their bias input, and their classes."""
    n, m = rng.integers(2, 7), rng.integers(1, 4)
    X = np.column_stack([np.ones(n), rng.integers(-4, 5, (n, m)) / 2])
    return {"X": X, "y": rng.permutation(np.resize([1, 0], n))}


def weights_and_table(rng):
    rows = table(rng)
    return {"w": rng.integers(-3, 4, rows["X"].shape[1]) / 2, **rows}


def classes_and_probabilities(rng):
    n = rng.integers(1, 7)
    return {"y": rng.integers(0, 2, n), "p": rng.integers(1, 20, n) / 20}


def training(rng):
    return {**table(rng), "rate": float(rng.choice([0.1, 0.5, 2])), "n_steps": int(rng.integers(1, 6))}


predict_proba = Gap(
    lesson.predict_proba,
    cases=[{"w": w_hand, "X": X10[[0, 6]]}, {"w": w_hand, "X": X10}],
    draw=lambda rng: dict(zip("wX", weights_and_table(rng).values())),
    mistakes=[
        Mistake(
            "These are the probabilities of class 0. Check the minus sign in the power of e.",
            {"-scores": "scores"},
        ),
        Mistake(
            "You divide 1 by 1, and then add. Put brackets around all that is below the fraction line.",
            {"(1 + np.exp(-scores))": "1 + np.exp(-scores)"},
        ),
        Mistake("Below the fraction line, add the power of e to 1. You subtract it.", {"1 + np": "1 - np"}),
        Mistake("The `1 +` below the fraction line is missing.", {"1 + np": "np"}),
        Mistake("2.718 is only close to e. Use `np.exp`.", {"np.exp(": "2.718 ** ("}),
        Mistake("You take a power of 2. The base is e: use `np.exp`.", {"np.exp(": "np.exp2("}),
        Mistake(
            "You return the scores. Put them through the sigmoid.", {"1 / (1 + np.exp(-scores))": "scores"}
        ),
    ],
    hints=[
        "For bird G, the score is 1, and you worked out 1 divided by (1 + e to the power −1).",
        "`np.exp(-scores)` gives that power for every row at once, so you need no loop.",
    ],
)

log_loss = Gap(
    lesson.log_loss,
    cases=[
        {"y": y10, "p": lesson.predict_proba(w_hand, X10)},
        {"y": np.array([1]), "p": np.array([0.8])},
        {"y": np.array([0]), "p": np.array([0.8])},
    ],
    draw=classes_and_probabilities,
    mistakes=[
        Mistake("The minus sign is missing. The logarithm of a probability is negative.", {"-=": "+="}),
        Mistake("You return the sum. Divide by the number of rows.", {"total / len(y)": "total"}),
        Mistake("You measure in bits. Use the natural logarithm, `np.log`.", {"np.log": "np.log2"}),
        Mistake("You use base 10. Use the natural logarithm, `np.log`.", {"np.log": "np.log10"}),
        Mistake("For a row of class 0, the actual class has the probability 1 − p.", {"1 - p[i]": "p[i]"}),
        Mistake("The classes are the wrong way round: p is the probability of class 1.", {"== 1": "== 0"}),
        Mistake("Rows of class 0 add nothing to your total. They have a loss too.", {"1 - p[i]": "1"}),
        Mistake(
            "For class 0, take the logarithm of (1 − p), not 1 minus the logarithm of p.",
            {"np.log(1 - p[i])": "1 - np.log(p[i])"},
        ),
        Mistake(
            "You return after the first row. The `return` belongs after the loop.",
            {"    return total": "        return total"},
        ),
    ],
    hints=[
        "Loop over the rows. The actual class has the probability `p[i]` if `y[i]` is 1, else `1 - p[i]`.",
        "Subtract `np.log` of that probability from `total`. After the loop, divide by the number of rows.",
    ],
)

gradient = Gap(
    lesson.gradient,
    cases=[{"w": np.zeros(2), "X": X10, "y": y10}, {"w": np.array([0.1, 0.5]), "X": X10, "y": y10}],
    draw=weights_and_table,
    mistakes=[
        Mistake("Every sign is reversed. The formula has p − y, not y − p.", {"(errors *": "(-errors *"}),
        Mistake("You add up the rows. Take their mean.", {"np.mean": "np.sum"}),
        Mistake(
            "You divide by the number of weights. Divide by the number of rows.",
            {"np.mean(errors * X[:, j])": "np.sum(errors * X[:, j]) / len(w)"},
        ),
        Mistake("Multiply each row's p − y by its input j before you average.", {" * X[:, j]": ""}),
        Mistake(
            "You average before you multiply. Multiply row by row first.", {" * X[:, j]": " * X[:, j].mean()"}
        ),
        Mistake("You use the scores. Use the probabilities.", {"predict_proba(w, X)": "X @ w"}),
        Mistake(
            "You use the predicted classes. Use the probabilities, without rounding them.",
            {"predict_proba(w, X)": "(X @ w > 0)"},
        ),
        Mistake("The bias has a slope too. Start at position 0.", {"range(len(w))": "range(1, len(w))"}),
        Mistake("`X[j]` is row j. You need column j: `X[:, j]`.", {"X[:, j]": "X[j]"}),
        Mistake(
            "You return after the first weight. The `return` belongs after the loop.",
            {"    return slopes": "        return slopes"},
        ),
    ],
    hints=[
        "First make the table's line p − y, as an array with a number for each row.",
        "For each position `j`, multiply that array by `X[:, j]`, and store the mean in `slopes[j]`.",
    ],
)

LOOP_MISTAKES = [
    Mistake("You add the gradient, which raises the loss. Subtract it.", {"w - rate": "w + rate"}),
    Mistake("You leave out the learning rate. Multiply the slopes by it.", {"rate * ": ""}),
    Mistake("You replace the weights. Subtract the step from the old ones.", {"w - rate": "-rate"}),
    Mistake(
        "Every step uses the first gradient. Work it out inside the loop, from the latest weights.",
        {"gradient(w,": "gradient(0 * w,"},
    ),
    Mistake("You take one step only. The `return` belongs after the loop.", {"range(n_steps)": "range(1)"}),
    Mistake("You take one step too few.", {"range(n_steps)": "range(n_steps - 1)"}),
    Mistake("You take one step too many.", {"range(n_steps)": "range(n_steps + 1)"}),
    Mistake("You make a weight for each row. Make one for each column.", {"X.shape[1]": "len(X)"}),
    Mistake("Start from weights of 0.", {"np.zeros": "np.ones"}),
]

descend = Gap(
    lesson.descend,
    cases=[{"X": X10, "y": y10, "rate": 1, "n_steps": 2}, {"X": X10, "y": y10, "rate": 0.1, "n_steps": 1}],
    draw=training,
    mistakes=LOOP_MISTAKES,
    hints=[
        "Before the loop, make the starting weights with `np.zeros(X.shape[1])`.",
        "In each step, call `gradient` with the latest weights, multiply by `rate`, and subtract from `w`.",
    ],
)

descend_l2 = Gap(
    lesson.descend_l2,
    cases=[{"X": X10, "y": y10, "rate": 1, "n_steps": 2, "strength": 0.1}],
    draw=lambda rng: {**training(rng), "strength": float(rng.choice([0, 0.1, 0.4]))},
    mistakes=[
        Mistake("You penalise the bias too. Leave the slope at position 0 alone.", {"[1:]": "[:]"}),
        Mistake("You penalise only `w[1]`. There may be more weights: use `w[1:]`.", {"[1:]": "[1]"}),
        Mistake(
            "The penalty has no effect on your weights. Add it before the step.", {"strength * w": "0 * w"}
        ),
        Mistake(
            "Your penalty pushes the weights away from 0. Add it to the slopes.", {"+ strength": "- strength"}
        ),
        Mistake("You add squares. The penalty's slope is λ times the weight.", {"* w[1:]": "* w[1:] ** 2"}),
        Mistake(
            "You add the penalty itself. Add its slope, which is λ times the weight.",
            {"* w[1:]": "/ 2 * w[1:] ** 2"},
        ),
        Mistake(
            "The slope is λw: the ½ has cancelled with the 2 from the square.", {"* w[1:]": "/ 2 * w[1:]"}
        ),
        Mistake("The learning rate must multiply the penalty's slope too.", {"* w[1:]": "/ rate * w[1:]"}),
        Mistake(
            "You shrink the weights after the step. Work out both slopes from the same old weights.",
            {"* w[1:]": "* (w - rate * slopes)[1:]"},
        ),
        Mistake(
            "Your bias goes back to 0 in every step. `other = w` makes no copy, but `other = w.copy()` does.",
            {"slopes = gradient": "w[0] = 0; slopes = gradient"},
        ),
        *LOOP_MISTAKES,
    ],
    hints=[
        "Begin as in `descend`, but keep the gradient in a variable, so that you can change it.",
        "`w[1:]` is every weight but the bias. Add `strength` times it to the same slice of the gradient.",
    ],
)

GAPS = [predict_proba, log_loss, gradient, descend, descend_l2]
