"""What lesson 20 says about Weka's SVD, measured in Weka by WekaLeaks.java."""

import shutil
import subprocess
from pathlib import Path

import pytest

import classifierlab as cl
from course_files import cells
from j48 import JAR, needs_weka, write_arff
from reference import REFERENCE, needs_reference

pytestmark = [needs_weka, pytest.mark.skipif(not shutil.which("javac"), reason="Java's compiler is absent")]


def accuracies(file, seeds):
    script = Path(__file__).with_name("WekaLeaks.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", JAR, script, file, str(seeds)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return dict(line.split(": ") for line in run.stdout.splitlines())


@needs_reference
def test_the_lessons_table_is_what_weka_gives():
    measured = accuracies(REFERENCE / "weka" / "bank.arff", seeds=10)
    (cell,) = [cell for cell in cells("notebooks", "20_too_good_to_be_true") if "| Raw table" in cell.source]
    for line in (measured.keys(), measured.values()):
        assert f"| {' | '.join(line)} |" in cell.source


def test_wekas_svd_leaks_the_class_of_the_courses_own_loans(tmp_path):
    X, y = cl.load("credit-g")
    write_arff(X.iloc[:300, -8:], y[:300], tmp_path / "loans.arff")
    on_random_labels = float(accuracies(tmp_path / "loans.arff", seeds=1)["SVD, shuffled labels"].rstrip("%"))
    assert on_random_labels > 100 * (y[:300] == "good").mean() + 10
