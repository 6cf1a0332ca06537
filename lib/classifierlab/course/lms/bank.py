"""Questions in a form that suits both systems. Names and titles are plain text, and the rest is HTML."""

import re
from typing import NamedTuple

_BEGINS_TEX = re.compile(r"(?<=\$)\$|(?<=\\)(?:[(\[]|begin|(?:eq)?ref)")


class Answer(NamedTuple):
    value: str | float  # an option, or a number
    feedback: str
    right: bool


class Question(NamedTuple):
    name: str
    text: str
    answers: list[Answer]
    solution: str = ""  # shown afterwards, whatever the answer was


class Bank(NamedTuple):
    title: str
    questions: list[Question]
    numerical: bool = False  # if so, the questions are variants of one problem, and a student gets one


def literal(html: str) -> str:
    """The result of `markup`, guarded from what the systems do to text when they show it.

    Both typeset what follows `$$` or `\\(`, unless a tag parts the two characters. Outside a "nolink" span,
    Moodle turns the `(y)` of `H(y)` into a thumb. Canvas shows `&lt;` as typed in feedback that has no tag.
    """
    parted = _BEGINS_TEX.sub(r"<span>\g<0></span>", html)
    return f'<span class="nolink">{parted}</span>'
