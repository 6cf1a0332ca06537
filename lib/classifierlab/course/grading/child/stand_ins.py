"""Empty stand-ins for classifierlab and scikit-learn.

They can be imported, called and printed, so a plot or a comparison does no harm. But they hold no values, so
a result that depends on them cannot be right.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

LIBRARIES = ("classifierlab", "sklearn")
COURSE_TOOLS = ("classifierlab.course",)  # a stand-in even where the libraries are allowed, so no check runs

_PASSED_ON = "call getitem setitem enter array_ufunc array_function abs neg invert round eq ne lt le gt ge"
_OPERATORS = "add sub mul truediv floordiv mod pow matmul and or xor"
_NEED_A_VALUE = "array bool float int index iter len contains"


class Unavailable(Exception):
    pass


class StandIn:
    used = False

    def _pass_on(self, *args: Any, **kwargs: Any) -> "StandIn":
        StandIn.used = True
        return self

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        StandIn.used = True
        raise Unavailable("classifierlab and scikit-learn give no results during marking")

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return self._pass_on()

    def __exit__(self, *error: Any) -> None:
        pass

    def __format__(self, layout: str) -> str:
        return "?"

    def __mro_entries__(self, bases: tuple) -> tuple:
        return ()  # a class of the student's own may derive from scikit-learn's base classes


for _name in _PASSED_ON.split() + [side + operator for operator in _OPERATORS.split() for side in ("", "r")]:
    setattr(StandIn, f"__{_name}__", StandIn._pass_on)
for _name in _NEED_A_VALUE.split():
    setattr(StandIn, f"__{_name}__", StandIn._refuse)


class _Importer:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self.prefixes = tuple(f"{package}." for package in packages)

    def replaces(self, name: str) -> bool:
        return f"{name}.".startswith(self.prefixes)

    def unload(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if self.replaces(name)}

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if self.replaces(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = StandIn().__getattr__


@contextmanager
def replaced_libraries(packages: tuple[str, ...] = LIBRARIES) -> Iterator[None]:
    """Meanwhile, importing any of these packages gives a stand-in."""
    importer = _Importer(packages)
    real = importer.unload()
    sys.meta_path.insert(0, importer)
    try:
        yield
    finally:
        sys.meta_path.remove(importer)
        importer.unload()
        sys.modules.update(real)
