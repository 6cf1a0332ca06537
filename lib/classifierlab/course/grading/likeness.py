"""Finds answers that are more alike than chance explains, for a person to look at.

Each task on which two answers are close adds some *surprise*: the number of zeros in the odds against that
for people who work apart. There is little if the answer is short, or if many in the class are as close.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from .shapes import Shape

CLOSE = 0.7  # the least share of their pieces that two close answers have in common
SLACK = 0.1  # how much less a third answer may share, and still count as being as close
SHORT = 20  # so many pieces may agree at no surprise
PIECES_PER_ZERO = 30
NAME_WORTH = 4  # in pieces, for each variable that is also named alike
WORD_FOR_WORD = 0.3  # an answer with the very same pieces and names gains this share for each such task
WHOLE = 0.8  # the mean closeness of a whole copy, which also has twice the surprise that is needed
NEEDED = 3.0  # the surprise at which work is listed. More tasks, and more classmates, give luck more chances
NEEDED_PER_TASK = 0.5


class Finding(NamedTuple):
    works: list[int]  # one that is close to a published solution, or several that are close to each other
    tasks: dict[str, float]  # and how close


def _overlap(sets: Sequence[frozenset]) -> tuple[np.ndarray, np.ndarray]:
    """For each two sets: how many items both have, and what share that is of the items that either has."""
    columns: dict[object, int] = {}
    items = [columns.setdefault(item, len(columns)) for each in sets for item in each]
    sizes = np.array([len(each) for each in sets])
    has = sparse.csr_array((np.ones(len(items)), items, [0, *sizes.cumsum()]), (len(sets), len(columns) + 1))
    both = (has @ has.T).toarray()
    return both, both / np.maximum(sizes[:, None] + sizes - both, 1)


def _compare(shapes: list[Shape], count: int) -> np.ndarray:
    """Three tables of the first `count` answers against all: closeness, surprise, and word for word."""
    pieces, closeness = _overlap([shape.pieces for shape in shapes])
    names, same_names = _overlap([shape.names for shape in shapes])
    length = pieces * closeness + NAME_WORTH * names * same_names
    surprise = np.where(closeness >= CLOSE, np.maximum(length - SHORT, 0) / PIECES_PER_ZERO, 0)
    return np.array([closeness, surprise, closeness * same_names == 1])[:, :count]


def _over_tasks(compared: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Closeness and surprise. One answer may be word for word by chance, so that counts by how many are."""
    closeness, surprise, same = np.stack(compared, axis=1)
    return closeness, surprise * (1 + WORD_FOR_WORD * same * same.sum(axis=0))


def _in_this_class(closeness: np.ndarray, surprise: np.ndarray, counted: np.ndarray) -> np.ndarray:
    """Two answers are no more surprising than the share of the others who come as close to one of them."""
    count = counted.sum()
    as_close = np.array([count - np.searchsorted(np.sort(row[counted]), row - SLACK) for row in closeness])
    others = np.maximum(np.maximum(as_close, as_close.T) - 2, 0)
    return -np.log10(np.maximum(others / count, 10.0 ** -np.minimum(surprise, 99)))


def look_alikes(answers: list[dict[str, Shape]], published: Mapping[str, list[Shape]]) -> list[Finding]:
    """`answers` has each work's answer to each task. What a published solution explains makes no pair."""
    count, tasks = len(answers), np.array(list(published))
    needed = NEEDED + NEEDED_PER_TASK * len(tasks)
    compared = [_compare([*(work[task] for work in answers), *published[task]], count) for task in published]
    # Both are by task, work and work. Whole copies count once, or a large circle would explain itself.
    closeness, surprise = _over_tasks([each[:, :, :count] for each in compared])
    is_whole_copy = (closeness.mean(axis=0) >= WHOLE) & (surprise.sum(axis=0) > 2 * needed)
    counted = ~np.triu(is_whole_copy, k=1).any(axis=0)
    surprise = np.array([_in_this_class(*of_task, counted) for of_task in zip(closeness, surprise)])
    # Many may have the published solution, so how common it is in the class says nothing.
    source_closeness, source_surprise = _over_tasks([each[:, :, count:].max(axis=2) for each in compared])

    def finding(works: list[int], close: np.ndarray, by: np.ndarray) -> Finding:
        return Finding(works, dict(zip(tasks[by > 0].tolist(), close[by > 0].tolist())))

    findings = []
    for work in np.flatnonzero(source_surprise.sum(axis=0) > needed).tolist():
        findings.append(finding([work], source_closeness[:, work], source_surprise[:, work]))
        explained = source_surprise[:, work] > 0
        surprise[explained, work, :] = surprise[explained, :, work] = 0
    linked = np.triu(surprise.sum(axis=0) > needed + np.log10(max(count / 10, 1)), k=1)
    circle_of = connected_components(linked, directed=False)[1]
    for circle in np.flatnonzero(np.bincount(circle_of) > 1):
        pairs, works = linked & (circle_of == circle), np.flatnonzero(circle_of == circle).tolist()
        findings.append(finding(works, closeness[:, pairs].max(axis=1), surprise[:, pairs].max(axis=1)))
    return findings
