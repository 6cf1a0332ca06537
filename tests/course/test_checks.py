import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifierlab as cl
from classifierlab.course.practice import Checker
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


def test_agree_shows_a_difference_without_raising(capsys):
    cl.agree("Weights", [1, 2], [1, 3])
    assert "[1, 2]" in capsys.readouterr().out


def test_every_practice_checker_needs_only_numpy():
    code = """
import sys, classifierlab as cl
from classifierlab.material import material
for file in material("exercises/solutions").glob("*.ipynb"):
    check = cl.practice(file.stem)
    assert all(check.passed(task.solution) for task in check.tasks.values())
print(sorted({"pandas", "scipy", "sklearn", "numba", "matplotlib", "IPython"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
