"""The checks of lesson 09's gaps. The first case of each is from the lesson's fourteen days."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

DAYS = """
sunny hot high FALSE no, sunny hot high TRUE no, overcast hot high FALSE yes, rainy mild high FALSE yes,
rainy cool normal FALSE yes, rainy cool normal TRUE no, overcast cool normal TRUE yes,
sunny mild high FALSE no, sunny cool normal FALSE yes, rainy mild normal FALSE yes,
sunny mild normal TRUE yes, overcast mild high TRUE yes, overcast hot normal FALSE yes,
rainy mild high TRUE no
"""


def table(text):
    """X and y from rows that end with their label."""
    words = np.array([row.split() for row in text.split(",")])
    return {"X": words[:, :-1], "y": words[:, -1]}


WEATHER = table(DAYS)
SUNNY = {name: rows[WEATHER["X"][:, 0] == "sunny"] for name, rows in WEATHER.items()}
PURE, TWINS, XOR = table("a p, b p"), table("a a p, b b q"), table("a a p, a b q, b a q, b b p")


def random_counts(rng):
    """Counts of two to four classes. Some may be 0, but not all."""
    counts = rng.integers(0, 7, rng.integers(2, 5))
    counts[rng.integers(len(counts))] += 1
    return counts


def random_count_table(rng):
    first = random_counts(rng)
    others = rng.integers(0, 5, (rng.integers(1, 4), len(first)))
    return {"table": np.array([first, *(counts for counts in others if counts.any())])}


def random_table(rng):
    n, m = rng.integers(3, 9), rng.integers(1, 4)
    return {"X": rng.choice(list("abc"), (n, m)), "y": rng.choice(list("pqr")[: rng.integers(2, 4)], n)}


def random_tree_and_row(rng):
    """No training row has the value d."""
    X, y = random_table(rng).values()
    return {"tree": lesson.id3(X, y), "row": rng.choice(list("abcd"), X.shape[1])}


entropy = Gap(
    lesson.entropy,
    cases=[{"counts": np.array(counts)} for counts in [[9, 5], [4, 0], [2, 1, 1], [0, 3, 1]]],
    draw=lambda rng: {"counts": random_counts(rng)},
    mistakes=[
        Mistake(
            "A count of 0 gives you nan, since 0 has no logarithm. Skip such a count with an `if`.",
            {"count > 0": "True", "np.log2(p)": "(np.log2(p) if p else np.nan)"},
        ),
        Mistake("`np.log` is the natural logarithm. Bits need `np.log2`.", {"np.log2": "np.log"}),
        Mistake("You use logarithms to base 10. Bits need `np.log2`.", {"np.log2": "np.log10"}),
        Mistake(
            "The sign is wrong. The logarithm of a share is negative, so subtract each term.", {"-=": "+="}
        ),
        Mistake("You use the counts themselves. Divide each by their sum first.", {" / counts.sum()": ""}),
        Mistake(
            "You divide by the number of classes. A share is a count divided by the number of rows.",
            {"counts.sum()": "len(counts)"},
        ),
        Mistake("Multiply each logarithm by its class's share.", {"p * np.log2": "np.log2"}),
        Mistake("Each term replaces the one before it. Collect them with `-=`.", {"bits -= p": "bits = -p"}),
        Mistake(
            "You return after the first class. The `return` belongs after the loop.",
            {"    return bits": "        return bits"},
        ),
        Mistake(
            "You stop at a count of 0, and miss the classes after it. Skip only that one.",
            {"if count > 0:": "if count == 0:\n            break\n        else:"},
        ),
    ],
    hints=[
        "For 9 and 5, the shares are 9/14 and 5/14. The 14 is `counts.sum()`.",
        "Under `if count > 0:`, work out the share p. Then subtract p times its logarithm from `bits`.",
    ],
)

information_gain = Gap(
    lesson.information_gain,
    cases=[{"table": np.array(rows)} for rows in [[[0, 4], [2, 3], [3, 2]], [[4, 3], [1, 6]]]],
    draw=random_count_table,
    mistakes=[
        Mistake(
            "You add the subsets' entropies in full. Weight each by its share of the rows.",
            {"counts.sum() / table.sum() * ": ""},
        ),
        Mistake(
            "You give every subset the same weight. Weight each by its share of the rows.",
            {"counts.sum() / table.sum()": "1 / len(table)"},
        ),
        Mistake(
            "You weight each subset by its number of rows. Divide that by the number of all rows.",
            {" / table.sum()": ""},
        ),
        Mistake(
            "`len(table)` is the number of branches. The number of rows is `table.sum()`.",
            {"/ table.sum()": "/ len(table)"},
        ),
        Mistake(
            "This is the conditional entropy, which remains. Subtract it from the entropy before the test.",
            {"entropy(table.sum(axis=0)) - after": "after"},
        ),
        Mistake(
            "The sign is wrong. The gain is the entropy before, minus the entropy after.",
            {"entropy(table.sum(axis=0)) - after": "after - entropy(table.sum(axis=0))"},
        ),
        Mistake("`axis=1` gives the sizes of the branches. The class counts need `axis=0`.", {"=0)": "=1)"}),
        Mistake(
            "You start from 1 bit. Work out the entropy before the test from the class counts of all rows.",
            {"entropy(table.sum(axis=0))": "1"},
        ),
        Mistake("Only the last subset counts. Add each term to `after` with `+=`.", {"+=": "="}),
        Mistake(
            "You return after the first subset. The `return` belongs after the loop.",
            {"    return entropy": "        return entropy"},
        ),
    ],
    hints=[
        "In the loop, `counts.sum()` is the size of one subset, and `table.sum()` that of the whole set.",
        "Add the subset's share times `entropy(counts)` to `after`. The entropy before the test is that of "
        "`table.sum(axis=0)`.",
    ],
)

best_attribute = Gap(
    lesson.best_attribute,
    cases=[WEATHER, SUNNY, PURE, TWINS, XOR],
    draw=random_table,
    mistakes=[
        Mistake(
            "An equal gain replaces your best, even a gain of 0. Replace it only if the gain is higher: `>`.",
            {"gain > highest": "gain >= highest"},
        ),
        Mistake(
            "In a tie you take the last column. Take the first.",
            {"gain > highest": "gain >= highest and gain > 0"},
        ),
        Mistake(
            "You return the last column that has any gain. When you find a better one, update `highest` too.",
            {"best, highest = column, gain": "best = column"},
        ),
        Mistake("You return the gain. Return the number of its column.", {"= column, gain": "= gain, gain"}),
        Mistake("When no gain is above 0, the answer must be None.", {"None, 0": "0, 0"}),
        Mistake(
            "You return the first column that has any gain. Look at all the columns before you return.",
            {"best, highest = column, gain": "return column"},
        ),
        Mistake("You skip column 0.", {"range(X": "range(1, X"}),
        Mistake(
            "You loop over the number of rows. There are `X.shape[1]` columns.", {"X.shape[1]": "len(X)"}
        ),
        Mistake("`X[column]` is a row. A column is `X[:, column]`.", {"X[:, column]": "X[column]"}),
    ],
    hints=[
        "Loop over `range(X.shape[1])`. The values of one column are `X[:, column]`.",
        "`highest` is the best gain so far. If a gain is above it, store the column and its gain.",
    ],
)

id3 = Gap(
    lesson.id3,
    cases=[SUNNY, PURE, TWINS, WEATHER, XOR],
    draw=random_table,
    mistakes=[
        Mistake(
            "You make a leaf when the best column is 0, since `not 0` is true. Test `column is None`.",
            {"column is None": "not column"},
        ),
        Mistake(
            "Every child is a leaf. Grow each child with a call of `id3` on its rows.",
            {"id3(X[rows], y[rows])": '{"counts": class_counts(y[rows])}'},
        ),
        Mistake(
            "You return after the first branch. The `return` belongs after the loop.",
            {"y[rows])\n    return node": "y[rows])\n        return node"},
        ),
        Mistake(
            "A node with branches is never returned. End with `return node`.",
            {"y[rows])\n    return node": "y[rows])"},
        ),
        Mistake(
            'Only the last branch is kept. Make `node["branches"]` once, before the loop, and add to it.',
            {"        rows =": '        node["branches"] = {}\n        rows ='},
        ),
        Mistake(
            'Make the empty dictionary `node["branches"] = {}` before you put children in it.',
            {'node["branches"] = {}': "pass"},
        ),
        Mistake(
            'The node does not say what it tests. Set `node["column"]`.', {'node["column"] = column': "pass"}
        ),
        Mistake(
            "A leaf is a node too. In the base case, return the dictionary with its counts.",
            {"None:\n        return node": "None:\n        return None"},
        ),
        Mistake(
            "Your children are never stored. Put each result of `id3` into the node's branches.",
            {'node["branches"][value] = id3': "id3"},
        ),
        Mistake("You pass all the labels to the child. Use the mask on `y` too.", {"y[rows]": "y"}),
    ],
    hints=[
        'After the base case, set `node["column"]`, and start `node["branches"]` as an empty dictionary.',
        "For one value, the mask is `rows = X[:, column] == value`. Its child is the tree for `X[rows]` and "
        "`y[rows]`. Which function grows a tree?",
        'Store that child as `node["branches"][value]`. A RecursionError means that a call got all the rows '
        "again, and not a subset.",
    ],
)

WEATHER_TREE = lesson.id3(**WEATHER)

classify = Gap(
    lesson.classify,
    cases=[
        {"tree": WEATHER_TREE, "row": np.array(day.split())}
        for day in [
            "sunny cool high TRUE",
            "foggy cool high TRUE",
            "sunny hot low TRUE",
            "rainy - - TRUE",
        ]
    ],
    draw=random_tree_and_row,
    mistakes=[
        Mistake(
            'You follow a branch that may not exist. First ask whether the value is `in node["branches"]`.',
            {"break": "pass"},
        ),
        Mistake(
            "A value without a branch gets no answer. Give it the majority class of the node where it stops.",
            {"break": "return None"},
        ),
        Mistake(
            "A value without a branch gets the root's majority class. Use the node where the row stops.",
            {"break": 'return majority(tree["counts"])'},
        ),
        Mistake(
            "You go down only one level. Repeat until you reach a leaf.",
            {'["branches"][value]': '["branches"][value]\n        break'},
        ),
        Mistake(
            "You always answer with the root's majority class. Use the counts of the node where you stop.",
            {"majority(node": "majority(tree"},
        ),
        Mistake("You return the counts. Return their `majority`.", {"majority(node": "(node"}),
        Mistake(
            'Give `majority` the node\'s `"counts"`, not the whole node.',
            {'majority(node["counts"])': "majority(node)"},
        ),
        Mistake(
            "You look at the root's column at every step. Each node names its own column.",
            {'row[node["column"]]': 'row[tree["column"]]'},
        ),
        Mistake(
            "You ask a leaf for its column. Before each step, test whether the node you are at has one.",
            {'"column" in node': '"column" in tree'},
        ),
        Mistake(
            "You return the label that is last in the alphabet. `majority` compares the counts.",
            {"majority(node": "max(node"},
        ),
    ],
    hints=[
        'Set `node = tree`, and use `while "column" in node:`. The row\'s value is `row[node["column"]]`.',
        'If that value is not in `node["branches"]`, use `break`. Otherwise its child is the new `node`.',
    ],
)

GAPS = [entropy, information_gain, best_attribute, id3, classify]
