"""The static site, opened from the disk. Building it fails on any broken link between its pages."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from course_files import LESSONS
from page_checks import PHONE, PROJECTOR, cut_off, offline_page, violations

pytestmark = pytest.mark.browser

KINDS_OF_PAGE = [
    "index.html",
    "notebooks/03_winnow.html",
    "notebooks/part1_lines_and_distances.html",
    "notebooks/milestone1_spam_filter.html",
    "exercises/03_winnow.html",
    "exercises/solutions/03_winnow.html",
    "docs/presenting.html",
    "progress.html",
    "reference.html",
    "search.html?q=Voronoi",
]
SCROLLING_CODE_CAN_BE_REACHED = """[...document.querySelectorAll(".highlight pre")].every(
  (code) => code.scrollWidth <= code.clientWidth || code.tabIndex === 0)"""
TYPESET = "window.MathJax?.Hub && new Promise((done) => MathJax.Hub.Register.StartupHook('End', done))"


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


def read(page, address):
    page.goto(address)
    page.evaluate(TYPESET)


def test_nothing_on_any_page_is_cut_off_on_a_phone(page, site, served):
    page.set_viewport_size(PHONE)
    faults = {}
    for path in (file.relative_to(site).as_posix() for file in site.rglob("*.html")):
        if not path.startswith("_"):
            read(page, served + path)
            faults[path] = cut_off(page)
    assert len(faults) > 2 * len(LESSONS)
    assert {path: lost for path, lost in faults.items() if lost} == {}


def test_what_is_cut_off_is_told_from_what_scrolls(page):
    page.set_viewport_size(PHONE)
    boxes = "".join(
        f'<p style="overflow: {way}">{way}{"o" * 99}</p>' for way in ("auto", "hidden", "visible")
    )
    page.set_content(f"<!doctype html>{boxes}")
    hidden, visible, whole = cut_off(page)
    assert "hidden" in hidden and "visible" in visible and "px too wide" in whole


@pytest.mark.parametrize(("theme", "size"), [("light", PROJECTOR), ("dark", PHONE)], ids=["light", "dark"])
def test_every_kind_of_page_passes_axe(browser, served, theme, size):
    with offline_page(browser, viewport=size, color_scheme=theme) as page:
        for path in KINDS_OF_PAGE:
            read(page, served + path)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert cut_off(page) == [], path  # which opens the folds
            page.wait_for_function(SCROLLING_CODE_CAN_BE_REACHED)
            assert violations(page) == [], path


def test_the_keyboard_enlarges_a_figure_and_scrolls_a_formula_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    read(page, f"{site.as_uri()}/notebooks/03_winnow.html")
    button, dialog = page.get_by_role("button", name="Enlarge the figure").first, page.locator(".enlarged")
    button.press("Enter")
    page.wait_for_function("document.querySelector('.enlarged img').width > 600")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert violations(page, ".enlarged") == []
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)
    expect(button).to_be_focused()
    page.locator("img:has(+ .enlarge:visible)").first.click()
    expect(dialog).to_be_visible()
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_have_count(0)

    page.set_viewport_size({"width": 200, "height": 600})  # narrower than the lines that were set
    formula = page.locator("div.math").first
    expect(formula).to_have_attribute("tabindex", "0")
    formula.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
