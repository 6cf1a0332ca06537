import dataclasses
import json

import pytest

from classifierlab.course.grading import downloads
from classifierlab.course.grading.notebooks import NOT_FOUND, Cell, written_answers
from classifierlab.course.grading.submissions import read_submission
from classroom import MEANS, cell, hand_in, notebook, template

GOOD, POOR, UNTOUCHED = notebook(), notebook(MEANS), notebook(None, None)


def read(place, files):
    found = downloads.files_by_student(hand_in(place, files), leave_out=place / "out")
    return {student.label: read_submission(student, own, template()) for student, own in found.items()}


def chosen(submissions):
    """Which notebook was picked for each student."""
    return {
        label: "review" if each.problem else "poor" if MEANS in "".join(each.code) else "good"
        for label, each in submissions.items()
    }


@pytest.mark.parametrize("place", ["download", "download.zip"])
def test_canvas(tmp_path, place):
    found = read(
        tmp_path / place,
        {
            "submissions/plain_101_9001_template.ipynb": GOOD,
            "submissions/plain_101_9002_figure_1_2_3.png": b"\x89PNG",
            "submissions/again_102_9003_template.ipynb": POOR,
            "submissions/again_LATE_102_10004_template-1.ipynb": GOOD,
            "submissions/old_style_late_103_9005_My work (2).IPYNB": GOOD,
            "submissions/unsure_104_9006_first.ipynb": GOOD,
            "submissions/unsure_104_9007_second.ipynb": POOR,
            "submissions/printed_105_9008_template.pdf": b"%PDF",
            "submissions/linked_106_link.html": "<a>",
            "submissions/sly_107_9009_plain_101_assignsubmission_file_.ipynb": POOR,
            "__MACOSX/submissions/._plain_101_9001_template.ipynb": b"\0\5",
            ".DS_Store": b"\0",
        },
    )
    assert chosen(found) == {
        "plain_101": "good",
        "again_102": "good",
        "old_style_103": "good",
        "unsure_104": "review",
        "printed_105": "review",
        "linked_106": "review",
        "sly_107": "poor",
    }
    assert [label for label, each in found.items() if "late" in str(each.notes)] == [
        "again_102",
        "old_style_103",
    ]
    assert "first.ipynb" in found["unsure_104"].problem and "second.ipynb" in found["unsure_104"].problem


def test_all_of_a_canvas_students_files_belong_to_one_attempt(tmp_path):
    files = {
        "blank_101_1_template.ipynb": GOOD,
        "blank_101_2_template-1.ipynb": notebook(None, None, after=["", " "]),
        "half_102_3_template.ipynb": GOOD,
        "half_102_4_template-1.ipynb": notebook(MEANS, None),
        "late_103_5_template.ipynb": GOOD,
        "late_LATE_103_6_template-1.ipynb": UNTOUCHED,
    }
    assert chosen(read(tmp_path, files)) == {"blank_101": "good", "half_102": "review", "late_103": "good"}


def test_anonymous_and_group_names(tmp_path):
    files = {
        "anon_HjKmn_105_01_x.ipynb": GOOD,
        "anon_HjKmn_106_notes.pdf": "",
        "LATE_anon_12345_107_x.ipynb": POOR,
        "lab2_red_LATE_103_502_x.ipynb": GOOD,
        "Default group_assignsubmission_file/x.ipynb": POOR,
    }
    found = read(tmp_path, files)
    wanted = {"anon_HjKmn": "good", "anon_12345": "poor", "lab2_red_103": "good", "Default group": "poor"}
    assert chosen(found) == wanted
    assert "late" in found["anon_12345"].notes[0] and "late" in found["lab2_red_103"].notes[0]


def test_moodle(tmp_path):
    own_zip = hand_in(tmp_path / "own.zip", {"work/a.ipynb": GOOD, "work/.ipynb_checkpoints/a.ipynb": POOR})
    files = {
        "E\u0301le\u0300ve Un_11_assignsubmission_file_/template.ipynb": GOOD,
        "Élève Un_11_assignsubmission_onlinetext_/onlinetext.html": "<p>",
        "Same Name_12_assignsubmission_file/template.ipynb": UNTOUCHED,
        "Same Name_12_assignsubmission_file/plain_101_9001_mine.ipynb": GOOD,
        "Same Name_12_assignsubmission_file/copy.ipynb": GOOD,
        "Same Name_13_assignsubmission_file_template.ipynb.txt": POOR,
        "Zipped_14_assignsubmission_file_/work.zip": own_zip.read_bytes(),
        "Bad Zip_15_assignsubmission_file_/work.zip": b"PK",
        "Half Sent_16_assignsubmission_file_/template.ipynb": UNTOUCHED,
        "Half Sent_16_assignsubmission_file_/mine.ipynb": '{"cells": [',
    }
    assert chosen(read(tmp_path / "moodle.zip", files)) == {
        "Élève Un_11": "good",
        "Same Name_12": "good",
        "Same Name_13": "poor",
        "Zipped_14": "good",
        "Bad Zip_15": "review",
        "Half Sent_16": "review",
    }


