"""The checks of lesson 00's gaps. The first case of each is from the lesson's five birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

mass = np.array([3750, 5700, 3250, 4500, 3800])
species = np.array(["Adelie", "Gentoo", "Adelie", "Gentoo", "Adelie"])
A = np.array([[39, 19, 181], [50, 16, 230], [40, 18, 195], [46, 13, 211], [40, 17, 186]])


def numbers(rng):
    """A few small whole numbers, so that ties are common."""
    return rng.integers(0, 10, rng.integers(1, 7))


def birds(rng):
    n, m = rng.integers(2, 7), rng.integers(2, 5)
    names = rng.permutation(["Gentoo", *rng.choice(["Adelie", "Chinstrap", "Gentoo"], n - 1)])
    return {"A": rng.integers(10, 60, (n, m)), "species": names, "name": str(rng.choice(names))}


count_above = Gap(
    lesson.count_above,
    cases=[{"values": mass, "limit": 3800}, {"values": mass, "limit": 3500}, {"values": mass, "limit": 6000}],
    draw=lambda rng: {"values": numbers(rng), "limit": int(rng.integers(0, 10))},
    mistakes=[
        Mistake('You count a value that equals the limit. "Greater than" is `>`, not `>=`.', {" > ": " >= "}),
        Mistake("You count the values below the limit. Turn the comparison round.", {" > ": " < "}),
        Mistake("You count the values that are not greater than the limit.", {" > ": " <= "}),
        Mistake("You return the share, and not the count. A mask's sum is its count.", {".sum()": ".mean()"}),
        Mistake("You return the mask itself. Its sum is the number of Trues.", {"mask.sum()": "mask"}),
        Mistake("You return the values. Return how many there are.", {"mask.sum()": "values[mask]"}),
        Mistake("You add up the values. Count them instead.", {"mask.sum()": "values[mask].sum()"}),
        Mistake(
            "You count all the values. The length of a mask includes its Falses; its sum does not.",
            {"mask.sum()": "len(mask)"},
        ),
        Mistake(
            "Your result is always 0. It must depend on `values` and `limit`: begin by comparing them.",
            {"mask.sum()": "0"},
        ),
        Mistake("Your limit is always 3800. Use the argument `limit`.", {"> limit": "> 3800"}),
        Mistake(
            "You always count in the lesson's five masses. Use the argument `values`.",
            {"values >": f"np.array({mass.tolist()}) >"},
        ),
    ],
    hints=[
        "Compare the whole array `values` with `limit`. That gives a mask, with no loop.",
        "True counts as 1, so the mask's `.sum()` is the count. Give it back with `return`.",
    ],
)

mean_of_species = Gap(
    lesson.mean_of_species,
    cases=[{"A": A, "species": species, "name": name} for name in ["Gentoo", "Adelie"]],
    draw=birds,
    mistakes=[
        Mistake(
            "You take one mean of all the entries. For one in each column, give `axis=0`.", {"axis=0": ""}
        ),
        Mistake("You take the mean of each row. For each column, give `axis=0`.", {"axis=0": "axis=1"}),
        Mistake(
            "You use the birds of every species. Use only the rows of `name`.", {"[species == name]": ""}
        ),
        Mistake("You return the sum of each column, and not its mean.", {"rows.mean": "rows.sum"}),
        Mistake("You have the right rows. Return the mean of each of their columns.", {".mean(axis=0)": ""}),
        Mistake(
            "You take the mean of the mask. Put the mask in square brackets after `A`, to pick the rows.",
            {"A[species == name]": "species == name"},
        ),
        Mistake(
            "You always pick the Gentoos. Compare with the argument `name`, without quotation marks.",
            {"== name": '== "Gentoo"'},
        ),
        Mistake(
            'Your mask picks no rows, so each mean is `nan` ("not a number"). Compare `species` with the '
            "argument `name`, without quotation marks.",
            {"rows.mean(axis=0)": "np.full(A.shape[1], np.nan)"},
        ),
        Mistake(
            "You divide by the number of all the birds. Divide by the number of this species.",
            {"rows.mean(axis=0)": "rows.sum(axis=0) / len(A)"},
        ),
    ],
    hints=[
        "Compare `species` with `name`, using `==`. That mask has one entry for each row of `A`.",
        "`A[mask]` is a smaller table, with only those rows. Give it a name, such as `rows`.",
        "`.mean()` takes an axis, as `.min()` does. Which axis gave one result for each column?",
    ],
)

closest = Gap(
    lesson.closest,
    cases=[{"values": mass, "target": target} for target in [4400, 3300, 3775]],
    draw=lambda rng: {"values": numbers(rng), "target": int(rng.integers(0, 10))},
    mistakes=[
        Mistake(
            "You always find the smallest value. A difference can be negative: `np.abs` makes it a distance.",
            {"np.abs": ""},
        ),
        Mistake(
            "You always find the largest value. Look for the smallest distance, which is never negative.",
            {"np.abs": "-"},
        ),
        Mistake("You find the furthest value. The closest has the smallest distance.", {"argmin": "argmax"}),
        Mistake("You return the smallest distance. `np.argmin` gives its position.", {"argmin": "min"}),
        Mistake(
            "You return the closest value. Return its position.",
            {"np.argmin(distances)": "values[np.argmin(distances)]"},
        ),
        Mistake("You return all the distances. Return the position of the smallest.", {"np.argmin": ""}),
        Mistake(
            "In a tie you return the last position. Return the first.",
            {"np.argmin(distances)": "len(values) - 1 - np.argmin(distances[::-1])"},
        ),
        Mistake("Your position is 1 too high. Positions count from 0.", {"(distances)": "(distances) + 1"}),
    ],
    hints=[
        "Follow the rows of the table. Subtract `target` from the whole array, then remove the minus signs.",
        "`np.abs` removes the signs, and `np.argmin` gives the position of the smallest entry.",
    ],
)

GAPS = [count_above, mean_of_species, closest]
