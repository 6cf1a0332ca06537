"""The first edition, taken out of git history, to make the folders and files that its users have."""

import atexit
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

import pytest

COMMIT = "0844c7f"


@cache
def checkout():
    """A folder with the released commit's files, which tests must not change. Skips if history lacks it."""
    try:
        archive = subprocess.run(
            ["git", "archive", COMMIT], cwd=Path(__file__).parents[1], capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this copy has no git history with the released commit {COMMIT}")
    folder = tempfile.mkdtemp(prefix="classifierlab-released-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Path(folder)


def python(*arguments):
    """Run Python with the released library, and return what it printed. Fails the test if Python fails."""
    environment = os.environ | {"PYTHONPATH": str(checkout() / "lib"), "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run(*arguments):
    """Run a command of the released commit, such as `run("start", folder, "--copy-only")`."""
    return python("-m", "classifierlab", *arguments)
