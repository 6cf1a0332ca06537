"""What a check saves in `my_classifiers`, in a folder that `start` has made."""

import shutil
import subprocess
import sys

import pytest

from classifierlab.course.gaps import read_gaps, worked_text
from classifierlab.course.own_code import GIVEN, module_name
from classifierlab.course.own_library import package_files
from classifierlab.course.progress import read_record
from classifierlab.course.solutions import read_tasks
from classifierlab.course.sources import source_of
from classifierlab.material import PACKAGED
from course_files import cells, every_taught_lesson, tags
from small_course import snapshot, spares

SCORE = "def score(w, x):\n    return x @ w  # mine"
OTHER_SCORE = "def score(w, x):\n    return np.dot(x, w)"
LEARN = "def learn(w, x, y):\n    wrong = y * score(w, x) <= 0\n    return (w + y * x if wrong else w), wrong"


@pytest.fixture
def module(learner):
    return learner.folder / "my_classifiers/perceptron.py"


def outside(folder, code):
    """What the code prints beside a copy of the package, where nothing but NumPy can be imported."""
    place = folder.parent / "elsewhere"
    shutil.copytree(folder / "my_classifiers", place / "my_classifiers", dirs_exist_ok=True)
    block = "import sys; sys.modules.update(dict.fromkeys(['classifierlab', 'pandas', 'scipy', 'sklearn']))\n"
    done = subprocess.run([sys.executable, "-Bc", block + code], cwd=place, capture_output=True, text=True)
    return (done.stdout + done.stderr).strip()


def test_a_right_function_is_saved_as_typed_with_all_that_it_needs(learner, module):
    learner.run("import pandas as pd\nimport math\nZERO = 0.0\nunused = 5")
    helper = "# Adds up.\ndef total(values):\n    return math.fsum(values) + ZERO\n    # that is all"
    learner.run(helper)
    mine = "def score(w, x):\n    return np.apply_along_axis(total, -1, w * x)[()]"
    assert "saved in `my_classifiers/perceptron.py`" in learner.check(mine, "score").saved
    text = module.read_text()
    assert helper in text and mine in text and "unused" not in text and "pandas" not in text
    use = "from my_classifiers.perceptron import np, score\nprint(score(np.ones(2), np.arange(2)))"
    assert outside(learner.folder, use) == "1.0"


def test_the_courses_function_never_gets_into_the_library(learner, module):
    blank = read_gaps(learner.folder / "exercises/gaps/02_perceptron.py")["score"].blank
    assert not learner.check(blank, "score").attempted
    assert not learner.run('cl.check(score, lesson="02")').attempted
    assert not module.exists()
    assert learner.check(LEARN, "learn").passed
    assert f"{GIVEN}\ndef with_bias" in module.read_text()
    said = outside(learner.folder, "from my_classifiers.perceptron import learn\nlearn(1, 1, 1)")
    assert said.endswith("You have not written score yet. It is in lesson 02.")


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (
            'theirs = cl.recall("02", "score")\ndef score(w, x):\n    return theirs(w, x)',
            "the course's `theirs`",
        ),
        ('def score(w, x):\n    return cl.recall("02", "score")(w, x)', "`classifierlab`"),
        ("def score(w, x):\n    import scipy\n    return x @ w", "`scipy`"),
        ("for one in [1]:\n    pass\ndef score(w, x):\n    return one * x @ w", "`one` exists only in"),
        ("from numpy import *\ndef score(w, x):\n    return dot(x, w)", "`dot` exists only in"),
        ("ONE = [0]\nONE[0] = 1\ndef score(w, x):\n    return ONE[0] * x @ w", "its whole value"),
        ("def score(w, x):\n    if len(w) > 99:\n        display(w)\n    return x @ w", "only in Jupyter"),
    ],
)
def test_code_that_does_not_stand_alone_is_neither_saved_nor_counted(learner, module, code, reason):
    result = learner.check(code, "score")
    assert result.passed and reason in result.saved
    assert not module.exists() and not read_record(learner.folder).is_done("gap/02/score")


