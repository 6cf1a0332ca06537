"""The rows at one node as plain arrays, how to take some of them, and how to count their classes."""

from typing import NamedTuple

import numpy as np

from ..tables.labels import Labels
from ..tables.table import Table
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
    rows: np.ndarray  # rows[row] is that row's number in the training table
    labels: np.ndarray  # labels[row] is its class as the whole tree numbers them: a position in `classes_`
    n_classes: int  # how many the whole tree has


def root_data(table: Table, labels: Labels, weights: np.ndarray) -> NodeData:
    """All the training rows. The table sorts each numeric column once, and remembers the order."""
    codes = labels.codes.astype(np.int64)
    y, counts = renumber_classes(codes, weights, len(labels.classes))
    return NodeData(
        X=table.columns,
        y=y,
        weights=weights,
        counts=counts,
        total=sum(counts.tolist()),
        lists=table.order.view(np.uint32),  # compiled code is quicker with indices that cannot be negative
        list_of=(table.n_categories < 0).cumsum() - 1,
        n_categories=table.n_categories,
        rows=np.arange(len(y)),
        labels=codes,
        n_classes=len(labels.classes),
    )


@arithmetic
def is_categorical(data: NodeData, column: int) -> bool:
    return data.n_categories[column] >= 0


@compilable
def take(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """This is `values[places]`, which compiles slowly."""
    taken = np.empty(len(places), dtype=values.dtype)
    for i, place in enumerate(places):
        taken[i] = values[np.uint32(place)]
    return taken


@compilable
def sort_order(values: np.ndarray) -> np.ndarray:
    """The places of these floats from the lowest to the highest, NaN last. Equal ones keep their order."""
    return np.argsort(values, kind="mergesort")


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
def part(data: NodeData, chosen: np.ndarray, weights: np.ndarray, lists: np.ndarray) -> NodeData:
    """The `chosen` rows as a data set of their own, with these weights and attribute lists."""
    X = np.empty((len(data.X), len(chosen)))
    for column in range(len(X)):
        for i in range(len(chosen)):
            X[column, i] = data.X[column, np.uint32(chosen[i])]
    rows = take(data.rows, chosen)
    labels = take(data.labels, chosen)
    y, counts = renumber_classes(labels, weights, data.n_classes)
    total = counts.sum()
    return NodeData(
        X, y, weights, counts, total, lists, data.list_of, data.n_categories, rows, labels, data.n_classes
    )


@compilable
def rescaled(data: NodeData) -> NodeData:
    """`gini` squares the weights. If they would then round to 0 or infinity, scale them to sum to 1."""
    if 1e-50 < data.total < 1e50:
        return data
    return NodeData(data.X, data.y, data.weights / data.total, data.counts / data.total, 1.0, *data[5:])


@compilable
def sort_afresh(data: NodeData, chosen: np.ndarray) -> np.ndarray:
    """The attribute lists of the `chosen` rows, by sorting each numeric column."""
    lists = np.empty((len(data.lists), len(chosen)), dtype=np.uint32)
    for column in range(len(data.X)):
        if not is_categorical(data, column):
            for i, row in enumerate(sort_order(take(data.X[column], chosen))):
                lists[data.list_of[column], i] = row
    return lists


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
