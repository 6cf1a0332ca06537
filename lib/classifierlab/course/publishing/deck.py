"""Divides a lesson into slides, by the slide types of its cells."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from ...material import lesson_file
from ..contents import title_of, without_dead_links
from ..quizzes import read_questions
from .cells import as_html


@dataclass
class Slide:
    cell: int  # the index of its first cell
    words: str  # how that cell begins
    section: str  # the heading that it comes under, if it has none of its own
    steps: list[str] = field(default_factory=lambda: [""])  # HTML: what shows at once, then each fragment
    notes: str = ""
    question: dict[str, Any] | None = None


@dataclass
class Deck:
    name: str
    title: str
    slides: list[Slide]


def _quiz_slides(lesson: str, cell: int) -> list[Slide]:
    questions = read_questions(lesson_file("exercises/quizzes", lesson))
    return [
        Slide(cell, f"quiz question {n}", f"Check yourself: question {n} of {len(questions)}", question=asked)
        for n, asked in enumerate(questions, 1)
    ]


def read_deck(file: Path, names: Collection[str], content: bytes = b"") -> Deck:
    """The deck of a lesson, or of this content in its place, in a course whose files have these names."""
    content = without_dead_links(f"notebooks/{file.name}", content or file.read_bytes(), names)
    cells = nbformat.reads(content.decode(), as_version=4).cells
    slides: list[Slide] = []
    section = ""
    for index, cell in enumerate(cells):
        kind = cell.metadata.get("slideshow", {}).get("slide_type")
        if kind == "skip":
            continue
        if cell.cell_type == "code" and cell.source.startswith("cl.quiz("):
            slides += _quiz_slides(file.stem, index)
            continue
        if kind in ("slide", "subslide") or not slides or (slides[-1].question and kind != "notes"):
            headed = cell.cell_type == "markdown" and cell.source.startswith("#")
            section = cell.source.splitlines()[0].strip("# ") if headed else section
            slides.append(Slide(index, " ".join(cell.source.split()[:8]), "" if headed else section))
        if kind == "notes":
            slides[-1].notes += as_html(cell, file.parent)
        elif kind == "fragment":
            slides[-1].steps.append(as_html(cell, file.parent))
        else:
            slides[-1].steps[-1] += as_html(cell, file.parent)
    return Deck(file.stem, title_of(file), slides)
