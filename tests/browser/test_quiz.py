"""The quiz's script on a bare page, with a model that only keeps what it is sent."""

import pytest
from playwright.sync_api import expect

from classifierlab.course.quizzes import Quiz, read_questions
from classifierlab.material import lesson_file
from page_checks import violations

pytestmark = pytest.mark.browser

QUESTIONS = read_questions(lesson_file("exercises/quizzes", 2))
RENDER = """async ([script, values]) => {
  const quiz = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  window.sent = [];
  const model = { get: (name) => values[name], send: (message) => sent.push(message) };
  quiz.default.render({ model, el: document.querySelector("main") });
}"""


@pytest.fixture
def quiz(page):
    """With the second question answered wrongly on an earlier day."""
    page.set_content(f'<html lang="en"><title>Quiz</title><style>{Quiz._css}</style><main></main></html>')
    page.evaluate(RENDER, [str(Quiz._esm), {"questions": QUESTIONS, "earlier": {QUESTIONS[1]["id"]: False}}])
    return page.locator(".classifierlab-quiz")


def test_the_keyboard_gets_through_a_quiz_and_hears_each_result(page, quiz):
    focus, status = quiz.locator(":focus"), quiz.get_by_role("status")
    quiz.get_by_role("button", name="Question 1", exact=True).press("Enter")
    for number, question in enumerate(QUESTIONS, 1):
        expect(focus).to_contain_text(f"Question {number} of {len(QUESTIONS)}.")
        expect(status).to_be_empty()
        for option in question["options"]:
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            for place in (focus, status):
                expect(place).to_contain_text("✓ Right." if option["right"] else "✗ No.")
        if number < len(QUESTIONS):
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
    expect(quiz.get_by_role("button", name="Next question")).to_have_count(0)
    assert page.evaluate("sent") == [{"id": q["id"], "right": q["options"][0]["right"]} for q in QUESTIONS]
    assert violations(page) == []


def test_a_first_try_shows_by_a_sign_and_in_words(quiz):
    quiz.get_by_role("button", name="(0, 1, −4)").click()
    expect(quiz.get_by_role("button", name="Question 1, right at the first try")).to_have_text("1 ✓")
    expect(quiz.get_by_role("button", name="Question 2, wrong at the first try")).to_have_text("2 ✗")
    expect(quiz.locator("[aria-current=true]")).to_have_text("1 ✓")
    expect(quiz).to_contain_text("1 of 2 right at the first try")
