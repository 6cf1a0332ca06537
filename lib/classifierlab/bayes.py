"""Naive Bayes: multiply a class's prior by the likelihood of each cell, as if columns were independent."""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from .classifier import TableClassifier
from .parameters import require_number


def class_priors(y: np.ndarray, weights: np.ndarray, n_classes: int) -> np.ndarray:
    """P(class): each class number's share of the weight."""
    return np.bincount(y, weights, minlength=n_classes) / weights.sum()


def category_counts(x: np.ndarray, y: np.ndarray, weights: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """The weight of the rows with each `[class, category]`; y holds class numbers and x category numbers."""
    n_classes, n_categories = shape
    return np.bincount(y * n_categories + x, weights, minlength=n_classes * n_categories).reshape(shape)


def category_likelihoods(counts: np.ndarray, smoothing: float = 1.0) -> np.ndarray:
    """P(category | class). Laplace's smoothing adds to every count, so that no zero can veto a class."""
    counts = counts + smoothing
    counts = np.where(counts.any(axis=1, keepdims=True), counts, 1)  # nothing known: all equally likely
    return counts / counts.sum(axis=1, keepdims=True)


def class_means(x: np.ndarray, y: np.ndarray, weights: np.ndarray, n_classes: int) -> np.ndarray:
    """The weighted mean of x in each class. A class without rows gets the mean of all rows."""
    sums = np.bincount(y, weights * x, minlength=n_classes)
    sizes = np.bincount(y, weights, minlength=n_classes)
    return np.divide(sums, sizes, out=np.full(n_classes, sums.sum() / sizes.sum()), where=sizes > 0)


def fit_normals(x: np.ndarray, y: np.ndarray, weights: np.ndarray, n_classes: int) -> tuple:
    """The mean and variance of x in each class. A class with only one value gets the average variance."""
    means = class_means(x, y, weights, n_classes)
    variances = class_means((x - means[y]) ** 2, y, weights, n_classes)
    # A bell without width would be infinitely high, and would outvote every other column.
    tiny = 1e-9 * (variances.max() + np.ptp(means) ** 2)
    average = np.average(variances, weights=class_priors(y, weights, n_classes))
    return means, np.where(variances > tiny, variances, max(average, tiny))


def log_normal(x: np.ndarray, means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """The logarithm of each class's bell curve at each x, as `[class, row]`."""
    means, variances = means[:, None], variances[:, None]
    return (x - means) ** 2 * (-0.5 / variances) - 0.5 * np.log(2 * np.pi * variances)


def posterior(log_scores: np.ndarray) -> np.ndarray:
    """From log(prior x likelihoods) as `[class, row]`, to probabilities as `[row, class]`."""
    scores = np.exp(log_scores - log_scores.max(axis=0))  # the best becomes 1, so not all can round to 0
    return (scores / scores.sum(axis=0)).T


class NaiveBayes(TableClassifier):
    """Naive Bayes, with counts for nominal columns and a normal curve in each class for numeric ones.

    A numeric column with only two values, such as 0 and 1, is counted as two categories: a new value belongs
    to the nearer. A missing cell, or a category that training did not know, is left out of the product.
    After `fit`: `priors_[class]`, `likelihoods_[column name][class, category]`, and
    `normals_[column name]`, a pair (means, variances). Constant numeric and Boolean columns are left out.

    Parameters
    ----------
    smoothing : what is added to every count of a category in a class; 1 is Laplace's rule.
    """

    priors_: np.ndarray
    likelihoods_: dict[Any, np.ndarray]
    normals_: dict[Any, tuple]

    def __init__(self, smoothing: float = 1.0) -> None:
        self.smoothing = smoothing

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Count and average. A row of weight 2 counts as two rows, and one of weight 0 as none."""
        require_number("smoothing", self.smoothing, least=0)
        table, labels, weights = self._learn_weighted(X, y, sample_weight)
        codes, n_classes = labels.codes, len(self.classes_)
        self.priors_ = class_priors(codes, weights, n_classes)
        self.likelihoods_, self.normals_, self._midpoints = {}, {}, {}
        for attribute, column in zip(table.schema, table.columns):
            name, known = attribute.name, _known(column)
            x, y_known, weights_known = column[known], codes[known], weights[known]
            if attribute.categories in (None, (False, True)) and not _varies(name, x):
                continue
            if not attribute.nominal and _has_two_values(x):
                self._midpoints[name] = (x.min() + x.max()) / 2
                counts = category_counts(x > self._midpoints[name], y_known, weights_known, (n_classes, 2))
                self.likelihoods_[name] = category_likelihoods(counts, self.smoothing)
            elif not attribute.nominal:
                self.normals_[name] = fit_normals(x, y_known, weights_known, n_classes)
            elif attribute.categories:
                shape = n_classes, len(attribute.categories)
                counts = category_counts(x.astype(np.intp), y_known, weights_known, shape)
                self.likelihoods_[name] = category_likelihoods(counts, self.smoothing)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """P(class | row), in the order of `classes_`. A row that rules out every class gets the priors."""
        table = self._query_table(X)
        with np.errstate(divide="ignore", over="ignore"):  # a likelihood of 0 has the logarithm -inf
            log_priors = np.log(self.priors_)[:, None]
            log_scores = np.repeat(log_priors, len(table), axis=1)
            for attribute, column in zip(table.schema, table.columns):
                if attribute.name in self._midpoints:
                    column = np.where(np.isnan(column), np.nan, column > self._midpoints[attribute.name])
                if attribute.name in self.normals_:
                    known = _known(column)
                    log_scores[:, known] += log_normal(column[known], *self.normals_[attribute.name])
                elif attribute.name in self.likelihoods_:
                    log_scores += _log_likelihoods(column, self.likelihoods_[attribute.name])
        log_scores[:, np.isneginf(log_scores).all(axis=0)] = log_priors
        return posterior(log_scores)

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class; in a tie, the one declared first."""
        return self._best_class(self.predict_proba(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _log_likelihoods(codes: np.ndarray, likelihoods: np.ndarray) -> np.ndarray:
    """log P(cell | class), as `[class, row]`. Missing and unseen cells look up a last column of zeros."""
    logs = np.hstack([np.log(likelihoods), np.zeros((len(likelihoods), 1))])
    return logs.take(np.fmax(codes, -1).astype(np.intp), axis=1)


def _varies(name: Any, x: np.ndarray) -> bool:
    spread = float(x.max()) - float(x.min()) if len(x) else 0
    if spread and not 1e-140 < spread < 1e140:
        raise ValueError(f"Column {name!r} spreads too widely or narrowly to have a variance. Rescale it.")
    return spread > 0


def _has_two_values(x: np.ndarray) -> bool:
    return not ((x > x.min()) & (x < x.max())).any()


def _known(column: np.ndarray) -> Any:
    """An index of the cells that are not missing. If that is all of them, a slice, which copies nothing."""
    missing = np.isnan(column)
    return ~missing if missing.any() else slice(None)
