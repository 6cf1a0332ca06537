"""Fitting the perceptron and Rocchio, beside scikit-learn."""

import warnings
from functools import partial
from typing import Any

from sklearn.datasets import load_digits
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import Perceptron
from sklearn.neighbors import NearestCentroid

import classifierlab as cl
from timing import heading, race, synthetic

EPOCHS = 10


def cases() -> list[tuple[str, Any, Any]]:
    messages, spam = cl.load("sms-spam")
    return [
        ("100,000 × 20", *synthetic(100_000)),
        ("digits: 1,797 × 64, 10 classes", *load_digits(return_X_y=True)),
        ("5,000 × 300, 26 classes", *synthetic(5_000, 300, classes=26)),
        ("sms-spam, sparse", CountVectorizer().fit_transform(messages.iloc[:, 0]), spam),
    ]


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
            race(name, partial(ours.fit, X, y), partial(peer.fit, X, y))


if __name__ == "__main__":
    main()
