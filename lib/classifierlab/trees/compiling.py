"""Three decorators that let numba turn our loops into machine code. They change speed, and nothing else."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit
from numba.extending import register_jitable

_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))


def compiled(function: Callable) -> Any:
    """Compile a function at its first call, and keep the result on disk. Always pass it the same types."""
    # numba would miss an edit to a function in another file that this one calls. It names what it keeps
    # after the function, so a checksum in that name makes it compile again after any edit in this folder.
    function.__qualname__ += f"_{crc32(_SOURCES):x}"
    return njit(cache=True, nogil=True, error_model="numpy")(function)


def compilable(function: Callable) -> Any:
    """Leave a function as plain Python, but let compiled functions include it."""
    return register_jitable(forceinline=True, error_model="numpy")(function)


def arithmetic(function: Callable) -> Any:
    """Like `compilable`, for a function that makes and returns no array.

    numba then need not track when its arrays can be freed, which takes longer than a small formula does.
    """
    return register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function)
