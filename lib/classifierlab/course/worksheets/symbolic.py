"""The Ichino–Yaguchi distance between two symbolic objects (lesson 18)."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.random import RandomState

from ...symbolic.algebra import join, meet, size
from ...symbolic.measures import ichino_yaguchi
from .problem import Answers, Grid, Problem, lookup_table, written

ATTRIBUTES = ["amount", "age", "purposes"]
PURPOSES = ["car", "cash", "home", "study", "travel"]
PHI, DOMAIN = "<i>φ</i>", "<i>R<sub>j</sub></i>"


def intervals(rng: RandomState, low: int, length: int) -> list[tuple]:
    """Three intervals whose join has this length, which is easy to divide by."""
    ends = np.array([np.sort(rng.permutation(length + 1)[:2]) for _ in range(3)])
    ends[ends[:, 0].argmin(), 0], ends[ends[:, 1].argmax(), 1] = 0, length
    return [(low + left, low + right) for left, right in ends.tolist()]


def cell_text(cell: Any) -> str:
    if size(cell) == 0:
        return "empty"
    return f"[{cell[0]}, {cell[1]}]" if isinstance(cell, tuple) else f"{{{', '.join(sorted(cell))}}}"


def gap(a: Any, b: Any) -> float:
    """The part of the join that neither cell covers."""
    return size(join(a, b)) - (size(a) + size(b) - size(meet(a, b)))


def combine(phis: list[float], domains: list[float]) -> Answers:
    return {"phis": phis, "domains": domains, "distance": float(np.linalg.norm(np.divide(phis, domains)))}


def symbolic_distance(rng: RandomState) -> Problem | None:
    columns: list[list[Any]] = [
        intervals(rng, int(rng.randint(1, 6)), int(rng.choice([8, 10]))),
        intervals(rng, int(rng.randint(18, 31)), int(rng.choice([20, 25]))),
        [{PURPOSES[i] for i in rng.permutation(5)[: rng.randint(2, 4)]} for _ in range(3)],
    ]
    pairs, joins = [column[:2] for column in columns], [reduce(join, column) for column in columns]
    apart, overlapping = [gap(*pair) > 0 for pair in pairs], [size(meet(*pair)) > 0 for pair in pairs]
    if sum(apart) != 1 or sum(overlapping) != 2 or size(joins[2]) < 4:
        return None
    phis, domains = [float(ichino_yaguchi(*pair)) for pair in pairs], [float(size(cell)) for cell in joins]
    answers = combine(phis, domains)
    if min(phis) == 0 or not 0.2501 < answers["distance"] ** 2 < 0.9499:
        return None

    def worked(a: Any, b: Any, phi: float) -> list[str]:
        joined, shared = size(join(a, b)), size(meet(a, b))
        total = f"{joined} − {shared} + ½ (2 · {shared} − {size(a)} − {size(b)}) = {written(phi)}"
        return [cell_text(join(a, b)), cell_text(meet(a, b)), total]

    heading = ["Attribute", "Join <i>a</i> ⊕ <i>b</i>", "Meet <i>a</i> ⊗ <i>b</i>", PHI, DOMAIN]
    squares = " + ".join(f"({written(phi)}/{written(domain)})²" for phi, domain in zip(phis, domains))
    return Problem(
        statement=[
            "These three groups of borrowers are the training objects. Find the Ichino–Yaguchi distance "
            f"between <b>A and B</b>: take {PHI} with <i>γ</i> = ½, divide by the size {DOMAIN} of the "
            "attribute’s domain, and combine as in Euclidean distance.",
            Grid(["Object", *ATTRIBUTES], [[n, *map(cell_text, row)] for n, *row in zip("ABC", *columns)]),
            Grid(heading, [[name] for name in ATTRIBUTES]),
            "For the square root, read between the entries of this table.",
            lookup_table("<i>s</i>", "√<i>s</i>", np.sqrt, list(np.arange(5, 20) / 20)),
        ],
        questions={
            "phis": f"{PHI} for (amount, age, purposes)",
            "domains": f"{DOMAIN} for each, in that order",
            "distance": "The distance <i>d</i>(A, B)",
        },
        answers=answers,
        steps=[
            f"With <i>μ</i> for size, {PHI} = <i>μ</i>(join) − <i>μ</i>(meet) + <i>γ</i> (2<i>μ</i>(meet) − "
            "<i>μ</i>(<i>a</i>) − <i>μ</i>(<i>b</i>)). A domain is the join of all three objects’ cells.",
            Grid(
                heading,
                [
                    [name, *worked(a, b, phi), f"{cell_text(domain)}: {size(domain)}"]
                    for name, (a, b), phi, domain in zip(ATTRIBUTES, pairs, phis, joins)
                ],
            ),
            f"<i>d</i>(A, B)² = {squares} = {written(answers['distance'] ** 2)}, so <i>d</i>(A, B) = "
            f"{written(answers['distance'])}.",
        ],
        mistakes={
            "You left the gap out of a join. The join of two intervals is one interval, which takes in "
            "whatever lies between them.": combine([p - gap(*pair) for p, pair in zip(phis, pairs)], domains),
            "You took the domains from A and B alone. A domain is the join of all the training objects' "
            "cells, C's too.": combine(phis, [size(join(*pair)) for pair in pairs]),
            "You left out the discount. With γ = ½, what just one cell covers counts half.": combine(
                [ichino_yaguchi(a, b, gamma=0) for a, b in pairs], domains
            ),
            "You stopped at the sum of the squares. The distance is its square root.": answers
            | {"distance": answers["distance"] ** 2},
        },
    )
