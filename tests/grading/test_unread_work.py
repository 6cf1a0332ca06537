"""Honest work that is handed in oddly is marked, or goes to a person. It never gets a final 0."""

import pytest

from classroom import MEDIANS, NEAREST, cell, grade, hand_in, notebook, read_rows

HELPERS = f"import numpy as np\n\ndef dist(prototypes, X):\n    {NEAREST}\n"
CALLS_HELPER = "return dist(prototypes, X)"
WHOLE = f"def nearest(prototypes, X):\n    {NEAREST}\n"
ANSWER = "The outlier drags the mean away."


def using(statement):
    return notebook(nearest=CALLS_HELPER, before=[statement])


def with_cell(position, extra, work=None):
    work = work or notebook()
    work["cells"].insert(position, extra)
    return work


def exported(work):
    """As a script, in the layout of nbconvert."""
    parts = [
        f"# In[{number}]:\n\n\n{each['source']}"
        if each["cell_type"] == "code"
        else "\n".join(f"# {line}" for line in each["source"].split("\n"))
        for number, each in enumerate(work["cells"])
    ]
    return "#!/usr/bin/env python\n# coding: utf-8\n\n" + "\n\n".join(parts)


TIMED = f"get_ipython().run_cell_magic('time', '', {WHOLE!r})"
MARKED = {
    "module": {"a.ipynb": using("from helpers import dist"), "helpers.py": HELPERS},
    "package": {"w/a.ipynb": using("from mine.helpers import *"), "w/mine/helpers.py": HELPERS},
    "run": {"a.ipynb": using("%run helpers.py"), "helpers.py": HELPERS},
    "writefile": {"a.ipynb": with_cell(0, cell(f"%%writefile h.py\n{HELPERS}"), using("from h import dist"))},
    "unused_import": {"a.ipynb": notebook(before=["import not_installed"])},
    "export_too": {"a.ipynb": notebook(), "a.py": exported(notebook())},
}
MISPLACED = {
    "above": ({"a.ipynb": with_cell(-2, cell(ANSWER, "markdown"))}, ANSWER),
    "at_the_top": ({"a.ipynb": with_cell(0, cell(ANSWER, "raw"))}, ANSWER),
    "as_code": ({"a.ipynb": with_cell(-2, cell(ANSWER))}, ANSWER),
    "as_comment": ({"a.ipynb": with_cell(-2, cell(f"# {ANSWER}"))}, ANSWER),
    "printed": ({"a.ipynb": with_cell(-2, cell(f'print("In my own words: {ANSWER}")'))}, ANSWER),
    "beside_a_function": (
        {"a.ipynb": with_cell(-2, cell(f"def f(): ...\n# I think that: {ANSWER}"))},
        ANSWER,
    ),
    "in_a_variable": ({"a.ipynb": with_cell(-2, cell(f"answer = 'In my own words: {ANSWER}'"))}, ANSWER),
    "pdf": ({"a.ipynb": notebook(), "answers.pdf": "%PDF"}, "answers.pdf"),
    "script": ({"a.py": exported(notebook(answer=ANSWER))}, ANSWER),
    "script_and_blank": (
        {"a.py": exported(notebook(answer=ANSWER)), "a.ipynb": notebook(None, None)},
        ANSWER,
    ),
    "timed_script": ({"a.py": exported(notebook(nearest=None, after=[TIMED]))}, "could not be found"),
}
FOR_REVIEW = {
    "module_forgotten": ({"a.ipynb": using("from helpers import dist")}, "No module named 'helpers'"),
    "star_forgotten": ({"a.ipynb": notebook(nearest=None, before=["from helpers import *"])}, "helpers"),
    "imports_inside": ({"a.ipynb": notebook(f"import not_installed\n{MEDIANS}")}, "not_installed"),
    "file_forgotten": (
        {"a.ipynb": notebook("return T", before=["t = open('t.txt')\nT = t.read()"])},
        "t.txt",
    ),
    "echoes_inputs": ({"a.ipynb": notebook(f"if len(X) > 4:\n    open(str(X))\n{MEDIANS}")}, "not here. Add"),
    "not_imported": ({"a.ipynb": notebook(nearest=None), "mine.py": WHOLE}, "defined in mine.py"),
    "in_a_raw_cell": ({"a.ipynb": with_cell(3, cell(WHOLE, "raw"), notebook(nearest=None))}, "a text cell"),
    "rest_is_damaged": ({"a.ipynb": notebook(nearest=None), "b.ipynb": '{"cells": ['}, "could not be read"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unread")
    works = MARKED | {name: case[0] for name, case in (MISPLACED | FOR_REVIEW).items()}
    zips = {f"{name}.zip": hand_in(folder / f"{name}.zip", works[name]).read_bytes() for name in works}
    loose = {
        "canvas_1_2_a.ipynb": using("from helpers import dist"),
        "canvas_1_3_helpers-1.py": HELPERS,
        "Moodle_4_assignsubmission_file_a.ipynb": using("from helpers import dist"),
        "Moodle_4_assignsubmission_file_helpers.py": HELPERS,
        "slip.ipynb": notebook(nearest=CALLS_HELPER, before=["import not_installed"]),
        "half.ipynb": notebook(nearest=None, before=["import not_installed"]),
    }
    assert grade(hand_in(folder / "class", zips | loose), folder / "out")
    return folder


@pytest.fixture(scope="module")
def marks(folder):
    return {row["student"]: row for row in read_rows(folder / "out/marks.csv")}


@pytest.mark.parametrize("name", [*MARKED, "canvas_1", "Moodle_4"])
def test_code_in_other_files_is_marked(marks, name):
    assert (marks[name]["status"], marks[name]["total"]) == ("graded", "7")


@pytest.mark.parametrize("name", ["slip", "half"])
def test_a_missing_module_does_not_excuse_another_fault(marks, name):
    assert (marks[name]["status"], marks[name]["total"]) == ("graded", "4")


@pytest.mark.parametrize("name", MISPLACED)
def test_an_answer_out_of_place_awaits_a_mark(folder, marks, name):
    assert (marks[name]["status"], marks[name]["total"]) == ("provisional", "7")
    (row,) = [row for row in read_rows(folder / "out/written-answers.csv") if row["student"] == name]
    assert MISPLACED[name][1] in row["answer"] and "Write `nearest" not in row["answer"]


@pytest.mark.parametrize("name", FOR_REVIEW)
def test_code_that_cannot_be_run_here_is_for_review(marks, name):
    assert (marks[name]["status"], marks[name]["total"]) == ("review", "")
    assert FOR_REVIEW[name][1] in marks[name]["notes"]
