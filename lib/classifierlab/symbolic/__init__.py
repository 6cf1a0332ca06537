"""Symbolic data: tables whose cells are intervals, sets and weighted sets, and how to classify their rows."""

from ..ensembles.adaboost import effective_size
from .cells import NOT_APPLICABLE, Categories, Weighted, interval
from .dependencies import Rule, Taxonomy
from .distances import SymbolicDistances, dissimilarity
from .formats.plain import write_table
from .grouping import equal_groups, group
from .knn import SymbolicKNN
from .objects import join, make_table, meet, size
from .options import MEASURES, Measure
from .potentials import log_potential, potential, potential_weights
from .reading import read_table
from .subspace import RandomAttributes

__all__ = [
    "MEASURES",
    "NOT_APPLICABLE",
    "Categories",
    "Measure",
    "RandomAttributes",
    "Rule",
    "SymbolicDistances",
    "SymbolicKNN",
    "Taxonomy",
    "Weighted",
    "dissimilarity",
    "effective_size",
    "equal_groups",
    "group",
    "interval",
    "join",
    "log_potential",
    "make_table",
    "meet",
    "potential",
    "potential_weights",
    "read_table",
    "size",
    "write_table",
]
