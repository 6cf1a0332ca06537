"""Writing a lesson's functions, in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from jupyter_lab import choose, open_notebook, run_all

pytestmark = pytest.mark.browser

LESSON = "notebooks/02_perceptron.ipynb"
LEARN = """def learn(w, x, y):
    mistake = y * score(w, x) <= 0
    if mistake:
        w = {}
    return w, mistake

cl.check(learn, lesson="02")"""


def cell_with(page, text):
    return page.locator(".jp-CodeCell", has=page.locator(".jp-Cell-inputWrapper", has_text=text))


def write_learn(page, update):
    cell = cell_with(page, "def learn(")
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(LEARN.format(update))
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def run_explorer(page):
    cell = cell_with(page, "step through the updates")
    cell.focus()
    page.keyboard.press("Control+Enter")
    return cell.locator(".classifierlab-caption")


def test_a_gap_goes_from_wrong_to_right_and_the_lesson_survives_a_restart(page, lab):
    open_notebook(page, lab, LESSON)
    run_all(page)
    expect(page.locator(".classifierlab-quiz")).to_be_attached()
    expect(page.get_by_text("not attempted.")).to_have_count(5)

    box = write_learn(page, "w - y * x")
    expect(box).to_contain_text("Likely cause: You subtract y times x")
    expect(box.get_by_text("NumPy adds whole arrays")).to_be_hidden()
    box.get_by_text("Hint 1").click()
    box.get_by_text("Hint 2").click()
    expect(box.get_by_text("NumPy adds whole arrays")).to_be_visible()
    expect(box.get_by_text("w = w + y * x")).to_be_hidden()
    expect(run_explorer(page)).to_contain_text("Gentoo scored 0, and its inputs were subtracted")

    expect(write_learn(page, "w + y * xx")).to_contain_text("line 4 of learn")
    expect(run_explorer(page)).to_contain_text(
        "Your code stopped in line 4 of learn: w = w + y * xx (NameError"
    )

    expect(write_learn(page, "w + y * x")).to_contain_text("✓ learn: right")
    expect(run_explorer(page)).to_contain_text("Gentoo scored 0, and its inputs were added")

    with page.expect_response(lambda response: response.request.method == "PUT" and LESSON in response.url):
        choose(page, "File", "Save Notebook")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        choose(page, "Kernel", "Shut Down Kernel")
    open_notebook(page, lab, LESSON)
    expect(cell_with(page, "def learn(")).to_contain_text("✓ learn: right")
    expect(cell_with(page, "step through the updates").locator(".jp-RenderedImage img")).to_be_attached()
    expect(page.get_by_text("Click the answer that you believe")).to_be_attached()
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)
