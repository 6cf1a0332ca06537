"""From the dissimilarities of cells to those of objects."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..tables.columns import training_columns
from . import measures
from .algebra import join, meet, size
from .cells import NOT_APPLICABLE, is_known
from .columns import pick, stack, stack_weights
from .dependencies import rules_for
from .options import AVERAGED, BY_POTENTIAL, MODAL, Measure, check
from .variables import Variable, as_frame, as_query, category_places, domains_of, variables_of
from .volumes import Volumes

BLOCK = 32_000  # pairs compared at a time: few enough that the working arrays stay in the processor's cache


class Space:
    """The training objects and their domains: all that is needed to measure other objects against them."""

    def __init__(self, X: Any, options: Measure) -> None:
        check(options)
        self.options = Measure(**{name: getattr(options, name) for name in Measure.__dataclass_fields__})
        table = as_frame(X)
        self.names, self.variables = table.index, variables_of(table)
        self.domains = domains_of(self.variables, options.domains)
        self.weights = self._weights()
        self.rules = rules_for(table, options.rules, self.weights)
        sets = [name for name in self.variables if self.variables[name].kind not in ("intervals", None)]
        if sets and options.measure == "hausdorff":
            raise ValueError(f"The Hausdorff distance is for intervals only. Leave out {sets}.")

    def _weights(self) -> dict:
        """The variables that count, each with its weight. No measure divides by a domain of size 0."""
        measure, given, names = self.options.measure, self.options.variable_weights, list(self.variables)
        if isinstance(given, Mapping | pd.Series):
            given = [given[name] for name in names] if set(given.keys()) == set(names) else []
        weights = np.ones(len(names)) if given is None else np.array(given, dtype=float)
        if weights.shape != (len(names),) or weights.min() < 0 or not 0 < weights.sum() < np.inf:
            raise ValueError(
                f"variable_weights needs a number, 0 or more and not all 0, for each of {names}."
            )
        normalised = self.options.normalise and measure in ("ichino_yaguchi", "hausdorff")
        if normalised or measure in ("gowda_diday", "potential_domain"):
            weights[[size(self.domains[name]) == 0 for name in names]] = 0
        weights[[self.variables[name].kind is None for name in names]] = 0
        total = weights.sum() if given is not None or measure in AVERAGED else 1
        return {name: weight / total for name, weight in zip(names, weights) if weight}

    def aligned(self, X: Any) -> pd.DataFrame:
        """X with just the training variables: found by name, or in an array by position."""
        by_name = isinstance(X, pd.DataFrame | pd.Series | Mapping)
        return training_columns(as_frame(X), list(self.variables), by_name, "the measure")

    def distances(self, X: Any) -> Iterator[tuple[slice, np.ndarray]]:
        """A few objects of X at a time, with `distances[object, training object]`."""
        table = self.aligned(X)
        queries = {
            name: as_query(table[name], self.variables[name], self.domains[name]) for name in self.weights
        }
        return self._blocks(table.index, queries, half=False)

    def own_distances(self) -> np.ndarray:
        """Between the training objects. The matrix is symmetric, so only its lower half is worked out."""
        matrix = np.empty((len(self.names), len(self.names)))
        queries = {name: self.variables[name] for name in self.weights}
        for rows, block in self._blocks(self.names, queries, half=True):
            matrix[rows, : rows.stop] = block
            matrix[: rows.stop, rows] = block.T
        return matrix

    def _blocks(self, names: pd.Index, queries: dict, half: bool) -> Iterator[tuple[slice, np.ndarray]]:
        """Some queries against the first n training objects: all of them, or up to the diagonal if `half`."""
        step = max(1, (2 * BLOCK if half else BLOCK) // len(self.names))
        places = {
            name: category_places(self.variables[name], query, domain=self.domains[name])
            for name, query in queries.items()
        }
        make_measure = self._by_potential if self.options.measure in BY_POTENTIAL else self._by_sum
        measure = make_measure(queries, places)
        for start in range(0, len(names), step):
            rows = slice(start, min(start + step, len(names)))
            n = rows.stop if half else len(self.names)
            with np.errstate(all="ignore"):
                block = measure(rows, n) if queries else np.zeros((rows.stop - start, n))
            if not np.isfinite(block).all():
                i, j = np.argwhere(~np.isfinite(block))[0]
                self._refuse_pair(names, queries, start + i, j)
            yield rows, block

    def _refuse_pair(self, names: pd.Index, queries: dict, i: int, j: int) -> None:
        """Say why query i has no finite distance from training object j."""
        both = f"{names.tolist()[i]!r} and {self.names.tolist()[j]!r}"
        if any(queries[name].known[i] and self.variables[name].known[j] for name in queries):
            raise OverflowError(f"The dissimilarity of {both} is too large. Use a normalised measure.")
        raise ValueError(f"Objects {both} have no variable that is known for both. Drop one of them.")

    def _by_sum(self, queries: dict, places: dict) -> Callable:
        """(Σ cⱼ dⱼ^q)^(1/q). Variables unknown in either object are left out, and the rest scaled up."""
        q = 1 if self.options.measure == "gowda_diday" else self.options.q
        comparers = {name: self._comparer(name, queries[name], places[name]) for name in queries}

        def measure(rows: slice, n: int) -> np.ndarray:
            total: Any = 0
            used: Any = 0
            for name, weight in self.weights.items():
                codes = self.variables[name].codes[:n]
                terms = comparers[name](rows, codes.max() + 1)
                terms = (weight * abs(terms) ** q).take(codes, axis=1)
                both_known: Any = True
                if not (queries[name].known.all() and self.variables[name].known.all()):
                    both_known = np.outer(queries[name].known[rows], self.variables[name].known[:n])
                    terms[~both_known] = 0
                total += terms
                used += weight * both_known
            return (total * (sum(self.weights.values()) / used)) ** (1 / q)

        return measure

    def _comparer(self, name: Any, query: Variable, places: Any) -> Callable:
        """A function that compares some rows of the query with the first n different cells of training."""
        training = self.variables[name]
        if training.kind == "weighted sets":
            modal, weights = MODAL[self.options.modal], stack_weights(training.different, places)
            return lambda rows, n: modal(stack_weights(query.cells[rows], places), weights[:n])
        a, b, extent = (
            stack(query.different, places),
            stack(training.different, places),
            size(self.domains[name]),
        )
        return lambda rows, n: self._compare(pick(a, query.codes[rows, None]), pick(b, slice(n)), extent)

    def _compare(self, a: Any, b: Any, domain_size: float) -> Any:
        """The chosen measure of `measures.py`, for intervals or sets."""
        measure, gamma = self.options.measure, self.options.gamma
        if measure == "gowda_diday":
            return measures.gowda_diday(a, b, domain_size)
        if measure == "de_carvalho_join":
            return measures.join_normalised(a, b, gamma)
        if measure in AVERAGED:
            return measures.disagreement(a, b, measure.removeprefix("de_carvalho_"))
        terms = measures.hausdorff(a, b) if measure == "hausdorff" else measures.ichino_yaguchi(a, b, gamma)
        return terms / domain_size if self.options.normalise else terms

    def _by_potential(self, queries: dict, places: dict) -> Callable:
        """Ichino and Yaguchi's formula on the potentials of whole objects, each as a share of the join's."""
        volumes = Volumes({name: self.variables[name] for name in queries}, places, self.rules)
        for name, query in queries.items():
            unknown = {cell for cell in query.cells + self.variables[name].cells if not is_known(cell)}
            if unknown - ({NOT_APPLICABLE} if name in volumes.daughters else set()):
                raise ValueError(
                    f"The potential measures need every cell, but {name!r} has some that are "
                    "missing, or not applicable without a rule that says when. Use another measure."
                )
        asked = {name: stack(queries[name].cells, places[name]) for name in queries}
        training = {name: stack(self.variables[name].cells, places[name]) for name in queries}
        log_unit = 0
        if self.options.measure == "potential_domain":
            domain = {name: stack([self.domains[name]], places[name]) for name in queries}
            log_unit = volumes.log_potential(domain)

        def measure(rows: slice, n: int) -> np.ndarray:
            a = {name: pick(cells, (rows, None)) for name, cells in asked.items()}
            b = {name: pick(cells, slice(n)) for name, cells in training.items()}
            log_join = volumes.log_potential({name: join(a[name], b[name]) for name in a})
            met = {name: meet(a[name], b[name]) for name in a}
            own, other, shared = (np.exp(volumes.log_potential(box) - log_join) for box in (a, b, met))
            block = abs(1 - shared + self.options.gamma * (2 * shared - (own + other)))
            if self.options.measure != "potential_join":
                block = block * np.exp(log_join - log_unit)
            return np.where(np.isneginf(log_join), 0, block)

        return measure
