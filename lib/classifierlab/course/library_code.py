"""A library function as a lesson shows it: for a beginner, without decorators or a typed signature."""

import ast
from pathlib import Path


def library_source(name: str) -> str:
    """The source of a function such as `linear.perceptron.learn`."""
    *module, function = name.split(".")
    file = Path(__file__).parents[1].joinpath(*module).with_suffix(".py")
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            return without_annotations("\n".join(text.splitlines()[node.lineno - 1 : node.end_lineno]))
    raise ValueError(f"A lesson cell names {name}, but the library has no such function.")


def without_annotations(source: str) -> str:
    """The function with a plain signature. Its body stays as it is, from its first statement on."""
    (function,) = ast.parse(source).body
    assert isinstance(function, ast.FunctionDef)
    for node in ast.walk(function.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    body = source.splitlines()[function.body[0].lineno - 1 :]
    return "\n".join([f"def {function.name}({ast.unparse(function.args)}):", *body])
