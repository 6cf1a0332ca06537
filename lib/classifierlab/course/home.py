"""The home page of a learner's folder: where to go on, what is due, and what is done."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import jinja2

from ..material import Course, current_course
from ..writing import write_file
from .importing import import_records
from .markup import markup
from .notebook_json import notebook_cells, with_cells
from .own_pages import HOME, HOME_CELL
from .progress import read_record
from .schedule import due, in_days, questions_due
from .stages import Stage, next_stages, read_stages

_PAGES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
_PAGES.filters["markup"] = markup


@dataclass(repr=False)
class Home:
    stages: list[Stage]
    parts: list[tuple[str, list[Stage]]]  # each with its title
    to_do: list[Stage]
    n_due: int
    next_review: str | None
    news: list[str]

    def __repr__(self) -> str:
        return f"Continue here: {self.to_do[0].title}" if self.to_do else "You have completed the course."

    def _repr_html_(self) -> str:
        return _PAGES.get_template("home.html").render(home=self)


def _parts(course: Course, stages: list[Stage]) -> list[tuple[str, list[Stage]]]:
    """A part has the title of its wrap-up."""
    by_name = {stage.name: stage for stage in stages}
    parts = [[by_name[name] for name in part] for part in course.parts()]
    otherwise = "And then" if len(parts) > 1 else "Lessons"
    return [
        (part[-1].title.replace(" wrap-up", "") if part[-1].name.startswith("part") else otherwise, part)
        for part in parts
    ]


def home_of(course: Course, now: datetime) -> Home:
    news = import_records(course) if course.gaps else ["These are worked lessons, so nothing is recorded."]
    record = read_record(course.folder if course.gaps else None)
    stages = read_stages(course, record)
    problems = [
        due(item, tries, now) for item, tries in record.tries.items() if item.startswith("worksheet/")
    ]
    dates = [each.date for each in questions_due(stages, record) + problems]
    next_review = in_days(min(dates), now) if dates else None
    return Home(
        stages,
        _parts(course, stages),
        next_stages(stages),
        sum(date <= now for date in dates),
        next_review,
        news,
    )


def home() -> Home:
    """Where you are in the course."""
    return home_of(current_course(), datetime.now(UTC))


def store_home(course: Course) -> None:
    """Put today's page into the home notebook, so that it shows before a kernel has started."""
    file, page = course.folder / HOME, home_of(course, datetime.now(UTC))
    data = {"text/html": page._repr_html_(), "text/plain": repr(page)}
    outputs = [{"output_type": "display_data", "data": data, "metadata": {}}]
    with suppress(OSError, ValueError):  # a read-only folder, or a notebook that the learner has damaged
        content = file.read_bytes()
        cells = notebook_cells(content, file)
        fresh = [cell | {"outputs": outputs} if cell["source"] == HOME_CELL else cell for cell in cells]
        if fresh != cells:
            write_file(file, with_cells(content, fresh))
