"""When each question is due for review. The dates are worked out from the record's tries, by FSRS."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from .record import Record, Try
from .stages import Stage

SAME_SITTING = timedelta(hours=12)
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)  # whole days only


class Due(NamedTuple):
    """Sorts with the most urgent first."""

    was_right: bool
    date: datetime
    item: str


def due(item: str, tries: list[Try], first: datetime) -> Due:
    """An untried item is due at `first`. A second try in one sitting, after the answer, proves nothing."""
    card, was_right = Card(card_id=0, due=first), True
    for each in tries:
        at = datetime.fromisoformat(each["at"]).astimezone(UTC)
        if card.last_review is None or at - card.last_review >= SAME_SITTING:
            was_right = each["right"]
            card, _ = _SCHEDULER.review_card(card, Rating.Good if was_right else Rating.Again, at)
    early = (
        SAME_SITTING / 2 if tries else timedelta()
    )  # so that the hour of the last sitting need not be kept
    return Due(was_right, card.due - early, item)


def questions_due(stages: list[Stage], record: Record) -> list[Due]:
    """The quiz questions of all finished lessons, whether their date has come or not.

    An unanswered one waits until the sitting is over, since the learner may still be reading its lesson.
    """
    finished = {stage.number for stage in stages if stage.is_finished}
    return sorted(
        due(each.id, record.tries.get(each.id, []), datetime.fromisoformat(stage.last_used) + SAME_SITTING)
        for stage in stages
        if stage.is_finished
        for each in stage.questions
        if not each.needs or each.needs in finished
    )


def in_days(date: datetime, now: datetime) -> str:
    days = (date.astimezone().date() - now.astimezone().date()).days
    return {0: "later today", 1: "tomorrow"}.get(days, f"in {days} days")
