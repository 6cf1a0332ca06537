"""The rows at one node as plain arrays, and how to count their classes."""

from typing import NamedTuple

import numpy as np

from .compiling import arithmetic, compilable, compiled


class NodeData(NamedTuple):
    """A small data set of its own, in which both the rows and the classes are numbered from 0.

    Wherever the lessons count rows, the library adds up their weights. `X` is turned on its side, so that
    `X[column]` is the lessons' `X[:, column]`.
    """

    X: np.ndarray  # X[column, row] is a number or the code of a category; NaN if it is missing
    y: np.ndarray  # y[row] is a class
    weights: np.ndarray  # weights[row]
    counts: np.ndarray  # counts[class] is the weight of that class
    total: float  # the weight of all the rows
    lists: np.ndarray  # the attribute lists: for each numeric column, the rows sorted by it, NaN last
    list_of: np.ndarray  # list_of[column] says which of the lists belongs to a numeric column
    n_categories: np.ndarray  # n_categories[column] is -1 for a numeric column


@arithmetic
def is_categorical(data: NodeData, column: int) -> bool:
    return data.n_categories[column] >= 0


@compiled
def renumber_classes(y: np.ndarray, weights: np.ndarray, n_classes: int) -> tuple[np.ndarray, np.ndarray]:
    """`y` and `counts` without the classes that these rows lack, on which no search need spend time."""
    number = np.full(n_classes, -1)
    new_y = np.empty(len(y), dtype=np.uint32)
    counts = np.zeros(n_classes)
    n_present = 0
    for row in range(len(y)):
        if number[y[row]] < 0:
            number[y[row]] = n_present
            n_present += 1
        new_y[row] = number[y[row]]
        counts[new_y[row]] += weights[row]
    return new_y, counts[:n_present]


@compilable
def sorted_rows(data: NodeData, column: int) -> np.ndarray:
    """The rows that have a value in this numeric column, from the lowest value to the highest."""
    order = data.lists[data.list_of[column]]
    n_known = len(order)
    while n_known > 0 and np.isnan(data.X[column, order[n_known - 1]]):
        n_known -= 1
    return order[:n_known]


@compilable
def class_counts(data: NodeData, rows: np.ndarray) -> np.ndarray:
    """The weight that each class has among these rows."""
    if len(rows) == len(data.y):
        return data.counts.copy()
    counts = np.zeros(len(data.counts))
    for row in rows:
        counts[data.y[row]] += data.weights[row]
    return counts


@compilable
def count_table(x: np.ndarray, y: np.ndarray, weights: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """`counts[category, class]` for the categorical column x. Rows without a value are left out."""
    counts = np.zeros(shape)
    for row in range(len(x)):
        if x[row] >= 0:
            counts[np.uint32(x[row]), y[row]] += weights[row]
    return counts


@compilable
def class_totals(counts: np.ndarray) -> np.ndarray:
    """The weight of each class in a count table. This is `counts.sum(axis=0)`, which compiles slowly."""
    totals = np.zeros(counts.shape[1])
    for category in range(len(counts)):
        for c in range(len(totals)):
            totals[c] += counts[category, c]
    return totals


@compilable
def column_counts(data: NodeData, column: int) -> np.ndarray:
    """The count table of one of a node's categorical columns."""
    return count_table(data.X[column], data.y, data.weights, (data.n_categories[column], len(data.counts)))
