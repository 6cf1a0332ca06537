"""Who is in the class: the works in the download, and the people in the gradebook."""

from .gradebook import Gradebook
from .matching import Match, Person
from .names import Student, Upload, folded, words
from .submissions import Submission

Named = Student | Person  # a work, or someone in the gradebook who has no work to themselves


class Roll:
    def __init__(self, submissions: list[Submission], book: Gradebook | None) -> None:
        self.works, self.book = {work.student: work for work in submissions}, book
        self.people = book.people if book else []
        self.matches = book.match(self.works) if book else dict.fromkeys(self.works, Match())
        sure = {student: match.people for student, match in self.matches.items() if not match.doubt}
        self.work_of = {person: student for student in sure for person in sure[student]}
        self.own_work = {sure[student][0]: student for student in sure if len(sure[student]) == 1}

    def find(self, text: str) -> set[Named]:
        """The one work, person or group that is called so. A label from marks.csv needs no more thought."""
        found: list[set[Named]] = [{each} for each in self.works if each.label == text.removeprefix("'")]
        if not found and (name := folded(text)):
            parts = words(text)
            turned = {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}
            found += [
                {each}
                for each in self.works
                if name in (folded(each.label), each.id) or folded(each.name) in turned
            ]
            found += [
                {self.own_work.get(one, one)}
                for one in self.people
                if one.is_known_as(text) or name in (one.id, folded(one.label))
            ]
            for group in {one.group for one in self.people if folded(one.group) == name}:
                found.append({self.work_of.get(one, one) for one in self.people if one.group == group})
        choices = set(map(frozenset, found))
        if not choices:
            source = "" if self.people else ", or add --gradebook for someone who is not there"
            raise ValueError(f"{text!r} matches nobody. Copy the student from marks.csv{source}")
        if len(choices) > 1:
            labels = ", ".join(sorted({each.label for choice in choices for each in choice}))
            raise ValueError(f"{text!r} matches more than one: {labels}. Write one of these")
        return set(choices.pop())

    def work(self, named: Named) -> Submission | None:
        student = self.work_of.get(named) if isinstance(named, Person) else named
        return self.works[student] if student else None

    def days_late(self, named: Named) -> float | None:
        """How late the LMS says that the work is. None is late, but by no stated time."""
        work = self.work(named)
        if work and work.upload and work.upload.is_late:
            return None
        return self.book.days_late(self.matches[work.student]) if work and self.book else 0

    def uploads(self) -> dict[Student, Upload]:
        """Where feedback can go. Moodle goes by the number alone, so its worksheet must not doubt that."""
        is_worksheet = self.book and self.book.layout == "Moodle"
        return {
            student: work.upload
            for student, work in self.works.items()
            if work.upload and not (is_worksheet and self.matches[student].doubt)
        }

    def matches_apart(self, apart: list[Person]) -> dict[Student, Match]:
        """The gradebook's rows for each mark, when these people have a mark of their own."""
        rest = {
            student: Match([one for one in match.people if one not in apart], match.doubt)
            for student, match in self.matches.items()
        }
        return rest | {person.as_student(): Match([person]) for person in apart}
