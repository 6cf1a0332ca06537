"""`classifierlab site`: the lessons, practice and manual as a static site that makes no outside request."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import nbformat

from ...material import PACKAGED, Course
from ..contents import contents, source_course, without_dead_links
from ..sync import notebook_bytes
from . import assets, require
from .explorers import with_recordings
from .folder import publishing_to
from .front import front_page
from .reference import reference_page

CONTENTS = {
    "Look it up": [
        "docs/glossary",
        "docs/notation",
        "docs/choosing",
        "docs/other-tools",
        "docs/departures",
        "data/README",
    ],
    "Practice": ["exercises/*"],
    "Teaching": ["docs/teaching", "docs/presenting", "docs/worksheets", "docs/grading", "docs/writing-*"],
    "Manual": ["docs/*", "reference", "CHANGELOG"],  # the pages that are not listed above
}
SETTINGS = {
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "suppress_warnings": ["toc.not_included"],  # solutions are reached by links
    "myst_enable_extensions": ["dollarmath", "deflist"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "html_theme": "sphinx_book_theme",
    "html_theme_options": {"use_download_button": False, "footer_content_items": [], "navbar_persistent": []},
    "html_context": {"default_mode": "light"},  # the figures are drawn on white
    "html_static_path": [str(Path(__file__).with_name("site.css"))],
    "html_css_files": ["site.css"],
    "html_copy_source": False,
    "mathjax_path": "mathjax/MathJax.js",
    "mathjax2_config": assets.MATHJAX_CONFIG | {"config": [assets.MATHJAX_SCRIPT.split("=")[1] + ".js"]},
}


def _for_sphinx(content: bytes) -> bytes:
    """With each figure's description where myst-nb looks for it, and without the practice checks' code."""
    notebook = nbformat.reads(content.decode(), as_version=4)
    notebook.metadata.setdefault("language_info", {"name": "python"})
    for cell in notebook.cells:
        tags = cell.metadata.setdefault("tags", [])
        if "alt" in cell.metadata:
            cell.metadata["mystnb"] = {"image": {"alt": cell.metadata["alt"]}}
        if cell.cell_type == "code" and "solution-only" in tags:
            tags.append("remove-cell")
    return notebook_bytes(notebook)


def _sidebar(course: Course, names: list[str]) -> str:
    """Hidden tables of contents, in which each page stands once."""
    pages = [Path(name).with_suffix("") for name in sorted(names) if name.endswith((".md", ".ipynb"))]
    trees = []
    for caption, patterns in ({"Lessons": [f"notebooks/{n}" for n in course.lessons]} | CONTENTS).items():
        listed = list(dict.fromkeys(page for pattern in patterns for page in pages if page.match(pattern)))
        pages = [page for page in pages if page not in listed]
        entries = "\n".join(page.as_posix() for page in listed)
        trees.append(f"```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```")
    return "\n\n".join(trees)


def gather(course: Course, folder: Path, still: bool) -> dict[str, bytes]:
    """The files for Sphinx, as they lie in the course, so that the links between them hold."""
    course = replace(course, title=course.title.replace("<", "‹").replace(">", "›"))  # the theme sets it raw
    docs = (file for root in (PACKAGED, course.folder) for file in root.glob("docs/[!.]*.*"))
    files = {f"docs/{file.name}": file.read_bytes() for file in docs} | contents(course)
    files |= {name: (PACKAGED / name).read_bytes() for name in ("CHANGELOG.md", "LICENSE")}
    if not still:
        notebooks = {
            name: content
            for name, content in files.items()
            if name.startswith("notebooks/") and name.endswith(".ipynb")
        }
        files |= with_recordings(course, notebooks, folder / "_static/explorers", "../_static/explorers")
    files["reference.md"] = reference_page().encode()
    files["index.md"] = f"{front_page(course, files)}\n\n{_sidebar(course, list(files))}\n".encode()
    settings = SETTINGS | {"project": course.title, "html_title": course.title}
    files["conf.py"] = "".join(f"{name} = {value!r}\n" for name, value in settings.items()).encode()
    return {
        name: _for_sphinx(content) if name.endswith(".ipynb") else without_dead_links(name, content, files)
        for name, content in files.items()
    }


def write_site(course: Course, out: Path, still: bool = False) -> None:
    require("jupyter_server_mathjax", "sphinx", "myst_nb", "sphinx_book_theme")
    from sphinx.cmd.build import build_main

    with tempfile.TemporaryDirectory() as scratch, publishing_to(out, "site") as folder:
        source = Path(scratch, "source")
        for name, content in gather(course, folder, still).items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_bytes(content)
        # In a lecturer's course, a skipped level of heading or the like is shown, and stops nothing.
        strict = ["--fail-on-warning"] if course.folder == PACKAGED else []
        if build_main(["--quiet", *strict, "-d", f"{scratch}/cache", str(source), str(folder)]):
            raise ValueError("The site was not written, because of the problems that are listed above.")
        assets.copy_mathjax(folder / "_static/mathjax")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the site")
    parser.add_argument("--still", action="store_true", help="do not record the explorers, which is quicker")


def run(options: argparse.Namespace) -> int:
    course = source_course(options.course)
    print(f"Building the site from {course.folder}. This takes about a minute.", flush=True)
    write_site(course, options.out, options.still)
    print(f"Open {options.out / 'index.html'}, or put the whole folder on any web server.")
    return 0
