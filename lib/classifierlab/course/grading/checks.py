"""The public examples and the hidden checks of a graded task. Both are judged as a practice `Task` is."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..practice import WRONG, Feedback, feedback
from ..tasks import Case, Raised, Task, Verdict, call, plain, show
from .rehearsal import needs_library

HANDED_OVER = (
    "This function uses classifierlab or scikit-learn for its result, which earns nothing: the task is to "
    "write the method yourself, with Python and NumPy."
)

Example = tuple[Case, Any]
"""A case, and what a right answer returns for it; or a function that says whether a result will do."""

Check = Callable[[np.random.Generator], Case]
"""Draws one hidden case. Its docstring tells the student what kind of case that is."""


Scores = dict[str, float]


def about(function: Callable) -> str:
    """What a student is told of a check or a mistake."""
    return " ".join((function.__doc__ or function.__name__).split())


class _AnyResult:
    """Is equal to every result that a function accepts, and is shown as that function's docstring."""

    def __init__(self, accepts: Callable) -> None:
        self.accepts = accepts

    def __eq__(self, result: object) -> bool:
        accepted = call(self.accepts, {"result": result})
        return not isinstance(result, Raised) and not isinstance(accepted, Raised) and bool(accepted)

    def __repr__(self) -> str:
        return about(self.accepts)


class _Examples(Task):
    def _cause(self, outcomes: list[Any]) -> str | None:
        """A function that judges results can give its reason, as the message of an `assert`."""
        for got, wanted in zip(outcomes, self.expected):
            if isinstance(wanted, _AnyResult) and got is not None and not isinstance(got, Raised):
                said = call(wanted.accepts, {"result": plain(got)})
                if isinstance(said, Raised) and said.kind == "AssertionError":
                    return said.message
        return super()._cause(outcomes)


def public_task(function: Callable, examples: Sequence[Example], tolerance: float) -> Task:
    """A task whose expected values are written out, so that it needs no solution."""
    task = _Examples(function, [case for case, _ in examples], tolerance=tolerance)
    task.expected = [_AnyResult(result) if callable(result) else result for _, result in examples]
    return task


class PublicChecker:
    """Call it with your function and some examples, to see whether it gets those right."""

    def __init__(self, files: Sequence[str] = (), allow_libraries: bool = False) -> None:
        self.files, self.allow_libraries = files, allow_libraries
        self.tasks: dict[str, Task] = {}

    def __call__(self, function: Callable, examples: Sequence[Example], tolerance: float = 1e-6) -> Feedback:
        task = self.tasks[function.__name__] = public_task(function, examples, tolerance)
        said = feedback(task, function)
        if said.passed and not self.allow_libraries and needs_library(task, function):
            return Feedback(f"✗ {task.name}: this would earn no marks.", WRONG, advice=HANDED_OVER)
        return said

    def passed(self, function: Callable) -> bool:
        """Whether the function is right on the examples of its check, for cells that go on to use it."""
        task = self.tasks.get(function.__name__)
        return task is not None and task.judge(task.outcomes(function)).passed


check = PublicChecker()


def set_up(*, files: Sequence[str] = (), allow_libraries: bool = False) -> PublicChecker:
    """The `check` of an assignment that comes with data files, or allows classifierlab and scikit-learn."""
    if isinstance(files, str) or not all(isinstance(name, str) for name in files):
        raise ValueError('files must be a list of names, such as files=["hives.csv"]')
    if not isinstance(allow_libraries, bool):
        raise ValueError(f"allow_libraries must be True or False, not {allow_libraries!r}")
    if missing := [name for name in files if not Path(name).is_file()]:
        raise FileNotFoundError(f"{', '.join(missing)} must be beside the notebook, in {Path.cwd()}")
    return PublicChecker(files, allow_libraries)