def test_a_function_of_an_earlier_lesson_is_imported_from_its_module(learner):
    learner.check(SCORE, "score")
    learner.run('dot = cl.recall("02", "score")')
    gap = read_gaps(learner.folder / "exercises/gaps/04_rocchio.py")["cosine_similarity"]
    mine = source_of(gap.solution).replace("    return", "    dot(np.ones(1), np.ones(1))\n    return")
    assert "saved in" in learner.check(mine, "cosine_similarity", "04").saved
    assert outside(learner.folder, "from my_classifiers import rocchio\nprint(rocchio.dot.__module__)") == (
        "my_classifiers.perceptron"
    )


def test_a_recalled_helper_that_runs_the_courses_answer_is_not_the_learners(learner):
    learner.run('predict = cl.recall("10", "predict")')
    mine = "def count_errors(tree, X, y):\n    return int(np.sum(predict(tree, X) != y)) if len(y) else 0"
    assert "the course's `classify`" in learner.check(mine, "count_errors", "12").saved
    given = read_gaps(learner.folder / "exercises/gaps/10_cart.py")["classify"].solution
    learner.run(source_of(given.__globals__["majority"]))
    learner.check(source_of(given), "classify", "10")
    learner.run('predict = cl.recall("10", "predict")')
    assert "saved in" in learner.check(mine, "count_errors", "12").saved
    assert outside(learner.folder, "from my_classifiers import pruning") == ""


def test_only_the_used_names_of_an_import_are_saved_so_that_a_clash_is_seen(learner, module):
    learner.run("import pandas, operator\nfrom numpy import dot, prod")
    mine = "def score(w, x):\n    return operator.pos(dot(x, w)) * prod(1)"
    assert "saved in" in learner.check(mine, "score").saved and "pandas" not in module.read_text()
    clash = "from math import e, prod\n" + LEARN.replace("w + y * x", "w + prod([y, x])")
    assert "its `prod` would replace" in learner.check(clash, "learn").saved


def test_a_helper_moves_above_an_earlier_function_that_comes_to_need_it(learner, module):
    learner.check(SCORE, "score")
    learner.check("ZERO = 0\n" + LEARN.replace("<= 0", "<= ZERO"), "learn")
    learner.check("def score(w, x, bias=ZERO):\n    return x @ w + bias", "score")
    assert outside(learner.folder, "from my_classifiers import perceptron") == ""
    assert module.read_text().count("\n\n\nZERO = 0\n\n\n") == 1 and "\n" * 4 not in module.read_text()


def test_a_shared_helper_is_the_one_that_was_checked_last(learner, module):
    learner.run("ZERO = 0")
    learner.check(f"{SCORE.split('  #')[0]} + ZERO", "score")
    for zero in ["ZERO = 0", "ZERO = 0.0", "ZERO = 0"]:
        learner.check(f"{zero}\n" + LEARN.replace("<= 0", "<= ZERO"), "learn")
        assert f"\n{zero}\n" in module.read_text() and spares(learner.folder) == []


def test_a_later_failure_replaces_nothing_and_a_later_success_does(learner, module):
    learner.check(SCORE, "score")
    before = module.read_text()
    assert not learner.check("def score(w, x):\n    return 0", "score").passed
    assert module.read_text() == before and read_record(learner.folder).is_done("gap/02/score")
    learner.check(OTHER_SCORE, "score")
    assert module.read_text() == before.replace(SCORE, OTHER_SCORE) and spares(learner.folder) == []


