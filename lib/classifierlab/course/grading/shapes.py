"""An answer's shape: what is left when names, comments and layout are set aside. Nothing is run."""

import ast
import builtins
import json
import warnings
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...material import course_folder
from .assignment import Assignment, kind_of, text_of
from .checks import GradedTask
from .child.statements import read_cell

RUN = 4  # tokens in a piece
_COMMON_NAMES = {*vars(builtins), "np"}


class Shape(NamedTuple):
    pieces: frozenset[tuple[str, ...]] = frozenset()  # every run of tokens in its syntax tree
    names: frozenset[str] = frozenset()  # the variables that its author chose
    uses: frozenset[str] = frozenset()


def _is_idle(node: ast.AST, unneeded: set[str]) -> bool:
    """Whether a part of a function is easily added or removed, with no change to the result."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
            return True
        case ast.Assign([ast.Name(name)]):
            return name in unneeded
    return isinstance(node, ast.expr_context | ast.arguments | ast.Pass | ast.Assert | ast.Import)


def _plain(node: ast.AST) -> ast.AST:
    """One spelling for a += b and a = a + b, and for a > b and b < a."""
    match node:
        case ast.AugAssign(target, op, value):
            return ast.Assign([target], ast.BinOp(target, op, value))
        case ast.Compare(left, [ast.Gt() | ast.GtE() as op], [right]):
            return ast.Compare(right, [ast.Lt() if isinstance(op, ast.Gt) else ast.LtE()], [left])
    return node


def _token(node: ast.AST, chosen: Container[str]) -> str:
    match node:
        case ast.Name(name):
            return name if name in _COMMON_NAMES and name not in chosen else "name"
        case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
            return f".{name}"
        case ast.Constant(value):
            return value if isinstance(value, str) else str(hash(value))
    return type(node).__name__


def _shape(function: ast.FunctionDef) -> Shape:
    nodes = list(ast.walk(function))
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    read = Counter(node.id for node in variables if isinstance(node.ctx, ast.Load))
    chosen = Counter(node.id for node in variables if isinstance(node.ctx, ast.Store))
    in_place: dict[str, ast.AST] = {}  # a value that is named only to be used once is read where it is used
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) if read[name] == chosen[name] == 1:
                in_place[name] = value
    unneeded = {*in_place, *(chosen.keys() - read.keys())}
    tokens: list[str] = []
    waiting: list[ast.AST] = [*reversed(function.body)]
    while waiting:  # a loop, since a student's code may be nested too deeply for recursion
        node = _plain(waiting.pop())
        if isinstance(node, ast.Name) and node.id in in_place:
            waiting.append(in_place.pop(node.id))
        elif not _is_idle(node, unneeded):
            tokens.append(_token(node, chosen))
            waiting += reversed(list(ast.iter_child_nodes(node)))
    pieces = frozenset(zip(*(tokens[start:] for start in range(RUN))))
    return Shape(pieces, frozenset(chosen & read), frozenset(read.keys() - chosen.keys()))


@lru_cache(maxsize=8192)
def _functions(cell: str) -> dict[str, Shape]:
    with warnings.catch_warnings(action="ignore"):
        statements = read_cell(cell)[0] if "def " in cell else []
    return {each.name: _shape(each) for each in statements if isinstance(each, ast.FunctionDef)}


def _course_cells(folder: Path) -> Iterator[str]:
    """The code of the lessons and the practice answers, in the course that holds an assignment."""
    holders = (parent for parent in folder.resolve().parents if (parent / "course.toml").is_file())
    course = next(holders, course_folder())
    for file in [*course.glob("notebooks/*.ipynb"), *course.glob("exercises/solutions/*.ipynb")]:
        try:
            yield from (
                text_of(c) for c in json.loads(file.read_bytes())["cells"] if c["cell_type"] == "code"
            )
        except (ValueError, KeyError, TypeError):  # a damaged lesson is no reason to stop marking
            continue


class Reader:
    """Finds the answer to each task in some code: its function, and the helpers which that calls.

    A helper from the handout or a lesson is there for anyone to use, so it is no part of an answer.
    """

    def __init__(self, assignment: Assignment) -> None:
        self.tasks = [task.name for task in assignment.tasks]
        taught = [*assignment.given, *_course_cells(assignment.folder)]
        self.free = {shape.pieces for cell in taught for shape in _functions(cell).values()}
        self.published = {task: [shape] for task, shape in self.answers(assignment.solutions).items()}
        tests = [text_of(cell) for cell in assignment.cells if kind_of(cell) == "test"]
        for task, test in zip(assignment.tasks, tests):
            if isinstance(task, GradedTask):
                reference = getattr(task.reference, "__name__", "")
                self.published[task.name].append(self._answer(reference, _functions(test)))
            self.published[task.name] += [
                self._answer(task.name, _functions(cell)) for cell in taught if task.name in _functions(cell)
            ]

    def answers(self, cells: Iterable[str]) -> dict[str, Shape]:
        functions = {name: shape for cell in cells for name, shape in _functions(cell).items()}
        return {task: self._answer(task, functions) for task in self.tasks}

    def _answer(self, task: str, functions: dict[str, Shape]) -> Shape:
        reached, waiting = {}, {task} & set(functions)
        while waiting:
            name = waiting.pop()
            reached[name] = functions[name]
            helpers = (functions[name].uses & functions.keys()) - {*reached, *self.tasks}
            waiting |= {helper for helper in helpers if functions[helper].pieces not in self.free}
        shapes = reached.values()
        return Shape(
            frozenset(piece for shape in shapes for piece in shape.pieces),
            frozenset(name for shape in shapes for name in shape.names),
        )
