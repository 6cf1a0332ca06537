"""The source code of a learner's function, and of the course's."""

import ast
import inspect
import linecache
import re
import textwrap
import zlib
from collections.abc import Callable
from typing import Any

from ..tracebacks import COURSE_CODE

WRITE_HERE = "# YOUR CODE HERE"
NOT_WRITTEN = "raise NotImplementedError()"


def place_to_write(indent: str) -> str:
    return f"{indent}{WRITE_HERE}\n{indent}{NOT_WRITTEN}"


def run_as_course(source: str, names: dict[str, Any]) -> None:
    """Run the course's own code. Its source can be looked up, and errors are never blamed on its lines."""
    file = f"{COURSE_CODE}{zlib.crc32(source.encode()):x}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    exec(compile(source, file, "exec"), names)


def source_of(function: Callable) -> str:
    return textwrap.dedent(inspect.getsource(function))


def definition(source: str, name: str) -> ast.FunctionDef:
    """The function of this name in a cell."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return next(node for node in reversed(functions) if node.name == name)


def statements(function: ast.FunctionDef) -> list[ast.stmt]:
    """The body without its docstring."""
    return function.body[1:] if ast.get_docstring(function) else function.body


def is_untouched(function: Callable, blank: str | None) -> bool:
    """Whether its code is still that of the blank cell; without one, whether it is only the `raise`."""
    try:
        written = statements(definition(source_of(function), function.__name__))
    except (OSError, TypeError, StopIteration, SyntaxError):  # not from a cell, so there is nothing to see
        return blank is None
    given = statements(definition(blank, function.__name__)) if blank else ast.parse(NOT_WRITTEN).body
    return list(map(ast.dump, written)) == list(map(ast.dump, given))


def failed_definition(function: Callable) -> SyntaxError | None:
    """Why the latest cell that defines this function did not run, which left an older version in place."""
    history = getattr(function, "__globals__", {}).get("_ih", [])  # Jupyter's list of the cells that were run
    defines = re.compile(rf"^def {re.escape(function.__name__)}\b", re.MULTILINE)
    latest = next(filter(defines.search, reversed(history)), "")
    try:
        ast.parse(latest)
    except SyntaxError as error:
        return error
    return None
