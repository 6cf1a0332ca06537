"""`classifierlab sync`: copy library functions into lessons, and make the practice notebooks."""

import argparse
import ast
import copy
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..material import read_course
from ..writing import write_file
from .contents import course_to_change
from .solutions import blanked, has_tag


def library_source(name: str) -> str:
    """The source of a function such as `linear.perceptron.learn`, without its decorators."""
    *module, function = name.split(".")
    file = Path(__file__).parents[1].joinpath(*module).with_suffix(".py")
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == function:
            return "\n".join(text.splitlines()[node.lineno - 1 : node.end_lineno])
    raise ValueError(f"A lesson cell names {name}, but the library has no such function.")


def synced_lesson(lesson: NotebookNode) -> NotebookNode:
    """The lesson, with the library's source in each cell whose metadata names a function."""
    lesson = copy.deepcopy(lesson)
    for cell in lesson.cells:
        if name := cell.metadata.get("classifierlab", {}).get("sync"):
            cell.source = library_source(name)
    return lesson


def learner_copy(source: NotebookNode) -> NotebookNode:
    """An exercise notebook without its solutions, task definitions and outputs."""
    notebook = copy.deepcopy(source)
    notebook.cells = [cell for cell in notebook.cells if not has_tag(cell, "solution-only")]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(source=blanked(cell.source), outputs=[], execution_count=None)
        else:
            cell.source = cell.source.replace("](../../", "](../")  # the copy lives one folder further up
    return notebook


def stale_files(root: Path, lesson: str = "") -> Iterator[tuple[Path, NotebookNode]]:
    """Each notebook that is not as it should be, with what it should be."""
    names = [name for name in read_course(root).lessons if name.startswith(lesson)]
    for folder, make, home in [
        ("notebooks", synced_lesson, "notebooks"),
        ("exercises/solutions", learner_copy, "exercises"),
    ]:
        for source in filter(Path.is_file, (root / folder / f"{name}.ipynb" for name in names)):
            target, wanted = root / home / source.name, make(nbformat.read(source, as_version=4))
            if not target.exists() or nbformat.read(target, as_version=4) != wanted:
                yield target, wanted


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def write_notebook(notebook: NotebookNode, file: Path) -> None:
    write_file(file, notebook_bytes(notebook))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", nargs="?", default="", metavar="NN", help="only this lesson")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if anything is stale")


def run(options: argparse.Namespace) -> int:
    course = course_to_change(options.course)
    stale = list(stale_files(course.folder, options.lesson and course.notebook(options.lesson).stem))
    for file, wanted in stale:
        if not options.check:
            write_notebook(wanted, file)
        print("Stale:" if options.check else "Updated:", file.relative_to(course.folder).as_posix())
    if not stale:
        print("Lessons and practice notebooks are up to date.")
    return 1 if stale and options.check else 0
