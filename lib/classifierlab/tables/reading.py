"""Reads a user's own file into a DataFrame. What could mean two things gets a message, not a guess."""

import codecs
from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from .formats.arff import read_arff
from .formats.cells import Choices, convert
from .formats.delimited import find_separator, split_rows
from .formats.layout import HEAD, Header, find_header, name_columns, refuse_other_lines, rows_below
from .formats.workbook import read_sheet
from .options import Option, OptionError

MAX_BYTES = 500_000_000
LARGE_BYTES = 2_000_000  # from here on, the compiled reader repays the time that it takes to load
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
    """
    path = Path(path).expanduser()
    how = Choices(decimal, day_first, missing, [text] if isinstance(text, str) else text)
    try:
        _refuse_file(path)
        _refuse_options(decimal, separator, skip)
        codec = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else codecs.lookup(encoding).name
        if path.suffix.lower() == ".arff":
            if missing or skip or names or decimal or separator or day_first is not None:
                raise OptionError(
                    "An ARFF file declares its own layout: it takes only ",
                    Option("encoding"),
                    " and ",
                    Option("text"),
                    ".",
                )
            return _read_declared(path, codec, how)
        ask, skipped = skip is None or len(skip) > 0, set(() if skip is None else skip)
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            rows = read_sheet(path, sheet, skipped, decimal or ".")
            header = find_header(dict(islice(rows.items(), HEAD)), names, ask)
            cells = rows_below(header, rows)
        else:
            header, cells = _read_delimited(path, codec, separator, skipped, names, ask, how)
        if ask:
            refuse_other_lines(header, cells)
        columns = name_columns(header, cells)
        _refuse_unknown_columns(list(columns), how)
        return convert(columns, how)
    except UnicodeError as error:
        raise OptionError(f"Cannot read {path.name}. ", _encoding_advice(path, encoding)) from error
    except ValueError as error:
        raise OptionError(f"Cannot read {path.name}. ", error) from None


def _read_declared(path: Path, codec: str, how: Choices) -> pd.DataFrame:
    with path.open(encoding=codec) as file:
        table = read_arff(file)
    _refuse_unknown_columns(list(table), how)
    return table.astype({name: "str" for name in table if how.keeps_text(name)})


def _read_delimited(
    path: Path,
    codec: str,
    separator: str | None,
    skip: set[int],
    names: list[str] | None,
    ask: bool,
    how: Choices,
) -> tuple[Header, pd.DataFrame]:
    with path.open(encoding=codec) as file:
        if file.read(100).count("\0") > 20:
            raise UnicodeError("UTF-16 without its mark, or not text at all")
        file.seek(0)
        separator = separator or find_separator(file, skip)
        how.point_is_usual = separator == ","
        file.seek(0)
        rows = split_rows(file, separator, skip)
        head = dict(islice(rows, HEAD))
        header = find_header(head, names, ask)
        bytewise = (
            codec.startswith(("utf-8", "cp125", "iso8859")) and separator.isascii() and separator != " "
        )
        if path.stat().st_size > LARGE_BYTES and bytewise and max(head) > header.line:
            from .formats.large import read_large

            if (cells := read_large(path, codec, separator, header, head, skip, how)) is not None:
                return header, cells
        return header, rows_below(header, head | dict(rows))


def _refuse_file(path: Path) -> None:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}. Check its name and its folder.")
    if path.suffix.lower() in OTHER_FORMATS.split():
        raise ValueError(
            f"The formats are CSV, TSV, xlsx and ARFF, not {path.suffix}. Save it as one of them."
        )
    if (size := path.stat().st_size) > MAX_BYTES:
        raise ValueError(
            f"It takes {size / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. Keep fewer rows."
        )


def _refuse_options(decimal: str | None, separator: str | None, skip: Any) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";" or "\\t", not {separator!r}.')
    if isinstance(skip, int | str):
        raise ValueError(f"skip must be a list of line numbers, such as [1, 2], not {skip!r}.")


def _refuse_unknown_columns(names: list[str], how: Choices) -> None:
    asked = [*(() if isinstance(how.text, bool) else how.text)]
    asked += list(how.missing) if isinstance(how.missing, Mapping) else []
    if unknown := [name for name in asked if name not in names]:
        raise ValueError(f"It has no column {unknown[0]!r}. Its columns are {names[:50]}.")


def _encoding_advice(path: Path, encoding: str) -> OptionError:
    where = "It"
    try:
        path.read_bytes().decode(encoding)
    except UnicodeDecodeError as error:
        where = f"Line {len((error.object[: error.start] + b'.').splitlines())}"
    return OptionError(
        f'{where} is not {encoding} text. Save the file as "CSV UTF-8", or name its encoding: ',
        Option("encoding", "cp1252"),
        " (Windows in western Europe and the Americas), ",
        Option("encoding", "cp1250"),
        " (central Europe) or ",
        Option("encoding", "utf-16"),
        ' (Excel\'s "Unicode Text").',
    )
