"""What each notebook of a learner's course asks for, and how much of that their record shows as done."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..material import Course, number_of
from .contents import title_of
from .gaps import worked_text
from .notebook_json import read_cells
from .own_library import gap_names
from .quizzes import Question, read_quiz
from .record import Record
from .solutions import has_tag


@dataclass
class Stage:
    """A lesson, milestone, wrap-up or project. Each dictionary says, by name, whether that one is done."""

    name: str
    title: str
    optional: bool
    questions: list[Question] = field(default_factory=list)
    gaps: dict[str, bool] = field(default_factory=dict)
    practice: dict[str, bool] = field(default_factory=dict)
    quiz: dict[str, bool] = field(default_factory=dict)  # whether it is answered, rightly or not
    needs: dict[str, bool] = field(default_factory=dict)  # the functions that a milestone runs
    reached: bool = False
    last_used: str = ""

    @property
    def number(self) -> str:
        return number_of(self.name)

    @property
    def is_complete(self) -> bool:
        """Whether nothing is left in the notebook itself. Its practice holds nobody back."""
        parts = [*self.gaps.values(), *self.quiz.values()]
        return self.reached or (bool(parts) and all(parts))

    @property
    def is_finished(self) -> bool:
        """Whether the learner has been through it, although they may have left a gap or skipped the quiz."""
        return any(part and all(part.values()) for part in (self.gaps, self.quiz))


def _practice_tasks(file: Path) -> Iterator[str]:
    for cell in read_cells(file) if file.is_file() else []:
        if has_tag(cell, "check"):
            yield from re.findall(r"\bcheck\((\w+)\)", cell["source"])


def needs_of(notebook: Path) -> dict[str, list[str]]:
    """The names of the gaps that a milestone uses, by lesson."""
    needs = json.loads(notebook.read_bytes())["metadata"].get("classifierlab", {}).get("needs")
    if not needs:
        raise ValueError(f"{notebook.name} does not list the functions that it needs in its metadata.")
    return needs


def _last_used(stage: Stage, record: Record) -> str:
    """A review asks old questions again, so only a question's first try can count as work in its lesson."""
    items = [f"milestone/{stage.number}", *(f"gap/{stage.number}/{name}" for name in stage.gaps)]
    times = [each["at"] for item in items for each in record.tries.get(item, [])]
    return max(
        times or [each["at"] for item in stage.quiz for each in record.tries.get(item, [])[:1]] or [""]
    )


def _fill(stage: Stage, course: Course, record: Record) -> None:
    name, number, exercises = stage.name, stage.number, course.folder / "exercises"
    if (checks := exercises / "gaps" / f"{name}.py").is_file():
        stage.gaps = {gap: record.is_done(f"gap/{number}/{gap}") for gap in gap_names(worked_text(checks))}
    if (quiz := exercises / "quizzes" / f"{name}.toml").is_file():
        stage.questions = read_quiz(quiz)
        stage.quiz = {each.id: bool(record.tries.get(each.id)) for each in stage.questions if not each.needs}
    tasks = _practice_tasks(exercises / "solutions" / f"{name}.ipynb")
    stage.practice = {task: record.is_done(f"practice/{number}/{task}") for task in tasks}
    stage.reached = record.is_done(f"milestone/{number}")
    stage.title = title_of(course.notebook(name))
    if name.startswith("milestone"):
        items = (f"gap/{at}/{gap}" for at, gaps in needs_of(course.notebook(name)).items() for gap in gaps)
        stage.needs = {item: record.is_done(item) for item in items}


def read_stages(course: Course, record: Record) -> list[Stage]:
    """In the course's order."""
    stages = [Stage(name, name, number_of(name) in course.optional) for name in course.lessons]
    for stage in stages:
        with suppress(OSError, ValueError, SyntaxError):  # one damaged notebook must not hide the others
            _fill(stage, course, record)
        stage.last_used = _last_used(stage, record)
    return stages


def next_stages(stages: list[Stage]) -> list[Stage]:
    """Those that are not complete, from the one that the learner last worked in, and round to it again."""
    latest = stages.index(max(stages, key=lambda stage: stage.last_used))
    return [stage for stage in stages[latest:] + stages[:latest] if not stage.is_complete]
