"""Decides what a column of text holds (numbers, dates, Booleans or words), and which cells are missing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..options import Option, OptionError
from .dates import YEAR_LAST, find_day_first, is_date, to_dates
from .layout import plain_characters
from .numbers import EITHER_WAY, is_code, is_number, marks_shown, split_unit, to_number

ALWAYS_MISSING = {"?", "NA", "N/A", "n/a", "#N/A", "NaN"}
ANY_MISSING = ALWAYS_MISSING | {"na", "nan", "NULL", "null", "<NA>", "NaT", "#NV"}  # among numbers or dates
EXCEL_ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
TRUE = {"true", "wahr", "vrai", "verdadero", "vero", "prawda", "igaz"}  # as Excel writes it, by language
FALSE = {"false", "falsch", "faux", "falso", "fałsz", "hamis"}
ABBREVIATION = re.compile(r"(?!YES|NO)[A-Z]{2,3}|EMEA|APAC|LATAM|Europe|Asia")
PLACE = re.compile(r"country|region|continent", re.IGNORECASE)
SAMPLE = 1000
MOST_CATEGORIES = 50  # a column with more values is taken for names or free text


@dataclass
class Choices:
    """What the caller has settled, and what the file shows about its decimal mark."""

    decimal: str | None
    day_first: bool | None
    missing: Collection[Any] | Mapping[str, Collection[Any]]
    text: Collection[str] | bool
    point_is_usual: bool = True  # as in a workbook, or a file that has commas between its cells
    marks_seen: set[str] = field(default_factory=set)

    def keeps_text(self, name: str) -> bool:
        return self.text if isinstance(self.text, bool) else name in self.text

    def missing_in(self, name: str) -> set[str]:
        markers = self.missing.get(name, ()) if isinstance(self.missing, Mapping) else self.missing
        return {str(marker) for marker in ([markers] if isinstance(markers, str | int | float) else markers)}

    def plain_mark(self, name: str, sample: Sequence[str]) -> str | None:
        """The decimal mark of a sample of plain numbers, "" if they are whole, and None if in any doubt."""
        texts = {cell.strip() for cell in sample} - ALWAYS_MISSING - {""}
        if not name or self.keeps_text(name) or any(map(is_number, self.missing_in(name))):
            return None
        if not all(re.fullmatch(r"[+-]?\d*[.,]?\d+([eE][+-]?\d+)?", text) for text in texts):
            return None
        marks = {mark for text in texts for mark in ".," if mark in text}
        if not marks:
            return self.decimal or ""
        settled = {self.decimal} if self.decimal else set(marks_shown(texts))
        return marks.pop() if len(marks) == 1 and marks == (settled or {"." * self.point_is_usual}) else None


class Column:
    """A column of text as a list of `texts`, and for each row a position in that list; -1 if missing."""

    def __init__(self, name: str, cells: pd.Series) -> None:
        self.name, self.lines = name, cells.index
        if isinstance(cells.dtype, pd.CategoricalDtype):
            self.codes, written = cells.array.codes, cells.cat.categories
        elif len(cells) > SAMPLE and cells.iloc[:SAMPLE].is_unique:  # no repeats to save work on
            self.codes, written = np.arange(len(cells)), cells
        else:
            self.codes, written = pd.factorize(cells.to_numpy())
        self.texts = list(map(str.strip, written.tolist()))
        if not "".join(self.texts).isascii():
            self.texts = list(map(plain_characters, self.texts))

    def mark_missing(self, markers: set[str]) -> None:
        if any(marker in self.texts for marker in markers):
            kept = np.array([text not in markers for text in self.texts] + [False])
            self.codes = np.where(kept, np.cumsum(kept) - 1, -1).astype(self.codes.dtype)[self.codes]
            self.texts = [text for text in self.texts if text not in markers]

    def mostly(self, test: Callable[[str], Any]) -> bool:
        """Whether at least half of the values pass the test, judged on rows from all over the column."""
        sample = self.codes[:: 1 + len(self.codes) // SAMPLE].tolist()
        votes = Counter(self.texts[code] for code in sample if code >= 0)
        for marker in ANY_MISSING:
            del votes[marker]
        if votes.total() < 100 and len(sample) < len(self.codes):  # a long column that is mostly gaps
            known = self.codes[self.codes >= 0].tolist()
            votes = Counter(text for code in known if (text := self.texts[code]) not in ANY_MISSING)
        return 2 * sum(n for text, n in votes.items() if test(text)) >= max(1, votes.total())

    def spread(self, values: Any) -> Any:
        """From one value for each text to one for each row."""
        return pd.api.extensions.take(values, self.codes, allow_fill=True)

    def where(self, text: str) -> str:
        line = self.lines[(self.codes == self.texts.index(text)).argmax()]
        return f"Column {self.name!r} has {text[:40]!r} on line {line}"

    def refuse_strays(self, strays: list[str], reason: str) -> None:
        if strays := list(dict.fromkeys(strays))[:5]:
            raise OptionError(
                f"{self.where(strays[0])}, {reason}. Correct it, or pass ",
                Option("missing", strays),
                " to read it as missing, ",
                Option("text", [self.name]),
                " to keep the column as text, or ",
                Option("skip", [...]),
                " to drop the line.",
            )


def convert(cells: dict[str, pd.Series], how: Choices) -> pd.DataFrame:
    """Give each column its type. One message lists every column that needs a decision."""
    columns = {name: Column(name, c) for name, c in cells.items() if c.dtype.kind not in "if"}
    numeric = set()
    for name, column in columns.items():
        column.mark_missing({""} | how.missing_in(name))
        if not how.keeps_text(name) and column.mostly(is_number):
            numeric.add(name)
            how.marks_seen.update(marks_shown(column.texts[:SAMPLE]))
    table, problems = {name: c.array for name, c in cells.items()}, []
    for name, column in columns.items():
        try:
            table[name] = _numbers(column, how) if name in numeric else _other_values(column, how)
        except ValueError as problem:
            problems.append(problem)
    if problems:
        message = OptionError(problems[0])
        for other in problems[1:10]:
            message = OptionError(message, "\n", other)
        if len(problems) > 10:
            message = OptionError(message, f"\n{len(problems) - 10} more columns need a decision.")
        raise message
    return pd.DataFrame(table, copy=False)


def _other_values(column: Column, how: Choices) -> Any:
    if not how.keeps_text(column.name):
        special = (EXCEL_ERRORS | ALWAYS_MISSING).intersection(column.texts)
        column.refuse_strays(sorted(special & EXCEL_ERRORS), "a formula's error")
        if column.mostly(is_date):
            return _dates(column, how.day_first)
        if "NA" in special:
            _refuse_doubtful_na(column)
        column.mark_missing(special)
        if not column.texts:
            return np.full(len(column.codes), np.nan)
        if all(text.lower() in TRUE or text.lower() in FALSE for text in column.texts):
            truth = column.spread(pd.array([text.lower() in TRUE for text in column.texts], dtype="boolean"))
            return truth if truth.isna().any() else truth.to_numpy(dtype=bool)
        if len(column.texts) <= MOST_CATEGORIES:
            _refuse_two_spellings(column)
    return column.spread(pd.array(column.texts, dtype="str"))


def _refuse_doubtful_na(column: Column) -> None:
    """Among places or abbreviations, NA may well be Namibia or North America."""
    others = (text for text in column.texts if text != "NA")
    if PLACE.search(column.name) or any(map(ABBREVIATION.fullmatch, others)):
        raise OptionError(
            f"{column.where('NA')}, which may be a real value here. If it is, pass ",
            Option("text", [column.name]),
            ". If it means missing, pass ",
            Option("missing", ["NA"]),
            ".",
        )


def _refuse_two_spellings(column: Column) -> None:
    """`Good` and `good.` are probably one category, but the genotypes `AA` and `Aa` are two."""
    first_spelling: dict[str, str] = {}
    for text in column.texts:
        other = first_spelling.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text)
        if other != text and len(text) > 1:
            raise OptionError(
                f"{column.where(text)}, and also {other[:40]!r}. If they mean the same, spell them alike. "
                "To read both as they are, pass ",
                Option("text", [column.name]),
                ".",
            )


def _dates(column: Column, day_first: bool | None) -> Any:
    column.mark_missing(ANY_MISSING)
    if day_first is None and (day_first := find_day_first(column.texts)) is None:
        example = next(t for t in column.texts if (date := YEAR_LAST.fullmatch(t)) and date[1] != date[2])
        raise OptionError(
            f"{column.where(example)}, and its dates do not settle whether the day or the month comes first. "
            "Pass ",
            Option("day_first", True),
            " or ",
            Option("day_first", False),
            ", or ",
            Option("text", [column.name]),
            " to keep the column as text.",
        )
    dates = to_dates(column.texts, day_first)
    column.refuse_strays([column.texts[i] for i in np.flatnonzero(dates.isna())], "which is not a date")
    return column.spread(dates.array)


def _numbers(column: Column, how: Choices) -> Any:
    column.mark_missing(ANY_MISSING)
    if codes := [text for text in column.texts if is_code(text)]:
        if len(set(map(len, column.texts))) == 1 or column.mostly(is_code):
            return column.spread(pd.array(column.texts, dtype="str"))
        column.refuse_strays(codes, "which looks like an ID among numbers")
    bare, units = zip(*map(split_unit, column.texts))
    mark = how.decimal or _decimal_mark(column, bare, how)
    numbers = [to_number(text, mark) for text in bare]
    strays = [text for text, number in zip(column.texts, numbers) if number is None]
    column.refuse_strays(strays, f"among numbers with the decimal mark {mark!r}")
    unit = Counter(filter(None, units)).most_common(1)[0][0] if any(units) else ""
    fitting = {"%"} if unit == "%" else {unit, ""}
    column.refuse_strays(
        [t for t, u in zip(column.texts, units) if u not in fitting], f"among values in {unit}"
    )
    values = np.array(numbers, dtype=float) / (100 if unit == "%" else 1)
    whole = unit != "%" and not re.search(rf"[{mark}eEn]", "".join(bare)) and np.abs(values).max() < 2**53
    return column.spread(values.astype(np.int64) if whole else values)


def _decimal_mark(column: Column, texts: Sequence[str], how: Choices) -> str:
    """The mark that the column shows, or else the one that the other columns agree on."""
    shown = Counter(marks_shown(texts))
    candidates = {shown.most_common(1)[0][0]} if shown else set(how.marks_seen)
    doubtful = [written for written, text in zip(column.texts, texts) if EITHER_WAY.fullmatch(text)]
    if not doubtful:
        return max(candidates, default=".")
    if how.point_is_usual and any("." in text for text in doubtful):
        candidates.add(".")
    if len(candidates) != 1:
        raise OptionError(
            f"{column.where(doubtful[0])}, in which the mark may set off decimals or thousands. "
            "Say which is the decimal mark: pass ",
            Option("decimal", "."),
            " or ",
            Option("decimal", ","),
            ".",
        )
    return candidates.pop()
