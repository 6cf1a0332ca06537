"""Keeps `my_progress.json` in a learner's folder. Nothing that happens to that file stops a lesson."""

import os
from collections.abc import Callable
from pathlib import Path

from ..material import current_course
from ..writing import spare_name
from .record import NewerFormatError, Record

FILE = "my_progress.json"
WAIT = 5  # seconds, for another kernel to finish writing


def learners_folder() -> Path | None:
    """The course folder at hand, unless its lessons are worked: then what runs is not the reader's work."""
    course = current_course()
    return course.folder if course.gaps else None


def read_record(folder: Path | None) -> Record:
    """The folder's record, or an empty one if it has none that can be read."""
    try:
        return Record.from_bytes((folder / FILE).read_bytes()) if folder else Record()
    except (OSError, ValueError):
        return Record()


def change_record(folder: Path | None, change: Callable[[Record], object]) -> bool:
    """Read the record, change it and write it, while no other kernel does. Returns whether that was done."""
    if folder is None:
        return False
    from filelock import FileLock  # only here, since a page of the site checks answers without it

    try:
        with FileLock(folder / ".my_progress.lock", timeout=WAIT):
            record = _read_or_set_aside(folder / FILE)
            before = record.as_bytes()
            change(record)
            if (after := record.as_bytes()) != before:
                _replace(folder / FILE, after)
        return True
    except NewerFormatError as error:
        print(f"Nothing is recorded in {FILE}, because {error}. Update the course.")
    except TimeoutError:
        print(f"This was not recorded, because another notebook is holding {FILE}. Run the cell again.")
    except OSError:  # a read-only folder has no record
        pass
    return False


def record_try(item: str, right: bool) -> bool:
    return change_record(learners_folder(), lambda record: record.add_try(item, right))


def _read_or_set_aside(file: Path) -> Record:
    try:
        return Record.from_bytes(file.read_bytes())
    except FileNotFoundError:
        return Record()
    except NewerFormatError:
        raise
    except ValueError as error:
        aside = file.rename(spare_name(file, ".damaged"))
        print(f"{FILE} could not be read ({error}). It is kept as {aside.name}, and a new record begins.")
        return Record()


def _replace(file: Path, content: bytes) -> None:
    """The old file stays until the new one is wholly on the disk."""
    draft = file.with_name(f".{file.name}.new")
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)
