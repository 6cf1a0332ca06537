"""Finds each student's files in a folder or a zip. Nothing is unpacked, so no name can lead anywhere."""

import os
import re
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from .names import Student, Upload, read_name

MAX_FILES = 100_000
MAX_BYTES = 100_000_000

_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb")


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]
    open: Callable[[], IO[bytes]]
    size: int = 0
    upload: Upload | None = None  # what the LMS called it, or the folder or zip that holds it

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def own_name(self) -> str:
        """The name that the student gave it."""
        return upload.own_name if (upload := read_name(self.name)) else self.name

    @property
    def is_late(self) -> bool:
        return bool(self.upload and self.upload.is_late)

    def read(self) -> bytes:
        with self.open() as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
        return content


def _listed(named: list[tuple[str, Callable[[], IO[bytes]], int]]) -> list[File]:
    if len(named) > MAX_FILES:
        raise ValueError(f"it holds more than {MAX_FILES:,} files")
    files = []
    for name, opener, size in named:
        parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name.encode(errors="replace").decode()))
        parts = [part for part in parts if part not in ("", ".", "..")]
        if parts and not any(map(_LITTER.fullmatch, parts)):
            files.append(File(tuple(parts), opener, size))
    return sorted(files, key=lambda file: file.parts)


def files_in_zip(source: Path | IO[bytes]) -> list[File]:
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")  # what macOS writes, without saying so
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    return _listed([(entry.filename, partial(archive.open, entry), entry.file_size) for entry in entries])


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
    names = [str(path.relative_to(folder)) for path in paths]
    return _listed(
        [
            (name, partial(_open_inside, folder, path), path.lstat().st_size)
            for name, path in zip(names, paths)
        ]
    )


def _upload(parts: tuple[str, ...]) -> Upload | None:
    """The outermost name that an LMS gave decides, because students choose the names inside it."""
    return next(filter(None, map(read_name, parts)), None)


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

    files = [replace(file, upload=_upload(file.parts)) for file in files]
    files = [file for file in files if file.upload or not file.name.lower().endswith((".csv", ".xlsx"))]
    depth = 0  # of the folders that are wrapped around the whole download
    while len(files) > 1 and len({file.parts[: depth + 1] for file in files}) == 1:
        if any(len(file.parts) == depth + 1 for file in files):
            break
        depth += 1
    found: dict[Student, list[File]] = {}
    for file in files:
        first, *inside = file.parts[depth:]
        name = first if inside else re.sub(r"(?i)\.ipynb.*|\.[a-z]\w*$", "", first)
        found.setdefault(file.upload.student if file.upload else Student(name), []).append(file)
    if not found:
        raise ValueError(f"There are no submissions in {download}.")
    return found
