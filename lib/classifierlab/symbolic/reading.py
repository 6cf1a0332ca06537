"""Reads a symbolic table from a file in any of the three formats."""

from pathlib import Path
from typing import Any

import pandas as pd

from ..tables.reading import existing_file
from .formats.plain import read_plain
from .formats.rsda import is_rsda, read_rsda
from .formats.sodas import read_sodas

MAX_BYTES = 200_000_000


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read SODAS XML, RSDA's CSV, or the plain layout (CSV, TSV or xlsx). Object names become the index.

    The plain layout takes the options of `classifierlab.read_table`. RSDA's takes `separator`, `decimal`,
    `encoding`, `missing` and `skip`. Try it without options: a message names any that the file needs.
    """
    path = existing_file(path)
    prefix = f"Cannot read {path.name}. "
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"It is over the limit of {MAX_BYTES / 1e6:.0f} MB. Keep fewer objects.")
        if path.suffix.lower() == ".xml":
            if options:
                raise ValueError("An XML file declares its own layout and encoding, so it takes no options.")
            return read_sodas(path)
        reader: Any = read_rsda if is_rsda(path, options.get("encoding", "utf-8")) else read_plain
        return reader(path, **options)
    except UnicodeError:
        advice = 'Save it as "CSV UTF-8", or name its encoding, as in encoding="cp1252".'
        raise ValueError(f"{prefix}It is not {options.get('encoding', 'utf-8')} text. {advice}") from None
    except ValueError as error:
        raise ValueError(prefix + str(error).removeprefix(prefix)) from None
