"""The site's front page, which is for learners."""

import html
import re
from pathlib import Path

import jinja2

from ...material import PACKAGED, Course
from ..contents import title_of
from ..notebook_json import notebook_cells, read_cells
from .explorers import is_explorer

TEMPLATES = Path(__file__).with_name("front_page")


def _plain(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", text)


def _opening(notebook: Path) -> str:
    """The first sentence under a notebook's heading, without markup."""
    text = next((cell["source"] for cell in read_cells(notebook) if cell["cell_type"] == "markdown"), "")
    paragraph = re.search(r"(?:^|\n\n)([\w*].*?[.?!])(?:[\s<]|$)", text, re.DOTALL)
    return re.sub(r"\[(.*?)\]\(.*?\)|[*`]", r"\1", " ".join(paragraph[1].split())) if paragraph else ""


def _explorer(course: Course, files: dict[str, bytes]) -> dict[str, str] | None:
    """The explorer that asks to be shown here, or else the first. Unless it is recorded, it is a picture."""
    found = []
    for name in course.lessons:
        for cell in filter(is_explorer, notebook_cells(files[f"notebooks/{name}.ipynb"], name)):
            data = cell["outputs"][-1].get("data", {}) if cell["outputs"] else {}
            words = cell["metadata"].get("classifierlab", {}).get("front_page", "")
            if "text/html" in data:  # made for a page that lies one folder deeper
                player = re.sub(r'(src|href)="\.\./', r'\1="', "".join(data["text/html"]))
                found.append((not words, {"lesson": name, "words": words, "html": player}))
            elif "image/png" in data:
                alt, png = html.escape(cell["metadata"].get("alt", "")), "".join(data["image/png"]).strip()
                picture = f'<img alt="{alt}" src="data:image/png;base64,{png}">'
                found.append((not words, {"lesson": name, "words": "", "html": picture}))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def front_page(course: Course, files: dict[str, bytes]) -> str:
    """A lecturer's README is their front page. The packaged course's is added to the files, as about.md."""
    readme, ours = course.folder / "README.md", course.folder == PACKAGED
    if ours:
        files["about.md"] = b"---\norphan: true\n---\n" + readme.read_bytes()
    elif readme.is_file():
        return readme.read_text(encoding="utf-8-sig")
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), trim_blocks=True)
    pages.filters |= {
        "plain": _plain,
        "title_of": lambda name: title_of(course.notebook(name)),
        "opening": lambda name: _plain(_opening(course.notebook(name))),
    }
    return pages.get_template("front.md").render(
        course=course,
        ours=ours,
        explorer=_explorer(course, files),
        milestones=[name for name in course.lessons if name.startswith("milestone")],
        parts=course.parts(),
    )
