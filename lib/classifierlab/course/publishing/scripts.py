"""The files with which a page runs its exercises and quizzes, and keeps the reader's progress."""

import json
from pathlib import Path

from ...material import Course
from ...writing import fingerprint, zipped
from ..gaps import worked_text

WEB = Path(__file__).with_name("web")
PACKAGE = Path(__file__).parents[2]


def _checks(course: Course) -> bytes:
    """What the worker unpacks: the package's Python, and a course folder that holds only the tasks."""
    modules = [*PACKAGE.glob("*.py"), *PACKAGE.glob("course/*.py")]
    files = {file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes() for file in sorted(modules)}
    files |= {"course.toml": f"lessons = {course.lessons}".encode(), "notebooks/.keep": b""}
    for name in course.files():
        file = course.folder / name
        if name.startswith(("exercises/gaps/", "exercises/solutions/")):
            files[name] = file.read_bytes()
        if name.startswith("exercises/gaps/") and file.stem in course.lessons:
            files[f"exercises/solutions/{file.name}"] = worked_text(file).encode()
    return zipped(files)


def scripts(course: Course, python: Path | None) -> tuple[str, dict[str, bytes]]:
    """The scripts' folder in the site, and all the files by their paths in the site.

    The folder's name changes with its files, so that a browser never mixes those of two builds.
    """
    own = [*WEB.glob("*.js"), *WEB.glob("*.css"), *PACKAGE.glob("course/quiz.[jc]s*")]
    files = {file.name: file.read_bytes() for file in sorted(own)}
    place = f"new URL({json.dumps(f'../{python.name}/')}, import.meta.url).href" if python else "null"
    files["settings.js"] = f"export const RUNTIME = {place};\n".encode()
    if python:
        files["checks.zip"] = _checks(course)
    folder = f"_static/course-{fingerprint(b''.join(files.values()))[:12]}"
    files = {f"{folder}/{name}": content for name, content in files.items()}
    if python:
        files |= {f"_static/{python.name}/{file.name}": file.read_bytes() for file in python.iterdir()}
    return folder, files
