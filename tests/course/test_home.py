"""The home page and the review, as a learner's work changes them."""

import re
import shutil
import tomllib
from datetime import UTC, datetime, timedelta

import nbformat
import pytest

import classifierlab as cl
from classifierlab.course.home import home_of
from classifierlab.course.lab import SETTINGS, lab_arguments
from classifierlab.course.own_pages import HOME, HOME_CELL, REVIEW_CELL
from classifierlab.course.progress import FILE, change_record, read_record
from classifierlab.course.review import Review
from classifierlab.course.schedule import due
from classifierlab.course.stages import read_stages
from classifierlab.course.worksheets.form import ProblemForm
from classifierlab.course.worksheets.problem import written
from classifierlab.course.worksheets.sheet import KINDS
from classifierlab.material import PACKAGED, read_course
from small_course import command, spares

START = datetime(2030, 1, 1, 9, tzinfo=UTC)


def in_days(days):
    return datetime.now(UTC) + timedelta(days)


def review_in(folder, days):
    record = read_record(folder)
    return Review(read_stages(read_course(folder), record), record, in_days(days))


def asked(review):
    return {question["id"] for question in review.quiz.questions}


def finish(learner, *lessons):
    for lesson in lessons:
        learner.fill_gaps(lesson)
        learner.take_quiz(lesson)


def test_the_first_visit_leads_to_lesson_00_and_every_link_leads_somewhere(learner):
    assert command("start", learner.folder, "--copy-only") == 0
    assert f"--LabApp.default_url=/lab/tree/{HOME}" in lab_arguments(read_course(learner.folder))
    notebook = nbformat.read(learner.folder / HOME, as_version=4)
    nbformat.validate(notebook)
    page = notebook.cells[0].outputs[0].data["text/html"]
    links = re.findall(r'href="([^"]+)"', page)
    assert "Begin here" in page and links[0] == "notebooks/00_start_here.ipynb"
    assert {f"notebooks/{name}.ipynb" for name in read_course(PACKAGED).lessons} < set(links)
    assert [link for link in links if not (learner.folder / link).is_file()] == []
    assert command("start", learner.folder, "--copy-only") == 0
    assert spares(learner.folder) == [] and not (learner.folder / FILE).exists()


def test_the_extension_knows_the_two_cells():
    script = (SETTINGS / "extensions/classifierlab-home/home.js").read_text(encoding="utf-8")
    for cell in (HOME_CELL, REVIEW_CELL):
        assert all(line in script for line in cell.splitlines())


def test_continue_follows_the_learners_work(learner):
    learner.check("def score(w, x):\n    return x @ w", "score")
    assert "02 · The perceptron" in repr(cl.home())
    assert "Still to write: <code>predict</code>, <code>learn</code>" in cl.home()._repr_html_()
    learner.fill_gaps("02")
    assert "Its quiz is left" in cl.home()._repr_html_()
    learner.take_quiz("02")
    assert "03 · Winnow" in repr(cl.home()) and "practice 02</a>" in cl.home()._repr_html_()
    finish(learner, "09")
    learner.take_quiz("02")  # as a review does
    assert "10 · CART" in repr(cl.home())


def test_a_copy_of_the_folder_carries_everything_and_ids_survive_edits(learner, tmp_path):
    finish(learner, "02")
    page = cl.home()._repr_html_()
    elsewhere = shutil.copytree(learner.folder, tmp_path / "other computer")
    shutil.rmtree(learner.folder / "my_classifiers")
    quiz = elsewhere / "exercises/quizzes/02_perceptron.toml"
    questions = quiz.read_text(encoding="utf-8").replace('ask = "', 'ask = "Now: ').split("[[question]]")[1:]
    quiz.write_text("".join(f"[[question]]{each}\n" for each in reversed(questions)), encoding="utf-8")
    assert home_of(read_course(elsewhere), in_days(0))._repr_html_() == page


def test_every_question_has_an_id_of_its_own():
    for file in PACKAGED.glob("exercises/quizzes/*.toml"):
        assert all("id" in each for each in tomllib.loads(file.read_text(encoding="utf-8"))["question"]), file


def test_a_damaged_lesson_hides_no_other_and_a_title_stays_text(learner):
    (learner.folder / "notebooks/03_winnow.ipynb").write_text("{")
    lesson = learner.folder / "notebooks/04_rocchio.ipynb"
    lesson.write_text(lesson.read_text(encoding="utf-8").replace("# 04 ·", "# <i>04"), encoding="utf-8")
    page = cl.home()._repr_html_()
    assert ">03_winnow</a>" in page and "&lt;i&gt;04 Rocchio" in page


