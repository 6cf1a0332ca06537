"""A ten-minute review: quiz questions from several finished lessons, and a fresh problem to do by hand."""

import random
import re
from collections import Counter
from datetime import UTC, datetime

import ipywidgets as widgets

from ..material import current_course
from .progress import learners_folder, read_record
from .quizzes import Quiz, as_shown
from .record import Record
from .schedule import Due, due, in_days, questions_due
from .stages import Stage, read_stages
from .worksheets.form import ProblemForm
from .worksheets.sheet import KINDS

MINUTES = 10  # a question takes about one
MINUTES_FOR_A_PROBLEM = 4


def _lesson_of(each: Due) -> str:
    return each.item.split("/")[1]


def mixed(questions: list[Due], count: int) -> list[Due]:
    """The missed ones first. After those, each lesson takes its turn with its most urgent question."""
    taken: Counter[str] = Counter()
    turns = {}
    for each in sorted(questions):
        turns[each] = taken[_lesson_of(each)]
        taken[_lesson_of(each)] += 1
    return sorted(questions, key=lambda each: (each.was_right, turns[each], each.date))[:count]


def problems_due(stages: list[Stage], record: Record, now: datetime) -> list[Due]:
    """The kinds of worksheet problem whose lessons are all finished."""
    finished = {stage.number for stage in stages if stage.is_finished}
    items = [
        f"worksheet/{name}"
        for name, kind in KINDS.items()
        if {*re.findall(r"\d\d", kind.lessons)} <= finished
    ]
    return sorted(due(item, record.tries.get(item, []), now) for item in items)


def _quiz(chosen: list[Due], stages: list[Stage]) -> Quiz:
    """In a new order, with the options in new places, so that only the idea can be remembered."""
    asked = []
    for stage in stages:
        for question in stage.questions:
            if any(each.item == question.id for each in chosen):
                label = f"Lesson {stage.number}" if stage.number.isdigit() else "Wrap-up"
                labelled = question._replace(ask=f"{label} · {question.ask}")
                asked.append(as_shown(labelled, random.randrange(len(question.answers)), random.Random()))
    return Quiz(questions=random.sample(asked, len(asked)))


class Review(widgets.VBox):
    """What is due; or, if nothing is, what will be due first."""

    def __init__(self, stages: list[Stage], record: Record, now: datetime) -> None:
        questions, problems = questions_due(stages, record), problems_due(stages, record, now)
        self.quiz = self.problem = None
        if not questions:
            self.text = "There is nothing to review yet. First fill the gaps of a lesson, or take its quiz."
            super().__init__([widgets.HTML(self.text)])
            return
        first = min(each.date for each in questions + problems)
        if first <= now:
            questions, problems = (
                [each for each in some if each.date <= now] for some in (questions, problems)
            )
        else:
            questions = sorted(questions, key=lambda each: each.date)[:MINUTES]
        chosen = mixed(questions, MINUTES - MINUTES_FOR_A_PROBLEM * bool(problems))
        if first > now:
            self.text = (
                f"Nothing is due: the next review is {in_days(first, now)}. Here is some extra practice."
            )
        elif questions:
            self.text = f"Questions that are due: {len(questions)}. This review has {len(chosen)} of them."
        else:
            self.text = "No quiz question is due. Here is a problem to do by hand."
        self.quiz = _quiz(chosen, stages) if chosen else None
        self.problem = ProblemForm(_lesson_of(problems[0]), seed=now.isoformat()) if problems else None
        super().__init__([widgets.HTML(self.text), *filter(None, [self.quiz, self.problem])])

    def __repr__(self) -> str:
        return "Run this cell to begin a review."


def review() -> Review:
    """A review of the lessons that you have finished. Questions that you miss come back sooner."""
    record = read_record(learners_folder())
    return Review(read_stages(current_course(), record), record, datetime.now(UTC))
