"""Commands for messages, in a form that works as typed in the terminal that shows them."""

import os
import shlex
import shutil
import subprocess
import sys


def command_line(*words: object) -> str:
    """The words as one line, quoted where this system's shell needs it."""
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([str(word) for word in words])


def typed(*arguments: object) -> str:
    """A `classifierlab` command. After `run.py` has set the course up, that name is not on the PATH."""
    program = ["classifierlab"] if shutil.which("classifierlab") else [sys.executable, "-m", "classifierlab"]
    return command_line(*program, *arguments)
