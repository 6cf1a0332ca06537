"""Committees of classifiers: bagging trains its members side by side, boosting one after another."""

from .adaboost import AdaBoost
from .bagging import Bagging

__all__ = ["AdaBoost", "Bagging"]
