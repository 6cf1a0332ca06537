"""Each problem is solved again from what the student sees, without the library."""

import math
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import entropy
from sklearn import metrics
from sklearn.linear_model import Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from classifierlab.course.tasks import same
from classifierlab.course.worksheets.problem import TOLERANCE, Grid
from classifierlab.course.worksheets.sheet import KINDS, draw


def numbers(text):
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def tables(problem):
    return [block for block in problem.statement if isinstance(block, Grid)]


def column(table, j):
    return np.array([numbers(row[j]) for row in table.rows]).squeeze()


def lookup(*printed):
    return {float(a): float(b) for table in printed for a, b in zip(table.heading[1:], table.rows[0][1:])}


def solve_perceptron(problem):
    X, y = column(tables(problem)[0], 1), column(tables(problem)[0], 2)
    start = np.array(numbers(problem.statement[0])[:3])
    w, scores = start, []
    for x, sign in zip(X, y):
        scores.append(w @ x)
        w = w if np.sign(w @ x) == sign else w + sign * x
    assert 0 not in scores
    assert set(y[np.sign(scores) != y]) == set(y) == {-1, 1} and (np.sign(scores) == y).any()
    assert np.abs(scores).max() <= 60 and np.abs(w).max() <= 14
    peer = Perceptron(fit_intercept=False, shuffle=False, max_iter=1, tol=None)
    return {"scores": scores, "weights": peer.fit(X, y, coef_init=start.copy()).coef_[0]}


def solve_winnow(problem):
    w, sums, changes = np.ones(5), [], []
    for x, sign in zip(column(tables(problem)[0], 1), column(tables(problem)[0], 2)):
        sums.append(w[x == 1].sum())
        changes.append(2 if sign > 0 and sums[-1] < 5 else 0.5 if sign < 0 and sums[-1] > 5 else 1)
        w[x == 1] *= changes[-1]
    assert 5 not in sums and set(changes) == {2, 0.5, 1}
    assert w.min() >= 1 / 8 and max(sums) <= 32
    return {"sums": sums, "weights": w}


def solve_knn(problem):
    table, query = tables(problem)[0], [numbers(problem.statement[0])[:2]]
    X, y = column(table, 1), np.array([row[2] for row in table.rows])
    squared = ((X - query) ** 2).sum(axis=1)
    assert len(set(squared)) == len(X) and 1 <= squared.min() <= squared.max() <= 32
    uniform = KNeighborsClassifier(3).fit(X, y)
    near = uniform.kneighbors(query, return_distance=False)[0]
    votes = [sum(1 / squared[i] for i in near if y[i] == label) for label in ("red", "blue")]
    assert min(votes) > 0 and abs(votes[0] - votes[1]) > 3 * TOLERANCE
    return {
        "neighbours": [table.rows[i][0] for i in near],
        "uniform": uniform.predict(query)[0],
        "votes": votes,
        "weighted": KNeighborsClassifier(3, weights=lambda d: d**-2).fit(X, y).predict(query)[0],
    }


def solve_kappa(problem):
    counts = [int(cell) for row in tables(problem)[0].rows for cell in row[1:]]
    assert sum(counts) == numbers(problem.statement[0])[0] <= 50
    actual, predicted = np.divmod(np.repeat(range(9), counts), 3)
    positive = ["low", "medium", "high"].index(re.search("<b>(.*)</b>", problem.statement[0])[1])
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual == positive, predicted == positive, average="binary"
    )
    assert 0 < precision < 1 and 0 < recall < 1 and precision != recall
    kappa = metrics.cohen_kappa_score(actual, predicted)
    return {"kappa": kappa, "precision": precision, "recall": recall, "f1": f1}


def solve_gain(problem):
    _, *columns, y = np.array(tables(problem)[0].rows).T
    log2 = lookup(tables(problem)[1])

    def sizes(values):
        return np.unique(values, return_counts=True)[1]

    def by_pencil(values):
        return sum(round(k / len(values) * (log2[len(values)] - log2[k]), 3) for k in sizes(values))

    gains = [metrics.mutual_info_score(values, y) / math.log(2) for values in columns]
    ratios = [gain / entropy(sizes(values), base=2) for gain, values in zip(gains, columns)]
    for values, gain, ratio in zip(columns, gains, ratios):
        left = sum(round(np.mean(values == v) * by_pencil(y[values == v]), 3) for v in set(values))
        assert 0.05 < gain < entropy(sizes(y), base=2) - 0.05
        assert abs(round(by_pencil(y) - left, 2) - gain) < TOLERANCE
        assert abs(round((by_pencil(y) - left) / by_pencil(values), 2) - ratio) < TOLERANCE
    assert min(np.ptp(gains), np.ptp(ratios)) > 3 * TOLERANCE and len(y) <= 12
    names = tables(problem)[0].heading[1:]
    winners = {"by_gain": names[np.argmax(gains)], "by_ratio": names[np.argmax(ratios)]}
    return {"entropy": entropy(sizes(y), base=2), "gains": gains, "ratios": ratios, **winners}


