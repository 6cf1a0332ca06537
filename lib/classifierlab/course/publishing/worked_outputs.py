"""Practice notebooks store no outputs, so the site runs their cells when it is built."""

import ast
import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_output

from ...material import Course, using
from ..sources import run_as_course


def _outputs(source: str, names: dict[str, Any]) -> list[NotebookNode]:
    """What the cell prints, and the value of its last line."""
    last = next(reversed(ast.parse(source).body), None)
    value = None
    with redirect_stdout(io.StringIO()) as printed:
        if isinstance(last, ast.Expr):
            run_as_course("\n".join(source.split("\n")[: last.lineno - 1]), names)
            value = eval(ast.unparse(last), names)
        else:
            run_as_course(source, names)
    outputs = [new_output("stream", text=printed.getvalue())] if printed.getvalue() else []
    if value is not None:
        data = (
            {"text/html": value._repr_html_()}
            if hasattr(value, "_repr_html_")
            else {"text/plain": repr(value)}
        )
        outputs.append(new_output("display_data", data))
    return outputs


def worked_outputs(course: Course, sources: Sequence[str]) -> list[list[NotebookNode]]:
    """The outputs of each cell. One that needs a real kernel, or fails, has none."""
    names: dict[str, Any] = {"__name__": "__main__"}
    outputs = []
    with using(course.folder):
        for source in sources:
            try:
                outputs.append(_outputs(source, names))
            except Exception as error:
                first_line = source.partition("\n")[0]
                print(f"The site shows no output for the cell that begins {first_line!r}: {error!r}")
                outputs.append([])
    return outputs
