import ast
import linecache

import matplotlib
import matplotlib.pyplot as plt
import pytest


@pytest.fixture
def run_cell(monkeypatch, tmp_path):
    """Runs a cell's code in a dictionary of names, and gives the value of its last line, as Jupyter does."""
    matplotlib.use("agg")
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
