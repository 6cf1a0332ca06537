"""`classifierlab rerun`: run lessons in a fresh kernel, and store their outputs for readers."""

import argparse
import sys

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ..material import lesson_file
from .sync import write_notebook

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_stills(lesson: NotebookNode) -> None:
    """Drop what means nothing without the kernel, so that each widget's still picture shows in its place."""
    for cell in lesson.cells:
        for output in list(cell.get("outputs", [])):
            output.get("data", {}).pop(LIVE_WIDGET, None)
            if output.get("data") == {}:  # where a progress bar was
                cell.outputs.remove(output)
            if "image/png" in output.get("data", {}) and "alt" in cell.metadata:
                output.metadata["alt"] = cell.metadata["alt"]
    lesson.metadata["language_info"] = {"name": "python"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", nargs="+", metavar="NN")


def run(options: argparse.Namespace) -> int:
    for file in [lesson_file("notebooks", lesson) for lesson in options.lessons]:
        lesson = nbformat.read(file, as_version=4)
        client = NotebookClient(lesson, record_timing=False, store_widget_state=False, coalesce_streams=True)
        try:
            client.execute(cwd=file.parent)
        except CellExecutionError as error:
            print(f"{file.name} is left as it was, because a cell failed.\n{error}", file=sys.stderr)
            return 1
        keep_stills(lesson)
        write_notebook(lesson, file)
        print("Stored the outputs of", file.name)
    return 0
