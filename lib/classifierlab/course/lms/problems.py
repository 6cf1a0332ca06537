"""Variants of the worksheet problems, as questions whose answer is one number."""

import itertools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...material import Course, number_of
from ..markup import markup
from ..worksheets.learner import worksheet
from ..worksheets.problem import TOLERANCE, Answers, Grid, Problem, written
from ..worksheets.sheet import draw
from .bank import Answer, Bank, Question, literal

SURPLUS = 3  # so many variants are drawn for each that is kept
HOW_TO_ANSWER = (
    "Keep three decimals as you work, and do not type a fraction. "
    f"A number within {TOLERANCE} of the answer is right."
)
# Moodle's themes know the classes. The other attributes are for Canvas.
TABLE = (
    '<table class="table table-bordered table-sm" border="1" cellpadding="4" '
    'style="width:auto;text-align:center">'
)


class Pool(NamedTuple):
    """What all the variants in a bank ask for: a number that takes the whole working, and has many values."""

    lesson: str
    title: str
    kind: str
    ask: str
    number: Callable[[Answers], float]
    n_mistakes: int  # how many of the kind's usual mistakes can change that number


POOLS = [
    Pool(
        "02_perceptron",
        "A perceptron trace",
        "perceptron",
        "What is the score <b>w</b> · <b>x</b> of row F, when its turn comes?",
        lambda answers: answers["scores"][-1],
        n_mistakes=3,
    ),
    Pool(
        "03_winnow",
        "A Winnow trace",
        "winnow",
        "What do the five weights add up to, after row G?",
        lambda answers: sum(answers["weights"]),
        n_mistakes=3,
    ),
    Pool(
        "05_nearest_neighbours",
        "A kNN vote",
        "knn",
        "Each neighbour’s weight is 1/<i>d</i>². What is the vote for red minus the vote for blue?",
        lambda answers: answers["votes"][0] - answers["votes"][1],
        n_mistakes=3,
    ),
    Pool(
        "06_measuring_classifiers",
        "Kappa",
        "kappa",
        "What is Cohen’s kappa?",
        lambda answers: answers["kappa"],
        n_mistakes=1,
    ),
    Pool(
        "06_measuring_classifiers",
        "F1",
        "kappa",
        "What is F1?",
        lambda answers: answers["f1"],
        n_mistakes=1,
    ),
    Pool(
        "09_id3",
        "Information gain",
        "gain",
        "What is the higher of the two information gains, in bits?",
        lambda answers: max(answers["gains"]),
        n_mistakes=2,
    ),
    Pool(
        "10_cart",
        "A Gini split",
        "gini",
        "What is the best test’s score <i>G</i><sub>split</sub>, the weighted Gini impurity of its sides?",
        lambda answers: answers["scores"][answers["thresholds"].index(answers["best"])],
        n_mistakes=3,
    ),
    Pool(
        "11_c45",
        "Gain ratio",
        "gain",
        "What is the higher of the two gain ratios?",
        lambda answers: max(answers["ratios"]),
        n_mistakes=3,
    ),
    Pool(
        "14_adaboost",
        "An AdaBoost round",
        "adaboost",
        "The new weights add up to 1. What is the new weight of row D?",
        lambda answers: answers["weights"][3],
        n_mistakes=1,
    ),
    Pool(
        "18_symbolic_data",
        "A symbolic distance",
        "symbolic",
        "What is the distance <i>d</i>(A, B)?",
        lambda answers: answers["distance"],
        n_mistakes=4,
    ),
]


def _html(block: str | Grid) -> str:
    """A paragraph or a table. Columns that are there to be filled in with a pencil are left out."""
    if isinstance(block, str):
        return f"<p>{block}</p>"
    columns = [column for column in zip(block.heading, *block.rows) if any(column[1:])]
    if len(columns) < 2:
        return ""
    heading, *rows = zip(*columns)
    lines = ["".join(f'<th scope="col">{cell}</th>' for cell in heading)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    table = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div style="overflow-x:auto;margin:0.5em 0">{TABLE}{table}</table></div>'


def _statement(problem: Problem) -> str:
    return "".join(map(_html, problem.statement))


def _close(a: float, b: float) -> bool:
    """Whether one typed number could count as both."""
    return round(abs(a - b), 6) <= 2 * TOLERANCE


def _variant(pool: Pool, problem: Problem) -> Question | None:
    """None if the answer could be copied from the statement, or a usual mistake has no number of its own."""
    right, statement = round(pool.number(problem.answers), 3), _statement(problem)
    slips = {advice: round(pool.number(answers), 3) for advice, answers in problem.mistakes.items()}
    slips = {advice: number for advice, number in slips.items() if not _close(number, right)}
    printed = re.findall(r"\d+\.?\d*", re.sub("<.*?>", " ", statement))
    if (
        len(slips) < pool.n_mistakes
        or any(_close(*pair) for pair in itertools.combinations(slips.values(), 2))
        or any(round(abs(float(number) - abs(right)), 6) <= TOLERANCE for number in printed)
    ):
        return None
    wrong = [Answer(number, literal(markup(advice)), right=False) for advice, number in slips.items()]
    return Question(
        pool.title,
        f"{statement}<p><b>{pool.ask}</b></p><p>{HOW_TO_ANSWER}</p>",
        [Answer(right, "", right=True), *wrong],
        "".join(map(_html, [*problem.steps, f"{pool.ask} <b>{written(right)}</b>"])),
    )


def _variants(pool: Pool, seed: str) -> Iterator[Question]:
    """All different, and none is the problem whose key `cl.worksheet()` shows."""
    public = worksheet()
    seen = {_statement(draw(pool.kind, public.seed, public.name))}
    for number in itertools.count():
        problem = draw(pool.kind, seed, f"{pool.title}, variant {number}")
        if _statement(problem) not in seen and (variant := _variant(pool, problem)):
            seen.add(_statement(problem))
            yield variant


def problem_bank(pool: Pool, seed: str, size: int) -> Bank:
    """Of the variants drawn, it keeps those whose answers came up least, so that guessing pays little."""
    drawn = list(itertools.islice(_variants(pool, seed), SURPLUS * size))
    numbers = [float(variant.answers[0].value) for variant in drawn]
    repeats = [sum(_close(number, other) for other in numbers[:i]) for i, number in enumerate(numbers)]
    kept = [drawn[i] for i in sorted(range(len(drawn)), key=repeats.__getitem__)[:size]]
    title = f"{number_of(pool.lesson)} · Problem: {pool.title}"
    return Bank(title, [q._replace(name=f"{q.name} {n:03}") for n, q in enumerate(kept, 1)], numerical=True)


def problem_banks(course: Course, seed: str, size: int) -> list[Bank]:
    """A bank for each problem whose lesson is in the course."""
    return [problem_bank(pool, seed, size) for pool in POOLS if pool.lesson in course.lessons]
