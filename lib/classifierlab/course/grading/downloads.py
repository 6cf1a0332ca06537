"""Finds each student's files in a folder or a zip. Nothing is unpacked, so no name can lead anywhere."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

MAX_FILES = 100_000
MAX_BYTES = 100_000_000

_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb")
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*")
_CANVAS = re.compile(
    r"(?P<name>\D*?|[^_]*)(?P<late>_LATE|_late)?_(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_(?P<title>.+?)(?:-\d+)?(?:\.\w+)?|text\.html|link\.html)"
)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_late(self) -> bool:
        return bool((canvas := _CANVAS.fullmatch(self.name)) and canvas["late"])

    def read(self) -> bytes:
        with self.open() as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
        return content


@dataclass(frozen=True)
class Student:
    name: str
    lms: str = ""  # "Canvas" or "Moodle", if the file is named in its way
    id: str = ""

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.id else self.name


def _listed(named: list[tuple[str, Callable[[], IO[bytes]]]]) -> list[File]:
    if len(named) > MAX_FILES:
        raise ValueError(f"it holds more than {MAX_FILES:,} files")
    files = []
    for name, opener in named:
        parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.encode(errors="replace").decode()))
        parts = [part for part in parts if part not in ("", ".", "..")]
        if parts and not any(map(_LITTER.fullmatch, parts)):
            files.append(File(tuple(parts), opener))
    return sorted(files, key=lambda file: file.parts)


def files_in_zip(source: Path | IO[bytes]) -> list[File]:
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")  # what macOS writes, without saying so
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    return _listed([(entry.filename, partial(archive.open, entry)) for entry in entries])


def _open_inside(folder: Path, path: Path) -> IO[bytes]:
    if not path.is_file() or not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError("it is a link to somewhere else, and not a file")
    return path.open("rb")


def _files_in_folder(folder: Path, leave_out: Path) -> list[File]:
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if Path(parent, name).resolve() != leave_out.resolve()]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        paths += [Path(parent, name) for name in names + links]
        if len(paths) > MAX_FILES:
            break
    return _listed([(str(path.relative_to(folder)), partial(_open_inside, folder, path)) for path in paths])


def _owner(parts: tuple[str, ...]) -> Student | None:
    """The outermost name that an LMS gave decides, because students choose the names inside it."""
    for part in parts:
        moodle, canvas = _MOODLE.fullmatch(part), _CANVAS.fullmatch(part)
        if moodle and not (canvas and canvas.start("id") < moodle.start("id")):
            return Student(moodle["name"], "Moodle", moodle["id"])
        if canvas and "." in part:
            return Student(canvas["name"], "Canvas", canvas["id"])
    return None


def without_earlier_uploads(files: list[File]) -> list[File]:
    """Canvas adds -1, -2 to a name that is handed in again. Of such files, only the last counts."""
    latest: dict[object, tuple[int, File]] = {}
    for index, file in enumerate(files):
        canvas = _CANVAS.fullmatch(file.name)
        key = (canvas["title"], PurePosixPath(file.name).suffix) if canvas and canvas["upload"] else index
        upload = int(canvas["upload"] or 0) if canvas else 0
        if key not in latest or upload > latest[key][0]:
            latest[key] = upload, file
    return [file for _, file in latest.values()]


def files_by_student(download: Path, leave_out: Path) -> dict[Student, list[File]]:
    """A file that no LMS named belongs to the student after whom it, or its folder, is named."""
    if not download.exists():
        raise ValueError(f"There is no {download}. Name a folder of notebooks, or the zip from your LMS.")
    try:
        if download.is_dir():
            files = _files_in_folder(download, leave_out)
        elif download.suffix.lower() == ".ipynb":
            files = [File((download.name,), lambda: download.open("rb"))]
        else:
            files = files_in_zip(download)
    except (ValueError, zipfile.BadZipFile) as error:
        raise ValueError(f"Cannot read {download}: {error}. Name a folder of notebooks or a zip.") from None
    if len(files) == 1 and len(files[0].parts) == 1 and files[0].name.lower().endswith(".zip"):
        raise ValueError(f"{download} holds only {files[0].name}. Name that zip itself.")

    files = [
        file for file in files if _owner(file.parts) or not file.name.lower().endswith((".csv", ".xlsx"))
    ]
    depth = 0  # of the folders that are wrapped around the whole download
    while len(files) > 1 and len({file.parts[: depth + 1] for file in files}) == 1:
        if any(len(file.parts) == depth + 1 for file in files):
            break
        depth += 1
    found: dict[Student, list[File]] = {}
    for file in files:
        first, *inside = file.parts[depth:]
        name = first if inside else re.sub(r"(?i)\.ipynb.*|\.[a-z]\w*$", "", first)
        found.setdefault(_owner(file.parts) or Student(name), []).append(file)
    if not found:
        raise ValueError(f"There are no submissions in {download}.")
    return found
