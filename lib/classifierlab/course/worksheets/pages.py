"""Problems and keys as HTML. A page is one file, with no script and nothing to fetch."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .problem import TOLERANCE, Problem, written
from .sheet import KINDS

Sheets = dict[str, dict[str, Problem]]  # by student, and then by kind

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(KINDS=KINDS, TOLERANCE=TOLERANCE, written=written)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


def paginate(kinds: list[str]) -> list[list[str]]:
    """The kinds on each page. Several pages are made up to an even number, so that two-sided printing
    starts each student on a new sheet."""
    pages: list[list[str]] = [[]]
    for kind in kinds:
        if sum(KINDS[other].halves for other in [*pages[-1], kind]) > 2:
            pages.append([])
        pages[-1].append(kind)
    return pages + [[]] if len(pages) > 1 and len(pages) % 2 else pages


def student_pages(sheets: Sheets, kinds: list[str]) -> str:
    return render("students", sheets=sheets, kinds=kinds, pages=paginate(kinds))


def key_pages(sheets: Sheets, seed: str) -> str:
    return render("key", sheets=sheets, seed=seed)
