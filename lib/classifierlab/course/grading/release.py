"""`classifierlab release`: write the student's copy of an assignment, and its public data files."""

import argparse
from pathlib import Path

import nbformat
from nbformat import NotebookNode, v4

from ...writing import Output
from ..sync import notebook_bytes
from .assignment import Assignment, kind_of, read_assignment, student_text
from .marking import Marker
from .process import Limits

_NEW_CELL = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell, "raw": v4.new_raw_cell}
_FLAGS = {"grade", "grade_id", "locked", "points", "schema_version", "solution", "task"}
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def student_copy(assignment: Assignment) -> NotebookNode:
    """A new notebook, built from what students may see, so that no output or metadata comes along."""
    notebook = v4.new_notebook(metadata={"kernelspec": _KERNEL, "language_info": {"name": "python"}})
    for number, source in enumerate(assignment.cells, 1):
        cell = _NEW_CELL[source["cell_type"]](student_text(source), id=f"cell-{number}")
        if flags := source["metadata"].get("nbgrader"):
            cell.metadata["nbgrader"] = {key: value for key, value in flags.items() if key in _FLAGS}
        if kind_of(source) == "plain":
            pictures = source.get("attachments", {}).items()
            if shown := {name: picture for name, picture in pictures if f"attachment:{name}" in cell.source}:
                cell["attachments"] = shown
        notebook.cells.append(cell)
    return nbformat.from_dict(notebook)


def _refuse_faulty(assignment: Assignment) -> None:
    """Mark the author's own solutions, which need no sandbox, before any student meets the tasks."""
    result = Marker(assignment, 0, Limits(sandboxed=False)).try_own_solutions()
    for name, task in result["tasks"].items():
        if task["example"]:
            details = "; ".join(f"{label}: {text}" for label, text in task["example"].items())
            raise ValueError(f"The assignment's own solution to {name} fails a public example, {details}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("assignment", type=Path, metavar="ASSIGNMENT_DIR", help="the assignment's folder")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write the copy")


def run(options: argparse.Namespace) -> int:
    assignment = read_assignment(options.assignment)
    output = Output(options.out, "release")
    file = output.folder / f"{assignment.name}.ipynb"
    if file.is_file() and b"BEGIN SOLUTION" in file.read_bytes():
        raise ValueError(f"{file} is an assignment's source, with its answers. Choose another --out folder.")
    _refuse_faulty(assignment)
    files = {file.name: notebook_bytes(student_copy(assignment))} | assignment.files
    for kept in output.write(files):
        print(kept)
    print(f"Wrote {file}, which is worth {sum(assignment.points.values()):g} points.")
    if assignment.files:
        print(f"Hand it out with the files beside it: {', '.join(assignment.files)}.")
    return 0
