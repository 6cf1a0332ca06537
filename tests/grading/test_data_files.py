"""Assignments with data files and the libraries: what students get, and what an author is told."""

import json
from contextlib import closing

import pytest
import sklearn

import classifierlab
from classifierlab.course.cli import main
from classifierlab.course.grading import set_up
from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.marking import Marker
from classifierlab.course.grading.process import Limits
from classifierlab.course.grading.session import Session
from classifierlab.material import material
from classroom import HAS_SANDBOX, cell, grade, hand_in

GIVEN = """import numpy as np
from classifierlab.course.grading import set_up
check = set_up(files=["data/sizes.csv"])"""
SOLUTION = """def is_large(sizes):
    ### BEGIN SOLUTION
    return sizes > np.loadtxt("data/sizes.csv").mean()
    ### END SOLUTION"""
TEST = '''examples = [({"sizes": np.array([1, 9])}, [0, 1])]
check(is_large, examples)
### BEGIN HIDDEN TESTS
from classifierlab.course.grading import ScoredTask
def draw(rng):
    rows = rng.permutation(np.loadtxt("hidden/labels.csv"))
    return [({"sizes": rows[:, 0]}, rows[:, 1])]
def score(results, labels):
    return {"accuracy": np.mean(np.array(results) == labels)}
def accurate(scores):
    """Every row is right."""
    return scores["accuracy"] == 1
task = ScoredTask(is_large, examples, draw, score, checks={accurate: 2})
task.marks(seed=0)
### END HIDDEN TESTS'''


def source(tmp_path, *changes):
    """A small assignment, in whose JSON each text of `changes` is replaced by the next."""
    cells = [cell(GIVEN), cell(SOLUTION), cell(TEST)]
    cells[0]["metadata"] = {"tags": ["given"]}
    cells[1]["metadata"] = {"nbgrader": {"solution": True}}
    cells[2]["metadata"] = {"nbgrader": {"grade": True, "points": 2}, "classifierlab": {"section": "A"}}
    text = json.dumps({"cells": cells}).replace('\\"', "'")
    for old, new in zip(changes[::2], changes[1::2]):
        assert old in text
        text = text.replace(old, new)
    files = {"data/sizes.csv": "2\n8\n", "hidden/labels.csv": "1 0\n4 0\n6 1\n7 1\n", "notes.txt": "private"}
    return hand_in(
        tmp_path / "sizes", files | {"sizes.ipynb": text, "labels.csv": files["hidden/labels.csv"]}
    )


def mark(folder, body):
    marker = Marker(read_assignment(folder), 1, Limits(sandboxed=HAS_SANDBOX))
    return marker.mark([f"def is_large(sizes):\n    {body}"], {})["tasks"]["is_large"]


def test_only_the_listed_files_are_handed_out(tmp_path):
    assert main(["release", str(source(tmp_path)), "--out", str(tmp_path / "out")]) == 0
    names = {file.name for file in (tmp_path / "out").rglob("[!.]*.*")}
    assert names == {"sizes.ipynb", "sizes.csv"}
    assert "labels" not in (tmp_path / "out/sizes.ipynb").read_text(encoding="utf-8")


def test_a_student_who_lacks_a_file_is_told_where_it_belongs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match="sizes.csv must be beside the notebook"):
        set_up(files=["sizes.csv"])


@pytest.mark.parametrize(
    ("body", "earned", "remark"),
    [
        ("return sizes > np.loadtxt('./data/sizes.csv').mean()", 2, "Measured: accuracy 1."),
        ("return sizes > 0", 0, "Measured: accuracy 0.5."),
        ("return [1, 0]", 0, "Its result cannot be scored (ValueError). Has it the form that is asked for?"),
        ("raise KeyError(sizes)", 0, "It raised KeyError."),
        ("raise NotImplementedError()", 0, ""),
    ],
)
def test_predictions_are_scored_outside_the_sandbox(tmp_path, body, earned, remark):
    task = mark(source(tmp_path), body)
    assert (task["earned"], task["checks"][0]["remark"]) == (earned, remark)


