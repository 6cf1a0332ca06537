"""A lecture in real JupyterLab. Lab remembers that it is presenting, so this file has a Lab to itself."""

import pytest
from playwright.sync_api import expect

from classifierlab.course.publishing.deck import read_deck
from classifierlab.material import lesson_file
from jupyter_lab import open_notebook, run_all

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
