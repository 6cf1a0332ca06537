"""From a notebook to its page: a place to write for each gap and task, a quiz that counts, no dead cell."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from ...material import Course, lesson_file, number_of, using
from ..contents import title_of
from ..gaps import blank_source, is_gap, read_gaps, with_help
from ..notebook_json import read_cells
from ..practice import Feedback
from ..quizzes import read_questions
from ..solutions import has_tag, read_tasks
from . import page_parts
from .worked_outputs import worked_outputs

Cells = list[NotebookNode]
_HEADING = re.compile(r"^(#+ +)(.*)", re.MULTILINE)
_QUIZ = re.compile(r"""^cl\.quiz\(["']?(\w+)["']?\)\s*\Z""", re.MULTILINE)
_CHOICE = re.compile(r'\w+ = commit\("\?".*')  # where a wrap-up asks for the reader's letter
_SHEET_CHECK = re.compile(r"""(\w+)\.check\(\s*("\w+").*""", re.DOTALL)


def _name_in(source: str, tasks: Collection[str]) -> str | None:
    """The task that a cell defines."""
    return next((name for name in reversed(re.findall(r"(?m)^def (\w+)", source)) if name in tasks), None)


def _is_plumbing(cell: NotebookNode) -> bool:
    """Whether it is a cell of a practice notebook that the Check button stands for."""
    is_for_checks = has_tag(cell, "check") or has_tag(cell, "solution-only") or "cl.practice(" in cell.source
    return cell.cell_type == "code" and is_for_checks


def _unguarded(source: str) -> str:
    """A cell without the `if check.passed(...)` that makes it wait for the reader's functions."""
    guard, _, rest = source.partition("\n")
    body = rest.partition("\nelse:\n")[0]
    return textwrap.dedent(body) if re.fullmatch(r"if check[.(].*:", guard) else source


def _fold(cell: NotebookNode, tag: str, label: str) -> None:
    cell.metadata["tags"] = [*cell.metadata.get("tags", []), tag]
    cell.metadata["mystnb"] = {"code_prompt_show": label, "code_prompt_hide": label}


def _title_cell(cells: Cells) -> NotebookNode | None:
    return next(
        (cell for cell in cells if cell.cell_type == "markdown" and _HEADING.search(cell.source)), None
    )


def _put_under_title(cells: Cells, markdown: str) -> None:
    if title := _title_cell(cells):
        title.source = _HEADING.sub(lambda heading: f"{heading[0]}\n\n{markdown}\n", title.source, count=1)
    else:
        cells.append(new_markdown_cell(markdown))


class Pages:
    """Makes the pages, and notes all that can be done in them, for the page of progress.

    scripts : the folder in the site that `scripts.scripts` has filled.
    """

    def __init__(self, course: Course, scripts: str, can_check: bool) -> None:
        self.course, self.scripts, self.can_check = course, scripts, can_check
        self.items: dict[str, list[dict[str, str]]] = defaultdict(list)  # by the path of their notebook
        self.outputs: dict[Path, dict[str, Cells]] = {}  # of a notebook of solutions, by each cell's source

    def page(self, path: str, notebook: NotebookNode) -> NotebookNode:
        """The notebook at this path in the course, as the site shows it."""
        folder, name, note = Path(path).parent.as_posix(), Path(path).stem, None
        solutions = self.course.folder / "exercises/solutions" / Path(path).name
        if folder == "notebooks":
            notebook.cells = self._lesson(path, notebook.cells)
            note = "first" if name == self.course.lessons[0] else number_of(name).rstrip("0123456789")
        elif folder == "exercises/solutions":
            notebook.cells = self._solutions(solutions, notebook.cells)
            notebook.metadata["nosearch"] = True  # a search must not give an answer away
        elif folder == "exercises" and solutions.is_file():
            notebook.cells = self._practice(path, solutions, notebook.cells)
            note = "practice" if self.can_check else None
        elif path == "exercises/worksheets.ipynb":
            notebook.cells, note = self._worksheets(notebook.cells), "worksheets"
        added = [page_parts.head("../" * path.count("/") + self.scripts)]
        added += [page_parts.note(note)] if note in page_parts.NOTES else []
        _put_under_title(notebook.cells, "\n\n".join(added))
        return notebook

    def _add_item(self, path: str, item: str, label: str, anchor: str) -> None:
        url = f"{path.removesuffix('.ipynb')}.html#{anchor}"
        self.items[path].append({"id": item, "label": label, "url": url})

    def _exercise(self, path: str, kind: str, name: str, blank: str, help_html: str = "") -> NotebookNode:
        item = f"{kind}/{number_of(Path(path).stem)}/{name}"
        self._add_item(path, item, f"{kind} “{name}”", f"write-{name}")
        return new_markdown_cell(page_parts.exercise(item, blank, help_html, self.can_check))

    def _quiz(self, path: str, lesson: str) -> NotebookNode:
        with using(self.course.folder):
            questions = read_questions(lesson_file("exercises/quizzes", lesson))
        anchor = f"questions-{lesson}"
        for question in questions:
            self._add_item(path, question["id"], "the quiz", anchor)
        return new_markdown_cell(page_parts.quiz(questions, anchor))

    def _lesson(self, path: str, cells: Cells) -> Cells:
        checks = self.course.folder / "exercises/gaps" / f"{Path(path).stem}.py"
        gaps = read_gaps(checks) if checks.is_file() else {}
        page, once = [], [new_markdown_cell(page_parts.note("gaps"))]
        for cell in cells:
            if is_gap(cell) and (name := _name_in(cell.source, gaps)):
                help_html = with_help(Feedback(""), gaps[name])._repr_html_()
                page += [self._exercise(path, "gap", name, blank_source(cell), help_html), *once]
                once = []
            elif cell.cell_type == "code" and (call := _QUIZ.search(cell.source)):
                page.append(self._quiz(path, call[1]))
            elif cell.cell_type == "code" and _CHOICE.fullmatch(cell.source):
                page.append(new_markdown_cell(page_parts.note("choice")))
            else:
                page.append(cell)
        return page

    def _with_worked_outputs(self, solutions: Path, cells: Cells) -> Cells:
        """The cells that are worth showing, with what they print when the course's solutions are in place."""
        if solutions not in self.outputs:
            code = [c for c in read_cells(solutions) if c["cell_type"] == "code" and not has_tag(c, "check")]
            sources = [cell["source"] for cell in code]
            self.outputs[solutions] = dict(zip(sources, worked_outputs(self.course, sources)))
        shown = [cell for cell in cells if not _is_plumbing(cell)]
        for cell in (cell for cell in shown if cell.cell_type == "code"):
            cell.update(outputs=self.outputs[solutions].get(cell.source, []), source=_unguarded(cell.source))
        return shown

    def _practice(self, path: str, solutions: Path, cells: Cells) -> Cells:
        tasks, page = read_tasks(solutions), self._with_worked_outputs(solutions, cells)
        for place, cell in enumerate(page):
            if cell.cell_type == "code" and (name := _name_in(cell.source, tasks)):
                page[place] = self._exercise(path, "practice", name, cell.source)
            elif cell.get("outputs"):
                _fold(cell, "hide-cell", "An experiment with the course's solutions, and its result")
        return page

    def _solutions(self, solutions: Path, cells: Cells) -> Cells:
        page = self._with_worked_outputs(solutions, cells)
        for cell in page:
            cell.source = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION *\n?", "", cell.source)
        if title := _title_cell(page):
            title.source = _HEADING.sub(r"\1Solutions to \2", title.source, count=1)
        return page

    def _worksheets(self, cells: Cells) -> Cells:
        """Each problem, with its key in place of its check."""
        cells = [cell for cell in cells if "sheet.key" not in cell.source]  # these say how to get a key
        code = [cell for cell in cells if cell.cell_type == "code"]
        sources = [_SHEET_CHECK.sub(r"\1.key(\2)", cell.source) for cell in code]
        for cell, source, outputs in zip(code, sources, worked_outputs(self.course, sources)):
            cell.outputs, cell.metadata["tags"] = outputs, ["remove-input"]
            if ".key(" in source:
                _fold(cell, "hide-output", "The key")
        return cells

    def progress(self) -> str:
        """The Markdown of the page "Your progress", once all the other pages are made."""
        lessons = [
            {
                "number": number_of(name),
                "title": title_of(self.course.notebook(name)),
                "url": f"notebooks/{name}.html",
                "items": self.items[f"notebooks/{name}.ipynb"] + self.items[f"exercises/{name}.ipynb"],
            }
            for name in self.course.lessons
        ]
        return page_parts.progress(lessons, self.scripts)
