"""Compares the reader's result with the library's, without raising when they differ."""

from typing import Any

from .tasks import same, show


def agree(what: str, yours: Any, theirs: Any, tolerance: float = 1e-6) -> None:
    """Print whether two results are the same, and both of them if not."""
    if same(yours, theirs, tolerance):
        print(f"✓ {what}: the same.")
    else:
        print(f"✗ {what}: these differ.\n    first:  {show(yours)}\n    second: {show(theirs)}")
        print("  If you have changed a cell above, that is why. Undo the change and run it again to compare.")
