"""From the dissimilarities of cells to those of objects."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..neighbours.search import blocks
from . import measures
from .algebra import join, meet, size
from .options import AVERAGED, BY_POTENTIAL, MODAL, Measure, check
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


class Space:
    """The training objects and their domains: all that is needed to measure other objects against them."""

    def __init__(self, X: Any, options: Measure) -> None:
        check(options)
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

    def aligned(self, X: Any) -> pd.DataFrame:
        """X with just the training variables: found by name, or in an array by position."""
        table, names = as_frame(X), [variable.name for variable in self.variables]
        if not isinstance(X, pd.DataFrame | pd.Series | Mapping):
            if table.shape[1] != len(names):
                raise ValueError(f"X has {table.shape[1]} variables, but training had {len(names)}.")
            return table.set_axis(pd.Index(names), axis=1)
        if absent := [name for name in names if name not in table.columns]:
            raise ValueError(f"The training objects have variables that these objects do not have: {absent}.")
        return table[names]

    def distances(self, X: Any) -> Iterator[tuple[slice, np.ndarray]]:
        """A few objects of X at a time, with `distances[object, training object]`."""
        table = self.aligned(X)
        return self._blocks(table.index, encode_like(table, self.variables), triangle=False)

    def own_distances(self) -> np.ndarray:
        """Between the training objects. The matrix is symmetric, so only half of it is worked out."""
        matrix = np.empty((len(self.names), len(self.names)))
        for rows, block in self._blocks(self.names, self.variables, triangle=True):
            matrix[rows, : rows.stop], matrix[: rows.stop, rows] = block, block.T
        return matrix

    def _blocks(
        self, names: pd.Index, queries: list[Variable], triangle: bool
    ) -> Iterator[tuple[slice, np.ndarray]]:
        pairs = [
            pair for pair in map(_Pair, queries, self.variables, self.domains, self.weights) if pair.weight
        ]
        measure = (self._by_potential if self.options.measure in BY_POTENTIAL else self._by_sum)(pairs)
        for rows in blocks(len(names), max(1, BLOCK * (1 + triangle) // len(self.names))):
            columns = slice(rows.stop if triangle else None)
            shape = len(names[rows]), len(self.names[columns])
            with np.errstate(all="ignore"):
                block = measure(rows, columns) if pairs else np.zeros(shape)
            if not np.isfinite(block).all():
                self._refuse(names[rows], block, pairs, rows)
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

        def measure(rows: slice, columns: slice) -> np.ndarray:
            total: Any = 0
            for pair, (queries, training) in zip(pairs, cells):
                codes, others = pair.query.codes[rows], pair.training.codes[columns]
                terms = self._compare(queries, codes, training, max(others.max(), 0) + 1, pair)
                terms = pair.weight * abs(terms) ** q  # rounding can leave a difference just below 0
                terms = terms.take(others, axis=1, mode="clip")
                if gaps:
                    terms[codes < 0] = terms[:, others < 0] = 0
                total += terms
            if gaps:
                used = np.column_stack([pair.query.codes[rows] >= 0 for pair in pairs]) @ known[:, columns]
                total *= self.weights.sum() / used
            return total ** (1 / q)

        return measure

    def _compare(self, queries: Any, codes: np.ndarray, training: Any, count: int, pair: "_Pair") -> Any:
        """In one variable, how unlike each query cell in `codes` is to the first `count` training cells."""
        options = self.options
        if pair.training.kind == "weighted sets":
            return MODAL[options.modal](queries[codes], training[:count])
        a, b = queries[..., codes, None], training[..., None, :count]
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
        log_domain = volumes.log_potential(domain)

        def measure(rows: slice, columns: slice) -> np.ndarray:
            a = {name: cells[..., rows, None] for name, cells in queries.items()}
            b = {name: cells[..., columns] for name, cells in training.items()}
            log_join = volumes.log_potential({name: join(a[name], b[name]) for name in a})
            met = {name: meet(a[name], b[name]) for name in a}
            own, other, shared = (np.exp(volumes.log_potential(box) - log_join) for box in (a, b, met))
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
