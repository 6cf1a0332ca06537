"""Calls a student's function in their own notebook as the grader will: with the libraries' stand-ins."""

import ast
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, redirect_stdout
from types import CodeType, FunctionType, ModuleType
from typing import Any

from ..sources import source_of
from ..tasks import Task
from .child.stand_ins import LIBRARIES, StandIn, Unavailable, replaced_libraries
from .child.statements import UNAVAILABLE, ExcuseComparisons
from .child.wire import decode, encode

Namespace = dict[str, Any]


def _home(value: Any) -> str:
    """The name of the module that a value comes from."""
    return str(value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", ""))


def _is_own(module: ModuleType | None) -> bool:
    """Whether it is a file of the student's, and not a part of Python or an installed package."""
    file = getattr(module, "__file__", None)
    package = _home(module).partition(".")[0]
    return (
        bool(file) and "-packages" not in str(file) and package not in {*LIBRARIES, *sys.stdlib_module_names}
    )


def _namespaces(function: Callable) -> list[Namespace]:
    """The notebook's names, and those of the student's modules that it has imported."""
    found = [getattr(function, "__globals__", {})]
    for names in found:
        for module in {sys.modules.get(_home(value)) for value in names.values()}:
            if _is_own(module) and not any(vars(module) is other for other in found):
                found.append(vars(module))
    return found


def _functions(names: Namespace) -> Iterator[FunctionType]:
    for value in list(names.values()):
        for each in vars(value).values() if isinstance(value, type) else [value]:
            if isinstance(each, FunctionType) and each.__globals__ is names and not each.__closure__:
                yield each


def _excused(code: CodeType) -> CodeType:
    """The same code, but carrying on where a statement that only prints or asserts needs a library."""
    try:
        module = compile(ExcuseComparisons().visit(ast.parse(source_of(code))), code.co_filename, "exec")  # type: ignore[arg-type]
    except (OSError, SyntaxError):  # its source is not at hand
        return code
    inside = [
        part for part in module.co_consts if isinstance(part, CodeType) and part.co_name == code.co_name
    ]
    return inside[0] if len(inside) == 1 else code


def needs_library(task: Task, function: Callable) -> bool:
    """Whether the function, which gets the task's cases right, fails without the two libraries."""
    with ExitStack() as undo:
        for names in _namespaces(function):
            theirs = {name: it for name, it in names.items() if _home(it).partition(".")[0] in LIBRARIES}
            for own in set(_functions(names)):
                undo.callback(setattr, own, "__code__", own.__code__)
                own.__code__ = _excused(own.__code__)
            undo.callback(names.update, theirs)
            undo.callback(names.pop, UNAVAILABLE)
            names |= dict.fromkeys(theirs, StandIn()) | {UNAVAILABLE: Unavailable}
        StandIn.used = False
        with replaced_libraries(), redirect_stdout(io.StringIO()):
            outcomes = task.outcomes(lambda *arguments: decode(encode(function(*arguments))))
    return StandIn.used and not task.judge(outcomes).passed
