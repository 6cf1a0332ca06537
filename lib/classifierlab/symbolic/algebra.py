"""Size, join, meet and description potential. An interval is a pair (low, high), and a set is a Python set.

You can read past `@singledispatch`: it lets `columns.py` add a faster form for whole columns of cells.
"""

# mypy: disable-error-code="index, operator"

from functools import singledispatch


@singledispatch
def size(cell: tuple | set) -> float:
    """μ: the length of an interval, or the number of categories in a set."""
    if isinstance(cell, tuple):
        low, high = cell
        return high - low
    return len(cell)


@singledispatch
def join(a: tuple | set, b: tuple | set) -> tuple | set:
    """a ⊕ b: the smallest cell that holds both. For intervals, that includes any gap between them."""
    if isinstance(a, tuple):
        return min(a[0], b[0]), max(a[1], b[1])
    return a | b


@singledispatch
def meet(a: tuple | set, b: tuple | set) -> tuple | set:
    """a ⊗ b: what the two cells share. If they share nothing, that is the empty set."""
    if isinstance(a, tuple):
        low, high = max(a[0], b[0]), min(a[1], b[1])
        return (low, high) if low <= high else set()
    return a & b


def potential(cells: list) -> float:
    """π: the volume of an object's box, which is the product of the sizes of its cells."""
    volume = 1.0
    for cell in cells:
        volume *= size(cell)
    return volume
