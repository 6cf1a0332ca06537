"""The checks of lesson 16's gaps. The first case of each is the lesson's hand example."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

d5 = np.array([9, 5, 3, 1, -3])


def differences(rng):
    """Two to six whole numbers, not all equal."""
    d = rng.integers(-6, 7, rng.integers(2, 7))
    return d if d.min() < d.max() else differences(rng)


def answers(only_a, only_b, both=0, neither=0):
    """Two classifiers' masks of right answers, with this many rows of each kind."""
    counts = [both, neither, only_a, only_b]
    return {
        "a_right": np.repeat([True, False, True, False], counts),
        "b_right": np.repeat([True, False, False, True], counts),
    }


def shuffled_answers(rng):
    a_right, b_right = rng.random((2, rng.integers(3, 15))) < rng.uniform(0.1, 0.9, (2, 1))
    return {"a_right": a_right, "b_right": b_right}


sign_flip_test = Gap(
    lesson.sign_flip_test,
    cases=[{"d": d5}, {"d": np.array([-2, -1])}, {"d": np.array([1, -1])}],
    draw=lambda rng: {"d": differences(rng)},
    mistakes=[
        Mistake("A total exactly as far from 0 as ours counts too. Test with `>=`.", {">=": ">"}),
        Mistake("You count the totals that are nearer to 0. The extreme ones are further.", {">=": "<="}),
        Mistake("You count only totals of the same size as ours. Larger ones count too.", {">=": "=="}),
        Mistake(
            "You count only the totals that are as high as ours. Compare distances from 0: use `abs` on "
            "both totals.",
            {"abs(": "("},
        ),
        Mistake(
            "You count one side only. A total far below 0 is extreme too, so use `abs` on the new total.",
            {"abs((signs * d).sum())": "(signs * d).sum()"},
        ),
        Mistake(
            "When the total of `d` is negative, you count every way. Use `abs` on that total too.",
            {"abs(d.sum())": "d.sum()"},
        ),
        Mistake(
            "You compare a new total with the mean of `d`. Compare it with the total of `d`.",
            {"abs(d.sum())": "abs(d.mean())"},
        ),
        Mistake(
            "Every way counts as extreme. If you use `abs`, add up first and take `abs` of the total.",
            {"abs((signs * d).sum())": "abs(signs * d).sum()"},
        ),
        Mistake("You return the count. Divide it by the number of ways.", {" / 2 ** len(d)": ""}),
        Mistake(
            "You divide by the number of differences. With N of them, there are `2**N` ways.",
            {"2 ** len(d)": "len(d)"},
        ),
        Mistake("There are 32 ways only for five differences. N give `2**N`.", {"2 ** len(d)": "32"}),
        Mistake(
            "Your p-value is twice too large. The count already includes both sides.",
            {"return n_extreme": "return 2 * n_extreme"},
        ),
        Mistake(
            "You return after the first way. The `return` belongs after the loop.",
            {"    return": "        return"},
        ),
    ],
    hints=[
        "The new total is `(signs * d).sum()`, and `abs` gives a number's distance from 0.",
        "Add 1 to `n_extreme` if that distance is at least `abs(d.sum())`. There are `2 ** len(d)` ways.",
    ],
)

t_statistic = Gap(
    lesson.t_statistic,
    cases=[{"d": d5}, {"d": np.array([-1, -3])}, {"d": np.array([0.5, 2, 1])}],
    draw=lambda rng: {"d": differences(rng)},
    mistakes=[
        Mistake(
            "Your variance divides by N, as `np.var` and `np.std` do. The sample variance divides by N − 1.",
            {"(N - 1)": "N"},
        ),
        Mistake("You divide by N and then subtract 1. Write `(N - 1)` in brackets.", {"(N - 1)": "N - 1"}),
        Mistake("Divide the sum of squares by N − 1 to get the variance.", {" / (N - 1)": ""}),
        Mistake("You square the differences. Subtract their mean first.", {"(d - mean) ** 2": "d**2"}),
        Mistake(
            "Your standard error is 0. The values of `d - mean` add up to 0, so square before you add.",
            {"((d - mean) ** 2).sum()": "(d - mean).sum() ** 2"},
        ),
        Mistake(
            "You divide by the standard deviation. For the standard error, divide the variance by N before "
            "you take the root.",
            {"variance / N": "variance"},
        ),
        Mistake("The standard error needs a square root: `np.sqrt`.", {"np.sqrt": ""}),
        Mistake("N belongs inside the square root.", {"np.sqrt(variance / N)": "(np.sqrt(variance) / N)"}),
        Mistake("You lose the sign. t is negative when the mean is.", {"return mean": "return abs(mean)"}),
        Mistake("You return the standard error. Divide the mean by it.", {"return mean /": "return"}),
    ],
    hints=[
        "Work out the mean first. `d - mean` is then the table's second line, and `** 2` squares each value.",
        "The variance is the sum of those squares divided by `(N - 1)`. The standard error is the square "
        "root of the variance divided by N, with the division inside the root.",
    ],
)

