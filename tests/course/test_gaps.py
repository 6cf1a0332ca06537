"""What a reader meets in a lesson's gap, shown on lesson 02."""

import json

import nbformat
import numpy as np
import pytest

import classifierlab as cl
from classifierlab.course import exercises
from classifierlab.course.gaps import blank_source, is_gap, learner_files
from classifierlab.material import lesson_file

LESSON = lesson_file("notebooks", "02")
COPY = "notebooks/02_perceptron.ipynb"
PLACE = "# YOUR CODE HERE\n    raise NotImplementedError()"
DOT = "total = w @ x"


def gap_cells():
    cells = nbformat.reads(learner_files(LESSON)[COPY].decode(), as_version=4).cells
    return {cell.source[4:].split("(")[0]: cell.source for cell in cells if is_gap(cell)}


@pytest.fixture
def lesson(run_cell):
    """Runs a gap's cell, with this code in its place to write. All the gaps have been run untouched."""
    names, sources = {"np": np, "cl": cl}, gap_cells()

    def run(name, code=PLACE, ending=")"):
        return run_cell(sources[name].replace(PLACE, code)[:-1] + ending, names)

    run.names = names
    run.untouched = [run(name) for name in sources]
    return run


def test_the_copy_is_the_same_notebook_without_the_answers():
    worked = nbformat.read(LESSON, as_version=4)
    copy = nbformat.reads(learner_files(LESSON)[COPY].decode(), as_version=4)
    nbformat.validate(copy)
    assert [cell.id for cell in copy.cells] == [cell.id for cell in worked.cells]
    assert [a.source != b.source for a, b in zip(copy.cells, worked.cells)] == list(map(is_gap, worked.cells))
    assert "w[j] * x[j]" not in "".join(cell.source for cell in copy.cells)
    assert ": the same" not in json.dumps([cell.get("outputs") for cell in copy.cells], ensure_ascii=False)
    assert not any(cell.outputs for cell in copy.cells if "hide-output" in cell.metadata.get("tags", []))


def test_kept_lines_and_comments_stay_around_each_place_to_write():
    source = (
        'def f(xs):\n    """Doc."""\n    n = 0\n    # Count.\n    for x in xs:\n        n += 1\n    return n'
    )
    cell = {"source": source, "metadata": {"classifierlab": {"keep": ["for x in xs:", "return n"]}}}
    assert [line.strip() for line in blank_source(cell).splitlines()[2:]] == [
        *["# YOUR CODE HERE", "raise NotImplementedError()", "# Count.", "for x in xs:"],
        *["# YOUR CODE HERE", "raise NotImplementedError()", "return n"],
    ]
    cell["metadata"]["classifierlab"]["keep"] = ["n = 1"]
    with pytest.raises(ValueError, match="keeps lines that it does not have"):
        blank_source(cell)


def test_an_untouched_gap_runs_the_courses_function_and_never_counts_as_the_readers(lesson, capsys):
    assert [said.headline for said in lesson.untouched] == [f"{name}: not attempted." for name in gap_cells()]
    assert "the course's `score`" in lesson.untouched[0].footer
    assert lesson.names["score"]([1, 2], [3, 4]) == 11
    assert not cl.check(lesson.names["score"], lesson="02").passed
    lesson("score", DOT)
    exec("cl.agree('It', 1, 1)", lesson.names)
    assert "running the course's predict, learn, epoch, train." in capsys.readouterr().out


def test_the_librarys_function_is_not_accepted_as_an_answer():
    from classifierlab.linear.perceptron import score

    with pytest.raises(ValueError, match="that this notebook defines"):
        cl.check(score, lesson="02")


def test_a_wrong_function_runs_until_the_reader_asks_for_the_courses(lesson):
    said = lesson("score", "total = np.sum(w + x)")
    assert "Multiply them" in said.advice and "use_course=True" in said.footer
    w, X = np.array([0.0, 1]), np.array([[1.0, -1]])
    assert lesson.names["predict"](w, X).tolist() == [1]  # the course's predict, on the reader's score
    assert not lesson("score", "total = np.sum(w + x)", ending=", use_course=True)").passed
    assert lesson.names["predict"](w, X).tolist() == [-1]


def test_an_earlier_mistake_does_not_fail_a_right_function(lesson):
    lesson("score", "total = 1")
    assert lesson("learn", "mistake = y * score(w, x) <= 0\n    w += mistake * y * x").passed


def test_a_helper_of_the_readers_may_have_the_name_of_a_later_gap(lesson):
    lesson.names["train"] = lambda w, x: w @ x
    assert lesson("score", "total = train(w, x)").passed


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"{PLACE}\n    {DOT}", "line 5 of score: raise NotImplementedError()"),
        (f"{DOT}\n    {PLACE}", "line 6 of score: raise NotImplementedError()"),
        ("total = w @ xx", "line 4 of score: total = w @ xx"),
        ("w *= x\n    total = w.sum()", "your function changed w"),
        ("print('w is', w)", "it printed: w is [ 1. -1.  1.]\n"),
        ("total = round(w @ x, 1)", "Only the rounding is off"),
        ("while True:\n        total += 1", "Can its loop ever end?"),
    ],
)
def test_the_check_says_what_went_wrong(lesson, monkeypatch, capsys, code, words):
    monkeypatch.setattr(exercises, "SECONDS", 0.2)
    said = lesson("score", code)
    assert said.headline.startswith("✗") and words in repr(said)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("got", "wanted", "words"),
    [
        (
            ([1.0], 2),
            (np.array([1.0]), 2),
            "one of the parts that you return, the lesson needs them in a NumPy",
        ),
        (np.array([1]), [1], "in a list"),
        (np.array([1, 0]), np.array([True, False]), "True and False"),
        (np.array([2.0]), np.array([2]), "whole numbers"),
        ({"at": 2.0}, {"at": 2}, "a whole number"),
    ],
)
def test_right_values_of_a_type_that_would_stop_the_lesson_are_named(got, wanted, words):
    gap = exercises.Gap(lambda x: wanted, [{"x": 0}])
    assert words in gap.judge([got]).misconception
    assert gap.judge([wanted]).passed


def test_recall_takes_the_readers_right_functions_and_the_courses_for_the_rest(learner, capsys):
    learner.check("def score(w, x):\n    my_total = x @ w\n    return my_total", "score")
    learner.check("def learn(w, x, y):\n    return w, True", "learn")
    with (learner.folder / "my_classifiers/perceptron.py").open("a") as module:
        module.write("\n\ndef epoch(w, X, y):\n    return w, 0\n\n\ntrain = undefined\n")

    train, with_bias = cl.recall("02", "train", "with_bias")
    assert capsys.readouterr().out == "From lesson 02: your score; the course's learn, epoch, train.\n"
    assert "my_total" in train.__globals__["score"].__code__.co_varnames
    assert train(with_bias([[1], [-1]]), [1, -1], 9)[0].tolist() == [0, 2]


def test_a_worked_lesson_is_never_recalled_as_the_readers(capsys):
    assert cl.recall("02", "score")([1, 2], [3, 4]) == 11
    assert "your" not in capsys.readouterr().out
