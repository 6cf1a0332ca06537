"""The course as files to hand out: slide decks and a site. Needs the `publish` extra."""

import sys
from importlib.util import find_spec

from ...material import IN_CHECKOUT, PACKAGED
from ..shell import command_line


def require(*modules: str) -> None:
    """Stop, and say how to install the `publish` extra, if any of these modules is missing."""
    if missing := [module for module in modules if find_spec(module) is None]:
        install = command_line(sys.executable, "-m", "pip", "install", "classifierlab[publish]")
        if IN_CHECKOUT and not find_spec("pip"):  # as in the environment that run.py makes
            install = command_line(sys.executable, PACKAGED / "run.py", "slides", "--help")
        raise ValueError(
            f"This command needs packages that the lessons do not ({', '.join(missing)}). "
            f"To install them, run: {install}"
        )
