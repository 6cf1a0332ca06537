"""Brings in a record that the learner has exported from the site, or copied from another computer."""

from pathlib import Path

from ..material import Course
from .gaps import worked_texts
from .own_library import all_modules
from .progress import FILE, change_record
from .record import Record
from .saving import write_module


def _other_records(folder: Path) -> list[Path]:
    """Such as `my_progress-site.json`, or `my_progress (1).json`."""
    return [file for file in sorted(folder.glob("my_progress?*.json")) if ".damaged-" not in file.name]


def import_records(course: Course) -> list[str]:
    """Merge them into the folder's record, and bring `my_classifiers` in step with it. Returns the news."""
    news: list[str | None] = []

    def change(record: Record) -> None:
        before = Record(solutions=dict(record.solutions))
        for file in _other_records(course.folder):
            try:
                was = record.as_bytes()
                record.merge(Record.from_bytes(file.read_bytes()))
                verb = "is now" if record.as_bytes() != was else "has been"
                news.append(f"`{file.name}` {verb} added to your record. You may delete that file.")
            except (ValueError, OSError) as error:
                news.append(f"`{file.name}` cannot be added to your record: {error}.")
        for module in all_modules(worked_texts(course)):
            is_absent = module.solutions(record) and not (course.folder / module.path).exists()
            if is_absent or module.solutions(record) != module.solutions(before):
                news.append(write_module(course.folder, module, before, record))

    if (course.folder / FILE).exists() or _other_records(course.folder):
        change_record(course.folder, change)
    return list(filter(None, news))
