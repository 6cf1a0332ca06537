"""From a user's DataFrame or array to a `Table`, and from a `Table` to plain numbers."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

from .columns import refuse_absent, refuse_other_width, refuse_unusable
from .table import Attribute, Table, recode

MAX_ONE_HOT_CELLS = 500_000_000  # 4 GB of floats


def encode(X: Any) -> Table:
    """Encode a DataFrame, array or list of rows. Text, Boolean and categorical columns are nominal."""
    if isinstance(X, Table):
        return X
    if sparse.issparse(X):
        raise TypeError("This method does not take a sparse matrix. Pass X.toarray() instead.")
    table = _encode_frame(X) if isinstance(X, pd.DataFrame) else _encode_array(X)
    if np.isinf(table.values).any():
        name = table.schema[np.isinf(table.values).any(axis=0).argmax()].name
        raise ValueError(f"Column {name!r} holds infinity (inf). Correct that value, or mark it as missing.")
    return table


def _encode_array(X: Any) -> Table:
    cells = np.asarray(X)
    if cells.ndim == 2 and cells.dtype.kind in "OUS":
        frame = pd.DataFrame(np.asarray(X, dtype=object)).add_prefix("x")
        return replace(_encode_frame(frame), named=False)
    if cells.ndim != 2 or cells.size == 0 or cells.dtype.kind not in "biuf":
        cells = check_array(cells, ensure_all_finite=False)  # says what is wrong with the shape or type
    return Table(cells.astype(np.float64, copy=False), numbered_columns(cells.shape[1]), named=False)


@lru_cache(maxsize=4)  # word counts have thousands of columns, and every fold asks for the same ones
def numbered_columns(n_columns: int) -> tuple[Attribute, ...]:
    """The schema of a matrix of numbers: x0, x1, ..."""
    return tuple(Attribute(f"x{j}") for j in range(n_columns))


def _encode_frame(frame: pd.DataFrame) -> Table:
    refuse_unusable(frame)
    if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes):
        return Table(frame.to_numpy(dtype=np.float64), tuple(map(Attribute, frame.columns.tolist())))
    columns, schema = np.empty(frame.shape[::-1]), []
    for j, (name, column) in enumerate(frame.items()):
        columns[j], attribute = _encode_column(name, column)
        schema.append(attribute)
    return Table(columns.T, tuple(schema))


def _encode_column(name: Any, column: pd.Series) -> tuple[np.ndarray, Attribute]:
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
        return column.to_numpy(dtype=np.float64, na_value=np.nan), Attribute(name)
    if kind == "boolean":
        return column.to_numpy(dtype=np.float64, na_value=np.nan), Attribute(name, (False, True), True)
    if kind == "categorical":
        codes, categories = column.array.codes, column.dtype.categories
    elif kind == "string":
        codes, categories = pd.factorize(np.asarray(column, dtype=object), sort=True)
    else:
        types = " and ".join(sorted({type(cell).__name__ for cell in column.dropna()}))
        raise TypeError(
            f"Column {name!r} holds cells of type {types}, but each column of the X argument must be all "
            "strings or all numbers. Convert the column, or leave it out."
        )
    attribute = Attribute(name, tuple(categories.tolist()), declared=kind == "categorical")
    return np.where(codes < 0, np.nan, codes), attribute


def encode_like(X: Any, schema: tuple[Attribute, ...], named: bool, owner: str) -> Table:
    """Encode new rows with the columns and codes of training. Named columns may come in any order."""
    if named and (isinstance(X, pd.DataFrame) or (isinstance(X, Table) and X.named)):
        X = _select(X, [attribute.name for attribute in schema], owner)
    table = encode(X)
    if table.schema == schema:
        return table
    refuse_other_width(len(table.schema), len(schema), owner)
    values = table.values.copy()
    for j, (given, wanted) in enumerate(zip(table.schema, schema)):
        if given.categories != wanted.categories:
            values[:, j] = _translate(values[:, j], given, wanted)
    return Table(values, schema, named)


def _select(X: Any, names: list, owner: str) -> Any:
    """These columns of a DataFrame or Table, in this order."""
    given = [attribute.name for attribute in X.schema] if isinstance(X, Table) else X.columns.tolist()
    if given == names:
        return X
    refuse_absent(names, given, owner)
    if isinstance(X, Table):
        places = [given.index(name) for name in names]
        return Table(X.values[:, places], tuple(X.schema[j] for j in places))
    return X[names]


def _translate(cells: np.ndarray, given: Attribute, wanted: Attribute) -> np.ndarray:
    """One column of new rows, in the codes that training gave to that column."""
    if np.isnan(cells).all():
        return cells
    if not wanted.nominal:
        if given.categories != (False, True):
            raise ValueError(f"Column {wanted.name!r} held numbers in training, but now holds categories.")
        return cells
    if not given.nominal:  # categories such as "1", "2" and "3" that have come as plain numbers
        codes, numbers = pd.factorize(cells)
        cells, given = np.where(codes < 0, np.nan, codes), Attribute(given.name, tuple(numbers.tolist()))
    return recode(cells, given, wanted)


def refuse_missing_numbers(table: Table, owner: str) -> None:
    """For learners that do arithmetic on every numeric cell."""
    if not np.isnan(table.values).any():
        return
    for attribute, count in zip(table.schema, np.isnan(table.values).sum(axis=0)):
        if count and not attribute.nominal:
            raise ValueError(
                f"Column {attribute.name!r} has {count} missing (NaN) of {len(table)} values, and {owner} "
                "needs every number. Drop those rows (lesson 01) or fill them in (lesson 07)."
            )


def _indicated_codes(attribute: Attribute) -> np.ndarray:
    """The categories that get a 0/1 column: all of them, except that a Boolean needs only its True."""
    categories = attribute.categories or ()
    is_boolean = categories == (False, True) and isinstance(categories[0], bool)
    return np.array([1]) if is_boolean else np.arange(len(categories))


def one_hot(table: Table) -> np.ndarray:
    """Numbers as they are, and a 0/1 column for each category. A missing or unseen category is all zeros."""
    if not any(attribute.nominal for attribute in table.schema):
        return table.values
    if len(table) * np.abs(table.n_categories).sum() > MAX_ONE_HOT_CELLS:
        widest = table.n_categories.argmax()
        raise ValueError(
            f"Column {table.schema[widest].name!r} has {table.n_categories[widest]:,} categories, too many "
            f"to give each a column in {len(table):,} rows. If it is an ID or free text, leave it out."
        )
    blocks = [
        cells[:, None] == _indicated_codes(attribute) if attribute.nominal else cells[:, None]
        for attribute, cells in zip(table.schema, table.values.T)
    ]
    return np.hstack(blocks, dtype=np.float64)


def sparse_one_hot(table: Table) -> sparse.csr_array:
    """The numbers of `one_hot` without its zeros, so that more categories take no more room."""
    blocks = []
    for attribute, cells in zip(table.schema, table.columns):
        if attribute.categories is None:
            blocks.append(sparse.csc_array(cells[:, None]))
        else:
            rows = np.flatnonzero(cells >= 0)
            ones = (np.ones(len(rows)), (rows, cells[rows].astype(np.intp)))
            block = sparse.csc_array(ones, shape=(len(table), len(attribute.categories)))
            blocks.append(block[:, _indicated_codes(attribute)])
    return sparse.hstack(blocks, format="csr")


def one_hot_names(schema: tuple[Attribute, ...]) -> list[str]:
    """A name for each column of `one_hot`, such as `odor=almond`."""
    names = []
    for attribute in schema:
        if attribute.categories is None:
            names.append(str(attribute.name))
        else:
            names += [f"{attribute.name}={attribute.categories[c]}" for c in _indicated_codes(attribute)]
    return names
