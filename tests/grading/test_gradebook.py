import csv
import io

import pytest

from classifierlab.course.grading.downloads import Student
from classifierlab.course.grading.gradebook import Gradebook

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Trees homework (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Un, Élève",101,007,eleve@example.org,A,4.50,,90.00
"Name, Same",102,008,same1,A,,3.00,
"Name, Same",103,009,same2,A,,,
"Away, Long",104,010,away,A,,EX,
=1+1,105,011,sum,A,,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Élève Un,eleve@example.org,Submitted,,100.00,-,- good
Participant 12,Same Name,same@example.org,Submitted,,100.00,-,
"""
EXPORT = """\
First name,Last name,ID number,Email address,Assignment: Trees (Real),Course total (Real)
Élève,Un,007,eleve@example.org,-,-
Same,Name,008,same1@example.org,-,-
Same,Name,009,same2@example.org,-,-
"""


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))


@pytest.fixture
def fill(tmp_path):
    def filled(text, totals, column=None, encoding="utf-8"):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        content, report = Gradebook(tmp_path / "book.csv", "trees", column).fill(totals, 10)
        return content.decode("utf-8-sig"), "\n".join(report)

    return filled


def test_canvas_is_matched_by_id_and_scaled_and_nothing_else_changes(fill):
    totals = {Student("x", "Canvas", id): total for id, total in [("101", 7.25), ("102", None), ("103", 0)]}
    text, report = fill(
        CANVAS, totals | {Student("away", "Canvas", "104"): 5, Student("y", "Canvas", "9"): 1}
    )
    wanted = rows_of(CANVAS)
    wanted[3][6], wanted[5][6], wanted[7][0] = "14.5", "0", "'=1+1"
    assert rows_of(text) == wanted
    for words in [
        "2 of 5",
        "from 10 to 20",
        "Unmatched: y_9",
        "Not final: x_102",
        "Excused",
        "No submission: =",
    ]:
        assert words in report


@pytest.mark.parametrize("name", ["Eleve_Un", "un-élève", "007", "eleve", "ELEVE@example.org"])
def test_a_plain_file_is_matched_by_name_number_or_login(fill, name):
    assert rows_of(fill(CANVAS, {Student(name): 5})[0])[3][6] == "10"


def test_repeated_students_are_listed_and_not_filled_in(fill):
    text, report = fill(CANVAS, {Student("Same Name"): 1, Student("007"): 2, Student("eleve"): 3})
    assert rows_of(text)[:7] == rows_of(CANVAS)[:7]
    assert report.count("Repeated:") == 3


def resaved(text):
    rows = [[cell.replace(".", ",") if cell[:1].isdigit() else cell for cell in row] for row in rows_of(text)]
    csv.writer(buffer := io.StringIO(), delimiter=";").writerows([["Autumn term"], *rows, [""] * 8])
    return "\ufeff" + buffer.getvalue()


def test_canvas_keeps_semicolons_and_decimal_commas(fill):
    text, _ = fill(resaved(CANVAS), {Student("x", "Canvas", "101"): 7.25})
    assert rows_of(text, ";")[3][5:] == ["4,50", "14,5", "90,00"]


@pytest.mark.parametrize("save", [str, resaved])
def test_moodles_worksheet_goes_back_with_commas(fill, save):
    rows = rows_of(fill(save(WORKSHEET), {Student("Participant", "Moodle", "11"): 7.25})[0])
    assert [row[4] for row in rows] == ["Grade", "72.5", ""]
    assert rows[1][6:] == ["-", "- good"]


def test_moodles_export_is_matched_by_name(fill):
    text, report = fill(
        EXPORT, {Student("Eleve Un", "Moodle", "8"): 7, Student("Same Name", "Moodle", "9"): 1}
    )
    assert [row[4] for row in rows_of(text)[1:]] == ["7", "-", "-"]
    assert "Repeated: Same Name_9" in report


def test_the_column_can_be_named(fill):
    assert rows_of(fill(CANVAS, {Student("007"): 5}, column="quiz")[0])[3][5:7] == ["2.5", ""]


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        (CANVAS.replace("Quiz", "Trees quiz"), "utf-8", "--column: Trees quiz"),
        (CANVAS.replace("Trees", "Week 3"), "utf-8", "--column"),
        (CANVAS.replace("4.50", "4,50"), "utf-8", "Line 4 has more cells"),
        (WORKSHEET.replace("100.00", "n/a"), "utf-8", "line 2: the maximum"),
        (CANVAS, "cp1252", "CSV UTF-8"),
        ("a,b\n1,2\n", "utf-8", "Canvas gradebook"),
    ],
)
def test_what_is_unclear_is_refused(fill, text, encoding, words):
    with pytest.raises(ValueError, match=words):
        fill(text, {}, encoding=encoding)
