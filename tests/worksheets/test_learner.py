import re

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import classifierlab as cl
from classifierlab.course.worksheets.sheet import KINDS, draw
from classifierlab.material import material


def as_typed(answers):
    """Rounded to two decimals, and with words in capitals."""
    return {
        part: np.char.upper(answer).tolist() if np.array(answer).dtype.kind == "U" else np.round(answer, 2)
        for part, answer in answers.items()
    }


@pytest.mark.parametrize("kind", KINDS)
def test_right_answers_pass_and_each_usual_mistake_is_named(kind):
    for seed in range(5):
        sheet, problem = cl.worksheet(seed, " STUDENT  1"), draw(kind, str(seed), "Student 1")
        assert sheet.check(kind, **as_typed(problem.answers)).headline == f"✓ {kind}: right."
        assert len(problem.mistakes) >= 3
        for advice, wrong in problem.mistakes.items():
            said = sheet.check(kind, **wrong)
            assert (said.headline, said.advice) == (f"✗ {kind}: not yet.", f"Likely cause: {advice}")


def test_some_answers_can_be_checked_before_the_rest():
    sheet, answers = cl.worksheet(1, "A"), draw("knn", 1, "A").answers
    said = sheet.check("knn", neighbours=", ".join(answers["neighbours"]).lower(), votes=...)
    assert said.headline == "✓ knn: right so far."
    assert said.details == {"still to do": "uniform, votes, weighted"}
    said = sheet.check("knn", uniform=answers["uniform"], votes=[9, 9])
    assert said.details["look again at"] == "votes" and said.advice is None


@pytest.mark.parametrize(
    ("answers", "advice"),
    [({"weights": [1, 2]}, "list of 7"), ({"error": "0,3"}, "needs numbers"), ({"alpha": [1]}, "numbers")],
)
def test_an_answer_in_the_wrong_form_is_explained(answers, advice):
    assert advice in cl.worksheet().check("adaboost", **answers).advice


def test_unknown_names_are_answered_with_the_known_ones():
    with pytest.raises(ValueError, match="perceptron, winnow"):
        cl.worksheet().problem("svm")
    with pytest.raises(ValueError, match="asks for scores, weights, not w"):
        cl.worksheet().check("perceptron", w=[1, 2, 3])


def test_the_key_shows_the_steps_that_the_problem_does_not():
    sheet = cl.worksheet()
    assert "Right by chance" in sheet.key("kappa")._repr_html_()
    assert "Right by chance" not in sheet.problem("kappa")._repr_html_()


def test_the_notebook_runs_untouched_and_asks_for_every_answer(tmp_path):
    notebook = nbformat.read(material("exercises", "worksheets.ipynb"), 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [cell for cell in notebook.cells if cell.get("outputs")]
    for kind, problem, check in zip(KINDS, shown[::2], shown[1::2], strict=True):
        asked = re.findall("<code>(.*)</code>", problem.outputs[0].data["text/html"])
        assert asked == re.findall(r"(\w+)=\.\.\.", check.source)
        assert check.outputs[0].data["text/plain"] == f"{kind}: not attempted."
