"""Judges what a student's functions returned. Expected values and marks exist only here, in the grader."""

import builtins
import pickle
from contextlib import chdir, closing
from dataclasses import replace
from typing import TypedDict

from ..practice import describe
from ..tasks import Raised, Task, show
from .assignment import Assignment
from .checks import HANDED_OVER, MarkedTask, Scoring, about
from .child.serve import LACKING
from .compiled import compile_for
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


def _error(error: Raised, trusted: bool) -> str:
    """Students choose the text of their errors, and could put hidden inputs there. So none is repeated."""
    known = error.kind.endswith("Error") and error.kind in vars(builtins)
    return show(error) if trusted else error.kind if known else "an error"


def _remark(attempt: Attempt, said: str, trusted: bool) -> str:
    if attempt.stopped:
        return f"It {attempt.stopped}."
    errors = [f" It raised {_error(got, trusted)}." for got in attempt.outcomes if isinstance(got, Raised)]
    return "".join([said, *errors[:1]]).strip()


def _score_remark(hidden: Scoring, attempts: list[Attempt], trusted: bool) -> str:
    if troubles := [remark for attempt in attempts if (remark := _remark(attempt, "", trusted))]:
        return troubles[0]
    scores = hidden.scores([attempt.outcomes[0] for attempt in attempts])
    if isinstance(scores, Raised):
        return f"Its result cannot be scored ({_error(scores, trusted)}). Has it the form that is asked for?"
    return f"Measured: {', '.join(f'{name} {value:.3g}' for name, value in scores.items())}."


def _refuse_lacking(name: str, public: Attempt, attempts: list[Attempt]) -> None:
    """A function that needs what the grader lacks may well be right. Only an example's error is quoted."""

    def causes(*tried: Attempt) -> list[str]:
        errors = [got for attempt in tried for got in attempt.outcomes if isinstance(got, Raised)]
        return [error.message for error in errors if error.kind == LACKING]

    if causes(*attempts):
        quoted = "".join(f" ({cause[:200]})" for cause in causes(public)[:1])
        raise NeedsReview(f"{name} needs a module or file that is not here{quoted}. Add or install it.")


def _judge(
    task: MarkedTask, hidden: Task, public: Attempt, attempts: list[Attempt], trusted: bool
) -> TaskResult:
    _refuse_lacking(task.name, public, attempts)
    verdict = hidden.judge([outcome for attempt in attempts for outcome in attempt.outcomes])
    earned, rights = task.earned(verdict), task.by_check(verdict.right)
    if isinstance(hidden, Scoring):
        remarks = [_score_remark(hidden, attempts, trusted)] * len(rights)
    else:
        counts = [f"Right on {sum(right)} of {len(right)} cases." for right in rights]
        remarks = [_remark(attempt, count, trusted) for attempt, count in zip(attempts, counts)]
    checks = [
        CheckResult(about=about(check), earned=got, points=points, remark=remark if verdict.attempted else "")
        for (check, points), got, remark in zip(task.checks.items(), earned, remarks)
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


def _hidden(task: MarkedTask, seed: int, in_full: bool) -> Task:
    """Draw a task's cases and work out their results; `in_full`, those of its mistakes too."""
    try:
        hidden = task.hidden(seed)
        pickle.dumps(hidden.cases)
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise ValueError(f"The hidden cases of {task.name} cannot be drawn as plain data. {cause}") from error
    if not all(isinstance(case, dict) for case in hidden.cases):
        raise ValueError(f"Each hidden case of {task.name} must be a dictionary of its arguments.")
    if errors := [outcome for outcome in hidden.expected if isinstance(outcome, Raised)]:
        raise ValueError(f"The reference of {task.name} fails on a hidden case: {show(errors[0])}")
    if in_full:
        hidden.judge([None] * len(hidden.cases))
    return hidden


class Marker:
    """Marks the code of any number of students on the same hidden cases."""

    def __init__(self, assignment: Assignment, seed: int, limits: Limits) -> None:
        self.assignment, self.limits = assignment, replace(limits, libraries=assignment.allows_libraries)
        with chdir(assignment.folder):  # whatever may read a data file runs here, before there are threads
            reads_files = bool(assignment.data_fingerprints)
            self.hidden = [(task, _hidden(task, seed, reads_files)) for task in assignment.tasks]

    def try_own_solutions(self) -> Result:
        """Refuse an assignment whose own solutions lose marks, since right answers would too."""
        try:
            result = self.mark(self.assignment.solutions, {}, trusted=True)
        except NeedsReview as problem:
            advice = "A data file must be among the files of set_up."
            raise ValueError(f"The assignment's own solutions fail. {problem} {advice}") from None
        for name, task in result["tasks"].items():
            if task["advice"] == HANDED_OVER:
                raise ValueError(
                    f"The assignment's own solution to {name} needs classifierlab or scikit-learn. "
                    "To allow them, write check = set_up(allow_libraries=True) in a given cell."
                )
            if failed := [check for check in task["checks"] if check["earned"] < check["points"]]:
                remark = " ".join([failed[0]["remark"] or str(task["advice"]), *result["notes"]])
                raise ValueError(
                    f'The assignment\'s own solution to {name} fails the check "{failed[0]["about"]}" '
                    f"{remark} Correct the assignment, or raise the limits."
                )
        return result

    def mark(self, cells: list[str], modules: dict[str, str], trusted: bool = False) -> Result:
        """`cells` is the text of a notebook's code cells. The given code runs first, in case it is gone."""
        tasks, given = self.assignment.tasks, self.assignment.given
        if self.limits.libraries:
            compile_for([*given, *cells, *modules.values()])
        files = {
            path: text.encode(errors="replace") for path, text in modules.items()
        } | self.assignment.files
        with closing(Session(given + cells, [task.name for task in tasks], self.limits, files)) as session:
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
            results[task.name] = _judge(task, hidden, examples, checks, trusted)
            notes += sorted({f"{task.name} {attempt.stopped}." for attempt in checks if attempt.stopped})
            if results[task.name]["advice"] == HANDED_OVER:
                notes.append(f"{task.name} relies on classifierlab or scikit-learn.")
        return Result(tasks=results, notes=notes)
