"""The description potential of each object of a table, and boosting's starting weights made from it."""

from collections.abc import Iterable, Mapping
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_choice
from . import algebra
from .cells import NOT_APPLICABLE, is_known, is_number
from .columns import stack
from .dependencies import Rule, rules_for
from .distances import DistanceMatrix
from .variables import as_frame, category_places, domains_of, variables_of
from .volumes import Volumes

FORMS = ("literal", "floored", "tempered")


class _Boxes:
    """The objects of a table, with the cells and the sizes that `Volumes` measures them by."""

    def __init__(self, table: pd.DataFrame, rules: Iterable[Rule] | None) -> None:
        self.variables = variables_of(table)
        recorded = [name for name in table if table[name].notna().any()]
        places = {name: category_places(variable) for name, variable in self.variables.items()}
        self.volumes = Volumes(self.variables, places, rules_for(table, rules, recorded))
        self.cells, self.sizes = {}, {}
        for name, variable in self.variables.items():
            absent = np.array([cell is NOT_APPLICABLE for cell in variable.cells])
            if absent.any() and name in self.volumes.pieces.keys() - self.volumes.daughters:
                raise ValueError(
                    f"{name!r} is in a rule, and does not always apply. Add a rule that says when."
                )
            # A missing cell could be anywhere in the domain, and its size is unknown.
            filled = [variable.domain if cell is None else cell for cell in variable.cells]
            self.cells[name] = stack(filled, places[name])
            self.sizes[name] = np.where(variable.known, algebra.size(self.cells[name]), np.nan)
            self.sizes[name][absent] = 1

    def log_potentials(self) -> np.ndarray:
        return self.volumes.log_potential(self.cells, self.sizes)


def potential(objects: Any, rules: Iterable[Rule] | None = None) -> Any:
    """π of one object, or of each object of a table: the volume of its box that obeys the rules.

    The rules are the table's own, in `attrs["rules"]`, unless you pass others; `rules=[]` means none.
    A missing cell makes π NaN. A cell that is not applicable counts as one value.
    """
    boxes = _Boxes(as_frame(objects), rules)
    logs = boxes.log_potentials()
    if np.any(abs(logs[np.isfinite(logs)]) > 700):
        raise OverflowError("A potential is too large or too small for a float. Use log_potential.")
    free = [variable.cells for name, variable in boxes.variables.items() if name not in boxes.volumes.pieces]
    volumes = [
        algebra.potential([cells[i] for cells in free if is_known(cells[i])]) for i in range(len(logs))
    ]
    allowed = prod(boxes.volumes.under_rules(boxes.cells, boxes.sizes))
    return _labelled(np.where(np.isfinite(logs), np.multiply(volumes, allowed), np.exp(logs)), objects)


def log_potential(objects: Any, rules: Iterable[Rule] | None = None) -> Any:
    """The natural logarithm of `potential`. It cannot overflow; a potential of 0 gives -inf."""
    return _labelled(_Boxes(as_frame(objects), rules).log_potentials(), objects)


def _labelled(values: np.ndarray, objects: Any) -> Any:
    """One number for one object, and a Series for a table. An object with a missing cell gets NaN."""
    table = as_frame(objects)
    labelled = pd.Series(values, index=table.index).mask(table.isna().any(axis=1).to_numpy())
    return float(labelled.iloc[0]) if isinstance(objects, pd.Series) else labelled


def potential_weights(
    X: Any,
    form: str = "floored",
    floor: float = 0.01,
    rules: Iterable[Rule] | None = None,
    domains: Mapping | None = None,
) -> np.ndarray:
    """Weights that grow with each object's potential and add up to 1, for AdaBoost's `initial_weights`.

    A variable whose domain has size 0 is left out, and a missing cell gets its variable's median size.

    Parameters
    ----------
    X : a symbolic table, or the matrix that `SymbolicDistances` made from one.
    form : "literal" is Pełka's eq. 2, where one interval of width 0 makes an object's weight 0 for good.
        "floored" counts each cell as at least `floor` of its domain. "tempered" is the P-th root of that,
        for P variables, which evens the weights out.
    rules : as for `potential`.
    """
    require_choice("form", form, FORMS)
    if not (is_number(floor) and 0 < floor <= 1):
        raise ValueError(f"floor must be above 0 and at most 1; it is {floor!r}.")
    boxes = _Boxes(_objects(X), rules)
    extents = {name: algebra.size(domain) for name, domain in domains_of(boxes.variables, domains).items()}
    for name, sizes in boxes.sizes.items():
        known, extent = boxes.variables[name].known, extents[name]
        sizes[np.isnan(sizes)] = np.median(sizes[known]) if extent and known.any() else 1
        least = 1 if extent == 0 else 0 if form == "literal" else floor * extent
        applies = [cell is not NOT_APPLICABLE for cell in boxes.variables[name].cells]
        sizes[applies] = np.maximum(sizes[applies], least)
    logs = boxes.log_potentials()
    if np.isneginf(logs).all():
        raise ValueError(
            "Every object has potential 0, because it has a number or an interval of width 0"
            + (", or breaks a rule" if boxes.volumes.pieces else "")
            + ". Use form='floored' or form='tempered'."
        )
    if form == "tempered":
        logs /= max(np.count_nonzero(list(extents.values())), 1)
    weights = np.exp(logs - logs.max())
    return weights / weights.sum()


def _objects(X: Any) -> pd.DataFrame:
    if isinstance(X, DistanceMatrix) and X.objects is not None:
        return X.objects.take(X.rows)
    if isinstance(X, pd.DataFrame):
        return as_frame(X)
    raise ValueError(
        "Potentials need the objects themselves. Pass a symbolic table, or let SymbolicDistances make the "
        "distances: make_pipeline(SymbolicDistances(), AdaBoost(...))."
    )
