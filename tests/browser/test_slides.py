"""The exported decks, opened from disk."""

import pytest

from classifierlab.course.publishing.slides import write_decks
from classifierlab.material import lesson_file
from course_files import every_lesson
from slide_checks import open_deck, overflows

pytestmark = pytest.mark.browser


@every_lesson
def test_every_slide_fits_the_projector_and_needs_no_network(lesson, page, tmp_path):
    write_decks([lesson_file("notebooks", lesson)], tmp_path)
    faults = []
    page.on(
        "request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url)
    )
    page.on("requestfailed", lambda request: faults.append(f"missing: {request.url}"))
    page.on("pageerror", lambda error: faults.append(str(error)))
    open_deck(page, tmp_path / f"{lesson}.html")
    faults += page.locator(
        ".math:is(.inline, .block):not(:has(.MathJax)), .noError, .merror"
    ).all_text_contents()
    faults += overflows(page)
    assert not faults, "\n".join(faults)
