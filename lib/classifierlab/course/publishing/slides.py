"""`classifierlab slides`: a deck for each lesson, made from its stored outputs, that needs no network."""

import argparse
import shutil
from pathlib import Path

import jinja2

from ...material import current_course, using
from ..contents import source_course
from . import assets, require
from .explorers import with_recordings
from .folder import publishing_to

TEMPLATES = Path(__file__).with_name("slide_templates")


def write_decks(lessons: list[Path], out: Path, record: bool = False) -> None:
    require("jupyter_server_mathjax", "sphinx_revealjs", "markdown_it", "mdit_py_plugins")
    from .cells import prose  # these two import what was just required
    from .deck import read_deck

    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)
    pages.filters["prose"] = prose
    course = pages.globals["course"] = current_course()
    names = course.files()
    notebooks = {f"notebooks/{lesson.name}": lesson.read_bytes() for lesson in lessons}
    with publishing_to(out, "slides") as folder:
        if record:
            notebooks = with_recordings(course, notebooks, folder / "assets/explorers", "assets/explorers")
        decks = [read_deck(lesson, names, content) for lesson, content in zip(lessons, notebooks.values())]
        assets.copy_mathjax(folder / "assets/mathjax")
        assets.copy_reveal(folder / "assets/reveal")
        for name in ("deck.css", "deck.js"):
            shutil.copyfile(TEMPLATES / name, folder / "assets" / name)
        for deck in decks:
            page = pages.get_template("deck.html").render(deck=deck, assets=assets)
            (folder / f"{deck.name}.html").write_text(page, encoding="utf-8")
        index = pages.get_template("index.html").render(decks=decks)
        (folder / "index.html").write_text(index, encoding="utf-8")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the decks")
    parser.add_argument("--still", action="store_true", help="do not record the explorers, which is quicker")


def run(options: argparse.Namespace) -> int:
    course = source_course(options.course)
    lessons = [
        course.notebook(name) for name in course.lessons if not name.startswith(("project", "milestone"))
    ]
    with using(course.folder):
        write_decks(lessons, options.out, record=not options.still)
    print(f"Wrote {len(lessons)} decks from {course.folder}.")
    print(f"Open {options.out / 'index.html'}, or copy the whole folder.")
    return 0
