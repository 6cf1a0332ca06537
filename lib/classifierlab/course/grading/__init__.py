"""Graded assignments: their source format, the student's copy, and the grader.

An assignment's notebook imports `check` from here, and its hidden tests import `GradedTask`.
"""

from .checks import GradedTask, check

__all__ = ["GradedTask", "check"]