class MarkedTask:
    """A function that students write, with public examples, and hidden checks that earn the points."""

    answer: Callable
    examples: Sequence[Example]
    checks: Mapping[Any, float]
    tolerance: float = 1e-6

    def __post_init__(self) -> None:
        if not (isinstance(self.checks, Mapping) and all(map(callable, self.checks))):
            raise ValueError("checks must give each function its points, as in checks={odd: 2, even: 1}")

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def points(self) -> float:
        return sum(self.checks.values())

    @property
    def public(self) -> Task:
        return public_task(self.answer, self.examples, self.tolerance)

    def _rng(self, seed: int, draw: Callable) -> np.random.Generator:
        return np.random.default_rng([seed, zlib.crc32(f"{self.name} {draw.__name__}".encode())])

    def hidden(self, seed: int) -> Task:
        raise NotImplementedError

    def by_check(self, items: Sequence) -> list[Sequence]:
        """Split a verdict into a part for each check, or the cases into the lots that share a time limit."""
        return [[item] for item in items]

    def earned(self, verdict: Verdict) -> list[float]:
        """The points that each check earns."""
        parts = zip(self.checks.values(), self.by_check(verdict.right), strict=True)
        return [points if all(right) else 0 for points, right in parts]

    def marks(self, seed: int) -> float:
        """Mark `answer` in this process. nbgrader reads a test cell's last value as partial credit."""
        hidden = self.hidden(seed)
        return float(sum(self.earned(hidden.judge(hidden.outcomes(self.answer)))))


@dataclass
class GradedTask(MarkedTask):
    """A task with one right result for each case.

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

    def hidden(self, seed: int) -> Task:
        """The cases of every check, in order. Editing one check leaves the others' cases as they were."""
        cases = []
        for draw in self.checks:
            rng = self._rng(seed, draw)
            cases += [draw(rng) for _ in range(self.draws)]
        return Task(self.reference, cases, self.mistakes, self.tolerance)

    def by_check(self, items: Sequence) -> list[Sequence]:
        return [items[start : start + self.draws] for start in range(0, len(items), self.draws)]


@dataclass
class ScoredTask(MarkedTask):
    """A task with many good results, such as predictions for rows whose labels are hidden.

    `draw` gives a list of pairs: a case, and a secret that stays with the grader. `score` turns all the
    results and secrets into named numbers. Each of `checks` and `mistakes` says if it holds for those.
    """

    answer: Callable
    examples: Sequence[Example]
    draw: Callable[[np.random.Generator], Sequence[tuple[Case, Any]]]
    score: Callable[[list, list], Scores]
    checks: Mapping[Callable[[Scores], bool], float]
    mistakes: Sequence[Callable[[Scores], bool]] = ()

    def hidden(self, seed: int) -> "Scoring":
        return Scoring(self, self.draw(self._rng(seed, self.draw)))


class Scoring(Task):
    """The hidden cases of a `ScoredTask`. Its verdict has an entry for each check, and not for each case."""

    def __init__(self, task: ScoredTask, drawn: Sequence[tuple[Case, Any]]) -> None:
        if not (drawn and all(isinstance(pair, tuple) and len(pair) == 2 for pair in drawn)):
            raise ValueError(f"{task.draw.__name__} must return a list of (arguments, secret) pairs")
        super().__init__(task.answer, [case for case, _ in drawn])
        self.task, self.expected = task, [secret for _, secret in drawn]

    def scores(self, outcomes: list[Any]) -> Scores | Raised:
        """The numbers, or the error that stopped the function or the scoring of what it returned."""

        def numbers(results: list, secrets: list) -> Scores:
            return {name: float(value) for name, value in self.task.score(results, secrets).items()}

        errors = [got for got in outcomes if isinstance(got, Raised)]
        return errors[0] if errors else call(numbers, {"results": plain(outcomes), "secrets": self.expected})

    def judge(self, outcomes: list[Any]) -> Verdict:
        scores = self.scores(outcomes)
        if isinstance(scores, Raised):
            return Verdict([False] * len(self.task.checks), scores.kind != "NotImplementedError", None)

        def holds(test: Callable) -> bool:
            if isinstance(found := call(test, {"scores": scores}), Raised):
                raise ValueError(f"{test.__name__}, in the task {self.name}, fails with {show(found)}.")
            return bool(found)

        right = [holds(check) for check in self.task.checks]
        causes = [about(mistake) for mistake in self.task.mistakes if holds(mistake)]
        return Verdict(right, True, causes[0] if causes and not all(right) else None)
