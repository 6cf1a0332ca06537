"""An error that suggests options, which a notebook spells as `skip=[3]` and a command as `--skip 3`."""

import ast
import re
from collections.abc import Callable
from typing import Any, NamedTuple


class Option(NamedTuple):
    """A keyword argument to suggest. The value `...`, or `[...]` for a list, is for the user to fill in."""

    name: str
    value: Any = ...

    def __str__(self) -> str:
        if self.value is ... or self.value == [...]:
            return f"{self.name}={'...' if self.value is ... else '[...]'}"
        return f"{self.name}={self.value!r}"


def advice(sentence: str, **values: Any) -> "OptionError":
    """A sentence with options in braces: `advice("Pass {skip} or {decimal=','}.", skip=[3])`.

    A user's text may hold braces too, so it belongs among the `values`, never in the sentence.
    """
    parts: list = re.split(r"\{(.*?)\}", sentence)  # the options are at the odd places
    for place in range(1, len(parts), 2):
        name, _, written = parts[place].partition("=")
        parts[place] = Option(name, ast.literal_eval(written) if written else values[name])
    return OptionError(*parts)


class OptionError(ValueError):
    """A refusal that options can settle: `OptionError("Line 3 is odd. ", advice("Pass {skip}.", skip=[3]))`.

    Its parts are text, options and other errors. `str(error)` words it for Python.
    """

    def __init__(self, *parts: str | Option | Exception) -> None:
        self.parts: list[str | Option] = []
        for part in parts:
            if isinstance(part, OptionError):
                self.parts += part.parts
            else:
                self.parts.append(part if isinstance(part, Option) else str(part))
        super().__init__(*self.parts)

    @property
    def options(self) -> list[Option]:
        return [part for part in self.parts if isinstance(part, Option)]

    def worded(self, spell: Callable[[Option], str]) -> str:
        """The message, with each option as `spell` writes it."""
        return "".join(spell(part) if isinstance(part, Option) else part for part in self.parts)

    def __str__(self) -> str:
        return self.worded(str)
