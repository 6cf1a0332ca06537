"""Graded assignments: their source format, the student's copy, and the grader.

An assignment's notebook imports `check` or `set_up` from here, and its hidden tests a kind of task. They are
loaded on first use, because a student's process imports this package in a sandbox that holds little else.
"""

from importlib import import_module
from typing import Any

__all__ = ["GradedTask", "ScoredTask", "check", "set_up"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"{__name__} has no {name!r}")
    return getattr(import_module(".checks", __name__), name)
