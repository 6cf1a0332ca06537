"""The checks of lesson 21's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def knn(X_train, y_train, X_test, setting):
    """kNN on one attribute, where p makes no difference."""
    rows = np.argsort(np.abs(X_test - X_train.T), axis=1, kind="stable")[:, : setting["k"]]
    return np.array([max(labels, key=labels.count) for labels in y_train[rows].tolist()])


def dealt_splits(n, k):
    fold = np.arange(n) % k
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


def two_splits(labels):
    return dealt_splits(len(labels), 2)


X12 = np.array([[16.0], [26], [38], [45], [53], [67], [79], [93], [100], [111], [125], [135]])
TWELVE = {"X": X12, "y": np.array(list("IIIAIIAAIAAA"))}
SPLITS = dealt_splits(12, 3)
K1, K3 = {"k": 1, "p": 2}, {"k": 3, "p": 2}


def twelve_rows(rng):
    """Every fold has four rows, so accuracies are exact and rounding decides no tie."""
    return {"X": rng.integers(0, 30, (12, 1)).astype(float), "y": rng.choice(["A", "I"], 12)}


def many_settings(rng):
    settings = [{"k": int(k)} for k in rng.permutation([1, 3, 5])[: rng.integers(2, 4)]]
    return {"classify": knn, "settings": settings, **twelve_rows(rng)}


def one_setting(rng):
    return {"classify": knn, "setting": {"k": int(rng.choice([1, 3]))}, **twelve_rows(rng), "splits": SPLITS}


def random_grid(rng):
    names = rng.permutation(["k", "p", "depth"])[: rng.integers(1, 4)].tolist()
    return {"grid": {name: (1 + rng.permutation(9))[: rng.integers(1, 4)].tolist() for name in names}}


all_settings = Gap(
    lesson.all_settings,
    cases=[{"grid": {"k": [1, 3], "p": [1, 2]}}],
    draw=random_grid,
    mistakes=[
        Mistake(
            "The settings are right, but their order is not. Loop over the settings on the outside, and over "
            "the values on the inside.",
            {
                "for setting in settings:": "for value in list(values):",
                "for value in values:": "for setting in settings:",
            },
        ),
        Mistake(
            "A setting holds only the last hyperparameter. Join the value to the old setting with `|`.",
            {"setting | {name: value}": "{name: value}"},
        ),
        Mistake(
            'Your key is the text "name". Without quotation marks, it is the name that the variable holds.',
            {"{name: value}": '{"name": value}'},
        ),
        Mistake(
            "You change one dict again and again, so all its entries in the list are equal. `|` makes a new "
            "dict.",
            {"longer.append(setting | {name: value})": "setting[name] = value; longer.append(setting)"},
        ),
        Mistake(
            "A setting gets the whole list of values. Loop over `values`, and make a setting for each.",
            {"for value in values:": "for value in [values]:"},
        ),
    ],
    hints=[
        "Every setting so far must be combined with every value. That needs one loop inside another.",
        "Loop over `settings`, and inside over `values`. Append the setting joined with `{name: value}`.",
    ],
)

grid_search = Gap(
    lesson.grid_search,
    cases=[{"classify": knn, "settings": [K1, K3], **TWELVE, "splits": SPLITS}],
    draw=lambda rng: {**many_settings(rng), "splits": SPLITS},
    mistakes=[
        Mistake("You choose the lowest score. The best accuracy is the highest.", {"argmax": "argmin"}),
        Mistake(
            "You return the winner's position. Use it to take the setting from `settings`.",
            {"settings[np.argmax(scores)]": "np.argmax(scores)"},
        ),
        Mistake("You return the last setting, whatever its score.", {"np.argmax(scores)": "-1"}),
        Mistake(
            "In a tie you take the last setting. Take the first.",
            {"np.argmax(scores)": "-1 - np.argmax(scores[::-1])"},
        ),
        Mistake("You return only the best score. Return all of them.", {"np.array(scores)": "max(scores)"}),
        Mistake(
            "You return after the first setting. The `return` belongs after the loop.",
            {"    return settings": "        return settings"},
        ),
    ],
    hints=[
        "Collect one score for each setting in a list. `cv_accuracy` does the whole cross-validation.",
        "`np.argmax(scores)` is the winner's position in `settings`. Return the two results with a comma.",
    ],
)

two_scores = Gap(
    lesson.two_scores,
    cases=[{"classify": knn, "setting": K1, **TWELVE, "splits": SPLITS}],
    draw=one_setting,
    mistakes=[
        Mistake(
            "Both of your scores are validation accuracies. For the first, measure on the training rows.",
            {"train, train": "train, test"},
        ),
        Mistake(
            "Your second score trains on the held-out rows. Both calls must train on the training rows.",
            {"y, train, test": "y, test, test"},
        ),
        Mistake(
            "Your first score trains on the held-out rows. Both calls must train on the training rows.",
            {"train, train": "test, test"},
        ),
        Mistake(
            "The two scores are the wrong way round. Training accuracy comes first.",
            {"np.mean(training), np.mean(validation)": "np.mean(validation), np.mean(training)"},
        ),
        Mistake(
            "You use only the last split. Append both accuracies inside the loop.",
            {"in splits:": "in splits[-1:]:"},
        ),
    ],
    hints=[
        "`for train, test in splits:` gives the two arrays of row numbers of each split.",
        "The last two arguments of `accuracy` are the rows to train on and the rows to measure on. They may "
        "be the same.",
    ],
)

learning_curve = Gap(
    lesson.learning_curve,
    cases=[{"classify": knn, "setting": K1, **TWELVE, "splits": SPLITS, "sizes": [2]}],
    draw=lambda rng: {**one_setting(rng), "sizes": [int(rng.integers(3, 5)), int(rng.integers(5, 9))]},
    mistakes=[
        Mistake("Every size uses all the training rows. Pass the shortened splits.", {"[:size]": ""}),
        Mistake(
            "You shorten the held-out rows too. Keep them all, so that every size has the same test.",
            {"[:size], test)": "[:size], test[:size])"},
        ),
        Mistake(
            "You shorten the list of splits. Keep every split, and shorten the training rows inside each.",
            {"[(train[:size], test) for train, test in splits]": "splits[:size]"},
        ),
        Mistake("You keep the last training rows. Keep the first: `[:size]`.", {"[:size]": "[-size:]"}),
        Mistake(
            "You return after the first size. The `return` belongs after the loop.",
            {"    return pairs": "        return pairs"},
        ),
    ],
    hints=[
        "For each size, build a new list of splits. Do not change `splits`: the next size needs it whole.",
        "A shortened split is `(train[:size], test)`. Append what `two_scores` returns for the new list.",
    ],
)

nested_cv = Gap(
    lesson.nested_cv,
    cases=[{"classify": knn, "settings": [K1, K3], **TWELVE, "outer": SPLITS, "make_splits": two_splits}],
    draw=lambda rng: {**many_settings(rng), "outer": SPLITS, "make_splits": two_splits},
    mistakes=[
        Mistake(
            "The inner splits count positions within the training rows, but you apply them to the whole "
            "table. Give `grid_search` `X[train]` and `y[train]`.",
            {"X[train], y[train], inner": "X, y, inner"},
        ),
        Mistake(
            "Your search sees all the rows, the outer test fold too. Give it the training rows alone.",
            {"X[train]": "X", "y[train]": "y"},
        ),
        Mistake(
            "You choose the setting with the outer splits, so the test folds take part in the choice.",
            {"X[train], y[train], inner": "X, y, outer"},
        ),
        Mistake(
            "You report the best inner score, which is the optimistic one. Measure the winner on `test`.",
            {"accuracy(classify, winner, X, y, train, test)": "scores.max()"},
        ),
        Mistake(
            "Your inner splits cover all the rows. Make them from the training labels, `y[train]`.",
            {"make_splits(y[train])": "make_splits(y)"},
        ),
        Mistake(
            "`grid_search` returns a pair: the winner and the scores. Give `accuracy` the winner alone.",
            {"winner, scores =": "winner ="},
        ),
        Mistake("You return the mean. Return each outer split's accuracy.", {"np.array(": "np.mean("}),
    ],
    hints=[
        "Inside the loop, the search may see only `X[train]` and `y[train]`. It returns two things.",
        "`train` and `test` are row numbers of the whole table, so `accuracy` gets the whole `X` and `y`.",
    ],
)

GAPS = [all_settings, grid_search, two_scores, learning_curve, nested_cv]
