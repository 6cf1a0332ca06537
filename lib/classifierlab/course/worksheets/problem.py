"""A problem, and the pieces that it is written with. Its text is HTML, and holds nothing from a user."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..tasks import Task, plain

TOLERANCE = 0.01  # room for a table's three decimals, and then for rounding to two
MARGIN = 0.0305  # a winner leads by more than this, so rounding cannot change who wins
ROW_NAMES = "ABCDEFGHIJKL"

Answers = dict[str, Any]


def written(value: Any) -> str:
    """A value as a pencil would write it: three decimals at most, and a real minus sign."""
    value = plain(value)
    if isinstance(value, list):
        return f"({', '.join(map(written, value))})"
    return value if isinstance(value, str) else f"{round(value, 3) + 0:g}".replace("-", "−")


def signed(y: float) -> str:
    return "+1" if y > 0 else "−1"


def added(terms: Iterable[float]) -> str:
    """Such as `2 − 3 + 1`."""
    return " + ".join(map(written, terms)).replace("+ −", "− ")


def has_clear_winner(scores: Sequence[float]) -> bool:
    """Whether the highest score is safely ahead of the next."""
    second, first = sorted(scores)[-2:]
    return first - second > MARGIN


class Grid:
    """Rows under a heading. A row that is shorter than the heading ends in cells for the student to fill."""

    def __init__(self, heading: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
        self.heading = [written(cell) for cell in heading]
        self.rows = [[*map(written, row), *[""] * (len(heading) - len(row))] for row in rows]


def lookup_table(argument: str, result: str, function: Callable, values: Sequence[float]) -> Grid:
    """What a student would otherwise need a calculator for."""
    return Grid([argument, *values], [[result, *(f"{function(value):.3f}" for value in values)]])


@dataclass
class Problem:
    """What a student sees, and what the key and the checker know."""

    statement: list[str | Grid]
    questions: dict[str, str]  # by the names that the answers have
    answers: Answers
    steps: list[str | Grid]
    mistakes: dict[str, Answers]  # advice to the learner, and the answers that the mistake leads to

    def task(self, kind: str, parts: Sequence[str]) -> Task:
        """These parts of the problem, as a task to be done by hand."""

        def giving(answers: Answers, advice: str = "") -> Callable:
            def solution() -> Answers:
                return {part: answers[part] for part in parts}

            solution.__name__, solution.__doc__ = kind, advice
            return solution

        wrong = [giving(answers, advice) for advice, answers in self.mistakes.items()]
        return Task(giving(self.answers), mistakes=wrong, tolerance=TOLERANCE)

    def exposes_mistakes(self) -> bool:
        """Whether each usual mistake leads to a wrong answer of its own, so that none is right by luck."""
        task = self.task("problem", list(self.answers))
        return all(task.judge([wrong]).misconception for wrong in self.mistakes.values())
