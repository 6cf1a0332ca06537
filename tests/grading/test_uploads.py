"""The feedback zips, read by small models of the importers of Canvas and Moodle."""

import io
import json
import zipfile

import nbformat
import pytest

from classroom import MEANS, grade, hand_in, notebook


def entries(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def canvas_reads(name, files_of, groups):
    """Whose feedback a file is. It must name a submission, and a file that belongs to that submission."""
    name = next((name.removeprefix(f"{group}_") for group in groups if name.startswith(f"{group}_")), name)
    parts = [part for part in name.split("_") if part != "LATE"]
    who, file = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
    return who if file in files_of.get(who, []) else None


def moodle_reads(name, least_parts):
    """The number and the file's own name. Older versions ask for five parts, and newer ones for four."""
    parts = name.split("_", 4)
    is_read = len(parts) >= least_parts and name[0] not in ".~" and parts[1].isdigit()
    return (parts[1], parts[4]) if is_read and parts[2:4] == ["assignsubmission", "file"] else None


def test_canvas_gives_each_final_page_to_its_owner(tmp_path, capsys):
    inner = hand_in(tmp_path / "inner.zip", {"titblue_101_11_a.ipynb": notebook()}).read_bytes()
    works = {
        "titblue_101_10_blank.ipynb": notebook(None, None),
        "titblue_101_11_7_a.ipynb": notebook(),
        "kitered_102_20_a.ipynb": notebook(),
        "kitered_LATE_102_21_a.ipynb": notebook(MEANS),
        "LATE_anon_HjKmn_30_a.ipynb": notebook(),
        "team_2_104_40_a.ipynb": notebook(),
        "knotred_105_50_all.zip": inner,
        "provisional_106_60_a.ipynb": notebook(answer="Medians."),
        "review_107_70_a.ipynb": "{",
        "partner_108_80_a.ipynb": notebook(),
        "partner_109_80_a.ipynb": notebook(),
        "emailed.ipynb": notebook(),
    }
    hand_in(
        tmp_path / "out", {"adjustments.csv": 'student,task,points,reason\n102,extra,1,"$1\n\n# *or* $2"'}
    )
    assert grade(hand_in(tmp_path / "class.zip", works), tmp_path / "out")
    files_of = {"101": ["10", "11"], "102": ["21"], "HjKmn": ["30"], "104": ["40"], "105": ["50"]}
    sent = entries(tmp_path / "out/feedback-for-canvas.zip")
    got = {canvas_reads(name, files_of, ["team_2"]): content for name, content in sent.items()}
    assert len(sent) == len(got) and set(got) == set(files_of)
    assert b"Feedback for knotred" in entries(io.BytesIO(got.pop("105")))["feedback.html"]
    for who, name in {"101": "titblue", "102": "kitered", "HjKmn": "anon_HjKmn", "104": "team"}.items():
        nbformat.validate(feedback := json.loads(got[who]))
        text = feedback["cells"][0]["source"]
        assert f"Feedback for {name}" in text and not set("$\n") & set(text)
    by_hand = [line.split("/")[-1] for line in capsys.readouterr().out.splitlines() if "by hand" in line]
    assert by_hand == ["emailed.html", "partner_108.html", "partner_109.html"]


@pytest.fixture(scope="module")
def moodle(tmp_path_factory):
    works = {
        "Élève Un_11_assignsubmission_file/Red Kite_12_assignsubmission_file_a.ipynb": notebook(),
        "Participant_12_assignsubmission_file_a.ipynb": notebook(),
        "~Team Red_13_assignsubmission_file_/a.ipynb": notebook(),
        "Default group_assignsubmission_file/a.ipynb": notebook(),
    }
    folder = tmp_path_factory.mktemp("moodle")
    assert grade(hand_in(folder / "class.zip", works), folder / "out")
    return folder


@pytest.mark.parametrize("least_parts", [4, 5])
def test_moodle_gives_each_page_to_its_owner(moodle, least_parts):
    sent = entries(moodle / "out/feedback-for-moodle.zip")
    got = {moodle_reads(name, least_parts): page.decode() for name, page in sent.items()}
    owners = {"11": "Élève Un", "12": "Participant", "13": "~Team Red"}
    assert sorted(got) == [(number, "feedback.html") for number in owners]
    assert all(f"Feedback for {name}<" in got[number, "feedback.html"] for number, name in owners.items())


def test_a_number_that_the_worksheet_gives_to_another_is_left_out_and_no_stale_zip_stays(tmp_path):
    files = {
        "class/Red Kite_7_assignsubmission_file/a.ipynb": notebook(),
        "book.csv": "Identifier,Full name,Grade\nParticipant 7,Blue Tit,\n",
    }
    assert grade(hand_in(tmp_path, files) / "class", tmp_path / "out") and list(tmp_path.glob("out/*.zip"))
    assert grade(tmp_path / "class", tmp_path / "out", "--gradebook", tmp_path / "book.csv")
    assert not list(tmp_path.glob("out/*.zip"))
