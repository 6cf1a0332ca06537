"""`classifierlab rerun`: run lessons in a fresh kernel, and store their outputs for readers."""

import argparse
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ..writing import write_file
from .contents import course_to_change
from .stills import keep_stills
from .sync import notebook_bytes


def disagreements(lesson: NotebookNode) -> list[str]:
    """The lines in which a lesson's cells have printed ✗, as `cl.agree` does."""
    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    return [line for out in outputs for line in out.get("text", "").splitlines() if "✗ " in line]


def rerun(file: Path) -> str | None:
    """Run a lesson and store its outputs; or leave it as it is, and return why."""
    before = file.read_bytes()
    lesson = nbformat.reads(before.decode(), as_version=4)
    client = NotebookClient(lesson, record_timing=False, store_widget_state=False, coalesce_streams=True)
    try:
        client.execute(cwd=file.parent)
    except CellExecutionError as error:
        return f"a cell failed.\n{error}"
    if lines := disagreements(lesson):
        return "\n".join(["a check in it failed.", *lines])
    if file.read_bytes() != before:
        return "it was saved again while it ran. Run this command again."
    keep_stills(lesson)
    lesson.metadata["language_info"] = {"name": "python"}
    write_file(file, notebook_bytes(lesson))
    return None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="+", metavar="NN")


def run(options: argparse.Namespace) -> int:
    course = course_to_change(options.course)
    for file in [course.notebook(lesson) for lesson in options.lessons]:
        if reason := rerun(file):
            print(f"{file.name} is left as it was, because {reason}", file=sys.stderr)
            return 1
        print("Stored the outputs of", file.name)
    return 0
