"""Group work and a gradebook, through the command."""

from classroom import MEANS, grade, hand_in, notebook, read_rows

WORKSHEET = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 7,Blue Tit,Submitted for grading,Team Blue,{},100.00
Participant 8,Red Kite,Submitted for grading - 2 hours late,Team Red,,100.00
Participant 9,Red Knot,Submitted for grading - 2 hours late,Team Red,61.60,100.00
"""


def test_a_moodle_round_with_groups_a_correction_and_a_mark_by_hand(tmp_path):
    def filled(blues_work, blues_cell, *options):
        files = {
            "class/Team Red_7_assignsubmission_file/a.ipynb": notebook(),
            "class/Team Blue_8_assignsubmission_file/a.ipynb": blues_work,
            "book.csv": WORKSHEET.format(blues_cell),
        }
        hand_in(tmp_path, files)
        marks = grade(tmp_path / "class", tmp_path / "out", "--gradebook", tmp_path / "book.csv", *options)
        assert "2 hours late" in marks["Team Red_7"]["notes"] and not marks["Team Blue_8"]["notes"]
        return [row["Grade"] for row in read_rows(tmp_path / "out/gradebook-filled.csv")]

    assert filled(notebook(MEANS), "") == ["30", "70", "61.60"]
    assert filled(notebook(), "30.00") == ["70", "70", "61.60"]
    assert "Kept: Team Red_7 (Red Knot) has 61.60" in (tmp_path / "out/gradebook-report.txt").read_text()
    (tmp_path / "out/gradebook-filled.csv").write_text("By hand")
    assert filled(notebook(), "70.00", "--replace-marks") == ["70.00", "70", "70"]
    assert (tmp_path / "out/gradebook-filled-edited-1.csv").read_text() == "By hand"


def test_canvas_groups_are_filled_in_from_their_list(tmp_path):
    files = {
        "class/team_2_103_502_a.ipynb": notebook(),
        "book.csv": "Student,ID,Template (9)\nBlue Tit,2,\nRed Kite,103,\nRed Knot,104,\n",
        "groups.csv": "canvas_user_id,group_name\n103,team_2\n104,team_2\n",
    }
    options = ["--gradebook", hand_in(tmp_path, files) / "book.csv", "--groups", tmp_path / "groups.csv"]
    assert grade(tmp_path / "class", tmp_path / "out", *options)
    assert [row["Template (9)"] for row in read_rows(tmp_path / "out/gradebook-filled.csv")] == ["", "7", "7"]
