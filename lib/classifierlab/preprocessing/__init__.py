"""Steps that prepare a table. Each learns from the training set alone, so it belongs inside a pipeline."""

from .imputing import Imputer
from .indicators import OneHot
from .outliers import OutlierRule
from .scaling import Scaler
from .selection import IndependenceSelector
from .svd import SVD
from .wrapper import SearchSelector

__all__ = ["SVD", "Imputer", "IndependenceSelector", "OneHot", "OutlierRule", "Scaler", "SearchSelector"]
