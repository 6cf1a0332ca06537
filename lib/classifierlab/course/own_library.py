"""The text of `my_classifiers`: a module for each lesson, made of a record. No file is touched."""

import ast
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..material import number_of
from .definitions import Definition, definitions, readable_definitions
from .own_code import GIVEN, module_name
from .record import Record

PACKAGE = "my_classifiers"
ABOUT = '''"""My own classifiers: the functions that I wrote in the course, in a module for each lesson.

They need only NumPy. Beside this folder, write for example: from my_classifiers import perceptron
"""
'''
# What a placeholder in `Module.blank` raises.
PLACEHOLDER = re.compile(r"You have not written (\w+) yet\. It is in (lesson \w+)")


def gap_names(worked: str) -> list[str]:
    """In a lesson's `gaps.worked_text`."""
    return list(json.loads(worked.rpartition("\nBLANKS = ")[2]))


@dataclass
class Module:
    """The module of a lesson's gaps, or of its practice tasks."""

    lesson: str  # such as "02_perceptron"
    worked: str | None  # the lesson's functions, from `gaps.worked_text`; None for practice

    @property
    def path(self) -> str:
        return f"{PACKAGE}/{module_name(self.lesson)}{'' if self.worked else '_practice'}.py"

    def solutions(self, record: Record) -> dict[str, str]:
        """Its code in the record, by item, the oldest first."""
        prefix = f"{'gap' if self.worked else 'practice'}/{number_of(self.lesson)}/"
        own = sorted((each["at"], item) for item, each in record.solutions.items() if item.startswith(prefix))
        return {item: record.solutions[item]["code"] for _, item in own}

    def blank(self) -> str:
        """Before the learner has written anything: what is given, and a placeholder for each gap."""
        where = f"{'lesson' if self.worked else 'practice'} {number_of(self.lesson)}"
        parts = [
            f'"""My functions from {where}. A check in the course saves them here, and keeps my edits."""'
        ]
        worked = self.worked or "import numpy as np\nBLANKS = {}"
        lesson, gaps = definitions(worked)[:-1], gap_names(worked)
        for each in {tuple(each.names): each for each in lesson}.values():
            if isinstance(each.node, ast.FunctionDef) and each.node.name in gaps:
                message = f"You have not written {each.node.name} yet. It is in {where}."
                head = f"def {each.node.name}({ast.unparse(each.node.args)}):"
                parts.append(f'{head}\n    raise NotImplementedError("{message}")')
            else:
                code = re.sub(r"\A(#.*\n)+", "", each.text)  # such a comment is about the lesson's cell
                parts.append(code if each.is_import else f"{GIVEN}\n{code}")
        return "\n\n".join(parts[:2]) + "\n" + "".join(f"\n\n{part}\n" for part in parts[2:])

    def updated(self, text: str | None, before: Record, after: Record) -> tuple[str, bool]:
        """The present text with what is new in the record, and whether that displaces an edit.

        What the learner has changed in the module stays, until they also change it in the notebook.
        """
        old, new = self.solutions(before), self.solutions(after)
        if text is not None and not readable_definitions(text):  # perhaps they are in the middle of an edit
            return (text, False) if old == new else (self.updated(None, before, after)[0], bool(text.strip()))
        blank = self.blank()
        text = blank if text is None else text
        placeholders = {each.text for each in definitions(blank)}
        earlier, written = _texts_in(old), _texts_in(new)
        displaced = False
        for code in [blank, *new.values()]:
            wanted, is_fresh = readable_definitions(code), code is not blank and code not in old.values()
            for place, each in enumerate(wanted):
                present, later = _namesake(each, text), [other.names for other in wanted[place + 1 :]]
                if present is None:
                    text = _with_added(each, text, later)
                elif code is not blank:
                    is_edited = present.text not in placeholders | earlier | written
                    if (
                        present.text in placeholders
                        or each.text not in earlier
                        or (is_fresh and not is_edited)
                    ):
                        displaced |= is_edited and present.text != each.text
                        text = _with_lines(text, present.lines, each.text)
                    if is_fresh and not each.is_import:
                        text = _with_moved_up(each, text, later)
        return text, displaced

    def edits(self, text: str, record: Record, item: str) -> list[str]:
        """The names in an item's code that the module's text defines in a way of its own."""
        solutions = self.solutions(record)
        saved = _texts_in(solutions)
        present = (_namesake(each, text) for each in readable_definitions(solutions[item]))
        return [name for each in present if each and each.text not in saved for name in each.names]


def _texts_in(solutions: Mapping[str, str]) -> set[str]:
    return {each.text for code in solutions.values() for each in readable_definitions(code)}


def _namesake(definition: Definition, text: str) -> Definition | None:
    alike = [each for each in definitions(text) if each.names == definition.names]
    return alike[-1] if alike else None


def _with_lines(text: str, place: slice, new: str) -> str:
    lines = text.split("\n")
    lines[place] = new.split("\n")
    return "\n".join(lines)


def _with_added(definition: Definition, text: str, later: Collection[list[str]]) -> str:
    """An import joins the others. A helper goes before the function that needs it."""
    present = definitions(text)
    if definition.is_import and present[0].is_import:
        end = present[0].lines.stop
        return _with_lines(text, slice(end, end), definition.text)
    for start in (each.lines.start for each in present if each.names in later):
        return _with_lines(text, slice(start, start), f"{definition.text}\n\n")
    return f"{text.rstrip()}\n\n\n{definition.text}\n"


def _with_moved_up(helper: Definition, text: str, later: Collection[list[str]]) -> str:
    """A decorator or a default value must stand above the first function that has it."""
    present = _namesake(helper, text)
    starts = [each.lines.start for each in definitions(text) if each.names in later]
    if not (present and starts and starts[0] < present.lines.start):
        return text
    lines = text.split("\n")
    above, below = "\n".join(lines[: present.lines.start]), lines[present.lines.stop :]
    return _with_added(present, "\n".join([above.rstrip(), *below]), later)


def all_modules(worked: Mapping[str, str | None]) -> list[Module]:
    """Those that a learner's library can have, given `gaps.worked_texts`."""
    of_gaps = [Module(lesson, text) for lesson, text in worked.items() if text]
    return of_gaps + [Module(lesson, None) for lesson in worked]


def package_files(record: Record, worked: Mapping[str, str | None]) -> dict[str, str]:
    """The whole package by path, given `gaps.worked_texts`."""
    modules = all_modules(worked)
    files = {each.path: each.updated(None, Record(), record)[0] for each in modules if each.solutions(record)}
    return {f"{PACKAGE}/__init__.py": ABOUT} | dict(sorted(files.items()))
