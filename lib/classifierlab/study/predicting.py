"""A tuned model's answers for a file of new rows."""

from pathlib import Path
from typing import Any

import pandas as pd

from ..tables.spellings import folded
from ..writing import Output, as_text
from .columns import ID_LIKE, as_attribute_like
from .data import GROUPS
from .reading import read
from .target import find_column
from .tuning import Tuned

PREDICTIONS = "predictions.csv"


def predict_file(tuned: Tuned, path: str | Path, **options: Any) -> pd.DataFrame:
    """For each row of the file, in order: its number, its IDs and its predicted class.

    The file needs the columns that the model learned from. `options` are those of `read_table`.
    """
    X, left_out, ticks = tuned.data.X, tuned.data.left_out, tuned.data.ticks
    header = read(path, (), **options | {"text": True})
    try:
        found = {name: find_column(header, name) for name in X}
    except ValueError as error:
        raise ValueError(f"{Path(path).name} lacks a column that the model needs. {error}") from None
    numeric = [found[name] for name in X if X[name].dtype.kind == "f"]
    table = read(path, (), **options | {"text": [name for name in header if name not in numeric]})
    new = pd.DataFrame({name: as_attribute_like(table[found[name]], X[name], ticks.get(name)) for name in X})
    id_names = {folded(str(name)) for name, reason in left_out.items() if reason in (ID_LIKE, GROUPS)}
    ids = [name for name in table if folded(name) in id_names]
    answers = table[ids].assign(**{f"predicted {tuned.data.y.name}": tuned.model.predict(new)})
    return answers.set_axis(pd.RangeIndex(1, len(table) + 1, name="row"))


def write_predictions(predictions: pd.DataFrame, folder: str | Path) -> list[Path]:
    """Write predictions.csv. Returns it, after the copy of an earlier one that the user changed."""

    def safe(cell: Any) -> Any:
        return as_text(cell) if isinstance(cell, str) and not cell.removeprefix("-").isdecimal() else cell

    text = predictions.map(safe).rename(columns=safe).to_csv(lineterminator="\n")
    output = Output(Path(folder), "predictions", label=".earlier")
    kept = output.write({PREDICTIONS: text.encode("utf-8-sig")})  # the mark tells Excel the encoding
    return [each.copy for each in kept] + [output.folder / PREDICTIONS]
