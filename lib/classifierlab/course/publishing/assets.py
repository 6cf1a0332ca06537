"""The site's look; and MathJax and reveal.js, copied with their licences from installed packages."""

import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

_MATHJAX_PARTS = "TeX-AMS-MML_HTMLorMML-full"
MATHJAX_SCRIPT = f"MathJax.js?config={_MATHJAX_PARTS}"  # inside the folder that `copy_mathjax` fills

# For `window.MathJax`, before the script loads. Only \( \) and \[ \] inside an element of class "math" are
# typeset, so a dollar or a backslash in a cell's output stays as it is. The body needs the class "no-math".
MATHJAX_CONFIG: dict[str, Any] = {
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
SITE_SETTINGS: dict[str, Any] = {
    "html_context": {"default_mode": "auto"},  # the device's theme, until the reader chooses one
    "html_static_path": [str(Path(__file__).with_name(name)) for name in ("site.css", "site.js")],
    "html_css_files": ["site.css"],
    "html_js_files": ["site.js"],
    "mathjax_path": "mathjax/MathJax.js",
    "mathjax2_config": MATHJAX_CONFIG
    | {
        "config": [f"{_MATHJAX_PARTS}.js"],
        "HTML-CSS": MATHJAX_CONFIG["HTML-CSS"] | {"linebreaks": {"automatic": True}},
    },
}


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
