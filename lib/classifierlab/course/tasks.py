"""A task, and the judging of answers to it. Needs only NumPy.

Calling a function (`call`) is apart from judging what came of it (`Task.judge`), so the two can happen in
different processes.
"""

import copy
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from types import FunctionType
from typing import Any

import numpy as np

from ..tracebacks import readers_line

Case = dict[str, Any]
"""The arguments of one call, by name and in order: plain values and arrays."""


@dataclass(frozen=True)
class Raised:
    """What came of a call that did not return."""

    kind: str
    message: str = field(default="", compare=False)
    line: str = field(default="", compare=False)


def call(function: Callable, case: Case) -> Any:
    """What the function returns for a private copy of the case, or the `Raised` that stopped it."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(case).values())
    except Exception as error:
        return Raised(type(error).__name__, str(error), readers_line(error))


def plain(value: Any) -> Any:
    """The same value in Python's own types: arrays, Series and tuples become lists."""
    if type(value) in (int, float, str, bool):  # most values are, so ask this first
        return value
    if hasattr(value, "tolist") or hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, Fraction | Decimal):
        return float(value)
    if type(value).__name__ == "NAType":  # pandas' other mark for a missing value
        return np.nan
    if isinstance(value, Mapping):
        return {
            key.item() if isinstance(key, np.generic) else key: plain(item) for key, item in value.items()
        }
    return [plain(item) for item in value] if isinstance(value, list | tuple | range) else value


def same(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Equal in shape and content, whatever the containers. Numbers may differ by `tolerance`."""

    def equal(a: Any, b: Any) -> bool:
        if isinstance(b, list):
            return isinstance(a, list) and len(a) == len(b) and all(map(equal, a, b))
        if isinstance(b, dict):
            return isinstance(a, dict) and a.keys() == b.keys() and all(equal(a[key], b[key]) for key in b)
        if isinstance(b, int | float) and isinstance(a, int | float):
            return a == b or abs(a - b) <= max(tolerance, 1e-9 * min(abs(a), abs(b))) or (a != a and b != b)
        return bool(a == b)

    return equal(plain(got), plain(expected))


def only_rounded(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Whether `got` is what `expected` becomes when it is rounded to a few decimals."""

    def rounded(value: Any, decimals: int) -> Any:
        if isinstance(value, list):
            return [rounded(item, decimals) for item in value]
        if isinstance(value, dict):
            return {key: rounded(item, decimals) for key, item in value.items()}
        return round(value, decimals) if isinstance(value, float) else value

    return any(same(got, rounded(plain(expected), decimals), tolerance) for decimals in range(1, 6))


def show(value: Any, width: int = 400) -> str:
    """A value as a learner would type it, cut short if it is long."""

    def text(item: Any) -> str:
        if isinstance(item, list):
            return f"[{', '.join(map(text, item))}]"
        if isinstance(item, dict):
            return "{" + ", ".join(f"{key!r}: {text(entry)}" for key, entry in item.items()) + "}"
        if isinstance(item, Set) and item:
            return "{" + ", ".join(sorted(text(plain(member)) for member in item)) + "}"
        if isinstance(item, FunctionType):
            return f"the function {item.__name__}"
        return f"{item:.7g}" if isinstance(item, float) else repr(item)

    if isinstance(value, Raised):
        return f"{value.kind}: {value.message}"[:width]
    whole = (
        f"({', '.join(text(plain(part)) for part in value)})"
        if isinstance(value, tuple)
        else text(plain(value))
    )
    return whole if len(whole) <= width else whole[:width] + " …"


ROUNDED = "Only the rounding is off. Do not round the result; by hand, write a fraction such as 1 / 3."


@dataclass(frozen=True)
class Verdict:
    """How an answer did: for each case, whether it was right."""

    right: list[bool]
    attempted: bool
    misconception: str | None

    @property
    def passed(self) -> bool:
        return all(self.right)


@dataclass
class Task:
    """A function to write, and the cases to try it on.

    Each of `mistakes` is a runnable wrong solution, whose docstring tells the learner what went wrong.
    A task to be done by hand is a function without arguments, and needs no cases.
    """

    solution: Callable
    cases: Sequence[Case] = ({},)
    mistakes: Sequence[Callable] = ()
    tolerance: float = 1e-6
    blank: str | None = field(default=None, init=False)  # the cell as the learner gets it
    printed: dict[int, str] = field(default_factory=dict, init=False)  # by case, where that is held back

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def by_hand(self) -> bool:
        return not self.cases[0]

    def outcomes(self, function: Callable) -> list[Any]:
        return [call(function, case) for case in self.cases]

    @cached_property
    def expected(self) -> list[Any]:
        return self.outcomes(self.solution)

    @cached_property
    def _mistaken(self) -> list[tuple[str, list[Any]]]:
        return [(" ".join((wrong.__doc__ or "").split()), self.outcomes(wrong)) for wrong in self.mistakes]

    def judge(self, outcomes: list[Any]) -> Verdict:
        """Judge what came of each case."""
        right = [self.agree(got, wanted) for got, wanted in zip(outcomes, self.expected, strict=True)]
        attempted = not all(isinstance(got, Raised) and got.kind == "NotImplementedError" for got in outcomes)
        return Verdict(right, attempted, None if all(right) else self._cause(outcomes))

    def agree(self, got: Any, wanted: Any) -> bool:
        return same(got, wanted, self.tolerance)

    def _cause(self, outcomes: list[Any]) -> str | None:
        """A mistake is named only if it alone gives all these outcomes."""
        matching = {advice for advice, wrong in self._mistaken if all(map(self.agree, outcomes, wrong))}
        if len(matching) == 1:
            return matching.pop()
        return ROUNDED if only_rounded(outcomes, self.expected, self.tolerance) else None
