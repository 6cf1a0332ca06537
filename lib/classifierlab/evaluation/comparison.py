"""Several classifiers on the same folds of several data sets, and which differences are more than luck."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import stats

from ..parameters import require_choice
from .cv_option import make_splits
from .progress import progress_bar
from .result import CrossValidation, as_plain_html
from .significance import holm, paired_t_test, standard_error
from .validation import seeded, validate

BASELINE = "baseline"
MARKS = {"better": "▲", "worse": "▼"}


def compare(
    models: Any,
    X: Any,
    y: Any = None,
    cv: Any = 10,
    *,
    repeats: int | None = None,
    groups: Any = None,
    reference: Any = None,
    corrected: bool = True,
    alpha: float = 0.05,
    random_state: int | None = 0,
    n_jobs: int | None = None,
    progress: bool = True,
) -> "Comparison":
    """Cross-validate every model on the same folds, and test each against the reference.

    Parameters
    ----------
    models : a dict from names to classifiers, or a list of classifiers.
    X, y : one data set. For several, X is a dict from names to (X, y) or (X, y, groups).
    repeats : how many times to deal `cv` folds; 3 unless given.
    reference : the name of the model to beat, or "baseline"; the first model unless given.
    corrected : False gives the plain paired t-test, which finds too many differences.
    alpha : the chance of a false mark, anywhere in one data set, that you accept.

    The rest are as in `cross_validate`.
    """
    models = {name: seeded(model, random_state) for name, model in _named(models).items()}
    reference = next(iter(models)) if reference is None else reference
    require_choice("reference", reference, [*models, BASELINE])
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie between 0 and 1, such as 0.05; it is {alpha!r}.")
    if repeats is None:
        repeats = 3 if np.isscalar(cv) else 1

    studies = {}
    for title, (X_one, y_one, groups_one) in _datasets(X, y, groups).items():
        splits = make_splits(cv, X_one, y_one, groups_one, repeats, random_state)
        if len(splits) < 2:
            raise ValueError("A comparison needs at least two folds. For one test set, use mcnemar.")
        studies[title] = (X_one, y_one, splits, groups_one)

    results: dict[Any, dict[Any, CrossValidation]] = {title: {} for title in studies}
    with progress_bar(total=len(models) * sum(len(s[2]) for s in studies.values()), show=progress) as bar:
        for title, study in studies.items():
            for name, model in models.items():
                try:
                    result = results[title][name] = validate(model, *study, False, n_jobs, bar)
                except Exception as error:
                    error.add_note(f"This happened to the model {name!r} on {title!r}.")
                    raise
            results[title].setdefault(BASELINE, result.of_baseline())
    return Comparison(results, reference, corrected, alpha)


def _named(models: Any) -> Mapping:
    if not isinstance(models, Mapping | list | tuple) or not models:
        raise TypeError('models must be a list or dict of classifiers, such as {"tree": cl.CART()}.')
    if isinstance(models, Mapping):
        return models
    named = {" ".join(repr(model).split()): model for model in models}
    if len(named) < len(models):
        raise ValueError("Two of the models look the same. Give them names, in a dict.")
    return named


def _datasets(X: Any, y: Any, groups: Any) -> dict[Any, tuple]:
    if not isinstance(X, Mapping):
        return {"data": (X, y, groups)}
    well_formed = all(isinstance(data, tuple | list) and len(data) in (2, 3) for data in X.values())
    if not X or not well_formed or y is not None or groups is not None:
        raise ValueError("Give several data sets as one dict from names to (X, y) or (X, y, groups).")
    return {title: (*data, None)[:3] for title, data in X.items()}


@dataclass(eq=False, repr=False)
class Comparison:
    """`results[data set][model]` is a `CrossValidation`, and `table` holds the tests."""

    results: dict[Any, dict[Any, CrossValidation]]
    reference: Any
    corrected: bool = True
    alpha: float = 0.05

    def against(self, reference: Any, corrected: bool | None = None) -> Self:
        """The same results with another reference, or the other t-test. Nothing is trained again."""
        require_choice("reference", reference, next(iter(self.results.values())))
        return replace(
            self, reference=reference, corrected=self.corrected if corrected is None else corrected
        )

    @property
    def table(self) -> pd.DataFrame:
        """A row for each data set and model. Holm's adjustment covers the models of one data set."""
        return pd.concat([self._tests(title) for title in self.results], ignore_index=True)

    def _tests(self, title: Any) -> pd.DataFrame:
        rival = self.results[title][self.reference]
        table = pd.DataFrame(
            {"dataset": title, "model": name, "accuracy": result.accuracy, "kappa": result.kappa}
            | self._difference(result, rival)
            for name, result in self.results[title].items()
        )
        tested = table.model != self.reference
        table["p_value"] = table.p_value.where(tested)
        table["p_adjusted"] = pd.Series(holm(table.p_value[tested].to_numpy()), table.index[tested])
        direction = np.where(table.difference > 0, "better", "worse")
        verdict = np.where(table.p_adjusted < self.alpha, direction, "unclear")
        return table.assign(verdict=np.where(tested, verdict, "reference"))

    def _difference(self, result: CrossValidation, rival: CrossValidation) -> dict[str, float]:
        """The lead in accuracy, its confidence interval, and the p-value of no lead at all."""
        overlap = result.test_to_train if self.corrected else 0
        leads = result.weighted_scores - rival.weighted_scores
        reach = stats.t.isf(self.alpha / 2, df=len(leads) - 1) * standard_error(leads, overlap)
        _, p = paired_t_test(result.weighted_scores, rival.weighted_scores, overlap)
        lead = leads.mean()
        return {"difference": lead, "low": lead - reach, "high": lead + reach, "p_value": p}

    def summary(self) -> pd.DataFrame:
        """The accuracies as text, with their marks: a row for each model, a column for each data set."""
        cells: dict[Any, dict] = {title: {} for title in self.results}
        for row in self.table.itertuples():
            cells[row.dataset][row.model] = f"{row.accuracy:.1%} {MARKS.get(row.verdict, ' ')}"
        summary = pd.DataFrame(cells)
        return summary.set_axis(["accuracy"], axis=1) if list(cells) == ["data"] else summary

    def legend(self) -> str:
        """What the marks mean."""
        test = "corrected" if self.corrected else "plain"
        return (
            f"▲ significantly better, ▼ significantly worse than {self.reference}; no mark: could be luck.\n"
            f"({test.capitalize()} paired t-test at {100 * self.alpha:g}%, with Holm's adjustment.)"
        )

    def plot(self) -> Any:
        """Draw each model's lead over the reference, with its interval. Returns the figure."""
        from .chart import plot_comparison  # only now, as matplotlib is slow to import

        return plot_comparison(self)

    def __repr__(self) -> str:
        return f"{self.summary().to_string()}\n\n{self.legend()}"

    def _repr_html_(self) -> str:
        table = self.summary().replace(" $", "\u2003", regex=True).to_html(border=0)
        legend = escape(self.legend()).replace("\n", "<br>")
        return as_plain_html(f"{table}<p>{legend}</p>")
