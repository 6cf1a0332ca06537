"""What a learner waits for: imports, compiling, checks, the home page, lessons and explorers' redraws.

python benchmarks/bench_course.py [NN ...]
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from classifierlab.course.gaps import is_gap
from classifierlab.course.notebook_json import read_cells
from classifierlab.course.solutions import has_tag
from classifierlab.course.start import lay_out
from classifierlab.material import current_course, lesson_file

MODELS = ("cl.Perceptron()", "cl.Winnow()", "cl.KNN()", "cl.CART()", "cl.C45()")
WARMING = "import time, classifierlab.course.warming as w; w.warm(); print(time.process_time())"
FIRST_CALL = """
import time, warnings
warnings.simplefilter("ignore")
start = time.process_time()
import classifierlab as cl
model = {model}
X, y = cl.load("iris")
imported = time.process_time()
model.fit(X, y).predict(X)
print(imported - start, time.process_time() - imported)
"""

TIMED_CHECK = """
for times in (first, again):
    start = time.perf_counter()
    assert "It is saved" in cl.check({name}, lesson="{lesson}").saved
    times.append(1000 * (time.perf_counter() - start))
"""
TIMED_PAGE = """
import time, classifierlab as cl
for _ in range(2):
    start = time.perf_counter()
    getattr(cl.{page}(), "_repr_html_", str)()
    print(f"{{time.perf_counter() - start:.2f}}", end=" ")
"""

# Run in the lesson's own kernel, after its last cell. Each control visits its ends and comes back.
AFTER_LESSON = """
def _measure():
    import time, numpy
    from classifierlab.plots.explorer import Explorer
    total, redraws = time.process_time(), []
    for explorer in [shown for shown in Out.values() if isinstance(shown, Explorer)]:
        times = []
        for control in explorer.controls.values():
            trait, ends = "value", [control.min, control.max] if hasattr(control, "max") else [False, True]
            if hasattr(control, "options"):
                trait, ends = "index", [0, len(control.options) - 1]
            for value in [*ends, getattr(control, trait)]:
                if value != getattr(control, trait):
                    start = time.process_time()
                    setattr(control, trait, value)
                    times.append(1000 * (time.process_time() - start))
        if not times:
            start = time.process_time()
            explorer.redraw()
            times.append(1000 * (time.process_time() - start))
        redraws.append(f"{numpy.median(times):.0f} ({max(times):.0f})")
    print(f"{total:.0f} s | {', '.join(redraws)}")
_measure()
"""


def first_calls() -> None:
    print("\n| In a new process | Imports | First fit ever | First fit thereafter |\n|---|---|---|---|")
    for model in MODELS:
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-c", FIRST_CALL.format(model=model)]
            runs = [
                subprocess.check_output(command, env=os.environ | {"NUMBA_CACHE_DIR": cache})
                for _ in range(2)
            ]
        (_, cold), (imports, warm) = (map(float, run.split()) for run in runs)
        print(f"| `{model}` | {imports:.1f} s | {cold:.1f} s | {warm:.1f} s |", flush=True)


def warming() -> None:
    """How long `start` compiles in the background, and how long a first fit takes after that."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "JUPYTER_DATA_DIR": cache}

        def python(code: str) -> str:
            return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)

        print()
        for when in ("first", "next"):
            print(f"Warming at the {when} start: {float(python(WARMING)):.1f} s")
        for model in MODELS:
            seconds = float(python(FIRST_CALL.format(model=model)).split()[1])
            print(f"First `{model}` fit after it: {seconds:.1f} s")


def learner() -> None:
    """The clock time of each check, and of the home page, for a learner who works through every gap."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "course")
        lay_out(folder, course=None, worked=False, restore=None)
        cells = [new_code_cell("import time, numpy as np, classifierlab as cl; first, again = [], []")]
        for checks in sorted(folder.glob("exercises/gaps/*.py")):
            for cell in read_cells(lesson_file("notebooks", checks.stem)):
                if has_tag(cell, "given") or is_gap(cell):
                    cells.append(new_code_cell(cell["source"]))
                if is_gap(cell):
                    name = re.findall(r"^def (\w+)", cell["source"], re.MULTILINE)[-1]
                    cells.append(new_code_cell(TIMED_CHECK.format(name=name, lesson=checks.stem)))
        cells.append(
            new_code_cell("print(*(f'{np.median(t):.0f} ({max(t):.0f})' for t in (first, again)), sep=', ')")
        )
        ran = NotebookClient(new_notebook(cells=cells)).execute(cwd=folder)
        print(
            f"\nA right check and its repeat, in ms, median (worst): {ran.cells[-1].outputs[0].text.strip()}"
        )
        for page in ("home", "review"):
            times = subprocess.check_output([sys.executable, "-c", TIMED_PAGE.format(page=page)], cwd=folder)
            print(f"The {page} page in a new kernel, and again: {times.decode().strip()} s")


def lessons(numbers: list[str]) -> None:
    print("\n| Lesson | Whole run | Each explorer's redraw in ms: median (worst) |\n|---|---|---|")
    for file in [lesson_file("notebooks", number) for number in numbers]:
        lesson = nbformat.read(file, as_version=4)
        lesson.cells.append(new_code_cell(AFTER_LESSON))
        NotebookClient(lesson, store_widget_state=False).execute(cwd=file.parent)
        result = "".join(output.get("text", "") for output in lesson.cells[-1].outputs).strip()
        print(f"| {file.name[:2]} | {result} |", flush=True)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if not sys.argv[1:]:
        first_calls()
        warming()
        learner()
    lessons(sys.argv[1:] or [name[:2] for name in current_course().lessons if name[0].isdigit()])
