"""Reading a file for a study, in which a column that will be left out need not be understood."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import pandas as pd

from ..tables.options import OptionError
from ..tables.reading import read_table
from .columns import FREE_TEXT, ID_LIKE, as_key, names_individuals, reason_to_leave_out


def read(path: str | Path, unused: Collection[str] = (), **options: Any) -> pd.DataFrame:
    """`read_table`, with no question about IDs, free text, the order of dates, or the `unused` columns."""
    text = options.pop("text", ())
    if text is not True:
        text = [*([text] if isinstance(text, str) else text or ()), *unused]
    try:
        return read_table(path, text=text, **options)
    except OptionError as error:
        if options.get("day_first") is None and any(option.name == "day_first" for option in error.options):
            return read(path, (), text=text, **options | {"day_first": True})  # dates are left out either way
        doubted = [name for option in error.options if option.name == "text" for name in option.value]
        as_written = read_table(path, text=True, **options) if doubted else pd.DataFrame()
        if not (harmless := [name for name in doubted if _will_be_left_out(as_written[name])]):
            raise
    return read(path, harmless, text=text, **options)


def _will_be_left_out(cells: pd.Series) -> bool:
    """A measurement with a stray word in it is mostly unique too, but it must not be lost as an ID."""
    reason = reason_to_leave_out(cells)
    if reason == FREE_TEXT or names_individuals(as_key(cells)):
        return True
    codes = cells.str.match(r"[^\W\d].*\d", na=False).mean() >= 0.1  # such as "PC 17599"
    numbers = pd.to_numeric(cells, errors="coerce")
    return reason == ID_LIKE and (codes or reason_to_leave_out(numbers) == ID_LIKE)
