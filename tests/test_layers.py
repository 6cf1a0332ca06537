"""Imports run one way: course → study → plots → the small lib → tables. One inside a function counts too."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import classifierlab

PACKAGE = Path(classifierlab.__file__).parent
SMALL_LIB = 1
LAYERS = {"__main__": 4, "course": 4, "study": 3, "plots": 2, "tables": 0, "material": 0}


def layer(name):
    """Of a module such as `classifierlab.trees.cart`, or of a short name such as `classifierlab.quiz`."""
    part = name.split(".")[1]
    home = getattr(classifierlab, part).__module__.split(".")[1] if part in classifierlab.__all__ else part
    return LAYERS.get(home, SMALL_LIB)


def upward_imports(module, source):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            names += [f"{home}.{alias.name}" for alias in node.names]
    return [name for name in names if name.startswith("classifierlab.") and layer(name) > layer(module)]


def test_no_module_imports_from_a_layer_above_it():
    found = {}
    for file in PACKAGE.rglob("*.py"):
        module = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        found[module] = upward_imports(module, file.read_text(encoding="utf-8"))
    assert "classifierlab.tables.labels" in found
    assert {module: names for module, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "def draw():\n    from ..plots.tree import draw",
        "from .. import study",
        "from classifierlab import quiz",
        "import classifierlab.course.cli",
    ],
)
def test_each_way_to_import_is_noticed(source):
    assert len(upward_imports("classifierlab.trees.cart", source)) == 1
    assert upward_imports("classifierlab.course.sync", source) == []
