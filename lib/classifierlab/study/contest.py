"""Every model on the same folds, and a verdict on each that luck can hardly earn."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline

from ..evaluation import CrossValidation, KFold, cross_validate
from ..evaluation.comparison import BASELINE, MARKS
from ..evaluation.splitters import TrainTest
from ..trees import CART
from .data import Data
from .models import MOST_CATEGORIES, SMALL_TREE, Entrant, choose_models, crowded_columns
from .verdicts import ALPHA, FEWEST_GROUPS_TO_WIN, StrictComparison

FOLDS = 10
REPEATS = 3
MOST_CELLS_TO_REPEAT = 40_000


@dataclass(eq=False, repr=False)
class Contest:
    """`results` has a `CrossValidation` for each model that ran, and for the baseline."""

    data: Data
    entrants: dict[str, Entrant]
    splits: list[TrainTest]
    results: dict[str, CrossValidation] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def folds(self) -> int:
        """How many folds there are in one round."""
        return _count_folds(self.data)

    @property
    def comparison(self) -> StrictComparison:
        """The tests against the baseline."""
        return StrictComparison({"data": self.results}, BASELINE, alpha=ALPHA, groups=self.data.groups)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each model, the most accurate first, with its verdict against the baseline."""
        table = self.comparison.table.set_index("model")
        table["accuracy_low"], table["accuracy_high"] = zip(*(r.interval for r in self.results.values()))
        table["mean_recall"] = [result.by_class["recall"].mean() for result in self.results.values()]
        table = table.iloc[np.lexsort((table.index != BASELINE, -table.accuracy))]
        best = table.index.drop(BASELINE)[0]
        table["against_best"] = self.comparison.against(best).table.set_index("model").verdict
        columns = ["accuracy", "kappa", "mean_recall", "accuracy_low", "accuracy_high", "p_adjusted"]
        return table[[*columns, "verdict", "against_best"]].rename(columns={"verdict": "against_baseline"})

    @property
    def best(self) -> str:
        """The most accurate model. Having been picked for its score, it will do a little worse than that."""
        return self.scores.index.drop(BASELINE)[0]

    @property
    def finding(self) -> str:
        """The result in a sentence or two."""
        accuracy = self.scores.accuracy
        winners, base = accuracy.index[self.scores.against_baseline == "better"], accuracy[BASELINE]
        if winners.empty:
            return f"No model is clearly better than the baseline, which is right {base:.1%} of the time."
        first = f"{winners[0]}, with {accuracy[winners[0]]:.1%}"
        beat = "beats" if len(winners) == 1 else "beat"
        found = f"{len(winners)} of {len(self.results) - 1} models clearly {beat} the baseline of {base:.1%}"
        return f"{found}: {first}." if len(winners) == 1 else f"{found}. The best of them is {first}."

    @cached_property
    def without_giveaways(self) -> float | None:
        """The best model's accuracy without the columns that give the class away, if any others are left."""
        rest = self.data.X.drop(columns=list(self.data.giveaways))
        if not self.data.giveaways or rest.empty:
            return None
        return validate(self.entrants[self.best], replace(self.data, X=rest), self.splits).accuracy

    @cached_property
    def tree(self) -> CART:
        """The small tree, grown on all the rows, without the tests that change no answer."""
        model = clone(choose_models(self.data)[SMALL_TREE].model).fit(self.data.X, self.data.y)
        return (model[-1] if isinstance(model, Pipeline) else model).collapsed()

    def __repr__(self) -> str:
        lines = [f"{'model':<14}{'accuracy':>9}{'kappa':>8}  against the baseline"]
        for name, row in self.scores.iterrows():
            words = {"unclear": "could be luck", "reference": ""}.get(row.against_baseline)
            verdict = f"{MARKS[row.against_baseline]} {row.against_baseline}" if words is None else words
            lines.append(f"{name:<14}{row.accuracy:>9.1%}{round(row.kappa, 2) + 0:>8.2f}  {verdict}".rstrip())
        return "\n".join([*lines, "", *self.notes, self.finding, *self._reminder()])

    def _reminder(self) -> list[str]:
        if not self.data.giveaways:
            return []
        lines = ["But check for leakage:", *self.data.alarms[:3]]
        if self.without_giveaways is not None:
            them = "them" if len(self.data.giveaways) > 1 else "it"
            lines.append(f"Without {them}, {self.best} scores {self.without_giveaways:.1%}.")
        return [" ".join(lines)]


def run_contest(
    data: Data,
    entrants: dict[str, Entrant] | None = None,
    *,
    seed: int = 0,
    tell: Callable[[str], object] = lambda line: None,
) -> Contest:
    """Cross-validate the entrants (the course's models, unless given). `tell` gets a line as each starts."""
    entrants = entrants or choose_models(data)
    can_differ = data.n_groups > FOLDS  # with a fold for each group, every deal is the same
    repeats = REPEATS if can_differ and data.X.size <= MOST_CELLS_TO_REPEAT else 1
    splits = list(KFold(_count_folds(data), repeats, random_state=seed).split(data.X, data.y, data.groups))
    contest = Contest(
        data, entrants, splits, notes=_about_groups(data) + _about_costs(data, entrants, splits)
    )
    for number, (name, entrant) in enumerate(entrants.items(), 1):
        tell(f"[{number}/{len(entrants)}] {name}")
        try:
            contest.results[name] = validate(entrant, data, splits)
        except ValueError as error:
            contest.notes.append(f"{name} does not suit this table, and was left out. {error}")
    if not contest.results:
        raise ValueError("\n".join(contest.notes))
    contest.results[BASELINE] = next(iter(contest.results.values())).of_baseline()
    return contest


def _count_folds(data: Data) -> int:
    return min(FOLDS, data.n_groups)


def validate(entrant: Entrant, data: Data, splits: list[TrainTest]) -> CrossValidation:
    """Train and test an entrant on each split, within its limit on rows."""
    rng, most = np.random.default_rng(0), entrant.most_rows
    affordable = [(np.sort(rng.permutation(train)[:most]), test) for train, test in splits]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # the score tells the story
        result = cross_validate(
            entrant.model, data.X, data.y, affordable, groups=data.groups, probabilities=False
        )
    return replace(result, test_to_train=1 / (_count_folds(data) - 1))  # a sample overlaps no more than all


def _about_groups(data: Data) -> list[str]:
    if data.n_groups >= FEWEST_GROUPS_TO_WIN:
        return []
    return [
        f"The evidence is {data.n_groups} groups, however many rows they have. With fewer than "
        f"{FEWEST_GROUPS_TO_WIN}, even a perfect score could be luck: collect more groups, not more rows."
    ]


def _about_costs(data: Data, entrants: dict[str, Entrant], splits: list[TrainTest]) -> list[str]:
    notes, largest = [], max(len(train) for train, _ in splits)
    if crowded := crowded_columns(data.X):
        notes.append(
            f"In {', '.join(map(repr, crowded))}, all but the {MOST_CATEGORIES} commonest categories of each "
            "training set are merged into one."
        )
    limited = [
        f"{name} {e.most_rows:,}" for name, e in entrants.items() if (e.most_rows or largest) < largest
    ]
    if limited:
        notes.append(
            f"To stay affordable, slow models learn from a random sample of each training set of {largest:,} "
            f"rows: {'; '.join(limited)}. All are tested on every row. With more rows they might do better."
        )
    return notes
