"""The checks of lesson 10's gaps. The first case of each is from the lesson's ten birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

FLIPPERS = [197, 189, 202, 192, 199, 190, 193, 202, 190, 193]
BILLS = [20.0, 18.6, 18.1, 16.6, 20.5, 17.9, 18.2, 18.5, 17.9, 19.2]
SPECIES = np.array(["Adelie", "Chinstrap"])[[1, 0, 1, 1, 0, 0, 1, 0, 0, 1]]
BIRDS = {"X": np.column_stack([FLIPPERS, BILLS]), "y": SPECIES}


def table(rows, labels):
    return {"X": np.array(rows, dtype=float), "y": np.array(list(labels))}


PURE, ALIKE = table([[1], [2]], "pp"), table([[1, 5], [1, 5]], "pq")
XOR = table([[0, 0], [0, 1], [1, 0], [1, 1]], "pqqp")


def random_counts(rng, n_classes):
    """Some counts may be 0, but not all."""
    return rng.integers(0, 6, n_classes) + rng.permutation(np.arange(n_classes) == 0)


def random_table(rng):
    """Few different values, so that values repeat and scores tie."""
    n = rng.integers(3, 9)
    return table(
        rng.integers(0, 5, (n, rng.integers(1, 4))), rng.choice(list("pqr")[: rng.integers(2, 4)], n)
    )


def random_tree_and_row(rng):
    """The row's values are halves, so that some equal a threshold."""
    X, y = random_table(rng).values()
    return {"tree": lesson.grow(X, y, rng.integers(1, 4)), "row": rng.integers(0, 9, X.shape[1]) / 2}


gini = Gap(
    lesson.gini,
    cases=[{"counts": np.array(counts)} for counts in [[2, 5], [3, 0], [5, 5, 5], [4]]],
    draw=lambda rng: {"counts": random_counts(rng, rng.integers(2, 5))},
    mistakes=[
        Mistake("This is the probability that two rows agree. Subtract it from 1.", {"1 - ": ""}),
        Mistake(
            "You always get 0, since the shares add up to 1. Square each share before you add them.",
            {"1 - np.sum(shares**2)": "0.0"},
        ),
        Mistake("You use the counts themselves. Divide them by their sum first.", {" / counts.sum()": ""}),
        Mistake(
            "You divide by the number of classes. A share is a count divided by the number of rows.",
            {"counts.sum()": "len(counts)"},
        ),
        Mistake("You double the shares. A square needs two stars: `** 2`.", {"**2": "*2"}),
        Mistake(
            "You return a number for each class. Add up the squares.", {"np.sum(shares**2)": "shares**2"}
        ),
        Mistake(
            "You subtract each square from a 1 of its own. Add the squares, and subtract from 1 once.",
            {"1 - np.sum(": "np.sum(1 - "},
        ),
    ],
    hints=[
        "`counts / counts.sum()` gives all the shares at once.",
        "Square the shares, add the squares with `np.sum`, and subtract the total from 1.",
    ],
)

split_gini = Gap(
    lesson.split_gini,
    cases=[
        {"left": np.array(left), "right": np.array(right)}
        for left, right in [([3, 0], [2, 5]), ([3, 4], [2, 1]), ([3], [2, 5])]
    ],
    draw=lambda rng: {side: random_counts(rng, 3) for side in ["left", "right"]},
    mistakes=[
        Mistake(
            "You give both branches the same weight. Weight each by its share of the rows.",
            {"left.sum()": "1", "right.sum()": "1"},
        ),
        Mistake(
            "`len` gives the number of classes. A branch's number of rows is the sum of its counts.",
            {"left.sum()": "len(left)", "right.sum()": "len(right)"},
        ),
        Mistake(
            "You add the two impurities in full. Weight each by its share of the rows.",
            {"n_left * ": "", "n_right * ": "", " / (n_left + n_right)": ""},
        ),
        Mistake("You weight by the numbers of rows. Divide by their total.", {" / (n_left + n_right)": ""}),
        Mistake(
            "Only the right branch is divided by the number of rows. Put brackets around the sum.",
            {"(n_left * gini(left) + n_right * gini(right))": "n_left * gini(left) + n_right * gini(right)"},
        ),
        Mistake(
            "The weights are swapped: each branch has the other's size.",
            {"n_left * gini(left) + n_right": "n_right * gini(left) + n_left"},
        ),
    ],
    hints=[
        "The left branch has `left.sum()` rows, and its impurity is `gini(left)`.",
        "Multiply each branch's impurity by its number of rows. Add the two, and divide by all the rows.",
    ],
)