def solve_gini(problem):
    x, y = (np.array(row[1:]) for row in tables(problem)[0].rows)
    x, values = x.astype(float), sorted(set(map(int, x)))
    thresholds = [(a + b) / 2 for a, b in zip(values, values[1:])]

    def differing_pairs(labels):
        return np.not_equal.outer(labels, labels).mean()

    scores = [sum(side.mean() * differing_pairs(y[side]) for side in (x < t, x > t)) for t in thresholds]
    assert 0 < min(scores) < sorted(scores)[1] - 3 * TOLERANCE and x.max() <= 20
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).tree_
    return {
        "impurity": tree.impurity[0],
        "thresholds": thresholds,
        "scores": scores,
        "best": tree.threshold[0],
    }


def solve_adaboost(problem):
    table, *logarithms = tables(problem)
    left, threshold, right = numbers(problem.statement[0])[:3]
    weights = np.array([Fraction(row[3]) for row in table.rows])
    wrong = np.where(column(table, 1) < threshold, left, right) != column(table, 2)
    error = weights[wrong].sum()
    assert weights.sum() == 1 and 0.1 < error < 0.45 and threshold not in column(table, 1)
    alpha, ln = math.atanh(1 - 2 * error), lookup(*logarithms)
    assert abs(round((ln[20 - 20 * error] - ln[20 * error]) / 2, 2) - alpha) < TOLERANCE
    shrunk = np.where(wrong, weights, weights * error / (1 - error))  # Freund and Schapire's form
    return {"error": float(error), "alpha": alpha, "weights": (shrunk / shrunk.sum()).astype(float)}


def solve_symbolic(problem):
    objects, _, roots = tables(problem)
    phis, domains = [], []
    for ends in (column(objects, 1), column(objects, 2)):
        assert (ends[:, 0] < ends[:, 1]).all() and ends.max() <= 55
        phis.append(np.abs(ends[0] - ends[1]).mean())
        domains.append(np.ptp(ends))
    a, b, c = (set(re.findall(r"\w+", row[3])) for row in objects.rows)
    phis, domains = [*phis, len(a ^ b) / 2], [*domains, len(a | b | c)]
    assert min(phis) > 0 and all(200 % domain == 0 for domain in domains)
    distance, root = math.hypot(*np.divide(phis, domains)), lookup(roots)
    assert abs(round(np.interp(distance**2, list(root), list(root.values())), 2) - distance) < TOLERANCE
    return {"phis": phis, "domains": domains, "distance": distance}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=80, deadline=None)
@given(seed=st.integers(), name=st.text(max_size=8))
def test_the_answers_are_right_and_the_problem_suits_a_pencil(kind, seed, name):
    problem = draw(kind, seed, name)
    assert same(problem.answers, globals()[f"solve_{kind}"](problem), 1e-9)
    assert list(problem.questions) == list(problem.answers)


@pytest.mark.parametrize("kind", KINDS)
def test_students_get_different_problems_and_mostly_different_answers(kind):
    problems = [draw(kind, "week 1", f"Student {number}") for number in range(60)]
    assert len({str(tables(problem)[0].rows) for problem in problems}) == 60
    assert len({str(problem.answers) for problem in problems}) >= 50
    assert draw(kind, "week 2", "Student 0").answers != problems[0].answers
    for part, answer in problems[0].answers.items():
        if isinstance(answer, str):  # a choice of two, in which one guess must not always do
            assert 6 <= sum(problem.answers[part] == answer for problem in problems) <= 54


def value_of(text):
    """What a sum in the key comes to."""
    text = re.sub(r"log<sub>2</sub> (\S+)", r"* log2(\1)", re.sub(r"ln (\d+)", r"log(\1)", text))
    for written, python in {"−": "-", "·": "*", "²": "**2", "½": "0.5 *"}.items():
        text = text.replace(written, python)
    return eval(text, {"log2": math.log2, "log": math.log})


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(10))
def test_the_sums_written_out_in_the_key_are_true(kind, seed):
    lines = []
    for step in draw(kind, seed, "Student 1").steps:
        lines += [step] if isinstance(step, str) else [cell for row in step.rows for cell in row]
    pattern = (
        r"(?:^|(?<==|:) | is )((?:[-−+·/()²½\d. ]|log<sub>2</sub>|ln)+) = (−?\d+(?:\.\d+)?)(?![\d.]* [−+·/])"
    )
    sums = [found for line in lines for found in re.findall(pattern, line)]
    assert len(sums) >= 4
    for left, right in sums:
        assert value_of(left) == pytest.approx(value_of(right), abs=0.002), left
