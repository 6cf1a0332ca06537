"""Four small tools from lessons 01 and 02, as short calls of the library, for the later lessons to import."""

import numpy as np
import pandas as pd

from .evaluation.measures import accuracy, confusion_matrix
from .evaluation.splitters import hold_out
from .preprocessing.scaling import centres_and_spreads
from .tables.labels import refuse_mismatch


def split(X: pd.DataFrame, y: pd.Series, share: float = 0.25, seed: int = 0) -> tuple:
    """Shuffle the rows and set a share of them aside. Return X_train, X_test, y_train, y_test."""
    refuse_mismatch(X, y, len(X), len(y))
    if not 0 <= share <= 1:
        raise ValueError(f"share must lie between 0 and 1, such as 0.25; it is {share!r}.")
    one_class = np.zeros(len(X))  # so the shuffle is not stratified
    train, test = hold_out(one_class, np.arange(round(share * len(X))), np.random.default_rng(seed))
    return X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]


def accuracy_score(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The share of predictions that are right."""
    labels = np.concatenate([np.asarray(actual, dtype=object), np.asarray(predicted, dtype=object)])
    codes, classes = pd.factorize(labels, use_na_sentinel=False)  # an answer of None is a wrong answer
    actual_codes, predicted_codes = np.split(codes, [len(actual)])
    return accuracy(confusion_matrix(actual_codes, predicted_codes, np.arange(len(classes))))


def baseline(y_train: pd.Series, y_test: pd.Series) -> float:
    """The accuracy on the test set of always answering the majority class of the training set."""
    majority = pd.Series(y_train).mode()[0]
    return accuracy_score(y_test, np.full(len(y_test), majority))


def z_scores(X: pd.DataFrame, X_train: pd.DataFrame) -> pd.DataFrame:
    """Each value as a number of standard deviations from its column's mean in the training set."""
    training = pd.DataFrame(X_train)
    if isinstance(X, pd.DataFrame) and isinstance(X_train, pd.DataFrame):
        training = training[X.columns]  # match the columns by name
    means, deviations = centres_and_spreads(training.to_numpy(dtype=float), "z_score")
    return (X - means) / deviations
