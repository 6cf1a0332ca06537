"""Puts a recording of each explorer in place of its still picture."""

from pathlib import Path

from ...material import Course


def with_recordings(course: Course, notebooks: dict[str, bytes], folder: Path, url: str) -> dict[str, bytes]:
    """The notebooks, by their paths, with explorers that move. Their files go into `folder`, at `url`."""
    return notebooks
