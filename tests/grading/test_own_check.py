"""The check in a student's notebook says what the grader will say."""

import linecache
import sys

import pytest

import classifierlab
from classroom import NEAREST, grade, hand_in, notebook

SKLEARN = "from sklearn.metrics import pairwise_distances_argmin as argmin"
THEIRS = 'argmin(X, prototypes, metric="manhattan")'
COMPARES = f"mine = {NEAREST[7:]}\ntheirs = {THEIRS}\nassert np.allclose(mine, theirs)\nreturn mine"
WORKS = {  # the body of `nearest`, the cells before it, and whether it earns its marks
    "own": (NEAREST, [SKLEARN], True),
    "compares": (COMPARES, [SKLEARN], True),
    "imported_above": (f"return {THEIRS}", [SKLEARN], False),
    "imported_inside": (f"{SKLEARN}\nreturn {THEIRS}", [], False),
    "through_a_helper": ("return f(prototypes, X)", [SKLEARN, f"f = lambda prototypes, X: {THEIRS}"], False),
    "through_a_module": ("return own_module.f(prototypes, X)", ["import own_module"], False),
    "our_library": (
        NEAREST.replace("argmin()", "argmin() + 0 * len(cl.load('iris'))"),
        ["import classifierlab as cl"],
        False,
    ),
}
MODULE = f"{SKLEARN}\n\ndef f(prototypes, X):\n    return {THEIRS}\n"


def work(name):
    return notebook(nearest=WORKS[name][0], before=WORKS[name][1])


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    files = {f"{name}/a.ipynb": work(name) for name in WORKS} | {"through_a_module/own_module.py": MODULE}
    return grade(hand_in(tmp_path_factory.mktemp("class"), files), tmp_path_factory.mktemp("out"))


@pytest.mark.parametrize("name", WORKS)
def test_the_check_and_the_grader_agree(marks, name, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(hand_in(tmp_path, {"own_module.py": MODULE}))
    names = {}
    for number, cell in enumerate(work(name)["cells"]):
        if cell["cell_type"] == "code":  # as in Jupyter, each cell's source can be looked up
            file, source = f"<cell {number}>", cell["source"]
            monkeypatch.setitem(linecache.cache, file, (0, None, source.splitlines(True), file))
            exec(compile(source, file, "exec"), names)
    before, code = dict(names), names["nearest"].__code__
    said = names["check"](names["nearest"], names["examples"])
    assert said.passed == WORKS[name][2] == (marks[name]["nearest"] == "3")
    assert said.passed or "uses classifierlab or scikit-learn" in said.advice
    assert names.keys() == before.keys() and all(names[key] is before[key] for key in before)
    assert names["nearest"].__code__ is code and sys.modules["classifierlab"] is classifierlab
    sys.modules.pop("own_module", None)