standard_error = Gap(
    lesson.standard_error,
    cases=[{"d": d5, "test_to_train": 1 / 4}, {"d": d5, "test_to_train": 0}],
    draw=lambda rng: {"d": differences(rng), "test_to_train": 1 / int(rng.choice([1, 2, 4, 5, 10]))},
    mistakes=[
        Mistake("This is the plain standard error. Add the ratio to 1/N.", {" + test_to_train": ""}),
        Mistake("Your variance divides by N. Pass `ddof=1`.", {", ddof=1": ""}),
        Mistake("You return the square of SE. Take its root.", {"np.sqrt": ""}),
        Mistake(
            "The variance must multiply the ratio too. Put brackets round 1/N plus the ratio.",
            {"(1 / len(d) + test_to_train)": "1 / len(d) + test_to_train"},
        ),
        Mistake("You have s inside the root, where the formula has s², the variance.", {"np.var": "np.std"}),
        Mistake(
            "You have s² outside the root, or its square inside. `np.var` already gives s², and it belongs "
            "inside.",
            {"variance * ": "variance**2 * "},
        ),
        Mistake("Add the ratio to 1/N. Do not multiply by it.", {"+ test_to_train": "* test_to_train"}),
        Mistake("Your ratio is always 1/9. Use `test_to_train`.", {"+ test_to_train": "+ 1 / 9"}),
        Mistake("You return t. Return only the standard error.", {"return ": "return d.mean() / "}),
    ],
    hints=[
        "You need s², and N, which is `len(d)`. The mean does not appear in SE.",
        "Add 1/N and the ratio. Multiply that sum by the variance. Take the square root last.",
    ],
)

mcnemar = Gap(
    lesson.mcnemar,
    cases=[answers(4, 1, 2, 1), answers(0, 3), answers(1, 1), answers(0, 0, 1, 1), answers(40, 30)],
    draw=shuffled_answers,
    mistakes=[
        Mistake("You return one tail. Double it, for a two-sided test.", {"2 * tail": "tail"}),
        Mistake("A p-value is at most 1. Use `min`.", {"min(1.0, 2 * tail)": "2 * tail"}),
        Mistake("You use `max` with 1, where you need `min`.", {"min(1.0,": "max(1.0,"}),
        Mistake(
            "You leave out the last term. `range` stops before its end, so add 1 to that end.",
            {"min(b, c) + 1": "min(b, c)"},
        ),
        Mistake("Your sum starts at k = 1. It must start at 0.", {"range(": "range(1, "}),
        Mistake(
            "You count only the result that we saw. Add the more extreme ones too, from k = 0.",
            {"tail +=": "tail ="},
        ),
        Mistake("Your sum ends at c. It must end at the smaller of b and c.", {"min(b, c)": "c"}),
        Mistake("Your sum ends at b. It must end at the smaller of b and c.", {"min(b, c)": "b"}),
        Mistake("n counts only the disagreements, not all the rows.", {"n = b + c": "n = len(a_right)"}),
        Mistake(
            "You count all of a classifier's right answers. Count only those where the other is wrong.",
            {" & ~b_right": "", " & ~a_right": ""},
        ),
        Mistake(
            "`2**n` is too large for NumPy's whole numbers when n is 63 or more. Multiply by `0.5**n`.",
            {"* 0.5**n": "/ 2**n"},
        ),
    ],
    hints=[
        "`a_right & ~b_right` is True where A is right and B is not. `np.sum` counts the True values.",
        "Start a total at 0. For each `k` in `range(min(b, c) + 1)`, add `comb(n, k)` times `0.5**n`.",
    ],
)

holm = Gap(
    lesson.holm,
    cases=[{"p_values": np.array(p)} for p in ([0.03, 0.004, 0.04, 0.015], [0.6, 0.7], [0.02, 0.02], [0.3])],
    draw=lambda rng: {"p_values": rng.choice([1, 2, 3, 5, 8, 15, 40, 90], rng.integers(2, 7)) / 100},
    mistakes=[
        Mistake(
            "You multiply every p-value by m, which is Bonferroni's adjustment. Lower the multiplier by 1 "
            "at each step.",
            {"(m - rank)": "m"},
        ),
        Mistake("Your multipliers start at m − 1. Start at m.", {"(m - rank)": "(m - rank - 1)"}),
        Mistake("Your multipliers start at m + 1. Start at m.", {"(m - rank)": "(m - rank + 1)"}),
        Mistake("Your multipliers rise. The smallest p-value gets m.", {"(m - rank)": "(rank + 1)"}),
        Mistake(
            "You return the products. Each adjusted value is the largest product so far.",
            {"max(largest,": "max(0,"},
        ),
        Mistake("An adjusted p-value is at most 1. Use `min`.", {"min(1.0, largest)": "largest"}),
        Mistake(
            "The values are right, but sorted. Store each at the position that its p-value came from.",
            {"adjusted[position]": "adjusted[rank]"},
        ),
        Mistake(
            "You return the sorted products. Take the largest product so far, at most 1, and store it at the "
            "position that its p-value came from.",
            {"adjusted[position] = min(1.0, largest)": "adjusted[rank] = (m - rank) * p_values[position]"},
        ),
        Mistake(
            "You take the p-values in the given order. Go from the smallest to the largest.",
            {"np.argsort(p_values)": "range(m)"},
        ),
        Mistake(
            "Your multiplier depends on a p-value's position in the array. It must depend on its place in "
            "the sorted order.",
            {"(m - rank)": "(m - position)"},
        ),
        Mistake(
            "You return after the first p-value. The `return` belongs after the loop.",
            {"    return": "        return"},
        ),
    ],
    hints=[
        "Before the loop, make an array of m zeros for the results, and set the largest product so far to 0.",
        "`for rank, position in enumerate(np.argsort(p_values)):` goes down the table. `rank` is 0, 1, 2 and "
        "so on, and the p-value is `p_values[position]`.",
        "The multiplier is `m - rank`. Update the largest product with `max`, and store it at `position`, "
        "or store 1 if it is above 1.",
    ],
)

GAPS = [sign_flip_test, t_statistic, standard_error, mcnemar, holm]
