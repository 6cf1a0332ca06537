"""The checks of lesson 08's gaps. The first case of each is the lesson's hand example."""

from itertools import combinations

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def random_clusters(rng):
    names = [3, 5, 7, 8] if rng.random() < 0.5 else ["east", "north", "south", "west"]
    clusters = rng.permutation(np.append(names, rng.choice(names, rng.integers(1, 7))))
    return {"clusters": clusters, "chosen": rng.permutation(names)[: rng.integers(1, 4)].tolist()}


cluster_sample = Gap(
    lesson.cluster_sample,
    cases=[
        {"clusters": np.repeat([1, 2, 3, 4], 3), "chosen": [4, 1]},
        {"clusters": np.array([2, 1, 2, 3, 1]), "chosen": [2]},
    ],
    draw=random_clusters,
    mistakes=[
        Mistake(
            "`append` adds a cluster's whole array as one item. Use `extend`, which adds each position.",
            {"rows.extend": "rows.append"},
        ),
        Mistake(
            "You collect the names of the clusters. Collect the positions of their rows.",
            {"np.flatnonzero(clusters == cluster)": "clusters[clusters == cluster]"},
        ),
        Mistake(
            "You collect True and False. `np.flatnonzero` turns such a mask into positions.",
            {"np.flatnonzero(clusters == cluster)": "clusters == cluster"},
        ),
        Mistake(
            "You keep only the last chosen cluster. Add to `rows`, and do not replace it.",
            {"rows.extend(": "rows = list("},
        ),
        Mistake(
            "You take only the first chosen cluster. Go through all of `chosen` before you return.",
            {"in chosen": "in chosen[:1]"},
        ),
        Mistake("You take every cluster. Take only those in `chosen`.", {"in chosen": "in set(clusters)"}),
    ],
    hints=[
        "Loop over the clusters in `chosen`. Which rows belong to one of them?",
        "`clusters == cluster` is a mask. Turn it into positions, and `extend` the list with them.",
    ],
)


def random_strata(rng):
    """No share ends in exactly one half, so the way of rounding halves does not matter."""
    while True:
        strata = rng.choice(["heavy", "light", "medium"][: rng.integers(2, 4)], rng.integers(5, 12))
        size = int(rng.integers(3, len(strata)))
        shares = size * np.unique(strata, return_counts=True)[1] / len(strata)
        if not np.isclose(shares % 1, 0.5).any():
            return {"strata": strata, "size": size, "order": rng.permutation(len(strata))}


stratified_sample = Gap(
    lesson.stratified_sample,
    cases=[
        {
            "strata": np.repeat(["heavy", "light"], [4, 8]),
            "size": 6,
            "order": np.array([6, 3, 11, 0, 2, 5, 8, 1, 10, 4, 9, 7]),
        }
    ],
    draw=random_strata,
    mistakes=[
        Mistake(
            "You take each stratum's first rows in the table, so the sample is not random. Take its first "
            "rows in `order`.",
            {"order[strata[order] == stratum]": "np.flatnonzero(strata == stratum)"},
        ),
        Mistake(
            "Your mask follows the table, but you apply it to the shuffled `order`. Make the mask from "
            "`strata[order]`.",
            {"strata[order] ==": "strata =="},
        ),
        Mistake(
            "You collect places in the shuffled order, and not row positions. Look them up in `order`.",
            {"order[strata[order] == stratum]": "np.flatnonzero(strata[order] == stratum)"},
        ),
        Mistake("You round each share down. Use `round`, for the nearest whole number.", {"round(": "int("}),
        Mistake(
            "Every stratum gets the same number of places. A larger stratum must get more.",
            {"len(members) / len(strata)": "1 / len(set(strata))"},
        ),
        Mistake(
            "You take up to `size` rows from every stratum. Take only its share of `size`.",
            {"[:places]": "[:size]"},
        ),
        Mistake(
            "`append` adds a stratum's rows as one item. Use `extend`, which adds each position.",
            {"rows.extend": "rows.append"},
        ),
        Mistake(
            "You keep only the last stratum. Add to `rows`, and do not replace it.",
            {"rows.extend(": "rows = list("},
        ),
    ],
    hints=[
        "Fill one line of the table in each pass: the stratum's rows in shuffled order, its number of "
        "places, and the rows taken.",
        "`strata[order] == stratum` is a mask that fits `order`. Use it to pick this stratum's positions.",
        "If those positions are `members`, then the stratum's size is `len(members)`, the population's is "
        "`len(strata)`, and `members[:places]` are the first ones.",
    ],
)


