"""Each variant is solved again from what a student sees, without the library's functions."""

import re
from functools import cache

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import cohen_kappa_score, f1_score, mutual_info_score
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from classifierlab.course.lms import problems
from classifierlab.course.lms.formats import FORMATS
from classifierlab.course.lms.problems import POOLS, problem_bank
from classifierlab.course.worksheets.sheet import KINDS, draw
from classifierlab.material import PACKAGED, read_course
from lms_importers import READERS, seen

SIZE = 30
each_pool = pytest.mark.parametrize("pool", POOLS, ids=lambda pool: pool.title)


def numbers(text):
    return np.array(re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-")), dtype=float)


def perceptron(text, rows):
    w = numbers(text)[:3]
    for _, x, y in rows:
        score = w @ numbers(x)
        w = w + (score * numbers(y) <= 0) * numbers(y) * numbers(x)
    return score


def winnow(text, rows):
    w = np.ones(5)
    for _, x, y in rows:
        if (w @ numbers(x) > 5) != (y == "+1"):
            w = w * 2 ** (numbers(y) * numbers(x))
    return w.sum()


def knn(text, rows):
    nearest = sorted((sum((numbers(x) - numbers(text)[:2]) ** 2), label) for _, x, label in rows)[:3]
    return sum((1 if label == "red" else -1) / squared for squared, label in nearest)


def loans(rows):
    counts = np.array([row[1:] for row in rows], dtype=int).ravel()
    return np.divmod(np.repeat(range(9), counts), 3)


def f1(text, rows):
    positive = ["low", "medium", "high"].index(re.search(r"class is (\w+)", text)[1])
    return f1_score(*loans(rows), average=None)[positive]


def gains(rows, divisor):
    _, *columns, play = zip(*rows)
    return max(mutual_info_score(column, play) / divisor(column) for column in columns)


def gini(text, rows):
    tree = DecisionTreeClassifier(max_depth=1).fit([[int(x)] for x in rows[0][1:]], rows[1][1:]).tree_
    return tree.impurity[1:] @ tree.n_node_samples[1:] / 10


def adaboost(text, rows):
    (left, threshold), (x, y, w) = numbers(text)[:2], np.array([numbers(" ".join(row)) for row in rows]).T
    predicted = np.where(x <= threshold, left, -left)
    error = w[predicted != y].sum()
    w = w * np.exp(-np.log((1 - error) / error) / 2 * y * predicted)
    return w[3] / w.sum()


def symbolic(text, rows):
    def units(cell):  # an interval's unit lengths, or a set's members
        return set(range(*map(int, numbers(cell)))) if "[" in cell else set(re.findall(r"\w+", cell))

    def join(*cells):
        union = set().union(*cells)
        return len(union) if isinstance(min(union), str) else max(union) - min(union) + 1

    columns = [[units(cell) for cell in column] for column in list(zip(*rows))[1:]]
    return np.linalg.norm([(join(a, b) - (len(a) + len(b)) / 2) / join(a, b, c) for a, b, c in columns])


SOLVERS = {
    "A perceptron trace": perceptron,
    "A Winnow trace": winnow,
    "A kNN vote": knn,
    "Kappa": lambda text, rows: cohen_kappa_score(*loans(rows)),
    "F1": f1,
    "Information gain": lambda text, rows: gains(rows, lambda column: np.log(2)),
    "A Gini split": gini,
    "Gain ratio": lambda text, rows: gains(rows, lambda c: entropy(np.unique(c, return_counts=True)[1])),
    "An AdaBoost round": adaboost,
    "A symbolic distance": symbolic,
}


def solve(pool, html):
    _, *rows = re.findall("<tr>(.*?)</tr>", html.partition("</table>")[0])
    cells = [[seen(cell) for cell in re.findall("<td>(.*?)</td>", row)] for row in rows]
    return SOLVERS[pool.title](seen(html), cells)


@cache
def imported(pool):
    """Moodle's questions, and Canvas's."""
    bank = problem_bank(pool, "a seed", SIZE)
    return [READERS[system](FORMATS[system][0]("A course", [bank]))[0].questions for system in READERS]


def test_every_kind_has_a_pool_in_a_lesson_of_the_course():
    assert {pool.kind for pool in POOLS} == set(KINDS)
    assert {pool.lesson for pool in POOLS} <= set(read_course(PACKAGED).lessons)


@each_pool
def test_the_right_number_gets_the_mark_and_each_usual_mistake_its_advice(pool):
    usual = draw(pool.kind, 0, "").mistakes
    for moodle, canvas in zip(*imported(pool), strict=True):
        assert (moodle.html, moodle.general) == (canvas.html, canvas.general)
        right = solve(pool, moodle.html)
        for question in (moodle, canvas):
            typed = [right, round(right, 2), right - 0.009, right + 0.009, right - 0.011, right + 0.011]
            assert [question.mark(number)[0] for number in typed] == [1, 1, 1, 1, 0, 0]
        assert numbers(seen(moodle.general))[-1] == pytest.approx(right, abs=0.00051)
        assert (len(moodle.answers), len(canvas.answers)) == (1 + pool.n_mistakes, 1)
        for number, _, advice, _ in moodle.answers[1:]:
            assert seen(advice) in usual
            assert (moodle.mark(number), canvas.mark(number)) == ((0, advice), (0, ""))


@each_pool
def test_variants_differ_and_cannot_be_copied_or_guessed(pool):
    questions, _ = imported(pool)
    assert len({question.html for question in questions}) == SIZE
    for question in questions:
        statement, ask, _ = question.html.partition(pool.ask)
        assert ask and "<td></td>" not in statement
        assert not any(question.mark(number)[0] for number in numbers(seen(statement.replace("<", " <"))))
    guesses = [round(float(question.answers[0][0]) + 0.01, 3) for question in questions]
    assert max(sum(question.mark(guess)[0] for question in questions) for guess in guesses) <= SIZE / 5


def test_a_problem_that_comes_up_again_or_is_the_notebooks_is_passed_over(monkeypatch):
    pool = POOLS[3]
    suitable = [n for n in range(30) if problems._variant(pool, draw(pool.kind, n, ""))]
    public, again, *others = (draw(pool.kind, n, "") for n in suitable)
    draws = iter([public, again, again, public, again, *others])
    sheet = cl.worksheet()
    monkeypatch.setattr(
        problems, "draw", lambda kind, *who: public if who == (sheet.seed, sheet.name) else next(draws)
    )
    monkeypatch.setattr(problems, "SURPLUS", 1)
    wanted = {problems._variant(pool, problem).text for problem in (again, *others[:2])}
    assert {question.text for question in problem_bank(pool, "a seed", 3).questions} == wanted
