"""The checks of lesson 03's gaps. The first case of each is the lesson's example by hand."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def rows(*patterns):
    return np.array([list(pattern) for pattern in patterns], dtype=float)


def vector(*numbers):
    return np.array(numbers, dtype=float)


X8 = rows("1001", "0000", "0010", "1010", "0001", "0100", "0101", "0011")
y8 = np.array([1, -1, -1, 1, -1, 1, 1, -1])
USUAL = {"threshold": 4, "alpha": 2.0}


def attribute(rng):
    """Values, of which some are in no category, and categories in any order."""
    colours = rng.permutation(["red", "white", "brown", "pink", "grey"]).tolist()
    return {
        "values": rng.choice(colours, rng.integers(1, 6)).tolist(),
        "categories": colours[: rng.integers(2, 5)],
    }


def weighted_table(rng):
    """The weights are powers of 2, so that sums are exact and some equal the threshold."""
    n, m = rng.integers(2, 7), rng.integers(2, 6)
    X = rng.integers(0, 2, (n, m)).astype(float)
    return {"w": 2.0 ** rng.integers(-1, 3, m), "X": X, "threshold": int(rng.integers(1, 6))}


def one_row(rng):
    w, X, threshold = weighted_table(rng).values()
    y, alpha = int(rng.choice([1, -1])), float(rng.choice([1.5, 2, 3]))
    return {"w": w, "x": X[0], "y": y, "threshold": threshold, "alpha": alpha}


def training_run(rng):
    _, X, threshold = weighted_table(rng).values()
    y, alpha = rng.permutation(np.resize([1, -1], len(X))), float(rng.choice([2, 4]))
    return {"X": X, "y": y, "threshold": threshold, "alpha": alpha, "max_epochs": int(rng.integers(2, 6))}


one_hot = Gap(
    lesson.one_hot,
    cases=[
        {"values": ["woods", "grasses", "woods", "beach"], "categories": ["grasses", "leaves", "woods"]},
        {"values": ["thick", np.nan], "categories": ["thin", "thick"]},
    ],
    draw=attribute,
    mistakes=[
        Mistake("No entry ever becomes 1. Store it with a single `=`.", {"inputs[i, j] = 1": "pass"}),
        Mistake("Your ones and zeros are swapped. Put 1 where the two are equal.", {"] == c": "] != c"}),
        Mistake("The row comes first, and the column second: `inputs[i, j]`.", {"[i, j]": "[j, i]"}),
        Mistake("You set a whole row. Name the column too: `inputs[i, j]`.", {"[i, j]": "[i]"}),
        Mistake(
            "`index` fails on a value that is in no category. Such a row must stay all 0, so test first.",
            {"values[i] == categories[j]": "categories.index(values[i]) == j"},
        ),
        Mistake(
            "You sort the categories. Keep the columns in the order that you are given.",
            {"categories[j]": "sorted(categories)[j]"},
        ),
        Mistake(
            "Only the first row gets its 1. The `return` belongs after both loops.",
            {"    return inputs": "        return inputs"},
        ),
    ],
    hints=[
        "The entry in row `i` and column `j` answers one question: is `values[i]` equal to `categories[j]`?",
        "Use a loop over `i`, and inside it a loop over `j`. Inside both, an `if` asks that question.",
    ],
)

predict = Gap(
    lesson.predict,
    cases=[{"w": vector(4, 4, 1, 2), "X": X8[[0, 4, 5]], "threshold": 4}],
    draw=weighted_table,
    mistakes=[
        Mistake("A score equal to the threshold is not above it, so it gives −1. Use `>`.", {" > ": " >= "}),
        Mistake("You compare the score with 0. Compare it with `threshold`.", {"> threshold": "> 0"}),
        Mistake(
            "You take the number of inputs as the threshold. Use the `threshold` that is passed in.",
            {"> threshold": "> len(w)"},
        ),
        Mistake("The second class is −1, not 0 or False.", {"else -1": "else 0"}),
        Mistake("The classes are the wrong way round. Above the threshold means +1.", {" > ": " <= "}),
        Mistake(
            "The two sides of `@` do not fit. Use `w @ x` for one row, or `X @ w` for the whole table.",
            {"w @ x": "w @ X"},
        ),
        Mistake("You add up all the weights. Only the inputs that are on count.", {"w @ x": "w.sum()"}),
        Mistake(
            "You return the scores. Turn each into +1 or −1.", {"1 if w @ x > threshold else -1": "w @ x"}
        ),
        Mistake(
            "You return after the first row. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
    ],
    hints=[
        "Start with an empty list. In `for x in X:`, compare `w @ x` with the threshold, and append a class.",
        "After the loop, `np.array` turns your list into the array to return.",
    ],
)

UPDATE = "w * alpha ** (y * x)"
learn = Gap(
    lesson.learn,
    cases=[
        {"w": vector(4, 4, 2, 4), "x": X8[7], "y": -1, **USUAL},
        {"w": vector(1, 1, 1, 1), "x": X8[0], "y": 1, **USUAL},
        {"w": vector(4, 1, 2, 2), "x": X8[4], "y": -1, **USUAL},
        {"w": vector(4, 2, 2, 2), "x": X8[6], "y": 1, **USUAL},
        {"w": vector(4, 2, 2, 2), "x": X8[7], "y": -1, **USUAL},
        {"w": vector(1, 1), "x": vector(1, -1), "y": 1, **USUAL},
        {"w": vector(8, 2), "x": vector(1, -1), "y": -1, **USUAL},
    ],
    draw=one_row,
    may_change=["w"],
    mistakes=[
        Mistake("A score equal to the threshold predicts −1. Test with `>`.", {" > ": " >= "}),
        Mistake(
            "You count a score equal to the threshold as a mistake for both classes, as the perceptron does. "
            "In Winnow it predicts −1, which is right for a row of class −1.",
            {"predicted != y": "y * (w @ x - threshold) <= 0"},
        ),
        Mistake(
            "A score equal to the threshold predicts −1, which is a mistake for a row of class +1.",
            {"predicted != y": "y * (w @ x - threshold) < 0"},
        ),
        Mistake("You compare the score with 0. Compare it with `threshold`.", {"> threshold": "> 0"}),
        Mistake(
            "Every row of class −1 counts as a mistake. Your prediction must be −1 there, not 0 or False.",
            {"else -1": "else 0"},
        ),
        Mistake(
            "`@` needs a whole row, and got one number. This happens if you give `predict` a single row. "
            "Compare `w @ x` with the threshold here instead.",
            {"w @ x": "w @ x[0]"},
        ),
        Mistake("`mistake` is True for the rows that are right. Test with `!=`.", {"!= y": "== y"}),
        Mistake("You update on every row. Change w only on a mistake.", {"if mistake:": "if True:"}),
        Mistake(
            "You find the mistakes, but w never changes. Store the new weights: `w = ...`.", {UPDATE: "w"}
        ),
        Mistake("That is the perceptron's update. Winnow multiplies.", {UPDATE: "w + y * x"}),
        Mistake("You add the factor to the weights. Multiply them by it.", {"w * alpha": "w + alpha"}),
        Mistake("You replace the weights. Multiply the old ones by the factor.", {"w * alpha": "alpha"}),
        Mistake("You multiply by y times x. It is the exponent of alpha: use `**`.", {"** (": "* ("}),
        Mistake("The exponent needs brackets, `(y * x)`, or Python takes only y.", {"(y * x)": "y * x"}),
        Mistake(
            "You also change the weights of inputs that are off. The exponent needs x.", {"(y * x)": "y"}
        ),
        Mistake("You promote after every mistake. The exponent needs y.", {"(y * x)": "x"}),
        Mistake("Your promotions and demotions are swapped.", {"w * alpha": "w / alpha"}),
        Mistake("You always double or halve. Use the `alpha` that is passed in.", {"alpha **": "2.0 **"}),
        *[
            Mistake(
                f"This is right for inputs of 0 and 1, but an input of −1 {fault}. Its weight must move the "
                "opposite way, as it does when the exponent is y times x.",
                {"(y * x)": f"(y * ({on}))"},
            )
            for on, fault in [("x == 1", "is treated as off"), ("x != 0", "is treated as 1")]
        ],
    ],
    hints=[
        "First work out this row's predicted class, +1 or −1. It is a mistake if that differs from y.",
        "`y * x` holds every weight's exponent. Raise `alpha` to it, and multiply `w` by the result.",
    ],
)

train = Gap(
    lesson.train,
    cases=[{"X": X8, "y": y8, **USUAL, "max_epochs": n} for n in (10, 1)],
    draw=training_run,
    mistakes=[
        Mistake("Your weights start at 0, and multiplying never changes a 0. Start at 1.", {"ones": "zeros"}),
        Mistake(
            "You need a weight for each column of X, not each row: `X.shape[1]`.", {"X.shape[1]": "len(X)"}
        ),
        Mistake(
            "Every epoch starts from weights of 1. Make `w` once, before the loop.",
            {"epoch(w,": "epoch(np.ones(len(w)),"},
        ),
        Mistake(
            "You drop the weights that `epoch` returns. Keep them: `w, n_mistakes = epoch(...)`.",
            {"w, n_mistakes =": "_, n_mistakes ="},
        ),
        Mistake("Pass `threshold` before `alpha`.", {"y, threshold, alpha)": "y, alpha, threshold)"}),
        Mistake("You go on after an epoch without a mistake. Leave with `break`.", {"break": "pass"}),
        Mistake(
            "The last epoch, with 0 mistakes, is missing from the history. Append before you stop.",
            {"return w, history": "return w, [n for n in history if n]"},
        ),
        Mistake("You stop after one epoch. Repeat until one has no mistake.", {"n_mistakes == 0": "True"}),
        Mistake("You run one epoch too many.", {"range(max_epochs)": "range(max_epochs + 1)"}),
        Mistake("You run one epoch too few.", {"range(max_epochs)": "range(max_epochs - 1)"}),
    ],
    hints=[
        "Before the loop you need an empty list, and the starting weights: `np.ones(X.shape[1])`.",
        "In `for _ in range(max_epochs):`, call `epoch`, append its count, and `break` if that is 0.",
    ],
)

NET = "w[:m] - w[m:]"
train_balanced = Gap(
    lesson.train_balanced,
    cases=[{"X": rows("01", "11"), "y": np.array([1, -1]), "threshold": 1, "alpha": 2.0, "max_epochs": 10}],
    draw=training_run,
    mistakes=[
        Mistake("You return both halves of the weights. Subtract the second from the first.", {NET: "w"}),
        Mistake("You return only the weights for. Subtract the weights against.", {NET: "w[:m]"}),
        Mistake("You add the two halves. A net weight is for minus against.", {NET: "w[:m] + w[m:]"}),
        Mistake("Your net weights have the wrong sign. They are for minus against.", {NET: "w[m:] - w[:m]"}),
        Mistake("Both halves of your long rows are the same. The second must be `-X`.", {"-X]": "X]"}),
        Mistake("The second half must be `-X`, which is 0 where X is 0, and not `1 - X`.", {"-X]": "1 - X]"}),
        Mistake("You cut the weights at the number of rows. Cut at `X.shape[1]`.", {"X.shape[1]": "len(X)"}),
        Mistake("`np.column_stack` takes one list, so it needs square brackets too.", {"[X, -X]": "X, -X"}),
        Mistake("Return the history too, after the net weights.", {f"{NET}, history": NET}),
    ],
    hints=[
        "The long rows are `X` and `-X` side by side. `train` returns two weights for each column of X.",
        "If X has `m` columns, the slice `w[:m]` holds the weights for, and `w[m:]` the weights against.",
    ],
)

GAPS = [one_hot, predict, learn, train, train_balanced]
