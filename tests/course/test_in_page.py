"""What a page of the site asks of Python. The same module runs in the browser."""

import io
import subprocess
import sys
import zipfile

import pytest

from classifierlab.course import in_page
from classifierlab.course.record import Record
from classifierlab.course.sources import source_of

GAP, NOTHING = "gap/00/count_above", Record().as_bytes().decode()
HEAD = "def count_above(values, limit):\n"
PERCEPTRON = source_of(in_page.tasks_of("practice", "02")["perceptron"].solution)


def check(code, *earlier, item=GAP):
    return in_page.check(item, code, earlier, NOTHING)


def test_a_right_function_is_kept_with_the_helper_from_an_editor_above():
    said = check(
        f"{HEAD}    return total(values > limit)", "def total(mask):\n    return np.sum(mask)\nspare = 1"
    )
    assert said["right"] and "right on all 43 cases" in said["html"]
    assert (
        said["solution"]
        == f"def total(mask):\n    return np.sum(mask)\n\n\n{HEAD}    return total(values > limit)"
    )


def test_an_untouched_gap_is_not_a_try_and_shows_no_answer():
    said = check(in_page.tasks_of("gap", "00")["count_above"].blank)
    assert said["right"] is None and "not attempted" in said["html"] and "mask" not in said["html"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"{HEAD}    return (values >= limit).sum()", "Likely cause: You count a value that equals"),
        (f"{HEAD}    n = 0\n    return size", "line 3 of count_above: return size"),
        (f"{HEAD}    if values\n        return 1", "line 2: <code"),
        (f"{HEAD}return 1", "indent by four more spaces"),
        (f"{HEAD}    return 1\n\0", "could not read your code"),
        (f"{HEAD}    raise SystemExit", "SystemExit"),
        (f"{HEAD}    import pandass", "This page has NumPy"),
        (f"{HEAD}    return 1\nprint(penguins)", "line 3: print(penguins)"),
        (f"{HEAD}    return 1\nprint('<i>')", "&lt;i&gt;"),
        ("", "has no function of this name"),
        ("def other(values, limit):\n    return count_above(values, limit)", "has no function of this name"),
    ],
)
def test_what_is_wrong_is_explained(code, words):
    said = check(code)
    assert (said["right"], said["solution"]) == (False, None)
    assert words in said["html"]


def test_a_gap_is_checked_with_the_courses_earlier_gaps():
    gaps = in_page.tasks_of("gap", "02")
    *earlier, last = gaps.values()
    assert check(source_of(last.solution), *(gap.blank for gap in earlier), item=f"gap/02/{last.name}")[
        "right"
    ]


def test_a_practice_task_calls_the_readers_earlier_function_and_never_the_courses():
    code, item = (
        "def pocket(X, y, max_epochs):\n    return perceptron(X, y, max_epochs)",
        "practice/02/pocket",
    )
    assert "NameError" in check(code, item=item)["html"]
    assert (
        "line 2 of perceptron: return 1 / 0"
        in check(code, "def perceptron(*_):\n    return 1 / 0", item=item)["html"]
    )
    assert "Error" not in check(code, PERCEPTRON, item=item)["html"]


def test_a_trial_call_in_another_editor_is_not_run_again(tmp_path):
    above = f"trial = open({str(tmp_path / 'ran')!r}, 'w')\nopen({str(tmp_path / 'ran')!r}, 'w')\nONE = 1"
    assert check(f"{HEAD}    return ONE * (values > limit).sum()", above, "def broken(:")["right"]
    assert not (tmp_path / "ran").exists()


def test_the_library_imports_by_itself(tmp_path):
    solution = check(f"{HEAD}    return (values > limit).sum()")["solution"]
    record = Record(solutions={GAP: {"at": "2027-01-01T00:00:00.000Z", "code": solution}})
    zipfile.ZipFile(io.BytesIO(bytes(in_page.library(record.as_bytes().decode())))).extractall(tmp_path)
    script = "from my_classifiers.start_here import *; print(count_above(np.arange(5), 1))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"3"
