"""`classifierlab site`: the lessons, practice and manual as a static site that makes no outside request."""

import argparse
import shutil
import tempfile
from pathlib import Path

import nbformat

from ...material import material
from ..sync import write_notebook
from . import assets, require
from .folder import publishing_to
from .reference import reference_page

CONTENTS = {
    "Lessons": ["notebooks/*"],
    "Look it up": ["docs/glossary", "docs/notation", "docs/choosing", "docs/departures", "data/README"],
    "Practice": ["exercises/*"],
    "Teaching": ["docs/teaching", "docs/presenting", "docs/worksheets", "docs/grading", "docs/writing-*"],
    "Manual": ["docs/*", "reference", "CHANGELOG"],  # the pages that are not listed above
}
SETTINGS = {
    "project": "classifierlab",
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "suppress_warnings": ["toc.not_included"],  # solutions are reached by links
    "myst_enable_extensions": ["dollarmath", "deflist"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 3,
    "html_theme": "sphinx_book_theme",
    "html_title": "classifierlab",
    "html_theme_options": {"use_download_button": False, "footer_content_items": [], "navbar_persistent": []},
    "html_context": {"default_mode": "light"},  # the figures are drawn on white
    "html_static_path": [str(Path(__file__).with_name("site.css"))],
    "html_css_files": ["site.css"],
    "html_copy_source": False,
    "mathjax_path": "mathjax/MathJax.js",
    "mathjax2_config": assets.MATHJAX_CONFIG | {"config": [assets.MATHJAX_SCRIPT.split("=")[1] + ".js"]},
}


def _copy_notebook(file: Path, target: Path) -> None:
    """With each figure's description where myst-nb looks for it, and without the practice checks' code."""
    notebook = nbformat.read(file, as_version=4)
    for cell in notebook.cells:
        tags = cell.metadata.setdefault("tags", [])
        if "alt" in cell.metadata:
            cell.metadata["mystnb"] = {"image": {"alt": cell.metadata["alt"]}}
        if cell.cell_type == "code" and "solution-only" in tags:
            tags.append("remove-cell")
    write_notebook(notebook, target)


def _contents(source: Path) -> str:
    """The sidebar, as hidden tables of contents in which each page stands once."""
    pages = [file.relative_to(source).with_suffix("") for file in sorted(source.rglob("*.*"))]
    pages = [page for page in pages if any((source / f"{page}{end}").exists() for end in (".md", ".ipynb"))]
    trees = []
    for caption, patterns in CONTENTS.items():
        listed = [page for pattern in patterns for page in pages if page.match(pattern)]
        pages = [page for page in pages if page not in listed]
        entries = "\n".join(page.as_posix() for page in listed)
        trees.append(f"```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```")
    return "\n\n".join(trees)


def gather(source: Path) -> None:
    """Lay the pages out for Sphinx as they lie in the course, so that the links between them hold."""
    shutil.copytree(material("docs"), source / "docs")
    for folder in ("notebooks", "exercises", "exercises/solutions", "data"):
        (source / folder).mkdir()
        for file in material(folder).glob("*.ipynb"):
            _copy_notebook(file, source / folder / file.name)
    for name in ("data/README.md", "CHANGELOG.md", "LICENSE"):
        shutil.copyfile(material(name), source / name)
    (source / "reference.md").write_text(reference_page(), encoding="utf-8")
    home = material("README.md").read_text(encoding="utf-8")
    (source / "index.md").write_text(f"{home}\n{_contents(source)}\n", encoding="utf-8")


def write_site(out: Path) -> None:
    require("jupyter_server_mathjax", "sphinx", "myst_nb", "sphinx_book_theme")
    from sphinx.cmd.build import build_main

    with tempfile.TemporaryDirectory() as scratch, publishing_to(out, "site") as folder:
        source = Path(scratch, "source")
        gather(source)
        conf = "".join(f"{name} = {value!r}\n" for name, value in SETTINGS.items())
        (source / "conf.py").write_text(conf, encoding="utf-8")
        if build_main(["--quiet", "--fail-on-warning", "-d", f"{scratch}/cache", str(source), str(folder)]):
            raise ValueError("The site was not written, because of the problems that are listed above.")
        assets.copy_mathjax(folder / "_static/mathjax")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder for the site")


def run(options: argparse.Namespace) -> int:
    print("Building the site. This takes about a minute.", flush=True)
    write_site(options.out)
    print(f"Open {options.out / 'index.html'}, or put the whole folder on any web server.")
    return 0
