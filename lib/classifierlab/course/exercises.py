"""The tasks of lessons and practice notebooks: random cases, usual mistakes, and arguments left alone."""

import io
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from .sources import run_as_course, source_of
from .tasks import Case, Raised, Task, call, plain, same, show

SECONDS = 3  # of processor time, for one small case
N_RANDOM_CASES = 40
_INSIDE = "in one of the parts that you return, "


@dataclass(frozen=True)
class Mistake:
    """A wrong solution, given as changes to the text of the right one, and what to tell its author."""

    advice: str
    changes: Mapping[str, str]

    def made_in(self, solution: Callable) -> Callable:
        source, names = source_of(solution), dict(solution.__globals__)
        for old, new in self.changes.items():
            if old not in source:
                raise ValueError(f"A mistake replaces {old!r}, which is not in {solution.__name__}.")
            source = source.replace(old, new)
        run_as_course(source, names)
        names[solution.__name__].__doc__ = self.advice
        return names[solution.__name__]


class ChangedArgumentError(Exception):
    """The function changed something that belongs to its caller."""


@contextmanager
def _time_limit(function: Callable) -> Iterator[None]:
    """Stops an endless loop, by looking at the clock before each line of the function's own notebook."""
    deadline, names = time.process_time() + SECONDS, getattr(function, "__globals__", None)

    def look(frame: FrameType, event: str, argument: Any) -> Any:
        if time.process_time() > deadline:
            raise TimeoutError(f"still running after {SECONDS} seconds. Can its loop ever end?")
        return look if frame.f_globals is names else None

    before = sys.gettrace()
    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(before)


@dataclass
class Exercise(Task):
    """A task that is also tried on random cases, and whose arguments must stay as they were.

    `draw(rng)` makes one random case. These follow the fixed `cases`, smallest first. `may_change` names the
    arguments that a right answer is free to change. In a task by hand, letter case does not matter.
    """

    mistakes: Sequence[Any] = ()  # each a `Mistake`, or a wrong function whose docstring is the advice
    draw: Callable[[np.random.Generator], Case] | None = None
    may_change: Sequence[str] = ()
    given: str = field(default="", init=False)  # the code that a practice notebook gives the learner

    def __post_init__(self) -> None:
        rng = np.random.default_rng(0)
        drawn = [self.draw(rng) for _ in range(N_RANDOM_CASES)] if self.draw else []
        self.cases = [*self.cases, *sorted(drawn, key=lambda case: len(show(case, width=10_000)))]
        self.mistakes = [m.made_in(self.solution) if isinstance(m, Mistake) else m for m in self.mistakes]

    def outcomes(self, function: Callable) -> list[Any]:
        """What the function prints is held back, or one `print` in it would fill the screen."""
        outcomes: list[Any] = []
        for number, case in enumerate(self.cases):
            stuck = outcomes and _is_timeout(outcomes[-1])
            with redirect_stdout(io.StringIO()) as printed:
                outcomes.append(outcomes[-1] if stuck else call(self._watched(function, case), case))
            self.printed[number] = printed.getvalue().strip()[:1000]
        return outcomes

    def _watched(self, function: Callable, case: Case) -> Callable:
        def watched(*arguments: Any) -> Any:
            with _time_limit(function):
                result = function(*arguments)
            for name, now in zip(case, arguments):
                if name not in self.may_change and not callable(now) and not same(now, case[name], 0):
                    raise ChangedArgumentError(
                        f"your function changed {name}, which the caller still needs. Change a copy instead"
                    )
            return result

        return watched

    def agree(self, got: Any, wanted: Any) -> bool:
        if isinstance(got, Raised) and isinstance(wanted, Raised):
            return (got.kind, got.message) == (wanted.kind, wanted.message)
        if self.by_hand:
            got, wanted = _lower_case(plain(got)), _lower_case(plain(wanted))
        return super().agree(got, wanted)


def _is_timeout(outcome: Any) -> bool:
    return isinstance(outcome, Raised) and outcome.kind == "TimeoutError"


def _lower_case(value: Any) -> Any:
    if isinstance(value, list):
        return [_lower_case(item) for item in value]
    if isinstance(value, dict):
        return {_lower_case(key): _lower_case(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return frozenset(map(_lower_case, value))
    return value.strip().casefold() if isinstance(value, str) else value


@dataclass
class Gap(Exercise):
    """A function that the reader writes in a lesson. The lesson goes on to use its results, so they must
    also be of the right type: a list will not do for an array, nor 2.0 for a position."""

    hints: Sequence[str] = field(default=(), kw_only=True)

    def agree(self, got: Any, wanted: Any) -> bool:
        return super().agree(got, wanted) and not wrong_type(got, wanted)

    def _cause(self, outcomes: list[Any]) -> str | None:
        if same(outcomes, self.expected, self.tolerance):
            return f"The values are right, but {next(filter(None, map(wrong_type, outcomes, self.expected)))}"
        return super()._cause(outcomes)


def wrong_type(got: Any, wanted: Any) -> str | None:
    """How two results with the same values differ in a way that would stop the lesson's later cells."""
    if isinstance(wanted, np.ndarray) and wanted.ndim and not isinstance(got, np.ndarray):
        return "the lesson needs them in a NumPy array. np.array(values) makes one from a list."
    if isinstance(wanted, list) and isinstance(got, np.ndarray):
        return "the lesson needs them in a list. list(values) makes one from an array."
    if isinstance(wanted, dict):
        got, wanted = [got[key] for key in wanted], list(wanted.values())
    if isinstance(wanted, list | tuple):
        advice = next(filter(None, map(wrong_type, got, wanted)), None)
        return advice and f"{_INSIDE}{advice.removeprefix(_INSIDE)}"
    if isinstance(wanted, np.ndarray) and wanted.size:
        if wanted.dtype.kind == "b" and got.dtype.kind != "b":
            return "the lesson needs True and False, not 1 and 0. values.astype(bool) converts them."
        if wanted.dtype.kind == "i" and got.dtype.kind == "f":
            return "the lesson needs whole numbers, such as 2 and not 2.0. values.astype(int) converts them."
    if isinstance(wanted, int | np.integer) and isinstance(got, float):
        return "the lesson needs a whole number, such as 2 and not 2.0. int(value) converts it."
    return None
