"""What a milestone calls: it puts the learner's library, `my_classifiers/`, to work on real data.

Its notebook lists the gaps that it needs in its metadata, as `classifierlab: {needs: {"02": ["score"]}}`.
Each is read afresh and judged again, since the learner may have edited it. In a worked copy, which has no
learner, the course's functions run and nothing is recorded.
"""

import linecache
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import find_spec
from itertools import dropwhile
from pathlib import Path
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any
from urllib.parse import quote

from IPython import get_ipython
from IPython.display import display

from ..material import current_course, lesson_file, number_of
from .exercises import Gap
from .gaps import is_gap, read_gaps
from .importing import import_records
from .markup import markup
from .notebook_json import read_cells
from .own_code import module_name
from .own_library import PACKAGE, PLACEHOLDER
from .practice import RIGHT, WRONG, Feedback
from .progress import learners_folder, read_record, record_try
from .stages import needs_of
from .tasks import Raised
from .your_turn import alone

WAITING = "This cell waits for the functions that are listed at the top."
NOT_WRITTEN = "not written yet"


class _FromSource(SourceFileLoader):
    """Never uses stored bytecode, which misses an edit that keeps a file's size within one second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        """A `print` that was left in a function would run up to a million times here."""
        vars(module)["print"] = lambda *values, **options: None
        super().exec_module(module)


def _open_library(folder: Path) -> None:
    """From here on, importing one of the learner's modules reads what is in its file now."""
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    place = str(folder / PACKAGE)
    sys.modules[PACKAGE] = ModuleType(PACKAGE)
    sys.modules[PACKAGE].__path__ = [place]
    sys.path_importer_cache[place] = FileFinder(place, (_FromSource, [".py"]))
    linecache.checkcache()


def _fault_in(function: Any, gap: Gap) -> str | None:
    """Why a milestone cannot use what the learner's module has under a gap's name."""
    if function is None:
        return NOT_WRITTEN
    if not isinstance(function, FunctionType) or not function.__module__.startswith(f"{PACKAGE}."):
        return "not a function of your own"
    outcomes = gap.outcomes(function)
    if gap.judge(outcomes).passed:
        return None
    messages = " ".join(each.message for each in outcomes if isinstance(each, Raised))
    if missing := PLACEHOLDER.search(messages):
        name, where = missing.groups()
        return NOT_WRITTEN if name == gap.name else f"it calls `{name}`, so write that too, in {where}"
    if gap.judge(gap.outcomes(alone(function, gap))).passed:
        return "right, but a function that it calls is wrong"
    return "does not pass its check"


def _read_module(lesson: str, gaps: Sequence[Gap]) -> tuple[dict[str, Any], dict[str, str]]:
    """The names in the learner's module for a lesson, and what is wrong with each gap that is not right."""
    module = module_name(lesson)
    names: dict[str, Any] = {}
    try:
        if find_spec(f"{PACKAGE}.{module}"):
            names = vars(import_module(f"{PACKAGE}.{module}"))
    except (Exception, SystemExit) as error:
        fault = f"`{PACKAGE}/{module}.py` does not run ({type(error).__name__}: {error})"
        return {}, {gap.name: fault for gap in gaps}
    faults = {gap.name: _fault_in(names.get(gap.name), gap) for gap in gaps}
    return names, {name: fault for name, fault in faults.items() if fault}


def _link_to(lesson: str, name: str) -> str:
    """The address of the heading above a gap, as JupyterLab names it; or else that of its lesson."""
    notebook, heading = current_course().folder / "notebooks" / f"{lesson}.ipynb", ""
    with suppress(OSError, ValueError):
        for cell in read_cells(notebook):
            if cell["cell_type"] == "markdown":
                heading = [heading, *re.findall(r"^#+ +(.+)", cell["source"], re.MULTILINE)][-1]
            elif is_gap(cell) and f"def {name}(" in cell["source"]:
                return f"{notebook.name}#{quote(heading.strip().replace(' ', '-'), safe=':')}"
    return notebook.name


@dataclass(repr=False)
class _ToDo(Feedback):
    """The same box, with a list of the functions to write or correct."""

    faults: dict[tuple[str, str], str] = field(default_factory=dict)  # by lesson and name

    def __repr__(self) -> str:
        lines = [f"  {name}, lesson {number_of(at)}: {fault}" for (at, name), fault in self.faults.items()]
        return "\n".join([super().__repr__(), *lines])

    def _repr_html_(self) -> str:
        items = [
            f'<li><a href="{_link_to(at, name)}"><code>{name}</code>, lesson {number_of(at)}</a>: '
            f"{markup(fault)}</li>"
            for (at, name), fault in self.faults.items()
        ]
        return f"{super()._repr_html_()}<ul>{''.join(items)}</ul>"


