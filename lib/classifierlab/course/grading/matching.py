"""Decides which rows of a gradebook get a submission's mark. Where that would be a guess, none does."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .names import Student, folded, words
from .sheets import read_sheet, whole_number


@dataclass(frozen=True)
class Person:
    """A student's row of a gradebook."""

    line: int
    id: str
    name: str  # "Last, First", or the full name
    logins: tuple[str, ...]  # student numbers, user names and email addresses
    group: str = ""

    @property
    def label(self) -> str:
        return self.as_student().label

    def as_student(self) -> Student:
        """For a mark of their own, when no file has their name."""
        return Student(self.name or self.logins[0], id=self.id or next(iter(self.logins), ""))

    def is_named(self, name: str) -> bool:
        last, _, first = self.name.partition(",")
        return bool(self.name) and folded(name) in (folded(last + first), folded(first + last))

    def is_known_as(self, text: str) -> bool:
        logins = [*self.logins, *(login.partition("@")[0] for login in self.logins)]
        return self.is_named(text) or folded(text) in set(map(folded, logins)) - {""}

    def may_be(self, name: str) -> bool:
        """Whether a name that comes with this row's ID is the student's own, and not a group's."""
        own, given = set(words(self.name)), words(name)
        is_blind = given[-1:] == ["participant"]
        return self.is_known_as(name) or folded(name) in own or bool(own and own <= set(given)) or is_blind


@dataclass(frozen=True)
class Match:
    people: list[Person] = field(default_factory=list)  # whom the work may belong to
    doubt: str = ""  # why they do not get its mark


def read_groups(file: Path) -> dict[str, str]:
    """Each student's group by Canvas ID, from the file that Canvas makes of a group set."""
    expected = "It should be Canvas's list of a group set, with the columns canvas_user_id and group_name."
    sheet = read_sheet(file, lambda names: {"canvas_user_id", "group_name"} <= set(names), expected)
    groups: dict[str, str] = {}
    for line in sheet.rows:
        id, group = whole_number(sheet.cell(line, "canvas_user_id")), sheet.cell(line, "group_name")
        if group and (not id or groups.setdefault(id, group) != group):
            raise ValueError(f"{file}, line {line}: this student has no canvas_user_id, or is in two groups.")
    return groups


def _repeated(student: Student, people: list[Person]) -> Match:
    return Match(people, f"Repeated: {student.label} fits several rows, or shares a row with another.")


def _one_of(student: Student, people: list[Person]) -> Match:
    if not people:
        return Match(doubt=f"Unmatched: {student.label} is not in the gradebook.")
    return Match(people) if len(people) == 1 else _repeated(student, people)


def _by_id(student: Student, people: list[Person], advice: str) -> Match:
    """The ID decides, but only with a name that fits: a group's files carry a number too."""
    numbered = [(name, person) for name, id in student.readings for person in people if person.id == id]
    named = list(dict.fromkeys(person for name, person in numbered if person.may_be(name)))
    if numbered and not named:
        return Match(
            doubt=f"Other name: {student.label} is not named after the row with its number. {advice}"
        )
    return _one_of(student, named)


def _in_canvas(student: Student, people: list[Person]) -> Match:
    """A group's work has the group's name and one member's ID."""
    for name, id in student.readings:
        for member in people:
            if member.id == id and member.group and folded(member.group) == folded(name):
                return Match([person for person in people if person.group == member.group])
    return _by_id(student, people, "If it is a group, name Canvas's list of the group set with --groups.")


def _in_moodle(student: Student, people: list[Person]) -> Match:
    """A group's work has the group's name and the group's own ID, which no row shows."""
    groups = {person.group for person in people if person.group}
    alike = {group for group in groups if folded(group.replace("&", "")) == folded(student.name)}
    alike |= {group for group in groups if folded(group.replace("&", "amp")) == folded(student.name)}
    chosen = alike & {student.name} or alike
    members = [person for person in people if person.group in chosen]
    if members:
        return Match(members) if len(chosen) == 1 else _repeated(student, members)
    return _by_id(student, people, "If it is a group, the worksheet needs its Group column.")


def _match(student: Student, people: list[Person], lms: str) -> Match:
    if student.lms and not student.id:
        why = {
            "Canvas": f"Anonymous: Canvas does not say who {student.label} is. Enter it in SpeedGrader.",
            "Moodle": f"No group: Moodle pools the work of all who have no group in {student.label}.",
        }
        return Match(doubt=why[student.lms])
    if student.lms == lms:
        return _in_canvas(student, people) if lms == "Canvas" else _in_moodle(student, people)
    fits = Person.is_named if student.lms else Person.is_known_as
    return _one_of(student, [person for person in people if fits(person, student.name)])


def match_all(students: Iterable[Student], people: list[Person], lms: str) -> Mapping[Student, Match]:
    """`lms` is the system whose IDs the gradebook has, if any. A row that two works fit gets neither."""
    matches = {student: _match(student, people, lms) for student in students}
    claims = Counter(person for match in matches.values() for person in match.people)
    return {
        student: _repeated(student, match.people) if any(claims[one] > 1 for one in match.people) else match
        for student, match in matches.items()
    }
