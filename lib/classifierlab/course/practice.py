"""What a check says, and the `check` of a practice notebook."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..material import lesson_file
from .markup import markup
from .own_library import Module
from .saving import save_check
from .solutions import read_tasks
from .sources import NOT_WRITTEN, failed_definition, is_untouched
from .tasks import Raised, Task, plain, show

RIGHT, WRONG = "#009E73", "#D55E00"
AS_TYPED = 'style="white-space:pre-wrap"'


def _folded(summary: str, content: str) -> str:
    return f'<details><summary style="cursor:pointer">{summary}</summary>{content}</details>'


@dataclass(repr=False)
class Feedback:
    """What a check says, as text or as a coloured box."""

    headline: str
    colour: str = "#777777"
    details: dict[str, str] = field(default_factory=dict)
    advice: str | None = None
    spoiler: str | None = None  # the answer to a pencil task, folded away until the learner asks
    footer: str | None = None
    hints: Sequence[str] = ()  # each is folded inside the one before
    answer: str | None = None  # the course's code, folded too
    saved: str = ""  # whether the function is in the learner's library

    @property
    def passed(self) -> bool:
        return self.colour == RIGHT

    @property
    def attempted(self) -> bool:
        return self.colour in (RIGHT, WRONG)

    def __repr__(self) -> str:
        lines = [self.headline, *(f"  {name}: {text}" for name, text in self.details.items()), self.advice]
        return "\n".join(
            filter(None, [*lines, self.spoiler and f"  expected: {self.spoiler}", self.saved, self.footer])
        )

    def _repr_html_(self) -> str:
        parts = [f"<b>{html.escape(self.headline)}</b>"]
        for name, text in self.details.items():
            parts.append(f"<div>{html.escape(name)}: <code {AS_TYPED}>{html.escape(text)}</code></div>")
        for text in filter(None, [self.advice, self.saved, self.footer]):
            parts.append(f'<div style="margin:6px 0">{markup(text)}</div>')
        if self.spoiler:
            parts.append(_folded("Show what was expected", f"<code>{html.escape(self.spoiler)}</code>"))
        hints = ""
        for number, hint in reversed(list(enumerate(self.hints, 1))):
            hints = _folded(f"Hint {number}", f'<div style="margin:4px 16px">{markup(hint)}</div>{hints}')
        parts.append(hints)
        if self.answer:
            parts.append(_folded("The course's answer", f"<pre>{html.escape(self.answer)}</pre>"))
        return f'<div style="border-left:5px solid {self.colour};padding:4px 12px">{"".join(parts)}</div>'


def feedback(task: Task, function: Callable) -> Feedback:
    """Try a function on a task's cases, and describe the first that it fails."""
    if error := failed_definition(function):
        details = {f"line {error.lineno}": (error.text or "").strip(), type(error).__name__: error.msg}
        advice = "Correct that line, run its cell again, and then this check."
        return Feedback(f"✗ {task.name}: Python could not read its cell.", WRONG, details, advice)
    outcomes = task.outcomes(function)
    printed = dict(task.printed)  # judging runs the course's functions, which print nothing
    unfinished = [got for got in outcomes if isinstance(got, Raised) and got.kind == "NotImplementedError"]
    if unfinished and unfinished[0].line and not is_untouched(function, task.blank):
        advice = f"`{NOT_WRITTEN}` marks a place to write, and stops the function. Delete it when you have."
        return Feedback(f"✗ {task.name}: not finished.", WRONG, {"stopped in": unfinished[0].line}, advice)
    return describe(task, outcomes, printed)


def describe(task: Task, outcomes: list, printed: dict[int, str] | None = None) -> Feedback:
    """The feedback on what came of a task's cases, wherever they were run."""
    verdict, n_cases = task.judge(outcomes), len(task.cases)
    if not verdict.attempted:
        return Feedback(f"{task.name}: not attempted.")
    if verdict.passed:
        return Feedback(f"✓ {task.name}: right{'' if task.by_hand else f' on all {n_cases} cases'}.", RIGHT)

    failed = verdict.right.index(False)
    got, expected = outcomes[failed], task.expected[failed]
    if isinstance(got, list) and isinstance(expected, tuple):
        got = tuple(got)  # the brackets make no difference, so they must not look like the fault
    advice = f"Likely cause: {verdict.misconception}" if verdict.misconception else _python_advice(got)
    result = {"you gave": show(got)} | ({"in": got.line} if isinstance(got, Raised) and got.line else {})
    if task.by_hand:
        details = result | _wrong_parts(got, expected, task)
        return Feedback(f"✗ {task.name}: not yet.", WRONG, details, advice, show(expected))
    details = {f"with {name}": show(value) for name, value in task.cases[failed].items()}
    details |= {"expected": show(expected)} | result
    if printed and printed[failed]:
        details["it printed"] = printed[failed]
    headline = f"✗ {task.name}: right on {sum(verdict.right)} of {n_cases} cases. The first that fails:"
    return Feedback(headline, WRONG, details, advice)


def _python_advice(got: Any) -> str | None:
    """For the slips that any task can have."""
    if got is None:
        return "Your function gave back None. Does it end with a return statement?"
    if callable(got):
        return "You gave back a function, and not its result. Is a `()` missing, as in `values.sum()`?"
    if isinstance(got, Raised) and got.kind == "RecursionError":
        return "Your function never stops calling itself. Each call must get less to do, and one must return."
    if isinstance(got, Raised) and "truth value of an array" in got.message:
        return "`if`, `and` and `or` need one True or False, and got an array of them. Compare one value."
    return None


def _wrong_parts(got: Any, expected: Any, task: Task) -> dict[str, str]:
    if not (isinstance(got, dict) and isinstance(expected, dict)):
        return {}
    wrong = [key for key in expected if not task.agree(plain(got).get(key), expected[key])]
    return {"look again at": ", ".join(map(str, wrong))} if wrong else {}


class Checker:
    """Call it with your function to have that checked."""

    def __init__(self, tasks: dict[str, Task], lesson: str | None = None) -> None:
        self.tasks, self.lesson = tasks, lesson  # only the checks of a lesson's practice are recorded

    def _task_for(self, function: Callable) -> Task:
        if (name := getattr(function, "__name__", None)) not in self.tasks:
            raise ValueError(
                f"Pass one of these functions by name, without calling it: {', '.join(self.tasks)}."
            )
        return self.tasks[name]

    def __call__(self, function: Callable) -> Feedback:
        result = feedback(self._task_for(function), function)
        if self.lesson and result.attempted:
            result.saved = save_check(Module(self.lesson, None), self.tasks, function, result.passed)
        return result

    def passed(self, function: Callable) -> bool:
        """Whether the function is right, for cells that go on to use it."""
        task = self._task_for(function)
        return task.judge(task.outcomes(function)).passed


def practice(lesson: str | int) -> Checker:
    """The checker for a lesson's practice tasks."""
    source = lesson_file("exercises/solutions", lesson)
    return Checker(read_tasks(source), source.stem)
