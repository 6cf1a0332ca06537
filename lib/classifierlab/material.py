"""Finds lessons, exercises and data: first in the course folder at hand, then in the package's own course."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "material").is_dir()
PACKAGED = _PACKAGE.parents[1] if IN_CHECKOUT else _PACKAGE / "material"
"""The course that came with the package: inside it for a wheel, and the checkout otherwise."""

LESSON_NAME = re.compile(r"(\d\d|project|part\d+|milestone\d+)_[\w-]+")  # part1_… wraps up a part
_FILES = [
    "notebooks/**/*",
    "data/**/*",
    "exercises/*",
    "exercises/solutions/*",
    "exercises/quizzes/*",
    "exercises/gaps/*",
    *(
        f"docs/{page}.md" for page in ("glossary", "notation", "choosing", "other-tools")
    ),  # lessons link to them
]
_LITTER = re.compile(r"/(\.|__pycache__|~\$)|\.mine-\d+\b|~$")
_SETTINGS = {"title": str, "author": str, "lessons": list, "optional": list, "copy_of": str, "gaps": bool}
_named: list[Path] = []  # the course that the running command works on


@dataclass(frozen=True)
class Course:
    """A course folder, and what its `course.toml` says."""

    folder: Path
    lessons: list[str]  # in order, by their notebooks' names without the ending
    title: str = "classifierlab"
    author: str = ""
    optional: Sequence[str] = ()  # the numbers of the lessons that are off the core path
    copy_of: str | None = None  # in a folder that `start` made: its source, or "" for the packaged course
    gaps: bool = False  # whether it is a learner's copy

    def notebook(self, lesson: str | int) -> Path:
        """The notebook of a lesson, given as 2, "02" or "02_perceptron"; or "project"."""
        for name in self.lessons:
            if _is_called(name, lesson):
                return self.folder / "notebooks" / f"{name}.ipynb"
        known = ", ".join(number_of(name) for name in self.lessons)
        where = self.folder / "course.toml"
        raise ValueError(f"There is no lesson {lesson!r} in {where}. Choose one of: {known}.")

    def parts(self) -> list[list[str]]:
        """The lessons, divided after each wrap-up."""
        parts: list[list[str]] = [[]]
        for name in self.lessons:
            parts[-1].append(name)
            if name.startswith("part"):
                parts.append([])
        return [part for part in parts if part]

    def files(self) -> list[str]:
        """The paths of all that readers get: not graded assignments, nor lessons that are not listed."""
        found = (file for pattern in _FILES for file in sorted(self.folder.glob(pattern)) if file.is_file())
        names = (file.relative_to(self.folder).as_posix() for file in found)
        return [name for name in names if not _LITTER.search(name) and not self._is_unlisted(Path(name))]

    def _is_unlisted(self, file: Path) -> bool:
        if file.parts[0] == "notebooks":
            return file.suffix == ".ipynb" and file.stem not in self.lessons
        of_a_lesson = LESSON_NAME.match(file.name) and file.suffix in (".ipynb", ".toml", ".py")
        return file.parts[0] == "exercises" and bool(of_a_lesson) and file.stem not in self.lessons


def number_of(lesson: str) -> str:
    """How a notebook is called for short: "02", "part1", "milestone1" or "project"."""
    return lesson.partition("_")[0]


def read_course(folder: Path) -> Course:
    """The course in a folder that has a `course.toml`."""
    file = folder / "course.toml"
    try:
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        raise ValueError(f"{folder} is not a course folder: it has no course.toml.") from None
    except ValueError as error:
        raise ValueError(f"{file} cannot be read: {error}. It must be TOML, saved as UTF-8.") from None
    for name, value in settings.items():
        if name not in _SETTINGS:
            raise ValueError(f"{file} sets {name!r}, which is not one of: {', '.join(_SETTINGS)}.")
        if not isinstance(value, _SETTINGS[name]):
            raise ValueError(f"In {file}, {name} must be of type {_SETTINGS[name].__name__}, not {value!r}.")
    lessons = [str(name).removesuffix(".ipynb") for name in settings.pop("lessons", [])]
    if not lessons:
        raise ValueError(f'{file} lists no lessons. Add a line such as: lessons = ["02_perceptron"]')
    numbers = [number_of(name) for name in lessons]
    for name, number in zip(lessons, numbers):
        if not LESSON_NAME.fullmatch(name):
            raise ValueError(f'{file} lists {name!r}, but a lesson needs a name such as "02_perceptron".')
        if numbers.count(number) > 1:
            raise ValueError(f"{file} lists two lessons as {number}. Give each its own number.")
    optional = [number_of(str(name).zfill(2)) for name in settings.pop("optional", [])]
    return Course(folder, lessons, optional=optional, **settings)


@contextmanager
def using(folder: Path) -> Iterator[None]:
    """Work on this course, wherever the working folder is."""
    _named.append(folder)
    try:
        yield
    finally:
        _named.pop()


def course_folder() -> Path:
    """The course at hand: a command's, or else the one that holds the working folder, as for a notebook."""
    if _named:
        return _named[-1]
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "course.toml").is_file() and (folder / "notebooks").is_dir():
            return folder
    return PACKAGED


def current_course() -> Course:
    return read_course(course_folder())


def material(*parts: str) -> Path:
    """The path of a course file, such as `material("data", "iris.arff")`."""
    own = course_folder().joinpath(*parts)
    return own if own.exists() else PACKAGED.joinpath(*parts)


def lesson_file(folder: str, lesson: str | int) -> Path:
    """The file in `folder` that belongs to a lesson, given as 2, "02" or "02_perceptron"; or "project"."""
    course = current_course()
    wanted = next((name for name in course.lessons if _is_called(name, lesson)), lesson)
    files = [file for root in (course.folder, PACKAGED) for file in sorted((root / folder).glob("*.*"))]
    files = [file for file in files if LESSON_NAME.fullmatch(file.stem)]
    for file in files:
        if _is_called(file.stem, wanted):
            return file
    known = ", ".join(sorted({number_of(file.stem) for file in files}))
    raise ValueError(f"There is no lesson {wanted!r} in {folder}. Choose one of: {known}.")


def _is_called(name: str, lesson: str | int) -> bool:
    return Path(str(lesson).zfill(2)).stem in (name, number_of(name))
