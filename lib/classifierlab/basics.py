"""Four small tools from lessons 01 and 02, which the later lessons import."""

import numpy as np
import pandas as pd


def split(X: pd.DataFrame, y: pd.Series, share: float = 0.25, seed: int = 0) -> tuple:
    """Shuffle the rows and set a share of them aside. Return X_kept, X_aside, y_kept, y_aside."""
    order = np.random.default_rng(seed).permutation(len(X))
    aside, kept = np.split(order, [round(share * len(X))])
    return X.iloc[kept], X.iloc[aside], y.iloc[kept], y.iloc[aside]


def accuracy_score(actual: np.ndarray, predicted: np.ndarray) -> float:
    """The share of predictions that are right."""
    return float(np.mean(np.asarray(actual) == np.asarray(predicted)))


def baseline(y_train: pd.Series, y_test: pd.Series) -> float:
    """The accuracy of always answering the commonest class of the training rows."""
    commonest = pd.Series(y_train).mode()[0]
    return accuracy_score(y_test, np.full(len(y_test), commonest))


def z_scores(X: pd.DataFrame, X_train: pd.DataFrame) -> pd.DataFrame:
    """Each value as a number of standard deviations from its column's mean in the training rows."""
    mean, deviation = X_train.mean(axis=0), X_train.std(axis=0, ddof=0)
    constant = X_train.min(axis=0) == X_train.max(axis=0)
    return (X - mean) / np.where(constant, 1, deviation)
