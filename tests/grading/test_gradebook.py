import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifierlab.course.grading.gradebook import Gradebook
from classifierlab.course.grading.matching import Person, match_all
from classifierlab.course.grading.names import Student, read_name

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
    """Fills in a gradebook, and remembers what it wrote. A student may be given as the name of their file."""
    written = {}

    def filled(text, totals, column=None, encoding="utf-8", groups=None, replace=False):
        (tmp_path / "book.csv").write_bytes(text.encode(encoding))
        (tmp_path / "groups.csv").write_bytes((groups or "").encode())
        book = Gradebook(tmp_path / "book.csv", "trees", column, groups and tmp_path / "groups.csv")
        totals = {read_name(who).student if isinstance(who, str) else who: totals[who] for who in totals}
        result = book.fill(book.match(totals), totals, 10, written, replace)
        written.update(result.written)
        return result.content.decode("utf-8-sig"), "\n".join(result.report)

    return filled


def test_canvas_is_matched_by_id_and_scaled_and_nothing_else_changes(fill):
    totals = {"unélève_101_1_a.py": 7.25, "namesame_102_2_a.py": None, "namesame_103_3_a.py": 0}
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
        "Not final: namesame_102",
        "Excused",
        "No matched submission: =",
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
    text, _ = fill(resaved(CANVAS), {"uneleve_101_1_a.py": 7.25})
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
    assert rows_of(fill(CANVAS, {Student("007"): 5}, column="quiz", replace=True)[0])[3][5:7] == ["2.5", ""]


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        (CANVAS.replace("Quiz", "Trees quiz"), "utf-8", "--column: Trees quiz"),
        (CANVAS.replace("Trees", "Week 3"), "utf-8", "--column"),
        (CANVAS.replace("4.50", "4,50"), "utf-8", "Line 4 has more cells"),
        (WORKSHEET.replace("100.00", "n/a"), "utf-8", "line 2: the maximum"),
        (CANVAS.replace("Trees homework", "Quiz 2: trees and rules"), "utf-8", "--column"),
        (EXPORT.replace("Assignment:", "Quiz:"), "utf-8", "--column"),
        (WORKSHEET.replace("Maximum Grade", "Scale"), "utf-8", "on a scale"),
        (CANVAS, "cp1252", "CSV UTF-8"),
        ("a,b\n1,2\n", "utf-8", "Canvas gradebook"),
    ],
)
def test_what_is_unclear_is_refused(fill, text, encoding, words):
    with pytest.raises(ValueError, match=words):
        fill(text, {}, encoding=encoding)


def marks_in(text, column):
    return [row[column] for row in csv.DictReader(io.StringIO(text))]


@pytest.mark.parametrize("title", ["Trees", "HW3: trees", "Assignment 2 - Trees"])
def test_a_title_that_only_numbers_the_assignment_is_found(fill, title):
    assert rows_of(fill(CANVAS.replace("Trees homework", title), {Student("007"): 5})[0])[3][6] == "10"


def test_a_columns_id_is_no_part_of_its_title(fill):
    with pytest.raises(ValueError, match="Cannot tell which column"):
        fill(CANVAS, {}, column="homework 71")


def test_only_the_graders_own_marks_are_replaced_unasked(fill):
    def cell_after(present, total, **options):
        book = WORKSHEET.replace("Submitted,,", f"Submitted,{present},", 1)
        text, report = fill(book, {"Élève Un_11_assignsubmission_file": total}, **options)
        return marks_in(text, "Grade")[0], report

    cell, report = cell_after("61.60", 8.8)
    assert (
        cell == "61.60" and "Kept: Élève Un_11 has 61.60, and would get 88" in report and "0 of 2" in report
    )
    assert cell_after("0.00", 8.8)[0] == "0.00"
    assert cell_after("61.60", 6.16)[0] == "61.60"  # agreeing with a mark does not make it the grader's
    assert cell_after("61.60", 8.8)[0] == "61.60"
    assert cell_after("", 8.8)[0] == "88"
    assert cell_after("88.00", 9)[0] == "90"
    assert cell_after("88.00", 9.5)[0] == "95"  # the 90 was never uploaded
    cell, report = cell_after("61.60", 8.8, replace=True)
    assert cell == "88" and "Replaced: Élève Un_11 had 61.60" in report


def test_a_mark_written_for_one_student_does_not_free_anothers(fill):
    fill(CANVAS, {Student("007"): 1.5})
    assert rows_of(fill(CANVAS, {Student("008"): 9})[0])[4][6] == "3.00"


def test_closed_cells_stay_closed(fill):
    text, report = fill(CANVAS.replace("3.00", "N/A"), {Student("008"): 9, Student("010"): 9}, replace=True)
    assert [row[6] for row in rows_of(text)[4:7]] == ["N/A", "", "EX"] and "Closed: 008" in report
    locked = "Identifier,Grade,Grade can be changed\nParticipant 1,,No\nParticipant 2,,Yes\n"
    totals = {Student("Participant", "Moodle", id): 5 for id in "12"}
    assert marks_in(fill(locked, totals)[0], "Grade") == ["", "5"]


TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 7,Blue Tit,Submitted for grading,Team Blue,,10.00
Participant 8,Red Kite,Submitted for grading - 6 days 2 hours late,Team Red,,10.00
Participant 9,Red Knot,Submitted for grading - 6 days 2 hours late,Team Red,,10.00
Participant 10,Marsh Wren,Draft (not submitted),Q&A_2,,10.00
Participant 11,Barn Owl,Submitted for grading,Default group,,10.00
"""


def folders(**totals):
    return {f"{name}_assignsubmission_file": total for name, total in totals.items()}


def test_every_member_of_a_moodle_group_gets_their_own_groups_mark(fill):
    text, report = fill(
        TEAMS, folders(**{"Team Red_7": 9, "Team Blue_8": 4, "Qamp;A 2_9": 2, "Default group": 1})
    )
    assert marks_in(text, "Grade") == ["4", "9", "9", "2", ""]
    assert "No group: " in report and report.count("6 days 2 hours late") == 2 and "Draft" in report


def test_a_moodle_group_goes_to_nobody_without_the_group_column(fill):
    text, report = fill(TEAMS.replace("Group", "Other"), folders(**{"Team Red_7": 9}))
    assert set(marks_in(text, "Grade")) == {""} and "needs its Group column" in report


def test_groups_whose_names_differ_only_in_signs_are_not_confused(fill):
    book = TEAMS.replace("Team Blue", "A+").replace("Team Red", "A-")
    assert marks_in(fill(book, folders(**{"A+_1": 9, "A-_2": 4}))[0], "Grade")[:3] == ["9", "4", "4"]
    assert set(marks_in(fill(book, folders(A_1=9))[0], "Grade")) == {""}


def test_older_moodles_give_each_member_a_folder(fill):
    assert marks_in(fill(TEAMS, folders(**{"Team Red-Red Kite_8": 9}))[0], "Grade") == ["", "9", "", "", ""]


CLASS = 'Student,ID,Trees (9)\n"Tit, Blue",2,\n"Kite, Red",103,\n"Knot, Red",104,\n"Owl, Barn",105,\n'
GROUPS = "name,canvas_user_id,group_name\nTit,2,\nKite,103,team_2\nKnot,104,team_2\nOwl,105,Solo\n"


@pytest.mark.parametrize(
    ("file", "groups", "wanted", "words"),
    [
        ("anon_HjKmn_105_01_x.ipynb", None, "----", "Anonymous"),
        ("anon_12345_105_1_x.ipynb", None, "----", "Anonymous"),
        ("team_2_103_502_x.ipynb", None, "----", "--groups"),
        ("team2_103_502_x.ipynb", None, "----", "--groups"),
        ("team_2_103_502_x.ipynb", GROUPS, "-77-", "2 of 4"),
        ("team_2_LATE_104_502_x.ipynb", GROUPS, "-77-", "2 of 4"),
        ("team2_105_502_x.ipynb", GROUPS, "----", "Other name"),
        ("kitered_103_502_x.ipynb", GROUPS, "-7--", "No submission: Knot"),
        ("owlbarn_105_103_01_x.ipynb", None, "---7", "1 of 4"),
    ],
)
def test_canvas_groups_and_anonymous_work(fill, file, groups, wanted, words):
    text, report = fill(CLASS, {file: 7}, groups=groups)
    assert "".join(mark or "-" for mark in marks_in(text, "Trees (9)")) == wanted
    assert words in report


def test_a_student_in_two_groups_is_refused(fill):
    with pytest.raises(ValueError, match=r"line 6: .* two groups"):
        fill(CLASS, {}, groups=GROUPS + "Owl,105,team_2\n")


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=8), st.permutations(range(8)))
def test_a_groups_number_never_decides_who_gets_its_mark(teams, numbers):
    people = [Person(id, str(id), f"Bird {id}", (), f"Team {team}") for id, team in enumerate(teams)]
    students = [Student(f"Team {team}", "Moodle", str(numbers[team])) for team in range(4)]
    for student, match in match_all(students, people, "Moodle").items():
        assert match.people == [person for person in people if person.group == student.name]


def test_a_mark_written_in_one_column_does_not_free_another(fill):
    fill(CANVAS, {Student("007"): 2.25})
    assert rows_of(fill(CANVAS, {Student("007"): 5}, column="quiz")[0])[3][5] == "4.50"


def test_a_name_from_another_system_is_not_taken_for_a_login(fill):
    text, report = fill(EXPORT, {Student("007", "Moodle", "3"): 7})
    assert rows_of(text) == rows_of(EXPORT) and "Unmatched: 007_3" in report