@pytest.mark.parametrize("name", ["quizzes/02_perceptron.toml", "solutions/02_perceptron.ipynb"])
def test_a_damaged_file_of_a_finished_lesson_stops_neither_start_nor_the_home_page(learner, name):
    learner.fill_gaps("02")
    (learner.folder / "exercises" / name).write_text("{")
    assert command("start", learner.folder, "--copy-only") == 0
    assert "Welcome back" in cl.home()._repr_html_()


def test_a_record_from_the_site_is_merged_and_its_functions_join_the_library(learner, fresh_folder, tmp_path):
    finish(learner, "02")
    module = (learner.folder / "my_classifiers/perceptron.py").read_text()
    other = shutil.copytree(fresh_folder, tmp_path / "other")
    change_record(other, lambda record: record.add_try("gap/01/rule", True))
    shutil.copy(learner.folder / FILE, other / "my_progress-site.json")
    (other / "my_progress (1).json").write_text("{}")
    news = home_of(read_course(other), in_days(0)).news
    assert "cannot be added" in news[0] and "is now added" in news[1]
    assert read_record(other).is_done("gap/01/rule") and read_record(other).is_done("gap/02/train")
    assert (other / "my_classifiers/perceptron.py").read_text() == module


def history(*answers):
    return [{"at": (START + timedelta(days)).isoformat(), "right": right} for days, right in answers]


def test_a_missed_question_comes_back_sooner_and_a_known_one_ever_later():
    def wait(*answers):
        return due("item", history(*answers), START).date - (START + timedelta(answers[-1][0]))

    assert wait((0, False)) < timedelta(1) < wait((0, True)) < wait((0, True), (3, True))
    assert wait((0, True), (3, False)) < timedelta(1)
    assert due("item", history((0, False), (0.01, True)), START) == due("item", history((0, False)), START)


def test_a_review_mixes_finished_lessons_with_the_missed_questions_first(learner):
    assert "nothing to review" in review_in(learner.folder, 0).text
    missed = learner.take_quiz("01", miss=[2, 5])[2:6:3]
    learner.take_quiz("02")
    learner.take_quiz("09")
    learner.check("def one_hot(values, categories):\n    return 0", "one_hot", "03")
    assert asked(review_in(learner.folder, 1)) == set(missed)
    assert [home_of(read_course(learner.folder), in_days(days)).n_due for days in (0, 1)] == [0, 2]

    review = review_in(learner.folder, 9)
    assert len(asked(review)) == 6 and asked(review) > set(missed)
    assert {item.split("/")[1] for item in asked(review)} == {"01", "02", "09"}
    assert review.problem.kind == "perceptron"  # the gain problem needs lesson 11 too
    assert review.problem.problem.answers != review_in(learner.folder, 9).problem.problem.answers


def test_a_quiz_that_is_still_ahead_is_not_due_in_the_same_sitting(learner):
    learner.fill_gaps("02")
    today, tomorrow = (home_of(read_course(learner.folder), in_days(days)).n_due for days in (0, 1))
    assert today == 0 and tomorrow >= 8
    review = review_in(learner.folder, 0)
    assert "No quiz question is due" in review.text and review.problem and not review.quiz


def test_with_nothing_due_there_is_extra_practice(learner):
    learner.take_quiz("01")
    review = review_in(learner.folder, 0)
    assert "Nothing is due" in review.text and len(asked(review)) >= 8 and review.problem is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_problem_takes_answers_as_the_key_writes_them_and_records_the_first_try(learner, kind):
    form = ProblemForm(kind, seed="1")
    form.check_button.click()
    assert "Fill in every box" in form.result.value
    for part, box in form.boxes.items():
        box.value = written(form.problem.answers[part])
    form.check_button.click()
    assert "✓" in form.result.value
    form.key_button.click()
    assert [each["right"] for each in read_record(learner.folder).tries[f"worksheet/{kind}"]] == [True]


def test_a_slip_in_typing_is_no_try_but_a_wrong_answer_is(learner):
    form = ProblemForm("kappa", seed="1")
    for typed, said, tries in [("half", "needs numbers", {}), ("1 / 99", "✗", {"worksheet/kappa"})]:
        for box in form.boxes.values():
            box.value = typed
        form.check_button.click()
        assert said in form.result.value and set(read_record(learner.folder).tries) == set(tries)
    assert not read_record(learner.folder).is_done("worksheet/kappa")
