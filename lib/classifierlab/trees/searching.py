"""What `grow` and a search are told, and what a search finds. Compiled code can read such named tuples."""

from typing import NamedTuple

from .compiling import arithmetic
from .nodes import Split


class Limits(NamedTuple):
    """Where `grow` stops, and what it does with a row that lacks the tested value."""

    max_depth: int  # -1 for no limit
    min_rows: int  # a node with fewer rows is a leaf
    fractional: bool  # share that row among all the branches; otherwise it joins the heaviest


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
    """The best test that a search found, and how far it lowers the impurity of the node."""

    gain: float
    split: Split


@arithmetic
def weight_to_skip(shortfall: float, total: float) -> float:
    """How much weight must cross before a Gini gain that falls this short of the best can catch up.

    One row of n changes that gain by 2 / n at most, so the sweep need not score the cuts in between.
    """
    return shortfall * total / 2
