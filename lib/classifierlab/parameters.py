"""Checks of the parameters that users pass, with messages for a beginner."""

from numbers import Integral, Real
from typing import Any

import numpy as np


def require_count(name: str, value: Any, least: int = 1) -> None:
    """Check a parameter that counts something."""
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, at least {least}; it is {value!r}.")


def require_number(name: str, value: Any, above: float = -np.inf, least: float = -np.inf) -> None:
    """Check a parameter that measures something."""
    if not isinstance(value, Real) or not np.isfinite(float(value)):
        raise ValueError(f"{name} must be a finite number; it is {value!r}.")
    if float(value) <= above or float(value) < least:
        bound = f"above {above}" if float(value) <= above else f"at least {least}"
        raise ValueError(f"{name} must be {bound}; it is {value!r}.")


def require_choice(name: str, value: Any, choices: Any) -> None:
    """Check a parameter that names one of a few options."""
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}; it is {value!r}.")
