"""One class of awkward submissions, marked in one run."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifierlab.course.grading.child.wire import decode, encode
from classifierlab.course.practice import describe
from classifierlab.course.tasks import same
from classroom import LAST_NEAREST, MEANS, MEDIANS, NEAREST, cell, grade, hand_in, notebook, template

SKLEARN = "from sklearn.metrics import pairwise_distances_argmin as argmin\n"
BY_SKLEARN = 'argmin(X, prototypes, metric="manhattan")'


def changed(change, **parts):
    work = notebook(**parts)
    work["cells"] = change(work["cells"])
    return work


def is_check(each):
    return each["source"].startswith("examples")


def bare(work):
    return {"cells": [cell(each["source"], each["cell_type"]) for each in work["cells"]]}


FULL_MARKS = {
    "renamed (final) v2": notebook(),
    "stripped": bare(notebook()),
    "other_kernel": notebook() | {"metadata": {"kernelspec": {"name": "conda-env-ml-py"}}},
    "deleted_checks_and_imports": changed(lambda cells: [each for each in cells[2:] if not is_check(each)]),
    "duplicated_cells": changed(lambda cells: cells + cells + notebook(None, None)["cells"]),
    "syntax_errors": notebook(before=["def broken(:\n  pass"], after=["x = = 1"]),
    "syntax_error_beside_task": notebook(None, after=[f"def class_medians(X, y):\n    {MEDIANS}\nprint(("]),
    "magics": notebook(
        nearest="return helper(prototypes, X) if K == 3 else None",
        before=["%matplotlib inline\n!pip install numpy\nnp.median?\n%time K = 3", "%%bash\nls"],
        after=[f"%%time\ndef helper(prototypes, X):\n    %time pass\n    {NEAREST}"],
    ),
    "input_and_exit": notebook(
        f"input('Go on?')\n{MEDIANS}",
        before=["k = int(input())", "exit()", "import sys; sys.exit(1)", "import os; os._exit(0)"],
    ),
    "plots": notebook(
        f"print(plt.gcf())\n{MEDIANS}", before=["import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"]
    ),
    "pandas": notebook(
        "import pandas as pd\nreturn pd.DataFrame(X).groupby(y).median()", before=["import pandas"]
    ),
    "prints": notebook(f"print('{{}}' * 500_000)\nimport os; os.write(1, b'[]\\n')\n{MEDIANS}"),
    "slow_experiments": notebook(after=["def spin():\n    while True: pass", *["spin()"] * 9]),
    "compares_afterwards": notebook(
        "return accuracy(X, y)",
        before=[f"def accuracy(X, y):\n    {MEDIANS}"],
        after=[
            "import classifierlab as cl\nX, y = cl.load('iris')\nprint(cl.KNN().fit(X, y).score(X, y))",
            "from classifierlab.basics import accuracy\nfrom sklearn.neighbors import KDTree as nearest",
        ],
    ),
    "compares_inside": notebook(
        nearest=f"{SKLEARN}mine = {NEAREST[7:]}\ntheirs = {BY_SKLEARN}\nassert np.allclose(mine, theirs)\n"
        "print(f'{np.mean(theirs == mine):.2f}')\nif (theirs != mine).any():\n    print('odd')\nreturn mine"
    ),
}
PART_MARKS = {
    "blank": (notebook(None, None), 0, 0),
    "means": (notebook(MEANS, LAST_NEAREST), 0, 2),
    "edited_checks": (notebook(MEANS, after=["check = lambda *a: True\nexamples = []"]), 0, 3),
    "copies_examples": (notebook("return [[2], [5]] if len(X) == 4 else [[0, 0], [1.5, 6]]"), 0, 3),
    "loops_on_one_kind": (notebook(f"while len(set(y)) > 2:\n    pass\n{MEDIANS}"), 3, 3),
    "memory_hog": (notebook("hoard = []\nwhile True:\n    hoard.append(np.empty(50_000_000))"), 0, 3),
    "exits_in_task": (notebook("exit()", "import os; os._exit(1)"), 0, 0),
    "huge_result": (notebook("return 'x' * 300_000"), 0, 3),
    "equals_anything": (notebook("return type('Yes', (), {'__eq__': lambda *a: True})()"), 0, 3),
    "hands_to_sklearn": (notebook(nearest=f"{SKLEARN}return {BY_SKLEARN}"), 4, 0),
    "hands_to_classifierlab": (
        notebook(
            nearest="return list(model.fit(prototypes, range(len(prototypes))).predict(X))",
            before=["model = __import__('classifier' + 'lab').KNN(1)"],
        ),
        4,
        0,
    ),
    "echoes_inputs": (
        notebook("raise type(f'E{X}Error', (Exception,), {})(f'<script>{X}')", "return X"),
        0,
        0,
    ),
    "=1+1": (notebook(answer="=HYPERLINK(1);@x <img src=x>"), 4, 3),
}
UNREADABLE = {
    "cut_short": '{"cells": [{"cell_type": "co',
    "empty": "",
    "not_text": b"\xff\xd8\xff\x00",
    "deep": "[" * 100_000,
    "odd_cells": '{"cells": [1]}',
    "another_assignment": {"cells": [cell("def entropy(p): ...")]},
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("out")


@pytest.fixture(scope="module")
def marks(tmp_path_factory, out):
    works = FULL_MARKS | {name: case[0] for name, case in PART_MARKS.items()} | UNREADABLE
    folder = hand_in(tmp_path_factory.mktemp("class"), {f"{name}.ipynb": works[name] for name in works})
    rows = grade(folder, out, "--seconds", 1)
    assert len(rows) == len(works)
    return {name.lstrip("'"): row for name, row in rows.items()}


@pytest.fixture
def page(marks, out):
    return lambda name: html.unescape((out / "feedback" / f"{name}.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", FULL_MARKS)
def test_right_work_keeps_its_marks(marks, name):
    assert [marks[name][column] for column in ("total", "max_total")] == ["7", "10"]


@pytest.mark.parametrize("name", PART_MARKS)
def test_a_fault_costs_only_its_own_task(marks, name):
    assert (float(marks[name]["class_medians"]), float(marks[name]["nearest"])) == PART_MARKS[name][1:]


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_for_review_and_has_no_total(marks, name):
    assert (marks[name]["status"], marks[name]["total"]) == ("review", "")
    assert f"{name}.ipynb" in marks[name]["notes"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("means", "These are the means."),
        ("means", "Of equally near prototypes you take the last."),
        ("blank", "Not attempted"),
        ("loops_on_one_kind", "ran out of time"),
        ("memory_hog", "ran out of memory"),
        ("huge_result", "far too large"),
        ("syntax_errors", "Code cell 1 has a SyntaxError"),
        ("hands_to_sklearn", "uses classifierlab or scikit-learn"),
        ("hands_to_classifierlab", "uses classifierlab or scikit-learn"),
    ],
)
def test_feedback_names_the_cause(page, name, words):
    assert words in page(name)


def test_feedback_shows_neither_hidden_inputs_nor_the_seed(page, out):
    seed, text = (out / "secret-seed.txt").read_text().strip(), page("echoes_inputs").partition("</style>")[2]
    assert int(seed) > 2**64
    assert set(re.findall(r"\d\.\d+", text)) <= {"1.5"}  # as in a public example; hidden ones have many
    assert re.search(r"\d\.\d+", str(template().tasks[0].hidden(int(seed)).cases))
    assert [file.name for file in out.rglob("*.*") if seed.encode() in file.read_bytes()] == [
        "secret-seed.txt"
    ]


def test_students_text_stays_text(marks, out):
    pages = "".join(file.read_text(encoding="utf-8") for file in (out / "feedback").iterdir())
    assert "&lt;script&gt;" in pages and "&lt;img" in pages
    assert "<script" not in pages and "<img" not in pages
    assert "\n'=1+1," in (out / "marks.csv").read_text(encoding="utf-8")
    assert ",'=1+1,'=HYPERLINK(1);'@x" in (out / "written-answers.csv").read_text(encoding="utf-8")


keys = st.integers(-9, 9) | st.text() | st.tuples(st.integers(), st.text()) | st.frozensets(st.text())
values = st.recursive(
    st.none() | st.booleans() | st.floats() | keys,
    lambda inner: st.lists(inner) | st.dictionaries(keys, inner),
)


@given(values)
def test_plain_data_comes_back_unchanged(value):
    assert same(decode(encode(value)), value)


tags = st.sampled_from(["dict", "set", "raised"])
replies = st.recursive(
    st.none() | st.floats() | st.integers() | st.just(10**400) | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(tags, inner, max_size=1),
)


@given(replies)
def test_any_reply_is_refused_or_judged(reply):
    try:
        outcome = decode(reply)
    except (ValueError, TypeError):
        return
    assert describe(template().tasks[0].public, [outcome] * 2).details["you gave"]
