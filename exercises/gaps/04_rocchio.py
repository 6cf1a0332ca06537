"""The checks of lesson 04's gaps. The first case of each is from the lesson's seven messages."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

X7 = np.array([[0.0, 0], [1, 0], [2, 0], [1, 1], [1, 2], [0, 2], [0, 3]])
y7 = np.array(["spam"] * 3 + ["ham"] * 4)
HAM, SPAM = np.array([0.5, 2]), np.array([1.0, 0])
CFD = X7[[2, 5, 3]]


def some_labels(rng):
    return rng.permutation(["ham", "spam", "work", "news"])[: rng.integers(2, 5)]


def labelled_rows(rng):
    labels = some_labels(rng)
    y = rng.permutation(np.repeat(labels, rng.integers(1, 4, len(labels))))
    return {"X": rng.integers(0, 6, (len(y), rng.integers(1, 5))) * 1.0, "y": y}


def rows_and_point(rng):
    """Small numbers of either sign, so that some vectors are all zeros and some point opposite ways."""
    n, m = rng.integers(1, 6), rng.integers(1, 5)
    return {"X": rng.integers(-2, 4, (n, m)) * 1.0, "p": rng.integers(-2, 5, m) / 2}


def largest_difference(X, p):
    return np.abs(X - p).max(axis=1)


def rows_and_prototypes(rng):
    """Whole numbers, so that ties are common and exact. The classes are in no special order."""
    n, m = rng.integers(1, 6), rng.integers(1, 4)
    prototypes = {str(label): rng.integers(0, 5, m) * 1.0 for label in some_labels(rng)}
    distance = lesson.euclidean if rng.random() < 0.5 else largest_difference
    return {"X": rng.integers(0, 5, (n, m)) * 1.0, "prototypes": prototypes, "distance": distance}


def word_counts(rng):
    X = rng.poisson(0.8, (rng.integers(2, 9), rng.integers(1, 5))) * 1.0
    X[0, X.sum(axis=0) == 0] = 1
    return {"X": X}


centroids = Gap(
    lesson.centroids,
    cases=[{"X": X7, "y": y7}],
    draw=labelled_rows,
    mistakes=[
        Mistake(
            "You average all the numbers of a class into one. `mean` needs `axis=0`, to give a mean for "
            "each column.",
            {"axis=0": ""},
        ),
        Mistake(
            "You take the mean of each row. A centroid has the mean of each column: `axis=0`.",
            {"axis=0": "axis=1"},
        ),
        Mistake("You add up the rows, but do not divide by their number.", {".mean(": ".sum("}),
        Mistake(
            "You divide by the number of all the rows. Divide by the number of rows in this class.",
            {".mean(axis=0)": ".sum(axis=0) / len(X)"},
        ),
        Mistake(
            "Every class gets the mean of all the rows. Pick its own rows first.", {"X[y == label]": "X"}
        ),
        Mistake("You average the rows of the other classes. Pick those whose label is equal.", {"==": "!="}),
        Mistake("You store the rows of each class, and not their mean.", {".mean(axis=0)": ""}),
        Mistake(
            "Your dictionary stays empty. Store each centroid: `prototypes[label] = ...`.",
            {"prototypes[label] =": "_ ="},
        ),
        Mistake(
            "You return after the first class. The `return` belongs after the loop.",
            {"    return prototypes": "        return prototypes"},
        ),
    ],
    hints=[
        "`y == label` is True for the rows of this class. Use it as a mask on `X`.",
        "Take the mean of those rows down each column, with `axis=0`, and store it in `prototypes[label]`.",
    ],
)

euclidean = Gap(
    lesson.euclidean,
    cases=[{"X": CFD, "p": HAM}, {"X": CFD, "p": SPAM}],
    draw=rows_and_point,
    mistakes=[
        Mistake(
            "You add the differences and then square the sum, so that they can cancel. Square each "
            "difference first, and then add.",
            {" ** 2": "", "squares.sum()": "squares.sum() ** 2"},
        ),
        Mistake(
            "You add the squares of all the rows into one number. On a whole table, `sum` needs `axis=1`, "
            "to give a sum for each row.",
            {"np.array(distances)": "np.sqrt(((X - p) ** 2).sum())"},
        ),
        Mistake(
            "You add all the squares into one number. `sum` needs `axis=1`, and then a square root.",
            {"np.array(distances)": "((X - p) ** 2).sum()"},
        ),
        Mistake(
            "You add down the columns. One distance for each row needs `axis=1`.",
            {"np.array(distances)": "np.sqrt(((X - p) ** 2).sum(axis=0))"},
        ),
        Mistake("These are the squared distances. Take the square root of each sum.", {"np.sqrt": ""}),
        Mistake(
            "You add up the sizes of the differences. Square them, add the squares, and take the square "
            "root last.",
            {"np.sqrt(squares.sum())": "np.sqrt(squares).sum()"},
        ),
        Mistake("You never add up the squares, so each row gets several numbers.", {".sum()": ""}),
        Mistake("You take the mean of the squares. Take their sum.", {".sum()": ".mean()"}),
        Mistake(
            "You square p alone. Put the difference in brackets, and square that.",
            {"(x - p) ** 2": "x - p**2"},
        ),
        Mistake("You do not square the differences. Write `** 2`.", {" ** 2": ""}),
        Mistake("You double the differences. A square is `** 2`, with two stars.", {"** 2": "* 2"}),
        Mistake(
            "Your sum carries on from one row to the next. Start it at 0 for each row.",
            {"np.array(distances)": "np.sqrt(np.cumsum(np.square(distances)))"},
        ),
        Mistake(
            "You return after the first row. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
    ],
    hints=[
        "For one row there are four steps: subtract p, square each difference, add up, take the square root.",
        "In `for x in X:`, `(x - p) ** 2` is an array of squares. Append the `np.sqrt` of its sum to a list.",
        "Without a loop, `(X - p) ** 2` is a table of squares, and `.sum(axis=1)` adds up each of its rows.",
    ],
)

LOOK_UP = "np.array(classes)[nearest]"
classify = Gap(
    lesson.classify,
    cases=[{"X": CFD, "prototypes": {"ham": HAM, "spam": SPAM}, "distance": lesson.euclidean}],
    draw=rows_and_prototypes,
    mistakes=[
        Mistake("You choose the farthest prototype. The smallest distance wins.", {"argmin": "argmax"}),
        Mistake(
            "`np.argmin` has no `axis`, so it finds one position in the whole table. With a row of "
            "distances for each class, you need `axis=0`.",
            {", axis=0": ""},
        ),
        *[
            Mistake(
                "You find the nearest row for each class. You need the nearest class for each row: use the "
                "other axis.",
                {"axis=0": "axis=1", LOOK_UP: look_up},
            )
            for look_up in [LOOK_UP, "np.array([classes[k] for k in nearest])"]
        ],
        Mistake(
            "You measure the distance to a label. Its prototype is `prototypes[label]`.",
            {"prototypes[label]": "label"},
        ),
        Mistake(
            "You return the positions of the nearest prototypes. Use them to look up the labels in "
            "`classes`.",
            {LOOK_UP: "nearest"},
        ),
        Mistake(
            "You return the smallest distances. `np.argmin` gives their positions, which lead to the labels.",
            {LOOK_UP: "np.min(distances, axis=0)"},
        ),
        Mistake(
            "A list cannot be indexed by an array of positions. Make it an array first: `np.array(classes)`.",
            {"np.array(classes)": "classes"},
        ),
        Mistake(
            "You always use Euclidean distance. Call the argument `distance`, so that any distance will "
            "work.",
            {"append(distance(": "append(euclidean("},
        ),
        Mistake(
            "In a tie you choose the last class. Choose the first.",
            {"list(prototypes)": "list(prototypes)[::-1]"},
        ),
        Mistake(
            "In a tie you choose by alphabetical order. Choose the class that is first in the dictionary.",
            {"list(prototypes)": "sorted(prototypes)"},
        ),
    ],
    hints=[
        "Loop over `classes`. Each label's prototype is `prototypes[label]`. Append its distances to a list.",
        "That list has a row for each class, so `np.argmin(..., axis=0)` gives a position for each message.",
        "`np.array(classes)[positions]` turns an array of positions into an array of labels.",
    ],
)

cosine_similarity = Gap(
    lesson.cosine_similarity,
    cases=[{"X": CFD, "p": HAM}, {"X": X7[[3, 0]], "p": SPAM}, {"X": CFD, "p": np.zeros(2)}],
    draw=rows_and_point,
    mistakes=[
        Mistake(
            "You divide by 0 when a length is 0. Test for that first, and make the similarity 0.",
            {"append(0.0)": "append(np.nan)"},
        ),
        Mistake("You handle a row of length 0, but p can have length 0 too.", {"lengths == 0": "x @ x == 0"}),
        Mistake("A length of 0 must give a similarity of 0, and not 1.", {"append(0.0)": "append(1.0)"}),
        Mistake("A row of length 0 gets no answer. Append 0 for it.", {"similarities.append(0.0)": "pass"}),
        Mistake(
            "You return 0 for the whole table when one length is 0. Only that row's similarity is 0.",
            {"similarities.append(0.0)": "return 0"},
        ),
        Mistake("These are the dot products. Divide each by both lengths.", {" / lengths": ""}),
        Mistake(
            "You divide by the row's length only. Divide by the length of p too.", {" * np.sqrt(p @ p)": ""}
        ),
        Mistake(
            "You divide by the length of p only. Divide by the row's length too.", {"np.sqrt(x @ x) * ": ""}
        ),
        Mistake(
            "You divide by one length and multiply by the other. Put their product in brackets.",
            {"/ lengths": "/ np.sqrt(x @ x) * np.sqrt(p @ p)"},
        ),
        Mistake(
            "`len` counts the attributes. The length of a vector is the square root of `x @ x`.",
            {"np.sqrt(x @ x) * np.sqrt(p @ p)": "len(x) * len(p)"},
        ),
        Mistake("You add the two lengths. Multiply them.", {") * np": ") + np"}),
        Mistake("You divide by the squared lengths. A length needs a square root.", {"np.sqrt": ""}),
        Mistake(
            "For a length, you add the values and then square the sum. Square each value first.",
            {"x @ x": "x.sum() ** 2", "p @ p": "p.sum() ** 2"},
        ),
        Mistake(
            "You use one length for the whole table. Each row has its own, so the sum of squares needs "
            "`axis=1`.",
            {"x @ x": "(X**2).sum()"},
        ),
        Mistake(
            "That is the cosine distance. Return the similarity, without `1 -`.",
            {"np.array(similarities)": "1 - np.array(similarities)"},
        ),
        Mistake(
            "You return after the first row. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
    ],
    hints=[
        "Loop over the rows. The length of a row `x` is `np.sqrt(x @ x)`, and the length of `p` is similar.",
        "Multiply the two lengths. If the product is 0, append 0. Otherwise append `x @ p` divided by it.",
    ],
)

idf = Gap(
    lesson.idf,
    cases=[{"X": np.array([[0.0, 0, 0], [1, 0, 0], [2, 0, 2], [1, 1, 0], [1, 1, 0], [0, 0, 0], [0, 1, 0]])}],
    draw=word_counts,
    mistakes=[
        Mistake(
            "You count every use of a word. Count the messages that have it: those whose count is above 0.",
            {"(X > 0)": "X"},
        ),
        Mistake(
            "You miss the messages that have a word more than once. Test with `> 0`.", {"X > 0": "X == 1"}
        ),
        Mistake(
            "You count over the whole table. `sum` needs `axis=0`, to give a number for each word.",
            {"axis=0": ""},
        ),
        Mistake(
            "You count the words in each message. Count the messages for each word: `axis=0`.",
            {"axis=0": "axis=1"},
        ),
        Mistake("`np.log` is the natural logarithm. Use `np.log2`.", {"log2": "log"}),
        Mistake("You use logarithms to base 10. Use `np.log2`.", {"log2": "log10"}),
        Mistake("You leave out the logarithm.", {"np.log2": ""}),
        Mistake(
            "Your fraction is upside down. The number of all the messages goes on top.",
            {"np.log2": "-np.log2"},
        ),
        Mistake(
            "You take the logarithm of n alone. Divide first.",
            {"(len(X) / n_with_word)": "(len(X)) / n_with_word"},
        ),
        Mistake(
            "n is the number of rows, `len(X)`, and not the number of columns.", {"len(X)": "X.shape[1]"}
        ),
    ],
    hints=[
        "`X > 0` is a table of True and False: does this message have this word?",
        "Add up that table with `axis=0`, to get every n_j. Then use the formula, with `len(X)` for n.",
    ],
)

GAPS = [centroids, euclidean, classify, cosine_similarity, idf]
