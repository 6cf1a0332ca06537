"""The checks of lesson 06's gaps. The first case of each is the lesson's example by hand."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

actual10 = np.array(["bad", "bad", "good", "bad", "good", "bad", "good", "good", "good", "good"])
scores10 = np.array([0.68, 0.56, 0.52, 0.40, 0.36, 0.28, 0.28, 0.16, 0.12, 0.04])
ten = np.array([[2, 2], [1, 5]])
y12 = np.where(np.isin(np.arange(12), [1, 4, 9, 10, 11]), "bad", "good")
order12 = np.array([9, 2, 7, 4, 5, 11, 0, 3, 6, 10, 8, 1])
fold12 = lesson.stratified_folds(y12, 3, order12)


def some_classes(rng):
    """Two or three labels, not always in alphabetical order."""
    return rng.permutation(["cat", "dog", "fox"])[: rng.integers(2, 4)].tolist()


def random_answers(rng):
    classes = some_classes(rng)
    actual, predicted = rng.choice(classes, (2, rng.integers(2, 8)))
    return {"actual": actual, "predicted": predicted, "classes": classes}


confusion_matrix = Gap(
    lesson.confusion_matrix,
    cases=[
        {
            "actual": actual10,
            "predicted": np.where(scores10 >= 0.5, "bad", "good"),
            "classes": ["bad", "good"],
        }
    ],
    draw=random_answers,
    mistakes=[
        Mistake(
            "Your rows and columns are swapped. The actual class chooses the row, which is the first index.",
            {"matrix[i, j] +=": "matrix[j, i] +="},
        ),
        Mistake("No count ever passes 1. Add to the cell, with `+=`.", {"+= 1": "= 1"}),
        Mistake(
            "You return after the first example. The `return` belongs after the loop.",
            {"    return matrix": "        return matrix"},
        ),
        Mistake("You count only the right answers. Count the errors too.", {"+= 1": "+= i == j"}),
        Mistake(
            "Your row and column both come from `actual`. The column comes from `predicted`.",
            {"index(answer)": "index(truth)"},
        ),
        Mistake(
            "You put the classes in alphabetical order. Use their order in `classes`.",
            {"classes.index": "sorted(classes).index"},
        ),
        Mistake(
            "You count every actual label with every predicted label. One loop is enough: pair them by "
            "position, with `zip`.",
            {"zip(actual, predicted)": "[(a, p) for a in actual for p in predicted]"},
        ),
        Mistake(
            "A label cannot be an index of the matrix. Turn it into a position, with `classes.index(label)`.",
            {"matrix[i, j] +=": "matrix[truth, answer] +="},
        ),
    ],
    hints=[
        "`for truth, answer in zip(actual, predicted):` gives the two labels of each example.",
        "Turn each of the two labels into a position, i and j. Then add 1 to `matrix[i, j]`.",
    ],
)

rates = Gap(
    lesson.rates,
    cases=[{"matrix": np.array(m)} for m in [ten, [[3, 1], [2, 4]], [[0, 3], [0, 7]], [[0, 2], [1, 5]]]],
    draw=lambda rng: {"matrix": rng.integers(0, 7, (2, 2)) + [[0, 1], [0, 1]]},
    mistakes=[
        Mistake(
            "Precision and recall are swapped. Recall divides by the actual positives, TP + FN.",
            {"recall = share(tp, tp + fn)": "precision = share(tp, tp + fn)"}
            | {"precision = share(tp, tp + fp)": "recall = share(tp, tp + fp)"},
        ),
        Mistake("Specificity is a share of the actual negatives, which are TN + FP.", {"tn + fp": "tn + fn"}),
        Mistake(
            "Your specificity is the false-positive rate. Count the negatives that are right: TN.",
            {"share(tn,": "share(fp,"},
        ),
        Mistake("Your F1 is half of the right value. The formula begins with 2.", {"2 * prec": "prec"}),
        Mistake(
            "Your F1 is the ordinary mean. It must be the harmonic mean, 2PR / (P + R).",
            {"2 * precision * recall / (precision + recall)": "(precision + recall) / 2"},
        ),
        Mistake(
            "In F1, you divide by the precision alone. Put brackets round P + R.",
            {"(precision + recall)": "precision + recall"},
        ),
        Mistake(
            "Without a true positive, your F1 is not a number. Test for `tp == 0`, and set it to 0.",
            {"f1 = 0.0": "f1 = np.nan"},
        ),
    ],
    hints=[
        "Each rate is `share(part, whole)`. For recall, the part is `tp`, and the whole is the top row.",
        "Set `f1` to 0. Then, if `tp` is above 0, replace it by the formula.",
    ],
)


def random_matrix(rng):
    size = rng.integers(2, 5)
    return {"matrix": rng.integers(0, 6, (size, size)) + np.eye(size, dtype=int)}


kappa = Gap(
    lesson.kappa,
    cases=[{"matrix": np.array(m)} for m in [ten, [[0, 3], [0, 7]], [[0, 5], [5, 0]]]],
    draw=random_matrix,
    mistakes=[
        Mistake(
            "Your p_e uses the row totals twice. Multiply a class's actual share by its predicted share, "
            "which comes from its column.",
            {"matrix[:, c]": "matrix[c, :]"},
        ),
        Mistake(
            "Your p_e uses the column totals twice. Multiply a class's predicted share by its actual share, "
            "which comes from its row.",
            {"matrix[c, :]": "matrix[:, c]"},
        ),
        Mistake(
            "Your p_e is n times too large. Both totals must become shares, so divide each of them by n.",
            {"(matrix[:, c].sum() / n)": "matrix[:, c].sum()"},
        ),
        Mistake(
            "Your p_e multiplies counts. Divide each total by n, to make it a share.",
            {".sum() / n)": ".sum())"},
        ),
        Mistake("Your p_o is a count. Divide it by n.", {"matrix[c, c] / n": "matrix[c, c]"}),
        Mistake("Your p_e has only the last class. Add up over the classes, with `+=`.", {"p_e +=": "p_e ="}),
        Mistake("This works only for two classes. Loop over all of them.", {"len(matrix)": "2"}),
        Mistake("You return the gain over chance. Divide it by 1 − p_e.", {" / (1 - p_e)": ""}),
        Mistake(
            "Python divides before it subtracts. Both p_o − p_e and 1 − p_e need brackets.",
            {"(p_o - p_e) / (1 - p_e)": "p_o - p_e / 1 - p_e"},
        ),
        Mistake("Only p_e is divided. Put brackets round p_o − p_e.", {"(p_o - p_e)": "p_o - p_e"}),
        Mistake(
            "You return after the first class. The `return` belongs after the loop.",
            {"    return": "        return"},
        ),
    ],
    hints=[
        "Start both sums at 0. Class c adds its cell on the diagonal, divided by n, to p_o.",
        "Class c adds one product to p_e: its row's total divided by n, times its column's total divided "
        "by n. `matrix[c, :].sum()` is the first total.",
    ],
)


def random_scores(rng):
    """Scores in quarters, so that some are tied."""
    is_positive = rng.permutation([True, False, *(rng.random(rng.integers(1, 6)) < 0.4)])
    return {"is_positive": is_positive, "scores": rng.integers(-2, 6, len(is_positive)) / 4}


roc_points = Gap(
    lesson.roc_points,
    cases=[{"is_positive": actual10 == "bad", "scores": scores10}],
    draw=random_scores,
    mistakes=[
        Mistake("Each pair is the wrong way round. FPR comes first.", {"((fpr, tpr))": "((tpr, fpr))"}),
        Mistake("A score at the threshold is predicted positive too. Use `>=`.", {">=": ">"}),
        Mistake("You predict the low scores as positive. It must be the high ones.", {">=": "<="}),
        Mistake("Your thresholds rise. Start with the highest: `[::-1]` reverses an array.", {"[::-1]": ""}),
        Mistake(
            "A tied score gives you the same point twice. Use each different score once: `np.unique`.",
            {"np.unique": "np.sort"},
        ),
        Mistake(
            "You take the scores in the order of the rows. Take the different scores, from the highest down.",
            {"np.unique(scores)[::-1]": "scores"},
        ),
        Mistake(
            "You divide by the number of all the rows. Divide FP by the number of negatives, and TP by the "
            "number of positives.",
            {"/ (~is_positive).sum()": "/ len(scores)", "/ is_positive.sum()": "/ len(scores)"},
        ),
        Mistake(
            "You return the counts FP and TP. Divide each by the size of its actual class.",
            {" / (~is_positive).sum()": "", " / is_positive.sum()": ""},
        ),
        Mistake(
            "Your first number is the specificity. The false-positive rate is 1 minus that.",
            {"((fpr, tpr))": "((1 - fpr, tpr))"},
        ),
        Mistake(
            "`append` takes one thing, so a pair needs its own brackets: `append((a, b))`.",
            {"((fpr, tpr))": "(fpr, tpr)"},
        ),
    ],
    hints=[
        "Loop over `np.unique(scores)[::-1]`. For each threshold, `scores >= threshold` is the mask of the "
        "rows that are predicted positive.",
        "With that mask as `predicted`, TP is `(predicted & is_positive).sum()`. Divide it by the number of "
        "positives. For FP and the negatives, do the same with `~is_positive`.",
    ],
)


def random_labels(rng):
    n = rng.integers(4, 10)
    return {"y": rng.choice(some_classes(rng), n), "k": int(rng.integers(2, 5)), "order": rng.permutation(n)}


stratified_folds = Gap(
    lesson.stratified_folds,
    cases=[{"y": y12, "k": 3, "order": order12}],
    draw=random_labels,
    mistakes=[
        Mistake(
            "You start again at fold 0 for each class, so the first folds get too many rows. Let the count "
            "go on.",
            {"np.unique(y):": "np.unique(y):\n        dealt = 0"},
        ),
        Mistake(
            "You take the rows in the order of the file. Go through `order`.",
            {"in order": "in range(len(y))"},
        ),
        Mistake(
            "You deal the rows without looking at their classes. Deal one class completely, then the next.",
            {"np.unique(y)": "[None]", "y[i] == label": "True"},
        ),
        Mistake("Your fold numbers go past k − 1. Take the remainder, with `% k`.", {"dealt % k": "dealt"}),
        Mistake("Every row is in fold 0. Add 1 to `dealt` after each row.", {"dealt += 1": "pass"}),
        Mistake(
            "Your first row goes to fold 1. Give a row its fold before you add 1 to `dealt`.",
            {"dealt % k": "(dealt + 1) % k"},
        ),
        Mistake(
            "You also count the rows of the other classes. Add 1 to `dealt` only when a row gets its fold.",
            {"                dealt += 1": "            dealt += 1"},
        ),
        Mistake(
            "You store the folds in the order of dealing. The fold of row i belongs in `fold[i]`.",
            {"fold[i] =": "fold[dealt] ="},
        ),
    ],
    hints=[
        "You need a loop over the classes. Inside it, loop over `order`, and test whether `y[i]` is this "
        "class.",
        "If it is, row i gets the fold `dealt % k`, and then `dealt` grows by 1.",
    ],
)


def random_folds(rng):
    k = int(rng.integers(2, 5))
    return {"fold": rng.permutation(np.arange(rng.integers(k, 9)) % k), "k": k}


fold_splits = Gap(
    lesson.fold_splits,
    cases=[{"fold": fold12, "k": 3}],
    draw=random_folds,
    mistakes=[
        Mistake(
            "Each pair is the wrong way round. The training rows come first, and they are the other folds.",
            {"((train, test))": "((test, train))"},
        ),
        Mistake(
            "You return masks. Turn each into row numbers, with `np.flatnonzero`.", {"np.flatnonzero": ""}
        ),
        Mistake(
            "You train on all the rows, also on the test fold. Leave that fold out, with `!=`.",
            {"fold != number": "fold >= 0"},
        ),
        Mistake("The folds are numbered from 0 to k − 1.", {"range(k)": "range(1, k + 1)"}),
        Mistake(
            "You return after the first fold. The `return` belongs after the loop.",
            {"    return splits": "        return splits"},
        ),
        Mistake(
            "`append` takes one thing, so a pair needs its own brackets: `append((a, b))`.",
            {"((train, test))": "(train, test)"},
        ),
    ],
    hints=[
        "Start with an empty list, and loop over the fold numbers, `range(k)`.",
        "`fold == number` is the mask of one round's test rows, and `!=` gives the mask of the others.",
    ],
)


def majority_class(X_train, y_train, X_test):
    labels, counts = np.unique(y_train, return_counts=True)
    return np.full(len(X_test), labels[counts.argmax()])


def nearest_neighbour(X_train, y_train, X_test):
    return np.array([y_train[np.abs(X_train - x).sum(axis=1).argmin()] for x in X_test])


def random_study(rng):
    """Some splits are hold-outs, so that the test sets do not always cover the rows."""
    n = rng.integers(5, 9)
    orders = [rng.permutation(n) for _ in range(rng.integers(2, 4))]
    splits = [(order[size:], order[:size]) for order, size in zip(orders, rng.integers(1, 4, 3))]
    X, y = rng.permutation(n)[:, None] ** 2, rng.choice(some_classes(rng), n)
    return {"classify": nearest_neighbour, "X": X, "y": y, "splits": splits}


cross_validate = Gap(
    lesson.cross_validate,
    cases=[
        {
            "classify": majority_class,
            "X": np.arange(12)[:, None],
            "y": y12,
            "splits": lesson.fold_splits(fold12, 3),
        }
    ],
    draw=random_study,
    mistakes=[
        Mistake(
            "You train on all the rows, so the classifier has seen the test rows. Give it only the training "
            "rows and their labels.",
            {"X[train], y[train]": "X, y"},
        ),
        Mistake(
            "You measure the accuracy on the training rows. Predict the test rows, and compare with their "
            "labels.",
            {"[test]": "[train]"},
        ),
        Mistake(
            "You train on the test rows and test on the training rows. A split is (train, test).",
            {"for train, test in": "for test, train in"},
        ),
        Mistake("You count the right predictions. Return their share.", {"np.mean": "np.sum"}),
        Mistake("You return the error rates. Count the predictions that are right.", {"==": "!="}),
        Mistake(
            "You return the mean. Return an array, with one accuracy for each split.",
            {"np.array(accuracies)": "np.mean(accuracies)"},
        ),
        Mistake(
            "You return after the first split. The `return` belongs after the loop.",
            {"    return": "        return"},
        ),
    ],
    hints=[
        "`for train, test in splits:` gives each round's row numbers. `X[train]` picks those rows of X.",
        "`classify(X[train], y[train], X[test])` gives the predictions. Compare them with `y[test]`: the "
        "mean of that mask is the accuracy. Collect these in a list.",
    ],
)


def random_samples(rng):
    """Each sample misses at least one row."""
    n = rng.integers(3, 8)
    return {"samples": np.array([rng.choice(rng.permutation(n)[1:], n) for _ in range(rng.integers(1, 4))])}


bootstrap_splits = Gap(
    lesson.bootstrap_splits,
    cases=[{"samples": np.array([[4, 1, 1, 5, 4, 1], [0, 3, 2, 2, 5, 4]])}],
    draw=random_samples,
    mistakes=[
        Mistake(
            "You remove the repeats from the training rows. Leave the sample as it was drawn.",
            {"((sample,": "((np.unique(sample),"},
        ),
        Mistake("You test on the rows that were drawn. Keep those that were not.", {"not in": "in"}),
        Mistake(
            "You take n to be the number of samples. It is the length of one sample.",
            {"len(sample)": "len(samples)"},
        ),
        Mistake(
            "You look for a row in all the samples together. Look only in this round's sample.",
            {"not in sample": "not in samples"},
        ),
        Mistake(
            "You miss the rows above the largest that was drawn. Try every row number below n.",
            {"len(sample)": "max(sample)"},
        ),
        Mistake(
            "Each pair is the wrong way round. The training rows come first.",
            {"(sample, np.array(test))": "(np.array(test), sample)"},
        ),
        Mistake(
            "You return after the first sample. The `return` belongs after the loop.",
            {"    return splits": "        return splits"},
        ),
    ],
    hints=[
        "It has the shape of `fold_splits`: an empty list, a loop `for sample in samples:`, and one pair "
        "for each round.",
        "For the test rows, go through `range(len(sample))` and collect each i that is not in the sample. "
        "`np.array` turns that list into an array.",
    ],
)

GAPS = [
    confusion_matrix,
    rates,
    kappa,
    roc_points,
    stratified_folds,
    fold_splits,
    cross_validate,
    bootstrap_splits,
]
