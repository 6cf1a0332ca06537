"""The names that Canvas and Moodle give to the files in a download, and what they say about their owner."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache

_MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?:[a-z]+_?(?P<own>.*)|.*)")
_UPLOAD = r"(?:(?P<file>\d+)_(?P<own>.+)|text\.html|link\.html)"
# A name with both digits and underscores needs a longer file ID, or hw1_a_2027_01_15 would pass for one.
_NAME = r"\D*?|[^_]*|\w+?(?=(?:_LATE)?_\d+_(?:\d{3}|text|link))"
_CANVAS = re.compile(rf"(?P<name>{_NAME})(?P<late>_LATE|_late)?_(?P<id>\d+)_{_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<name>anon_[A-Za-z0-9]{{5}})(?P<id>)_{_UPLOAD}")


def words(text: str) -> list[str]:
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", bare.casefold())


@cache
def folded(text: str) -> str:
    """Without accents, capitals, spaces or punctuation, as an LMS puts a name into a file's name."""
    return "".join(words(text))


@dataclass(frozen=True)
class Student:
    """Whoever handed in some files. It may be a group: only the gradebook can tell."""

    name: str
    lms: str = ""  # "Canvas" or "Moodle", if the file is named in its way
    id: str = ""  # empty under Canvas's anonymous grading, and for Moodle's default group
    source: str = field(default="", compare=False)  # the name of a file or folder that says all this

    @property
    def label(self) -> str:
        return f"{self.name}_{self.id}" if self.id else self.name

    @property
    def readings(self) -> list[tuple[str, str]]:
        """Each name and ID that may be meant: `team_2_103_502_x` is team's 2, or team_2's 103."""
        ids = re.finditer(r"(?:_LATE)?_(\d+)(?=_\d+_|_text\.html|_link\.html)", self.source)
        others = [(self.source[: id.start()], id[1]) for id in ids if self.lms == "Canvas"]
        return [(self.name, self.id), *others]


@dataclass(frozen=True)
class Upload:
    student: Student
    own_name: str  # what the student called the file
    is_late: bool = False
    file_id: str = ""  # Canvas's number for the file


def read_name(name: str) -> Upload | None:
    """What the name of a file or folder says, if an LMS made it."""
    moodle = _MOODLE.fullmatch(name)
    canvas = _ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    if moodle and not (canvas and canvas.start("id") < moodle.end("name")):
        return Upload(Student(moodle["name"], "Moodle", moodle["id"] or "", name), moodle["own"] or name)
    if canvas and "." in name:
        own_name = re.sub(r"-\d+(?=\.\w+$)", "", canvas["own"] or name)  # Canvas numbers a repeated name
        student = Student(canvas["name"], "Canvas", canvas["id"], name)
        return Upload(student, own_name, bool(canvas["late"]), canvas["file"] or "")
    return None
