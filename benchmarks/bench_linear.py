"""Fitting the perceptron, Winnow and Rocchio, beside scikit-learn."""

import warnings
from functools import partial
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron
from sklearn.neighbors import NearestCentroid

import classifierlab as cl
from timing import heading, race, synthetic

EPOCHS = 10


def cases() -> list[tuple[str, Any, Any]]:
    found = []
    for rows in (1_000, 100_000):
        X, y = synthetic(rows)
        found.append((f"{rows:,} × 20, DataFrame", X, y))
        found.append((f"{rows:,} × 20, array", X.to_numpy().copy(order="C"), y.to_numpy()))
    found.append(("10,000 × 50, 5 classes", *synthetic(10_000, 50, classes=5, seed=1)))
    found.append(("segment", *cl.load("segment")))
    messages, y = cl.load("sms-spam")
    return [*found, ("sms-spam, sparse", CountVectorizer().fit_transform(messages.iloc[:, 0]), y)]


def main() -> None:
    warnings.simplefilter("ignore")
    data = cases()
    perceptron = Perceptron(max_iter=EPOCHS, tol=None, shuffle=False)
    for title, ours, peer in [
        (f"Perceptron fit, {EPOCHS} epochs", cl.Perceptron(max_epochs=EPOCHS), perceptron),
        ("Rocchio fit", cl.Rocchio(), NearestCentroid()),
    ]:
        heading(title)
        for name, X, y in data:
            race(name, partial(ours.fit, X, y), partial(peer.fit, X, y), goal=2 if "× 20" in name else None)

    name, X, y = data[-1]
    heading(f"Winnow fit, {EPOCHS} epochs", peer="scikit-learn's perceptron (it has no Winnow)")
    race(name, partial(cl.Winnow(max_epochs=EPOCHS, shuffle=False).fit, X, y), partial(perceptron.fit, X, y))


if __name__ == "__main__":
    main()
