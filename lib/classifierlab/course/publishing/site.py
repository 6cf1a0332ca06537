"""`classifierlab site`: the course as a static site, whose exercises run, and which asks no other host."""

import argparse
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import nbformat
from PIL import Image

from ...material import PACKAGED, Course
from ..contents import contents, source_course, without_dead_links
from ..sync import notebook_bytes
from . import assets, require
from .explorers import with_recordings
from .folder import publishing_to
from .front import front_page
from .pages import Pages
from .reference import reference_page
from .runtime import UnavailableError, runtime
from .scripts import scripts
from .server import PORT, listening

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
    "Teaching": [
        "docs/teaching",
        "docs/presenting",
        "docs/worksheets",
        "docs/grading",
        "docs/grading-*",
        "docs/writing-*",
        "docs/lms-quizzes",
    ],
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
    "html_copy_source": False,
}


_LINK_TO_HTML = re.compile(r"(?<!!)\[([^\[\]]*)\]\(([^\s:()\"]+\.html(?:#[\w-]*)?)\)")


def _with_plain_links(markdown: str) -> str:
    """Sphinx would offer a page of HTML, such as a formula sheet, only as a download."""
    return _LINK_TO_HTML.sub(r'<a href="\2">\1</a>', markdown)


def _linked_html(files: dict[str, bytes]) -> dict[str, bytes]:
    text = b"".join(content for name, content in files.items() if name.endswith((".md", ".ipynb")))
    return {n: files[n] for n in files if n.endswith(".html") and Path(n).name.encode() in text}


def _for_sphinx(name: str, content: bytes, pages: Pages) -> bytes:
    """A notebook as its page, with each figure's description where myst-nb looks for it."""
    notebook = pages.page(name, nbformat.reads(content.decode(), as_version=4))
    notebook.metadata.setdefault("language_info", {"name": "python"})
    for cell in notebook.cells:
        if "alt" in cell.metadata:
            cell.metadata.setdefault("mystnb", {})["image"] = {"alt": cell.metadata["alt"]}
        if cell.cell_type == "markdown":
            cell.source = _with_plain_links(cell.source)
    return notebook_bytes(notebook)


def _sidebar(course: Course, names: list[str]) -> str:
    """Hidden tables of contents, in which each page stands once."""
    pages = [Path(name).with_suffix("") for name in sorted(names) if name.endswith((".md", ".ipynb"))]
    trees = []
    lessons = ["progress", *(f"notebooks/{name}" for name in course.lessons)]
    for caption, patterns in ({"Lessons": lessons} | CONTENTS).items():
        listed = list(dict.fromkeys(page for pattern in patterns for page in pages if page.match(pattern)))
        pages = [page for page in pages if page not in listed]
        entries = "\n".join(page.as_posix() for page in listed)
        trees.append(f"```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```")
    return "\n\n".join(trees)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def gather(course: Course, folder: Path, still: bool, python: Path | None = None) -> dict[str, bytes]:
    """The files for Sphinx, as they lie in the course, so that the links between them hold.

    What Sphinx need not see goes straight into `folder`. Checks need the `python` that `runtime` gives.
    """
    course = replace(course, title=course.title.replace("<", "‹").replace(">", "›"))  # the theme sets it raw
    docs = (file for root in (PACKAGED, course.folder) for file in root.glob("docs/[!.]*.*"))
    files = {f"docs/{file.name}": file.read_bytes() for file in docs} | contents(course)
    # Sphinx would make a page of a formula sheet's source, and put it in the place of the sheet.
    files = {name: files[name] for name in files if not re.fullmatch(r"notebooks/formulas/.*\.md", name)}
    files |= {name: (PACKAGED / name).read_bytes() for name in ("CHANGELOG.md", "LICENSE")}
    if not still:
        notebooks = {
            name: content
            for name, content in files.items()
            if name.startswith("notebooks/") and name.endswith(".ipynb")
        }
        files |= with_recordings(course, notebooks, folder / "_static/explorers", "../_static/explorers")
    script_folder, script_files = scripts(course, python)
    for_github = {".nojekyll": b""}  # or GitHub Pages leaves out _static
    _write(folder, script_files | _linked_html(files) | for_github)
    pages = Pages(course, script_folder, can_check=python is not None)
    files |= {name: _for_sphinx(name, files[name], pages) for name in files if name.endswith(".ipynb")}
    files["progress.md"] = pages.progress().encode()
    files["reference.md"] = reference_page().encode()
    files["index.md"] = f"{front_page(course, files)}\n\n{_sidebar(course, list(files))}\n".encode()
    settings = SETTINGS | assets.SITE_SETTINGS | {"project": course.title, "html_title": course.title}
    files["conf.py"] = "".join(f"{name} = {value!r}\n" for name, value in settings.items()).encode()
    return {name: without_dead_links(name, content, files) for name, content in files.items()}


def _lighten(site: Path) -> None:
    """Halve what a page loads, without changing how it looks."""
    # These 1.5 MB only redraw the icons that the theme's font already shows.
    _write(site, {"_static/scripts/fontawesome.js": b""})
    for file in site.glob(f"_images/{'[0-9a-f]' * 64}.png"):  # cells' figures, as myst-nb names them
        with Image.open(file) as figure:
            figure.save(file.with_suffix(".webp"), lossless=True, method=1, quality=25)
        file.unlink()
    for page in site.rglob("*.html"):
        page.write_bytes(re.sub(rb"(_images/[0-9a-f]{64})\.png", rb"\1.webp", page.read_bytes()))


def write_site(course: Course, out: Path, still: bool = False) -> str | None:
    """Returns why the pages have no Check buttons, if they have none."""
    require("jupyter_server_mathjax", "sphinx", "myst_nb", "sphinx_book_theme")
    from sphinx.cmd.build import build_main

    try:
        python, lack = runtime(), None
    except UnavailableError as error:
        python, lack = None, str(error)
    with tempfile.TemporaryDirectory() as scratch, publishing_to(out, "site") as folder:
        source = Path(scratch, "source")
        _write(source, gather(course, folder, still, python))
        # In a lecturer's course, a skipped level of heading or the like is shown, and stops nothing.
        strict = ["--fail-on-warning"] if course.folder == PACKAGED else []
        if build_main(["--quiet", *strict, "-d", f"{scratch}/cache", str(source), str(folder)]):
            raise ValueError("The site was not written, because of the problems that are listed above.")
        assets.copy_mathjax(folder / "_static/mathjax")
        _lighten(folder)
    return lack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the site")
    parser.add_argument("--still", action="store_true", help="do not record the explorers, which is quicker")
    about = f"then show the site on this computer, at this port ({PORT})"
    parser.add_argument("--serve", nargs="?", type=int, const=PORT, metavar="PORT", help=about)


def _build(course: Course, options: argparse.Namespace) -> None:
    print(f"Building the site from {course.folder}. This takes a few minutes.", flush=True)
    if lack := write_site(course, options.out, options.still):
        print(f"The pages have no editors or Check buttons, because {lack}")
        print("To get them, put that right and run this command again. All else in the site works.")
    print(f"The site is in {options.out}. Put the whole folder on any web server.")


def run(options: argparse.Namespace) -> int:
    course = source_course(options.course)
    if options.serve is None:
        _build(course, options)
        print(f"To try it here, add --serve. For reading only, open {options.out / 'index.html'}.")
        return 0
    # A busy port is found before the long build.
    with listening(course, options.out, options.serve) as server:
        _build(course, options)
        print(f"Open {server.address} in your browser. Ctrl+C stops the server.", flush=True)
        server.serve_forever()
    return 0
