"""The checks of lesson 19's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

SIX = np.array([(1, 3), (2, 6), (4, 8), (7, 11), (10, 16), (13, 17)])
D6 = np.abs(SIX[:, None] - SIX).mean(axis=2)
y6 = np.array([0, 0, 0, 1, 1, 1])
TIED = np.array([[2.0] * n + [1.0] * (20 - n) for n in (2, 5, 8)])  # an unstable sort may spare a short row
EXACT = [0, 0.5, 1, 1, 2, 2, 4, 4, 8, 8]  # 1/d is exact for these, so rounding decides no tie


def draw_neighbours(rng):
    k, n_classes = rng.integers(1, 6), int(rng.integers(2, 4))
    classes = rng.integers(n_classes, size=k)
    return {"distances": np.sort(rng.choice(EXACT, k)), "classes": classes, "n_classes": n_classes}


def draw_member(rng):
    n = rng.integers(3, 8)
    D, sample = rng.choice(EXACT, (rng.integers(1, 5), n)), rng.integers(n, size=n)
    return {"D": D, "y": rng.integers(2, size=n), "sample": sample, "k": int(rng.integers(1, 4))}


def draw_votes(rng):
    n_members, n = rng.integers(1, 6), rng.integers(1, 5)
    answers = list(rng.integers(2, size=(n_members, n)))
    return {"answers": answers, "alphas": (rng.integers(1, 5, n_members) / 4).tolist()}


def draw_parts(rng):
    m = rng.integers(2, 5)
    parts = rng.integers(0, 10, (m, rng.integers(1, 4), rng.integers(1, 4))) / 10
    return {"parts": parts, "attributes": rng.permutation(m)[: rng.integers(1, m + 1)]}


def draw_square(rng):
    n = rng.integers(4, 8)
    half = np.triu(rng.choice(EXACT, (n, n)), 1)
    y, k = rng.integers(2, size=n), int(rng.integers(1, 4))
    return {"classify": lesson.member_answers, "D": half + half.T, "y": y, "k": k}


class_scores = Gap(
    lesson.class_scores,
    cases=[
        {"distances": np.array([1.0, 2, 4]), "classes": np.array([1, 0, 0]), "n_classes": 2},
        {"distances": np.array([0.0, 0, 0, 1]), "classes": np.array([1, 0, 1, 0]), "n_classes": 2},
    ],
    draw=draw_neighbours,
    mistakes=[
        Mistake("This is the plain 1/d vote. Multiply by the class's count too.", {"len(own) * ": ""}),
        Mistake(
            "This is the majority vote. Multiply each count by the sum of 1/d over that class's neighbours.",
            {" * closeness": ""},
        ),
        Mistake("You add up the distances. Add up 1/d, so that near is better.", {"1 / own": "own"}),
        Mistake(
            "You divide 1 by the sum of the distances. Take 1/d of each neighbour first, and then add.",
            {"np.sum(1 / own)": "1 / np.sum(own)"},
        ),
        Mistake("You add the count and the closeness. Multiply them.", {"len(own) *": "len(own) +"}),
        Mistake("These are the products. Divide them by their total.", {" / products.sum()": ""}),
    ],
    hints=[
        "The count of class c is the length of `own`. Its closeness is a sum over `1 / own`.",
        "Store count times closeness in `products[c]`. After the loop, divide the whole array by its sum.",
    ],
)

member_answers = Gap(
    lesson.member_answers,
    cases=[
        {"D": D6, "y": y6, "sample": np.array([1, 2, 2, 4, 4, 5]), "k": 3},
        {"D": np.array([[1.0, 8, 2]]), "y": np.array([0, 0, 1]), "sample": np.array([2, 2, 0]), "k": 3},
        {"D": np.array([[1.0, 1]]), "y": np.array([0, 1]), "sample": np.array([1, 0]), "k": 1},
        {"D": np.array([[2.0, 1, 2]]), "y": np.array([0, 1, 0]), "sample": np.array([0, 1, 2]), "k": 3},
        {"D": TIED, "y": np.arange(20) // 2 % 2, "sample": np.arange(20), "k": 1},
    ],
    draw=draw_member,
    mistakes=[
        Mistake(
            "Your member knows every training object. Keep only the columns in `sample`.",
            {"row[sample], y[sample]": "row, y"},
        ),
        Mistake(
            "You look up positions in the sample as if they were positions in `y`. Use `y[sample]`.",
            {"y[sample]": "y"},
        ),
        Mistake(
            "You look up positions in the sample as if they were positions in `row`. Use `row[sample]`.",
            {"distances[neighbours]": "row[neighbours]"},
        ),
        Mistake('Your sort shuffles equal distances. Ask for `kind="stable"`.', {', kind="stable"': ""}),
        Mistake("The whole sample votes. Keep only the k nearest.", {"[:k]": ""}),
        Mistake("Only the nearest neighbour votes. Let k of them vote.", {"[:k]": "[:1]"}),
        Mistake("The furthest objects vote. The nearest come first in the order.", {"[:k]": "[-k:]"}),
        Mistake("You return the largest score. `np.argmax` gives its class.", {"np.argmax": "np.max"}),
        Mistake(
            "You return both scores. Append the class with the larger one.", {"np.argmax(scores)": "scores"}
        ),
        Mistake("You choose the class with the smaller score.", {"np.argmax": "np.argmin"}),
    ],
    hints=[
        "`row[sample]` holds the distances to the objects that the member knows, and `y[sample]` holds "
        "their classes.",
        "Sort those distances with `np.argsort`, and keep the first k positions. Use these positions in both "
        "arrays, and pass the results to `class_scores`, with 2 classes.",
    ],
)

staged_vote = Gap(
    lesson.staged_vote,
    cases=[
        {"answers": list(np.array([[1, 0], [0, 1], [0, 0]])), "alphas": [1.0, 0.5, 0.75]},
        {"answers": list(np.array([[1, 0], [0, 1]])), "alphas": [0.5, 0.5]},
    ],
    draw=draw_votes,
    mistakes=[
        Mistake("An answer of 0 must lower the lead by alpha. Yours leaves it as it is.", {"-alpha": "0"}),
        Mistake("Every member counts equally. Use its alpha.", {"alpha, -alpha": "1, -1"}),
        Mistake("Each member replaces the lead. Add to the lead so far.", {"lead + ": ""}),
        Mistake("A lead of exactly 0 must give class 0.", {"lead > 0": "lead >= 0"}),
        Mistake("The classes here are 1 and 0, not +1 and -1.", {"> 0, 1, 0": "> 0, 1, -1"}),
        Mistake("You return the leads. Turn each into a class.", {"np.where(lead > 0, 1, 0)": "lead"}),
        Mistake(
            "You return only the last vote. Keep the vote after each member.", {"(stages)": "(stages[-1])"}
        ),
        Mistake(
            "Every row is the last vote. If you append the array of leads and then change it with `+=`, the "
            "list changes too. Append the classes that the leads give.",
            {"(stages)": "([stages[-1]] * len(stages))"},
        ),
        Mistake(
            "You stop after one member. Is your `return` inside the loop?", {"    return": "        return"}
        ),
    ],
    hints=[
        "Start with an array of zeros, with one lead for each object, and an empty list. Then go through "
        "`zip(answers, alphas)`.",
        "A member adds alpha where it answers 1, and subtracts alpha elsewhere: `np.where` can choose. After "
        "each member, append the classes that the leads give. Return `np.array` of the list.",
    ],
)

subspace_distances = Gap(
    lesson.subspace_distances,
    cases=[
        {"parts": np.array([[[0.3, 0]], [[0.4, 0.1]], [[0, 0.8]]]), "attributes": np.array(attributes)}
        for attributes in ([0, 1], [0, 2])
    ],
    draw=draw_parts,
    mistakes=[
        Mistake("The square root is missing.", {"np.sqrt(total)": "total"}),
        Mistake("The squares are missing. Square each matrix before you add it.", {" ** 2": ""}),
        Mistake(
            "This is the plain sum of the matrices. Square each one, add them, and then take the root.",
            {" ** 2": "", "np.sqrt(total)": "total"},
        ),
        Mistake("You use every attribute. Use only `attributes`.", {"in attributes": "in range(len(parts))"}),
        Mistake(
            "You use the first few attributes. Use the numbers that `attributes` holds.",
            {"in attributes": "in range(len(attributes))"},
        ),
        Mistake("Only the last attribute counts. Add each to the total.", {"total + ": ""}),
        Mistake(
            "You add everything into one number. Add whole matrices, or sum with `axis=0`.",
            {"np.sqrt(total)": "np.sqrt(total.sum())"},
        ),
    ],
    hints=[
        "This is lesson 18's `dissimilarity`, with a whole matrix in place of each number.",
        "Start a total at 0. For each j in `attributes`, add the square of `parts[j]`. Take `np.sqrt` last.",
    ],
)

leave_one_out_error = Gap(
    lesson.leave_one_out_error,
    cases=[{"classify": lesson.member_answers, "D": D6, "y": y6, "k": 1}],
    draw=draw_square,
    mistakes=[
        Mistake(
            "Each object finds itself, at distance 0. Leave object i out of its own sample.",
            {" if j != i": ""},
        ),
        Mistake("You return the number of mistakes. Divide it by the number of objects.", {" / len(y)": ""}),
        Mistake("This is the accuracy. Count the wrong answers.", {"answer != y[i]": "answer == y[i]"}),
        Mistake("You always use one neighbour. Pass `k` on.", {"others, k)": "others, 1)"}),
        Mistake("You always take the answer for row 0. Classify row i.", {"D[i : i + 1]": "D"}),
    ],
    hints=[
        "Take the objects one at a time. For object i, the sample is an array of all the numbers from 0 to "
        "`len(y) - 1`, except i.",
        "`classify(D[i : i + 1], y, others, k)[0]` is the answer for object i. Count how often it differs "
        "from `y[i]`, and divide at the end.",
    ],
)

GAPS = [class_scores, member_answers, staged_vote, subspace_distances, leave_one_out_error]
