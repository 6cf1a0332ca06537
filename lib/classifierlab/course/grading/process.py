"""The grader's end of a student's process: it asks, waits, and ends the process if that oversteps a limit."""

import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any, cast

import psutil

from .child.serve import OUT_OF_MEMORY
from .sandbox import HOW_TO_GET_ONE, SandboxError, start

MAX_REPLY_BYTES = 2_000_000
MAX_THREADS = 32
MAX_PROCESSES = 4  # without a sandbox; inside one, no process can be started at all


@dataclass(frozen=True)
class Limits:
    seconds: float = 10
    """Processor time for one check or statement, so that a busy machine costs nobody marks."""
    megabytes: int = 2048
    sandboxed: bool = True
    libraries: bool = field(default=False, repr=False)
    """Whether classifierlab and scikit-learn are the real ones. The assignment decides that."""
    interrupted: threading.Event = field(default_factory=threading.Event, repr=False)

    @property
    def total_seconds(self) -> int:
        """For a whole submission."""
        return max(600, round(60 * self.seconds))


class Stopped(Exception):
    """The process is gone. The message says why, in our own words, and completes "It ..."."""


class StudentProcess:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.folder = tempfile.TemporaryDirectory(prefix="classifierlab-", ignore_cleanup_errors=True)
        self.process = start(self.folder.name, limits.sandboxed, limits.libraries)
        self.requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._carry_messages, daemon=True).start()
        with cast(IO[bytes], self.process.stderr) as errors:
            try:
                threads = 2 * MAX_THREADS if limits.sandboxed else None
                self.ask("limit", limits.megabytes, limits.total_seconds, threads, seconds=60)
            except Stopped as stop:
                cause = errors.read(2000).decode(errors="replace").strip() or f"It {stop}."
                advice = HOW_TO_GET_ONE if limits.sandboxed else ""
                raise SandboxError(f"Cannot start a process for a submission. {cause}\n{advice}") from None

    def _carry_messages(self) -> None:
        """Pipes can block, and on Windows cannot time out, so they have a thread to themselves."""
        to_child, from_child = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        with suppress(OSError), from_child, to_child:
            while request := self.requests.get():
                to_child.write(request)
                to_child.flush()
                self.replies.put(from_child.readline(MAX_REPLY_BYTES))
        self.replies.put(b"")

    def ask(self, *request: Any, seconds: float = 0) -> Any:
        """The reply, as JSON data. If there is none within the limits, the process is ended."""
        self.requests.put(pickle.dumps(request))
        try:
            reply = self._wait(max(seconds, self.limits.seconds))
            if len(reply) == MAX_REPLY_BYTES:
                raise Stopped("gave a result that is far too large")
            try:
                return json.loads(reply)
            except (ValueError, RecursionError):
                self.close()
                full = self.process.returncode == OUT_OF_MEMORY
                raise Stopped("ran out of memory" if full else "made Python stop") from None
        except BaseException:
            self.close(patience=0)
            raise

    def _wait(self, seconds: float) -> bytes:
        deadline, spent_before = time.monotonic() + 5 + 5 * seconds, None
        while not self.limits.interrupted.is_set():
            with suppress(queue.Empty):
                return self.replies.get(timeout=0.1)
            family = self._family()
            spent = memory = threads = 0
            for member in family:
                with suppress(psutil.Error), member.oneshot():
                    spent += sum(member.cpu_times()[:4])
                    memory += member.memory_info().rss
                    threads += member.num_threads()
            spent_before = spent if spent_before is None else spent_before
            if spent - spent_before > seconds or time.monotonic() > deadline:
                raise Stopped("ran out of time")
            if memory > self.limits.megabytes << 20:
                raise Stopped("ran out of memory")
            if threads > MAX_THREADS or len(family) > MAX_PROCESSES:
                raise Stopped("started too many processes or threads")
        raise KeyboardInterrupt

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            head = psutil.Process(self.process.pid)
            return [*head.children(recursive=True), head]
        return []

    def close(self, patience: float = 2) -> None:
        """End the process and all that it started."""
        if self.process.returncode is not None:
            return
        strays = [] if self.limits.sandboxed else self._family()
        self.requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(patience)
        for member in strays + (self._family() if self.process.returncode is None else []):
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32" and not self.limits.sandboxed:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.folder.cleanup()
