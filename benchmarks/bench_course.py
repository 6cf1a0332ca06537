"""What a learner waits for: imports, first-call compilation, each lesson, and each explorer's redraw.

python benchmarks/bench_course.py [NN ...]
"""

import os
import subprocess
import sys
import tempfile

import nbformat
from nbclient import NotebookClient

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


def lessons(numbers: list[str]) -> None:
    print("\n| Lesson | Whole run | Each explorer's redraw in ms: median (worst) |\n|---|---|---|")
    for file in [lesson_file("notebooks", number) for number in numbers]:
        lesson = nbformat.read(file, as_version=4)
        lesson.cells.append(nbformat.v4.new_code_cell(AFTER_LESSON))
        NotebookClient(lesson, store_widget_state=False).execute(cwd=file.parent)
        result = "".join(output.get("text", "") for output in lesson.cells[-1].outputs).strip()
        print(f"| {file.name[:2]} | {result} |", flush=True)


if __name__ == "__main__":
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if not sys.argv[1:]:
        first_calls()
        warming()
    lessons(sys.argv[1:] or [name[:2] for name in current_course().lessons if name[0].isdigit()])
