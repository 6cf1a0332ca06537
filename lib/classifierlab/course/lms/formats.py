"""Banks as the files that the systems import: Moodle XML, and for Canvas a zip of QTI 1.2."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...writing import fingerprint, zipped
from ..worksheets.problem import TOLERANCE
from .bank import Bank

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["TOLERANCE"] = TOLERANCE
_TEMPLATES.filters["number"] = lambda number: f"{round(number, 6) + 0:g}"
_TEMPLATES.filters["cdata"] = lambda html: f"<![CDATA[{html.replace(']]>', ']]&gt;')}]]>"
# Moodle cuts from a name whatever looks like a tag, and both systems have room for 255 characters.
_TEMPLATES.filters["name"] = lambda name: name.replace("<", "＜")[:250]


def _xml(template: str, **values: Any) -> bytes:
    return _NOT_IN_XML.sub(" ", _TEMPLATES.get_template(f"{template}.xml").render(values)).encode()


def moodle_xml(course_title: str, banks: list[Bank]) -> bytes:
    """A category for each bank, under one for the course."""
    return _xml("moodle", course_title=course_title, banks=banks)


def canvas_zip(course_title: str, banks: list[Bank]) -> bytes:
    """A quiz for each bank. Its id follows its content, so that no import replaces a different quiz."""
    quizzes = {f"q{fingerprint(repr((course_title, bank)).encode())[:24]}": bank for bank in banks}
    files = {"imsmanifest.xml": _xml("canvas_manifest", ids=list(quizzes))}
    for quiz, bank in quizzes.items():
        files[f"{quiz}/{quiz}.xml"] = _xml("canvas_quiz", quiz=quiz, bank=bank)
        files[f"{quiz}/assessment_meta.xml"] = _xml("canvas_settings", quiz=quiz, bank=bank)
    return zipped(files)


FORMATS = {"moodle": (moodle_xml, ".xml"), "canvas": (canvas_zip, ".zip")}
