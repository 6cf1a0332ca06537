"""Bagging, AdaBoost and naive Bayes beside scikit-learn's, which is given nominal columns already one-hot."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB

import classifierlab as cl
from timing import heading, race, synthetic


def fit_and_predict(name: str, ours: Any, peer: Any, X: Any, y: Any, peer_X: Any, goal: float) -> None:
    race(f"{name}: fit", lambda: ours.fit(X, y), lambda: peer.fit(peer_X, y), goal)
    race(f"{name}: predict", lambda: ours.predict(X), lambda: peer.predict(peer_X), 2)


def main() -> None:
    data = {
        "iris": (*cl.load("iris"), 2),
        "credit-g": (*cl.load("credit-g"), 2),
        "segment": (*cl.load("segment"), 3),
        "20,000 x 20": (*synthetic(20_000), 3),
    }
    heading("Ensembles")
    for name, (X, y, goal) in data.items():
        numbers = pd.get_dummies(X, dtype=np.float64)
        # scikit-learn would take minutes over the largest set. Both times grow in step with the members.
        trees, stumps = (5, 20) if len(X) > 10_000 else (50, 200)
        bagging = cl.Bagging(n_estimators=trees), BaggingClassifier(n_estimators=trees, random_state=0)
        boosting = cl.AdaBoost(n_estimators=stumps), AdaBoostClassifier(n_estimators=stumps, random_state=0)
        fit_and_predict(f"Bagging {trees} trees, {name}", *bagging, X, y, numbers, goal)
        fit_and_predict(f"Boosting {stumps} stumps, {name}", *boosting, X, y, numbers, goal)

    heading("Naive Bayes")
    for name in ("iris", "20,000 x 20"):
        X, y, _ = data[name]
        fit_and_predict(name, cl.NaiveBayes(), GaussianNB(), X, y, X, 2)
    X, y = cl.load("kr-vs-kp")
    fit_and_predict("kr-vs-kp", cl.NaiveBayes(), CategoricalNB(), X, y, X.apply(lambda c: c.cat.codes), 2)


if __name__ == "__main__":
    main()
