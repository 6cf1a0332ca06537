"""A library function as a lesson shows it: for a beginner, without decorators or type annotations."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

LINE_LENGTH = 110
_WRAPPED_SIGNATURE = re.compile(r"^( *def \w+\()\n((?:[^#()]|\([^#()]*\))*)\):$", re.MULTILINE)
Change = tuple[int, int, bytes]  # from, to, and what goes there; in bytes, as Python's parser counts


def library_source(name: str) -> str:
    """The source of a function such as `linear.perceptron.learn`."""
    *module, function = name.split(".")
    file = Path(__file__).parents[1].joinpath(*module).with_suffix(".py")
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == function:
            return without_annotations("\n".join(text.splitlines()[node.lineno - 1 : node.end_lineno]))
    raise ValueError(f"A lesson cell names {name}, but the library has no such function.")


def without_annotations(source: str) -> str:
    """The same code, comments and layout. A class keeps the annotations that declare its fields."""
    code = source.encode()
    for start, end, new in sorted(set(_changes(code)), reverse=True):
        code = code[:start] + new + code[end:]
    return _WRAPPED_SIGNATURE.sub(_on_one_line, code.decode())


def _changes(code: bytes) -> Iterator[Change]:
    line_starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]

    def span(node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        assert node.end_lineno is not None and node.end_col_offset is not None
        first, last = line_starts[node.lineno - 1], line_starts[node.end_lineno - 1]
        return first + node.col_offset, last + node.end_col_offset

    for function in (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.FunctionDef)):
        if function.returns:
            start, end = span(function.returns)
            yield code.rindex(b" ->", 0, start), code.index(b":", end), b""
        for node in ast.walk(function):
            if isinstance(node, ast.arg) and node.annotation:
                start, end = span(node)
                has_default = code.startswith(b" = ", end)  # which has no spaces without an annotation
                yield start, end + 3 * has_default, node.arg.encode() + b"=" * has_default
            elif isinstance(node, ast.AnnAssign) and node.value:
                yield span(node.target)[1], code.index(b" =", span(node.annotation)[1]), b""
            elif isinstance(node, ast.AnnAssign):  # a bare declaration, which does nothing
                yield line_starts[node.lineno - 1], line_starts[node.end_lineno or node.lineno], b""


def _on_one_line(signature: re.Match) -> str:
    """A signature that was wrapped only because of its annotations."""
    parameters = " ".join(line.strip() for line in signature[2].splitlines()).strip(", ")
    line = f"{signature[1]}{parameters}):"
    return line if len(line) <= LINE_LENGTH else signature[0]
