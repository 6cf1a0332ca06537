"""Dates as people write them: 2024-02-01, 1.2.2024, 2/1/24 3:30 PM and 1 Feb 2024."""

import re

import pandas as pd

TIME = r"(?:,?[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[AP]M)?(?:Z|UTC|[+-]\d\d:?\d\d)?)?"
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?({TIME})", re.I)
# With dots or dashes, a short year needs the form 01.02.24, because 1.2.24 is as likely a version number.
YEAR_LAST = re.compile(
    rf"(?=\d+/|\d\d\D\d\d\D|.*\d{{4}})(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}}|\d\d)({TIME})", re.I
)
ISO_LINES = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[ T][\d:.]++)?+\n)*+")
IN_WORDS = re.compile(rf"(?:\d\d?[ -]{MONTH}|{MONTH} \d\d?),?[ -](?:\d{{4}}|\d\d){TIME}", re.I)


def is_date(text: str) -> bool:
    return any(form.fullmatch(text) for form in (YEAR_FIRST, YEAR_LAST, IN_WORDS))


def find_day_first(texts: list[str]) -> bool | None:
    """Whether the day comes before the month, as a number over 12 shows. None if that stays open."""
    pairs = [(int(date[1]), int(date[2])) for text in texts if (date := YEAR_LAST.fullmatch(text))]
    day_first, month_first = any(a > 12 for a, _ in pairs), any(b > 12 for _, b in pairs)
    if day_first != month_first:
        return day_first
    return True if all(a == b for a, b in pairs) else None


def to_dates(texts: list[str], day_first: bool) -> pd.DatetimeIndex:
    """NaT for a text that is no date. If any time has a zone, all are given in UTC."""
    if ISO_LINES.fullmatch("\n".join(texts) + "\n"):
        return pd.to_datetime(texts, format="ISO8601", errors="coerce")
    standard = [_year_first(text, day_first) for text in texts]
    zoned = any(re.search(r":\d\d.*(Z|UTC|[+-]\d\d:?\d\d)$", text) for text in standard)
    in_words = any(re.search(r"[A-Za-z]{2}", text) for text in standard)
    return pd.to_datetime(standard, format="mixed" if in_words else "ISO8601", errors="coerce", utc=zoned)


def _year_first(text: str, day_first: bool) -> str:
    if date := YEAR_FIRST.fullmatch(text):
        year, month, day, time = date.groups()
    elif date := YEAR_LAST.fullmatch(text):
        day, month, year, time = date.group(1, 2, 3, 4) if day_first else date.group(2, 1, 3, 4)
    else:
        return text if IN_WORDS.fullmatch(text) else ""
    if len(year) == 2:
        year = ("20" if year < "69" else "19") + year
    return f"{year}-{month:0>2}-{day:0>2}{time.lstrip(',')}" if int(month) <= 12 else ""
