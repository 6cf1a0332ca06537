"""What must hold for every assignment in exercises/graded."""

import ast
import json
import re
from functools import cache

import nbformat
import pytest

from classifierlab.course.grading import GradedTask
from classifierlab.course.grading.assignment import kind_of, read_assignment, student_text, text_of
from classifierlab.course.grading.release import student_copy
from classifierlab.course.notebook_json import read_cells
from classifierlab.course.tasks import Raised, same
from classifierlab.material import PACKAGED, material, read_course

SEEDS = [1, 2, 3, 4, 2**100 + 5]
read = cache(read_assignment)


@pytest.fixture(params=sorted(material("exercises/graded").glob("[!.]*/")), ids=lambda folder: folder.name)
def assignment(request, monkeypatch):
    monkeypatch.chdir(request.param)  # where its data files are
    return read(request.param)


def exact(assignment):
    """The tasks with one right result for each case. Scored ones need tests of their own."""
    return [task for task in assignment.tasks if isinstance(task, GradedTask)]


def run_cells(texts):
    names = {}
    for text in texts:
        exec(text, names)
    return names


def solutions(assignment):
    return run_cells(text_of(cell) for cell in assignment.cells if kind_of(cell) in ("given", "solution"))


def test_solutions_earn_everything(assignment):
    names = solutions(assignment)
    for task in assignment.tasks:
        assert task.public.judge(task.public.outcomes(names[task.name])).passed, task.name
        for seed in SEEDS:
            hidden = task.hidden(seed)
            assert [got for got in hidden.expected if isinstance(got, Raised)] == [], task.name
            earned = task.earned(hidden.judge(hidden.outcomes(names[task.name])))
            assert earned == list(task.checks.values()), (task.name, seed)


def test_blanks_and_constants_earn_nothing(assignment):
    assert [task.name for task in assignment.tasks if task.marks(SEEDS[0])] == []
    for task in exact(assignment):
        for draw, results in zip(task.checks, task.by_check(task.hidden(SEEDS[0]).expected)):
            assert not all(same(result, results[0]) for result in results), (task.name, draw.__name__)


def test_the_seed_decides_the_hidden_cases(assignment):
    for task in assignment.tasks:
        assert same(task.hidden(1).cases, task.hidden(1).cases), task.name
        assert not same(task.hidden(1).cases, task.hidden(2).cases), task.name


def test_each_mistake_loses_marks_and_is_named(assignment):
    for task in exact(assignment):
        assert len(task.mistakes) >= 2, task.name
        assert all(function.__doc__ for function in [*task.checks, *task.mistakes]), task.name
        for seed in SEEDS:
            hidden = task.hidden(seed)
            for wrong in task.mistakes:
                verdict = hidden.judge(hidden.outcomes(wrong))
                assert sum(task.earned(verdict)) < task.points, (task.name, wrong.__name__, seed)
                assert verdict.misconception == " ".join(wrong.__doc__.split()), (wrong.__name__, seed)


def test_the_release_holds_no_solution_or_hidden_check(assignment):
    notebook = student_copy(assignment)
    nbformat.validate(notebook)
    whole = json.dumps(notebook, ensure_ascii=False)
    secrets = ["BEGIN ", "GradedTask", "def reference"]
    for task in assignment.tasks:
        secrets += [f"def {function.__name__}(" for function in [*task.checks, *task.mistakes]]
    for question in assignment.questions:
        secrets += [question.model_answer[:60], question.mark_scheme[:60]]
    assert [secret for secret in secrets if json.dumps(secret, ensure_ascii=False)[1:-1] in whole] == []
    for cell in filter(lambda cell: kind_of(cell) == "solution", assignment.cells):
        assert isinstance(ast.parse(student_text(cell)).body[-1].body[-1], ast.Raise)


def test_the_release_runs_to_its_end_untouched(assignment):
    names = run_cells(cell.source for cell in student_copy(assignment).cells if cell.cell_type == "code")
    assert not any(names["check"].passed(names[task.name]) for task in assignment.tasks)


def test_the_source_runs_to_its_end(assignment):
    names = run_cells(text_of(cell) for cell in assignment.cells if cell["cell_type"] == "code")
    assert all(names["check"].passed(names[task.name]) for task in assignment.tasks)


def test_there_is_a_written_question(assignment):
    assert assignment.questions
    assert all(question.model_answer and question.mark_scheme for question in assignment.questions)


def test_each_task_names_a_real_section(assignment):
    assert list(assignment.sections) == [task.name for task in assignment.tasks]
    for section in assignment.sections.values():
        number, heading = re.fullmatch(r"Lesson (\d\d), (.+)", section).groups()
        cells = read_cells(read_course(PACKAGED).notebook(number))
        assert any(f"## {heading}" in cell["source"].splitlines() for cell in cells), section
