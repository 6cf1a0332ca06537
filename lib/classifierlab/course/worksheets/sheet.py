"""The kinds of problem, and the drawing of one for a student."""

import hashlib
import json
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from numpy.random import RandomState

from .boosting import adaboost_round
from .linear import perceptron_trace, winnow_trace
from .measures import kappa_and_f
from .neighbours import knn_vote
from .problem import Problem
from .symbolic import symbolic_distance
from .trees import gain_and_ratio, gini_split


class Kind(NamedTuple):
    title: str
    lessons: str
    attempt: Callable[[RandomState], Problem | None]
    halves: int  # of a printed page, with room to work


KINDS = {
    "perceptron": Kind("A perceptron trace", "lesson 02", perceptron_trace, 1),
    "winnow": Kind("A Winnow trace", "lesson 03", winnow_trace, 1),
    "knn": Kind("A kNN vote", "lesson 05", knn_vote, 1),
    "kappa": Kind("Kappa and F", "lesson 06", kappa_and_f, 1),
    "gain": Kind("Gain and gain ratio", "lessons 09 and 11", gain_and_ratio, 2),
    "gini": Kind("A Gini split", "lesson 10", gini_split, 2),
    "adaboost": Kind("An AdaBoost round", "lesson 14", adaboost_round, 2),
    "symbolic": Kind("A symbolic distance", "lesson 18", symbolic_distance, 2),
}


def folded(text: object) -> str:
    """One form for all the ways of typing the same thing: letter case and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def known_kind(kind: str) -> str:
    if folded(kind) not in KINDS:
        raise ValueError(f"There is no kind of problem called {kind!r}. Choose from: {', '.join(KINDS)}.")
    return folded(kind)


def draw(kind: str, seed: int | str, name: str) -> Problem:
    """A student's problem. It depends on these three things alone, and not on who else is in the class."""
    digest = hashlib.sha256(json.dumps([kind, folded(seed), folded(name)]).encode()).digest()
    rng = RandomState(list(digest))  # unlike `default_rng`, it gives the same draws in every NumPy version
    while True:
        problem = KINDS[kind].attempt(rng)
        if problem and problem.exposes_mistakes():
            return problem
