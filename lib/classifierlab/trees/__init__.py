"""Decision trees: one node type, one grower and one predictor, and three ways to choose a test."""

from .c45 import C45
from .cart import CART, gini_candidates
from .classifier import CustomTree, TreeClassifier
from .growing import Sample
from .id3 import ID3
from .nodes import Node, Split

__all__ = ["C45", "CART", "ID3", "CustomTree", "Node", "Sample", "Split", "TreeClassifier", "gini_candidates"]
