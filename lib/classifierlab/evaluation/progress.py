"""A progress bar that appears only on long work, and leaves no trace."""

import sys
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

PATIENCE = 2.0
"""The seconds of work before a bar appears."""


def progress_bar(steps: Iterable | None = None, total: int | None = None, show: bool = True) -> tqdm:
    """Loop over it, or call its `update`. It shows in a notebook or terminal, and never in a log file."""
    in_notebook = "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")
    if in_notebook:
        return tqdm(steps, total=total, delay=PATIENCE, leave=False, disable=not show, file=_CellLine())
    return tqdm(steps, total=total, delay=PATIENCE, leave=False, disable=None if show else True)


class _CellLine:
    """One line under a notebook cell, rewritten in place.

    The output starts empty and ends empty, so a notebook stores the same text on any machine.
    """

    encoding = "utf-8"
    output: Any = None

    def write(self, text: str) -> None:
        from IPython.display import display

        if self.output is None and text.strip():
            self.output = display({}, raw=True, display_id=True)
        if self.output is not None:
            self.output.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)
