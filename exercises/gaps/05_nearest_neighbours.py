"""The checks of lesson 05's gaps. The first case of each is from the lesson's eight birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

X8 = np.array([[4.0, 3], [5, 6], [7, 8], [8, 6], [9, 7], [10, 10], [10, 5], [8, 3]])
y8 = np.array(["female", "male", "male", "female", "female", "male", "male", "female"])
QUERY = np.array([7.0, 7.0])


def rows_and_query(rng):
    """Whole numbers, so that distances which are equal on paper are equal in the computer too."""
    n, m = rng.integers(2, 8), rng.integers(1, 5)
    return {"X": rng.integers(-4, 5, (n, m)).astype(float), "query": rng.integers(-4, 5, m).astype(float)}


def some_labels(rng, n):
    """Up to three classes. Their names vary, so that no fixed order of names can settle every tie."""
    return rng.choice(rng.choice(list("abcdefghijklmnop"), 3, replace=False), n)


def draw_distances(rng):
    n = rng.integers(2, 25)
    return {"distances": rng.integers(0, 6, n) / 2, "k": int(rng.integers(1, n + 1))}


def draw_vote(rng):
    n = rng.integers(1, 7)
    return {"labels": some_labels(rng, n), "weights": rng.integers(1, rng.choice([3, 6]), n) / 2}


def draw_problem(rng):
    X, query = rows_and_query(rng).values()
    k, p = int(rng.integers(1, len(X) + 1)), int(rng.integers(1, 3))
    return {"X": X, "y": some_labels(rng, len(X)), "query": query, "k": k, "p": p}


def ballot(labels, weights):
    return {"labels": np.array(labels), "weights": np.array(weights, dtype=float)}


minkowski = Gap(
    lesson.minkowski,
    cases=[{"X": X8[:3], "query": QUERY, "p": p} for p in (1, 2, 3)],
    draw=lambda rng: rows_and_query(rng) | {"p": int(rng.integers(1, 5))},
    mistakes=[
        Mistake(
            "Negative differences cancel positive ones. Remove the signs with `np.abs`, before the power.",
            {"np.abs(X - query)": "X - query"},
        ),
        Mistake("You add up the whole table. `axis=1` gives one sum for each row.", {"axis=1": ""}),
        Mistake("You add down the columns. `axis=1` gives one sum for each row.", {"axis=1": "axis=0"}),
        Mistake("The root is missing. Raise each sum to the power `(1 / p)`.", {" ** (1 / p)": ""}),
        Mistake(
            "You divide by p. Python reads `** 1 / p` as `(... ** 1) / p`, so write `** (1 / p)`.",
            {"** (1 / p)": "** 1 / p"},
        ),
        Mistake("You always take the square root. The root depends on p.", {"(1 / p)": "0.5"}),
        Mistake("You always square the differences. Raise them to the power p.", {"**p": "**2"}),
        Mistake(
            "This is Euclidean for every p. Use p in the power and the root.", {"**p": "**2", "/ p": "/ 2"}
        ),
        Mistake(
            "This is Manhattan for every p. The order is: the power of each difference, then the sum, then "
            "the root.",
            {"(differences**p).sum(axis=1)": "(differences.sum(axis=1) ** p)"},
        ),
        Mistake(
            "You remove the sign after the sum, when differences have already cancelled. Remove it first.",
            {
                "np.abs(X - query)": "X - query",
                "(differences**p).sum(axis=1)": "abs((differences**p).sum(1))",
            },
        ),
        Mistake(
            "You add up the differences first. The order is: no signs, the power p, and then the sum.",
            {
                "np.abs(X - query)": "np.abs((X - query).sum(1))",
                "(differences**p).sum(axis=1)": "(differences**p)",
            },
        ),
        Mistake("Only the first attribute counts. Add up all of them.", {".sum(axis=1)": "[:, 0]"}),
    ],
    hints=[
        "Read the formula from the inside: subtract, remove the signs, raise to the power p, add up each "
        "row, take the root.",
        "Start with `differences = np.abs(X - query)`. A power is `**`, and the root is `** (1 / p)`.",
    ],
)

nearest = Gap(
    lesson.nearest,
    cases=[
        {"distances": lesson.minkowski(X8, QUERY, 2).round(2), "k": 3},
        {"distances": np.array([2.0, 1, 3, 1]), "k": 3},
        {"distances": np.array([2.0] * 8 + [1.0] * 12), "k": 3},  # an unstable sort may spare a short array
    ],
    draw=draw_distances,
    mistakes=[
        Mistake("You return the distances. `np.argsort` gives their positions.", {"np.argsort": "np.sort"}),
        Mistake('Your sort shuffles equal distances. Ask for `kind="stable"`.', {', kind="stable"': ""}),
        Mistake("These are the furthest rows. The nearest come first in the order.", {"[:k]": "[-k:]"}),
        Mistake(
            "You sort from far to near. Put the smallest distance first.",
            {"sort(distances": "sort(-distances"},
        ),
        Mistake("You return every position. Keep only the first k.", {"[:k]": ""}),
        Mistake("You return one position. The slice `[:k]` gives the first k.", {"[:k]": "[k]"}),
        Mistake("You return one position too few. `[:k]` already has k entries.", {"[:k]": "[: k - 1]"}),
        Mistake(
            "You sort only the first k rows. Sort all, then take k.", {"sort(distances": "sort(distances[:k]"}
        ),
        Mistake(
            "These are the right rows, but the nearest must be first.", {"order[:k]": "np.sort(order[:k])"}
        ),
    ],
    hints=[
        "First put all the positions in order, as we did for the prices.",
        "Then a slice such as `order[:3]` keeps the first three.",
    ],
)

vote = Gap(
    lesson.vote,
    cases=[
        ballot(y8[[2, 3, 4]], [1, 1, 1]),
        ballot(y8[[2, 3, 4]], [1, 0.5, 0.25]),
        ballot([1, 0], [1, 1]),  # a set keeps numbers in the same order in every run, unlike text
        ballot([0, 1], [1, 1]),
        ballot(y8[[2, 3, 4, 1]], [1, 1, 1, 1]),
        ballot(list("acbbc"), [1, 1, 1, 1, 1]),
        ballot(list("abb"), [1, 0, 0]),
    ],
    draw=draw_vote,
    mistakes=[
        Mistake("You count each neighbour once. Add its weight, and not 1.", {"+ weight": "+ 1"}),
        Mistake("Each weight replaces its label's total. Add it instead.", {"totals.get(label, 0) + ": ""}),
        Mistake(
            "A new label has no total yet. `totals.get(label, 0)` starts it at 0.",
            {"totals.get(label, 0)": "totals[label]"},
        ),
        Mistake("You return the label that sorts last. Compare the totals.", {", key=totals.get": ""}),
        Mistake(
            "You return the largest total. Return its label.", {"totals, key=totals.get": "totals.values()"}
        ),
        Mistake("You return the label with the smallest total.", {"max(": "min("}),
        Mistake(
            "You always return the first label. Is your `return` inside the loop?",
            {"    return max": "        return max"},
        ),
        Mistake(
            "A tie goes to the label that sorts first. Give it to the one that comes first in `labels`.",
            {"max(totals,": "max(sorted(totals),"},
        ),
        Mistake(
            "A tie goes to the label that you met last. Change the winner only for a larger total.",
            {"max(totals,": "max(reversed(totals),"},
        ),
        Mistake(
            "A set forgets the order of the labels, which must decide a tie. A dict keeps it.",
            {"max(totals,": "max(set(labels),"},
        ),
    ],
    hints=[
        "`for label, weight in zip(labels, weights):` visits each neighbour. Add its weight to the total of "
        "its label.",
        "The new `totals[label]` is the old total, or 0, plus the weight. Pick the winner after the loop. "
        "The labels enter the dict nearest first, so `max` settles ties in the right way.",
    ],
)

classify = Gap(
    lesson.classify,
    cases=[
        *({"X": X8, "y": y8, "query": QUERY, "k": k, "p": 2} for k in (1, 3, 4)),
        *(
            {
                "X": np.array([[3.0, 0], [2, 2]]),
                "y": np.array(["U", "V"]),
                "query": np.zeros(2),
                "k": 1,
                "p": p,
            }
            for p in (1, 2)
        ),
    ],
    draw=draw_problem,
    mistakes=[
        Mistake("The positions are voting. Look up their labels in `y`.", {"y[rows]": "rows"}),
        Mistake("The first k rows of the table vote. Take the labels of the nearest.", {"y[rows]": "y[:k]"}),
        Mistake(
            "All the rows vote. Only the k nearest should.", {"y[rows], np.ones(k)": "y, np.ones(len(y))"}
        ),
        Mistake(
            "Your distance is always Euclidean. Pass `p` on.",
            {"= minkowski(X, query, p)": "= minkowski(X, query, 2)"},
        ),
        Mistake(
            "The distances are your vote weights. Give each neighbour 1.", {"np.ones(k)": "distances[rows]"}
        ),
        Mistake(
            "Only the nearest row decides. Let k rows vote.",
            {"nearest(distances, k)": "nearest(distances, 1)"},
        ),
    ],
    hints=[
        "Use one line for each step: measure with `minkowski`, sort with `nearest`, and then `vote`.",
        "If `rows` holds the positions of the neighbours, then `y[rows]` holds their labels.",
    ],
)

distance_weights = Gap(
    lesson.distance_weights,
    cases=[
        {"distances": np.sqrt([1, 2, 4]), "power": 1},
        {"distances": np.array([1.0, 2]), "power": 2},
        {"distances": np.array([0.0, 2]), "power": 2},
        {"distances": np.array([0.0, 0, 1]), "power": 1},
    ],
    draw=lambda rng: {
        "distances": np.sort(rng.integers(0, 7, rng.integers(1, 6))) / 2,
        "power": int(rng.integers(1, 3)),
    },
    mistakes=[
        Mistake(
            "Far neighbours get the largest weights. Divide 1 by the power of d.",
            {"1 / distances": "distances"},
        ),
        Mistake("Your weights are always 1/d. Use `power`.", {"**power": ""}),
        Mistake("Your weights are always 1/d². Use `power`.", {"**power": "**2"}),
        Mistake("You divide by 0. First test whether any distance is 0.", {"distances.min() == 0": "False"}),
        Mistake(
            "When one distance is 0, the other neighbours must get weight 0.",
            {"1.0, 0.0": "1.0, 1 / np.where(distances == 0, 1, distances) ** power"},
        ),
        Mistake(
            "Several neighbours can be at distance 0. Each of them gets weight 1.",
            {"np.where(distances == 0,": "np.where(np.arange(len(distances)) == 0,"},
        ),
        Mistake(
            "`if` needs one True or False, and not an array of them. Test the smallest distance.",
            {"distances.min() == 0": "distances == 0"},
        ),
    ],
    hints=[
        "There are two cases. Some distance is 0 exactly when the smallest one, `distances.min()`, is 0.",
        "In that case, `np.where(condition, a, b)` chooses a weight for each neighbour. In the other, NumPy "
        "can divide 1 by a whole array.",
    ],
)

GAPS = [minkowski, nearest, vote, classify, distance_weights]
