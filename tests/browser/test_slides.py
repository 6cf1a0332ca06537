"""The exported decks, opened from disk."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from classifierlab.course.publishing.slides import write_decks
from classifierlab.material import lesson_file
from course_files import every_lesson_and_wrap_up
from page_checks import violations
from slide_checks import open_deck, overflows, violations_of_all_slides

pytestmark = pytest.mark.browser

NO_FILE = ("data:", "about:blank")  # MathJax asks for the second to see how a missing font looks


@every_lesson_and_wrap_up
def test_every_slide_fits_the_projector_and_needs_no_network(lesson, page, tmp_path):
    write_decks([lesson_file("notebooks", lesson)], tmp_path)
    faults, asked, failed = [], [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.on("pageerror", lambda error: faults.append(str(error)))
    open_deck(page, tmp_path / f"{lesson}.html")
    faults += page.locator(
        ".math:is(.inline, .block):not(:has(.MathJax)), .noError, .merror"
    ).all_text_contents()
    faults += overflows(page)
    faults += [f"from outside: {url}" for url in asked if not url.startswith((tmp_path.as_uri(), *NO_FILE))]
    faults += [f"missing: {url}" for url in failed if not url.startswith(NO_FILE)]
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("USB stick é")
    write_decks([lesson_file("notebooks", 2)], folder)
    return folder


def go_to(page, words):
    page.evaluate(
        "words => Reveal.slide(Reveal.getSlides().findIndex(slide => slide.dataset.words.startsWith(words)))",
        words,
    )


def test_the_index_leads_to_a_deck_that_shows_figures_without_their_code(page, decks):
    page.goto((decks / "index.html").as_uri())
    page.get_by_role("link", name="02 · The perceptron").click()
    page.wait_for_selector(".reveal.ready")
    page.keyboard.press("Space")
    slide = page.locator("section.present")
    expect(slide.get_by_alt_text("Two scatter plots")).to_be_visible()
    expect(slide.locator(".code")).to_have_count(0)
    expect(slide.get_by_text("Gentoos are heavier")).to_be_hidden()


def open_made_deck(page, folder, cells, kinds):
    for cell, kind in zip(cells, kinds):
        cell.metadata["slideshow"] = {"slide_type": kind}
    nbformat.write(new_notebook(cells=cells), folder / "made.ipynb")
    write_decks([folder / "made.ipynb"], folder / "out")
    open_deck(page, folder / "out" / "made.html")


def test_the_speakers_window_has_the_notes_and_their_maths(browser, tmp_path):
    page = browser.new_page()  # while Playwright intercepts requests, a pop-up's fonts never arrive
    cells = [new_markdown_cell("# The rule"), new_markdown_cell(r"At the start every score is 0: $w = 0$.")]
    open_made_deck(page, tmp_path, cells, ["slide", "notes"])
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    for condition in [
        "document.body.innerText.includes('At the start every score is 0')",
        "document.querySelector('.speaker-controls-notes .MathJax')",
        "[...document.fonts].some(font => font.family.includes('STIX') && font.status === 'loaded')",
    ]:
        opened.value.wait_for_function(condition, polling=200, timeout=60_000)


def test_a_quiz_slide_keeps_its_answers_until_asked(page, decks):
    open_deck(page, decks / "02_perceptron.html")
    go_to(page, "quiz question 1")
    slide = page.locator("section.present")
    expect(slide.locator(".why:visible")).to_have_count(0)
    slide.get_by_role("button", name="(2, 3, 2)").click()
    expect(slide.locator(".why:visible")).to_contain_text("✗ No. That adds the row")
    page.keyboard.press("Space")
    expect(slide.get_by_text("✓ Right.")).to_be_visible()
    page.keyboard.press("Space")
    expect(slide).to_contain_text("question 2 of")


def test_a_clicker_gets_through_a_deck_and_its_quiz(page, decks):
    open_deck(page, decks / "02_perceptron.html")
    page.evaluate("window.isFirstLoad = true")
    page.keyboard.press("PageDown")
    for blank, back in [("b", "b"), (".", "Escape"), ("b", "PageDown"), (".", "F5")]:
        page.keyboard.press(blank)
        assert page.evaluate("Reveal.isPaused()")
        page.keyboard.press(back)
        assert not page.evaluate("Reveal.isPaused()")
    page.keyboard.press("Shift+F5")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("Escape")
    assert page.evaluate("[isFirstLoad, Reveal.isOverview(), Reveal.getIndices().h]") == [True, False, 1]

    for _ in range(page.locator("section, .fragment").count()):
        page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.isLastSlide()")
    expect(page.locator(".option.right.visible")).to_have_count(page.locator(".ask").count())


def test_the_keyboard_chooses_an_option_of_the_slide_in_view(page, decks):
    open_deck(page, decks / "02_perceptron.html")
    go_to(page, "quiz question 2")
    for key in ("Enter", "Space"):
        page.keyboard.press("Tab")
        page.keyboard.press(key)
        why = page.locator("section.present :focus .why")
        expect(why).to_be_visible()
        expect(page.locator("#spoken")).to_have_text(why.inner_text())
    page.keyboard.press("PageUp")
    expect(page.locator("section.present")).to_contain_text("question 1 of")


def test_the_speakers_window_and_the_projector_show_the_same_choice(page, decks):
    open_deck(page, decks / "02_perceptron.html")
    go_to(page, "quiz question 1")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    projector = page.locator("section.present")
    speaker = opened.value.frame_locator("#current-slide iframe").locator(".ready section.present")
    speaker.get_by_role("button", name="(2, 3, 2)").click()
    expect(projector.locator(".why:visible")).to_contain_text("✗ No. That adds the row")
    projector.get_by_role("button", name="(2, 3, 2)").click()
    expect(speaker.locator(".why:visible")).to_have_count(0)

    opened.value.locator(".speaker-controls-notes").click()
    for key in ("F5", "PageDown"):
        opened.value.keyboard.press(key)
    for slide in (projector, speaker):
        expect(slide.get_by_text("✓ Right.").first).to_be_visible()


def test_a_deck_and_its_index_pass_axe_and_prose_has_its_line_spacing(page, decks):
    page.goto((decks / "index.html").as_uri())
    assert violations(page) == []
    open_deck(page, decks / "02_perceptron.html")
    expect(page.locator(".prose").first).to_have_css("line-height", "35.1px")  # 1.35 × 26
    assert violations(page) + violations_of_all_slides(page) == []


def test_slides_that_overflow_are_named_and_outputs_stay_text(page, tmp_path):
    printed = r"<b>bold</b> costs $1 or $2, \(x\)"
    cells = [
        new_code_cell("print(it)", outputs=[new_output("stream", text=printed)]),
        new_markdown_cell("Too many lines\n\n" + "line\n\n" * 20),
        new_markdown_cell("Too many columns\n\n" + "| heading " * 20 + "|\n" + "|-" * 20 + "|"),
    ]
    open_made_deck(page, tmp_path, cells, ["slide"] * 3)
    assert page.locator(".output").inner_text() == printed
    tall, wide = overflows(page)
    assert re.fullmatch(r"slide 2, from cell 1 \(Too many lines.*\): \d+ px too tall", tall)
    assert re.fullmatch(r"slide 3, from cell 2 \(Too many columns.*\): \d+ px too wide", wide)
