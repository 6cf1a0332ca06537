"""`classifierlab sync`: copy library functions into lessons; make practice notebooks and formula sheets."""

import argparse
import copy
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..material import PACKAGED, number_of, read_course
from ..writing import Output, fingerprint
from .answers import fingerprints
from .contents import course_to_change
from .formula_sheets import is_edited, sheet_bytes, stale_sheets
from .library_code import library_source
from .solutions import blanked, has_tag

FOLDS = {"hide-input": "source_hidden", "hide-output": "outputs_hidden"}  # each tag, as JupyterLab knows it


def _stamp(text: str) -> str:
    """Goes into the metadata of what `sync` writes, so that a person's later edit of it can be told."""
    return fingerprint(text.encode())[:10]


def _is_edited(cell: NotebookNode) -> bool:
    """Whether it is a synced cell that holds something which `sync` did not put there."""
    settings = cell.metadata.get("classifierlab", {})
    return "sync" in settings and bool(cell.source.strip()) and _stamp(cell.source) != settings.get("stamp")


def synced_lesson(lesson: NotebookNode, leave_edits: bool = False) -> NotebookNode:
    """The lesson, with the library's source in each cell that names a function, and tagged cells folded."""
    lesson = copy.deepcopy(lesson)
    for cell in lesson.cells:
        settings = cell.metadata.get("classifierlab", {})
        if "sync" in settings and not (leave_edits and _is_edited(cell)):
            cell.source = library_source(settings["sync"])
            settings["stamp"] = _stamp(cell.source)
        for tag, fold in FOLDS.items():
            if has_tag(cell, tag):
                cell.metadata.setdefault("jupyter", {})[fold] = True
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
    notebook.metadata["classifierlab"] = {"stamp": _stamp_of_cells(notebook)}
    return notebook


def _stamp_of_cells(notebook: NotebookNode) -> str:
    return _stamp(" ".join(fingerprints(notebook.cells)))


def stale_files(root: Path, lesson: str = "") -> Iterator[tuple[Path, NotebookNode]]:
    """Each notebook that is not as it should be, with what it should be."""
    for name in (f"{name}.ipynb" for name in read_course(root).lessons if name.startswith(lesson)):
        file, source = root / "notebooks" / name, root / "exercises/solutions" / name
        # A lecturer cannot change the library, so their edit of its function in a lesson is meant to stay.
        wanted = {file: synced_lesson(_read(file), leave_edits=root != PACKAGED)}
        if source.is_file():
            wanted[root / "exercises" / name] = learner_copy(_read(source))
        for target, notebook in wanted.items():
            if not target.exists() or _read(target) != notebook:
                yield target, notebook


def _holds_edits(present: NotebookNode, wanted: NotebookNode) -> bool:
    """Whether a person has written something in the notebook that the wanted one lacks."""
    if stamp := wanted.metadata.get("classifierlab", {}).get("stamp"):  # a practice notebook, made whole
        return _stamp_of_cells(present) not in (stamp, present.metadata.get("classifierlab", {}).get("stamp"))
    return any(_is_edited(old) and old.source != new.source for old, new in zip(present.cells, wanted.cells))


def _read(file: Path) -> NotebookNode:
    return nbformat.read(file, as_version=4)


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", nargs="?", default="", metavar="NN", help="only this lesson")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if anything is stale")


def run(options: argparse.Namespace) -> int:
    course = course_to_change(options.course)
    lesson = options.lesson and course.notebook(options.lesson).stem
    notebooks = dict(stale_files(course.folder, lesson))
    sheets = list(stale_sheets(course.folder, number_of(lesson)))
    stale = {file: file.relative_to(course.folder).as_posix() for file in [*notebooks, *sheets]}
    if stale and not options.check:
        files = {stale[file]: notebook_bytes(wanted) for file, wanted in notebooks.items()}
        files |= {stale[file]: sheet_bytes(file) for file in sheets}
        output = Output(course.folder, "sync")
        output.adopt(stale[file] for file in sheets if not is_edited(file))
        for file, wanted in notebooks.items():
            if file.is_file() and not _holds_edits(_read(file), wanted):
                output.adopt([stale[file]])
        for kept in output.write(files, merged=files):
            print(kept)
    for name in stale.values():
        print("Stale:" if options.check else "Updated:", name)
    if not stale:
        print("Lessons and practice notebooks are up to date.")
    return 1 if stale and options.check else 0
