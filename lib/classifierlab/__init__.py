"""The classic classifiers, written to be read.

Each name is imported when it is first used, so that checking an exercise loads nothing heavier than NumPy.
"""

import sys
from importlib import import_module
from typing import Any

_HOMES = {
    "tables.datasets": ["load", "load_table"],
    "tables.reading": ["read_table"],
    "linear.perceptron": ["Perceptron"],
    "linear.winnow": ["Winnow"],
    "linear.rocchio": ["Rocchio"],
    "neighbours.knn": ["KNN"],
    "bayes": ["NaiveBayes"],
    "trees": ["ID3", "CART", "C45"],
    "ensembles": ["Bagging", "AdaBoost"],
    "evaluation": ["cross_validate", "compare"],
    "course.quizzes": ["quiz"],
    "course.practice": ["practice"],
    "course.your_turn": ["check", "recall"],
    "course.home": ["home"],
    "course.milestones": ["milestone"],
    "course.review": ["review"],
    "course.agreement": ["agree"],
    "course.worksheets.learner": ["worksheet"],
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"classifierlab has no {name!r}. It has: {', '.join(__all__)}.")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()):
    import_module(f"{__name__}.plots").register_pictures(_shell)
