"""Submissions to the template assignment, for the grader's tests and its benchmark."""

import copy
import csv
import json
import os
import shutil
import subprocess
import sys
import textwrap
import zipfile
from functools import cache

from classifierlab.course.cli import main
from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.release import student_copy
from classifierlab.material import material

TEMPLATE = material("exercises/graded/template")
MEDIANS = "return np.array([np.median(X[y == label], axis=0) for label in np.unique(y)])"
MEANS = MEDIANS.replace("median", "mean")
NEAREST = "return [int(np.abs(prototypes - row).sum(axis=1).argmin()) for row in X]"
LAST_NEAREST = (
    "return [len(prototypes) - 1 - np.abs(prototypes - row).sum(axis=1)[::-1].argmin() for row in X]"
)
HAS_SANDBOX = shutil.which("bwrap") is not None


@cache
def template():
    return read_assignment(TEMPLATE)


@cache
def _handout():
    return json.loads(json.dumps(student_copy(template())))


def cell(text, kind="code"):
    extra = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": text, **extra}


def notebook(medians=MEDIANS, nearest=NEAREST, answer="", before=(), after=()):
    """The handout, with these bodies for its functions, and more code cells before and after."""
    work = copy.deepcopy(_handout())
    for each in work["cells"]:
        name = each["metadata"].get("nbgrader", {}).get("grade_id")
        if body := {"class_medians": medians, "nearest": nearest}.get(name):
            each["source"] = each["source"].splitlines()[0] + "\n" + textwrap.indent(body, "    ")
        elif name == "means_or_medians" and answer:
            each["source"] = answer
    work["cells"] = [*map(cell, before), *work["cells"], *map(cell, after)]
    return work


def hand_in(place, files):
    """Write a folder, or a zip if `place` is named like one. Each file is a notebook, text or bytes."""
    contents = {name: json.dumps(work) if isinstance(work, dict) else work for name, work in files.items()}
    if place.suffix == ".zip":
        with zipfile.ZipFile(place, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in contents.items():
                archive.writestr(name, content)
        return place
    for name, content in contents.items():
        (place / name).parent.mkdir(parents=True, exist_ok=True)
        (place / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return place


def read_rows(file, separator=","):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, delimiter=separator))


def grade(submissions, out, *options, assignment=TEMPLATE):
    """The rows of marks.csv by student, or None if the command refused."""
    arguments = ["grade", assignment, submissions, "--out", out, *options]
    if main([*map(str, arguments), *([] if HAS_SANDBOX else ["--no-sandbox"])]) != 0:
        return None
    return {row["student"]: row for row in read_rows(out / "marks.csv")}


class Nbgrader:
    """A course in real nbgrader, installed inside `folder`, with the template as its one assignment."""

    def __init__(self, folder):
        self.course, site = folder / "course", folder / "site"
        uv = [sys.executable, "-m", "uv", "--quiet", "pip", "install", "--python", sys.executable]
        with_uv = os.environ | {"PYTHONPATH": str(material(".uv"))}
        subprocess.run([*uv, "--target", site, "nbgrader==0.9.6"], check=True, env=with_uv)
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        self.environment = os.environ | {name: str(folder / name) for name in private}
        self.environment |= {
            "PYTHONPATH": str(site),
            "PATH": f"{site / 'bin'}{os.pathsep}{os.environ['PATH']}",
        }
        shutil.copytree(TEMPLATE, self.course / "source" / "template")

    def run(self, *arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=self.course, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def hand_in(self, works):
        hand_in(self.course / "submitted", {f"{name}/template/template.ipynb": works[name] for name in works})

    def scores(self):
        self.run("export")
        return {row["student_id"]: float(row["score"]) for row in read_rows(self.course / "grades.csv")}
