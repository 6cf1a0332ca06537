"""The course as files to hand out: slide decks and a site. Needs the `publish` extra."""

from importlib.util import find_spec


def require(*modules: str) -> None:
    """Stop, and say how to install the `publish` extra, if any of these modules is missing."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ValueError(
            f"This command needs packages that the lessons do not ({', '.join(missing)}). In the folder that "
            'you downloaded, run it through `python run.py`, or install them: pip install ".[publish]"'
        )
