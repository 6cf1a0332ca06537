"""Results as JSON, so that nothing but plain data comes back from a student's process."""

from collections.abc import Set
from numbers import Real
from typing import Any

from ...tasks import Raised, plain

MAX_DEPTH = 60


def encode(value: Any) -> Any:
    if isinstance(value, Raised):
        return {"raised": [value.kind, value.message[:400]]}
    value = plain(value)
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if isinstance(value, Set):
        return {"set": [encode(member) for member in value]}
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, Real):
        return float(value)
    raise TypeError(f"the result holds a {type(value).__name__}, where numbers, text or lists were expected")


def decode(data: Any, as_key: bool = False, depth: int = 0) -> Any:
    """The value that `encode` was given. Anything else raises a ValueError or a TypeError."""
    if depth > MAX_DEPTH:
        raise ValueError("nested too deeply")
    match data:
        case list():
            return (tuple if as_key else list)(decode(item, as_key, depth + 1) for item in data)
        case {"dict": list(pairs)}:
            return {decode(key, True, depth + 1): decode(item, False, depth + 1) for key, item in pairs}
        case {"set": list(members)}:
            return frozenset(decode(member, True, depth + 1) for member in members)
        case {"raised": [str(kind), str(message)]}:
            return Raised(kind, message)
        case dict():
            raise ValueError("not plain data")
        case int() if data.bit_length() > 1000:  # too large to compare with a float
            return float("inf")
    return data
