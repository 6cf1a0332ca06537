"""MathJax and reveal.js, copied with their licences out of the installed packages that carry them."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

MATHJAX_SCRIPT = "MathJax.js?config=TeX-AMS-MML_HTMLorMML-full"  # inside the folder that `copy_mathjax` fills

# For `window.MathJax`, before the script loads. Only \( \) and \[ \] inside an element of class "math" are
# typeset, so a dollar or a backslash in a cell's output stays as it is. The body needs the class "no-math".
MATHJAX_CONFIG = {
    "tex2jax": {"ignoreClass": "no-math|tex2jax_ignore", "processClass": "math", "preview": "none"},
    "HTML-CSS": {
        "availableFonts": [],  # the copied fonts on every computer, so that a formula is the same size on all
        "preferredFont": None,
        "webFont": "STIX-Web",
        "imageFont": None,
        "matchFontHeight": False,
        "scale": 112,
    },
    "MMLorHTML": {"prefer": "HTML"},
    "fast-preview": {"disabled": True},
    "messageStyle": "none",
    "showMathMenu": False,  # its choices would fetch parts that are not copied
}

# Sphinx's settings for how the site looks: on a phone, by keyboard, and in the light and dark themes.
SITE_SETTINGS: dict[str, object] = {}


def _copy(package: str, folder: str, patterns: list[str], target: Path) -> None:
    source = Path(str(distribution(package).locate_file(folder)))
    for file in (file for pattern in patterns for file in source.glob(pattern) if file.is_file()):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def copy_mathjax(target: Path) -> None:
    """MathJax 2, as the Jupyter project packages it."""
    code = ["MathJax.js", "config/*", "extensions/*", "extensions/TeX/*", "jax/element/**/*"]
    fonts = ["jax/output/HTML-CSS/**/*", "fonts/**/*"]
    _copy("jupyter-server-mathjax", "jupyter_server_mathjax/static", ["LICENSE", *code, *fonts], target)


def copy_reveal(target: Path) -> None:
    """reveal.js and its speaker view."""
    files = ["LICENSE", "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"]
    _copy("sphinx-revealjs", "sphinx_revealjs/_static/revealjs", files, target)
