"""The checks of lesson 20's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

IDS = np.array(list("GFECCAAABGFH"))


def tiny_study(labels):
    """The accuracy of predicting "bad" for the first two loans, and "good" for the rest."""
    return np.mean(np.asarray(labels) == np.where(np.arange(len(labels)) < 2, "bad", "good"))


def some_shuffles(rng):
    n = rng.integers(4, 8)
    y = rng.permutation(np.resize(["bad", "good"], n))
    return {"study": tiny_study, "y": y, "orders": [rng.permutation(n) for _ in range(rng.integers(2, 5))]}


def some_ids(rng):
    """Letters or numbers, some of them repeated."""
    names = np.array(list("ABCDE")) if rng.random() < 0.5 else np.array([3, 10, 11, 25, 40])
    return rng.choice(names, rng.integers(4, 10))


def ids_in_folds(rng):
    ids = some_ids(rng)
    return {"ids": ids, "fold": rng.permutation(len(ids)) % rng.integers(2, 5)}


def ids_to_deal(rng):
    ids = some_ids(rng)
    return {"ids": ids, "k": int(rng.integers(2, 5)), "order": rng.permutation(np.unique(ids))}


def splits_and_draws(rng):
    k = rng.integers(2, 4)
    fold = rng.permutation(rng.integers(4, 8)) % k
    splits = [(np.flatnonzero(fold != j), np.flatnonzero(fold == j)) for j in range(k)]
    return {"splits": splits, "draws": [rng.integers(len(train), size=len(train) + 1) for train, _ in splits]}


shuffled_scores = Gap(
    lesson.shuffled_scores,
    cases=[
        {
            "study": tiny_study,
            "y": np.array(["bad", "bad", "good", "good", "bad"]),
            "orders": list(np.array([[2, 0, 3, 1, 4], [1, 4, 2, 3, 0], [3, 2, 0, 4, 1], [4, 3, 1, 0, 2]])),
        }
    ],
    draw=some_shuffles,
    mistakes=[
        Mistake(
            "Every score is that of the real labels. Put them in the new order first.", {"y[order]": "y"}
        ),
        Mistake(
            "You shuffle labels that are already shuffled. Start from the real `y` each time.",
            {"scores.append(study(y[order]))": "y = y[order]; scores.append(study(y))"},
        ),
        Mistake(
            "The study gets no labels that it knows. `order` holds positions: use them to index `y`.",
            {"y[order]": "order.astype(str)"},
        ),
        Mistake(
            "You move label i to position `order[i]`. It is the other way round: position i gets the label "
            "from position `order[i]`.",
            {"y[order]": "y[np.argsort(order)]"},
        ),
        Mistake(
            "You return the labels. Call `study` on them, for their score.", {"study(y[order])": "y[order]"}
        ),
        Mistake(
            "You return after the first order. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
    ],
    hints=[
        "Loop over `orders`. Indexing by an array of positions gives the values in that order.",
        "`y[order]` is one set of shuffled labels. Call `study` on it, and append the result.",
    ],
)

p_value = Gap(
    lesson.p_value,
    cases=[
        {"real": 0.8, "scores": np.array([0.4, 0.8, 0.0, 0.4])},
        {"real": 0.9, "scores": np.array([0.5, 0.6, 0.7])},
    ],
    draw=lambda rng: {
        "real": int(rng.integers(9)) / 8,
        "scores": rng.integers(9, size=rng.integers(2, 10)) / 8,
    },
    mistakes=[
        Mistake("A score that equals the real one counts too. Compare with `>=`.", {">=": ">"}),
        Mistake("You count the scores at or below the real one. Count those at or above it.", {">=": "<="}),
        Mistake("You count the scores below the real one. Count those at or above it.", {">=": "<"}),
        Mistake(
            "You leave out the real order. Add 1 to the count, and 1 to the number of shuffles.",
            {"(b + 1) / (len(scores) + 1)": "b / len(scores)"},
        ),
        Mistake("Divide by B + 1: the real order counts there too.", {"(len(scores) + 1)": "len(scores)"}),
        Mistake("Add 1 to b: the real order reaches its own score.", {"(b + 1)": "b"}),
        Mistake("Python divides before it adds. Put brackets around b + 1.", {"(b + 1)": "b + 1"}),
        Mistake(
            "Python divides before it adds. Put brackets around B + 1.",
            {"(len(scores) + 1)": "len(scores) + 1"},
        ),
        Mistake(
            "Python divides before it adds. Put brackets around b + 1, and around B + 1.",
            {"(b + 1) / (len(scores) + 1)": "b + 1 / len(scores) + 1"},
        ),
        Mistake("b is a count, and not a share. Use `sum`, not `mean`.", {"np.sum": "np.mean"}),
    ],
    hints=[
        "Comparing `scores` with `real` gives a mask. The sum of a mask counts its True values.",
        "b is the sum of the mask `scores >= real`, and B is `len(scores)`.",
    ],
)

has_twin = Gap(
    lesson.has_twin,
    cases=[{"ids": IDS, "fold": np.arange(12) % 3}],
    draw=ids_in_folds,
    mistakes=[
        Mistake(
            "Every row is marked. A row always finds itself, so look only at the rows of the other folds.",
            {"fold != fold[i]": "fold == fold[i]"},
        ),
        Mistake(
            "You also count a copy in the same fold. Such copies are tested together, so they are no twins.",
            {"fold != fold[i]": "np.arange(len(ids)) != i"},
        ),
        Mistake("You compare the folds with i. The fold of row i is `fold[i]`.", {"!= fold[i]": "!= i"}),
        Mistake("You mark the rows that have no twin.", {"in training_ids": "not in training_ids"}),
        Mistake(
            "You look only at the later rows. A twin may also come before row i.",
            {"ids[fold != fold[i]]": "ids[i:][fold[i:] != fold[i]]"},
        ),
        Mistake(
            "You look only at the earlier rows. A twin may also come after row i.",
            {"ids[fold != fold[i]]": "ids[:i][fold[:i] != fold[i]]"},
        ),
        Mistake(
            "No row is marked. Store each row's answer in `twin[i]`, and return only after the loop.",
            {"ids[i] in training_ids": "False"},
        ),
    ],
    hints=[
        "Loop over the positions i. When row i is tested, the training set is every row of another fold.",
        "`ids[fold != fold[i]]` holds the ids of that training set. Is `ids[i]` among them?",
    ],
)

group_folds = Gap(
    lesson.group_folds,
    cases=[{"ids": IDS, "k": 3, "order": np.unique(IDS)}],
    draw=ids_to_deal,
    mistakes=[
        Mistake("Your folds go past k − 1. The remainder `% k` starts again from 0.", {"j % k": "j"}),
        Mistake("`//` divides. You need the remainder, which is `%`.", {"j % k": "j // k"}),
        Mistake("The folds are numbered from 0, not from 1.", {"j % k": "j % k + 1"}),
        Mistake("The first id goes to fold 0, not to fold 1.", {"j % k": "(j + 1) % k"}),
        Mistake("This works only for three folds. Use `k`.", {"j % k": "j % 3"}),
        Mistake("You deal the ids in sorted order. Follow `order`.", {"(order)": "(np.unique(ids))"}),
        Mistake(
            "You deal single rows, so copies land in different folds. Deal the ids in `order`.",
            {"return fold": "return np.arange(len(ids)) % k"},
        ),
        Mistake(
            "You return a fold for each id in `order`. Return one for each row of `ids`.",
            {"return fold": "return np.arange(len(order)) % k"},
        ),
        Mistake(
            "Only one row of each id gets its fold. Give it to all the rows with that id.",
            {"ids == group": "np.argmax(ids == group)"},
        ),
    ],
    hints=[
        "Start with `np.zeros(len(ids), dtype=int)`. The id at position j of `order` goes to fold `j % k`.",
        "Loop with `for j, group in enumerate(order):`. The mask `ids == group` picks a group's rows.",
    ],
)

resample_inside = Gap(
    lesson.resample_inside,
    cases=[{"splits": [(np.array([1, 3, 4, 5]), np.array([0, 2]))], "draws": [np.array([0, 2, 2, 3, 0, 1])]}],
    draw=splits_and_draws,
    mistakes=[
        Mistake(
            "You use the positions as row numbers, so test rows get into training. Index `train` by them.",
            {"train[positions]": "positions"},
        ),
        Mistake("Your training sets are unchanged. Take the drawn positions.", {"train[positions]": "train"}),
        Mistake(
            "You lose the copies. A position that is drawn twice must give its row twice.",
            {"train[positions]": "np.unique(train[positions])"},
        ),
        Mistake(
            "You pair every split with every draw. Split j goes with `draws[j]` only, so one loop is enough.",
            {"zip(splits, draws)": "[(split, draw) for split in splits for draw in draws]"},
        ),
        Mistake("Keep the order of drawing: do not sort.", {"train[positions]": "np.sort(train[positions])"}),
        Mistake(
            "You add the drawn rows to the training set. They should replace it.",
            {"train[positions]": "np.concatenate([train, train[positions]])"},
        ),
        Mistake(
            "You leave out the test rows. Each item must be a pair.",
            {"(train[positions], test)": "train[positions]"},
        ),
        Mistake(
            "You return after the first split. The `return` belongs after the loop.",
            {"    return resampled": "        return resampled"},
        ),
    ],
    hints=[
        "Start with an empty list. Split j is `train, test = splits[j]`, and its positions are `draws[j]`.",
        "Index `train` by the positions. To append a pair, you need two sets of brackets: `append((a, b))`.",
    ],
)

GAPS = [shuffled_scores, p_value, has_twin, group_folds, resample_inside]
