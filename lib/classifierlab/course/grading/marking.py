"""Judges what a student's functions returned. Expected values and marks exist only here, in the grader."""

import builtins
from contextlib import closing
from typing import TypedDict

from ..practice import describe
from ..tasks import Raised, Task, show
from .assignment import Assignment
from .checks import HANDED_OVER, GradedTask
from .child.serve import LACKING
from .process import Limits
from .session import Attempt, NeedsReview, Session


class CheckResult(TypedDict):
    about: str
    earned: float
    points: float
    remark: str


class TaskResult(TypedDict):
    earned: float
    points: float
    attempted: bool
    checks: list[CheckResult]
    advice: str | None
    example: dict[str, str]  # the first public example that fails


class Result(TypedDict):
    tasks: dict[str, TaskResult]
    notes: list[str]


def _remark(attempt: Attempt, right: list[bool]) -> str:
    """Students choose the text of their errors, and could put hidden inputs there. So none is repeated."""
    if attempt.stopped:
        return f"It {attempt.stopped}."
    remark = f"Right on {sum(right)} of {len(right)} cases."
    for outcome in attempt.outcomes:
        if isinstance(outcome, Raised):
            known = outcome.kind.endswith("Error") and outcome.kind in vars(builtins)
            return f"{remark} It raised {outcome.kind if known else 'an error'}."
    return remark


def _refuse_lacking(name: str, public: Attempt, attempts: list[Attempt]) -> None:
    """A function that needs what the grader lacks may well be right. Only an example's error is quoted."""

    def causes(*tried: Attempt) -> list[str]:
        errors = [got for attempt in tried for got in attempt.outcomes if isinstance(got, Raised)]
        return [error.message for error in errors if error.kind == LACKING]

    if causes(*attempts):
        quoted = "".join(f" ({cause[:200]})" for cause in causes(public)[:1])
        raise NeedsReview(f"{name} needs a module or file that is not here{quoted}. Add or install it.")


def _judge(task: GradedTask, hidden: Task, public: Attempt, attempts: list[Attempt]) -> TaskResult:
    _refuse_lacking(task.name, public, attempts)
    verdict = hidden.judge([outcome for attempt in attempts for outcome in attempt.outcomes])
    earned, rights = task.earned(verdict), [list(right) for right in task.by_check(verdict.right)]
    checks = [
        CheckResult(
            about=" ".join((draw.__doc__ or draw.__name__).split()),
            earned=got,
            points=points,
            remark=_remark(attempt, right) if verdict.attempted else "",
        )
        for (draw, points), got, attempt, right in zip(task.checks.items(), earned, attempts, rights)
    ]
    advice, example = None, describe(task.public, public.outcomes).details
    if not verdict.attempted:
        advice = f"Not attempted: there is no finished function called {task.name}."
    elif verdict.misconception:
        advice = f"Likely cause: {verdict.misconception}"
    elif any(attempt.used_library and not all(right) for attempt, right in zip(attempts, rights)):
        advice, example = HANDED_OVER, {}
    return TaskResult(
        earned=sum(earned),
        points=task.points,
        attempted=verdict.attempted,
        checks=checks,
        advice=advice,
        example=example,
    )


class Marker:
    """Marks the code of any number of students on the same hidden cases."""

    def __init__(self, assignment: Assignment, seed: int, limits: Limits) -> None:
        self.assignment, self.limits = assignment, limits
        self.hidden = [(task, task.hidden(seed)) for task in assignment.tasks]
        for task, hidden in self.hidden:
            if errors := [outcome for outcome in hidden.expected if isinstance(outcome, Raised)]:
                raise ValueError(f"The reference of {task.name} fails on a hidden case: {show(errors[0])}")

    def mark(self, cells: list[str], modules: dict[str, str]) -> Result:
        """`cells` is the text of a notebook's code cells. The given code runs first, in case it is gone."""
        tasks, given = self.assignment.tasks, self.assignment.given
        with closing(Session(given + cells, [task.name for task in tasks], self.limits, modules)) as session:
            # The examples' results are shown in full, so they all come before the first hidden case is sent.
            public = [session.attempt(task.name, list(task.public.cases)) for task in tasks]
            attempts = [
                [session.attempt(task.name, list(cases)) for cases in task.by_check(hidden.cases)]
                for task, hidden in self.hidden
            ]
        errors = enumerate(session.syntax_errors[len(given) :], 1)
        notes = [f"Code cell {number} has a {error[:200]}." for number, error in errors if error][:5]
        notes += [f"A statement was skipped, as it {why}." for why in dict.fromkeys(session.skipped.values())]
        results = {}
        for (task, hidden), examples, checks in zip(self.hidden, public, attempts):
            results[task.name] = _judge(task, hidden, examples, checks)
            notes += sorted({f"{task.name} {attempt.stopped}." for attempt in checks if attempt.stopped})
            if results[task.name]["advice"] == HANDED_OVER:
                notes.append(f"{task.name} relies on classifierlab or scikit-learn.")
        return Result(tasks=results, notes=notes)
