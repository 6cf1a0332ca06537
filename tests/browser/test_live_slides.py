"""A lecture in real JupyterLab. Lab remembers that it is presenting, so this file has a Lab to itself."""

import pytest
from playwright.sync_api import expect

from classifierlab.course.publishing.deck import read_deck
from classifierlab.course.quizzes import read_quiz
from classifierlab.material import lesson_file
from jupyter_lab import open_notebook, run_all
from page_checks import violations

pytestmark = pytest.mark.browser
START_OPTIONS = ["--worked"]

FITS = """() => {
  const room = document.querySelector(".jp-Deck .jp-WindowedPanel-outer");
  return room.scrollHeight <= room.clientHeight + 1 && room.scrollWidth <= room.clientWidth;
}"""


def test_a_lesson_presents_the_slides_of_its_deck_with_live_explorers(page, lab):
    open_notebook(page, lab, "notebooks/02_perceptron.ipynb")
    run_all(page)
    expect(page.locator(".classifierlab-quiz")).to_be_attached()
    page.locator('[data-command="deck:toggle"]').first.click()
    notebook, shown = page.locator(".jp-Deck .jp-Notebook"), page.locator(".jp-Cell:visible")
    expect(notebook).to_have_attribute("data-number")
    slides = [slide for slide in read_deck(lesson_file("notebooks", 2), []).slides if not slide.question]

    def expect_slide(index):
        expect(shown.first).to_have_attribute("data-windowed-list-index", str(slides[index].cell))

    page.keyboard.press("Home")
    for index, slide in enumerate(slides):
        expect_slide(index)
        page.wait_for_function(FITS)
        for _ in slide.steps:
            page.keyboard.press(["Space", "ArrowRight", "PageDown"][index % 3])

    page.keyboard.press("Home")
    page.locator(".jp-deck-mod-direction-forward").click()
    expect_slide(1)
    expect(shown.locator("img")).to_be_in_viewport(ratio=1)
    expect(page.locator("p", has_text="Gentoos are heavier")).to_be_hidden()
    expect(shown.locator(".cm-editor:visible")).to_have_count(0)
    page.keyboard.press("ArrowLeft")
    expect_slide(0)

    explorer = next(index for index, slide in enumerate(slides) if "Predict, then slide" in slide.words)
    for _ in range(sum(len(slide.steps) for slide in slides[:explorer])):
        page.keyboard.press("Space")
    shown.locator(".noUi-handle").nth(1).click()
    page.keyboard.press("ArrowLeft")  # the slider's key, now that it has the focus
    expect(shown.locator(".classifierlab-caption")).to_contain_text("w = (1, 0.5, 2)")
    expect_slide(explorer)
    page.keyboard.press("Space")
    expect_slide(explorer + 1)

    page.locator(".jp-deck-mod-stop").click()
    expect(page.locator("p", has_text="Gentoos are heavier")).to_be_visible()


def cells_as_saved(page, lab, path):
    """What Ctrl+S writes, without the outputs."""
    with page.expect_response(lambda response: response.request.method == "PUT" and path in response.url):
        page.keyboard.press("Control+s")
    saved = page.request.get(f"{lab[0]}/api/contents/{path}?token={lab[1]}").json()["content"]
    return [(cell["id"], cell["cell_type"], cell["source"], cell["metadata"]) for cell in saved["cells"]]


def test_a_clicker_gets_through_a_talk_and_no_key_edits_the_lesson(page, lab):
    open_notebook(page, lab, path := "notebooks/03_winnow.ipynb")
    run_all(page)
    quiz, notebook = page.locator(".classifierlab-quiz"), page.locator(".jp-Deck .jp-Notebook")
    expect(quiz).to_be_attached()
    before = cells_as_saved(page, lab, path)
    page.locator('[data-command="deck:toggle"]').first.click()
    expect(notebook).to_have_attribute("data-number")
    page.keyboard.press("Home")
    page.keyboard.press("PageDown")
    place = notebook.get_attribute("data-number")

    for blank, back in [("b", "b"), (".", "Escape"), ("b", "PageDown")]:
        page.keyboard.press(blank)
        expect(page.locator("[data-blank-screen]")).to_have_count(1)
        page.keyboard.press(back)
        expect(page.locator("[data-blank-screen]")).to_have_count(0)
    for key in [
        *"addxcvzymr1",
        "Enter",
        "q",
        "Shift+M",
        "Alt+Enter",
        "Control+Shift+ArrowUp",
        "F5",
        "Shift+F5",
    ]:
        page.keyboard.press(key)
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("Escape")
    expect(notebook).to_have_attribute("data-number", place)

    page.keyboard.press("End")
    while not quiz.is_visible():
        page.keyboard.press("PageUp")
    questions = read_quiz(lesson_file("exercises/quizzes", 3))
    for number in range(1, len(questions) + 1):
        expect(quiz.locator(".ask")).to_contain_text(f"Question {number} of")
        expect(quiz.locator(".why")).to_have_count(0)
        page.keyboard.press("PageDown")
        expect(quiz.locator(".why")).to_contain_text("✓ Right.")
        expect(quiz.locator(".why")).to_be_in_viewport(ratio=1)
        page.keyboard.press("PageDown")
    expect(quiz.locator(".score")).to_be_empty()  # showing an answer is not a try
    assert cells_as_saved(page, lab, path) == before

    page.keyboard.press("Home")
    while not (code := page.locator(".jp-CodeCell .cm-content:visible")).count():
        page.keyboard.press("PageDown")
    code.first.click()
    page.keyboard.press("Control+a")
    page.keyboard.type("b = 6; print(b * 7, 'birds')")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("42 birds")).to_be_visible()
    code.first.click()
    place = notebook.get_attribute("data-number")
    for _ in range(4):  # past any fragments
        page.keyboard.press("PageDown")
    expect(notebook).not_to_have_attribute("data-number", place)

    page.keyboard.press("Shift+Escape")
    expect(notebook).to_have_count(0)
    for option in quiz.locator(".option").all():
        option.press("Enter")
    assert violations(page, ".classifierlab-quiz") == []
    page.get_by_role("menuitem", name="Settings", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
    page.get_by_text("JupyterLab Dark", exact=True).click()
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    assert violations(page, ".classifierlab-quiz") == []
