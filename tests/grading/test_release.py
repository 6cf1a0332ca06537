import json

import pytest

import released
from classifierlab.course.cli import main
from classroom import TEMPLATE, hand_in

SOURCE = (TEMPLATE / "template.ipynb").read_text(encoding="utf-8")


def release(tmp_path, source, out="out"):
    folder = hand_in(tmp_path / "mine", {"mine.ipynb": source})
    return main(["release", str(folder), "--out", str(tmp_path / out)])


def test_outputs_metadata_and_attachments_do_not_come_along(tmp_path):
    source = json.loads(SOURCE)
    source["metadata"]["widgets"] = {"state": "SECRET"}
    for cell in source["cells"]:
        cell["metadata"]["history"] = "SECRET"
        if cell["cell_type"] == "code":
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "SECRET"}]
        else:
            cell["attachments"] = {"old.png": {"image/png": "SECRET"}, "shown.png": {"image/png": "SHOWN"}}
    source["cells"][0]["source"].append("![](attachment:shown.png)")
    assert release(tmp_path, source) == 0
    (file,) = (tmp_path / "out").glob("[!.]*")
    text = file.read_text(encoding="utf-8")
    assert "SECRET" not in text and "np.median" not in text and text.count("SHOWN") == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("### END SOLUTION", "", "unpaired"),
        ("### BEGIN HIDDEN TESTS", "# begin hidden tests", "misspelt"),
        ('"solution": true', '"solution": false', "wrong kind of cell"),
        ('"points": 4', '"points": 5', "add up to 4"),
        ("=== BEGIN MARK SCHEME ===", "", "MARK SCHEME"),
        ("def middle(rows):", "def middle(rows)", "cell 5: SyntaxError"),
        ('"cells": [', '"cells": ', "not a notebook"),
    ],
)
def test_a_faulty_source_is_refused(tmp_path, capsys, old, new, words):
    assert release(tmp_path, SOURCE.replace(old, new)) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_the_source_is_never_overwritten(tmp_path):
    assert release(tmp_path, SOURCE, out="mine") == 2
    assert (tmp_path / "mine" / "mine.ipynb").read_text(encoding="utf-8") == SOURCE


def test_a_worked_notebook_is_kept_and_an_untouched_handout_is_not(tmp_path, capsys):
    release(tmp_path, SOURCE)
    assert release(tmp_path, SOURCE.replace("middle", "centre")) == 0
    (file,) = (tmp_path / "out").glob("*.ipynb")
    handout = file.read_bytes()
    file.write_bytes(worked := handout.replace(b"# YOUR CODE HERE", b"return 1"))
    assert release(tmp_path, SOURCE.replace("middle", "centre")) == 0
    assert file.read_bytes() == handout != worked == (tmp_path / "out/mine.mine-1.ipynb").read_bytes()
    assert "mine.mine-1.ipynb" in capsys.readouterr().out


def test_a_handout_of_the_first_edition_is_the_same_file(tmp_path):
    source = released.checkout() / "exercises/graded/template"
    released.run("release", source, "--out", tmp_path)
    assert main(["release", str(source), "--out", str(tmp_path)]) == 0
    assert [file.name for file in tmp_path.glob("*.ipynb")] == ["template.ipynb"]
