"""Turns a notebook's code into statements that can run, or fail, one at a time."""

import ast
import re
import textwrap
from typing import Any

UNAVAILABLE = "_Unavailable"
"""The name under which the statements expect to find `stand_ins.Unavailable`."""

_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_TIMED = re.compile(r"^(\s*(?:[\w, ]+=\s*)?)%time\s+")
_RUN = re.compile(r"^(\s*)%run\s+(?:-i\s+)?(?:\./)?(\w+)(?:\.py|\.ipynb)?\s*$")
_MAGIC = re.compile(r"^(\s*)(?:(?:[\w, ]+=\s*)?[%!?].*|[\w.]+\?+\s*)$")


def _parse(text: str) -> list[ast.stmt]:
    """Parse Python in which some lines may be IPython's: magics, shell commands and calls for help."""
    lines = text.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            python = _RUN.sub(r"\1from \2 import *", _TIMED.sub(r"\1", lines[index]))
            python = _MAGIC.sub(r"\1pass", python)
            if python == lines[index]:
                raise
            lines[index] = python


def read_cell(text: str) -> tuple[list[ast.stmt], str | None]:
    """A cell's statements, and its syntax error if it has one. The error spoils only its own statement."""
    if _OTHER_LANGUAGE.match(text):
        return [], None
    text, statements, problem = textwrap.dedent(text.replace("\r\n", "\n")), [], None
    try:
        statements = _parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = f"{type(error).__name__}: {error}".replace("<unknown>, ", "")
        for piece in re.split(r"\n(?=[A-Za-z_@%!])", text):
            try:
                statements += _parse(piece)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
    statements = [part for statement in statements for part in _unwrapped(statement)]
    return [statement for statement in statements if not _is_blank(statement)], problem


def _unwrapped(statement: ast.stmt) -> list[ast.stmt]:
    """In an exported script, a cell that began with a magic is one call, with the cell's code as text."""
    match statement:
        case ast.Expr(
            ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant(magic), _, ast.Constant(body)])
        ):
            return read_cell(f"%%{magic!s}\n{body!s}")[0]
    return [statement]


def names_bound(statement: ast.stmt) -> list[str]:
    """The names to which a statement gives a value. A `*` stands for any."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    nodes = list(ast.walk(statement))
    imported = [(node.asname or node.name).split(".")[0] for node in nodes if isinstance(node, ast.alias)]
    return imported + [
        node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store
    ]


def _is_blank(statement: ast.stmt) -> bool:
    """Whether it is a task as it was handed out. A spare copy of that must not replace the student's work."""
    match statement:
        case ast.FunctionDef(body=[ast.Raise() as last] | [ast.Expr(ast.Constant()), ast.Raise() as last]):
            return "NotImplementedError" in ast.unparse(last)
    return False


def _only_reports(statement: ast.AST) -> bool:
    if isinstance(statement, ast.If):
        inside = statement.body + statement.orelse
        return all(isinstance(part, ast.Raise | ast.Pass) or _only_reports(part) for part in inside)
    return isinstance(statement, ast.Assert | ast.Expr)


class ExcuseComparisons(ast.NodeTransformer):
    """Lets a function carry on when a statement that only prints or asserts needs a library's result."""

    def visit(self, node: Any) -> Any:
        if not _only_reports(node):
            return self.generic_visit(node)
        handler = ast.ExceptHandler(ast.Name(UNAVAILABLE, ast.Load()), None, [ast.Pass()])
        excused = ast.Try([node], [handler], [], [])
        return ast.fix_missing_locations(ast.copy_location(excused, node))


def purposes(statements: list[ast.stmt]) -> list[str]:
    """For each statement, `import`, `trial` if it tries out the notebook's own functions, or `other`."""
    definitions = ast.FunctionDef | ast.ClassDef
    own = {statement.name for statement in statements if isinstance(statement, definitions)}

    def purpose(statement: ast.stmt) -> str:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            return "import"
        called = {
            getattr(node.func, "id", None) for node in ast.walk(statement) if isinstance(node, ast.Call)
        }
        return "trial" if called & own and not isinstance(statement, definitions) else "other"

    return [purpose(statement) for statement in statements]
