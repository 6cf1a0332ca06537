"""adjustments.csv and the late policy, through the command."""

import shutil

import pytest

from classifierlab.course.grading.late import LatePolicy, days_late
from classifierlab.course.grading.marking import Marker
from classroom import MEANS, grade, hand_in, notebook, read_rows

CANVAS = {
    "class/titblue_101_1_a.ipynb": notebook(),
    "class/kitered_LATE_102_2_a.ipynb": notebook(MEANS),
    "class/owlbarn_103_3_a.ipynb": "{",
    "class/knotred_104_4_a.ipynb": notebook(nearest="import absent_module"),
    "book.csv": 'Student,ID,SIS Login ID,Template (9)\n"Tit, Blue",101,bt,\n"Kite, Red",102,rk,\n'
    '"Owl, Barn",103,bo,\n"Knot, Red",104,kn,\n"Wren, Marsh",105,mw,\n"Tit, Blue",106,bt2,\n',
}
MOODLE = {
    "class/Team Red_8_assignsubmission_file/a.ipynb": notebook(),
    "class/Team Blue_20_assignsubmission_file/a.ipynb": notebook(MEANS),
    "book.csv": """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 7,Blue Tit,Submitted for grading,Team Blue,,100
Participant 8,Red Kite,Submitted for grading - 2 days 1 hour late,Team Red,,100
Participant 9,Red Knot,Submitted for grading - 2 days 1 hour late,Team Red,,100
""",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    for name, files in [("canvas", CANVAS), ("moodle", MOODLE)]:
        assert grade(hand_in(folder / name, files) / "class", folder / name / "out")
    return folder


class Term:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def grade(self, *lines, options=(), book=True):
        """The status and total of each student, after these lines are put under the header."""
        if lines:
            hand_in(self.out, {"adjustments.csv": "\n".join(["student,task,points,reason", *lines])})
        gradebook = ["--gradebook", self.folder / "book.csv"] * book
        self.rows = grade(self.folder / "class", self.out, *gradebook, *options)
        return self.rows and {who: (row["status"], row["total"]) for who, row in self.rows.items()}

    def column(self, name):
        return [row[name] for row in read_rows(self.out / "gradebook-filled.csv")]

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8")

    def files(self):
        return {file: file.read_bytes() for file in self.out.rglob("*") if file.is_file()}


@pytest.fixture
def canvas(marked, tmp_path):
    return Term(shutil.copytree(marked / "canvas", tmp_path / "term"))


@pytest.fixture
def moodle(marked, tmp_path):
    return Term(shutil.copytree(marked / "moodle", tmp_path / "term"))


def test_adjustments_reach_every_file_and_run_nobodys_code(canvas, monkeypatch):
    runs, mark = [], Marker.mark
    monkeypatch.setattr(
        Marker,
        "mark",
        lambda self, cells, modules, **how: runs.append(cells) or mark(self, cells, modules, **how),
    )
    lines = [
        "Red Kite,Class medians,2.5,=1+1 <b>is</b> close",
        "titblue_101,extra,4,Found a fault",
        "bo,total,6,Marked from a printout",
        "104,class_medians,4,Read by eye",
        "104,nearest,1,Read by eye",
        "Marsh Wren,total,0,Nothing came",
    ]
    assert canvas.grade(*lines) == {
        "kitered_102": ("graded", "5.5"),
        "knotred_104": ("graded", "5"),
        "owlbarn_103": ("graded", "6"),
        "titblue_101": ("graded", "11"),
        "Wren, Marsh_105": ("graded", "0"),
    }
    assert canvas.column("Template (9)") == ["11", "5.5", "6", "5", "0", ""]
    assert canvas.rows["kitered_102"]["class_medians"] == "2.5"
    assert "set to 2.5, in place of 0 (=1+1 <b>is</b> close)" in canvas.rows["kitered_102"]["notes"]
    for name in ["feedback/kitered_102.html", "class-report.html"]:
        assert "=1+1 &lt;b&gt;is&lt;/b&gt; close" in canvas.text(name)
    assert "close" not in canvas.text("feedback/titblue_101.html")
    assert "Median <b>5.5 of 10" in canvas.text("class-report.html")
    before = canvas.files()
    assert canvas.grade() and canvas.files() == before
    assert len(runs) == 2 and all("BEGIN SOLUTION" in cells[0] for cells in runs)


def test_a_line_for_one_student_wins_over_one_for_everyone(canvas):
    totals = canvas.grade("102,class_medians,1,Copied the example", "Everyone,class_medians,4,Badly worded")
    assert [totals["kitered_102"], totals["titblue_101"]] == [("graded", "4"), ("graded", "7")]
    assert totals["owlbarn_103"] == ("review", "") and len(totals) == 4
    assert "no points yet for nearest, means_or_medians" in canvas.rows["owlbarn_103"]["notes"]


def test_every_faulty_line_is_named_and_nothing_is_written(canvas, capsys):
    faults = {
        "Coal Tit,nearest,1,x": "'Coal Tit' matches nobody",
        "Blue Tit,nearest,1,x": "more than one: Tit, Blue_106, titblue_101",
        ",nearest,1,x": "matches nobody",
        "101,furthest,1,x": "not one of: class_medians",
        "101,nearest,4,x": "from 0 to 3, not 4",
        "101,nearest,-1,x": "from 0 to 3, not -1",
        "101,nearest,+1,x": "not a plain number",
        "101,extra,-11,x": "from -10 to 10",
        "101,nearest,,x": "not a plain number",
        "101,nearest,1,": "needs a reason",
        "rk,nearest,2,x": "line 2 gives nearest another number",
        "kitered_102,total,2,x": "line 2 would do nothing",
    }
    before = canvas.files()
    assert canvas.grade("102,nearest,1,x", *faults, options=["--late", "5%"]) is None
    said = capsys.readouterr().err.splitlines()[1:]
    for number, (line, words) in enumerate(zip(said, faults.values(), strict=True), 3):
        assert f"line {number} " in line and words in line
    assert canvas.files() | {canvas.out / "adjustments.csv": b"student,task,points,reason\r\n"} == before


def test_the_file_reads_as_a_spreadsheet_saves_it(canvas):
    text = '\ufeffAppeals\r\n\r\nReason;Student;Task;Points;By\r\n"Yes;\nagreed"'
    text += "; TITBLUE_101 ;Extra;−1,5;B\r\n;;;;\r\n"
    hand_in(canvas.out, {"adjustments.csv": text})
    assert canvas.grade()["titblue_101"] == ("graded", "5.5")


def test_a_file_of_another_kind_is_not_passed_over(canvas, capsys):
    hand_in(canvas.out, {"adjustments.xlsx": "PK"})
    assert canvas.grade() is None and "adjustments.xlsx is not read" in capsys.readouterr().err


def test_an_adjustment_holds_for_new_work_and_says_so_until_it_is_confirmed(canvas, capsys):
    canvas.grade("102,class_medians,2,Half right")
    hand_in(canvas.folder, {"class/kitered_LATE_102_2_a.ipynb": notebook()})
    assert canvas.grade()["kitered_102"] == ("graded", "5")
    assert "kitered_102 is newer than adjustments.csv, line 2" in capsys.readouterr().out
    assert "The work has changed" in canvas.rows["kitered_102"]["notes"]
    canvas.grade("102,class_medians,2,Only the first try counts")
    assert "The work has changed" not in canvas.rows["kitered_102"]["notes"]


def test_the_late_policy_is_remembered_and_canvas_days_are_never_guessed(canvas):
    assert canvas.grade(options=["--late", "10%"])["kitered_102"] == ("graded", "2")
    assert canvas.grade()["kitered_102"] == ("graded", "2")
    assert "1 point taken off for lateness" in canvas.text("feedback/kitered_102.html")
    assert canvas.grade("102,extension,1,Ill")["kitered_102"] == ("provisional", "3")
    assert canvas.grade("", options=["--late", "5%/day"])["kitered_102"] == ("provisional", "3")
    assert canvas.column("Template (9)")[:2] == ["7", ""]
    assert canvas.grade("102,days late,2.2,SpeedGrader")["kitered_102"] == ("graded", "1.5")
    assert canvas.grade("102,days late,30,SpeedGrader")["kitered_102"] == ("graded", "0")
    assert canvas.grade("", options=["--late", "none"])["kitered_102"] == ("graded", "3")
    assert canvas.grade(options=["--late", "10"]) is None


def test_moodles_days_need_its_worksheet(moodle, capsys):
    assert moodle.grade(options=["--late", "10%/day"])["Team Red_8"] == ("graded", "4")
    assert moodle.grade(book=False) is None and "--gradebook" in capsys.readouterr().err
    moodle.grade("Red Knot,extension,2,Ill")
    assert moodle.column("Grade") == ["30", "40", "60"]


def test_a_group_and_one_of_its_members(moodle, capsys):
    moodle.grade("team red,extra,4,A fine plot", "Red Knot,total,1,A private matter", "Blue Tit,extra,1,Neat")
    assert moodle.column("Grade") == ["40", "100", "10"]
    assert "Capped: Team Red_8 (Red Kite) has 110" in moodle.text("gradebook-report.txt")
    assert "private" in moodle.text("feedback/Red Knot_9.html")
    assert "private" not in moodle.text("feedback/Team Red_8.html")
    assert "Return by hand: feedback/Red Knot_9.html" in capsys.readouterr().out
    assert moodle.grade("8,extra,1,The group or the participant") is None


@pytest.mark.parametrize(
    "status, cost",
    [
        ("Submitted for grading", 0),
        ("No submission - Assignment is overdue by: 3 days", 0),
        ("Submitted for grading - 12 secs late", 5),
        ("Submitted for grading - 1 day late - Extension granted until: 3 May", 5),
        ("Submitted for grading - 6 days 2 hours late - Graded", 35),
        ("Submitted for grading - 1 year 2 days late", 50),
    ],
)
def test_each_day_that_has_begun_costs(status, cost):
    assert LatePolicy(10, daily=True).cost(days_late(status), 50) == cost
