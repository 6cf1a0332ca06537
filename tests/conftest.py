import ast
import linecache
import os

import pytest
from hypothesis import HealthCheck, settings

# The tests run side by side, and so do the kernels that they start: one thread each is fastest.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def run_cell(monkeypatch, tmp_path):
    """Runs a cell's code in a dictionary of names, and gives the value of its last line, as Jupyter does."""
    import matplotlib.pyplot as plt  # only now, so that NumPy starts with the settings above

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    monkeypatch.chdir(tmp_path)

    def run(source, names):
        names.setdefault("display", lambda *shown: None)
        names.setdefault("_ih", []).append(source)
        file = f"<cell {hash(source)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        code = ast.parse(source)
        last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
        exec(compile(code, file, "exec"), names)
        value = last and eval(compile(ast.Expression(last.value), file, "eval"), names)
        plt.close("all")
        return value

    return run
