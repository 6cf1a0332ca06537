"""Compares the reader's result with the library's, without raising when they differ."""

import sys
from typing import Any

from .tasks import same, show
from .your_turn import stand_ins


def agree(what: str, yours: Any, theirs: Any, tolerance: float = 1e-6) -> None:
    """Print whether two results are the same, and both of them if not."""
    if same(yours, theirs, tolerance):
        not_yours = ", ".join(stand_ins(sys._getframe(1).f_globals))
        print(f"✓ {what}: the same{f' (the course supplied {not_yours})' if not_yours else ''}.")
    else:
        print(f"✗ {what}: these differ.\n    first:  {show(yours)}\n    second: {show(theirs)}")
        print("  Look above for a check that shows ✗, or a cell that you changed. Correct it, and run on.")
