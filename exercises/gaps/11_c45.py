"""The checks of lesson 11's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

OUTLOOK = np.array(["overcast", "rainy", "sunny", "?"])[[2, 2, 0, 1, 1, 1, 0, 2, 2, 1, 2, 3, 0, 1]]


def entropy(counts):
    shares = np.array([count for count in counts if count > 0]) / np.sum(counts)
    return np.sum(shares * np.log2(1 / shares))


def first_test(X, y, weights):
    """The first column with two different values, if the rows are mixed. Numbers are cut above the lowest."""
    for column in range(X.shape[1]):
        values = sorted(set(X[weights > 0, column]) - {"?"})
        if len(values) > 1 and len(set(y[weights > 0])) > 1:
            return column, None if isinstance(values[0], str) else (values[0] + values[1]) / 2
    return None


def table(rows, labels, weights):
    X, y = np.array(rows, dtype=object), np.array(list(labels))
    return {"X": X, "y": y, "weights": np.array(weights, dtype=float), "best_test": first_test}


def random_row(rng, categories="ab", numbers=(1, 2, 3)):
    return [options[rng.integers(len(options))] for options in (["?", *categories], ["?", *numbers])]


def random_table(rng):
    n = rng.integers(3, 8)
    return table([random_row(rng) for _ in range(n)], rng.choice(list("pqr"), n), rng.choice([0.5, 1], n))


def random_tree_and_row(rng):
    """The row may have a category without a branch, or a number that equals a threshold."""
    tree, row = lesson.grow(**random_table(rng)), random_row(rng, "abc", (1.5, 3))
    return {"tree": tree, "row": row, "label": str(rng.choice(list(tree["counts"])))}


def random_scores(rng):
    """Few different numbers, so that ratios tie, and gains equal the average."""
    gains = rng.integers(0, 5, rng.integers(1, 6)) / 8
    return {"gains": gains, "ratios": gains / rng.choice([0.5, 1, 2, 4], len(gains))}


def random_branches(rng):
    taken = rng.permutation(["a", *rng.choice(list("abc?"), rng.integers(2, 6))])
    return {"taken": taken, "weights": rng.choice([0.25, 0.5, 1], len(taken))}


def node(no, yes, column=None, threshold=None, **branches):
    leaf = {"counts": {label: weight for label, weight in [("no", no), ("yes", yes)] if weight}}
    return leaf | {"column": column, "threshold": threshold, "branches": branches} if branches else leaf


RAINY = node(2, 3, 3, FALSE=node(0, 3), TRUE=node(2, 0))
SUNNY = node(3, 2, 2, 77.5, left=node(0, 2), right=node(3, 0))
WEATHER = node(5, 9, 0, overcast=node(0, 4), rainy=RAINY, sunny=SUNNY)

gain_ratio = Gap(
    lesson.gain_ratio,
    cases=[
        {"gain": gain, "sizes": np.array(sizes), "entropy": entropy}
        for gain, sizes in [(0.2467, [4, 5, 5]), (0.6, [2, 2, 2, 2]), (0.0, [7]), (0.0, [7, 0])]
    ],
    draw=lambda rng: {
        "gain": rng.integers(1, 5) / 10,
        "sizes": rng.integers(1, 7, rng.integers(2, 5)),
        "entropy": entropy,
    },
    mistakes=[
        Mistake("You multiply by the split information. Divide by it.", {"gain / s": "gain * s"}),
        Mistake("You subtract the split information. Divide by it.", {"gain / s": "gain - s"}),
        Mistake("You return the split information. Divide the gain by it.", {"gain / s": "s"}),
        Mistake(
            "The fraction is upside down. The gain goes on top.",
            {"gain / split_information": "split_information / gain"},
        ),
        Mistake(
            "You divide by the number of branches. Divide by the entropy of their sizes.",
            {"entropy(sizes)": "len(sizes)"},
        ),
        Mistake(
            "You divide by 0 when all the rows take one branch. Return 0 if the split information is 0.",
            {"split_information == 0": "False"},
        ),
    ],
    hints=[
        "The split information is `entropy(sizes)`. Keep it in a variable.",
        "If that variable is 0, return 0. Otherwise return the gain divided by it.",
    ],
)

choose = Gap(
    lesson.choose,
    cases=[
        {"gains": np.array(gains), "ratios": np.array(ratios)}
        for gains, ratios in [
            ([0.020, 0.119, 0.150], [0.144, 0.119, 0.075]),
            ([0.25, 0.25], [0.5, 0.5]),
            ([0.0, 0.0], [0.0, 0.0]),
            ([0.301, 0.3], [0.2, 0.3]),
        ]
    ],
    draw=random_scores,
    mistakes=[
        Mistake(
            "You take the best ratio of all. Its gain must be high enough.", {"gains[i] >= enough and": ""}
        ),
        Mistake("You take the highest gain, as ID3 does. The ratio decides.", {"ratios[i]": "gains[i]"}),
        Mistake("Accept a gain that is up to 0.001 below the average.", {" - 0.001": ""}),
        Mistake("The 0.001 is subtracted from the average, not added.", {"- 0.001": "+ 0.001"}),
        Mistake("You compare with the average ratio. Use the average gain.", {"gains.mean": "ratios.mean"}),
        Mistake("Replace the best only by a higher ratio, not by an equal one.", {"> highest": ">= highest"}),
        Mistake(
            "When you find a better test, update `highest` too.", {"best, highest = i, ratios[i]": "best = i"}
        ),
        Mistake("Return the test's position, not its ratio.", {"= i, ": "= ratios[i], "}),
        Mistake("Both conditions must hold. Join them with `and`.", {"enough and": "enough or"}),
    ],
    hints=[
        "Before the loop, work out the lowest gain that is enough, from `gains.mean()`.",
        "Loop over the positions. A test becomes the best if its gain is enough and its ratio is above "
        "`highest`. Then store both its position and its ratio.",
    ],
)

share_out = Gap(
    lesson.share_out,
    cases=[
        {"taken": OUTLOOK, "weights": np.ones(14)},
        {"taken": np.array(["a", "b", "?"]), "weights": np.array([1, 0.25, 0.5])},
    ],
    draw=random_branches,
    mistakes=[
        Mistake(
            "You divide by the weight of all the rows. Use only the rows that have a value.",
            {"weights[~missing].sum()": "weights.sum()"},
        ),
        Mistake(
            "Your shares count rows. Add up their weights, since some may be fractional already.",
            {"weights[taken == branch]": "(taken == branch)", "weights[~missing]": "(~missing)"},
        ),
        Mistake(
            "A row with a missing value gets the share itself. Multiply the share by the row's weight.",
            {"weights * share": "share"},
        ),
        Mistake(
            "A row that takes the branch keeps its weight, which may not be 1.", {"weights, 0.0": "1.0, 0"}
        ),
        Mistake("The rows with a missing value are lost. Give them their share.", {"weights * share": "0"}),
        Mistake("A row with a missing value goes whole into every branch. Use the share.", {" * share": ""}),
        Mistake(
            "You give every branch an equal part. A heavier branch gets more.",
            {"* share": "/ len(set(taken[~missing]))"},
        ),
        Mistake("A row that takes another branch must get 0.", {"share, part)": "share, weights)"}),
    ],
    hints=[
        "The branch's weight is `weights[taken == branch].sum()`. Divide it by the weight of the rows that "
        "are not missing, and you have the share.",
        "`np.where(taken == branch, weights, 0.0)` is a new array, and is right for the rows with a value.",
        "In that array, put `weights * share` where `missing` is true. Store it as `parts[branch]`.",
    ],
)

grow = Gap(
    lesson.grow,
    cases=[
        table([["a"], ["b"], ["?"]], "pqp", [1, 1, 1]),
        table([[1], [3], ["?"]], "pqq", [1, 0.5, 1]),
        table([["a"], ["b"]], "pp", [1, 1]),
    ],
    draw=random_table,
    mistakes=[
        Mistake("`test` may be None. Look for that before you take it apart.", {"test is None": "False"}),
        Mistake(
            "The children get the old weights. Pass on those from `share_out`.",
            {"part[rows]": "weights[rows]"},
        ),
        Mistake(
            "The children's rows all weigh 1. Pass on the weights from `share_out`.",
            {"part[rows]": "np.ones(rows.sum())"},
        ),
        Mistake(
            "The rows with a missing value are lost. A child gets every row whose new weight is above 0.",
            {"part > 0": "taken == branch"},
        ),
        Mistake("A child gets rows of weight 0. Leave those out with a mask.", {"part > 0": "part >= 0"}),
        Mistake("Use the mask on the new weights too, as on `X` and `y`.", {"part[rows]": "part"}),
        Mistake("Pass `best_test` on to each child.", {"[rows], best_test)": "[rows])"}),
        Mistake(
            'Set `node["threshold"]` for every test, even if it is None.',
            {'node["threshold"], ': "", "threshold, {}": "{}"},
        ),
        Mistake(
            "`share_out` needs an array, not a list. Use `np.array`.", {"np.array([branch": "list([branch"}
        ),
        Mistake(
            "`branch_of` takes one value, not a whole column. Call it in a loop or a list comprehension.",
            {"[branch_of(value, threshold) for value in X[:, column]]": "branch_of(X[:, column], threshold)"},
        ),
        Mistake(
            "A node with branches is never returned. End with `return node`.",
            {"best_test)\n    return node": "best_test)"},
        ),
    ],
    hints=[
        'Store the column and threshold in the node, and start `node["branches"]` as an empty dictionary.',
        "For step 1, write a list comprehension over `X[:, column]`, inside `np.array`.",
        "Loop with `for branch, part in share_out(taken, weights).items():`. Use the mask `part > 0` on `X`, "
        "`y` and `part`, and give those to `grow`.",
    ],
)

probability = Gap(
    lesson.probability,
    cases=[
        {"tree": WEATHER, "row": [outlook, 70, humidity, "FALSE"], "label": "yes"}
        for outlook, humidity in [("?", 90), ("sunny", 70), ("sunny", "?"), ("foggy", 90)]
    ],
    draw=random_tree_and_row,
    mistakes=[
        Mistake(
            "You give all the children the same share. Use each child's weight, divided by its parent's.",
            {'sum(child["counts"].values()) / total': '1 / len(tree["branches"])'},
        ),
        Mistake(
            "You add the children's answers in full. Multiply each by the child's share.",
            {'sum(child["counts"].values()) / total * ': ""},
        ),
        Mistake("Divide each child's weight by its parent's.", {"/ total * ": "* "}),
        Mistake(
            "You stop at a missing value. Ask every child, since the row may answer their tests.",
            {'branch == "?"': "False"},
        ),
        Mistake(
            "Only the first child counts. The `return` belongs after the loop.",
            {"            return result": "                return result"},
        ),
        Mistake("Only the last child counts. Add the answers up with `+=`.", {"+=": "="}),
        Mistake(
            'A leaf has no test. Look for that first, with `"column" in tree`.', {'"column" in tree': "True"}
        ),
        Mistake(
            'At a threshold, the branches are "left" and "right". Find the branch with `branch_of`.',
            {'branch_of(row[tree["column"]], tree["threshold"])': 'row[tree["column"]]'},
        ),
        Mistake(
            "A loop over a dictionary gives its keys. For the children, loop over its `.values()`.",
            {'tree["branches"].values()': 'tree["branches"]'},
        ),
        Mistake("A leaf may lack the label. Use `.get(label, 0)`.", {".get(label, 0)": "[label]"}),
        Mistake("Divide the label's weight by the weight of its node.", {"0) / total": "0)"}),
        Mistake(
            "A value may have no branch. Then answer from the node's own counts.",
            {'branch in tree["branches"]': "True"},
        ),
    ],
    hints=[
        'If `"column" in tree`, the row\'s branch is `branch_of(row[tree["column"]], tree["threshold"])`.',
        'For `"?"`, loop over `tree["branches"].values()`. Add up `probability(child, row, label)` times the '
        "child's weight divided by the weight of `tree`.",
        "Let cases 1 and 2 return their answers. Then one last line serves for a leaf and for case 3.",
    ],
)

GAPS = [gain_ratio, choose, share_out, grow, probability]
