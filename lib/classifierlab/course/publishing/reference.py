"""The library's reference page, in Markdown, from its signatures and docstrings."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Any

MODULES = ["", ".evaluation", ".preprocessing", ".trees", ".symbolic"]


def _call(name: str, function: Any) -> str:
    """How it is called, without the annotations."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # a subclass of a built-in type, such as frozenset
        return f"{name}(...)"
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return name + re.sub(r"<function (\w+) at \w+>", r"\1", text)


def _description(thing: Any) -> str:
    """A docstring as Markdown: its `name : meaning` lines become a list."""
    text = re.sub(r"^Parameters\n-+\n", "", inspect.cleandoc(thing.__doc__ or ""), flags=re.MULTILINE)
    return re.sub(r"^([\w, ]+) : ", r"- `\1`: ", text, flags=re.MULTILINE)


def _members(cls: type) -> Iterator[str]:
    """A line for each public method and property that the course wrote."""
    for name, member in inspect.getmembers(cls):
        function = member.fget if isinstance(member, property) else member
        ours = inspect.isfunction(function) and function.__module__.startswith("classifierlab")
        if ours and not name.startswith("_") and function.__doc__:
            usage = name if isinstance(member, property) else _call(name, function)
            summary = " ".join(_description(function).split("\n\n")[0].split())
            yield f"`{usage}`\n: {summary}"


def reference_page() -> str:
    parts, seen = ["# Library reference"], []
    for module in (import_module(f"classifierlab{suffix}") for suffix in MODULES):
        parts.append(f"## {module.__name__}")
        for name in module.__all__:
            thing = getattr(module, name)
            if callable(thing) and thing not in seen:
                seen.append(thing)
                parts += [f"### {name}", f"`{_call(name, thing)}`", _description(thing)]
                parts += _members(thing) if inspect.isclass(thing) else []
    return "\n\n".join(parts) + "\n"
