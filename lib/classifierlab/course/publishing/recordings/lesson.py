"""Runs a lesson and records its explorers. A lesson gets a process of its own, like its kernel in Jupyter."""

import json
import sys
import traceback
import zipfile
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ....plots.explorer import Explorer
from ...notebook_json import read_cells
from .plan import read_plan
from .recorder import record


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """`%matplotlib inline` calls this. There is no window to keep alive."""


def record_lesson(notebook: Path, wanted: list[int], folder: Path) -> None:
    """For each wanted cell, write NUMBER.zip with its recording, or NUMBER.txt with why there is none."""
    off = {"enabled": False}  # nobody sees this shell's history, or its still pictures
    shell = _Shell.instance(config=Config(HistoryManager=off, MimeBundleFormatter=off, HTMLFormatter=off))
    plt.switch_backend("agg")

    def run(cell: dict[str, Any]) -> Any:
        result = shell.run_cell(cell["source"])
        plt.close("all")
        if "raises-exception" not in cell["metadata"].get("tags", []):
            result.raise_error()
        return result.result

    def make(cell: dict[str, Any]) -> Explorer:
        if not isinstance(explorer := run(cell), Explorer):
            raise ValueError("Its cell is tagged `explorer`, but its last line does not give an Explorer.")
        return explorer

    for number, cell in enumerate(read_cells(notebook)[: max(wanted) + 1]):
        if number not in wanted:
            if cell["cell_type"] == "code":
                run(cell)
            continue
        try:
            recording, pictures = record(partial(make, cell), read_plan(cell))
        except Exception as problem:  # a lecturer's own code runs here
            (folder / f"{number}.txt").write_text(_in_short(problem), encoding="utf-8")
            continue
        with zipfile.ZipFile(folder / "unfinished", "w") as archive:
            for name, content in (pictures | {"recording.json": json.dumps(recording).encode()}).items():
                archive.writestr(name, content)
        (folder / "unfinished").rename(folder / f"{number}.zip")


def _in_short(problem: Exception) -> str:
    return traceback.format_exception_only(problem)[-1].strip().removeprefix("ValueError: ")


if __name__ == "__main__":
    _notebook, _folder, *_numbers = sys.argv[1:]
    sys.path.insert(0, str(Path.cwd()))  # as in a kernel
    try:
        record_lesson(Path(_notebook), [int(number) for number in _numbers], Path(_folder))
    except Exception as _problem:
        Path(_folder, "lesson.txt").write_text(f"A cell above it failed. {_in_short(_problem)}", "utf-8")
