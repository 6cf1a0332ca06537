"""The `check` of a practice notebook."""

import html
from collections.abc import Callable
from dataclasses import dataclass, field

from ..material import lesson_file
from .solutions import read_tasks
from .tasks import Task, plain, same, show


@dataclass(repr=False)
class Feedback:
    """What a check says, as text or as a coloured box."""

    headline: str
    colour: str = "#777777"
    details: dict[str, str] = field(default_factory=dict)
    advice: str | None = None
    spoiler: str | None = None  # the answer to a pencil task, folded away until the learner asks

    def __repr__(self) -> str:
        lines = [self.headline, *(f"  {name}: {text}" for name, text in self.details.items()), self.advice]
        return "\n".join(filter(None, [*lines, self.spoiler and f"  expected: {self.spoiler}"]))

    def _repr_html_(self) -> str:
        parts = [f"<b>{html.escape(self.headline)}</b>"]
        for name, text in self.details.items():
            parts.append(f"<div>{html.escape(name)}: <code>{html.escape(text)}</code></div>")
        if self.advice:
            parts.append(f'<div style="margin-top:6px">{html.escape(self.advice)}</div>')
        if self.spoiler:
            answer = html.escape(self.spoiler)
            parts.append(f"<details><summary>Show what was expected</summary><code>{answer}</code></details>")
        return f'<div style="border-left:5px solid {self.colour};padding:4px 12px">{"".join(parts)}</div>'


def feedback(task: Task, function: Callable) -> Feedback:
    """Try a function on a task's cases, and describe the first that it fails."""
    return describe(task, task.outcomes(function))


def describe(task: Task, outcomes: list) -> Feedback:
    """The feedback on what came of a task's cases, wherever they were run."""
    verdict = task.judge(outcomes)
    n_cases, by_hand = len(task.cases), not task.cases[0]
    if not verdict.attempted:
        return Feedback(f"{task.name}: not attempted.")
    if verdict.passed:
        return Feedback(f"✓ {task.name}: right{'' if by_hand else f' on all {n_cases} cases'}.", "#009E73")

    failed = verdict.right.index(False)
    got, expected = outcomes[failed], task.expected[failed]
    if isinstance(got, list) and isinstance(expected, tuple):
        got = tuple(got)  # the brackets make no difference, so they must not look like the fault
    advice = verdict.misconception and f"Likely cause: {verdict.misconception}"
    if got is None and not advice:
        advice = "Your function gave back None. Does it end with a return statement?"
    if by_hand:
        details = {"you gave": show(got)}
        if isinstance(got, dict) and isinstance(expected, dict):
            wrong = [key for key in expected if not same(plain(got).get(key), expected[key], task.tolerance)]
            details |= {"look again at": ", ".join(map(str, wrong))} if wrong else {}
        return Feedback(f"✗ {task.name}: not yet.", "#D55E00", details, advice, show(expected))
    details = {f"with {name}": show(value) for name, value in task.cases[failed].items()}
    details |= {"expected": show(expected), "you gave": show(got)}
    headline = f"✗ {task.name}: right on {sum(verdict.right)} of {n_cases} cases. The first that fails:"
    return Feedback(headline, "#D55E00", details, advice)


class Checker:
    """Call it with your function to have that checked."""

    def __init__(self, tasks: dict[str, Task]) -> None:
        self.tasks = tasks

    def _task_for(self, function: Callable) -> Task:
        if (name := getattr(function, "__name__", None)) not in self.tasks:
            raise ValueError(
                f"Pass one of these functions by name, without calling it: {', '.join(self.tasks)}."
            )
        return self.tasks[name]

    def __call__(self, function: Callable) -> Feedback:
        return feedback(self._task_for(function), function)

    def passed(self, function: Callable) -> bool:
        """Whether the function is right, for cells that go on to use it."""
        task = self._task_for(function)
        return task.judge(task.outcomes(function)).passed


def practice(lesson: str | int) -> Checker:
    """The checker for a lesson's practice tasks."""
    return Checker(read_tasks(lesson_file("exercises/solutions", lesson)))
