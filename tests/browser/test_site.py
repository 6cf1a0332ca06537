"""The static site, opened from the disk. Building it fails on any broken link between its pages."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from course_files import LESSONS

pytestmark = pytest.mark.browser


@pytest.fixture
def visit(page, site):
    """Opens a page of the site. No request may miss its file."""
    asked = []
    page.on("request", lambda request: asked.append(urlparse(request.url)))
    yield lambda path: page.goto(f"{site.as_uri()}/{path}")
    files = {Path(url2pathname(place.path)) for place in asked if place.scheme == "file"}
    assert [file for file in files if not file.exists()] == []


def test_a_lesson_has_its_maths_figures_and_quiz(page, visit):
    visit("notebooks/02_perceptron.html")
    expect(page.locator(".math .MathJax").first).to_be_visible()
    expect(page.locator(".noError, .MathJax_Error")).to_have_count(0)
    expect(page.get_by_alt_text("An explorer that steps")).to_be_visible()
    explanation = page.get_by_text("The class is −1, so (1, 1, 3) is subtracted")
    expect(explanation).to_be_hidden()
    page.get_by_text("(0, 1, −4)").click()
    expect(explanation).to_be_visible()


def test_search_finds_a_lesson(page, visit):
    visit("search.html?q=Voronoi")
    expect(page.locator('#search-results a[href*="05_nearest_neighbours"]').first).to_be_visible()


def test_the_reference_describes_the_library(page, visit):
    visit("reference.html")
    expect(page.locator("#perceptron")).to_contain_text("max_epochs=100")


def test_every_lesson_is_there_and_no_page_loads_from_outside(page, visit, site):
    visit("index.html")
    for lesson in LESSONS:
        expect(page.locator(f'a[href="notebooks/{lesson}.html"]').first).to_be_attached()
    for file in site.rglob("*.html"):
        assert 'src="http' not in file.read_text(encoding="utf-8"), file.name
