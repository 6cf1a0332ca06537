"""The checks of lesson 14's gaps. The first case of each is from the lesson's ten birds."""

import numpy as np

from classifierlab.course.exercises import Gap, Mistake
from classifierlab.course.gaps import worked_functions

lesson = worked_functions(__file__)

depths = [14.2, 14.4, 14.5, 15.7, 16.8, 17.0, 18.6, 18.8, 19.3, 20.0]
masses = [5300, 4625, 4400, 5200, 3000, 5600, 2925, 3600, 3450, 4725]
X10, y10 = np.column_stack([depths, masses]), np.array([1, 1, 1, 1, -1, 1, -1, -1, -1, -1])
only_e, only_f = np.arange(10) == 4, np.arange(10) == 5
first_weights, second_weights = np.full(10, 0.1), np.where(only_f, 1 / 2, 1 / 18)


class Stump:
    """A member that needs only NumPy. Two are equal if they ask the same and answer the same."""

    def __init__(self, column, threshold, below):
        self.column, self.threshold, self.below = column, threshold, below

    def predict(self, X):
        return np.where(np.asarray(X)[:, self.column] <= self.threshold, self.below, -self.below)

    def __repr__(self):
        return f"stump({self.below:+d} if column {self.column} <= {self.threshold:g})"

    def __eq__(self, other):
        return repr(self) == repr(other)


def fit_stump(X, y, weights):
    """The first stump with the least weighted error."""
    stumps = []
    for column in range(X.shape[1]):
        values = np.unique(X[:, column])
        stumps += [Stump(column, cut, below) for cut in (values[1:] + values[:-1]) / 2 for below in (1, -1)]
    shares = np.asarray(weights) / np.sum(weights)
    return min(stumps, key=lambda stump: round(float(shares @ (stump.predict(X) != y)), 9))


def improving_stump(X, y, weights):
    """On the classes +1, +1, -1, -1, it is wrong once on equal weights, and then perfect."""
    return Stump(0, 1.5 if np.ptp(weights) == 0 else 2.5, 1)


def worsening_stump(X, y, weights):
    """On the same classes, it is wrong once on equal weights, and then far worse than guessing."""
    return Stump(0, 1.5, 1) if np.ptp(weights) == 0 else Stump(0, 3.5, -1)


def weighted_rows(rng):
    n = rng.integers(2, 7)
    return {"weights": rng.integers(1, 9, n) / 4, "wrong": rng.random(n) < 0.4}


def one_update(rng):
    case = weighted_rows(rng)
    return case | {"weights": case["weights"] / case["weights"].sum(), "alpha": rng.integers(1, 9) / 4}


def training_set(rng):
    """A table on which no error comes near 1/2, where rounding could decide whether boosting stops."""
    while True:
        n, n_rounds = rng.integers(4, 8), int(rng.integers(1, 5))
        X = np.column_stack([rng.permutation(n) for _ in range(rng.integers(1, 3))])
        y = rng.permutation(np.resize([1, -1], n))
        alphas = lesson.boost(fit_stump, X, y, n_rounds)[1]
        if len(alphas) == n_rounds and min(alphas) > 0.01:
            return {"weak_learner": fit_stump, "X": X, "y": y, "n_rounds": n_rounds}


def four_rows(weak_learner, y):
    return {
        "weak_learner": weak_learner,
        "X": np.array([[1], [2], [3], [4]]),
        "y": np.array(y),
        "n_rounds": 3,
    }


def ensemble(rng):
    """The vote weights are halves, so that some scores are exactly 0."""
    n_members = rng.integers(1, 5)
    members = [Stump(rng.integers(2), rng.integers(3) + 0.5, rng.choice([1, -1])) for _ in range(n_members)]
    alphas = (rng.integers(1, 5, n_members) / 2).tolist()
    return {"members": members, "alphas": alphas, "X": rng.integers(0, 4, (rng.integers(1, 6), 2))}


weighted_error = Gap(
    lesson.weighted_error,
    cases=[
        {"weights": first_weights, "wrong": only_f},
        {"weights": second_weights, "wrong": only_f},
        {"weights": np.array([1.0, 3.0, 4.0]), "wrong": np.array([True, True, False])},
    ],
    draw=weighted_rows,
    mistakes=[
        Mistake(
            "This is the unweighted error, in which every row counts equally. Add up the weights of the "
            "wrong rows, and divide by the sum of all the weights.",
            {"weight_of_mistakes / weights.sum()": "wrong.mean()"},
        ),
        Mistake(
            "You count the wrong rows. Add up their weights instead.", {"weights[wrong].sum()": "wrong.sum()"}
        ),
        Mistake(
            "You return the number of wrong rows. The error is their share of the weight.",
            {"weight_of_mistakes / weights.sum()": "wrong.sum()"},
        ),
        Mistake(
            "The weights need not add up to 1. Divide by the sum of all of them.", {" / weights.sum()": ""}
        ),
        Mistake(
            "You divide by the number of rows. Divide by the sum of their weights.",
            {"/ weights.sum()": "/ len(weights)"},
        ),
        Mistake("You add up the rows that are right. `wrong` is True on a mistake.", {"[wrong]": "[~wrong]"}),
        Mistake(
            "You divide by the weight of the right rows. Divide by the weight of all the rows.",
            {"/ weights.sum()": "/ weights[~wrong].sum()"},
        ),
        Mistake(
            "You return a share for each wrong row. Add them up, to get one number.",
            {"weights[wrong].sum()": "weights[wrong]"},
        ),
    ],
    hints=[
        "You need two sums: the weights of the wrong rows, and the weights of all the rows.",
        "A mask picks rows: `weights[wrong]` holds the weights of the mistakes. An array has `.sum()`.",
    ],
)

