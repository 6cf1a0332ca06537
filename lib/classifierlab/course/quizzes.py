"""A lesson's quiz: a widget in a running notebook, and fold-out answers for readers without a kernel."""

import random
import tomllib
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..material import lesson_file
from .markup import markup


def _read_file(file: Path) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each question as HTML, with its options and their explanations, the right one first."""
    try:
        return [
            (markup(each["ask"]), [(markup(a), markup(why)) for a, why in [each["right"], *each["wrong"]]])
            for each in tomllib.loads(file.read_text(encoding="utf-8-sig"))["question"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(
            f"{file} is not a quiz ({type(error).__name__}: {error}). Each [[question]] needs "
            'ask = "…", right = ["answer", "why"] and wrong = [["answer", "why"], …].'
        ) from None


def read_questions(file: Path) -> list[dict[str, Any]]:
    """The questions of a quiz file, as HTML. Options are shuffled, the same way every time."""
    questions, rng = [], random.Random(file.stem)
    places: list[int] = []  # for the right answer: dealt like cards, so that no place is the best guess
    for ask, answers in _read_file(file):
        right, *options = [
            {"text": text, "why": why, "right": number == 0} for number, (text, why) in enumerate(answers)
        ]
        places = places or rng.sample(range(4), k=8, counts=[2] * 4)
        rng.shuffle(options)
        options.insert(places.pop(), right)
        questions.append({"ask": ask, "options": options})
    return questions


class Quiz(anywidget.AnyWidget):
    """One question at a time. Every option explains itself when chosen, and first tries are counted."""

    questions: Any = traitlets.List().tag(sync=True)
    _esm = Path(__file__).with_name("quiz.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")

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
    return Quiz(questions=read_questions(lesson_file("exercises/quizzes", lesson)))
