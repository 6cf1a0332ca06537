"""What lets numba turn our loops into machine code. All of it changes speed, and nothing else.

You do not need this file to follow the algorithms.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numba import njit, types, version_info
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.experimental import structref
from numba.extending import intrinsic, overload, overload_attribute, overload_method, register_jitable

_SOURCES = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
# These files' functions run about once a node. To merge them into their callers would only slow compiling.
_SELDOM_RUN = {"columns", "flat", "nodes", "pessimistic", "pruning"}


def compiled(function: Callable) -> Any:
    """Compile a function at its first call, and keep the result on disk. Always pass it the same types."""
    # numba would miss an edit to a function in another file that this one calls. It names what it keeps
    # after the function, so a checksum in that name makes it compile again after any edit in this folder.
    function.__qualname__ += f"_{crc32(_SOURCES):x}"
    return njit(cache=True, nogil=True, error_model="numpy")(function)


def compilable(function: Callable) -> Any:
    """Leave a function as plain Python, but let compiled functions include it."""
    is_hot = function.__module__.rpartition(".")[2] not in _SELDOM_RUN
    return register_jitable(**_AS_PART, forceinline=is_hot, _nrt=True)(function)


def arithmetic(function: Callable) -> Any:
    """Like `compilable`, for a function that makes and returns no array. If numba refuses, use `compilable`.

    numba then need not track when its arrays can be freed, which takes longer than a small formula does.
    """
    return register_jitable(**_AS_PART, forceinline=True, _nrt=False)(function)


class _Part(JITCodeLibrary):
    """A function that runs only inside a `compiled` one, and so needs no machine code of its own.

    numba would optimise it again with each function on the way up, and take twice as long to compile.
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """numba calls `codegen.set_env` to write into the machine code, and there is none."""
        return self

    def set_env(self, name: str, environment: Any) -> None:
        pass


class _PartCompiler(Compiler):
    def define_pipelines(self) -> list:
        self.state.library = _Part(self.state.targetctx.codegen(), "part")
        return super().define_pipelines()


# `_Part` and `shuffle` reach into numba. A version that they were not tried with compiles without them.
_TRIED = version_info.short <= (0, 68)
_AS_PART: Any = {"error_model": "numpy"}
if _TRIED:
    _AS_PART["pipeline_class"] = _PartCompiler


def shuffle(values: np.ndarray, rng: np.random.Generator) -> None:
    """Shuffle in place, as NumPy does. numba's own version, for any shape, takes seconds to compile."""
    rng.shuffle(values)


@overload(shuffle, strict=False, jit_options=_AS_PART)
def _compile_shuffle(values: Any, rng: Any) -> Callable:
    if not _TRIED:
        return shuffle
    from numba.np.random.random_methods import random_interval

    def fisher_yates(values: Any, rng: Any) -> None:
        for i in range(len(values) - 1, 0, -1):
            j = int(random_interval(rng.bit_generator, i))
            values[i], values[j] = values[j], values[i]

    return fisher_yates


def untracked(arrays: Any) -> Any:
    """The same named tuple of arrays, which compiled functions can hand to one another in much less time.

    numba counts the uses of an array so that it can free it. Arrays that the caller passed outlive the
    call in any case. Use this only on those, and do not return them.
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


@structref.register
class NodeType(types.StructRef):
    """numba's type for a `Node`. It is known by its name alone, so that its fields can hold more nodes."""

    field_dict: dict[str, Any] = {}

    def __init__(self) -> None:
        types.Type.__init__(self, "Node")

    def get_data_type(self) -> Any:
        return types.StructRefPayload(self.name, tuple(self.field_dict.items()))


def compile_nodes(node_class: Any, **field_types: Any) -> None:
    """Let compiled functions make and change nodes, by the class's own code. They cannot return one."""
    NodeType.field_dict = field_types
    kind = NodeType()
    initialise = compilable(node_class.__init__)

    def make(*fields: Any) -> Any:
        node: Any = structref.new(kind)  # type: ignore[call-arg]
        initialise(node, *fields)
        return node

    def always(function: Any) -> Callable:
        return lambda *types_of_arguments: function

    options: Any = {"strict": False, "jit_options": _AS_PART}
    overload(node_class, **options)(always(make))
    overload_method(NodeType, "make_leaf", **options)(always(node_class.make_leaf))
    for name, member in vars(node_class).items():
        if isinstance(member, property):
            overload_attribute(NodeType, name, **options)(always(member.fget))
