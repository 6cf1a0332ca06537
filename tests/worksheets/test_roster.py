import pandas as pd
import pytest

from classifierlab.course.cli import main
from classifierlab.course.worksheets.roster import read_roster

CANVAS = """\
Student,ID,Section,Quiz 1 (70),Quiz 2 (71),Quiz 3 (72),Quiz 4 (73),Quiz 5 (74)
,,,Manual Posting,Manual Posting,Manual Posting,Manual Posting,Manual Posting
    Points Possible,,,5.00,5.00,5.00,5.00,5.00
"Tit, Blue",101,A,4.50,,,,
"Wren, Marsh, Jr.",102,A,,,,,
"Student, Test",103,A,,,,,
"""


def names_in(tmp_path, text, columns=()):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    return read_roster(tmp_path / "class.csv", list(columns))


@pytest.mark.parametrize(
    "names",
    [
        ["Blue Tit", "Marsh Wren, Jr.", "Red Kite"],
        ["Marsh Wren, Jr.", "Blue Tit"],
        ["Marsh Wren, III"],
        ["Tit, Blue", "Wren, Marsh", "Red Kite"],
    ],
)
@pytest.mark.parametrize("layout", ["{}", '"{}"', "{},,"])
@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_name_on_its_own_line_may_hold_a_comma(tmp_path, names, layout, heading):
    assert names_in(tmp_path, heading + "\n".join(map(layout.format, names))) == names


def test_under_one_heading_every_name_may_hold_a_comma(tmp_path):
    assert names_in(tmp_path, "Student\nTit, Blue\nWren, Marsh\n") == ["Tit, Blue", "Wren, Marsh"]


def test_the_advice_for_a_list_that_looks_like_a_table_works(tmp_path):
    with pytest.raises(ValueError, match='one name to a line below "Name"'):
        names_in(tmp_path, text := "Tit, Blue\nKite, Red\nWren, Marsh, Jr.\n")
    assert len(names_in(tmp_path, f"Name\n{text}")) == 3


def test_a_title_is_not_taken_for_the_heading_of_a_list(tmp_path):
    assert names_in(tmp_path, 'Students\n"Name","Group"\nBlue Tit,a\nRed Kite,b\n') == [
        "Blue Tit",
        "Red Kite",
    ]


@pytest.mark.parametrize(
    "text", [CANVAS, CANVAS.replace(",Manual Posting" * 4, "", 1), f"Autumn\n\n{CANVAS}Total,,,4.50\n"]
)
def test_a_canvas_export_gives_only_real_students(tmp_path, text):
    assert names_in(tmp_path, text) == ["Tit, Blue", "Wren, Marsh, Jr."]
    assert names_in(tmp_path, text, ["ID"]) == ["101", "102"]


def test_a_canvas_export_as_a_workbook_with_two_columns_of_names(tmp_path):
    rows = [["Points Possible", "", ""], ["Tit", "Blue", "101"], ["Student", "Test", "103"]]
    pd.DataFrame(rows, columns=["LastName", "FirstName", "ID"]).to_excel(tmp_path / "c.xlsx", index=False)
    assert read_roster(tmp_path / "c.xlsx", []) == ["Blue Tit"]


def test_the_command_writes_no_worksheet_for_the_test_student(tmp_path, capsys):
    names_in(tmp_path, CANVAS)
    roster = ["--roster", str(tmp_path / "class.csv")]
    assert main(["worksheet", "--out", str(tmp_path / "out"), "--kinds", "knn", *roster]) == 0
    assert "2 students, from Tit, Blue to Wren, Marsh, Jr." in capsys.readouterr().out
