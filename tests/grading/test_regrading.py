"""An instructor's whole round: grade, mark the written answers in a spreadsheet, and grade again."""

import csv
import shutil

import pytest

from classifierlab.course.grading.marking import Marker
from classifierlab.course.grading.written import WrittenSheet
from classroom import MEANS, MEDIANS, TEMPLATE, grade, hand_in, notebook, read_rows

FIRST, SECOND = "première_101_1_a.ipynb", "second_LATE_102_2_a.ipynb"
WORKS = {FIRST: notebook(answer='- Medians, "mostly";\nbecause.'), SECOND: notebook(MEANS, answer="Means.")}


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    marks = grade(hand_in(folder / "class.zip", WORKS), folder / "out")
    assert [(row["status"], row["total"]) for row in marks.values()] == [
        ("provisional", "7"),
        ("provisional", "3"),
    ]
    return folder


@pytest.fixture
def out(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "run") / "out"


@pytest.fixture
def runs(monkeypatch):
    """The code of each notebook that is run, among which are the assignment's own solutions."""
    seen, mark = [], Marker.mark
    monkeypatch.setattr(
        Marker,
        "mark",
        lambda self, cells, modules, **how: seen.append(cells) or mark(self, cells, modules, **how),
    )
    return seen


def enter_marks(out, *marks, **columns):
    """As a European spreadsheet saves it, sorted another way, and with a column of the marker's own."""
    rows = [
        row | {"mark": mark, "comment": "Well put", "Marker": "B"} | columns
        for row, mark in zip(read_rows(out / "written-answers.csv"), marks)
    ]
    with (out / "written-answers.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([rows[0], *(row.values() for row in reversed(rows))])


def test_written_marks_reach_the_totals_the_feedback_and_the_gradebook(out, runs):
    seed = (out / "secret-seed.txt").read_text()
    book = (
        hand_in(out.parent, {"book.csv": "Student,ID,Template (5)\nPremière,101,\nSecond,102,\n"})
        / "book.csv"
    )
    enter_marks(out, "2,5", "")
    for _ in range(2):
        marks = grade(out.parent / "class.zip", out, "--gradebook", book)
        assert [(row["status"], row["total"]) for row in marks.values()] == [
            ("graded", "9.5"),
            ("provisional", "3"),
        ]
    assert [row["Template (5)"] for row in read_rows(out / "gradebook-filled.csv")] == ["9.5", ""]
    assert "Not final: second_102" in (out / "gradebook-report.txt").read_text(encoding="utf-8")
    assert "Well put" in (out / "feedback" / "première_101.html").read_text(encoding="utf-8")
    assert [row["Marker"] for row in read_rows(out / "written-answers.csv", ";")] == ["B", "B"]
    assert (out / "secret-seed.txt").read_text() == seed
    assert list(out.rglob("*-edited-*")) == []
    assert len(runs) == 2  # no student's code was run again


def test_a_changed_answer_is_marked_anew_and_an_absent_student_keeps_their_row(out):
    enter_marks(out, "3", "1")
    marks = grade(hand_in(out.parent / "later", {SECOND: notebook(answer="Medians after all.")}), out)
    assert (marks["second_102"]["status"], marks["second_102"]["total"]) == ("provisional", "7")
    rows = read_rows(out / "written-answers.csv", ";")
    assert [(row["mark"], row["earlier_mark"]) for row in rows] == [("3", ""), ("", "1")]


@pytest.mark.parametrize(
    ("mark", "columns", "words"),
    [("02. Mai", {}, "not a number"), ("-1", {}, "not a number"), ("1", {"key": ""}, "key is missing")],
)
def test_a_spoilt_sheet_is_refused(out, mark, columns, words):
    enter_marks(out, mark, "1", **columns)
    with pytest.raises(ValueError, match=words):
        WrittenSheet(out / "written-answers.csv")


def test_a_mark_above_the_maximum_is_refused_and_the_sheet_is_left_alone(out, capsys):
    enter_marks(out, "25", "1")
    before = (out / "written-answers.csv").read_bytes()
    assert grade(out.parent / "class.zip", out) is None
    assert "première_101 has 25" in capsys.readouterr().err
    assert (out / "written-answers.csv").read_bytes() == before


@pytest.mark.parametrize("name", ["marks.csv", "mark-scheme.txt", "feedback/second_102.html"])
def test_an_edited_file_is_not_lost(out, name):
    file = out / name
    file.write_bytes(edited := file.read_bytes() + b"by hand,graded,5\r\n")
    assert len(grade(out.parent / "class.zip", out)) == 2
    assert list(out.rglob("*-edited-*")) == [copy := file.with_stem(f"{file.stem}-edited-1")]
    assert copy.read_bytes() == edited != file.read_bytes()


@pytest.mark.parametrize(
    ("old", "new"), [("Means.", "Means. (Ask why.)"), ("question;", "Marked by B\nquestion;")]
)
def test_remarks_that_the_sheet_has_no_place_for_are_not_lost(out, old, new):
    enter_marks(out, "3", "1")
    sheet = out / "written-answers.csv"
    sheet.write_bytes(edited := sheet.read_bytes().replace(old.encode(), new.encode()))
    assert grade(out.parent / "class.zip", out)["second_102"]["total"] == "4"
    assert (out / "written-answers-edited-1.csv").read_bytes() == edited


def test_a_zero_for_a_blank_does_not_stand_for_an_answer_that_turns_up(tmp_path):
    folder = hand_in(tmp_path / "class", {"a/a.ipynb": notebook(), "b/b.ipynb": notebook()})
    grade(folder, tmp_path / "out")
    enter_marks(tmp_path / "out", "0", "2")
    marks = grade(hand_in(folder, {"a/answer.pdf": "%PDF", "b/answer.pdf": "%PDF"}), tmp_path / "out")
    assert [(row["status"], row["total"]) for row in marks.values()] == [
        ("provisional", "7"),
        ("graded", "9"),
    ]


def test_a_changed_module_is_run_again(tmp_path):
    work = notebook("return centres(X, y)", before=["from helpers import centres"])
    for body, earned in [(MEANS, "0"), (MEDIANS, "4")]:
        module = f"import numpy as np\ndef centres(X, y):\n    {body}"
        folder = hand_in(tmp_path / "class", {"a/a.ipynb": work, "a/helpers.py": module, "b.ipynb": ""})
        assert grade(folder, tmp_path / "out")["a"]["class_medians"] == earned


def test_an_interrupted_run_resumes(first_run, tmp_path, monkeypatch, runs):
    mark = Marker.mark

    def interrupt_the_second(self, cells, modules, **how):
        if len(runs) == 2:
            raise KeyboardInterrupt
        return mark(self, cells, modules, **how)

    with monkeypatch.context() as patch:
        patch.setattr(Marker, "mark", interrupt_the_second)
        assert grade(first_run / "class.zip", tmp_path, "--jobs", 1) is None
    runs.clear()
    assert [row["total"] for row in grade(first_run / "class.zip", tmp_path).values()] == ["7", "3"]
    assert len(runs) == 2 and MEANS in "".join(runs[1])
    assert (tmp_path / "secret-seed.txt").read_text() != (first_run / "out" / "secret-seed.txt").read_text()


def edited_template(tmp_path, old, new):
    text = (TEMPLATE / "template.ipynb").read_text(encoding="utf-8")
    assert old in text
    return hand_in(tmp_path / "template", {"template.ipynb": text.replace(old, new)})


def test_changed_checks_are_run_again(out, tmp_path):
    assignment = edited_template(tmp_path, "rng.choice([4, 6], 2)", "rng.choice([2], 2)")
    assert grade(out.parent / "class.zip", out, assignment=assignment)["second_102"]["total"] == "4"


def test_nothing_is_marked_if_the_assignments_own_solution_fails(out, tmp_path, capsys):
    assignment = edited_template(tmp_path, "np.median(X", "np.mean(X")
    assert grade(out.parent / "class.zip", out, assignment=assignment) is None
    assert "own solution to class_medians" in capsys.readouterr().err


def test_code_is_run_again_when_a_data_file_changes(out, tmp_path, runs):
    source = shutil.copytree(TEMPLATE, tmp_path / "template")
    assert grade(out.parent / "class.zip", out, assignment=source) and len(runs) == 1
    assert grade(out.parent / "class.zip", out, assignment=hand_in(source, {"hidden/rows.csv": "1"}))
    assert len(runs) == 2 + len(WORKS)
