"""From the dissimilarities of cells to those of objects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..base import require_choice
from ..neighbours.search import blocks
from . import measures
from .algebra import join, meet, size
from .cells import is_number
from .dependencies import Rule
from .variables import (
    INAPPLICABLE,
    Variable,
    as_frame,
    categories_of,
    domains_of,
    encode,
    encode_column,
    encode_like,
)
from .volumes import Volumes

BLOCK = 32_000  # pairs compared at a time: few enough that the working arrays stay in the processor's cache
AVERAGED = [f"de_carvalho_{index}" for index in [*measures.AGREEMENTS, "join"]]
BY_POTENTIAL = ["potential", "potential_domain", "potential_join"]
MEASURES = ["ichino_yaguchi", "gowda_diday", "hausdorff", *AVERAGED, *BY_POTENTIAL]
MODAL = {"total_variation": measures.total_variation, "hellinger": measures.hellinger}


@dataclass(kw_only=True, eq=False, repr=False)
class Measure:
    """The choice of a dissimilarity.

    Parameters
    ----------
    measure : one of `MEASURES`.
    gamma : Ichino and Yaguchi's γ, from 0 to 0.5. "de_carvalho_join" and the potential measures use it too.
    q : the variables are combined as (Σ dⱼ^q)^(1/q). Gowda–Diday always takes their plain sum.
    normalise : divide Ichino–Yaguchi and Hausdorff by the size of each variable's domain.
    variable_weights : a weight for each variable, as a dict or a list. They are scaled to add up to 1.
    modal : how weighted sets are compared: "total_variation" or "hellinger".
    rules : dependencies between the variables, for the potential measures.
    domains : declared domains, such as {"age": (18, 99)}. The others come from the training objects.
    """

    measure: str = "ichino_yaguchi"
    gamma: float = 0.5
    q: float = 2
    normalise: bool = True
    variable_weights: Mapping | Sequence | None = None
    modal: str = "total_variation"
    rules: Sequence[Rule] = ()
    domains: Mapping | None = None


def _check(options: Measure) -> None:
    require_choice("measure", options.measure, MEASURES)
    require_choice("modal", options.modal, MODAL)
    require_choice("normalise", options.normalise, [True, False])
    if not (is_number(options.gamma) and 0 <= options.gamma <= 0.5):
        raise ValueError(f"gamma must be between 0 and 0.5; it is {options.gamma!r}.")
    if not (is_number(options.q) and 1 <= options.q <= 20):
        raise ValueError(f"q must be between 1 and 20; it is {options.q!r}.")
    if options.rules and options.measure not in BY_POTENTIAL:
        raise ValueError(f"Rules change only the potential measures, {BY_POTENTIAL}. Choose one of those.")
    if options.variable_weights is not None and options.measure in BY_POTENTIAL:
        raise ValueError("The potential measures multiply the variables, so they take no variable_weights.")


class Space:
    """The training objects and their domains: all that is needed to measure other objects against them."""

    def __init__(self, X: Any, options: Measure) -> None:
        _check(options)
        self.options = Measure(**{name: getattr(options, name) for name in Measure.__dataclass_fields__})
        table = as_frame(X)
        self.names, self.variables = table.index, encode(table)
        self.domains = domains_of(self.variables, options.domains)
        self.domain_sizes = np.array([size(domain) for domain in self.domains], dtype=float)
        self.weights = self._weights(table.columns.tolist())
        sets = [variable.name for variable in self.variables if not variable.numeric]
        if sets and options.measure == "hausdorff":
            raise ValueError(f"The Hausdorff distance is for intervals only. Leave out {sets}.")

    def _weights(self, names: list) -> np.ndarray:
        """Each variable's weight in the sum; 0 if the measure would divide by its domain's size of 0."""
        measure, given = self.options.measure, self.options.variable_weights
        if isinstance(given, Mapping | pd.Series):
            given = [given[name] for name in names] if set(given.keys()) == set(names) else []
        weights = np.ones(len(names)) if given is None else np.array(given, dtype=float)
        if weights.shape != (len(names),) or weights.min() < 0 or not 0 < weights.sum() < np.inf:
            raise ValueError(
                f"variable_weights needs a number, 0 or more and not all 0, for each of {names}."
            )
        normalised = self.options.normalise and measure in ("ichino_yaguchi", "hausdorff")
        if normalised or measure in ("gowda_diday", "potential_domain"):
            weights[self.domain_sizes == 0] = 0
        weights[[not variable.known.any() for variable in self.variables]] = 0
        return weights / (weights.sum() or 1) if given is not None or measure in AVERAGED else weights

    def distances(self, X: Any) -> Iterator[tuple[slice, np.ndarray]]:
        """A few objects of X at a time, with `distances[object, training object]`."""
        table = as_frame(X)
        queries = encode_like(table, self.variables)
        pairs = [_Pair(*both) for both in zip(queries, self.variables, self.domains, self.weights) if both[3]]
        measure = (self._by_potential if self.options.measure in BY_POTENTIAL else self._by_sum)(pairs)
        for rows in blocks(len(table), max(1, BLOCK // len(self.names))):
            with np.errstate(all="ignore"):
                block = measure(rows) if pairs else np.zeros((len(table.index[rows]), len(self.names)))
            if not np.isfinite(block).all():
                self._refuse(table.index[rows], block, pairs, rows)
            yield rows, block

    def _refuse(self, names: pd.Index, block: np.ndarray, pairs: list["_Pair"], rows: slice) -> None:
        i, j = np.argwhere(~np.isfinite(block))[0]
        both = f"{names.tolist()[i]!r} and {self.names.tolist()[j]!r}"
        if not any(pair.query.known[rows][i] and pair.training.known[j] for pair in pairs):
            raise ValueError(f"Objects {both} have no variable that is known for both. Drop one of them.")
        raise OverflowError(
            f"The dissimilarity of {both} is too large for a float. Use a normalised measure."
        )

    def _by_sum(self, pairs: list["_Pair"]) -> Callable:
        """(Σ cⱼ dⱼ^q)^(1/q). Variables unknown in either object are left out, and the rest scaled up."""
        q = 1 if self.options.measure == "gowda_diday" else self.options.q
        cells = [pair.cells(keep_weights=True) for pair in pairs]
        gaps = not all(pair.query.known.all() and pair.training.known.all() for pair in pairs)
        known = np.array([pair.training.known * pair.weight for pair in pairs])

        def measure(rows: slice) -> np.ndarray:
            total: Any = 0
            for pair, (queries, training) in zip(pairs, cells):
                codes = pair.query.codes[rows]
                terms = self._compare(queries, codes, training, pair)
                terms = pair.weight * abs(terms) ** q  # rounding can leave a difference just below 0
                terms[codes < 0] = terms[:, INAPPLICABLE:] = 0
                total += terms.take(pair.training.codes, axis=1)
            if gaps:
                used = np.column_stack([pair.query.codes[rows] >= 0 for pair in pairs]) @ known
                total *= self.weights.sum() / used
            return total ** (1 / q)

        return measure

    def _compare(self, queries: Any, codes: np.ndarray, training: Any, pair: "_Pair") -> Any:
        """In one variable, the dissimilarity of each of the query cells `codes` to each training cell."""
        options = self.options
        if pair.training.kind == "weighted sets":
            return MODAL[options.modal](queries[codes], training)
        a, b = queries[..., codes, None], training[..., None, :]
        if options.measure == "gowda_diday":
            return measures.gowda_diday(a, b, size(pair.domain))
        if options.measure == "de_carvalho_join":
            return measures.join_normalised(a, b, options.gamma)
        if options.measure in AVERAGED:
            return measures.disagreement(a, b, options.measure.removeprefix("de_carvalho_"))
        is_hausdorff = options.measure == "hausdorff"
        terms = measures.hausdorff(a, b) if is_hausdorff else measures.ichino_yaguchi(a, b, options.gamma)
        return terms / size(pair.domain) if options.normalise else terms

    def _by_potential(self, pairs: list["_Pair"]) -> Callable:
        """Ichino and Yaguchi's formula on the potentials of whole objects, each as a share of the join's."""
        options, variables = self.options, [pair.training for pair in pairs]
        volumes = Volumes(variables, {pair.training.name: pair.categories for pair in pairs}, options.rules)
        queries, training, domain = {}, {}, {}
        for pair in pairs:
            name, (a, b) = pair.training.name, pair.cells(keep_weights=False)
            pair.refuse_gaps(allow_inapplicable=name in volumes.daughters)
            queries[name], training[name] = a[..., pair.query.codes], b[..., None, pair.training.codes]
            domain[name] = pair.domain_box().stacked(pair.categories)[..., :1]
        log_b, log_domain = volumes.log_potential(training), volumes.log_potential(domain)

        def measure(rows: slice) -> np.ndarray:
            a = {name: cells[..., rows, None] for name, cells in queries.items()}
            log_join = volumes.log_potential({name: join(a[name], training[name]) for name in a})
            log_meet = volumes.log_potential({name: meet(a[name], training[name]) for name in a})
            own, other, shared = (
                np.exp(log - log_join) for log in (volumes.log_potential(a), log_b, log_meet)
            )
            share = abs(1 - shared + options.gamma * (2 * shared - (own + other)))
            unit = {"potential": 0, "potential_domain": log_domain, "potential_join": log_join}
            return np.where(np.isneginf(log_join), 0, share * np.exp(log_join - unit[options.measure]))

        return measure


@dataclass
class _Pair:
    """One variable, in the queries and in the training objects."""

    query: Variable
    training: Variable
    domain: Any
    weight: float

    @property
    def categories(self) -> list:
        return [] if self.training.numeric else categories_of(self.query, self.training, self.domain_box())

    def domain_box(self) -> Variable:
        return encode_column(pd.Series([self.domain], dtype=object))

    def cells(self, keep_weights: bool) -> list:
        categories, weighted = self.categories, keep_weights and self.training.kind == "weighted sets"
        return [
            v.weights(categories) if weighted else v.stacked(categories) for v in (self.query, self.training)
        ]

    def refuse_gaps(self, allow_inapplicable: bool) -> None:
        codes = np.append(self.query.codes, self.training.codes)
        if np.any((codes < 0) & ~(allow_inapplicable & (codes == INAPPLICABLE))):
            raise ValueError(
                f"The potential measures need every cell, but {self.training.name!r} has some that are "
                "missing, or not applicable without a rule that says when. Use another measure."
            )