def random_tables(rng):
    m = rng.integers(1, 4)
    X_train = np.column_stack([rng.choice(np.arange(-9.0, 20), 4, replace=False) for _ in range(m)])
    return {"X": rng.integers(-12, 25, (rng.integers(2, 4), m)).astype(float), "X_train": X_train}


min_max = Gap(
    lesson.min_max,
    cases=[
        {
            "X": np.array([[73600.0, 30], [120000, 50]]),
            "X_train": np.array([[12000.0, 20], [54000, 60], [98000, 30]]),
        }
    ],
    draw=random_tables,
    mistakes=[
        Mistake(
            "You use one minimum and maximum for the whole table. `axis=0` gives one for each column.",
            {"axis=0": ""},
        ),
        Mistake(
            "You take the minimum and maximum of each row. `axis=0` gives those of each column.",
            {"axis=0": "axis=1"},
        ),
        Mistake("You take the minimum and maximum from X. Take them from X_train.", {"X_train.m": "X.m"}),
        Mistake("You normalise X_train. Learn from X_train, but normalise X.", {"(X - l": "(X_train - l"}),
        Mistake("You divide by the maximum. Divide by maximum minus minimum.", {"(high - low)": "high"}),
        Mistake("You do not subtract the minimum before you divide.", {"(X - low)": "X"}),
        Mistake("Python divides before it subtracts. Put the top in brackets.", {"(X - low)": "X - low"}),
        Mistake(
            "Python divides before it subtracts. Put the bottom in brackets.", {"(high - low)": "high - low"}
        ),
        Mistake(
            "You force the results to lie between 0 and 1. A new value may fall outside.",
            {"(X - low) / (high - low)": "np.clip((X - low) / (high - low), 0, 1)"},
        ),
    ],
    hints=[
        "`min` and `max` with `axis=0` give one number for each column of a table.",
        "NumPy subtracts such a row of numbers from every row of `X`, and divides in the same way. So you "
        "can write the formula once, without a loop.",
    ],
)


def random_counts(rng):
    counts = rng.integers(1, 10, rng.integers(2, 4, size=2))
    counts[0, 0] = rng.integers(0, 3)  # a single count may be 0
    return {"observed": counts}


chi_square = Gap(
    lesson.chi_square,
    cases=[{"observed": np.array([[15, 5], [3, 7]])}, {"observed": np.array([[2, 4], [3, 6]])}],
    draw=random_counts,
    mistakes=[
        Mistake(
            "You divide by the observed count. Divide by the expected one.",
            {"2 / expected": "2 / observed[i, j]"},
        ),
        Mistake("You do not divide each square by its expected count.", {"2 / expected": "2"}),
        Mistake("You do not square the differences. Use `** 2`.", {" ** 2": ""}),
        Mistake(
            "You expect the same count in every cell. Use the totals of the cell's row and column.",
            {"observed[i].sum() * observed[:, j].sum() / observed.sum()": "observed.mean()"},
        ),
        Mistake(
            "Your expected count is too large. Divide it by the total of the table.",
            {" / observed.sum()": ""},
        ),
        Mistake(
            "You divide by the number of rows of the table. n is the total of all its counts.",
            {"/ observed.sum()": "/ len(observed)"},
        ),
        Mistake(
            "Your expected counts are rounded down. Keep their fractions: use `/`, and do not store them in "
            "an array of whole numbers.",
            {"/ observed.sum()": "// observed.sum()"},
        ),
        Mistake("Each term replaces the total. Add it instead, with `+=`.", {"+=": "="}),
        Mistake(
            "You return after the first row. The `return` belongs after both loops.",
            {"    return total": "        return total"},
        ),
        Mistake(
            "This works only for a 2 × 2 table. `observed.shape` gives the numbers of rows and columns.",
            {"observed.shape[0]": "2", "observed.shape[1]": "2"},
        ),
    ],
    hints=[
        "Start a total at 0. Loop over the rows `i` and the columns `j`, whose numbers are "
        "`observed.shape[0]` and `observed.shape[1]`.",
        "For each cell, first work out E from three sums: of its row, of its column, and of the whole "
        "table. Then add the cell's term to the total.",
    ],
)


