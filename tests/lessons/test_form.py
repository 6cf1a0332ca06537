"""What every lesson and every wrap-up must have."""

import re
import tomllib
from types import SimpleNamespace

import pytest

from classifierlab.course.quizzes import read_questions
from classifierlab.course.rerun import disagreements
from classifierlab.course.stills import LIVE_WIDGET
from classifierlab.course.sync import stale_files
from classifierlab.material import lesson_file, material, number_of, read_course
from course_files import (
    LESSONS,
    WRAP_UPS,
    cells,
    every_lesson_and_wrap_up,
    every_taught_lesson,
    every_wrap_up,
    tags,
)


@every_lesson_and_wrap_up
def test_lesson_and_practice_are_in_step_with_their_sources(lesson):
    assert [file.name for file, _ in stale_files(material(), lesson)] == [], "run classifierlab sync"


@every_lesson_and_wrap_up
def test_stored_outputs_are_clean_and_described(lesson):
    code = [cell for cell in cells("notebooks", lesson) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1)), "run classifierlab rerun"
    assert disagreements(SimpleNamespace(cells=code)) == []
    for cell in code:
        for output in cell.outputs:
            data = output.get("data", {})
            assert output.output_type != "error" and output.get("name") != "stderr", cell.source
            assert LIVE_WIDGET not in data
            assert "image/png" not in data or len(cell.metadata.get("alt", "")) > 30, cell.source
            assert not re.search(
                r"site-packages|ipykernel_|/tmp/| at 0x", output.get("text") or data.get("text/plain", "")
            )


@every_lesson_and_wrap_up
def test_every_cell_has_its_place_in_the_slides(lesson):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells("notebooks", lesson)]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "-", "notes", "skip"}


@every_lesson_and_wrap_up
def test_links_lead_somewhere(lesson):
    for folder in ["notebooks"] + ["exercises", "exercises/solutions"] * (lesson in LESSONS[1:]):
        prose = "\n".join(cell.source for cell in cells(folder, lesson) if cell.cell_type == "markdown")
        targets = re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)(?:#[^)]*)?\)", prose)
        assert [target for target in targets if not material(folder, target).exists()] == [], folder


@every_taught_lesson
def test_lesson_has_an_explorer_a_quiz_and_a_link_to_its_practice(lesson):
    text = "\n".join(cell.source for cell in cells("notebooks", lesson))
    assert any("explorer" in tags(cell) for cell in cells("notebooks", lesson))
    assert f'cl.quiz("{lesson[:2]}")' in text
    assert f"(../exercises/{lesson}.ipynb)" in text


@pytest.mark.parametrize("lesson", LESSONS[1:] + WRAP_UPS)
def test_quiz_explains_every_option_and_cannot_be_guessed(lesson):
    questions = read_questions(lesson_file("exercises/quizzes", lesson))
    assert len(questions) >= 8
    longest, shortest, places = 0, 0, []
    for question in questions:
        options = question["options"]
        assert len({option["text"] for option in options}) == len({option["why"] for option in options}) >= 3
        assert all(len(option["why"]) > 25 for option in options), question["ask"]
        (right,) = [len(option["text"]) for option in options if option["right"]]
        wrong = [len(option["text"]) for option in options if not option["right"]]
        longest, shortest = longest + (right > max(wrong)), shortest + (right < min(wrong))
        places.append([option["right"] for option in options].index(True))
    assert max(longest, shortest) <= 0.4 * len(questions)
    assert max(map(places.count, places)) <= 0.5 * len(questions)


@every_wrap_up
def test_wrap_up_names_its_part_and_ends_with_its_quiz_its_sheet_and_the_next_notebook(lesson):
    part, notebooks = number_of(lesson), read_course(material()).lessons
    first, *_, quiz, last = cells("notebooks", lesson)
    assert re.match(rf"# Part {part.removeprefix('part')} wrap-up: \w", first.source)
    assert quiz.source == f'cl.quiz("{part}")'
    assert f"(formulas/{part}.html)" in last.source
    assert f"({notebooks[notebooks.index(lesson) + 1]}.ipynb)" in last.source


@every_wrap_up
def test_wrap_up_asks_for_each_choice_before_it_shows_anything(lesson):
    all_cells = cells("notebooks", lesson)
    places = [place for place, cell in enumerate(all_cells) if "**Predict" in cell.source]
    assert len(places) >= 3
    for place in places:
        question, choice, experiment, answer = all_cells[place : place + 4]
        name = re.fullmatch(r'(\w+) = commit\("\?", because=""\)', choice.source)[1]
        assert name in experiment.source and "hide-output" in tags(experiment)
        assert re.findall(r"^- (\w): ", question.source, re.MULTILINE)[:3] == ["A", "B", "C"]
        assert answer.source.startswith("<details>") and answer.source.endswith("</details>")


@every_wrap_up
def test_wrap_up_defines_no_term(lesson):
    prose = " ".join(cell.source for cell in cells("notebooks", lesson) if cell.cell_type == "markdown")
    labels = {"You will", "You need", "Time:", "Predict.", "Next:", "Sources."}
    assert set(re.findall(r"\*\*(.+?)\*\*", prose)) <= labels


@every_wrap_up
def test_wrap_up_quiz_has_ids_and_says_which_questions_need_an_optional_lesson(lesson):
    quiz = tomllib.loads(lesson_file("exercises/quizzes", lesson).read_text(encoding="utf-8"))
    for question in quiz["question"]:
        marked = re.match(r"\(Optional: lesson (\d\d)\.\)", question["ask"])
        assert question["id"] and question.get("needs") == (marked and marked[1])
