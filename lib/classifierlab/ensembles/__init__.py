"""Ensembles: many copies of one base classifier, the members, are trained differently and then vote.

Bagging trains its members side by side, and boosting one after another.
"""

from .adaboost import AdaBoost
from .bagging import Bagging

__all__ = ["AdaBoost", "Bagging"]
