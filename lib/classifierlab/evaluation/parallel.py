"""Running the folds, on several cores if asked, so that a warning from every fold is shown once."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from joblib import Parallel, delayed


@contextmanager
def warning_once() -> Iterator[list]:
    """Hold warnings back in a list, and at the end give only the first from each line of code."""
    with warnings.catch_warnings(record=True) as caught:
        yield caught
    first: dict[tuple, Any] = {}
    for warning in caught:
        first.setdefault((warning.category, warning.filename, warning.lineno), warning.message)
    for message in first.values():
        warnings.warn(message, stacklevel=6)  # the line that called `cross_validate` or `compare`


def run_folds(work: Callable, jobs: list[tuple], n_jobs: int | None, bar: Any) -> list:
    """`work(*job)` for each job, in order."""
    results = []
    with warning_once() as here:
        calls = (delayed(_in_worker)(work, job, os.getpid()) for job in jobs)
        try:
            parallel = Parallel(n_jobs, return_as="generator")
        except ValueError:  # a backend that gives all its results at the end
            parallel = Parallel(n_jobs)
        for result, elsewhere in parallel(calls):
            results.append(result)
            here.extend(elsewhere)
            bar.update()
    return results


def _in_worker(work: Callable, job: tuple, home: int) -> tuple[Any, list]:
    """Another process must send its warnings back. Threads share the list of `run_folds`."""
    if os.getpid() == home:
        return work(*job), []
    with warnings.catch_warnings(record=True) as caught:
        return work(*job), caught
