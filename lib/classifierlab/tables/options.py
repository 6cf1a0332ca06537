"""An error that suggests options, which a notebook spells as `skip=[3]` and a command as `--skip 3`."""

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


class OptionError(ValueError):
    """A refusal that options can settle: `OptionError("Line 3 is odd. Pass ", Option("skip", [3]), ".")`.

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
