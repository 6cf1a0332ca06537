"""The site's front page."""

import re

from ...material import Course
from ..contents import title_of


def front_page(course: Course, files: dict[str, bytes]) -> str:
    """The course's README, or else its title and lessons."""
    if (readme := course.folder / "README.md").is_file():
        return readme.read_text(encoding="utf-8-sig")
    title, author = (re.sub(r"[!-/:-@[-`{-~]", r"\\\g<0>", text) for text in (course.title, course.author))
    links = [f"- [{title_of(course.notebook(name))}](notebooks/{name}.ipynb)" for name in course.lessons]
    return "\n".join([f"# {title}", "", author, "", *links])
