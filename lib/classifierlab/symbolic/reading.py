"""Reads a symbolic table from a file in any of the three formats."""

from pathlib import Path
from typing import Any

import pandas as pd

from ..tables.reading import reading
from .formats.plain import read_plain
from .formats.rsda import is_rsda, read_rsda
from .formats.sodas import read_sodas

MAX_BYTES = 200_000_000


def read_table(path: str | Path, **options: Any) -> pd.DataFrame:
    """Read SODAS XML, RSDA's CSV, or the plain layout (CSV, TSV or xlsx). Object names become the index.

    The plain layout takes the options of `classifierlab.read_table`. RSDA's takes `separator`, `decimal`,
    `encoding`, `missing` and `skip`. Try it without options: a message names any that the file needs.
    """
    path, encoding = Path(path).expanduser(), options.get("encoding", "utf-8")
    with reading(path, encoding, MAX_BYTES):
        if path.suffix.lower() != ".xml":
            return read_rsda(path, **options) if is_rsda(path, encoding) else read_plain(path, **options)
        if options:
            raise ValueError("An XML file declares its own layout and encoding, so it takes no options.")
        return read_sodas(path)