vote_weight = Gap(
    lesson.vote_weight,
    cases=[{"error": 0.1}, {"error": 1 / 18}, {"error": 0.5}],
    draw=lambda rng: {"error": int(rng.integers(1, 100)) / 100},
    mistakes=[
        Mistake("The factor ½ is missing, so your result is 2α.", {"0.5 * ": ""}),
        Mistake(
            "You use `log2`, as for entropy. α needs the natural logarithm, `np.log`.", {"np.log": "np.log2"}
        ),
        Mistake(
            "You use the logarithm to base 10. α needs the natural logarithm, `np.log`.",
            {"np.log": "np.log10"},
        ),
        Mistake(
            "You use `log2`, and the ½ is missing. α is half of the natural logarithm, `np.log`.",
            {"0.5 * np.log": "np.log2"},
        ),
        Mistake(
            "The sign is wrong: a small error must give a positive α. Divide 1 − ε by ε.",
            {"(1 - error) / error": "error / (1 - error)"},
        ),
        Mistake(
            "Python divides before it subtracts, so you take the logarithm of 0. Put 1 − ε in brackets.",
            {"(1 - error) / error": "1 - error / error"},
        ),
        Mistake(
            "You divide by ε after the logarithm. The whole fraction belongs inside it.",
            {"np.log(right_to_wrong)": "np.log(1 - error) / error"},
        ),
        Mistake("The logarithm is missing.", {"np.log(right_to_wrong)": "right_to_wrong"}),
        Mistake(
            "The ½ is inside your logarithm. Take the logarithm first, and then halve it.",
            {"0.5 * np.log(": "np.log(0.5 * "},
        ),
    ],
    hints=[
        "Work from the inside out. For an error of 0.1, the fraction is 0.9 / 0.1 = 9.",
        "`np.log` is the natural logarithm. Take it of the whole fraction, and then halve the result.",
    ],
)

reweight = Gap(
    lesson.reweight,
    cases=[
        {"weights": first_weights, "wrong": only_f, "alpha": np.log(3)},
        {"weights": second_weights, "wrong": only_e, "alpha": np.log(17) / 2},
    ],
    draw=one_update,
    mistakes=[
        Mistake("The new weights do not add up to 1. Divide them by their sum.", {" / weights.sum()": ""}),
        Mistake(
            "You divide by the number of rows. Divide by the sum of the new weights.",
            {"weights.sum()": "len(weights)"},
        ),
        Mistake(
            "The factors are the wrong way round. The wrong rows get exp(+α), which makes them heavier.",
            {"np.where(wrong,": "np.where(~wrong,"},
        ),
        Mistake(
            "You change only one group of rows. Multiply the wrong rows by exp(α), and also the right rows "
            "by exp(−α).",
            {"np.exp(-alpha)": "1"},
        ),
        Mistake("You lose the old weights. Multiply each old weight by its factor.", {"weights * np": "np"}),
        Mistake("You add the factors to the weights. Multiply.", {"weights * np": "weights + np"}),
        Mistake(
            "Your two factors differ only in their sign. They must be `np.exp(alpha)` and `np.exp(-alpha)`, "
            "with the minus sign inside the brackets.",
            {"np.exp(-alpha)": "-np.exp(alpha)"},
        ),
        Mistake(
            "All the rows get the same factor, so no share changes.", {"np.exp(-alpha)": "np.exp(alpha)"}
        ),
    ],
    hints=[
        "There are two steps: multiply each weight by its factor, then divide all by their new sum.",
        "`np.where(wrong, a, b)` gives `a` for a wrong row and `b` for a right one. Use `np.exp` for each.",
    ],
)

