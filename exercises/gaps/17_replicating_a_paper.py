"""The checks of lesson 17's gaps. The first case of each is the lesson's example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)


def accuracies(rng):
    """Two arrays of accuracies, from so few values that some pairs are equal."""
    return rng.integers(14, 20, (2, rng.integers(2, 8))) / 20


def printed_accuracy(rng):
    """A true accuracy, or one just beside it. An odd n never puts it halfway between two printed values."""
    n = int(rng.choice([7, 13, 21, 45, 99, 125, 225]))
    return {"printed": round(int(rng.integers(1, n)) / n + int(rng.choice([-1, 0, 0, 1])) / 1000, 3), "n": n}


def random_interval(rng):
    low = int(rng.integers(-8, 6)) / 2
    return {"low": low, "high": low + int(rng.integers(1, 9)) / 2, "margin": int(rng.integers(1, 4))}


mean_absolute_difference = Gap(
    lesson.mean_absolute_difference,
    cases=[{"ours": np.array([0.90, 0.80, 0.70]), "theirs": np.array([0.89, 0.84, 0.69])}],
    draw=lambda rng: dict(zip(["ours", "theirs"], accuracies(rng))),
    mistakes=[
        Mistake("Your result is a share. Multiply it by 100 to get points.", {"100 * ": ""}),
        Mistake("Differences of opposite signs cancel. Drop the signs with `np.abs`.", {"np.abs": ""}),
        Mistake(
            "You drop the sign after taking the mean, when the differences have already cancelled. "
            "Drop each sign first.",
            {"np.abs(ours - theirs).mean()": "abs((ours - theirs).mean())"},
        ),
        Mistake("This is the sum. Divide it by the number of entries.", {".mean()": ".sum()"}),
        Mistake("You return every difference. Return their mean.", {".mean()": ""}),
    ],
    hints=[
        "There are four steps: subtract, drop the signs, take the mean, and turn it into points.",
        "`np.abs` drops the signs of a whole array, and `.mean()` averages it.",
    ],
)

possible = Gap(
    lesson.possible,
    cases=[*({"printed": 0.696, "n": n} for n in (226, 225, 224)), {"printed": 0.81, "n": 40}],
    draw=printed_accuracy,
    mistakes=[
        Mistake(
            "You round the number of right answers down. `round` finds the nearest whole number.",
            {"round(": "int("},
        ),
        Mistake(
            "You always answer True. Is your number of right answers a whole number?", {"round(": "float("}
        ),
        Mistake("You accept any accuracy below the printed one. Use `abs` on the difference.", {"abs(": "("}),
        Mistake(
            "You accept any accuracy above the printed one. Use `abs` on the difference.", {"abs(": "-("}
        ),
        Mistake(
            "You ask for an exact match, but the printed accuracy was rounded. Allow 0.000501.",
            {"<= 0.000501": "== 0"},
        ),
        Mistake("True and False are the wrong way round. A small difference means True.", {"<=": ">"}),
        Mistake("You allow too large a difference. Count the zeros in 0.000501.", {"0.000501": "0.00501"}),
    ],
    hints=[
        "First find the whole number of right answers that is nearest to `printed * n`.",
        "Divide that number by n. Is the result close enough to `printed`? `abs` drops a sign.",
    ],
)

block_folds = Gap(
    lesson.block_folds,
    cases=[{"n": 10, "K": 4}, {"n": 6, "K": 3}, {"n": 7, "K": 2}],
    draw=lambda rng: {"n": int(rng.integers(5, 15)), "K": int(rng.integers(2, 6))},
    mistakes=[
        Mistake(
            "Each pair is (train, test), and yours are the other way round.",
            {"rows[~in_block], rows[in_block]": "rows[in_block], rows[~in_block]"},
        ),
        Mistake("Your blocks differ in size. `n // K` rounds down, and `n / K` does not.", {"//": "/"}),
        Mistake(
            "Each block has one row too many. It ends before the next one begins.", {"rows <": "rows <="}
        ),
        Mistake("Each block lacks its first row. Block 0 begins at row 0.", {"rows >=": "rows >"}),
        Mistake(
            "The rows left over are missing from your training sets. Train on every row outside the block.",
            {"np.arange(n)": "np.arange(n - n % K)"},
        ),
        Mistake(
            "Your last block takes the rows left over. They are never tested.",
            {"(rows < (k + 1) * size)": "((rows < (k + 1) * size) | (k == K - 1))"},
        ),
        Mistake("You train on the test rows too. Leave the block out.", {"rows[~in_block]": "rows"}),
        Mistake(
            "You return masks. Use them to pick the row numbers: `rows[mask]`.",
            {"rows[~in_block], rows[in_block]": "~in_block, in_block"},
        ),
        Mistake(
            "You return after the first block. The `return` belongs after the loop.",
            {"    return splits": "        return splits"},
        ),
    ],
    hints=[
        "With `size` rows in a block, block k begins at row `k * size`, and ends just before block k + 1.",
        "In a loop over k, make a mask of the block's rows, with brackets round each comparison: "
        "`(...) & (...)`. It picks the test rows from `rows`, and its opposite picks the training rows.",
    ],
)

wins_ties_losses = Gap(
    lesson.wins_ties_losses,
    cases=[
        {
            "a": np.array([0.975, 0.911, 0.975, 0.975, 0.971]),
            "b": np.array([0.975, 0.907, 0.974, 0.975, 0.975]),
        }
    ],
    draw=lambda rng: dict(zip("ab", accuracies(rng))),
    mistakes=[
        Mistake("You count a tie as a win too. A win needs `>`.", {"a > b": "a >= b"}),
        Mistake("You count a tie as a loss too. A loss needs `<`.", {"a < b": "a <= b"}),
        Mistake(
            "Wins and losses are swapped. A win is a pair in which `a` is higher.",
            {"return wins, ties, losses": "return losses, ties, wins"},
        ),
        Mistake(
            "The order is wins, ties, losses: the ties go in the middle.",
            {"return wins, ties, losses": "return wins, losses, ties"},
        ),
        Mistake("These are shares. Count the pairs, with `sum` and not `mean`.", {"np.sum": "np.mean"}),
        Mistake("You return masks. Count the True values of each with `np.sum`.", {"np.sum": ""}),
    ],
    hints=[
        "Comparing two arrays gives a mask, with True or False for each pair.",
        "`np.sum` counts the True values of a mask. You need three masks.",
    ],
)

verdict = Gap(
    lesson.verdict,
    cases=[
        {"low": low, "high": high, "margin": 2}
        for low, high in [(-0.4, 0.6), (0.2, 0.9), (1, 5), (-6, -3), (-1, 7), (-2, 2), (0, 3), (-3, 0)]
    ],
    draw=random_interval,
    mistakes=[
        Mistake(
            'A small lead gets "better" or "worse" from you. Test for "similar" first.',
            {"if low >= -margin": "if low <= 0 <= high and low >= -margin"},
        ),
        Mistake(
            '"similar" is not about the width of the interval. Compare each end with the margin.',
            {"low >= -margin and high <= margin": "high - low <= margin"},
        ),
        Mistake('"similar" needs both ends within the margin: use `and`.', {" and ": " or "}),
        Mistake("The low end must be at least minus the margin: `-margin`.", {">= -margin": ">= margin"}),
        Mistake(
            "An end that is exactly on the margin is within it. Use `>=` and `<=`.",
            {">= -margin": "> -margin", "<= margin": "< margin"},
        ),
        Mistake(
            "An end of exactly 0 shows no lead. Compare with 0 by `>` and `<`.",
            {"low > 0": "low >= 0", "high < 0": "high <= 0"},
        ),
        Mistake(
            '"better" and "worse" compare the interval with 0, and not with the margin.',
            {"low > 0": "low > margin", "high < 0": "high < -margin"},
        ),
        Mistake('"better" needs the whole interval above 0, so test its low end.', {"low > 0": "high > 0"}),
        Mistake('"worse" needs the whole interval below 0, so test its high end.', {"high < 0": "low < 0"}),
        Mistake("The margin is not always 2. Use the argument.", {"-margin": "-2", "<= margin": "<= 2"}),
        Mistake('When no test holds, you return nothing. Return "unclear".', {'return "unclear"': "return"}),
    ],
    hints=[
        'Write an `if` for "similar", one for "better" and one for "worse". What is left is "unclear".',
        "The whole interval is above 0 when its low end is. Which end tells you that it is all below 0?",
    ],
)

GAPS = [mean_absolute_difference, possible, block_folds, wins_ties_losses, verdict]
