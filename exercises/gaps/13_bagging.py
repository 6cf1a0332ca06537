"""The checks of lesson 13's gaps. The first case of each is from the lesson's hand examples."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def sexes(initials):
    return np.array([{"f": "female", "m": "male"}[initial] for initial in initials])


def positions(birds):
    return np.array(["ABCDEFGHIJ".index(bird) for bird in birds])


X10 = np.array([[3000], [3200], [3400], [3550], [3700], [3800], [4000], [4150], [4300], [4500]])
y10 = sexes("fffmffmmmm")
SAMPLES = list(map(positions, ["AAABCDFGII", "FFFGGGHJJJ", "AACDFGHHII", "AAABCEEFII", "AAABCEFGGG"]))
ANSWERS = np.array(list(map(sexes, ["fffmffmmmm", "ffffffmmmm", "fffmffmmmm", "fffffffmmm", "ffffffmmmm"])))


def labels(rng, shape):
    """Two or three classes, as text or as numbers."""
    classes = [["no", "yes"], ["a", "b", "c"], [-1, 1], [0, 1, 2]][rng.integers(4)]
    return rng.choice(classes, shape)


def name_the_rows(X, y):
    """Stands for a learner. Its result shows what it was trained on."""
    return f"trained on {np.asarray(X).tolist()} and {np.asarray(y).tolist()}"


def random_samples(rng):
    n = rng.integers(3, 6)
    X, samples = rng.integers(10, size=(n, 2)), list(rng.integers(n, size=(rng.integers(2, 5), n)))
    return {"train": name_the_rows, "X": X, "y": labels(rng, n), "samples": samples}


bag = Gap(
    lesson.bag,
    cases=[{"train": name_the_rows, "X": X10, "y": y10, "samples": SAMPLES[:2]}],
    draw=random_samples,
    mistakes=[
        Mistake(
            "Every member gets the whole training set, so they are all the same. Pick the sample's rows.",
            {"X[sample], y[sample]": "X, y"},
        ),
        Mistake(
            "You pick the sample's rows from X but not from y, so the rows get other rows' classes.",
            {"y[sample]": "y"},
        ),
        Mistake(
            "You pick the sample's rows from y but not from X, so the rows get other rows' classes.",
            {"X[sample]": "X"},
        ),
        Mistake(
            "You use each drawn row once. A row that was drawn three times must be there three times.",
            {"[sample]": "[np.unique(sample)]"},
        ),
        Mistake(
            "You keep only the last member. Append each one, inside the loop.",
            {"return members": "return members[-1:]"},
        ),
        Mistake(
            "You get only the first member. The `return` belongs after the loop.",
            {"    return members": "        return members"},
        ),
        Mistake("The list stays empty. Append what `train` returns to it.", {"members.append": "str"}),
        Mistake("You pass the positions to `train`. Use them to pick rows from X.", {"X[sample]": "sample"}),
    ],
    hints=[
        "Loop over `samples`. Indexing an array by an array of positions picks those rows, with repeats.",
        "`X[sample]` is one member's table. Pick its classes in the same way, and pass both to `train`.",
    ],
)

vote = Gap(
    lesson.vote,
    cases=[
        {"predictions": ANSWERS[:, [3, 6]]},
        {"predictions": np.array([["b", "a"], ["a", "c"]])},
        {"predictions": ANSWERS},
    ],
    draw=lambda rng: {"predictions": labels(rng, rng.integers(1, 7, 2))},
    mistakes=[
        Mistake(
            "You find each member's most common answer. The votes on row i are a column: "
            "`predictions[:, i]`.",
            {"shape[1]": "shape[0]", "[:, i]": "[i]"},
        ),
        Mistake(
            "Your loop runs once for each member. It must run once for each column: `predictions.shape[1]`.",
            {"shape[1]": "shape[0]"},
        ),
        Mistake(
            "You return the position of the largest count. Look up the label at that position.",
            {"labels[np.argmax(counts)]": "np.argmax(counts)"},
        ),
        Mistake(
            "You return the number of votes. Return the label that got them.",
            {"labels[np.argmax(counts)]": "counts.max()"},
        ),
        Mistake(
            "The position of the largest count is a position among the sorted labels, not in the column.",
            {"labels[np.argmax(counts)]": "predictions[np.argmax(counts), i]"},
        ),
        Mistake("You choose the label with the fewest votes.", {"argmax": "argmin"}),
        Mistake(
            "You choose the last label in sorted order, whatever its count.", {"np.argmax(counts)": "-1"}
        ),
        Mistake(
            "Your ties go to the last label in sorted order. They must go to the first.",
            {"labels[np.argmax(counts)]": "labels[counts == counts.max()][-1]"},
        ),
        Mistake(
            "Your ties go to the first label in the column. They must go to the first when sorted.",
            {"labels[np.argmax(counts)]": "max(predictions[:, i], key=list(predictions[:, i]).count)"},
        ),
        Mistake("You count the whole table. Count one column at a time.", {"[:, i]": ""}),
    ],
    hints=[
        "There are `predictions.shape[1]` columns, and column i is `predictions[:, i]`.",
        "`labels, counts = np.unique(column, return_counts=True)` receives both arrays. Find the position of "
        "the largest count, and append the label at that position.",
    ],
)


def random_ensemble(rng):
    """The first sample misses at least one row, so that there is a row to judge."""
    n_members, n = rng.integers(2, 7), rng.integers(3, 7)
    samples, table = rng.integers(n, size=(n_members, n)), labels(rng, (n_members + 1, n))
    samples[0, 0] = samples[0, 1]
    return {"predictions": table[1:], "samples": list(samples), "y": table[0]}


out_of_bag_error = Gap(
    lesson.out_of_bag_error,
    cases=[{"predictions": ANSWERS, "samples": SAMPLES, "y": y10}],
    draw=random_ensemble,
    mistakes=[
        Mistake(
            "All the members vote, which gives the training error. Keep only those that missed the row.",
            {" if i not in samples[t]": ""},
        ),
        Mistake("You ask the members that saw the row. Ask those that missed it.", {"not in": "in"}),
        Mistake(
            "You divide by all the rows. A row that is in every sample is not judged, so do not count it.",
            {"/ n_judged": "/ len(y)"},
        ),
        Mistake("That is the accuracy. Count the rows whose winner differs from y.", {"!=": "=="}),
        Mistake(
            "You count the members' mistakes one by one. Let them vote, and count each row once.",
            {
                "n_judged += 1": "n_judged += len(votes)",
                "vote(np.column_stack([votes]))[0] != y[i]": "True",
                "n_wrong += 1": "n_wrong += sum(v != y[i] for v in votes)",
            },
        ),
        Mistake(
            "Only the first member that missed a row decides. Collect all their answers, and give `vote` a "
            "table with one column.",
            {"np.column_stack([votes])": "np.array([votes])"},
        ),
        Mistake(
            "A row that is in every sample has no votes. Skip it, before you call `vote`.",
            {"len(votes) > 0": "True"},
        ),
        Mistake(
            "The value is right, but it is inside an array. `vote` returns an array: take its one label out "
            "with `[0]` before you compare.",
            {"return n_wrong / n_judged": "return np.array([n_wrong / n_judged])"},
        ),
        Mistake(
            "Check what you give to `vote`. It needs a table with one column: `np.column_stack([a_list])`.",
            {"np.column_stack([votes])": "np.array(votes)"},
        ),
        Mistake("`n_judged` stays at 0. Add 1 for each row that has votes.", {"n_judged += 1": "pass"}),
    ],
    hints=[
        "Use a loop over the rows `i`. Inside it, start an empty list, and loop over the members `t`.",
        "Append `predictions[t, i]` to the list if member t missed row i. If the list stays empty, go on to "
        "the next row.",
        "Otherwise add 1 to `n_judged`. The winner is `vote(np.column_stack([votes]))[0]`, if your list is "
        "called `votes`. Add 1 to `n_wrong` if it is not `y[i]`.",
    ],
)


def random_node(rng):
    m = rng.integers(3, 8)
    return {"gains": rng.integers(5, size=m) / 10, "drawn": rng.permutation(m)[: rng.integers(1, m)]}


best_drawn = Gap(
    lesson.best_drawn,
    cases=[
        {"gains": np.array([0.2, 0.05, 0.3, 0.1]), "drawn": np.array([3, 0])},
        {"gains": np.array([0.2, 0.0, 0.0]), "drawn": np.array([2, 1])},
    ],
    draw=random_node,
    mistakes=[
        Mistake(
            "You return a position in `drawn`. Look up which attribute stands at that position.",
            {"drawn[np.argmax(drawn_gains)]": "np.argmax(drawn_gains)"},
        ),
        Mistake(
            "You choose among all the attributes, as CART does. Choose among the drawn ones.",
            {"drawn[np.argmax(drawn_gains)]": "np.argmax(gains)"},
        ),
        Mistake(
            "You return the gain. Return the position of its attribute.",
            {"drawn[np.argmax(drawn_gains)]": "drawn_gains.max()"},
        ),
        Mistake("You choose the lowest gain. A higher gain is better.", {"argmax": "argmin"}),
        Mistake(
            "You look for the best drawn gain among all the attributes. One that was not drawn may have the "
            "same gain.",
            {"drawn[np.argmax(drawn_gains)]": "list(gains).index(drawn_gains.max())"},
        ),
        Mistake(
            "Your ties go to the last in `drawn`. They must go to the first.",
            {"drawn[np.argmax(drawn_gains)]": "drawn[drawn_gains == drawn_gains.max()][-1]"},
        ),
        Mistake(
            "Your ties go to the lowest position. They must go to the one that comes first in `drawn`.",
            {"drawn[np.argmax(drawn_gains)]": "drawn[drawn_gains == drawn_gains.max()].min()"},
        ),
    ],
    hints=[
        "`gains[drawn]` holds the gains of the drawn attributes. In the example it is (0.10, 0.20).",
        "The largest of those is at position 1. The answer is what `drawn` holds at position 1.",
    ],
)


def male_if_heavy(X):
    return np.where(X[:, 1] > 3900, "male", "female")


def yes_if_first_is_larger(X):
    return np.where(X[:, 0] > X[:, 1], "yes", "no")


def random_shuffle(rng):
    n, m = rng.integers(4, 9), rng.integers(2, 4)
    X, y = rng.integers(10, size=(n, m)) / 2, rng.choice(["no", "yes"], n)
    j, order = int(rng.integers(m)), rng.permutation(n)
    return {"predict": yes_if_first_is_larger, "X": X, "y": y, "j": j, "order": order}


FOUR = {"X": np.array([[17, 3200], [18, 3700], [19, 4000], [20, 4300]]), "y": sexes("ffmm")}

importance = Gap(
    lesson.importance,
    cases=[{"predict": male_if_heavy, **FOUR, "j": j, "order": np.array([2, 1, 0, 3])} for j in (1, 0)],
    draw=random_shuffle,
    mistakes=[
        Mistake(
            "You shuffle X itself. `shuffled = X` is only a second name for it: use `X.copy()`.",
            {"X.copy()": "X"},
        ),
        Mistake("The sign is wrong. Subtract the shuffled accuracy.", {"before - after": "after - before"}),
        Mistake(
            "That is the accuracy after the shuffle. Subtract it from the accuracy before.",
            {"before - after": "after"},
        ),
        Mistake(
            "You take the accuracy before the shuffle to be 1. Measure it.", {"before - after": "1 - after"}
        ),
        Mistake("You count rows. An accuracy is a share: use the mean.", {"np.mean": "np.sum"}),
        Mistake(
            "You shuffle every column. Shuffle only column j.",
            {"shuffled[:, j] = X[order, j]": "shuffled = X[order]"},
        ),
        Mistake(
            "You move the values the other way. Row i must get the value of row `order[i]`.",
            {"shuffled[:, j] = X[order, j]": "shuffled[order, j] = X[:, j]"},
        ),
        Mistake(
            "You read values that you have already overwritten. Read from X, and write to the copy.",
            {"shuffled[:, j] = X[order, j]": "for i, k in enumerate(order): shuffled[i, j] = shuffled[k, j]"},
        ),
        Mistake(
            "Your result is always 0. Change column j of the copy, and predict from that copy.",
            {"predict(shuffled)": "predict(X)"},
        ),
        Mistake(
            "A shuffle can raise the accuracy by luck. Keep the minus sign.",
            {"before - after": "abs(before - after)"},
        ),
    ],
    hints=[
        "Make a copy of X, and replace its column j. `X[order, j]` is that column in the new order.",
        "`shuffled[:, j] = ...` replaces a column. `np.mean(predict(X) == y)` is the accuracy on X.",
    ],
)

GAPS = [bag, vote, out_of_bag_error, best_drawn, importance]
