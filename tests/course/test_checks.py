import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifierlab as cl
from classifierlab.course.exercises import Exercise, Mistake
from classifierlab.course.practice import Checker, feedback
from classifierlab.course.tasks import Task, same


def double(x):
    return 2 * x


def squares(x):
    """You squared it."""
    return x * x


def multiplies_by_itself(x):
    """You multiplied it by itself."""
    return x**2


def check(answer, mistakes=(squares,), cases=({"x": 2}, {"x": 3})):
    answer.__name__ = "double"
    return Checker({"double": Task(double, cases, mistakes)})(answer)


def test_a_failure_shows_the_input_the_expected_value_and_what_came():
    assert check(lambda x: x + 2).details == {"with x": "3", "expected": "6", "you gave": "5"}


def test_a_mistake_is_named_only_when_it_alone_matches():
    assert check(lambda x: x * x).advice == "Likely cause: You squared it."
    assert check(lambda x: x * x, [squares, multiplies_by_itself]).advice is None
    assert check(lambda x: 9).advice is None


def test_errors_and_missing_returns_are_described():
    assert "ZeroDivisionError" in check(lambda x: x / 0).details["you gave"]
    assert "return statement" in check(lambda x: None).advice
    assert "`()` missing" in check(lambda x: x.bit_length).advice
    assert "got an array" in check(lambda x: 1 if np.ones(x) else 0).advice

    def endless(x):
        return endless(x)

    assert "never stops calling itself" in check(endless).advice


def test_an_answer_cannot_spoil_the_cases():
    cases = [{"x": np.array([1.0, 2.0])}]
    assert check(lambda x: x.__imul__(2), cases=cases).headline.startswith("✓")
    assert cases[0]["x"].tolist() == [1, 2]


def test_a_learners_text_stays_text():
    assert "<script>" not in check(lambda x: "<script>")._repr_html_()


def test_checking_a_result_instead_of_a_function_says_what_to_do():
    with pytest.raises(ValueError, match="without calling it: double"):
        Checker({"double": Task(double)})(4)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=6))
def test_containers_do_not_matter_but_shapes_and_values_do(numbers):
    for container in (tuple, np.array, pd.Series):
        assert same(container(numbers), numbers)
    assert not same([numbers], numbers)
    assert not same(np.array(numbers) + 0.01, numbers)


@pytest.mark.parametrize(("got", "expected"), [(np.inf, 1.0), (np.nan, 0.0), ("1", 1), (None, 0), ([], {})])
def test_unlike_values_differ(got, expected):
    assert not same(got, expected)
    assert not same(expected, got)


def test_a_fraction_is_a_number_and_letter_case_does_not_matter_by_hand():
    task = Exercise(lambda: {"test": "time", "gain": 0.6})
    assert feedback(task, lambda: {"test": "Time ", "gain": Fraction(3, 5)}).passed
    assert not feedback(Exercise(lambda x: "time", [{"x": 1}]), lambda x: "Time").passed


def test_rounding_is_named_but_another_nearby_number_is_not():
    task = Task(lambda: [1 / 3, 2])
    assert "Only the rounding" in feedback(task, lambda: [0.333, 2]).advice
    assert feedback(task, lambda: [0.334, 2]).advice is None


def test_random_cases_catch_what_fixed_ones_miss_and_the_smallest_is_shown():
    def total(values):
        return sum(values)

    task = Exercise(total, [{"values": [1, 2]}], draw=lambda rng: {"values": [1] * rng.integers(1, 9)})
    assert feedback(task, lambda values: sum(values[:2])).details["with values"] == "[1, 1, 1]"


def test_another_error_of_the_same_kind_does_not_get_a_mistakes_cause():
    task = Exercise(double, [{"x": 2}], [Mistake("You gave text.", {"2 * x": "'2' + x"})])
    assert feedback(task, lambda x: "2" + x).advice == "Likely cause: You gave text."
    assert feedback(task, lambda x: len(x)).advice is None
    with pytest.raises(ValueError, match="not in double"):
        Exercise(double, [{"x": 2}], [Mistake("Stale.", {"3 * x": "x"})])


def test_a_cell_that_python_could_not_read_is_not_called_unattempted(run_cell):
    names = {"check": cl.practice("02")}
    run_cell("def with_products(X):\n    # YOUR CODE HERE\n    raise NotImplementedError()", names)
    with pytest.raises(SyntaxError):
        run_cell("def with_products(X):\n    for column in X.T\n        pass", names)
    assert run_cell("check(with_products)", names).details["line 2"] == "for column in X.T"


def test_agree_shows_a_difference_without_raising(capsys):
    cl.agree("Weights", [1, 2], [1, 3])
    assert "[1, 2]" in capsys.readouterr().out


def test_every_practice_checker_needs_only_numpy():
    code = """
import sys, classifierlab as cl
from classifierlab.material import material
from classifierlab.course.gaps import read_gaps
for file in material("exercises/solutions").glob("*.ipynb"):
    check = cl.practice(file.stem)
    assert all(check.passed(task.solution) for task in check.tasks.values())
for file in material("exercises/gaps").glob("*.py"):
    assert all(gap.judge(gap.expected).passed for gap in read_gaps(file).values())
print(sorted({"pandas", "scipy", "sklearn", "numba", "matplotlib", "IPython"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
