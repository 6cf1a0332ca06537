"""The description potential of each object of a table, and boosting's starting weights made from it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..parameters import require_choice
from . import algebra
from .cells import is_number
from .dependencies import Rule, as_rules
from .distances import DistanceMatrix
from .objects import is_empty
from .variables import INAPPLICABLE, MISSING, Variable, as_frame, categories_of, domains_of, encode
from .volumes import Volumes

FORMS = ("literal", "floored", "tempered")


def log_potential(objects: Any, rules: Iterable[Rule] = ()) -> Any:
    """ln π of one object, or of each object of a table. It cannot overflow; a potential of 0 gives -inf."""
    table = as_frame(objects)
    empty = table.map(is_empty).astype(bool)  # the meet of two objects can have such cells
    variables = encode(table.mask(empty))
    volumes, boxes, sizes = _measure(variables, rules)
    for name in sizes:
        sizes[name][empty[name].to_numpy()] = 0
    unknown = table.isna().any(axis=1).to_numpy()
    return _labelled(np.where(unknown, np.nan, volumes.log_potential(boxes, sizes)), objects, table)


def potential(objects: Any, rules: Iterable[Rule] = ()) -> Any:
    """π of one object, or of each object of a table: the volume of its box that obeys the `rules`.

    A missing cell makes it NaN. A cell that is not applicable counts as one value.
    """
    rules, table = as_rules(rules), as_frame(objects)
    logs = log_potential(table, rules).to_numpy()
    if np.any(abs(logs[np.isfinite(logs)]) > 700):
        raise OverflowError("A potential is too large or too small for a float. Use log_potential.")
    volumes = np.exp(logs)
    if not rules and not table.map(is_empty).any(axis=None):  # the plain product has less rounding error
        variables = encode(table)
        with np.errstate(all="ignore"):
            products = algebra.potential(list(_boxes(variables).values()))
        volumes = np.where(np.isclose(products, volumes, atol=0), products, volumes)
    return _labelled(volumes, objects, table)


def _labelled(values: np.ndarray, objects: Any, table: pd.DataFrame) -> Any:
    return float(values[0]) if isinstance(objects, pd.Series) else pd.Series(values, index=table.index)


def _boxes(variables: list[Variable]) -> dict:
    return {v.name: v.stacked(categories_of(v))[..., v.codes] for v in variables}


def _measure(variables: list[Variable], rules: Iterable[Rule]) -> tuple[Volumes, dict, dict]:
    """What `Volumes.log_potential` needs: the boxes, and the sizes of their cells."""
    volumes = Volumes(variables, {v.name: categories_of(v) for v in variables}, rules)
    boxes = _boxes(variables)
    sizes: dict[Any, Any] = {}
    for v in variables:
        if v.name in volumes.pieces.keys() - volumes.daughters and INAPPLICABLE in v.codes:
            raise ValueError(
                f"{v.name!r} is in a rule, and does not always apply. Add a rule that says when."
            )
        sizes[v.name] = algebra.size(boxes[v.name])
        sizes[v.name][v.codes == MISSING] = np.nan
        sizes[v.name][v.codes == INAPPLICABLE] = v.name not in volumes.daughters  # or its rule counts it
    return volumes, boxes, sizes


def potential_weights(
    X: Any,
    form: str = "floored",
    floor: float = 0.01,
    rules: Iterable[Rule] = (),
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
    """
    require_choice("form", form, FORMS)
    if not (is_number(floor) and 0 < floor <= 1):
        raise ValueError(f"floor must be above 0 and at most 1; it is {floor!r}.")
    variables = encode(_objects(X))
    volumes, boxes, sizes = _measure(variables, rules)
    extents = [algebra.size(domain) for domain in domains_of(variables, domains)]
    for variable, extent in zip(variables, extents):
        own, missing = sizes[variable.name], variable.codes == MISSING
        if missing.any() and variable.name in volumes.pieces:
            raise ValueError(f"Variable {variable.name!r} is in a rule, so it cannot have missing cells.")
        own[missing] = np.median(own[variable.known]) if extent and variable.known.any() else 1
        least = 1 if extent == 0 else 0 if form == "literal" else floor * extent
        own[variable.known] = np.maximum(own[variable.known], least)
    logs = volumes.log_potential(boxes, sizes)
    if np.isneginf(logs).all():
        raise ValueError(
            "Every object has potential 0, because it has a number or an interval of width 0"
            + (", or breaks a rule" if volumes.pieces else "")
            + ". Use form='floored' or form='tempered'."
        )
    if form == "tempered":
        logs /= max(np.count_nonzero(extents), 1)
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
