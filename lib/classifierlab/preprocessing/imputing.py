"""Filling in missing values with a typical value: that of the whole column, or of the most similar rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..neighbours.knn import KNN
from ..parameters import require_choice, require_count
from ..tables.table import Table
from .columns import known_values
from .frames import FrameTransformer
from .scaling import centres_and_spreads


def mode(x: np.ndarray) -> float:
    """The commonest value; of several, the least."""
    values, counts = np.unique(x, return_counts=True)
    return values[counts.argmax()]


def neighbours_value(values: np.ndarray, nominal: bool) -> np.ndarray:
    """For each row of `values[row, neighbour]`, the mean; or the commonest category, the nearer in a tie."""
    if not nominal:
        return values.mean(axis=1)
    votes = (values[:, :, None] == values[:, None, :]).sum(axis=2)
    return values[np.arange(len(values)), votes.argmax(axis=1)]


TYPICAL: dict[str, Callable] = {"mean": np.mean, "median": np.median, "mode": mode, "knn": np.mean}


class Imputer(FrameTransformer):
    """Fill in missing values. A column that is all missing in training is dropped, and named in `dropped_`.

    Parameters
    ----------
    strategy : "mean", "median" or "mode" for numbers; a nominal column gets its mode with all three.
        "knn" asks the training rows that have the value and are nearest in the other columns, as z-scores.
    n_neighbors : how many rows "knn" asks.
    columns : the columns to fill, and to find neighbours by; all unless given.
    """

    _kinds = ("numeric", "nominal")

    def __init__(self, strategy: str = "mean", n_neighbors: int = 5, columns: Any = None) -> None:
        self.strategy = strategy
        self.n_neighbors = n_neighbors
        self.columns = columns

    def _learn(self, table: Table, frame: pd.DataFrame, y: Any) -> list:
        require_choice("strategy", self.strategy, TYPICAL)
        require_count("n_neighbors", self.n_neighbors)
        empty = np.isnan(table.values).all(axis=0)
        self.dropped_ = [name for name, is_empty in zip(self.columns_, empty) if is_empty]
        if empty.all():
            raise ValueError(
                f"The columns {self.dropped_} hold no values, so there is nothing to fill them from."
            )
        table = _only(table, ~empty)
        self.schema_, self.columns_ = table.schema, [attribute.name for attribute in table.schema]
        rules = [mode if attribute.nominal else TYPICAL[self.strategy] for attribute in table.schema]
        self._typical = np.array([rule(x) for rule, x in zip(rules, known_values(table.values))])
        if self.strategy == "knn":
            self._training = replace(table, values=table.values.copy())
            _, deviations = centres_and_spreads(table.values, "z_score")
            self._spread = np.where([attribute.nominal for attribute in table.schema], 1, deviations)
        return self.columns_

    def _apply(self, table: Table, frame: pd.DataFrame) -> Any:
        missing = np.isnan(table.values)
        incomplete = np.flatnonzero(missing.any(axis=0)).tolist()
        values = np.where(missing, self._typical, table.values)
        if self.strategy == "knn" and len(table.schema) > 1:
            for j in incomplete:
                values[missing[:, j], j] = self._ask_neighbours(table, missing[:, j], j)
        if all(dtype == np.float64 for dtype in frame.dtypes) and not any(a.nominal for a in table.schema):
            return values
        filled = frame[self.columns_]  # complete columns keep their types, and codes turn back into labels
        for j in incomplete:
            attribute, column = table.schema[j], values[:, j]
            if attribute.nominal:
                labels = np.array(attribute.categories, dtype=object)[column[missing[:, j]].astype(int)]
                column = _with_labels(frame[attribute.name], missing[:, j], labels)
            filled[attribute.name] = column
        return filled

    def _ask_neighbours(self, table: Table, rows: np.ndarray, j: int) -> np.ndarray:
        """Column j for these rows, from the nearest training rows that have a value there: the donors."""
        donors = ~np.isnan(self._training.values[:, j])
        knn = KNN(min(self.n_neighbors, int(donors.sum())))
        knn.fit(self._other_columns(self._training, donors, j), np.zeros(donors.sum(), dtype=int))
        _, nearest = knn.kneighbors(self._other_columns(table, rows, j))
        return neighbours_value(self._training.values[donors, j][nearest], table.schema[j].nominal)

    def _other_columns(self, table: Table, rows: np.ndarray, j: int) -> Table:
        """These rows without column j, scaled, and with the typical value wherever another is missing."""
        values = np.where(np.isnan(table.values[rows]), self._typical, table.values[rows]) / self._spread
        return _only(Table(values, table.schema), np.arange(len(table.schema)) != j)


def _only(table: Table, keep: np.ndarray) -> Table:
    schema = tuple(attribute for attribute, kept in zip(table.schema, keep) if kept)
    return table if keep.all() else Table(table.values[:, keep], schema)


def _with_labels(column: pd.Series, missing: np.ndarray, labels: np.ndarray) -> Any:
    """The column with these labels where it was missing. It keeps any declared categories."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.add_categories([c for c in pd.unique(labels) if c not in column.cat.categories])
    elif not isinstance(column.dtype, pd.StringDtype | pd.BooleanDtype):
        column = column.astype(object)
    cells = column.array.copy()
    cells[missing] = labels
    return pd.Series(cells, index=column.index).infer_objects()
