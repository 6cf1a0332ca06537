"""The source format of exercises: a notebook whose solutions are marked as nbgrader marks them.

Cells tagged `solution-only` hold the `Task`s and the explanations; a learner's copy leaves them out.
Cells tagged `given` hold code that the learner gets, and that solutions may call.
"""

import re
from pathlib import Path
from typing import Any

import numpy as np

from .exercises import Exercise
from .notebook_json import read_cells
from .sources import place_to_write, run_as_course
from .tasks import Task

_SOLUTION = re.compile(r"^([ \t]*)### BEGIN SOLUTION\n.*?### END SOLUTION[ \t]*$", re.DOTALL | re.MULTILINE)


def blanked(source: str) -> str:
    """A cell's code with each solution replaced by the place to write one."""
    return _SOLUTION.sub(lambda match: place_to_write(match[1]), source)


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def read_tasks(notebook: Path) -> dict[str, Task]:
    """Run the solutions and task definitions of a source notebook, and return its tasks by name."""
    names: dict[str, Any] = {"np": np}
    tasks: dict[str, Task] = {}
    blanks: dict[str, str] = {}
    given: list[str] = []
    for cell in read_cells(notebook):
        source = cell["source"]
        needed = _SOLUTION.search(source) or has_tag(cell, "solution-only") or has_tag(cell, "given")
        if cell["cell_type"] == "code" and needed:
            run_as_course(source, names)
            blanks |= dict.fromkeys(re.findall(r"^def (\w+)", source, re.MULTILINE), blanked(source))
            tasks |= {task.name: task for task in names.values() if isinstance(task, Task)}
            given += [source] if has_tag(cell, "given") else []
    for task in tasks.values():
        if task.name not in blanks:
            raise ValueError(
                f"In {notebook.name}, the solution of {task.name} must be a def at the top of a cell."
            )
        task.blank = blanks[task.name]
        if isinstance(task, Exercise):
            task.given = "\n\n".join(given)
    return tasks
