import ast

import pytest
from nbformat.v4 import new_code_cell

from classifierlab.course import sync
from classifierlab.course.library_code import library_source, without_annotations
from classifierlab.material import PACKAGED
from small_course import (
    LESSON,
    PRACTICE,
    code,
    command,
    rewrite,
    run_and_save,
    sources,
    spares,
    write,
    write_course,
)

SOURCE = "exercises/solutions/30_doubling.ipynb"
ANNOTATED = '''def größe(
    w: np.ndarray,
    shape: tuple[int, int] = (1, 2),
    *rest: int,
    rate: float | None = None,
) -> tuple[
    int, int
]:
    """Maps w: array -> int."""
    seen = {"é": 1}  # a note: kept

    return seen, w[1:]'''
PLAIN = '''def größe(w, shape=(1, 2), *rest, rate=None):
    """Maps w: array -> int."""
    seen = {"é": 1}  # a note: kept

    return seen, w[1:]'''


def test_a_function_is_copied_without_decorators_or_annotations():
    assert library_source("linear.perceptron.learn").startswith("def learn(w, x, y")
    assert without_annotations(ANNOTATED) == PLAIN
    with pytest.raises(ValueError, match="no such function"):
        library_source("linear.perceptron.unlearn")


def test_removing_annotations_changes_nothing_else_in_the_library():
    def compiled(source):
        (function,) = ast.parse(source).body
        names = {}
        function.args.defaults, function.args.kw_defaults = [], [None] * len(function.args.kwonlyargs)
        exec("from __future__ import annotations\n" + ast.unparse(function), names)
        return names[function.name]

    for file in PACKAGED.glob("lib/classifierlab/[lte]*/*.py"):
        text = file.read_text(encoding="utf-8")
        for node in (node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)):
            source = "\n".join(text.splitlines()[node.lineno - 1 : node.end_lineno])
            before, after = compiled(source), compiled(without_annotations(source))
            assert after.__annotations__ == {} and after.__doc__ == before.__doc__
            assert after.__code__.co_code == before.__code__.co_code, node.name


@pytest.fixture
def course(tmp_path):
    write_course(tmp_path)
    (tmp_path / PRACTICE).unlink()
    write(tmp_path, LESSON, [new_code_cell(metadata={"classifierlab": {"sync": "linear.perceptron.learn"}})])
    write(tmp_path, SOURCE, [code("def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION")])
    assert command("sync", "--course", tmp_path) == command("sync", "--course", tmp_path, "--check") == 0
    return tmp_path


def test_check_finds_drift_and_sync_mends_it(course, monkeypatch):
    monkeypatch.setattr(sync, "library_source", lambda name: "def learn(): ...")
    run_and_save(course / PRACTICE)
    rewrite(course / SOURCE, "def f", "revised = True")
    assert command("sync", "30", "--course", course, "--check") == 1
    assert sources(course / LESSON) == [library_source("linear.perceptron.learn")]
    assert command("sync", "30", "--course", course) == 0
    assert sources(course / LESSON) + sources(course / PRACTICE) == ["def learn(): ...", "revised = True"]
    assert spares(course) == []


def test_a_lecturers_edit_stays_in_a_lesson_and_is_kept_beside_a_practice_notebook(course):
    rewrite(course / LESSON, "def learn", "mine")
    rewrite(course / PRACTICE, "def f", "mine too")
    assert command("sync", "--course", course) == 0
    assert sources(course / LESSON) == ["mine"] and "YOUR CODE HERE" in sources(course / PRACTICE)[0]
    assert [sources(course / name) for name in spares(course)] == [["mine too"]]


def test_in_the_packaged_course_an_edit_gives_way_to_the_library_and_is_kept(course, monkeypatch):
    monkeypatch.setattr(sync, "PACKAGED", course)
    rewrite(course / LESSON, "def learn", "mine")
    assert command("sync", "--course", course) == 0
    assert sources(course / LESSON) == [library_source("linear.perceptron.learn")]
    assert [sources(course / name) for name in spares(course)] == [["mine"]]
