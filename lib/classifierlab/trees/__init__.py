"""Decision trees. Read `id3`, `cart`, `c45` and `pruning` in that order: they are lessons 09 to 12.

Every tree's `fit` and `predict` are in `classifier`.
"""

from .c45 import C45
from .cart import CART
from .classifier import TreeClassifier
from .custom import CustomTree, gini_candidates
from .id3 import ID3
from .nodes import Node, Split
from .sample import Sample

__all__ = ["C45", "CART", "ID3", "CustomTree", "Node", "Sample", "Split", "TreeClassifier", "gini_candidates"]
