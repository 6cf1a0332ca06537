"""A learner's first hour, in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from jupyter_lab import open_notebook, run_all

pytestmark = pytest.mark.browser


def test_start_leads_to_lesson_00_behind_a_token(page, lab):
    address, token = lab
    assert page.request.get(f"{address}/api/contents").status == 403
    page.goto(f"{address}/?token={token}")
    page.locator("p", has_text="Begin here").get_by_role("link").click()
    expect(page.get_by_role("tabpanel", name="00_start_here").locator("h1")).to_contain_text("00")
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


def test_a_lesson_shows_stills_then_live_explorers_and_a_quiz(page, lab):
    open_notebook(page, lab, "notebooks/02_perceptron.ipynb")
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)
    run_all(page)
    quiz = page.locator(".classifierlab-quiz")
    quiz.get_by_role("button", name="(1, 2, −1)").click()
    expect(quiz).to_contain_text("✗ No. The score is 0")
    quiz.get_by_role("button", name="(0, 1, −4)").click()
    expect(quiz).to_contain_text("✓ Right.")
    expect(quiz).to_contain_text("0 of 1 right at the first try")

    picture, caption = page.locator(".classifierlab-picture").first, page.locator(".classifierlab-caption")
    before = picture.get_attribute("src")
    page.locator(".noUi-handle").nth(1).click()
    for weight in ("0.5", "0", "−0.5", "−1"):
        page.keyboard.press("ArrowLeft")
        expect(caption.first).to_contain_text(f"w = (1, {weight}, 2)")
    expect(picture).not_to_have_attribute("src", before)
    page.get_by_role("button", name="Next ▶").click()
    expect(caption.last).to_contain_text("The circled Gentoo scored −1")


def test_a_double_click_adds_one_point_to_the_voronoi_plot(page, lab):
    open_notebook(page, lab, "notebooks/05_nearest_neighbours.ipynb")
    run_all(page)
    expect(page.locator(".classifierlab-quiz")).to_be_attached()
    picture = page.locator('.classifierlab-picture[style*="crosshair"]').first
    before = picture.get_attribute("alt")
    picture.dblclick(position={"x": 200, "y": 100})
    expect(picture).to_have_attribute("alt", re.compile("Without the circled female"))
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(picture).to_have_attribute("alt", before)


def test_hints_open_one_at_a_time_and_checks_answer(page, lab):
    open_notebook(page, lab, "exercises/02_perceptron.ipynb")
    run_all(page)
    expect(page.get_by_text("not attempted.")).to_have_count(4)
    first, second = page.locator("summary").nth(0), page.locator("summary").nth(1)
    expect(second).to_have_text("Hint 2")
    expect(second).to_be_hidden()
    first.click()
    expect(second).to_be_visible()
    expect(page.locator("details p", has_text="Use one loop over epochs")).to_be_hidden()
