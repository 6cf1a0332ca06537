"""Runs one student's notebook. When something stops its process, a new one goes on without that step."""

import time
from dataclasses import dataclass
from typing import Any

from ..tasks import Case, Raised
from .child.wire import decode
from .process import Limits, Stopped, StudentProcess

MAX_SKIPPED = 6
IMPORT_SECONDS = 60


class NeedsReview(Exception):
    """A submission that cannot be marked fairly without a person. The message says why."""


@dataclass(frozen=True)
class Attempt:
    """What came of calling a function on some cases."""

    outcomes: list[Any]
    used_library: bool = False
    stopped: str | None = None


class Session:
    def __init__(
        self, cells: list[str], tasks: list[str], limits: Limits, files: dict[str, bytes] | None = None
    ) -> None:
        self.cells, self.tasks, self.limits, self.files = cells, tasks, limits, files or {}
        self.deadline = time.monotonic() + limits.total_seconds
        self.process: StudentProcess | None = None
        self.skipped: dict[int, str] = {}
        self.syntax_errors: list[str | None] = []

    def _ask(self, *request: Any, seconds: float = 0) -> Any:
        if time.monotonic() > self.deadline:
            raise NeedsReview(f"The notebook was still running after {self.limits.total_seconds} seconds.")
        self.process = self.process or StudentProcess(self.limits)
        try:
            return self.process.ask(*request, seconds=seconds)
        except Stopped:
            self.process = None
            raise

    def _run_notebook(self) -> None:
        try:  # no student code has run yet, so this reply can be trusted
            purposes, self.syntax_errors = self._ask("read", self.cells, self.files)
        except Stopped as stop:
            raise NeedsReview(f"Reading the notebook's code {stop}.") from None
        hurried = len(self.skipped) >= 2  # probably one faulty function, tried out again and again
        for index, purpose in enumerate(purposes):
            if index in self.skipped or (hurried and purpose == "trial"):
                continue
            try:
                self._ask("run", index, self.tasks, seconds=IMPORT_SECONDS if purpose == "import" else 0)
            except Stopped as stop:
                self.skipped[index] = str(stop)
                return

    def attempt(self, name: str, cases: list[Case]) -> Attempt:
        while self.process is None:
            if len(self.skipped) > MAX_SKIPPED:
                raise NeedsReview(f"Over {MAX_SKIPPED} statements outside the tasks had to be stopped.")
            self._run_notebook()
        try:
            outcomes, used_library = self._ask("call", name, cases)
            results = [decode(data) for data, _ in zip(outcomes, cases, strict=True)]
            return Attempt(results, bool(used_library) and not self.limits.libraries)
        except Stopped as stop:
            why = str(stop)
        except (ValueError, TypeError):
            why = "gave a result that cannot be read"
            self.close()
        return Attempt([Raised("Stopped", f"it {why}")] * len(cases), stopped=why)

    def close(self) -> None:
        if self.process:
            self.process.close()
        self.process = None
