"""`classifierlab grade` beside `nbgrader autograde`, one submission at a time: bench_grading.py [STUDENTS]

nbgrader is installed into a temporary folder, which needs a package registry. It takes seconds for each
student, so the default of 200 runs for many minutes.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from timing import heading

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from classroom import LAST_NEAREST, MEANS, MEDIANS, NEAREST, TEMPLATE, Nbgrader, notebook, read_rows

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


def submissions(count: int) -> dict[str, dict]:
    """Right, wrong and blank answers, no two alike. One student in five draws a plot."""
    rng, works = np.random.default_rng(0), {}
    for number in range(count):
        medians = rng.choice([MEDIANS, MEANS, ""], p=[0.7, 0.2, 0.1])
        nearest = rng.choice([NEAREST, LAST_NEAREST, ""], p=[0.6, 0.3, 0.1])
        extra = [f"print({number})", *([PLOT] if number % 5 == 0 else [])]
        works[f"student{number:03}"] = notebook(medians, nearest, f"Answer {number}.", after=extra)
    return works


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and the processor time of all the processes that it starts."""
    start, before = time.perf_counter(), sum(os.times()[2:4])
    work()
    return time.perf_counter() - start, sum(os.times()[2:4]) - before


def main(count: int) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as name:
        nbgrader, out = Nbgrader(Path(name)), Path(name, "out")
        nbgrader.run("generate_assignment", "template")
        nbgrader.hand_in(submissions(1))
        nbgrader.run("autograde", "template")  # a warm-up, which compiles its modules
        nbgrader.hand_in(submissions(count))
        command = [
            "classifierlab",
            "grade",
            TEMPLATE,
            nbgrader.course / "submitted",
            "--out",
            out,
            "--jobs=1",
        ]
        ours = timed(
            lambda: subprocess.run([sys.executable, "-m", *command], check=True, capture_output=True)
        )
        theirs = timed(lambda: nbgrader.run("autograde", "template", "--force"))
        marks = {row["student"]: float(row["total"]) for row in read_rows(out / "marks.csv")}
        assert marks == nbgrader.scores(), "the two graders disagree"
    heading(f"Grading {count} submissions", "nbgrader")
    for clock, mine, peer in zip(["Time on the clock", "Processor time"], ours, theirs):
        print(f"| {clock} | {mine:.1f} s | {peer:.1f} s | {peer / mine:.2f} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
