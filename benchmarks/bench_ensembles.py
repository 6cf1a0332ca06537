"""Fitting Bagging and AdaBoost beside scikit-learn's, which are given nominal columns already one-hot."""

from functools import partial

import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier

import classifierlab as cl
from timing import heading, race, synthetic


def main() -> None:
    # Both sides' times grow in step with the members, so the largest table needs only a few.
    cases = [
        ("credit-g", *cl.load("credit-g"), 50),
        ("segment", *cl.load("segment"), 50),
        ("20,000 × 20", *synthetic(20_000), 5),
    ]
    for title, ours, peer in [
        ("Bagged trees, fit", cl.Bagging, BaggingClassifier),
        ("Boosted stumps, fit", cl.AdaBoost, AdaBoostClassifier),
    ]:
        heading(title)
        for name, X, y, members in cases:
            race(
                f"{name}, {members} members",
                partial(ours(n_estimators=members).fit, X, y),
                partial(peer(n_estimators=members, random_state=0).fit, pd.get_dummies(X, dtype=float), y),
            )


if __name__ == "__main__":
    main()
