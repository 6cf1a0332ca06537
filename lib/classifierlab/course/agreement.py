"""Compares the reader's result with the library's, without raising when they differ."""

import sys
from typing import Any

from .tasks import same, show
from .your_turn import stand_ins


def agree(what: str, yours: Any, theirs: Any, tolerance: float = 1e-6) -> None:
    """Print whether two results are the same, and both of them if not."""
    if same(yours, theirs, tolerance):
        not_yours = ", ".join(stand_ins(sys._getframe(1).f_globals))
        remark = f" (This notebook is running the course's {not_yours}.)" if not_yours else ""
        print(f"✓ {what}: the same.{remark}")
    else:
        print(f"✗ {what}: these differ.\n    first:  {show(yours)}\n    second: {show(theirs)}")
        print("  Look above for a check that shows ✗, or a cell that you changed. Correct it, and run on.")
