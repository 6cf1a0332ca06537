"""The students' names, from a class list."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from ...tables.options import OptionError
from ...tables.reading import read_table
from ..grading.sheets import MAX_BYTES, read_sheet
from .sheet import folded

MAX_STUDENTS, MAX_NAME = 2000, 120
WHOLE = ["fullname", "studentname", "name", "names", "student", "students"]
FIRST = ["firstname", "givenname", "forename", "first"]
LAST = ["lastname", "surname", "familyname", "last"]
_SUFFIX = re.compile(r",\s*(jr|sr|junior|senior|ii|iii|iv|esq|ph\.?d|m\.?d)\b\.?", re.IGNORECASE)


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading))


def _headed(table: pd.DataFrame, headings: list[str]) -> list[str]:
    """The column with the earliest of these headings, as a list of one or of none."""
    return [column for wanted in headings for column in table if _letters(column) == _letters(wanted)][:1]


def _name_columns(table: pd.DataFrame, asked: list[str]) -> list[str]:
    known = f"Its columns are: {', '.join(table.columns[:30])}."
    if unknown := [heading for heading in asked if not _headed(table, [heading])]:
        raise ValueError(f"The class list has no column {unknown[0]!r}. {known}")
    if asked:
        return [_headed(table, [heading])[0] for heading in asked]
    first, last = _headed(table, [*FIRST, "name"]), _headed(table, [*LAST, "name"])
    if columns := first + last if first and last and first != last else _headed(table, WHOLE):
        return columns
    raise ValueError(
        f"It is not clear where the class list has its names. {known} Choose with --columns. If those are "
        'a student\'s details, add a first line of headings, such as "Surname, First name".'
    )


def _is_heading(text: str) -> bool:
    return _letters(text) in WHOLE + FIRST + LAST


def _below_heading(lines: list[str]) -> list[str]:
    names = [line for line in lines if _letters(line)]
    headings = [index for index, line in enumerate(names[:5]) if _is_heading(line)]
    return names[headings[-1] + 1 :] if headings else names


def _header_line(lines: list[str]) -> int | None:
    """The number of the first line with several headings, of which one is for names."""
    rows = (re.split(r"[,;|\t]", line.strip().strip(",;")) for line in lines[:20])
    headers = (number for number, row in enumerate(rows, 1) if len(row) > 1 and any(map(_is_heading, row)))
    return next(headers, None)


def _bare_list(lines: list[str]) -> list[str] | None:
    """The names, if there is one to a line. A name may hold a comma: a table is known by its headings."""
    if _header_line(lines) or not _letters("".join(lines[:100])):
        return None
    lines = [re.sub(r'^"([^"]*)"$', r"\1", line.strip().strip(",;").strip()) for line in lines]
    names = _below_heading(lines)
    divided = [name for name in names if "," in _SUFFIX.sub("", name)]
    is_headed = any(map(_is_heading, lines[:20]))
    if any(re.search(r"[;|\t]|,.*[\d@]|\d,", name) for name in names):  # separators, IDs or addresses
        return None
    return names if is_headed or len(divided) < len(names) else None


def _lines(path: Path) -> list[str]:
    """The lines of a text file. Any other has none, and is left for `read_table` to read or to refuse."""
    if path.suffix.lower() not in ("", ".txt", ".csv", ".tsv") or not path.is_file():
        return []
    try:
        text = path.read_text(encoding="utf-8-sig") if path.stat().st_size <= MAX_BYTES else ""
    except UnicodeError:
        return []
    return [] if "\0" in text else text.split("\n")


def _table(path: Path, lines: list[str]) -> pd.DataFrame:
    if any(re.match(r'(.*[,;\t|])?[\s"]*points possible\b', line, re.IGNORECASE) for line in lines[:20]):
        # The rows below Canvas's header can look like a second one, so it is read as `grade` reads it.
        expected = "A Canvas export needs its header, with the column Student."
        sheet = read_sheet(path, lambda names: len(names) > 1 and any(map(_is_heading, names)), expected)
        return pd.DataFrame(list(sheet.rows.values()), columns=sheet.header)
    try:
        above = range(1, _header_line(lines) or 1)
        return read_table(path, text=True, skip=above or None).fillna("")
    except OptionError as error:
        advice = (
            'This command has no such options: correct the file, or list one name to a line below "Name".'
        )
        raise ValueError(f"{error} {advice}" if error.options else error) from None


def _without_canvas_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Canvas has rows of settings down to "Points Possible", and a test student for instructors to use."""
    above = ["pointspossible" in map(_letters, cells) for cells in table.to_numpy()[:5]]
    if not any(above):
        return table
    table = table.iloc[above.index(True) + 1 :]
    for column in _headed(table, ["ID"]):  # a total or a remark has none
        table = table.loc[table[column].str.strip() != ""]
    names = table.loc[:, [_is_heading(column) for column in table.columns]].to_numpy()
    return table.loc[[_letters("".join(cells)) not in ("studenttest", "teststudent") for cells in names]]


def read_roster(path: Path, columns: list[str]) -> list[str]:
    """The names in a table, or in a bare list with one to a line."""
    lines = _lines(path := path.expanduser())
    if not columns and (names := _bare_list(lines)) is not None:
        return names
    table = _without_canvas_rows(_table(path, lines))
    if table.shape[1] == 1 and not columns:  # then what was taken for a heading may be the first student
        return _below_heading([table.columns[0], *table.iloc[:, 0]])
    names = [" ".join(cells).strip() for cells in table[_name_columns(table, columns)].to_numpy()]
    if "" in names:
        row = ", ".join(filter(None, table.iloc[names.index("")]))
        raise ValueError(f"A row of the class list has no name: {row[:80]!r}. Fill it in, or delete the row.")
    return names


def refuse_class_size(size: int) -> None:
    if not 1 <= size <= MAX_STUDENTS:
        raise ValueError(f"The class has {size:,} students, and needs from 1 to {MAX_STUDENTS:,}.")


def checked_names(names: list[str]) -> list[str]:
    """The names, tidied. Two students with one name would get the same problems, so that is refused."""
    refuse_class_size(len(names))
    names = [" ".join(name.split()) for name in names]
    counts = Counter(map(folded, names))
    for name in names:
        if not 1 <= len(name) <= MAX_NAME:
            raise ValueError(f"A name needs from 1 to {MAX_NAME} characters; {name[:40]!r} has {len(name)}.")
        if counts[folded(name)] > 1:
            raise ValueError(
                f"{counts[folded(name)]} students are called {name!r}, and would get the same problems. Add "
                "an initial to one, or join a column of IDs to all the names, as in --columns Name ID."
            )
    return names
