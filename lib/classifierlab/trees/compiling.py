"""What lets numba turn our loops into machine code. All of it changes speed, and nothing else.

You do not need this file to follow the algorithms.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))


def compiled(function: Callable) -> Any:
    """Compile a function at its first call, and keep the result on disk. Always pass it the same types."""
    # numba would miss an edit to a function in another file that this one calls. It names what it keeps
    # after the function, so a checksum in that name makes it compile again after any edit in this folder.
    function.__qualname__ += f"_{crc32(_SOURCES):x}"
    return njit(cache=True, nogil=True, error_model="numpy")(function)


def compilable(function: Callable) -> Any:
    """Leave a function as plain Python, but let compiled functions include it."""
    return register_jitable(forceinline=True, error_model="numpy", _nrt=True)(function)


def arithmetic(function: Callable) -> Any:
    """Like `compilable`, for a function that makes and returns no array. If numba refuses, use `compilable`.

    numba then need not track when its arrays can be freed, which takes longer than a small formula does.
    """
    return register_jitable(forceinline=True, error_model="numpy", _nrt=False)(function)


def untracked(arrays: Any) -> Any:
    """The same named tuple of arrays, which compiled functions can hand to one another in much less time.

    numba counts the uses of an array so that it can free it. Arrays that came from Python outlive the call
    in any case. Use this only on those, and do not return them.
    """
    return arrays


@intrinsic
def _without_owners(_: Any, fields: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (value,) = arguments
        for i, kind in enumerate(fields):
            if isinstance(kind, types.Array):
                array = context.make_array(kind)(context, builder, builder.extract_value(value, i))
                array.meminfo = array.meminfo.type(None)
                value = builder.insert_value(value, array._getvalue(), i)
        return value

    return fields(fields), generate


@overload(untracked, strict=False)
def _compile_untracked(arrays: Any) -> Callable:
    return lambda arrays: _without_owners(arrays)  # type: ignore[call-arg]
