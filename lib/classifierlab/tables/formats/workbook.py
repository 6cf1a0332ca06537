"""Takes the cells of one sheet from an Excel workbook, as the text that a CSV file would hold."""

import warnings
import zipfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from ..options import OptionError, advice
from .cells import Choices
from .layout import HEAD, Header, Rows, extent, find_header, refuse_ragged

MAX_UNPACKED_BYTES = 500_000_000
MAX_CELLS = 20_000_000


def read_sheet(path: Path, sheet: str | None, how: Choices) -> tuple[Header, pd.DataFrame]:
    """The header of `sheet`, or of the only visible sheet with a table, and the cells under it by line."""
    rows, unsaved = _read_rows(path, sheet, how)
    width = max(map(len, rows.values()), default=0)
    _refuse_too_many(width * len(rows))
    rows = {line: cells + [""] * (width - len(cells)) for line, cells in rows.items()}
    header = find_header(dict(islice(rows.items(), HEAD)), how)
    for cell in unsaved:
        name = dict(enumerate(header.names, start=1)).get(cell.column, "")
        in_body = cell.row > header.line and cell.row in rows and cell.column <= width
        if not (in_body and how.names_as_text(name)):
            raise OptionError(
                f"Cell {cell.coordinate} holds a formula whose result was never saved. ",
                advice(
                    "Open the workbook in a spreadsheet program and save it, or pass {skip}.", skip=[cell.row]
                ),
            )
        rows[cell.row][cell.column - 1] = str(cell.value)
    body = {line: cells for line, cells in rows.items() if line > header.line}
    refuse_ragged(header, body)
    cells = pd.DataFrame(list(body.values()), index=list(body), columns=range(width), dtype=object)
    return header, cells.iloc[:, : len(header.names)]


def _read_rows(path: Path, sheet: str | None, how: Choices) -> tuple[Rows, list[Any]]:
    """The rows, in which a formula gives its saved result, and the cells of formulas that have none."""
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise ValueError(
                f"It unpacks to {unpacked / 1e6:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED_BYTES / 1e6:,.0f} MB. Save the sheet as CSV, or keep fewer rows."
            )
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about styles, not values
            return _saved_values(path, sheet, how)
    except (zipfile.BadZipFile, KeyError, SyntaxError, OSError, EOFError) as error:
        if isinstance(error, PermissionError):
            raise
        raise ValueError(
            "This is not an xlsx workbook, or it is damaged or has a password. Save it again as xlsx or CSV."
        ) from error


def _open(path: Path, results: bool) -> Any:
    from openpyxl import load_workbook  # slow to import, and most files are not workbooks

    return closing(load_workbook(path, read_only=True, data_only=results, keep_links=False))


def _saved_values(path: Path, name: str | None, how: Choices) -> tuple[Rows, list[Any]]:
    rows, n_cells, blanks = {}, 0, set()
    with _open(path, results=True) as book:
        sheet = _choose_sheet(book.worksheets, name)
        for line, row in enumerate(sheet.iter_rows(), start=1):
            _refuse_too_many(n_cells := n_cells + max(1, len(row)))
            cells = [_as_text(cell.value, how.decimal or ".") for cell in row]
            if line not in how.skip:
                blanks |= {
                    c.coordinate for c in row if c.value is None and c.data_type == "n" and hasattr(c, "row")
                }
                if size := extent(cells):
                    rows[line] = cells[:size]
    return rows, _unsaved_formulas(path, sheet.title, blanks) if blanks else []


def _choose_sheet(sheets: list[Any], name: str | None) -> Any:
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs record the wrong size
    if name is None:
        visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
        found = [s for s in visible if _fills(s, 2)] or [s for s in visible if _fills(s, 1)] or sheets[:1]
    else:
        found = [sheet for sheet in sheets if sheet.title.strip().lower() == str(name).strip().lower()]
    if len(found) != 1:
        titles = [sheet.title for sheet in found or sheets]
        raise OptionError(
            f"It has the sheets {titles}. ", advice("Choose one, as in {sheet}.", sheet=titles[0])
        )
    return found[0]


def _fills(sheet: Any, columns: int) -> bool:
    """Whether a row near the top has this many values. A sheet of notes has one to a row."""
    return any(len(row) - row.count(None) >= columns for row in islice(sheet.values, HEAD))


def _unsaved_formulas(path: Path, name: str, blanks: set[str]) -> list[Any]:
    """A program that writes formulas without working them out leaves cells that only look empty."""
    with _open(path, results=False) as book:
        rows = _choose_sheet(book.worksheets, name).iter_rows()
        return [cell for row in rows for cell in row if cell.data_type == "f" and cell.coordinate in blanks]


def _refuse_too_many(n_cells: int) -> None:
    if n_cells > MAX_CELLS:
        raise ValueError(f"The sheet spans more than the limit of {MAX_CELLS:,} cells. Save it as CSV.")


def _as_text(value: Any, decimal: str) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0").replace(".", decimal)
    if isinstance(value, bool):
        return str(value).upper()
    if value is None or isinstance(value, str):
        return value or ""
    return str(value).removesuffix(" 00:00:00")
