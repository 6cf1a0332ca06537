"""What a search for a test is told, and what it finds. Compiled code can read such named tuples."""

from typing import NamedTuple

import numpy as np

from .compiling import arithmetic, compilable
from .counting import NodeData


class Goal(NamedTuple):
    """What a search looks for. The *gain* of a test is how far it lowers the impurity of the node."""

    criterion: int
    to_beat: float  # only a higher gain than this is of interest
    tie: float  # gains that are this close are equal, and the first test keeps its place
    min_leaf: int  # the fewest rows for each branch


class Cuts(NamedTuple):
    """The cuts that a sweep may try. Cut i sends the first i of the sorted rows left."""

    first: int
    last: int
    min_gap: float  # the values on either side of a cut must differ by more than this


class Test(NamedTuple):
    """The best test that a search found."""

    column: int
    gain: float
    low: float  # a threshold lies between the values `low` and `high`
    high: float
    sides: np.ndarray  # or, for a categorical column, `sides[category]` is a branch


@compilable
def no_test(data: NodeData) -> Test:
    """The result of a search in which no test beat the goal. Any real test has a higher gain."""
    return Test(-1, -np.inf, np.nan, np.nan, no_sides(data))


@compilable
def no_sides(data: NodeData) -> np.ndarray:
    """An empty array of whole numbers. To slice one that is at hand is quicker than to make one."""
    return data.n_categories[:0]


@arithmetic
def weight_to_skip(shortfall: float, total: float) -> float:
    """How much weight must cross before a Gini gain that falls this short of the best can catch up.

    One row of n changes that gain by 2 / n at most, so the sweep need not score the cuts in between.
    """
    return shortfall * total / 2
