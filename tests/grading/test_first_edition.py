"""Assignments, handouts and marks folders that the released commit made grade as they did there."""

import csv
import json
import shutil

import pytest

import released
from classifierlab.course.grading.assignment import read_assignment, student_text
from classifierlab.course.grading.notebooks import notebook_cells, written_answers
from classifierlab.course.grading.release import student_copy
from classifierlab.material import material
from classroom import HAS_SANDBOX, LAST_NEAREST, MEANS, cell, grade, hand_in, notebook, read_rows

OPTIONS = [] if HAS_SANDBOX else ["--no-sandbox"]
NAMES = ["ensembles", "evaluation", "linear", "symbolic", "template", "trees"]
VERDICTS = """
import json, sys
from pathlib import Path
from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.release import student_copy

found = {}
for folder in sorted(Path(sys.argv[1]).glob("*/")):
    assignment = read_assignment(folder)
    found[folder.name] = [[cell.source for cell in student_copy(assignment).cells]]
    for task in assignment.tasks:
        hidden = task.hidden(7)
        found[folder.name] += [task.earned(hidden.judge(hidden.outcomes(wrong))) for wrong in task.mistakes]
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def verdicts():
    return json.loads(released.python("-c", VERDICTS, released.checkout() / "exercises/graded"))


@pytest.mark.parametrize("name", NAMES)
def test_an_assignment_gives_the_same_handout_and_the_same_partial_credit(verdicts, name):
    assignment = read_assignment(released.checkout() / "exercises/graded" / name)
    handout, *credit = verdicts[name]
    assert [each.source for each in student_copy(assignment).cells] == handout
    pairs = [(task, task.hidden(7)) for task in assignment.tasks]
    earned = [task.earned(it.judge(it.outcomes(wrong))) for task, it in pairs for wrong in task.mistakes]
    assert earned == credit


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("answer", ["", "Because."])
def test_an_earlier_handout_is_read_alike_by_todays_wording(name, answer):
    old = read_assignment(released.checkout() / "exercises/graded" / name)
    today = read_assignment(material(f"exercises/graded/{name}"))
    work = student_copy(old)
    work.cells[-1].source = answer
    cells = notebook_cells(json.dumps(work).encode())
    assert (
        written_answers(cells, today) == written_answers(cells, old) == ({old.questions[0].name: answer}, "")
    )
    code = [[student_text(c) for c in each.cells if c["cell_type"] == "code"] for each in (old, today)]
    assert code[0] == code[1]


def above_the_question():
    work = notebook()
    work["cells"].insert(-2, cell("Medians resist.", "markdown"))
    return work


WORKS = {
    "titblue_101_1_a.ipynb": notebook(answer="Medians."),
    "kitered_LATE_102_2_a.ipynb": notebook(MEANS, LAST_NEAREST, answer="Means."),
    "knotred_103_3_a.ipynb": notebook(None, None),
    "owlbarn_104_4_a.ipynb": above_the_question(),
    "anon_HjKmn_5_a.ipynb": notebook(answer="No name."),
    "wren.ipynb": "{",
}
ENTERED = {"titblue_101": "3", "kitered_102": "1.5", "owlbarn_104": "2", "anon_HjKmn_5_a": "1"}


@pytest.fixture(scope="module")
def old_folder(tmp_path_factory):
    """Graded, marked by hand, and graded again by the released commit."""
    folder, source = tmp_path_factory.mktemp("old"), released.checkout() / "exercises/graded/template"
    command = ["grade", source, hand_in(folder / "class.zip", WORKS), "--out", folder / "out", *OPTIONS]
    released.run(*command)
    rows = read_rows(sheet := folder / "out/written-answers.csv")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        marked = [(row | {"mark": ENTERED.get(row["student"], "")}).values() for row in rows]
        csv.writer(file).writerows([rows[0], *marked])
    released.run(*command)
    return folder


def regrade(old_folder, out):
    return grade(old_folder / "class.zip", out, assignment=released.checkout() / "exercises/graded/template")


def test_a_marks_folder_gives_the_same_marks(old_folder, tmp_path):
    out = shutil.copytree(old_folder / "out", tmp_path / "out")
    before = read_rows(out / "marks.csv")
    assert [row["total"] for row in before] == ["8", "3.5", "0", "9", "10", ""]
    before[0]["student"] = "anon_HjKmn"
    for _ in range(2):
        assert list(regrade(old_folder, out).values()) == before
    assert (out / "secret-seed.txt").read_bytes() == (old_folder / "out/secret-seed.txt").read_bytes()
    assert list(out.rglob("*-edited-*")) == []


def test_edits_in_a_marks_folder_survive(old_folder, tmp_path):
    out = shutil.copytree(old_folder / "out", tmp_path / "out")
    copies = {
        "marks.csv": "marks-edited-1.csv",
        "mark-scheme.txt": "mark-scheme-edited-1.txt",
        "feedback/titblue_101.html": "feedback-earlier-1/titblue_101.html",
    }
    edited = {name: (out / name).read_bytes() + b"By hand" for name in copies}
    assert regrade(old_folder, hand_in(out, edited))
    assert {name: (out / copy).read_bytes() for name, copy in copies.items()} == edited