def test_the_libraries_are_stand_ins_unless_they_are_allowed(tmp_path):
    body = "from sklearn.preprocessing import binarize; return binarize([sizes], threshold=5)[0]"
    assert mark(source(tmp_path), body)["earned"] == 0
    assert mark(source(tmp_path, ".csv'])", ".csv'], allow_libraries=True)"), body)["earned"] == 2


def test_corrected_labels_are_used_in_a_regrade(tmp_path):
    folder = source(tmp_path)
    work = hand_in(tmp_path / "in", {"a.ipynb": {"cells": [cell("def is_large(sizes): return sizes > 3")]}})
    assert grade(work, tmp_path / "out", assignment=folder)["a"]["total"] == "0"
    hand_in(folder, {"hidden/labels.csv": "1 0\n9 1\n"})
    assert grade(work, tmp_path / "out", assignment=folder)["a"]["total"] == "2"


@pytest.mark.skipif(not HAS_SANDBOX, reason="bubblewrap is not installed")
def test_allowed_libraries_bring_no_data_set_or_solution_into_the_sandbox(tmp_path):
    shown = [f"{classifierlab.__path__[0]}/linear/perceptron.py", sklearn.__file__]
    hidden = [source(tmp_path) / "hidden/labels.csv", material("data/iris.arff"), material("exercises")]
    hidden += [f"{sklearn.__path__[0]}/datasets/data/iris.csv"]
    look = f"def look():\n    return [path for path in {[*map(str, shown + hidden)]} if os.path.exists(path)]"
    with closing(Session(["import os", look], ["look"], Limits(libraries=True))) as session:
        assert session.attempt("look", [{}]).outcomes == [shown]


LIST = "['data/sizes.csv']"
MISTAKES = [
    ((LIST, "['size.csv']"), "size.csv must be beside the notebook"),
    ((LIST, "'data/sizes.csv'"), "files must be a list"),
    ((LIST, "['hidden/labels.csv']"), "hidden/labels.csv is hidden from students"),
    ((LIST, "['sizes.ipynb']"), "sizes.ipynb is hidden from students"),
    ((LIST, "['../sizes/notes.txt']"), "must be in the assignment's folder"),
    ((LIST, "['labels.csv']", "hidden/labels", "labels"), "labels.csv, which only hidden tests use"),
    ((LIST, "[]"), "must be among the files of set_up"),
    (
        ("import numpy as np", "import numpy as np; open('notes.txt').close()"),
        "names notes.txt, which is not",
    ),
    ((LIST, f"{LIST}, allow=True"), "unexpected keyword argument 'allow'"),
    ((LIST, f"{LIST}, allow_libraries='sklearn'"), "must be True or False"),
    (("check = set_up", "set_up"), "write check = set_up"),
    (('"section"', '"sectoin"'), "'sectoin', which is not one of"),
    (('"points": 2', '"points": 3'), "worth 3 points, but its checks add up to 2"),
    (('"points": 2', '"points": "2"'), "must be a number"),
    (("{accurate: 2}", "[accurate]"), "checks must give each function its points"),
    (("def is_large(sizes):", "if True:"), "body of a top-level def"),
    (("ScoredTask(is_large", "ScoredTask(score"), "first argument must be a top-level def"),
    (("sizes > np", "sizes < np"), 'fails the check "Every row is right." Measured: accuracy 0.'),
    (("sizes > np", "size > np"), "NameError: name 'size' is not defined"),
    (("[0, 1])]", "[1, 1])]"), "fails a public example"),
    (
        ("return sizes >", "from sklearn.utils import shuffle; return shuffle(sizes) >"),
        "allow_libraries=True",
    ),
    (("hidden/labels.csv", "hidden/label.csv"), "hidden/label.csv not found"),
    (("[({'sizes': rows[:, 0]}, rows[:, 1])]", "{'sizes': rows}"), "list of (arguments, secret) pairs"),
    (("== labels)}", "== label)}"), "NameError: name 'label' is not defined"),
    (("scores['accuracy']", "scores['acuracy']"), "KeyError: 'acuracy'"),
]


@pytest.mark.parametrize(("changes", "words"), MISTAKES, ids=[words for _, words in MISTAKES])
def test_an_authors_mistake_is_named_and_nothing_is_handed_out(tmp_path, capsys, changes, words):
    assert main(["release", str(source(tmp_path, *changes)), "--out", str(tmp_path / "out")]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
