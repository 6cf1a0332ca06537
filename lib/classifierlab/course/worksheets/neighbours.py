"""A vote of the nearest neighbours, with equal weights and with distance weights (lesson 05)."""

import numpy as np
from numpy.random import RandomState

from ...neighbours.search import distance, nearest
from ...neighbours.voting import count_votes, distance_weights, winners
from .problem import ROW_NAMES, Answers, Grid, Problem, added, has_clear_winner, written

CLASSES = ["red", "blue"]
K = 3


def elect(distances: np.ndarray, y: np.ndarray, weights: str = "inverse_square") -> Answers:
    near, rows = nearest(distances[None], K)
    counts = count_votes(y[rows], distance_weights(near), len(CLASSES))
    votes = count_votes(y[rows], distance_weights(near, weights), len(CLASSES))
    return {
        "neighbours": [ROW_NAMES[row] for row in rows[0]],
        "uniform": CLASSES[winners(counts, y[rows])[0]],
        "votes": votes[0].tolist(),
        "weighted": CLASSES[winners(votes, y[rows])[0]],
    }


def knn_vote(rng: RandomState) -> Problem | None:
    query = rng.randint(4, 8, size=2).astype(float)
    X, y = query + rng.randint(-4, 5, size=(7, 2)), rng.randint(2, size=7)
    distances = np.array([distance(query, x, np.zeros(2, dtype=bool)) for x in X])
    squared = np.round(distances**2)
    if squared.min() == 0 or len(set(squared)) < len(X):
        return None
    answers, voters = elect(distances, y), np.argsort(squared)[:K]
    if len(set(y[voters])) == 1 or not has_clear_winner(answers["votes"]):
        return None

    heading = ["Row", "<b>x</b>", "Class", "Squared distance", "Weight 1/<i>d</i>²"]
    rows = [[name, x, CLASSES[label]] for name, x, label in zip(ROW_NAMES, X, y)]
    sums = [f"{added((x - query) ** 2)} = {written(total)}" for x, total in zip(X, squared)]
    weights = [f"1/{total:g} = {written(1 / total)}" for total in squared]
    return Problem(
        statement=[
            f"Classify the query {written(query)} by its <i>k</i> = {K} nearest neighbours, by Euclidean "
            "distance. You need no square root.",
            Grid(heading, rows),
        ],
        questions={
            "neighbours": "The neighbours, nearest first",
            "uniform": "The prediction if each has a weight of 1",
            "votes": "Votes by 1/<i>d</i>² (red, blue)",
            "weighted": "The prediction from those votes",
        },
        answers=answers,
        steps=[
            f"Measure from {written(query)}, and sort. Squared distances have the same order as distances.",
            Grid(
                heading, [[*rows[i], sums[i], weights[i] if i in voters else "–"] for i in squared.argsort()]
            ),
            f"With equal weights, {answers['uniform']} wins by 2 votes to 1. The weights 1/<i>d</i>² add up "
            f"to {written(answers['votes'][0])} for red and {written(answers['votes'][1])} for blue, so "
            f"{answers['weighted']} wins.",
        ],
        mistakes={
            "You gave each a weight of 1/d. The weight here is 1/d², one over the squared distance.": elect(
                distances, y, "inverse"
            ),
            "You squared twice. The sum of the squared differences is d² already.": elect(squared, y),
            "You let every row vote. Only the three nearest vote.": answers
            | {
                "votes": (everyone := np.bincount(y, weights=1 / squared).tolist()),
                "weighted": CLASSES[np.argmax(everyone)],
            },
        },
    )
