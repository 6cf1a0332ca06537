"""A worksheet problem with a box for each answer, whose first check goes into the learner's record."""

import re
from fractions import Fraction
from typing import Any

import ipywidgets as widgets

from ..practice import Feedback
from ..progress import record_try
from .learner import Worksheet
from .pages import render
from .sheet import KINDS, draw

_AS_IN_A_NOTEBOOK = "jp-RenderedHTMLCommon"


def _value(word: str) -> Any:
    try:
        return float(Fraction(word.replace("−", "-"))) if len(word) < 30 and "e" not in word.lower() else word
    except (ValueError, ZeroDivisionError):
        return word


def as_typed(text: str, expected: Any) -> Any:
    """What is in a box, such as `1/4`, `0,25` or `(2, −1, 0.5)`, as Python would have it."""
    text = re.sub(r"\s*/\s*", "/", text.strip("()[]{} \"'"))
    if not isinstance(expected, list):
        return _value(text.replace(",", "."))
    words = [word.strip("\"'") for word in re.split(r"[,;\s]+", text) if word]
    return " ".join(words) if isinstance(expected[0], str) else [_value(word) for word in words]


class ProblemForm(widgets.VBox):
    def __init__(self, kind: str, seed: str) -> None:
        self.kind, self.sheet, self.is_recorded = kind, Worksheet(seed, "the review"), False
        self.problem = draw(kind, self.sheet.seed, self.sheet.name)
        statement = render("form", kind=KINDS[kind], problem=self.problem)
        self.boxes = {
            part: widgets.Text(
                description=question,
                description_allow_html=True,
                placeholder=f"{len(answer)} values, with commas" if isinstance(answer, list) else "",
                style={"description_width": "initial"},
                layout={"width": "min(100%, 44em)"},
            )
            for part, question in self.problem.questions.items()
            for answer in [self.problem.answers[part]]
        }
        self.check_button = widgets.Button(description="Check")
        self.key_button = widgets.Button(description="Show the solution", layout={"width": "max-content"})
        self.check_button.on_click(self._check)
        self.key_button.on_click(self._show_key)
        self.result = widgets.HTML().add_class(_AS_IN_A_NOTEBOOK)
        buttons = widgets.HBox([self.check_button, self.key_button])
        super().__init__(
            [widgets.HTML(statement).add_class(_AS_IN_A_NOTEBOOK), *self.boxes.values(), buttons, self.result]
        )

    def _record(self, right: bool) -> None:
        if not self.is_recorded:
            record_try(f"worksheet/{self.kind}", right)
            self.is_recorded = True

    def _check(self, _: object) -> None:
        """Only a whole answer is judged. A slip in typing it is not a try."""
        if all(box.value.strip() for box in self.boxes.values()):
            answers = {
                part: as_typed(box.value, self.problem.answers[part]) for part, box in self.boxes.items()
            }
            result = self.sheet.check(self.kind, **answers)
        else:
            result = Feedback("Fill in every box first.")
        if result.attempted:
            self._record(result.passed)
        self.result.value = result._repr_html_()

    def _show_key(self, _: object) -> None:
        self._record(False)
        self.result.value = self.sheet.key(self.kind).html
