"""The checks of lesson 07's gaps. The first case of each is the lesson's example by hand."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

masses = np.array([3400, 3700, 3700, 4900, 5200, 5500, np.nan])
flippers = np.array([[180.0], [190], [195], [210], [215], [225]])


def different_numbers(rng, n):
    """No two are equal, so that no tie has to be broken and no standard deviation is 0."""
    return rng.choice(np.arange(-9, 30), n, replace=False)


def two_columns(rng):
    n = rng.integers(3, 7)
    return {"a": different_numbers(rng, n) / 2, "b": different_numbers(rng, n) / 2}


def partly_missing(rng):
    """A column with up to two missing values, and at least two known ones."""
    known = rng.integers(-3, 12, rng.integers(2, 6))
    return rng.permutation(np.r_[known, np.full(rng.integers(3), np.nan)])


def neighbourhood(rng):
    """A row, and known rows that are all at different distances from it."""
    m = rng.integers(1, 4)
    row, X = rng.integers(-5, 6, m).astype(float), rng.integers(-5, 6, (rng.integers(4, 9), m)).astype(float)
    _, distinct = np.unique(((X - row) ** 2).sum(axis=1), return_index=True)
    X = X[rng.permutation(distinct)]
    values = different_numbers(rng, len(X)).astype(float)
    return {"row": row, "X_known": X, "values": values, "k": int(rng.integers(1, len(X) + 1))}


PRODUCTS = "(z_a * z_b).mean()"
correlation = Gap(
    lesson.correlation,
    cases=[
        {"a": np.array([1.0, 2, 3]), "b": np.array([10.0, 30, 20])},
        {"a": np.array([1.0, 2, 3]), "b": np.array([6.0, 4, 2])},
    ],
    draw=two_columns,
    mistakes=[
        Mistake(
            "You add up the products. Divide by their number too: r is their mean.", {PRODUCTS: "z_a @ z_b"}
        ),
        Mistake("You return the products. r is one number, their mean.", {PRODUCTS: "z_a * z_b"}),
        Mistake(
            "You always get 0, which is the mean of any z-scores. Multiply them row by row first, and take "
            "the mean afterwards.",
            {PRODUCTS: "z_a.mean() * z_b.mean()"},
        ),
        Mistake(
            "You divide by n − 1. With these z-scores, divide by n.", {PRODUCTS: "z_a @ z_b / (len(a) - 1)"}
        ),
        Mistake("You lose the sign. A falling line has a negative r.", {PRODUCTS: f"abs({PRODUCTS})"}),
        Mistake("You always get 1, as if you compared a column with itself.", {"z_a * z_b": "z_a * z_a"}),
        Mistake(
            "The values of b are not divided by their standard deviation. Check the brackets too: subtract "
            "first, then divide.",
            {" / b.std()": ""},
        ),
        Mistake("You divide b by the standard deviation of a. It needs its own.", {"b.std()": "a.std()"}),
        Mistake("You divide b by its variance. Use the standard deviation, `std`.", {"b.std()": "b.var()"}),
    ],
    hints=[
        "Make `z_b` from `b`, in the way that the first line makes `z_a` from `a`.",
        "`*` multiplies two arrays row by row, which gives the table's last column. Return its mean.",
    ],
)

FENCES = "q1 - factor * iqr, q3 + factor * iqr"
iqr_fences = Gap(
    lesson.iqr_fences,
    cases=[{"x": np.array([14, 15, 16, 17, 17, 18, 19, 20, 26]), "factor": factor} for factor in (1.5, 3)],
    draw=lambda rng: {"x": rng.integers(-5, 20, rng.integers(4, 10)), "factor": int(rng.integers(1, 7)) / 2},
    mistakes=[
        Mistake("You always use 1.5. Use the argument `factor`.", {"factor * iqr": "1.5 * iqr"}),
        Mistake("You leave out the factor. Multiply the IQR by it.", {"factor * iqr": "iqr"}),
        Mistake("You return the quartiles. The fences lie further out.", {FENCES: "q1, q3"}),
        Mistake("Return the lower fence first.", {FENCES: "q3 + factor * iqr, q1 - factor * iqr"}),
        Mistake(
            "`np.percentile` takes a percentage: 25 and 75, not 0.25 and 0.75.",
            {"x, 25": "x, 0.25", "x, 75": "x, 0.75"},
        ),
        Mistake(
            "You move inwards from the quartiles. The IQR is Q₃ − Q₁, and the lower fence lies below Q₁.",
            {"q3 - q1": "q1 - q3"},
        ),
        Mistake("The lower fence lies below Q₁, so subtract there.", {"q1 - factor": "q1 + factor"}),
        Mistake("The upper fence is measured from Q₃, not from Q₁.", {"q3 + factor": "q1 + factor"}),
        Mistake(
            "You measure from the median. Measure down from Q₁, and up from Q₃.",
            {"q1 - factor": "np.median(x) - factor", "q3 + factor": "np.median(x) + factor"},
        ),
        Mistake(
            "The factor multiplies only Q₃. Put brackets around Q₃ − Q₁.",
            {"factor * iqr": "factor * q3 - q1"},
        ),
        Mistake("You use the whole range. The IQR is Q₃ − Q₁.", {"q3 - q1": "x.max() - x.min()"}),
    ],
    hints=[
        "Q₁ is the 25th percentile, and Q₃ the 75th. Work out these two, and then their difference.",
        "Follow the formula, with `factor` in place of 1.5. `return low, high` returns two values.",
    ],
)

impute = Gap(
    lesson.impute,
    cases=[
        {"x": np.array([6000, np.nan]), "x_train": masses},
        {"x": np.array([np.nan, 0, np.nan]), "x_train": np.array([9.0, 1, 2])},
    ],
    draw=lambda rng: {"x": partly_missing(rng), "x_train": partly_missing(rng)},
    mistakes=[
        Mistake(
            "Your median is NaN whenever x_train has a missing value. Keep only its known values, with "
            "`~np.isnan(...)`; `!= np.nan` is true of every value.",
            {"np.median(known)": "np.median(x_train)"},
        ),
        Mistake(
            "x comes back unchanged. Find its missing values with `np.isnan`, since `== np.nan` is never "
            "true, and return the filled array.",
            {"np.isnan(x),": "x == np.nan,"},
        ),
        Mistake(
            "You take the median of x. It must come from the training values.",
            {"np.median(known)": "np.nanmedian(x)"},
        ),
        Mistake("You fill with the mean. This function uses the median.", {"np.median": "np.mean"}),
        Mistake(
            "You count the missing training values as 0. Leave them out.",
            {"np.median(known)": "np.median(np.nan_to_num(x_train))"},
        ),
        Mistake(
            "With an even number of values, the median is the mean of the middle two. `np.median` does that.",
            {"np.median(known)": "np.sort(known)[len(known) // 2]"},
        ),
        Mistake(
            "You replace the known values, and keep the missing ones. `np.where` takes its second argument "
            "where the condition is true.",
            {"np.median(known), x)": "x, np.median(known))"},
        ),
        Mistake(
            "You return the median itself. Return x, with the median in place of each missing value.",
            {"np.where(np.isnan(x), np.median(known), x)": "np.median(known)"},
        ),
        Mistake(
            "You fill x_train. Learn from it, but fill x.", {"    known =": "    x = x_train\n    known ="}
        ),
    ],
    hints=[
        "First select the known values of `x_train` with a mask, and take their `np.median`.",
        "Then use `np.where`: the median where `x` is missing, and `x` itself elsewhere.",
    ],
)

SQUARES = "((X_known - row) ** 2).sum(axis=1)"
neighbours_guess = Gap(
    lesson.neighbours_guess,
    cases=[{"row": np.array([220.0]), "X_known": flippers, "values": masses[:6], "k": k} for k in (2, 3)],
    draw=neighbourhood,
    mistakes=[
        Mistake("You take the furthest rows. The nearest come first in `np.argsort`.", {"[:k]": "[-k:]"}),
        Mistake("You take one neighbour too many.", {"[:k]": "[: k + 1]"}),
        Mistake("You use only the nearest row. Take the mean over k rows.", {"[:k]": "[:1]"}),
        Mistake("You take the mean over all the rows. Keep only the k nearest.", {"[:k]": ""}),
        Mistake("You add the neighbours' values. Take their mean.", {"].mean()": "].sum()"}),
        Mistake("You return the neighbours' values. Take their mean.", {"].mean()": "]"}),
        Mistake(
            "You take the neighbours' median. Take their mean.",
            {"values[nearest].mean()": "np.median(values[nearest])"},
        ),
        Mistake("You average the distances. Average the neighbours' `values`.", {"values[": "distances["}),
        Mistake("You average the neighbours' attributes. Average their `values`.", {"values[": "X_known["}),
        Mistake(
            "You always get the first value. Is there only one distance? `axis=1` gives one for each row.",
            {"axis=1": ""},
        ),
        Mistake(
            "You add the differences before you square them, so they can cancel. Square first.",
            {SQUARES: "(X_known - row).sum(axis=1) ** 2"},
        ),
        Mistake(
            "You use Manhattan distance. Euclidean distance adds the squares of the differences.",
            {SQUARES: "np.abs(X_known - row).sum(axis=1)"},
        ),
        Mistake(
            "Your distance uses only the first attribute. There may be several.",
            {SQUARES: "(X_known[:, 0] - row[0]) ** 2"},
        ),
    ],
    hints=[
        "There are three steps: a distance for each row of `X_known`, the positions of the k smallest, and "
        "the mean of `values` at those positions.",
        "`X_known - row` subtracts `row` from every row. Square, sum with `axis=1`, and take the root.",
        "The first k entries of `np.argsort(distances)` are the neighbours. Index `values` with them.",
    ],
)

smooth_by_bins = Gap(
    lesson.smooth_by_bins,
    cases=[
        {"x": np.array([4, 8, 15, 21, 21, 24, 25, 28, 34]), "depth": 3},
        {"x": np.array([15, 4, 21, 8]), "depth": 2},
        {"x": np.array([7, 1, 2]), "depth": 2},
    ],
    draw=lambda rng: {"x": different_numbers(rng, rng.integers(4, 10)), "depth": int(rng.integers(1, 5))},
    mistakes=[
        Mistake(
            "Your results are in sorted order. Each must go back to the row that it came from.",
            {"return smooth": "return smooth[order]"},
        ),
        Mistake(
            "You cut the bins from x as it comes. A bin holds values that are next to each other in size.",
            {'np.argsort(x, kind="stable")': "np.arange(len(x))"},
        ),
        Mistake(
            "Your means lose their decimals, because a copy of x can hold only whole numbers. Start from "
            "`np.zeros(len(x))`.",
            {"np.zeros(len(x))": "x.copy()"},
        ),
        Mistake(
            "The last bin may have fewer than `depth` values. Divide by its own count, or use `mean`.",
            {".mean()": ".sum() / depth"},
        ),
        Mistake(
            "A last bin with fewer than `depth` values is left at 0. It needs its mean too.",
            {"len(x), depth": "len(x) - depth + 1, depth"},
        ),
        Mistake(
            "Your bins overlap. Each starts `depth` places after the one before.", {"len(x), depth": "len(x)"}
        ),
        Mistake(
            "You find each bin's positions, but average a slice of the unsorted x. Average x at those "
            "positions.",
            {"x[positions]": "x[start : start + depth]"},
        ),
        Mistake("You average the positions. Average the values of x there.", {"x[positions]": "positions"}),
        Mistake(
            "You use each bin's median. Use its mean.", {"x[positions].mean()": "np.median(x[positions])"}
        ),
        Mistake(
            "You return after the first bin. The `return` belongs after the loop.",
            {"    return smooth": "        return smooth"},
        ),
        Mistake(
            "You apply the sorting order twice. Write each mean at the positions that its values came from.",
            {"return smooth": "return smooth[order][order]"},
        ),
    ],
    hints=[
        "Do not sort x itself. `np.argsort(x)` lists its positions in order of size: for `[15, 4, 21, 8]` "
        "that is 1, 3, 0, 2. So positions 1 and 3 are the first bin.",
        "Start with an array of zeros. Loop over the starts of the bins, and slice `depth` positions from "
        "the order each time. A slice that runs past the end simply stops there.",
        "Take the mean of x at those positions, and store it at the same positions of your result.",
    ],
)

GAPS = [correlation, iqr_fences, impute, neighbours_guess, smooth_by_bins]