class Scores:
    """A scoring function that looks its answers up, and shows them when a case fails."""

    def __init__(self, letters, scores):
        subsets = ["".join(s) for size in range(len(letters) + 1) for s in combinations(letters, size)]
        self.table = dict(zip(subsets, scores, strict=True))

    def __call__(self, subset):
        if not isinstance(subset, list | tuple | set | frozenset | np.ndarray):
            raise TypeError("score needs a list of attributes, such as chosen + [a]")
        if len(set(subset)) < len(subset):
            raise ValueError("score was given the same attribute twice")
        return self.table["".join(sorted(subset))]

    def __repr__(self):
        return "the scores " + ", ".join(f"{name or 'none'} {score}" for name, score in self.table.items())


def search_case(letters, scores):
    return {"score": Scores(letters, scores), "attributes": list(letters)}


def random_search(rng):
    letters = "ABCD"[: rng.integers(2, 5)]
    sizes = sorted(bin(number).count("1") for number in range(2 ** len(letters)))
    return search_case(letters, [50 + 5 * int(size + rng.integers(0, 4)) for size in sizes])


forward_selection = Gap(
    lesson.forward_selection,
    cases=[
        search_case("ABC", [50, 70, 60, 55, 72, 68, 80, 71]),
        search_case("ABC", [50, 55, 68, 70, 60, 79, 70, 79]),
        search_case("AB", [50, 60, 60, 70]),
        search_case("AB", [50, 45, 48, 90]),
    ],
    draw=random_search,
    mistakes=[
        Mistake("You add an attribute that leaves the score as it was. The score must rise.", {"<=": "<"}),
        Mistake("You never stop early. Use `break` when no attribute raises the score.", {"break": "pass"}),
        Mistake(
            "You score each attribute alone. Score it together with those already chosen.",
            {"chosen + [a]": "[a]"},
        ),
        Mistake("You try an attribute that is already chosen. Skip those.", {" if a not in chosen": ""}),
        Mistake(
            "You always compare with the score of no attributes. Compare with the score of `chosen`.",
            {"score(chosen):": "score([]):"},
        ),
        Mistake(
            "You always take a first attribute. It too must raise the score, which starts at `score([])`.",
            {"if max": "if chosen and max"},
        ),
        Mistake(
            "In a tie you take the latest attribute. Take the earliest.",
            {"for a in attributes": "for a in attributes[::-1]"},
        ),
        Mistake(
            "You take the first attribute that raises the score. Try them all, and take the best.",
            {"np.argmax(scores)": "np.argmax(np.array(scores) > score(chosen))"},
        ),
        Mistake(
            "You append the attribute before you know that it helps. Test first.",
            {"break": "return chosen + [candidates[np.argmax(scores)]]"},
        ),
        Mistake(
            "You return the attributes sorted. Keep the order in which you added them.",
            {"return chosen": "return sorted(chosen)"},
        ),
    ],
    hints=[
        "Make a list of the attributes that are not yet chosen. Then make a list of their scores, each "
        "together with `chosen`.",
        "Compare the highest of those scores with `score(chosen)`. If it is not higher, `break`.",
        "`np.argmax` gives the position of the first highest score. Append the candidate at that position.",
    ],
)

FOUR = np.array([[5.0, 5], [1, 1], [4, 2], [2, 4]])


def random_projection(rng):
    m = rng.integers(2, 4)
    directions = np.array([[0.6, 0.8, 0], [-0.8, 0.6, 0], [0, 0, 1]])[: rng.integers(1, m + 1), :m]
    X, mean = rng.integers(-5, 9, (rng.integers(1, 5), m)), rng.integers(-2, 4, m)
    return {"X": X.astype(float), "mean": mean.astype(float), "directions": directions}


