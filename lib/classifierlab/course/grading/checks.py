"""The public examples and the hidden checks of a graded task. Both are judged as a practice `Task` is."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..practice import WRONG, Feedback, feedback
from ..tasks import Case, Task, Verdict
from .rehearsal import needs_library

HANDED_OVER = (
    "This function uses classifierlab or scikit-learn for its result, which earns nothing: the task is to "
    "write the method yourself, with Python and NumPy."
)

Example = tuple[Case, Any]
"""A case, and what a right answer returns for it."""

Check = Callable[[np.random.Generator], Case]
"""Draws one hidden case. Its docstring tells the student what kind of case that is."""


def public_task(function: Callable, examples: Sequence[Example], tolerance: float) -> Task:
    """A task whose expected values are written out, so that it needs no solution."""
    task = Task(function, [case for case, _ in examples], tolerance=tolerance)
    task.expected = [expected for _, expected in examples]
    return task


class PublicChecker:
    """Call it with your function and some examples, to see whether it gets those right."""

    def __init__(self) -> None:
        self.tasks: dict[str, Task] = {}

    def __call__(self, function: Callable, examples: Sequence[Example], tolerance: float = 1e-6) -> Feedback:
        task = self.tasks[function.__name__] = public_task(function, examples, tolerance)
        said = feedback(task, function)
        if said.passed and needs_library(task, function):
            return Feedback(f"✗ {task.name}: this would earn no marks.", WRONG, advice=HANDED_OVER)
        return said

    def passed(self, function: Callable) -> bool:
        """Whether the function is right on the examples of its check, for cells that go on to use it."""
        task = self.tasks.get(function.__name__)
        return task is not None and task.judge(task.outcomes(function)).passed


check = PublicChecker()


@dataclass
class GradedTask:
    """A function that students write, and how it is marked.

    Each of `checks` draws `draws` cases, and earns its points if `answer` agrees with `reference` on all.
    Each of `mistakes` is a runnable wrong solution, whose docstring tells the student what went wrong.
    """

    answer: Callable
    reference: Callable
    examples: Sequence[Example]
    checks: Mapping[Check, float]
    mistakes: Sequence[Callable] = ()
    tolerance: float = 1e-6
    draws: int = 10

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def points(self) -> float:
        return sum(self.checks.values())

    @property
    def public(self) -> Task:
        return public_task(self.answer, self.examples, self.tolerance)

    def hidden(self, seed: int) -> Task:
        """The cases of every check, in order. Editing one check leaves the others' cases as they were."""
        cases = []
        for draw in self.checks:
            rng = np.random.default_rng([seed, zlib.crc32(f"{self.name} {draw.__name__}".encode())])
            cases += [draw(rng) for _ in range(self.draws)]
        return Task(self.reference, cases, self.mistakes, self.tolerance)

    def by_check(self, items: Sequence) -> list[Sequence]:
        """Split something that has an item for each hidden case into a part for each check."""
        return [items[start : start + self.draws] for start in range(0, len(items), self.draws)]

    def earned(self, verdict: Verdict) -> list[float]:
        """The points that each check earns."""
        parts = zip(self.checks.values(), self.by_check(verdict.right), strict=True)
        return [points if all(right) else 0 for points, right in parts]

    def marks(self, seed: int) -> float:
        """Mark `answer` in this process. nbgrader reads a test cell's last value as partial credit."""
        hidden = self.hidden(seed)
        return float(sum(self.earned(hidden.judge(hidden.outcomes(self.answer)))))
