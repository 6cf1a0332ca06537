"""A learner's first days in real JupyterLab: home, a lesson, their library, a restart and a review."""

import json
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from classifierlab.course.gaps import read_gaps
from classifierlab.course.sources import source_of
from classifierlab.material import lesson_file
from jupyter_lab import choose, run_all, running_lab

pytestmark = pytest.mark.browser


def panel(page, name):
    return page.get_by_role("tabpanel", name=name)


def go_home(page):
    page.get_by_role("tab", name="home.ipynb").click()
    return panel(page, "home.ipynb")


def write(page, name, source):
    cell = panel(page, "02_perceptron").locator(
        ".jp-CodeCell", has=page.locator(".cm-content", has_text=f"def {name}(")
    )
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(f'{source}\n\ncl.check({name}, lesson="02")')
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def tab_prefixes(page):
    tabs = page.get_by_role("tab", name="02_perceptron.ipynb").locator(".lm-TabBar-tabLabel")
    expect(page.locator('.lm-TabBar-tab[title*="02_perceptron"]')).to_have_count(2)
    return sorted(tabs.evaluate_all("tabs => tabs.map(tab => getComputedStyle(tab, '::before').content)"))


def age(record, days):
    content = json.loads(record.read_bytes())
    for each in sum(content["tries"].values(), []):
        each["at"] = (datetime.fromisoformat(each["at"]) - timedelta(days)).isoformat()
    record.write_text(json.dumps(content))


def test_the_whole_journey(page, tmp_path):
    folder, gaps = tmp_path / "course", read_gaps(lesson_file("exercises/gaps", "02"))
    home, lesson, review = (panel(page, name) for name in ("home.ipynb", "02_perceptron", "review.ipynb"))
    page.on("dialog", lambda dialog: dialog.accept())
    with running_lab(tmp_path) as (address, token):
        page.goto(f"{address}/?token={token}")
        expect(home).to_contain_text("Begin here: 00 · Start here")
        home.get_by_role("link", name="02 · The perceptron").click()
        expect(lesson).to_contain_text("Your turn")
        expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("| Idle")
        run_all(page)
        quiz = lesson.locator(".classifierlab-quiz")
        expect(quiz).to_be_attached()
        for name, gap in gaps.items():
            expect(write(page, name, source_of(gap.solution))).to_contain_text("saved in my_classifiers/")
        expect(go_home(page)).to_contain_text("Its quiz is left")

        home.get_by_role("link", name="02 · The perceptron").first.click()
        for number in quiz.locator(".number").all():
            number.click()
            quiz.locator(".option").first.click()
        expect(quiz.locator(".score")).to_contain_text("of 9 right")
        score = quiz.locator(".score").inner_text()
        choose(page, "File", "Save Notebook")
        expect(go_home(page)).to_contain_text("Continue here: 03 · Winnow")
        home.get_by_role("link", name="practice 02", exact=True).click()
        assert tab_prefixes(page) == ['"Practice: "', "none"]
        page.goto("about:blank")

    assert source_of(gaps["learn"].solution) in (folder / "my_classifiers/perceptron.py").read_text()
    age(folder / "my_progress.json", days=1)
    missed = 9 - int(score[0])
    with running_lab(tmp_path) as (address, token):
        page.goto(f"{address}/?token={token}")
        expect(home).to_contain_text(f"Due for review: {missed} questions")
        expect(home).to_contain_text("Continue here: 03 · Winnow")
        home.get_by_role("link", name="Take a ten-minute review").click()
        expect(review).to_contain_text("With a pencil: A perceptron trace")
        review.locator(".option").first.click()
        review.get_by_role("button", name="Show the solution").click()
        expect(review.locator(".answers")).to_be_visible()
        expect(go_home(page)).to_contain_text(f"Due for review: {missed - 1} questions")
