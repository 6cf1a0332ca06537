"""Kappa and the F-measure of a confusion matrix (lesson 06)."""

import numpy as np
from numpy.random import RandomState

from ...evaluation.measures import f_measure, kappa, rates
from .problem import Answers, Grid, Problem, added, written

CLASSES = ["low", "medium", "high"]
P_O, P_E = "<i>p</i><sub>o</sub>", "<i>p</i><sub>e</sub>"


def measure(matrix: np.ndarray, positive: int) -> Answers:
    found = rates(matrix, positive)
    precision, recall = found["precision"], found["recall"]
    return {
        "kappa": kappa(matrix),
        "precision": precision,
        "recall": recall,
        "f1": f_measure(precision, recall),
    }


def kappa_and_f(rng: RandomState) -> Problem | None:
    n, positive = int(rng.choice([40, 50])), rng.randint(3)
    matrix = rng.randint(0, 8, size=(3, 3))
    np.fill_diagonal(matrix, rng.randint(3, 17, size=3))
    matrix[2, 2] += n - matrix.sum()
    actual, predicted, right = matrix.sum(axis=1), matrix.sum(axis=0), np.trace(matrix)
    tp, name = matrix[positive, positive], CLASSES[positive]
    if not 3 <= matrix[2, 2] <= 20 or right <= n / 2 or tp in (actual[positive], predicted[positive]):
        return None

    answers = measure(matrix, positive)
    shown = {part: written(value) for part, value in answers.items()}
    p_o, p_e = written(right / n), f"{actual @ predicted / n**2:g}"  # in full, so that the key's sum is exact
    p, r = f"{tp}/{predicted[positive]}", f"{tp}/{actual[positive]}"
    by_class_sizes = actual @ actual / n
    products = " + ".join(f"{row} · {column}" for row, column in zip(actual, predicted))
    return Problem(
        statement=[
            f"A classifier rated the risk of {n} loans. Here is its confusion matrix. For precision, recall "
            f"and F1, the positive class is <b>{name}</b>.",
            Grid(
                ["", *(f"predicted {label}" for label in CLASSES)],
                [[f"really {label}", *row] for label, row in zip(CLASSES, matrix)],
            ),
        ],
        questions={"kappa": "Cohen’s kappa", "precision": "Precision", "recall": "Recall", "f1": "F1"},
        answers=answers,
        steps=[
            f"The diagonal holds {added(matrix.diagonal())} = {right} right answers. The rows add up to "
            f"{written(actual)}, and the columns to {written(predicted)}.",
            f"The observed agreement is {P_O} = {right}/{n} = {p_o}.",
            f"Right by chance: the expected agreement is {P_E} = ({products}) / {n}² = {p_e}.",
            f"<i>κ</i> = ({P_O} − {P_E}) / (1 − {P_E}) = ({p_o} − {p_e}) / (1 − {p_e}) = {shown['kappa']}.",
            f"For {name}, TP = {tp}, FP = {predicted[positive] - tp} and FN = {actual[positive] - tp}. "
            f"Precision is <i>P</i> = {p} = {shown['precision']}, and recall is "
            f"<i>R</i> = {r} = {shown['recall']}.",
            f"F1 = 2<i>PR</i> / (<i>P</i> + <i>R</i>) = 2 · {p} · {r} / ({p} + {r}) = {shown['f1']}.",
        ],
        mistakes={
            "You swapped precision and recall. Precision divides by all the rows that were predicted "
            "positive, which is a column of the matrix.": measure(matrix.T, positive),
            "You took the ordinary mean of precision and recall. F1 is their harmonic mean.": answers
            | {"f1": (answers["precision"] + answers["recall"]) / 2},
            "You worked out chance from the class sizes alone. Multiply each class's size by the number of "
            "times that it was predicted.": answers
            | {"kappa": (right - by_class_sizes) / (n - by_class_sizes)},
        },
    )