def test_running_the_lesson_again_changes_no_file(learner):
    learner.check(SCORE, "score")
    before = snapshot(learner.folder)
    assert "saved in" in learner.check(SCORE, "score").saved
    assert snapshot(learner.folder) == before


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_edits_of_the_module_stay(learner, module, ending):
    learner.check(SCORE, "score")
    edited = module.read_text().replace("# mine", "# é, edited") + "\n\ndef extra():\n    return 7\n"
    module.write_bytes(edited.replace("\n", ending).encode())
    assert "keeps your edited `score`" in learner.check(SCORE, "score").saved
    assert "edited" not in learner.check(LEARN, "learn").saved
    text = module.read_text(encoding="utf-8")
    assert all(part in text for part in ["# é, edited", "def extra", LEARN]) and spares(learner.folder) == []

    assert "perceptron.mine-1.py" in learner.check(OTHER_SCORE, "score").saved
    assert module.with_name("perceptron.mine-1.py").read_text(encoding="utf-8") == text
    assert OTHER_SCORE in module.read_text() and "def extra" in module.read_text()


@pytest.mark.parametrize("broken", [b"def score(:\n", b"# caf\xe9\nimport numpy as np\n"])
def test_a_module_that_python_cannot_read_is_kept_whole(learner, module, broken):
    learner.check(SCORE, "score")
    module.write_bytes(broken)
    assert "Python cannot read it" in learner.check(SCORE, "score").saved
    assert module.read_bytes() == broken
    learner.check(LEARN, "learn")
    assert module.with_name("perceptron.mine-1.py").read_bytes() == broken
    assert SCORE in module.read_text() and LEARN in module.read_text()


def test_a_helper_is_not_replaced_by_one_that_breaks_a_saved_function(learner, module):
    learner.check("def step(a, b):\n    return b @ a\ndef score(w, x):\n    return step(w, x)", "score")
    clash = "def step(a, b):\n    return a * b\n" + LEARN.replace("w + y * x", "w + step(y, x)")
    assert "your saved `score` needs" in learner.check(clash, "learn").saved
    assert "saved in" in learner.check(clash.replace("step", "times"), "learn").saved
    assert "return b @ a" in module.read_text()


def test_a_worked_copy_and_the_checkout_record_nothing(learner, monkeypatch):
    settings = learner.folder / "course.toml"
    settings.write_text(settings.read_text().replace("gaps = true", "gaps = false"))
    for folder in (learner.folder, PACKAGED):
        monkeypatch.chdir(folder)
        result = learner.check(SCORE, "score")
        assert result.passed and not result.saved and not list(folder.glob("*my_*"))


@every_taught_lesson
def test_every_gap_and_task_is_saved_and_is_right_in_its_module(learner, lesson):
    checks, number = learner.folder / f"exercises/gaps/{lesson}.py", lesson[:2]
    gaps, tasks = read_gaps(checks), read_tasks(learner.folder / f"exercises/solutions/{lesson}.ipynb")
    for folder in ("notebooks", "exercises/solutions"):
        for cell in cells(folder, lesson):
            if cell.cell_type == "code" and (
                {"gap", "given"} & set(tags(cell)) or "### BEGIN" in cell.source
            ):
                learner.run(cell.source)
                for name in gaps if folder == "notebooks" else []:
                    if "gap" in tags(cell) and f"def {name}(" in cell.source:
                        assert "It is saved" in learner.run(f'cl.check({name}, lesson="{number}")').saved
    learner.run(f'check = cl.practice("{number}")')
    assert all(learner.run(f"check({name})").passed for name in tasks)

    record = read_record(learner.folder)
    assert [name for name in tasks if not record.is_done(f"practice/{number}/{name}")] == []
    files = package_files(record, {lesson: worked_text(checks)})
    assert files == {name: (learner.folder / name).read_text(encoding="utf-8") for name in files}
    for ending, wanted in [("", gaps), ("_practice", tasks)]:
        names = {}
        exec(files[f"my_classifiers/{module_name(lesson)}{ending}.py"], names)
        assert all(task.by_hand or task.judge(task.outcomes(names[n])).passed for n, task in wanted.items())
