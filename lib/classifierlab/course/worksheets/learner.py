"""A worksheet in a notebook: see a problem, have answers checked, and open the key."""

import re
from dataclasses import dataclass
from typing import Any

from ..practice import Feedback, feedback
from ..tasks import plain
from .pages import render
from .sheet import draw, folded, known_kind


@dataclass(repr=False)
class Shown:
    """A problem or its key, for a notebook to display."""

    summary: str
    html: str

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        return self.html


def as_meant(part: str, given: Any, expected: Any) -> Any:
    """An answer in the key's form, in any letter case. Refuses one that has the wrong form."""
    given = plain(given)
    if isinstance(expected, list):
        if isinstance(given, str) and isinstance(expected[0], str):
            given = re.findall(r"\w", given)  # row names, as in "C, A, F"
        if not isinstance(given, list) or len(given) != len(expected):
            raise ValueError(f"{part} needs a list of {len(expected)} values, in square brackets.")
        return [as_meant(part, item, wanted) for item, wanted in zip(given, expected)]
    if isinstance(expected, str):
        return folded(given) if expected.islower() else folded(given).upper()
    try:
        return float(given)
    except (TypeError, ValueError):
        raise ValueError(
            f"{part} needs numbers, such as 0.25 or 1/4 without quotes, not {given!r}."
        ) from None


def is_blank(answer: Any) -> bool:
    return answer is None or answer is ... or isinstance(answer, list) and all(map(is_blank, answer))


@dataclass
class Worksheet:
    """The problems that `classifierlab worksheet` prints for this seed and name."""

    seed: int | str
    name: str

    def _show(self, what: str, kind: str) -> Shown:
        kind = known_kind(kind)
        html = render("notebook", what=what, kind=kind, problem=draw(kind, self.seed, self.name))
        return Shown(f"The {kind} {what} for {self.name}. Open it in a notebook to see it.", html)

    def problem(self, kind: str) -> Shown:
        """The problem of this kind, and the names to give its answers."""
        return self._show("problem", kind)

    def key(self, kind: str) -> Shown:
        """Its solution, step by step."""
        return self._show("key", kind)

    def check(self, kind: str, **answers: Any) -> Feedback:
        """Check some or all of its answers, given by name. `...` stands for one that is still to do."""
        kind = known_kind(kind)
        problem = draw(kind, self.seed, self.name)
        if unknown := [part for part in answers if part not in problem.answers]:
            raise ValueError(f"The {kind} problem asks for {', '.join(problem.answers)}, not {unknown[0]}.")
        try:
            given = {
                part: as_meant(part, answer, problem.answers[part])
                for part, answer in answers.items()
                if not is_blank(answer)
            }
        except ValueError as error:
            return Feedback(f"{kind}: not checked.", advice=str(error))
        if not given:
            return Feedback(f"{kind}: not attempted.")
        result = feedback(problem.task(kind, list(given)), lambda: given)
        if to_do := [part for part in problem.answers if part not in given]:
            result.details["still to do"] = ", ".join(to_do)
            result.headline = result.headline.replace("right.", "right so far.")
        return result


def worksheet(seed: int | str = "practice", name: str = "Student 1") -> Worksheet:
    """Pencil-and-paper problems. Each seed and name gives another set."""
    return Worksheet(seed, name)
