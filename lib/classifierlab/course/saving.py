"""After a check: record it, and save a right function in the `my_classifiers` of the learner's folder."""

from collections.abc import Callable, Mapping
from pathlib import Path

from ..material import number_of
from ..writing import spare_name, write_file
from .definitions import readable_definitions
from .own_code import note_check
from .own_library import ABOUT, PACKAGE, Module
from .progress import change_record, learners_folder
from .record import Record
from .tasks import Task


def _as_text(content: bytes) -> str:
    return content.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n")


def write_module(folder: Path, module: Module, before: Record, after: Record) -> str | None:
    """Bring a module in step with the record. Returns where an edit that it displaced is kept."""
    file = folder / module.path
    content = file.read_bytes() if file.is_file() else None
    present = None if content is None else _as_text(content)
    text, displaced = module.updated(present, before, after)
    kept = spare_name(file, ".mine") if displaced else None
    if kept and content:
        write_file(kept, content)
    if text != present:
        write_file(file, text.encode())
    if not (about := folder / PACKAGE / "__init__.py").exists():
        write_file(about, ABOUT.encode())
    return f"You had edited `{file.name}` too, so your version is kept as `{kept.name}`." if kept else None


def _about_edits(folder: Path, module: Module, record: Record, item: str) -> str | None:
    """Where the module does not have what has just passed, "It is saved" would mislead."""
    text = _as_text((folder / module.path).read_bytes())
    remedy = "To get the checked code back, rename the file and run this cell again."
    if not readable_definitions(text):
        return f"But you have edited that file, and Python cannot read it. {remedy}"
    edits = module.edits(text, record, item)
    return f"But that file keeps your edited `{edits[0]}`, which was not checked. {remedy}" if edits else None


def save_check(module: Module, tasks: Mapping[str, Task], function: Callable, passed: bool) -> str:
    """Returns what the learner should be told, which is nothing where there is no record."""
    folder, name = learners_folder(), function.__name__
    item = f"{'gap' if module.worked else 'practice'}/{number_of(module.lesson)}/{name}"
    cells = getattr(function, "__globals__", {}).get("_ih")  # Jupyter's list of the cells that were run
    if folder is None or not cells or hasattr(function, "by_course"):
        return ""
    news: list[str | None] = []

    def change(record: Record) -> None:
        before = Record(solutions=dict(record.solutions))
        news.append(note_check(record, item, function, tasks, cells, passed))
        if passed and not news[0] and not tasks[name].by_hand:
            news.append(f"It is saved in `{module.path}`.")
            news.append(write_module(folder, module, before, record))
            news.append(_about_edits(folder, module, record, item))

    return " ".join(filter(None, news)) if change_record(folder, change) else ""
