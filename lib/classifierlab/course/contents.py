"""What a course gives its readers: its files, with no link to a lesson that it has dropped."""

import json
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from ..material import IN_CHECKOUT, PACKAGED, Course, read_course
from .gaps import learner_files
from .notebook_json import notebook_cells, read_cells, with_cells
from .own_pages import OWN_PAGES
from .shell import typed

_TARGET = r"(?P<target>[^\s:()#\"]+\.ipynb)"
_LINKS = [
    re.compile(rf"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\({_TARGET}[^)]*\)"),
    re.compile(rf'<a href="{_TARGET}[^>]*>(?P<text>.*?)</a>'),
]


def source_course(folder: Path | None) -> Course:
    """The course that `--course` names, or else the packaged one. It must be whole, and worked."""
    course = read_course(folder.expanduser().resolve() if folder else PACKAGED)
    if course.gaps:
        raise ValueError(
            f"{course.folder} is a learner's copy, whose lessons have gaps, so nothing can be made from it. "
            f"For a copy of the sources, run: {typed('start', 'my-course', '--worked', '--copy-only')}"
        )
    for file in map(course.notebook, course.lessons):
        if not file.is_file():
            raise ValueError(f"course.toml lists {file.stem}, but there is no {file}.")
    return course


def course_to_change(folder: Path | None) -> Course:
    """The same, for a command that writes in the course."""
    course = source_course(folder)
    if course.folder == PACKAGED and not IN_CHECKOUT:
        raise ValueError("The installed course is not for changing. Name your own folder after --course.")
    return course


def title_of(lesson: Path) -> str:
    """A lesson's first heading, or else its name."""
    prose = (cell for cell in read_cells(lesson) if cell["cell_type"] == "markdown")
    heading = re.search(r"^#+ +(.+)", "\n".join(cell["source"] for cell in prose), re.MULTILINE)
    return heading[1].strip() if heading else lesson.stem


def without_dead_links(name: str, content: bytes, names: Collection[str]) -> bytes:
    """The page or notebook at this path, with plain text for each link to a notebook not among the names."""

    def link_or_text(link: re.Match) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link["target"])))
        return link[0] if target in names else link["text"]

    def unlinked(text: str) -> str:
        for pattern in _LINKS:
            text = pattern.sub(link_or_text, text)
        return text

    if name.endswith(".md"):
        return unlinked(content.decode()).encode()
    if not name.endswith(".ipynb"):
        return content
    cells = notebook_cells(content, name)
    new = [c | {"source": unlinked(c["source"])} if c["cell_type"] == "markdown" else c for c in cells]
    return content if new == cells else with_cells(content, new)


def contents(course: Course, gaps: bool = False) -> dict[str, bytes]:
    """Each file of the course by its path: worked, or with gaps for a learner to fill."""
    names = course.files()
    files = {name: (course.folder / name).read_bytes() for name in names}
    for lesson in map(course.notebook, course.lessons if gaps else []):
        files |= learner_files(lesson)
    files = {name: without_dead_links(name, content, names) for name, content in files.items()}
    return files | OWN_PAGES if gaps else files


def settings_of_copy(course: Course, gaps: bool) -> bytes:
    """The `course.toml` of a copy, by which the copy remembers what it is."""

    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    lines = [f"title = {toml(course.title)}", f"author = {toml(course.author)}", "lessons = ["]
    lines += [*(f"    {toml(name)}," for name in course.lessons), "]"]
    lines += [f"optional = {toml(list(course.optional))}", ""]
    lines += ['# For `classifierlab start`. A copy of "" is one of the course that came with the package.']
    lines += [f"copy_of = {toml('' if course.folder == PACKAGED else str(course.folder))}"]
    return "\n".join([*lines, f"gaps = {toml(gaps)}", ""]).encode()
