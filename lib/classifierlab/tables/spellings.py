"""When two ways to write a value mean the same: `True` and "TRUE", 1 and "1.0", "Red" and " red"."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from .formats.numbers import LONGEST_WHOLE_NUMBER, to_number

TRUE = {"true", "wahr", "vrai", "verdadero", "vero", "prawda", "igaz"}  # as Excel writes it, by language
FALSE = {"false", "falsch", "faux", "falso", "fałsz", "hamis"}


def plain_characters(text: str) -> str:
    """One form for what looks the same: an accent can be stored in two ways, and so can a space."""
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ")


def folded(text: str) -> str:
    """The text without what typists vary: letter case, spare spaces and a full stop at the end."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")


def names_column(asked: Any, name: str, columns: Collection[str]) -> bool:
    """A column's name may be typed in any letter case, unless another column is spelled just so."""
    return asked == name or (asked not in columns and folded(str(asked)) == folded(name))


@lru_cache(maxsize=100_000, typed=True)  # every fold asks about the same categories
def meaning(value: Any) -> str | float:
    """What all spellings of a value have in common. As in Python itself, True is 1 and False is 0."""
    text = folded(str(value))
    if text in TRUE or text in FALSE:
        return float(text in TRUE)
    if text.isdecimal() and len(text) > LONGEST_WHOLE_NUMBER:
        return text
    numbers = (to_number(text, "."), to_number(text, ","))
    return next((number for number in numbers if number is not None), text)


def match(values: Sequence[Any], known: Sequence[Any], name: Any) -> list[int | None]:
    """The position of each value among the `known` categories of a column; None for a new category."""
    written = {category: code for code, category in enumerate(known)}
    if all(value in written for value in values):
        return [written[value] for value in values]
    meant = {meaning(category): code for code, category in enumerate(known)}
    n_spellings = Counter(map(meaning, known))
    codes = []
    for value in values:
        if value in written or n_spellings[meaning(value)] < 2:
            codes.append(written.get(value, meant.get(meaning(value))))
        elif isinstance(value, str):  # spelling matters here, as among the genotypes AA, Aa and aa
            codes.append(written.get(value.strip()))
        else:
            twins = [category for category in known if meaning(category) == meaning(value)]
            raise ValueError(f"Column {name!r} holds {value!r}, which could be any of {twins} in training.")
    if known and all(code is None for code in codes):
        _refuse_another_kind(values, known, name)
    return codes


def _refuse_another_kind(values: Sequence[Any], known: Sequence[Any], name: Any) -> None:
    """Numbers in place of words are not new categories: the column has been coded in another way."""
    other_type = isinstance(values[0], str) != isinstance(known[0], str)
    if other_type and {type(meaning(v)) for v in values}.isdisjoint(type(meaning(c)) for c in known):
        raise ValueError(
            f"Column {name!r} held categories such as {list(known[:3])} in training, but now holds "
            f"{list(values[:3])}. Write its values as they were in training."
        )
