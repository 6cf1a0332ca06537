"""How good a classifier is, and whether one is really better than another."""

from .comparison import Comparison, compare
from .groups import duplicate_groups
from .measures import (
    accuracy,
    auc,
    cheapest_threshold,
    confusion_matrix,
    cost_threshold,
    f_measure,
    kappa,
    rates,
    roc_curve,
    wilson_interval,
)
from .result import CrossValidation
from .significance import holm, mcnemar, paired_t_test
from .splitters import Blocks, Bootstrap, HoldOut, KFold, LeaveOneOut
from .validation import cross_validate

__all__ = [
    "Blocks", "Bootstrap", "Comparison", "CrossValidation", "HoldOut", "KFold", "LeaveOneOut",
    "accuracy", "auc", "cheapest_threshold", "compare", "confusion_matrix", "cost_threshold",
    "cross_validate", "duplicate_groups", "f_measure", "holm", "kappa", "mcnemar", "paired_t_test",
    "rates", "roc_curve", "wilson_interval",
]  # fmt: skip