@dataclass
class _Waiting:
    """Has IPython skip these cells, so that Run All ends without an error. Any other cell still runs."""

    sources: set[str]

    def __call__(self, lines: list[str]) -> list[str]:
        return [f"print({WAITING!r})\n"] if "".join(lines).strip() in self.sources else lines


def _skip(cells: Sequence[dict]) -> None:
    """Skip these cells of the running notebook, and no others."""
    if shell := get_ipython():
        steps = shell.input_transformers_cleanup
        steps[:] = [step for step in steps if not isinstance(step, _Waiting)]
        steps.append(_Waiting({cell["source"].strip() for cell in cells}))


class Milestone:
    """The functions that a milestone runs on. `faults` says what is wrong, by lesson and function."""

    def __init__(self, notebook: Path) -> None:
        self.item = f"milestone/{number_of(notebook.stem)}"
        self.folder = learners_folder()
        self.whose = "your functions" if self.folder else "the course's functions"
        self.needs = needs_of(notebook)
        self.faults: dict[tuple[str, str], str] = {}
        if self.folder:
            for news in import_records(current_course()):  # which also writes a deleted module again
                print(news)
            _open_library(self.folder)
        self._lessons = {lesson: self._functions_of(lesson) for lesson in self.needs}

    def _functions_of(self, lesson: str) -> dict[str, Any]:
        """The gaps that are needed, and the lesson's given functions, which can call no other gaps."""
        checks, needed = lesson_file("exercises/gaps", lesson), self.needs[lesson]
        gaps = read_gaps(checks)
        names = gaps[needed[0]].solution.__globals__
        chosen = {name: gap.solution for name, gap in gaps.items()}
        if self.folder:
            chosen, faults = _read_module(checks.stem, [gaps[name] for name in needed])
            tries = read_record(self.folder).tries
            for name, fault in faults.items():
                is_begun = fault == NOT_WRITTEN and f"gap/{lesson}/{name}" in tries
                self.faults[checks.stem, name] = (
                    "begun, but not saved: its check says why" if is_begun else fault
                )
        for name in gaps:
            del names[name]
        names |= {name: chosen.get(name) for name in needed}
        return names

    def _refuse_if_waiting(self) -> None:
        if self.faults:
            raise RuntimeError(WAITING)

    def lesson(self, number: str) -> SimpleNamespace:
        """The functions of a lesson, such as "04"."""
        self._refuse_if_waiting()
        return SimpleNamespace(**self._lessons[number])

    def status(self) -> Feedback:
        """Whose functions will run, or which are still to be written."""
        n_needed = sum(map(len, self.needs.values()))
        if self.faults:
            headline = f"Not yet: {n_needed - len(self.faults)} of the {n_needed} functions are ready."
            advice = (
                "This milestone runs only on your own code. Follow each link, write the function, and run "
                f"its cell. When it passes its check, it is saved in `{PACKAGE}`. If you have edited a file "
                "there, correct that file. Then run this notebook again from the top."
            )
            return _ToDo(headline, advice=advice, faults=self.faults)
        listed = {f"lesson {lesson}": ", ".join(names) for lesson, names in self.needs.items()}
        if self.folder:
            headline = f"✓ All {n_needed} functions are yours, and pass their checks."
            return Feedback(headline, RIGHT, listed, footer="Any `print` in them is silent here.")
        footer = f"In a learner's folder it runs only on the learner's own, from `{PACKAGE}`."
        return Feedback(
            "This is a worked copy, so it runs on the course's functions.", details=listed, footer=footer
        )

    def finish(self, met: bool, goal: str) -> Feedback:
        """Say whether the goal is met, such as "an accuracy of at least 95%", and record it if so."""
        self._refuse_if_waiting()
        if not met:
            advice = "Right functions reach it with the cells above as they were given. Have you changed one?"
            return Feedback(f"✗ Not reached: the goal is {goal}.", WRONG, advice=advice)
        if not self.folder:
            return Feedback(f"The course's functions reach the goal: {goal}.", footer="Nothing is recorded.")
        if not read_record(self.folder).is_done(self.item):
            record_try(self.item, True)
        return Feedback(f"✓ Milestone reached, with your own functions: {goal}.", RIGHT)


def milestone(name: str) -> Milestone:
    """Fetch the functions for a milestone, such as "milestone1", and show whose they are.

    If any is missing or wrong, the notebook's later cells wait until this is called again.
    """
    notebook = current_course().notebook(name)
    work = Milestone(notebook)
    later = [*dropwhile(lambda cell: f'milestone("{name}")' not in cell["source"], read_cells(notebook))][1:]
    _skip(later if work.faults else [])
    display(work.status())
    return work
