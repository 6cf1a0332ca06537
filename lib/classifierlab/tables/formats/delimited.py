"""Cuts the lines of a CSV or TSV file into cells."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from ..options import Option, OptionError
from .layout import HEAD

SEPARATORS = "\t;|,"  # on a tie the earlier wins, because a comma may be a decimal mark
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)


def find_separator(file: Iterable[str], skip: Collection[int]) -> str:
    """The separator that a first line such as `sep=;` gives, or that cuts the largest share of rows alike."""
    lines = list(islice(file, HEAD))
    if lines and (stated := SEPARATOR_LINE.fullmatch(lines[0])):
        return stated[1]

    def share_alike(separator: str) -> float:
        sizes: Counter[int] = Counter()
        try:
            for _, cells in split_rows(lines, separator, skip):
                sizes[len(cells)] += 1
        except ValueError:  # a quoted cell that goes on past these lines, or the wrong separator
            pass
        alike = max((count for size, count in sizes.items() if size > 1), default=0)
        return alike / sizes.total() if alike and (alike >= sizes[1] or separator == ",") else 0

    best = max(SEPARATORS, key=share_alike)
    return best if share_alike(best) else ","


def split_rows(file: Iterable[str], separator: str, skip: Collection[int]) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with the number of the line on which it starts."""
    taken: list[tuple[int, str]] = []

    def wanted_lines() -> Iterator[str]:
        for number, line in enumerate(file, start=1):
            if number not in skip and not (number == 1 and SEPARATOR_LINE.fullmatch(line)):
                taken.append((number, line))
                yield line.replace("\0", "")

    try:
        for cells in csv.reader(wanted_lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1 or cells[-1:] and cells[-1].endswith("\n"):
                # A quoted cell may hold line breaks, but a stray quote must not swallow the rows below it.
                lines = [line for _, line in taken]
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
            if "".join(cells).strip():
                yield taken[0][0], cells
            taken.clear()
    except csv.Error as error:
        raise OptionError(
            f'Line {taken[0][0]} opens a quotation mark (") that is not properly closed, or has a cell of '
            f"over {csv.field_size_limit():,} characters. Correct it, or pass ",
            Option("skip", [taken[0][0]]),
            ".",
        ) from error
