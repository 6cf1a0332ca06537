import pytest

from classifierlab.course.practice import Feedback, feedback, practice
from classifierlab.course.tasks import Raised
from course_files import cells, every_taught_lesson, tags


def feedback_of(folder, lesson, run_cell):
    names = {}
    shown = [run_cell(cell.source, names) for cell in cells(folder, lesson) if cell.cell_type == "code"]
    return [value.headline for value in shown if isinstance(value, Feedback)]


@every_taught_lesson
def test_each_solution_passes(lesson, run_cell):
    headlines = feedback_of("exercises/solutions", lesson, run_cell)
    assert len(headlines) == len(practice(lesson).tasks) >= 3
    assert all(headline.startswith("✓") for headline in headlines), headlines


@every_taught_lesson
def test_an_untouched_notebook_runs_to_its_end_and_says_not_attempted(lesson, run_cell):
    assert feedback_of("exercises", lesson, run_cell) == [
        f"{name}: not attempted." for name in practice(lesson).tasks
    ]


@every_taught_lesson
def test_each_wrong_solution_is_named(lesson):
    for task in practice(lesson).tasks.values():
        assert task.mistakes, f"{task.name} has no usual mistakes"
        assert not any(isinstance(outcome, Raised) for outcome in task.expected), task.expected
        for wrong in task.mistakes:
            advice = feedback(task, wrong).advice
            assert advice == f"Likely cause: {' '.join(wrong.__doc__.split())}", (
                f"{task.name}: {wrong.__name__}"
            )


@every_taught_lesson
@pytest.mark.parametrize("folder", ["exercises", "exercises/solutions"])
def test_each_task_has_hints_and_only_the_source_has_solutions(lesson, folder):
    text = "\n".join(cell.source for cell in cells(folder, lesson))
    tagged = {tag for cell in cells(folder, lesson) for tag in tags(cell)}
    assert text.count("<summary>Hint 2</summary>") == len(practice(lesson).tasks)
    assert ("BEGIN SOLUTION" in text) == ("solution-only" in tagged) == (folder == "exercises/solutions")
