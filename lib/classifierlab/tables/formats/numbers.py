"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, €12 and 12%."""

import re
from collections.abc import Iterable

LONGEST_WHOLE_NUMBER = 15  # digits; a float cannot hold more, and a longer one is an ID
UNIT = re.compile(r"^([+−-]?)([$€£¥]) ?(?=.)|(?<=\d)\s?([$€£¥%])$")
GROUPING = " '’\u00a0\u202f"


def _pattern(mark: str, thousands: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9]\d{{0,2}}(?:[{thousands}{GROUPING}]\d{{3}})+|[1-9]\d?(?:{re.escape(thousands)}\d\d)+,\d{{3}}"
    )
    digits = rf"(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+−-]?(?:(?:{digits})(?:[eE][+-]?\d+)?|[iI]nf(?:inity)?)", re.ASCII)


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}
EITHER_WAY = re.compile(r"[+−-]?[1-9]\d{0,2}[.,]\d{3}")  # 1.234 is a little over one, or over a thousand
PLAIN = {
    ".": str.maketrans("−", "-", "," + GROUPING),
    ",": str.maketrans("−,", "-.", "." + GROUPING),
}


def split_unit(text: str) -> tuple[str, str]:
    """Take a currency or per cent sign off a number."""
    if found := UNIT.search(text):
        return (found[1] or "") + text[: found.start()] + text[found.end() :], found[2] or found[3]
    return text, ""


def is_number(text: str) -> bool:
    bare = split_unit(text)[0]
    return bool(NUMBER["."].fullmatch(bare) or NUMBER[","].fullmatch(bare))


def marks_shown(texts: Iterable[str]) -> list[str]:
    """The decimal mark of each number that can be read in only one way."""
    point, comma = NUMBER["."].fullmatch, NUMBER[","].fullmatch
    marked = (split_unit(text)[0] for text in texts if "." in text or "," in text)
    return [
        "." if is_point else "," for text in marked if (is_point := bool(point(text))) != bool(comma(text))
    ]


def is_code(text: str) -> bool:
    """Whether these digits would lose something as a number: a leading zero, or their last places."""
    return text.isdecimal() and len(text) > 1 and (text[0] == "0" or len(text) > LONGEST_WHOLE_NUMBER)


def to_number(text: str, mark: str) -> float | None:
    return float(text.translate(PLAIN[mark])) if NUMBER[mark].fullmatch(text) else None
