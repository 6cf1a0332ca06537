"""What a cross-validation found, and how it is shown."""

from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from typing import Self

import numpy as np
import pandas as pd

from . import measures

MOST_CLASSES_SHOWN = 30


@dataclass(eq=False, repr=False)
class CrossValidation:
    """The arrays have one entry for each time that a row was tested, in the order of the rows.

    So after one round of k folds, `predictions[i]` is the answer for row i.
    """

    classes: np.ndarray
    rows: np.ndarray  # the position in X
    folds: np.ndarray  # the number of the split, from 0
    actual_codes: np.ndarray
    predicted_codes: np.ndarray
    probabilities: np.ndarray | None  # a column for each of `classes`
    test_to_train: float  # test rows over distinct training rows, for the corrected t-test
    n_independent: int  # the distinct rows, or groups, that were tested

    @property
    def actual(self) -> np.ndarray:
        """The true labels."""
        return self.classes[self.actual_codes]

    @property
    def predictions(self) -> np.ndarray:
        """The labels given by models that had not seen the row."""
        return self.classes[self.predicted_codes]

    @property
    def right(self) -> np.ndarray:
        """Whether each prediction is right."""
        return self.actual_codes == self.predicted_codes

    @property
    def accuracy(self) -> float:
        """The share of all predictions that are right."""
        return measures.accuracy(self._matrix)

    @property
    def scores(self) -> np.ndarray:
        """The accuracy in each fold."""
        return np.bincount(self.folds, weights=self.right) / np.bincount(self.folds)

    @property
    def weighted_scores(self) -> np.ndarray:
        """Each fold's score times its size over the mean size. Their mean is `accuracy`, so tests use these.

        Folds that are as equal as whole rows allow keep their plain scores, as in the textbook test.
        """
        sizes = np.bincount(self.folds)
        return self.scores if np.ptp(sizes) <= 1 else self.scores * sizes / sizes.mean()

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy. Testing the same rows again does not narrow it."""
        return measures.wilson_interval(self.accuracy, self.n_independent)

    @property
    def kappa(self) -> float:
        """Cohen's kappa of all the predictions."""
        return measures.kappa(self._matrix)

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest class."""
        return self.of_baseline().accuracy

    def of_baseline(self) -> Self:
        """The result, on the same folds, of always answering the class commonest among the tested rows."""
        commonest = np.bincount(self.actual_codes).argmax()
        return replace(self, predicted_codes=np.full(len(self.rows), commonest), probabilities=None)

    @cached_property
    def _matrix(self) -> np.ndarray:
        return measures.confusion_matrix(
            self.actual_codes, self.predicted_codes, np.arange(len(self.classes))
        )

    @property
    def confusion(self) -> pd.DataFrame:
        """The confusion matrix, with a row for each actual class and a column for each predicted one."""
        actual, predicted = (pd.Index(self.classes, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self._matrix, index=actual, columns=predicted)

    @property
    def by_class(self) -> pd.DataFrame:
        """Precision, recall, specificity, false-positive rate and F1 of each class against the rest."""
        rates = [measures.rates(self._matrix, c) for c in range(len(self.classes))]
        f1 = [measures.f_measure(rate["precision"], rate["recall"]) for rate in rates]
        return pd.DataFrame(rates, index=pd.Index(self.classes, name="class")).assign(f1=f1)

    def _summary(self) -> list[tuple[str, str, str]]:
        (low, high), scores = self.interval, self.scores
        folds = f"{len(scores)} folds, from {scores.min():.1%} to {scores.max():.1%}"
        return [
            ("Accuracy", f"{self.accuracy:.1%}", f"95% interval about {low:.1%} to {high:.1%}"),
            ("Baseline", f"{self.baseline:.1%}", f"always answering {self.of_baseline().predictions[0]}"),
            ("Kappa", f"{round(self.kappa, 3) + 0:.3f}", "0 is guessing, 1 is perfect"),
            ("Answers", f"{len(self.rows):,}", folds if len(scores) > 1 else "one test set"),
        ]

    def __repr__(self) -> str:
        text = "\n".join(f"{name:<9}{value:>7}  ({remark})" for name, value, remark in self._summary())
        return text if len(self.classes) > MOST_CLASSES_SHOWN else f"{text}\n\n{self.confusion.to_string()}"

    def _repr_html_(self) -> str:
        lines = "".join(
            f'<tr><th>{name}</th><td>{value}</td><td style="text-align: left">{escape(remark)}</td></tr>'
            for name, value, remark in self._summary()
        )
        matrix = "" if len(self.classes) > MOST_CLASSES_SHOWN else self.confusion.to_html(border=0)
        return as_plain_html(f"<table>{lines}</table>{matrix}")


def as_plain_html(html: str) -> str:
    """Keep Jupyter from reading labels such as "$5 to $10" as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'
