"""What every lesson must have."""

import re
from types import SimpleNamespace

from classifierlab.course.quizzes import read_questions
from classifierlab.course.rerun import disagreements
from classifierlab.course.stills import LIVE_WIDGET
from classifierlab.course.sync import stale_files
from classifierlab.material import lesson_file, material
from course_files import cells, every_lesson, every_taught_lesson, tags


@every_lesson
def test_lesson_and_practice_are_in_step_with_their_sources(lesson):
    assert [file.name for file, _ in stale_files(material(), lesson)] == [], "run classifierlab sync"


@every_lesson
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


@every_lesson
def test_every_cell_has_its_place_in_the_slides(lesson):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells("notebooks", lesson)]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "-", "notes", "skip"}


@every_lesson
def test_links_lead_somewhere(lesson):
    for folder in ["notebooks"] + ["exercises", "exercises/solutions"] * (not lesson.startswith("00")):
        prose = "\n".join(cell.source for cell in cells(folder, lesson) if cell.cell_type == "markdown")
        targets = re.findall(r"\]\((?!https?:)([^)#\s]+\.\w+)(?:#[^)]*)?\)", prose)
        assert [target for target in targets if not material(folder, target).exists()] == [], folder


@every_taught_lesson
def test_lesson_has_an_explorer_a_quiz_and_a_link_to_its_practice(lesson):
    text = "\n".join(cell.source for cell in cells("notebooks", lesson))
    assert any("explorer" in tags(cell) for cell in cells("notebooks", lesson))
    assert f'cl.quiz("{lesson[:2]}")' in text
    assert f"(../exercises/{lesson}.ipynb)" in text


@every_taught_lesson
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
