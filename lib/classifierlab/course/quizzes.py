"""A lesson's quiz: a widget in a running notebook, and fold-out answers for readers without a kernel."""

import random
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from ..material import lesson_file, number_of
from ..writing import fingerprint
from .markup import markup
from .progress import learners_folder, read_record, record_try


class Question(NamedTuple):
    """As its author wrote it."""

    id: str  # as in the learner's record
    ask: str
    answers: list[tuple[str, str]]  # each option and its explanation, the right one first
    needs: str  # the number of an optional lesson without which it cannot be answered, if any


def _question(entry: dict[str, Any], lesson: str) -> Question:
    """Without an id of its own, a question counts as a new one whenever its text changes."""
    name = entry.get("id") or fingerprint(entry["ask"].encode())[:8]
    answers = [(text.strip(), why.strip()) for text, why in [entry["right"], *entry["wrong"]]]
    return Question(f"quiz/{number_of(lesson)}/{name}", entry["ask"].strip(), answers, entry.get("needs", ""))


def read_quiz(file: Path) -> list[Question]:
    try:
        entries = tomllib.loads(file.read_text(encoding="utf-8-sig"))["question"]
        questions = [_question(entry, file.stem) for entry in entries]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{file} is not a quiz ({type(error).__name__}: {error}). Each [[question]] needs "
            'ask = "…", right = ["answer", "why"] and wrong = [["answer", "why"], …].'
        ) from None
    ids = [question.id for question in questions]
    if twice := [name for name in ids if ids.count(name) > 1]:
        raise ValueError(f"{file} has two questions with the id {twice[0]!r}. Give each its own.")
    return questions


def as_shown(question: Question, place: int, rng: random.Random) -> dict[str, Any]:
    """A question as HTML, with its options shuffled and the right one at this place."""
    right, *options = [
        {"text": markup(text), "why": markup(why), "right": number == 0}
        for number, (text, why) in enumerate(question.answers)
    ]
    rng.shuffle(options)
    options.insert(place, right)
    return {"id": question.id, "ask": markup(question.ask), "options": options}


def read_questions(file: Path) -> list[dict[str, Any]]:
    """The questions of a quiz file, as HTML. Options are shuffled, the same way every time."""
    questions, rng = [], random.Random(file.stem)
    places: list[int] = []  # for the right answer: dealt like cards, so that no place is the best guess
    for question in read_quiz(file):
        places = places or rng.sample(range(4), k=8, counts=[2] * 4)
        questions.append(as_shown(question, places.pop(), rng))
    return questions


class Quiz(anywidget.AnyWidget):
    """One question at a time. Every option explains itself when chosen, and first tries are counted."""

    questions: Any = traitlets.List().tag(sync=True)
    earlier: Any = traitlets.Dict().tag(sync=True)  # by id, whether an earlier day's answer was right
    _esm = Path(__file__).with_name("quiz.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        self.on_msg(lambda _, first_try, buffers: record_try(first_try["id"], first_try["right"]))

    def as_html(self) -> str:
        """The whole quiz, without a script."""
        items = []
        for question in self.questions:
            options = "".join(
                f'<details><summary>{option["text"]}</summary><p style="margin:4px 20px">'
                f"<b>{'✓ Right.' if option['right'] else '✗ No.'}</b> {option['why']}</p></details>"
                for option in question["options"]
            )
            items.append(f'<li style="margin-bottom:14px"><b>{question["ask"]}</b>{options}</li>')
        return f"<p>Click the answer that you believe.</p><ol>{''.join(items)}</ol>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        still = {"text/html": self.as_html(), "text/plain": f"A quiz of {len(self.questions)} questions."}
        return data | still, metadata


def quiz(lesson: str | int) -> Quiz:
    """The quiz of a lesson."""
    questions, tries = (
        read_questions(lesson_file("exercises/quizzes", lesson)),
        read_record(learners_folder()).tries,
    )
    earlier = {each["id"]: tries[each["id"]][-1]["right"] for each in questions if tries.get(each["id"])}
    return Quiz(questions=questions, earlier=earlier)
