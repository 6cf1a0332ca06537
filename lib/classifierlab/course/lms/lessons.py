"""The lessons' quizzes, as multiple-choice questions."""

from pathlib import Path

from ...material import Course, material, number_of, using
from ..contents import title_of
from ..quizzes import read_questions
from .bank import Answer, Bank, Question, literal

LONGEST = 16 * 1024  # Canvas replaces a longer question by an apology


def _questions(file: Path) -> list[Question]:
    questions = []
    for place, shown in enumerate(read_questions(file), start=1):
        text = literal(shown["ask"])
        answers = [Answer(literal(o["text"]), literal(o["why"]), o["right"]) for o in shown["options"]]
        if len(answers) < 2:  # Moodle would stop importing here
            raise ValueError(f"Question {place} of {file} has no wrong option. Give it at least one.")
        if len(text) > LONGEST:
            raise ValueError(f"Question {place} of {file} is over {LONGEST:,} characters, as HTML.")
        _, lesson, name = shown["id"].split("/", 2)
        questions.append(Question(f"{lesson}.{place:02} {name}", text, answers))
    return questions


def lesson_banks(course: Course) -> list[Bank]:
    """A bank for each lesson that has a quiz, in the course's order."""
    banks = []
    for lesson in course.lessons:
        with using(course.folder):
            file = material("exercises", "quizzes", f"{lesson}.toml")
        if file.is_file() and (questions := _questions(file)):
            number, title = number_of(lesson), title_of(course.notebook(lesson))
            lacks_number = number.isdigit() and not title.startswith(number)
            banks.append(Bank(f"{number} · {title}" if lacks_number else title, questions))
    return banks