project = Gap(
    lesson.project,
    cases=[{"X": FOUR, "mean": np.array([3.0, 3]), "directions": np.array([[1, 1]]) / np.sqrt(2)}],
    draw=random_projection,
    mistakes=[
        Mistake("You do not centre the rows. Subtract `mean` first.", {"(X - mean)": "X"}),
        Mistake(
            "You centre X on its own mean. Use `mean`, which comes from the training set.",
            {"X - mean": "X - X.mean(axis=0)"},
        ),
        Mistake(
            "`@` uses the columns of its right side, but the directions are rows. Transpose them.",
            {"directions.T": "directions"},
        ),
        Mistake("`@` is done before `-`. Put the subtraction in brackets.", {"(X - mean)": "X - mean"}),
        Mistake(
            "You multiply, but do not add up. A dot product needs `@`.", {"@ directions.T": "* directions"}
        ),
        Mistake(
            "Your result has a row for each direction. It needs a column for each: transpose it.",
            {"(X - mean) @ directions.T": "directions @ (X - mean).T"},
        ),
        Mistake(
            "You use only the first direction. Return a table, with a column for each direction.",
            {"directions.T": "directions[0]"},
        ),
    ],
    hints=[
        "First centre the table. NumPy subtracts `mean` from every row at once.",
        "The centred rows go on the left of `@`. On its right, each direction must be a column.",
    ],
)


class EitherSign(Gap):
    """A principal component and its negative are equally right."""

    def agree(self, got, wanted):
        return super().agree(self._settled(got), self._settled(wanted))

    @staticmethod
    def _settled(outcome):
        """The outcome, with the first weight of each component made positive."""
        match outcome:
            case [np.ndarray(ndim=2) as components, ratios]:
                return components * np.where(components[:, :1] < 0, -1, 1), ratios
        return outcome


def random_cloud(rng):
    m = rng.integers(2, 4)
    return {"X": rng.normal(3, 2, (m + 2, m)).round(1), "count": int(rng.integers(1, m + 1))}


principal_components = EitherSign(
    lesson.principal_components,
    cases=[{"X": FOUR, "count": 1}, {"X": FOUR, "count": 2}],
    draw=random_cloud,
    mistakes=[
        Mistake("You do not centre X. Subtract each column's mean first.", {"X - X.mean(axis=0)": "X"}),
        Mistake("You subtract one mean for the whole table. Use `axis=0`.", {"axis=0": ""}),
        Mistake(
            "You standardise X. Only centre it.",
            {"X - X.mean(axis=0)": "(X - X.mean(axis=0)) / X.std(axis=0)"},
        ),
        Mistake("The ratios need the squares of the singular values.", {"sigma**2": "sigma"}),
        Mistake("You square the sum. Add up the squares.", {"np.sum(sigma**2)": "np.sum(sigma) ** 2"}),
        Mistake("Divide each square by the sum of all the squares.", {" / np.sum(sigma**2)": ""}),
        Mistake(
            "Your ratios always add up to 1. Divide by the sum over all components, also those left out.",
            {"np.sum(sigma**2)": "np.sum(sigma[:count] ** 2)"},
        ),
        Mistake("You take columns of Vᵀ. The components are its rows.", {"Vt[:count]": "Vt[:, :count]"}),
        Mistake("You return all the ratios. Return the first `count`.", {"ratios[:count]": "ratios"}),
        Mistake("You return all the components. Return the first `count`.", {"Vt[:count]": "Vt"}),
    ],
    hints=[
        "There are three steps: centre X, take the SVD, and turn the singular values into ratios.",
        "`U, sigma, Vt = ...` receives the three arrays. `sigma**2` squares every singular value.",
        "`[:count]` gives the first rows of a table, and also the first values of a plain array.",
    ],
)

GAPS = [
    cluster_sample,
    stratified_sample,
    min_max,
    chi_square,
    forward_selection,
    project,
    principal_components,
]
