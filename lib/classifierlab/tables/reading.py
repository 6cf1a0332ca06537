"""Reads a user's own file into a DataFrame. What could mean two things gets a message, not a guess."""

import codecs
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from .formats.arff import read_arff
from .formats.cells import Choices, convert
from .formats.delimited import read_delimited
from .formats.layout import name_columns, refuse_other_lines
from .formats.workbook import read_sheet
from .options import OptionError, advice

MAX_BYTES = 500_000_000
OTHER_FORMATS = ".xls .xlsb .ods .numbers .zip .gz .json .xml .html .parquet .pdf .docx .sav .ipynb"


def read_table(
    path: str | Path,
    *,
    text: Collection[str] | bool = False,
    missing: Collection[Any] | Mapping[str, Collection[Any]] = (),
    skip: Collection[int] | None = None,
    names: list[str] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    separator: str | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    merge_spellings: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or ARFF file. Try it without options: a message names any that the file needs.

    Parameters
    ----------
    text : columns to keep as written, or True for all. Only their empty cells are missing.
    missing : more ways in which the file says "missing", as a list, or as a list for each column name.
    skip : line numbers to leave out, counted from 1. `[]` says that the file has no title, totals or note.
    names : the column names, for a file without a header.
    decimal : the decimal mark, "." or ",".
    day_first : whether 01/02/2024 is the first of February.
    separator : the character between cells.
    encoding : that of a text file, such as "cp1252" or "utf-16".
    sheet : the name of a sheet in a workbook.
    merge_spellings : read `Year 1` and `year 1` as one category, spelled as most rows spell it.
    """
    path, how = Path(path).expanduser(), Choices(decimal, day_first, missing, text, merge_spellings, names)
    with reading(path, encoding, MAX_BYTES):
        _refuse_options(decimal, separator, skip)
        suffix = path.suffix.lower()
        if suffix in OTHER_FORMATS.split():
            raise ValueError(
                f"The formats are CSV, TSV, xlsx and ARFF, not {suffix}. Save it as one of them."
            )
        if suffix == ".arff":
            if missing or skip or names or decimal or separator or day_first is not None:
                raise advice(
                    "An ARFF file declares its own layout: it takes only {encoding=...} and {text=...}."
                )
            table = read_arff(text_of(path, encoding).split("\n"), how)
            how.refuse_unknown_columns(list(table))
            return table
        if skip is not None:
            how.skip, how.ask = set(skip), len(skip) > 0
        if suffix in (".xlsx", ".xlsm"):
            header, cells = read_sheet(path, sheet, how)
        else:
            header, cells = read_delimited(text_of(path, encoding).encode(), separator, how)
        if how.ask:
            refuse_other_lines(header, cells)
        columns = name_columns(header, cells, how)
        how.refuse_unknown_columns(list(columns))
        return convert(columns, how)


@contextmanager
def reading(path: Path, encoding: str, max_bytes: int) -> Iterator[None]:
    """Check that the file is there and not too large, and put its name before any refusal."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check its name and its folder.")
    prefix = f"Cannot read {path.name}. "
    try:
        if (size := path.stat().st_size) > max_bytes:
            raise ValueError(
                f"It takes {size / 1e6:,.0f} MB, and the limit is {max_bytes / 1e6:,.0f} MB. Keep fewer rows."
            )
        yield
    except UnicodeError as error:
        raise OptionError(prefix, _encoding_advice(path, encoding)) from error
    except ValueError as error:
        raise OptionError("" if str(error).startswith(prefix) else prefix, error) from None


def text_of(path: Path, encoding: str) -> str:
    text = path.read_text(encoding="utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding)
    if text[:100].count("\0") > 20:
        raise UnicodeError("UTF-16 without its mark, or not text at all")
    return text.replace("\0", "")


def _refuse_options(decimal: str | None, separator: str | None, skip: Any) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";" or "\\t", not {separator!r}.')
    if isinstance(skip, int | str):
        raise ValueError(f"skip must be a list of line numbers, such as [1, 2], not {skip!r}.")


def _encoding_advice(path: Path, encoding: str) -> OptionError:
    where = "It"
    try:
        path.read_bytes().decode(encoding)
    except UnicodeDecodeError as error:
        where = f"Line {len((error.object[: error.start] + b'.').splitlines())}"
    return OptionError(
        f'{where} is not {encoding} text. Save the file as "CSV UTF-8", or name its encoding: ',
        advice("{encoding='cp1252'} (Windows in western Europe and the Americas), "),
        advice("{encoding='cp1250'} (central Europe) or {encoding='utf-16'} (Excel's \"Unicode Text\")."),
    )
