"""Python code as the definitions that stand in it, each as it was typed."""

import ast
import copy
import symtable
from dataclasses import dataclass
from functools import lru_cache

_KINDS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


@dataclass(frozen=True)
class Definition:
    """A function, class, import or assignment, with the comments that touch it."""

    text: str
    node: ast.stmt
    lines: slice  # its place among the lines of its source

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def names(self) -> list[str]:
        """Those that it gives a meaning, in order."""
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return [self.node.name]
        if isinstance(self.node, ast.Import | ast.ImportFrom):
            return [alias.asname or alias.name.partition(".")[0] for alias in self.node.names]
        targets = self.node.targets if isinstance(self.node, ast.Assign) else [self.node.target]  # type: ignore[attr-defined]
        words = (word for target in targets for word in ast.walk(target) if isinstance(word, ast.Name))
        return [word.id for word in words if isinstance(word.ctx, ast.Store)]

    @property
    def uses(self) -> set[str]:
        """The names that it expects to find around it."""
        tables = [symtable.symtable(ast.unparse(self.node), "<definition>", "exec")]
        for table in tables:
            tables += table.get_children()
        symbols = (symbol for table in tables for symbol in table.get_symbols())
        return {symbol.get_name() for symbol in symbols if symbol.is_global() and symbol.is_referenced()}

    @property
    def packages(self) -> set[str]:
        """Those that it imports, also inside a function."""
        nodes = list(ast.walk(self.node))
        modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        modules += [
            node.module or "" for node in nodes if isinstance(node, ast.ImportFrom) and not node.level
        ]
        return {module.partition(".")[0] for module in modules}

    def of_only(self, name: str) -> "Definition":
        """An import of several names as that of this one. Any other definition stays whole."""
        if not isinstance(self.node, ast.Import | ast.ImportFrom) or len(self.names) == 1:
            return self
        node = copy.copy(self.node)
        node.names = [self.node.names[self.names.index(name)]]
        return Definition(ast.unparse(node), node, self.lines)


@lru_cache
def definitions(source: str) -> list[Definition]:
    """Those at the top level. Raises a SyntaxError if Python cannot read the source."""
    lines, found = source.split("\n"), []
    body = ast.parse(source).body
    ends = [node.end_lineno or node.lineno for node in body]
    for node, end_of_previous, end in zip(body, [0, *ends], ends):
        start = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) - 1
        while start > end_of_previous and lines[start - 1].startswith("#"):
            start -= 1
        while end < len(lines) and lines[end].startswith((" ", "\t")) and lines[end].strip():
            end += 1  # a comment at the end of a body
        if isinstance(node, _KINDS):
            found.append(Definition("\n".join(lines[start:end]).rstrip(), node, slice(start, end)))
    return found


def readable_definitions(source: str) -> list[Definition]:
    """The same, or none if Python cannot read the source."""
    try:
        return definitions(source)
    except (SyntaxError, ValueError, RecursionError):
        return []
