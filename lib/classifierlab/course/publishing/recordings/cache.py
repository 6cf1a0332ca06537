"""Recordings that earlier builds made, each under a fingerprint of all that can change it."""

import io
import json
import os
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from ....material import PACKAGED, Course, lesson_file, using
from ....writing import fingerprint, write_file
from ...folders import state_file
from ...notebook_json import read_cells

MOST_BYTES = 400_000_000  # about four recordings of the whole course
_LIBRARY = Path(__file__).parents[3]
_PACKAGES = ["matplotlib", "numpy", "pandas", "scipy", "scikit-learn", "pillow"]
_IMPORT = re.compile(r"^[ \t]*(?:from\s+\S+\s+)?import\s+(?:\([^)]*\)|.*)", re.MULTILINE)


def _of_files(files: Iterable[Path]) -> list[tuple[str, str]]:
    return sorted((file.name, fingerprint(file.read_bytes())) for file in files if file.is_file())


@cache
def _of_library() -> list:
    """Of the commands' code, only the recorder counts."""
    files = [
        f for f in _LIBRARY.rglob("*.py") if f.relative_to(_LIBRARY).parts[0] not in ("course", "material")
    ]
    files += Path(__file__).parent.glob("*.py")
    return [_of_files(files + list(PACKAGED.glob("data/*"))), [version(name) for name in _PACKAGES]]


def _code(cells: list[dict]) -> str:
    return "\n\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")


def _needed_by(code: str, course: Course, modules: list[Path]) -> list[str]:
    """This code, the course's modules that it imports, the lessons that it recalls, and so on from those."""
    texts = [code]
    for text in texts:  # which grows on the way
        words = set(re.findall(r"\w+", " ".join(_IMPORT.findall(text)))) | {"__init__"}
        found = [module.read_bytes().decode("latin-1") for module in modules if module.stem in words]
        recalled = re.findall(r"""\brecall\(\s*["']?(\w+)""", text)
        for lesson in course.lessons if "milestone(" in text else recalled:  # a milestone may use any
            with suppress(ValueError), using(course.folder):
                found.append(_code(read_cells(lesson_file("notebooks", lesson))))
        texts += [new for new in found if new not in texts]
    return texts


def keys_of(course: Course, cells: list[dict], numbers: list[int]) -> dict[int, str]:
    """The fingerprints of these cells of a lesson. Prose, and code below a cell, do not count."""
    files = [course.folder / name for name in course.files() if name.startswith(("notebooks/", "data/"))]
    modules = [file for file in files if file.suffix == ".py"]
    shared = [_of_library(), _of_files(file for file in files if file.suffix not in (".py", ".ipynb"))]
    keys = {}
    for number in numbers:
        code = _needed_by(_code(cells[: number + 1]), course, modules)
        plan = cells[number]["metadata"].get("classifierlab")
        keys[number] = fingerprint(json.dumps([shared, code, plan]).encode())
    return keys


def _file(key: str) -> Path:
    return state_file("recordings") / f"{key}.zip"


def fetch(key: str) -> bytes | None:
    """A recording, if it is there and whole."""
    archive = None
    with suppress(OSError, zipfile.BadZipFile):
        if zipfile.ZipFile(io.BytesIO(content := _file(key).read_bytes())).testzip() is None:
            archive = content
            os.utime(_file(key))
    return archive


def store(key: str, archive: bytes) -> None:
    """Keep a recording, and drop those that have been unused for longest. Another build may do so too."""
    with suppress(OSError):  # without a cache, the next build is only slower
        write_file(_file(key), archive)
        found = {file: file.stat() for file in _file(key).parent.glob("*.zip")}
        total = 0
        for file in sorted(found, key=lambda file: -found[file].st_mtime):
            total += found[file].st_size
            if total > MOST_BYTES:
                file.unlink(missing_ok=True)