boost = Gap(
    lesson.boost,
    cases=[
        {"weak_learner": fit_stump, "X": X10, "y": y10, "n_rounds": 3},
        four_rows(fit_stump, [1, 1, -1, -1]),
        four_rows(improving_stump, [1, 1, -1, -1]),
        four_rows(worsening_stump, [1, 1, -1, -1]),
        four_rows(improving_stump, [1, 1, 1, -1]),  # an error of exactly 1/2
    ],
    draw=training_set,
    mistakes=[
        Mistake(
            "The row weights never change, so every round trains the same member. Keep what `reweight` "
            "returns, and make the equal weights only once, before the loop.",
            {"weights = reweight": "reweight"},
        ),
        Mistake(
            "Your error is unweighted: every row counts equally. Call `weighted_error` with this round's "
            "weights.",
            {"weighted_error(weights, wrong)": "wrong.mean()"},
        ),
        Mistake("`wrong` must be True where the answer differs from y. Compare with `!=`.", {"!= y": "== y"}),
        Mistake(
            "You give `reweight` the error. Its last argument is the vote weight.",
            {"wrong, alpha)": "wrong, error)"},
        ),
        Mistake(
            "Your loop works only for ten rows. Make one weight for each of the `len(y)` rows.",
            {"np.full(len(y), 1 / len(y))": "np.full(10, 0.1)"},
        ),
        Mistake("You store the errors. Store the vote weights.", {"append(alpha)": "append(error)"}),
        Mistake("You never append the member to `members`.", {"members.append(member)": "pass"}),
        Mistake("You never append the vote weight to `alphas`.", {"alphas.append(alpha)": "pass"}),
        Mistake("An error of exactly ½ must stop the loop too. Test with `>=`.", {">= 0.5": "> 0.5"}),
        Mistake(
            "You drop a perfect member. Return it alone, in a list, with a vote weight of 1.",
            {"return [member], [1.0]": "break"},
        ),
        Mistake(
            "You add a perfect member to the earlier ones, which could outvote it. Return it alone.",
            {"return [member], [1.0]": "return members + [member], alphas + [1.0]"},
        ),
        Mistake(
            "For a perfect member too, return two lists: one with that member, and one with the number 1.",
            {"return [member], [1.0]": "return member, 1.0"},
        ),
        Mistake(
            "You keep the member that is no better than guessing. Test the error before you append.",
            {"break": "return members + [member], alphas + [vote_weight(error)]"},
        ),
        Mistake(
            "Step 4 is missing. At an error of 0, `vote_weight` divides by 0, so test for that first.",
            {"error == 0": "False"},
        ),
        Mistake(
            "You stop after the first round. Only steps 3 and 4 leave the loop early.",
            {"    return members, alphas": "        break\n    return members, alphas"},
        ),
    ],
    hints=[
        "Before the loop, `np.full(n, 1 / n)` makes the first weights, where n is the number of rows.",
        "A round begins with `member = weak_learner(X, y, weights)`. Compare `member.predict(X)` with `y` to "
        "get the mask `wrong`. Your three functions do the arithmetic.",
        "Step 3 is an `if` with `break`. Step 4 is an `if` that returns two lists of one item each. In step "
        "5, append to both lists, and give `weights` its new value.",
    ],
)

predict = Gap(
    lesson.predict,
    cases=[
        {
            "members": [Stump(0, 16.25, 1), Stump(0, 17.8, 1), Stump(1, 4000, -1)],
            "alphas": [1.10, 1.42, 1.75],
            "X": X10[4:6],
        }
    ],
    draw=ensemble,
    mistakes=[
        Mistake("Your members all count equally. Multiply each answer by its α.", {"alpha * ": ""}),
        Mistake("Only the last member counts. Add each product to the scores.", {"scores + ": ""}),
        Mistake(
            "Only the first member counts. The `return` belongs after the loop.",
            {"    return np": "        return np"},
        ),
        Mistake(
            "You return the scores. Turn each into a class: +1 if it is above 0, and otherwise −1.",
            {"np.where(scores > 0, 1, -1)": "scores"},
        ),
        Mistake(
            "A score of exactly 0 gives you 0, as `np.sign` does, but it must give −1. The classes must also "
            "be whole numbers, such as 1 and not 1.0. `np.where` can do both.",
            {"np.where(scores > 0, 1, -1)": "np.sign(scores)"},
        ),
        Mistake("A score of exactly 0 must give −1. Test with `>`.", {"> 0": ">= 0"}),
        Mistake(
            "An array of whole numbers cannot hold these scores. Start from `np.zeros(len(X))`.",
            {"np.zeros(len(X))": "np.full(len(X), 0)", "scores = scores +": "scores +="},
        ),
        Mistake("The second class is −1, not 0 or False.", {"1, -1)": "1, 0)"}),
        Mistake("The classes are the wrong way round. A score above 0 means +1.", {"1, -1)": "-1, 1)"}),
        Mistake(
            "You add the scores of all the rows into one number. Each row needs its own score.",
            {"scores > 0": "scores.sum() > 0"},
        ),
    ],
    hints=[
        "Start with a score of 0 for each row: `np.zeros(len(X))`. `zip(members, alphas)` gives each member "
        "with its vote weight.",
        "In the loop, add α times the member's answers to the scores. After it, `np.where` turns scores into "
        "classes.",
    ],
)

GAPS = [weighted_error, vote_weight, reweight, boost, predict]
