"""The checks of lesson 15's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

outlook = np.repeat(["overcast", "rainy", "rainy", "sunny", "sunny"], [4, 2, 3, 3, 2])
play = np.repeat(["yes", "no", "yes", "no", "yes"], [4, 2, 3, 3, 2])
priors = np.array([5 / 14, 9 / 14])
today = {"sunny": [3 / 5, 2 / 9], "cool": [1 / 5, 3 / 9], "high": [4 / 5, 3 / 9], "TRUE": [3 / 5, 3 / 9]}
tables = [{value: np.array(shares)} for value, shares in today.items()]

brightness = np.array([[1], [2], [4], [7], [8], [12]])
six_classes = np.array(["path", "path", "sky", "path", "sky", "sky"])
evens, odds = np.array([0, 2, 4]), np.array([1, 3, 5])
six_rows = {"X": brightness, "y": six_classes, "splits": [(odds, evens), (evens, odds)]}
spread_out = np.array([np.roll([1, 1, 1, 0, 1, 0, 0], shift) for shift in range(7)])


def one_nn(X_train, y_train, X_new):
    return y_train[[np.argmin(np.abs(X_train - row).sum(axis=1)) for row in X_new]]


def above_mean(X_train, y_train, X_new):
    return np.where(X_new[:, 0] > X_train[:, 0].mean(), "sky", "path")


def last_label(X_train, y_train, X_new):
    return np.full(len(X_new), y_train[-1])


def copy_best_member(X_train, y_train, X_new):
    """A meta-learner: answer as the column that equals the class most often."""
    return np.asarray(X_new)[:, np.argmax((X_train == y_train[:, None]).sum(axis=0))]


def most_similar_row(X_train, y_train, X_new):
    """A meta-learner: 1-NN with the Hamming distance."""
    return y_train[[np.argmin((np.asarray(X_train) != row).sum(axis=1)) for row in X_new]]


def labelled_column(rng):
    n = rng.integers(3, 10)
    column, y = rng.choice(list("abcd")[: rng.integers(2, 5)], n), rng.choice(["x", "y", "z"], n)
    return {"column": column, "y": y, "smoothing": [0, 0.5, 1, 2][rng.integers(4)]}


def model_and_row(rng):
    n_classes, n_columns = rng.integers(2, 4), rng.integers(1, 4)
    sizes = rng.integers(1, 6, n_classes)
    shares = [rng.integers(1, 8, n_classes) / 8 for _ in range(n_columns)]
    return {
        "priors": sizes / sizes.sum(),
        "tables": [{"a": share, "b": 1 - share} for share in shares],
        "row": rng.choice(["a", "b", "missing"], n_columns, p=[0.4, 0.4, 0.2]).tolist(),
    }


def normal_curves(rng):
    n_classes = rng.integers(2, 4)
    means, variances = rng.integers(-4, 9, n_classes) / 2, rng.integers(1, 10, n_classes) / 2
    return {"x": rng.integers(-4, 9) / 2, "means": means, "variances": variances}


def folded_rows(rng):
    n, k = rng.integers(4, 8), rng.integers(2, 4)
    fold = rng.permutation(n) % k
    splits = [(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(k)]
    X = np.column_stack([rng.permutation(12)[:n]])
    return {"X": X, "y": rng.permutation(np.resize(["path", "sky", "grass"], n)), "splits": splits}


def small_stack(rng):
    members = [[one_nn, above_mean, last_label][t] for t in rng.permutation(3)[: rng.integers(2, 4)]]
    meta_learner = [copy_best_member, most_similar_row][rng.integers(2)]
    X_new = rng.integers(12, size=(rng.integers(1, 4), 1))
    return {"members": members, "meta_learner": meta_learner, **folded_rows(rng), "X_new": X_new}


def ballot(rng):
    """The vote weights are halves, so that ties are exact."""
    n = rng.integers(2, 7)
    return {"labels": rng.choice(["cement", "path", "sky"], n), "alphas": rng.integers(1, 6, n) / 2}


def bits_and_code(rng):
    n_bits = rng.integers(3, 6)
    numbers = rng.permutation(2**n_bits)[: rng.integers(2, 6)]
    code = np.array([[number >> place & 1 for place in range(n_bits)] for number in numbers])
    return {"bits": rng.integers(2, size=n_bits), "code": code}


TOTAL = "len(in_class) + smoothing * len(categories)"
likelihoods = Gap(
    lesson.likelihoods,
    cases=[{"column": outlook, "y": play, "smoothing": s} for s in (1, 0)],
    draw=labelled_column,
    mistakes=[
        Mistake(
            "You do not smooth. Add s to the count, and s × k to the total.",
            {"count + smoothing": "count", TOTAL: "len(in_class)"},
        ),
        Mistake(
            "You add s to the count, but nothing to the total. It grows by s × k.", {TOTAL: "len(in_class)"}
        ),
        Mistake("You add s × k to the total, but nothing to the count.", {"count + smoothing": "count"}),
        Mistake(
            "You add s to the total only once. Each of the k categories gains s.", {" * len(categories)": ""}
        ),
        Mistake(
            "You add k to the total, which is right only for s = 1. Add s × k.",
            {"smoothing * len(categories)": "len(categories)"},
        ),
        Mistake(
            "You always add 1. Use the argument `smoothing`.",
            {"count + smoothing": "count + 1", "smoothing * len": "len"},
        ),
        Mistake(
            "Your k is the number of classes. It must be the number of categories.",
            {"len(categories)": "len(np.unique(y))"},
        ),
        Mistake(
            "Your k counts only the categories in this class. Count those of the whole column.",
            {"len(categories)": "len(np.unique(in_class))"},
        ),
        Mistake(
            "Your total counts all the rows. Count only the rows of this class.", {"len(in_class)": "len(y)"}
        ),
        Mistake(
            "Your total counts the rows with this category. Count the rows of this class.",
            {"len(in_class)": "np.sum(column == category)"},
        ),
        Mistake(
            "You count the category in all the rows. Count it only in the rows of this class.",
            {"in_class == category": "column == category"},
        ),
    ],
    hints=[
        "You need two counts: the rows of this class, and how many of those have this category.",
        "`column[y == label]` holds this class's values. Compare them with `category`, and sum the mask. "
        "k is `len(categories)`.",
    ],
)

log_scores = Gap(
    lesson.log_scores,
    cases=[
        {"priors": priors, "tables": tables, "row": list(today)},
        {"priors": priors, "tables": tables[:2], "row": ["missing", "cool"]},
    ],
    draw=model_and_row,
    mistakes=[
        Mistake("The priors are missing. Start from their logarithms.", {"np.log(priors)": "0 * priors"}),
        Mistake("You start from the priors. Start from their logarithms.", {"np.log(priors)": "priors"}),
        Mistake("You add the likelihoods. Add their logarithms.", {"np.log(table[value])": "table[value]"}),
        Mistake("You multiply the logarithms. Add them.", {"total + ": "total * "}),
        Mistake("These are the scores. Return their logarithms.", {"return total": "return np.exp(total)"}),
        Mistake("You use `log2`. Use the natural logarithm, `np.log`.", {"np.log": "np.log2"}),
        Mistake("You use base 10. Use the natural logarithm, `np.log`.", {"np.log": "np.log10"}),
        Mistake(
            "You look up a value that is not in its table. Test for that first, and leave the value out.",
            {"value in table": "True"},
        ),
        Mistake(
            "Your result is only the log priors. Look for each value in its own table, `tables[j]`, and add "
            "the logarithms of its likelihoods.",
            {"value in table": "False"},
        ),
        Mistake(
            "You stop at the first value that is not in its table. Leave it out, and go on to the next.",
            {"    return total": "        else:\n            break\n    return total"},
        ),
        Mistake(
            "Only the first attribute counts. The `return` belongs after the loop.",
            {"    return total": "        return total"},
        ),
    ],
    hints=[
        "Start with the logarithms of the priors. That is already an array with a number for each class.",
        "`zip(tables, row)` gives each table with its value. If the value is in the table, `table[value]` is "
        "an array of likelihoods. Add their logarithms.",
    ],
)

posterior = Gap(
    lesson.posterior,
    cases=[{"logs": np.array(logs)} for logs in ([-3.884, -5.242], [-1000.0, -1001.0], [-900.0, -2.0, -3.0])],
    draw=lambda rng: {"logs": -rng.integers(1, 20, rng.integers(2, 5)) / 4},
    mistakes=[
        Mistake(
            "Tiny scores underflow, and you divide 0 by 0. Subtract the largest log score before `np.exp`.",
            {" - np.max(logs)": ""},
        ),
        Mistake(
            "Your scores can become too large for the computer. Subtract the largest log score, not the "
            "smallest.",
            {"np.max": "np.min"},
        ),
        Mistake("The results do not add up to 1. Divide them by their sum.", {" / scores.sum()": ""}),
        Mistake(
            "You divide the logarithms by their sum. Turn them into scores first, with `np.exp`.",
            {"np.exp(logs - np.max(logs))": "logs"},
        ),
        Mistake("After the subtraction, you still need `np.exp`.", {"np.exp": ""}),
        Mistake(
            "The subtraction is the wrong way round. Take each log score minus the largest.",
            {"logs - np.max(logs)": "np.max(logs) - logs"},
        ),
    ],
    hints=[
        "There are three steps, one for each column of the table. Each works on the whole array.",
        "`np.max(logs)` is the largest log score. Subtract it, apply `np.exp`, and divide by the new sum.",
    ],
)

log_normal = Gap(
    lesson.log_normal,
    cases=[{"x": 207.3, "means": np.array([190.1, 195.8, 217.2]), "variances": np.array([42.0, 50.0, 43.0])}],
    draw=normal_curves,
    mistakes=[
        Mistake(
            "You square the variances. They are σ² already.",
            {"pi * variances": "pi * variances**2", "(2 * variances)": "(2 * variances**2)"},
        ),
        Mistake(
            "You divide by 2 and then multiply by the variance. Put 2σ² in brackets.",
            {"(2 * variances)": "2 * variances"},
        ),
        Mistake("The second term is divided by 2σ², not by σ².", {"(2 * variances)": "variances"}),
        Mistake("The ½ before the logarithm is missing.", {"-0.5 * ": "-"}),
        Mistake("The first term needs its minus sign.", {"-0.5": "0.5"}),
        Mistake("You add the second term. Subtract it.", {"term - distance": "term + distance"}),
        Mistake("The first term, with the logarithm, is missing.", {"return width_term ": "return "}),
        Mistake("The distance from the mean must be squared.", {" ** 2": ""}),
        Mistake("You use `log2`. Use the natural logarithm, `np.log`.", {"np.log": "np.log2"}),
        Mistake(
            "These are the heights of the curves. Return their logarithms.",
            {"width_term - distance_term": "np.exp(width_term - distance_term)"},
        ),
    ],
    hints=[
        "Use the second formula, and work out its two terms on separate lines. Arithmetic on the arrays "
        "handles all the classes at once.",
        "Write `variances` wherever the formula has σ². All of `2 * variances` is below the line, so it "
        "needs brackets.",
    ],
)

out_of_fold = Gap(
    lesson.out_of_fold,
    cases=[{"classify": one_nn, **six_rows}],
    draw=lambda rng: {"classify": [one_nn, last_label][rng.integers(2)], **folded_rows(rng)},
    mistakes=[
        Mistake(
            "You train on all the rows, so the classifier has seen the fold. Use only the `train` rows.",
            {"X[train], y[train]": "X, y"},
        ),
        Mistake(
            "You train on the rows that you predict. Train on `train`, and predict `test`.",
            {"X[train], y[train]": "X[test], y[test]"},
        ),
        Mistake("`train` and `test` are the wrong way round.", {"for train, test": "for test, train"}),
        Mistake(
            "Only the first fold is predicted. The `return` belongs after the loop.",
            {"    return predicted": "        return predicted"},
        ),
        Mistake(
            "Each fold replaces the whole array. Store its predictions at the positions `test`.",
            {"predicted[test] =": "predicted ="},
        ),
        Mistake(
            "Your predictions are in the order of the folds. Store each at its own row's position.",
            {"return predicted": "return np.concatenate([predicted[test] for _, test in splits])"},
        ),
    ],
    hints=[
        "Loop with `for train, test in splits:`. `X[train]` picks the rows at those positions.",
        "`classify` takes the training rows, their classes, and the rows to predict. Its result belongs in "
        "`predicted[test]`.",
    ],
)

weighted_vote = Gap(
    lesson.weighted_vote,
    cases=[
        {
            "labels": np.array(["path", "sky", "path", "cement", "cement"]),
            "alphas": np.array([2.0, 2.5, 1.5, 1.0, 1.0]),
        },
        {"labels": np.array(["sky", "path", "path"]), "alphas": np.array([2.0, 1.0, 1.0])},
    ],
    draw=ballot,
    mistakes=[
        Mistake(
            "You count the members. Add up their vote weights.",
            {"alphas[labels == candidate]": "(labels == candidate)"},
        ),
        Mistake(
            "You follow the member with the largest vote weight. Add up the weights of each label's members.",
            {"candidates[np.argmax(totals)]": "labels[np.argmax(alphas)]"},
        ),
        Mistake("You take the mean of each label's vote weights. Take their sum.", {".sum()": ".mean()"}),
        Mistake(
            "You return the winner's position. Return its label.",
            {"candidates[np.argmax(totals)]": "np.argmax(totals)"},
        ),
        Mistake(
            "You return the largest total. Return its label.",
            {"candidates[np.argmax(totals)]": "max(totals)"},
        ),
        Mistake(
            "You look up the winner's position in `labels`. Look it up in `np.unique(labels)`.",
            {"return candidates": "return labels"},
        ),
        Mistake(
            "In a tie, you take the label that occurs first. Take the first in sorted order.",
            {"np.unique(labels)": "labels"},
        ),
        Mistake(
            "In a tie, you take the last label in sorted order. Take the first.",
            {"np.unique(labels)": "np.unique(labels)[::-1]"},
        ),
    ],
    hints=[
        "`np.unique(labels)` gives the different labels in sorted order. Work out a total for each.",
        "The mask `labels == label` picks that label's vote weights from `alphas`. `np.argmax` gives the "
        "position of the first largest total.",
    ],
)

stack = Gap(
    lesson.stack,
    cases=[
        {
            "members": [one_nn, above_mean],
            "meta_learner": copy_best_member,
            **six_rows,
            "X_new": np.array([[4.5]]),
        }
    ],
    draw=small_stack,
    mistakes=[
        Mistake(
            "The meta-learner gets the members' answers for their own training rows. Use `out_of_fold`.",
            {"out_of_fold(classify, X, y, splits)": "classify(X, y, X)"},
        ),
        Mistake(
            "Your tables have a row for each member. They need a column for each: use `np.column_stack`.",
            {"np.column_stack": "np.array"},
        ),
        Mistake(
            "You give the meta-learner `X_new` itself. Give it the members' answers for those rows.",
            {"np.column_stack(new_columns)": "X_new"},
        ),
        Mistake(
            "You predict the training rows. The second table holds the members' answers for `X_new`.",
            {"classify(X, y, X_new)": "classify(X, y, X)"},
        ),
        Mistake(
            "Only the first member is used. Call the meta-learner after the loop.",
            {"    return meta": "        return meta"},
        ),
        Mistake(
            "For the new rows, train each member on all of X and y, not on the last fold's training rows.",
            {"classify(X, y, X_new)": "classify(X[splits[-1][0]], y[splits[-1][0]], X_new)"},
        ),
    ],
    hints=[
        "Make two lists of columns: one for the training rows, and one for the new. Each member adds one "
        "column to each list.",
        "Your `out_of_fold` makes a member's first column. For its second, call the member on X, y and "
        "X_new.",
        "The meta-learner takes three arguments, as a member does: the first table, y, and the second table.",
    ],
)

decode = Gap(
    lesson.decode,
    cases=[{"bits": np.array([0, 1, 1, 1, 1, 0, 1]), "code": spread_out}],
    draw=bits_and_code,
    mistakes=[
        Mistake(
            "You choose the farthest code word. Choose the one that differs least.", {"argmin": "argmax"}
        ),
        Mistake("You return the smallest distance. Return its position.", {"argmin": "min"}),
        Mistake(
            "You return the code word. Return its number.",
            {"np.argmin(distances)": "code[np.argmin(distances)]"},
        ),
        Mistake(
            "Differences of +1 and −1 cancel in your sum. Count the places that differ, with `!=`.",
            {"word != bits": "word - bits"},
        ),
        Mistake(
            "You count down the columns. Each row of `code` needs a distance: that is `axis=1`.",
            {"[np.sum(word != bits) for word in code]": "np.sum(code != bits, axis=0)"},
        ),
        Mistake(
            "You always return 0. Work out a separate distance for each code word.",
            {"[np.sum(word != bits) for word in code]": "np.sum(code != bits)"},
        ),
        Mistake(
            "In a tie, you return the highest number. Return the lowest.",
            {"np.argmin(distances)": "len(code) - 1 - np.argmin(distances[::-1])"},
        ),
    ],
    hints=[
        "Make a list with one distance for each row of `code`. A `for` loop over a table gives its rows.",
        "`word != bits` is a mask, and its sum counts the differences. `np.argmin` gives the first smallest.",
    ],
)

GAPS = [likelihoods, log_scores, posterior, log_normal, out_of_fold, weighted_vote, stack, decode]
