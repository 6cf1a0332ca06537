"""The checks of lesson 02's gaps. The first case of each is from the lesson's eight birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

X8 = lesson.with_bias(np.array([[-2, -1], [0, 2], [-3, -1], [2, -2], [-2, 3], [1, -3], [-1, -3], [2, -1]]))
y8 = np.array([1, 1, 1, -1, 1, -1, -1, -1])


def vector(*numbers):
    return np.array(numbers, dtype=float)


def table(rng):
    """Weights, rows and classes. The numbers are halves, so that some scores are exactly 0."""
    n, m = rng.integers(2, 7), rng.integers(1, 4)
    X = lesson.with_bias(rng.integers(-4, 5, (n, m)) / 2)
    return rng.integers(-4, 5, m + 1) / 2, X, rng.permutation(np.resize([1, -1], n))


def one_row(rng):
    w, X, y = table(rng)
    return {"w": w, "x": X[0], "y": int(y[0])}


score = Gap(
    lesson.score,
    cases=[{"w": vector(1, -1, 1), "x": X8[0]}, {"w": vector(1, -1, 1), "x": X8[6]}],
    draw=lambda rng: dict(zip("wx", one_row(rng).values())),
    mistakes=[
        Mistake("Each product replaces the total. Add it to the total instead, with `+=`.", {"+=": "="}),
        Mistake("You add each weight to its input. Multiply them.", {"w[j] * x[j]": "w[j] + x[j]"}),
        Mistake(
            "You leave out the bias. Start at position 0, where the input is 1.",
            {"range(len(w))": "range(1, len(w))"},
        ),
        Mistake(
            "You leave out the last input. `range(len(w))` already stops at the last position.",
            {"range(len(w))": "range(len(w) - 1)"},
        ),
        Mistake(
            "This works only for three weights. Loop over `range(len(w))`, so that any number will do.",
            {"range(len(w))": "range(3)"},
        ),
        Mistake(
            "You return after the first product. The `return` belongs after the loop, not inside it.",
            {"    return total": "        return total"},
        ),
        Mistake("You count the bias twice: `x[0]` is already 1.", {"total = 0.0": "total = w[0]"}),
        Mistake("You return the products, and not their sum.", {"w[j] * x[j]": "w * x / len(w)"}),
    ],
    hints=[
        "For bird A you worked out 1 × 1 + (−1) × (−2) + 1 × (−1): one product for each position j.",
        "`for j in range(len(w)):` visits every position. Inside that loop, add one product to `total`.",
    ],
)

predict = Gap(
    lesson.predict,
    cases=[
        {"w": vector(1, -1, 1), "X": X8[[0, 6]]},
        {"w": vector(0, 1, 0), "X": X8[[1]]},
        {"w": vector(1, -1, 1), "X": X8},
    ],
    draw=lambda rng: dict(zip("wX", table(rng))),
    mistakes=[
        Mistake("A score of exactly 0 is not above 0, so its class is −1. Test with `>`.", {"> 0": ">= 0"}),
        Mistake("The classes are the wrong way round. A score above 0 means +1.", {"> 0": "<= 0"}),
        Mistake("The second class is −1, not 0.", {"append(-1)": "append(0)"}),
        Mistake(
            "A score of exactly 0 gives you 0, which is not a class. It should give −1.",
            {"append(-1)": "append(np.sign(score(w, x)))"},
        ),
        Mistake(
            "You return the scores. Turn each into a class: +1 if it is above 0, and otherwise −1.",
            {"append(1)": "append(score(w, x))", "append(-1)": "append(score(w, x))"},
        ),
        Mistake(
            "Rows that do not score above 0 get no answer. Append −1 for them.",
            {"answers.append(-1)": "pass"},
        ),
    ],
    hints=[
        "Inside the loop, `x` is one row, and `score(w, x)` is its score.",
        "Use `if` and `else`. Append 1 to `answers` in one branch, and −1 in the other.",
    ],
)

learn = Gap(
    lesson.learn,
    cases=[
        {"w": vector(0, 0, 0), "x": X8[0], "y": 1},
        {"w": vector(1, -2, -1), "x": X8[1], "y": 1},
        {"w": vector(2, -2, 1), "x": X8[2], "y": 1},
        {"w": vector(2, -2, 1), "x": X8[3], "y": -1},
        {"w": vector(2, -2, 1), "x": X8[6], "y": -1},
        {"w": vector(0, 0, 0), "x": X8[3], "y": -1},
    ],
    draw=one_row,
    may_change=["w"],
    mistakes=[
        Mistake(
            "A score of exactly 0 is a mistake, so the test needs `<=`. Every score starts at 0, so with `<` "
            "nothing is ever learned.",
            {"<= 0": "< 0"},
        ),
        Mistake(
            "You accept a score of 0 for class −1. In training, a row on the boundary is a mistake for "
            "either class.",
            {"y * score(w, x) <= 0": "(score(w, x) > 0) != (y > 0)"},
        ),
        Mistake(
            "You accept a score of 0 for class +1. In training, a row on the boundary is a mistake for "
            "either class.",
            {"y * score(w, x) <= 0": "(score(w, x) >= 0) != (y > 0)"},
        ),
        Mistake(
            "Your test leaves out y. A negative score is right for class −1, so test y times the score.",
            {"y * score(w, x)": "score(w, x)"},
        ),
        Mistake("Your test is true for the rows that are right. A mistake has `<= 0`.", {"<= 0": "> 0"}),
        Mistake("You subtract y times x, which moves the score the wrong way. Add it.", {"w + y": "w - y"}),
        Mistake(
            "You add the row whatever its class. Multiply it by y, so that class −1 subtracts it.",
            {"w + y * x": "w + x"},
        ),
        Mistake("You replace the weights. Add y times x to the old ones.", {"w + y * x": "y * x"}),
        Mistake("You update on every row. Change w only on a mistake.", {"if mistake:": "if True:"}),
        Mistake(
            "You find the mistakes, but w never changes. Store the new weights: `w = ...`.",
            {"w = w + y * x": "pass"},
        ),
        Mistake(
            "`mistake` gets no value when the row is correct. Set it to False in that case.",
            {"mistake = y * score(w, x) <= 0": "if y * score(w, x) <= 0: mistake = True"},
        ),
        Mistake(
            "Your test is made on a whole array, but it needs one number: y times `score(w, x)`. "
            "Note that `w * x` gives the products, and not their sum.",
            {"score(w, x)": "w * x"},
        ),
        Mistake("The bias is a weight too, and must be updated.", {"w + y * x": "w + y * np.r_[0, x[1:]]"}),
    ],
    hints=[
        '`mistake` must be True or False. It is the condition after "if" in the rule, with `score(w, x)` '
        "for the dot product.",
        "If there is a mistake, give `w` a new value. NumPy adds whole arrays, so you need no loop.",
    ],
)

epoch = Gap(
    lesson.epoch,
    cases=[{"w": vector(0, 0, 0), "X": X8[:3], "y": y8[:3]}, {"w": vector(1, -1, 4), "X": X8, "y": y8}],
    draw=lambda rng: dict(zip("wXy", table(rng))),
    may_change=["w"],
    mistakes=[
        Mistake(
            "You drop the weights that `learn` returns. Keep them: `w, mistake = learn(...)`.",
            {"w, mistake = learn": "_, mistake = learn"},
        ),
        Mistake("You count every row. Count only the mistakes.", {"if mistake:": "if True:"}),
        Mistake("You count the rows that were right.", {"if mistake:": "if not mistake:"}),
        Mistake("The weights are right, but you never add to `n_mistakes`.", {"n_mistakes += 1": "pass"}),
        Mistake("Your count never passes 1. Add to it with `+=`.", {"n_mistakes += 1": "n_mistakes = 1"}),
        Mistake("You skip the first row. Positions start at 0.", {"range(len(y))": "range(1, len(y))"}),
        Mistake("You skip the last row.", {"range(len(y))": "range(len(y) - 1)"}),
        Mistake(
            "You return after the first row. The `return` belongs after the loop.",
            {"    return w,": "        return w,"},
        ),
        Mistake(
            "You start again from zero weights. Go on from the `w` that you are given.",
            {"n_mistakes = 0": "n_mistakes, w = 0, 0 * w"},
        ),
        Mistake("You pass all the classes to `learn`. It needs one row's class: `y[i]`.", {"y[i]": "y"}),
    ],
    hints=[
        "Loop over the positions `i` of the rows. Row `X[i]` has class `y[i]`.",
        "`w, mistake = learn(w, X[i], y[i])` receives both results. Then add 1 to the count on a mistake.",
    ],
)

train = Gap(
    lesson.train,
    cases=[{"X": X8, "y": y8, "max_epochs": 10}, {"X": X8, "y": y8, "max_epochs": 1}],
    draw=lambda rng: dict(zip(["X", "y", "max_epochs"], [*table(rng)[1:], int(rng.integers(2, 7))])),
    mistakes=[
        Mistake(
            "Every epoch starts from zero weights. Make `w` once, before the loop, and keep the weights that "
            "`epoch` returns.",
            {"epoch(w, X, y)": "epoch(0 * w, X, y)"},
        ),
        Mistake(
            "You drop the weights that `epoch` returns. Keep them: `w, n_mistakes = epoch(...)`.",
            {"w, n_mistakes = epoch": "_, n_mistakes = epoch"},
        ),
        Mistake(
            "You go on after an epoch without a mistake. Leave the loop with `break`.", {"break": "pass"}
        ),
        Mistake(
            "The last epoch, with 0 mistakes, is missing from the history. Append before you stop.",
            {"return w, history": "return w, [n for n in history if n]"},
        ),
        Mistake("You stop after one epoch. Repeat until one has no mistake.", {"n_mistakes == 0": "True"}),
        Mistake("You run one epoch too many.", {"range(max_epochs)": "range(max_epochs + 1)"}),
        Mistake("You run one epoch too few.", {"range(max_epochs)": "range(max_epochs - 1)"}),
        Mistake("Start from weights of 0, as in the table.", {"np.zeros": "np.ones"}),
        Mistake(
            "You need a weight for each column of X, not for each row: `X.shape[1]`.",
            {"X.shape[1]": "len(X)"},
        ),
    ],
    hints=[
        "Before the loop you need the starting weights, `np.zeros(X.shape[1])`, and an empty list.",
        "In `for _ in range(max_epochs):`, call `epoch`, append its count, and `break` if that is 0.",
    ],
)

GAPS = [score, predict, learn, epoch, train]
