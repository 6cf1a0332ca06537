"""Decides what a column of text holds (numbers, dates, Booleans or words), and which cells are missing."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..options import OptionError, advice
from ..spellings import FALSE, TRUE, folded, names_column, plain_characters
from .dates import YEAR_LAST, find_day_first, is_date, to_dates
from .numbers import EITHER_WAY, is_code, is_number, marks_shown, split_unit, to_number

ALWAYS_MISSING = {"?", "NA", "N/A", "n/a", "#N/A", "NaN"}
ANY_MISSING = ALWAYS_MISSING | {"na", "nan", "NULL", "null", "<NA>", "NaT", "#NV"}  # among numbers or dates
EXCEL_ERRORS = {"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
ABBREVIATION = re.compile(r"(?!YES|NO)[A-Z]{2,3}|EMEA|APAC|LATAM|Europe|Asia")
PLACE = re.compile(r"country|region|continent", re.IGNORECASE)
PLAIN_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
SAMPLE = 1000
MOST_CATEGORIES = 50  # a column with more values is taken for names or free text


@dataclass
class Choices:
    """What the caller has settled, and what the file has shown so far."""

    decimal: str | None = None
    day_first: bool | None = None
    missing: Collection[Any] | Mapping[str, Collection[Any]] = ()
    text: Collection[str] | bool = False
    merge_spellings: bool = False
    names: list[str] | None = None
    skip: Collection[int] = ()
    ask: bool = True  # about lines that look like a title, totals or a note
    point_is_usual: bool = True  # as in a workbook, or a file that has commas between its cells
    columns: Collection[str] = ()  # the names in the header
    marks_seen: set[str] = field(default_factory=set)

    @property
    def text_names(self) -> list[str]:
        """The names in `text`, which may also be one name, True or False."""
        if isinstance(self.text, bool):
            return []
        return [self.text] if isinstance(self.text, str) else list(self.text)

    def keeps_text(self, name: str) -> bool:
        return self.text is True or self.names_as_text(name)

    def names_as_text(self, name: str) -> bool:
        """Whether the caller named this very column, as a command does with those that it will drop."""
        return any(names_column(asked, name, self.columns) for asked in self.text_names)

    def missing_in(self, name: str) -> set[str]:
        markers: Any = self.missing
        if isinstance(markers, Mapping):
            markers = next(
                (markers[asked] for asked in markers if names_column(asked, name, self.columns)), ()
            )
        return {str(marker) for marker in ([markers] if np.isscalar(markers) else markers)}

    def refuse_unknown_columns(self, names: list[str]) -> None:
        asked = self.text_names + (list(self.missing) if isinstance(self.missing, Mapping) else [])
        known = set(map(folded, names))
        if unknown := [name for name in asked if folded(str(name)) not in known]:
            raise ValueError(f"It has no column {unknown[0]!r}. Its columns are {names[:50]}.")

    def plain_mark(self, name: str, sample: Sequence[str]) -> str | None:
        """The decimal mark of a sample of plain numbers, "" if they are whole, and None if in any doubt."""
        texts = {cell.strip() for cell in sample} - ANY_MISSING - {""}
        if not name or not texts or self.keeps_text(name) or any(map(is_number, self.missing_in(name))):
            return None
        if any(map(is_code, texts)) or not all(
            re.fullmatch(r"[+-]?\d*[.,]?\d+([eE][+-]?\d+)?", text) for text in texts
        ):
            return None
        marks = {mark for text in texts for mark in ".," if mark in text}
        if not marks:
            return None if any("e" in text.lower() for text in texts) else ""
        settled = {self.decimal} if self.decimal else set(marks_shown(texts))
        return marks.pop() if len(marks) == 1 and marks == (settled or {"." * self.point_is_usual}) else None


class Column:
    """A column of text as a list of `texts`, and for each row a position in that list; -1 if missing."""

    def __init__(self, name: str, cells: pd.Series) -> None:
        self.name, self.lines = name, cells.index
        if isinstance(cells.dtype, pd.CategoricalDtype):
            self.codes, written = cells.array.codes, cells.cat.categories
        elif len(cells) > SAMPLE and cells.iloc[:SAMPLE].is_unique and not cells.hasnans:
            self.codes, written = np.arange(len(cells)), cells  # no repeats to skip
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
                f"{self.where(strays[0])}, {reason}. ",
                advice("Correct it, or pass {missing} to read it as missing, ", missing=strays),
                advice(
                    "{text} to keep the column as text, or {skip=[...]} to drop the line.", text=[self.name]
                ),
            )


def convert(cells: pd.DataFrame, how: Choices) -> pd.DataFrame:
    """Give each column its type. One message lists every column that needs a decision."""
    values = [c.array for _, c in cells.items()]
    columns = {j: Column(name, c) for j, (name, c) in enumerate(cells.items()) if c.dtype.kind not in "if"}
    numeric, problems = set(), []
    for j, column in columns.items():
        column.mark_missing({""} | how.missing_in(column.name))
        if not how.keeps_text(column.name) and column.mostly(is_number):
            numeric.add(j)
            how.marks_seen.update(marks_shown(column.texts[:SAMPLE]))
    for j, column in columns.items():
        try:
            values[j] = _numbers(column, how) if j in numeric else _other_values(column, how)
        except ValueError as problem:
            problems.append(problem)
    if problems:
        others = [OptionError("\n", problem) for problem in problems[1:10]]
        more = [f"\n{len(problems) - 10} more columns need a decision."] if len(problems) > 10 else []
        raise OptionError(problems[0], *others, *more)
    return pd.DataFrame(dict(enumerate(values)), copy=False).set_axis(cells.columns, axis="columns")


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
        if how.merge_spellings:
            column.texts = _commonest_spellings(column)
        elif len(column.texts) <= MOST_CATEGORIES:
            _refuse_two_spellings(column)
    return column.spread(pd.array(column.texts, dtype="str"))


def _refuse_doubtful_na(column: Column) -> None:
    """Among places or abbreviations, NA may well be Namibia or North America."""
    others = (text for text in column.texts if text != "NA")
    if PLACE.search(column.name) or any(map(ABBREVIATION.fullmatch, others)):
        raise OptionError(
            f"{column.where('NA')}, which may be a real value here. ",
            advice("If it is, pass {text}. If it means missing, pass {missing=['NA']}.", text=[column.name]),
        )


def _commonest_spellings(column: Column) -> list[str]:
    """Each text as most rows spell it. `Good` and `good.` are one word, but `A` and `a` are two codes."""
    rows = Counter(column.texts[code] for code in column.codes.tolist() if code >= 0)
    commonest: dict[str, str] = {}
    for text, _ in rows.most_common():
        commonest.setdefault(folded(text), text)
    return [commonest.get(folded(text), text) if len(text) > 1 else text for text in column.texts]


def _refuse_two_spellings(column: Column) -> None:
    """Only the user knows: `Male` and `male` are one category, but the genotypes `AA` and `Aa` are two."""
    if len(set(map(folded, column.texts))) == len(set(column.texts)):
        return
    for text, other in zip(column.texts, _commonest_spellings(column)):
        if other != text:
            raise OptionError(
                f"{column.where(text)}, and also {other[:40]!r}. ",
                advice("If they mean the same, pass {merge_spellings=True}. "),
                advice("To read both as they are, pass {text}.", text=[column.name]),
            )


def _dates(column: Column, day_first: bool | None) -> Any:
    column.mark_missing(ANY_MISSING)
    if day_first is None and (day_first := find_day_first(column.texts)) is None:
        example = next(t for t in column.texts if (date := YEAR_LAST.fullmatch(t)) and date[1] != date[2])
        raise OptionError(
            f"{column.where(example)}, and its dates do not settle whether the day or the month comes first.",
            advice(" Pass {day_first=True} or {day_first=False}, "),
            advice("or {text} to keep the column as text.", text=[column.name]),
        )
    dates = to_dates(column.texts, day_first)
    column.refuse_strays([column.texts[i] for i in np.flatnonzero(dates.isna())], "which is not a date")
    return column.spread(dates.array)


def _numbers(column: Column, how: Choices) -> Any:
    column.mark_missing(ANY_MISSING)
    if all(map(PLAIN_WHOLE_NUMBER.fullmatch, column.texts)):
        return column.spread(np.array(column.texts, dtype=np.int64))
    if codes := list(filter(is_code, column.texts)):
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
            f"{column.where(doubtful[0])}, in which the mark may set off decimals or thousands. ",
            advice("Say which is the decimal mark: pass {decimal='.'} or {decimal=','}."),
        )
    return candidates.pop()
