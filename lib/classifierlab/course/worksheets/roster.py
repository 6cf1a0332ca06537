"""The students' names, from a class list."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from ...tables.reading import read_table
from .sheet import folded

MAX_STUDENTS, MAX_NAME = 2000, 120
WHOLE = ["fullname", "studentname", "name", "names", "student", "students"]
FIRST = ["firstname", "givenname", "forename", "first"]
LAST = ["lastname", "surname", "familyname", "last"]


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


def read_roster(path: Path, columns: list[str]) -> list[str]:
    """The names in a table, or in a bare list with one to a line."""
    try:
        table = read_table(path, text=True).fillna("")
    except ValueError as error:
        advice = "This command has no such options: correct the file, or save the names alone, one to a line."
        raise ValueError(f"{error} {advice}" if "=" in str(error) else error) from None
    if table.shape[1] == 1 and not columns:  # then what was taken for a heading may be the first student
        lines = [line for line in [table.columns[0], *table.iloc[:, 0]] if _letters(line)]
        headings = [i for i, line in enumerate(lines[:5]) if _letters(line) in WHOLE + FIRST + LAST]
        return lines[headings[-1] + 1 :] if headings else lines
    names = [" ".join(cells).strip() for cells in table[_name_columns(table, columns)].to_numpy()]
    start = next((i + 1 for i, name in enumerate(names[:3]) if folded(name) == "points possible"), 0)
    if "" in names[start:]:  # Canvas puts rows that are not students above them, down to "Points Possible"
        row = ", ".join(filter(None, table.iloc[names.index("", start)]))
        raise ValueError(f"A row of the class list has no name: {row[:80]!r}. Fill it in, or delete the row.")
    return names[start:]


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
