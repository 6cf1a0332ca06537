"""For lesson 00: the set-up check, and a warm-up task that shows how practice checks answer."""

import io
from importlib import import_module

import numpy as np

from classifierlab.course.practice import Checker
from classifierlab.course.tasks import Task


def _read_data() -> None:
    import_module("classifierlab").load("penguins")


def _train() -> None:
    import_module("classifierlab").Perceptron().fit([[1.0], [-1.0]], ["yes", "no"])


def _draw() -> None:
    import_module("matplotlib.figure").Figure((1, 1)).savefig(io.BytesIO(), format="png")


def _load_explorers() -> None:
    import_module("classifierlab.plots.explorer")


TRIALS = {
    "reading the data": _read_data,
    "training a classifier": _train,
    "drawing a figure": _draw,
    "loading the explorers": _load_explorers,
}


def check_setup() -> None:
    """Try each thing that the lessons need, and print what works and what does not."""
    ready = True
    for name, trial in TRIALS.items():
        try:
            trial()
            print(f"✓ {name}")
        except Exception as problem:  # a broken installation can raise anything, and the rest is still tried
            print(f"✗ {name}: {type(problem).__name__}: {problem}")
            ready = False
    advice = "Install the course again, and open it with the command in its README."
    print("You are ready." if ready else advice)


def count_above(values: np.ndarray, limit: float) -> int:
    """How many of the values are greater than the limit."""
    return int(np.sum(values > limit))


def _counts_the_limit(values: np.ndarray, limit: float) -> int:
    """You also count a value that equals the limit. "Greater than" is >, not >=."""
    return int(np.sum(values >= limit))


def _counts_below(values: np.ndarray, limit: float) -> int:
    """You count the values below the limit. Turn the comparison round."""
    return int(np.sum(values < limit))


def _takes_the_share(values: np.ndarray, limit: float) -> float:
    """The mean of a mask is the share of Trues. Its sum is their number."""
    return float(np.mean(values > limit))


_WARM_UP = Task(
    count_above,
    cases=[
        {"values": np.array([3750, 5700, 4500]), "limit": 4000},
        {"values": np.array([3750, 4000, 4500]), "limit": 4000},
        {"values": np.array([181, 186]), "limit": 200},
    ],
    mistakes=[_counts_the_limit, _counts_below, _takes_the_share],
)
check = Checker({_WARM_UP.name: _WARM_UP})
