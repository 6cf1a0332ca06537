"""The study as a page and as a table of scores. The page has no script, and loads nothing."""

from pathlib import Path

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..evaluation.comparison import BASELINE
from ..trees.text import Place
from .contest import Contest
from .models import SMALL_TREE
from .verdicts import ALPHA

MOST_CLASSES_IN_MATRIX = 12


def scores_csv(contest: Contest) -> str:
    """Names of models, numbers and verdicts. No cell of the table gets here, so none can be a formula."""
    return contest.scores.round(6).to_csv(lineterminator="\n")


def confusion(contest: Contest) -> pd.DataFrame:
    """The best model's matrix in the first round of folds, so each row counts once. Small classes merge."""
    result = contest.results[contest.best]
    first, order = result.folds < contest.folds, contest.data.y.value_counts().index
    shown = list(order if len(order) <= MOST_CLASSES_IN_MATRIX else order[: MOST_CLASSES_IN_MATRIX - 1])
    places = [pd.Index(shown).get_indexer(labels[first]) for labels in (result.actual, result.predictions)]
    lines = [*range(len(shown)), *[-1] * (len(shown) < len(order))]
    matrix = pd.crosstab(*places).reindex(index=lines, columns=lines, fill_value=0)
    names = [*shown, "(all others)"][: len(lines)]
    return matrix.set_axis(names).set_axis(names, axis=1)


def conditions(leaf: Place) -> list[str]:
    """The tests on the way to a leaf, without those that a later test of the same column implies."""
    tightest, place = dict[tuple, str](), leaf
    while place.parent:
        side = place.branch[0] if place.branch[0] in "<>" else "among"
        tightest.setdefault((place.parent.attribute, side), place.condition)
        place = place.parent
    return list(reversed(tightest.values()))


def report_html(contest: Contest, source: str) -> str:
    """The page. `source` is what to call the table, such as its file's name."""
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["percent"] = lambda share: "–" if pd.isna(share) else f"{share:.1%}"
    pages.filters["count"] = "{:,.0f}".format
    return pages.get_template("report.html.jinja").render(
        source=source,
        conditions=conditions,
        contest=contest,
        data=contest.data,
        classes=contest.data.y.value_counts(),
        baseline=contest.results[BASELINE],
        matrix=confusion(contest),
        by_class=contest.results[contest.best].by_class,
        tree_score=contest.scores.loc[SMALL_TREE] if SMALL_TREE in contest.results else None,
        repeats=len(contest.splits) // contest.folds,
        alpha=ALPHA,
    )