best_test = Gap(
    lesson.best_test,
    cases=[BIRDS, table([[1, 1], [2, 4], [3, 2]], "pqp"), XOR, ALIKE],
    draw=random_table,
    mistakes=[
        Mistake("In a tie you take the last test. Replace the best only by a lower score.", {"< l": "<= l"}),
        Mistake(
            "You return the last test of all. When you find a better one, update `lowest` too.",
            {"best, lowest = (column, threshold), score": "best = (column, threshold)"},
        ),
        Mistake("You never find a test. A better score is a lower one, so compare with `<`.", {"< l": "> l"}),
        Mistake(
            "You take the highest score. It is the impurity that remains, so lower is better.",
            {"< lowest": "> lowest", "np.inf": "-1"},
        ),
        Mistake("The column comes first in the pair.", {"(column, threshold), s": "(threshold, column), s"}),
        Mistake("Return the threshold, not its score.", {"(column, threshold), s": "(column, score), s"}),
        Mistake(
            "You look only at the first column. The `return` belongs after both loops.",
            {"    return best": "        return best"},
        ),
        Mistake(
            "You forget the best score at each new column. Set `lowest` once, before both loops.",
            {"        for threshold": "        lowest = np.inf\n        for threshold"},
        ),
        Mistake("To get each threshold with its score, loop over `.items()`.", {".items()": ""}),
    ],
    hints=[
        "You need two loops. The outer one goes over `range(X.shape[1])`, as in lesson 09.",
        "The inner one goes over `threshold_scores(X[:, column], y).items()`. If a score is below `lowest`, "
        "store both the pair and the score.",
    ],
)

grow = Gap(
    lesson.grow,
    cases=[
        case | {"max_depth": depth}
        for case, depth in [(BIRDS, 1), (PURE, 3), (ALIKE, 3), (XOR, 0), (XOR, 2), (BIRDS, np.inf)]
    ],
    draw=lambda rng: random_table(rng) | {"max_depth": int(rng.integers(1, 5))},
    mistakes=[
        Mistake(
            "You split pure nodes. A node whose counts have one entry is a leaf.",
            {'len(node["counts"]) == 1 or ': ""},
        ),
        Mistake(
            'Your root is always a leaf. A node is pure only if `len(node["counts"])` is 1.',
            {'len(node["counts"]) == 1': "len(node) == 1"},
        ),
        Mistake("You ignore the maximum depth. A node is a leaf when it is 0.", {" or max_depth == 0": ""}),
        Mistake("Your `max_depth` never reaches 0. Give each child `max_depth - 1`.", {"depth - 1": "depth"}),
        Mistake("You stop one level too early. With `max_depth` 1, one test is allowed.", {"== 0": "<= 1"}),
        Mistake(
            "`best_test` may return None. Test for that before you unpack the pair.",
            {"test is None": "False"},
        ),
        Mistake(
            "Your branches are swapped. Values of at most the threshold go left.",
            {'"left": left, "right": right': '"left": right, "right": left'},
        ),
        Mistake(
            'The node does not say where it cuts. Set `node["threshold"]`.',
            {', node["threshold"] = column, threshold': " = column"},
        ),
        Mistake(
            'Put the two children inside `node["branches"]`, not into the node itself.',
            {'node["branches"] = {': "node |= {"},
        ),
        Mistake(
            "A node with branches is never returned. End with `return node`.",
            {"right}\n    return node": "right}"},
        ),
        Mistake(
            "You pass all the labels to the children. Use each mask on `y` too.",
            {"y[x <= threshold]": "y", "y[x > threshold]": "y"},
        ),
    ],
    hints=[
        'A node is pure if `len(node["counts"])` is 1. Keep the result of `best_test` in a variable, and see '
        "whether it `is None` before you write `column, threshold = ...`.",
        "The mask for the left child is `X[:, column] <= threshold`. Use it on both `X` and `y`.",
        'Each child is a call of `grow` with `max_depth - 1`. Store the two as `node["branches"] = {"left": '
        '..., "right": ...}`.',
    ],
)

classify = Gap(
    lesson.classify,
    cases=[
        {"tree": lesson.grow(**BIRDS, max_depth=2), "row": np.array([flipper, 18.0])}
        for flipper in [195, 185, 191, 205]
    ],
    draw=random_tree_and_row,
    mistakes=[
        Mistake("A value that equals the threshold goes left. Compare with `<=`.", {"<=": "<"}),
        Mistake("Your branches are swapped. Values of at most the threshold go left.", {"<=": ">"}),
        Mistake("You go down only one level. Repeat until you reach a leaf.", {"while": "if"}),
        Mistake(
            "You always look at column 0. Each node names its own column.", {'row[node["column"]]': "row[0]"}
        ),
        Mistake(
            "You always answer with the root's majority class. Use the counts of the leaf.",
            {"majority(node": "majority(tree"},
        ),
        Mistake("You return the counts. Return their `majority`.", {"majority(node": "(node"}),
        Mistake('The children are inside `node["branches"]`, not in the node itself.', {'["branches"]': ""}),
    ],
    hints=[
        'As in lesson 09, start with `node = tree`, and go on `while "column" in node:`.',
        'Compare `row[node["column"]]` with the node\'s threshold, and move to one of `node["branches"]`.',
    ],
)

GAPS = [gini, split_gini, best_test, grow, classify]