def test_a_folder_of_files_and_folders(tmp_path):
    files = {
        "a.b.ipynb": b"\xef\xbb\xbf" + json.dumps(GOOD).encode(),
        "c/template/template.ipynb": POOR,
        "c/template/.ipynb_checkpoints/template-checkpoint.ipynb": GOOD,
        "d.py": "print(1)",
        "e/hw1_e_2027_01_15_final.ipynb": GOOD,
        "gradebook.csv": "Student,ID",
        "out/marks.html": "",
    }
    assert chosen(read(tmp_path, files)) == {"a.b": "good", "c": "poor", "d": "review", "e": "good"}


def test_paths_and_links_lead_nowhere(tmp_path):
    files = {"../../up.ipynb": GOOD, f"{tmp_path}/root_1_2_a.ipynb": GOOD, "..\\back.ipynb": GOOD}
    assert set(read(tmp_path / "a.zip", files)) == {"up", "root_1", "back"}
    assert [file.name for file in tmp_path.iterdir()] == ["a.zip"]
    folder = hand_in(tmp_path / "class", {"real.ipynb": GOOD, "../solution.ipynb": GOOD})
    try:
        (folder / "link.ipynb").symlink_to(tmp_path / "solution.ipynb")
    except OSError:
        pytest.skip("this account cannot make links")
    assert chosen(read(folder, {})) == {"real": "good", "link": "review"}


def test_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MAX_BYTES", 1_000_000)
    found = read(tmp_path / "a.zip", {"big.ipynb": " " * 2_000_000, "small.ipynb": GOOD})
    assert "larger than 1 MB" in found["big"].problem and not found["small"].problem
    monkeypatch.setattr(downloads, "MAX_FILES", 1)
    with pytest.raises(ValueError, match="more than 1 files"):
        read(tmp_path / "b.zip", {"a": "", "b": ""})


@pytest.mark.parametrize(
    ("name", "words"), [("absent", "There is no"), ("cut.zip", "Cannot read"), ("empty", "no submissions")]
)
def test_what_is_no_download_is_refused(tmp_path, name, words):
    hand_in(tmp_path, {"cut.zip": b"PK\3\4", "empty/.DS_Store": ""})
    with pytest.raises(ValueError, match=words):
        downloads.files_by_student(tmp_path / name, tmp_path / "out")


def test_written_answers_are_found_wherever_students_put_them(tmp_path):
    *start, question, place = GOOD["cells"]
    mine = cell("Mine.", "markdown")
    endings = {
        "in_place": ([question, place | {"source": "YOUR ANSWER HERE\nMine."}], "Mine."),
        "no_metadata": ([cell(question["source"], "markdown"), mine], "Mine."),
        "below": ([question, place, mine, cell("More.")], "Mine.\n\nMore."),
        "question_deleted": ([place | {"source": "Mine."}], "Mine."),
        "left_blank": ([question, place], ""),
        "inside_the_question": ([cell(question["source"] + " Mine.", "markdown"), place], NOT_FOUND),
        "all_deleted": ([], NOT_FOUND),
    }
    found = read(tmp_path, {f"{name}.ipynb": {"cells": start + end} for name, (end, _) in endings.items()})
    for name, (_, answer) in endings.items():
        assert found[name].answers == {"means_or_medians": answer}, name


def test_text_between_two_questions_may_answer_either():
    first, one = template().questions[0], template()
    two = dataclasses.replace(
        one,
        cells=[*one.cells, cell("Why?", "markdown"), one.cells[-1]],
        questions=[first, dataclasses.replace(first, name="why")],
    )
    texts = [first.text, "Medians.", "Because.", "Why?", "YOUR ANSWER HERE"]
    answers, elsewhere = written_answers([Cell(False, text) for text in texts], two)
    assert (answers["why"], elsewhere) == ("", "Because.")


def test_of_two_modules_with_one_name_neither_is_used(tmp_path):
    files = {"a_1_2_a.ipynb": GOOD, "a_1_3_h.py": "x = 1", "a_1_4_h-1.py": "x = 2", "a_1_5_g-1.py": "y = 1"}
    assert read(tmp_path, files)["a_1"].modules == {"g.py": "y = 1"}


def test_a_blank_notebook_beside_a_pdf_needs_a_person_even_without_a_written_question(tmp_path):
    found = downloads.files_by_student(
        hand_in(tmp_path, {"a.ipynb": UNTOUCHED, "a.pdf": ""}), tmp_path / "out"
    )
    code_only = dataclasses.replace(template(), cells=template().cells[:-2], questions=[])
    ((student, files),) = found.items()
    assert set(read_submission(student, files, code_only).elsewhere) == {"class_medians", "nearest"}
