"""Steps that prepare a table. Each learns from the training rows alone, so it belongs inside a pipeline."""

from .imputing import Imputer
from .indicators import OneHot
from .outliers import OutlierRule
from .scaling import Scaler
from .selection import IndependenceSelector, SearchSelector
from .svd import SVD

__all__ = ["SVD", "Imputer", "IndependenceSelector", "OneHot", "OutlierRule", "Scaler", "SearchSelector"]
