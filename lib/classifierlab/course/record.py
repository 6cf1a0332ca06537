"""What a learner has done, in the form of `my_progress.json`. A page of the site keeps the same record.

An item's id names its kind, its lesson and itself: `gap/02/learn`, `practice/02/perceptron`,
`quiz/02/bias-input`, `worksheet/perceptron` or `milestone/milestone1`. Times are in UTC, and sort as text.
Nothing that can be worked out is stored, so two records of one learner can always be merged.
"""

import json
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Self, TypedDict

FORMAT = 1
MAX_BYTES = 20_000_000  # a learner who does everything many times has about 1 MB


class Try(TypedDict):
    at: str
    right: bool


class Code(TypedDict):
    at: str
    code: str


class NewerFormatError(ValueError):
    """The record is from a later version of the course, so it is not ours to change."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass
class Record:
    tries: dict[str, list[Try]] = field(default_factory=dict)  # by item, the oldest first
    drafts: dict[str, Code] = field(default_factory=dict)  # the latest code, right or wrong
    solutions: dict[str, Code] = field(default_factory=dict)  # the latest right code, with its helpers

    def add_try(self, item: str, right: bool) -> None:
        self.tries.setdefault(item, []).append({"at": now(), "right": right})

    def is_done(self, item: str) -> bool:
        """Whether it has ever been right. A later slip takes nothing away."""
        return any(each["right"] for each in self.tries.get(item, []))

    def merge(self, other: "Record") -> None:
        """Add the other's tries, and take its code where that is the later."""
        for item, tries in other.tries.items():
            by_time = {(each["at"], each["right"]): each for each in [*self.tries.get(item, []), *tries]}
            self.tries[item] = [by_time[key] for key in sorted(by_time)]
        for ours, theirs in [(self.drafts, other.drafts), (self.solutions, other.solutions)]:
            ours |= {
                item: code
                for item, code in theirs.items()
                if item not in ours or code["at"] > ours[item]["at"]
            }

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT} | asdict(self), indent=1, sort_keys=True).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Raises a ValueError if it is damaged."""
        if len(content) > MAX_BYTES:
            raise ValueError(f"it is larger than {MAX_BYTES // 10**6} MB")
        try:
            parts = json.loads(content)
            if parts["format"] > FORMAT:
                raise NewerFormatError("it was written by a later version of the course")
            return cls(
                {item: [_entry(each, right=bool) for each in some] for item, some in parts["tries"].items()},
                {item: _entry(each, code=str) for item, each in parts["drafts"].items()},
                {item: _entry(each, code=str) for item, each in parts["solutions"].items()},
            )
        except (KeyError, TypeError, AttributeError, RecursionError):
            raise ValueError("it does not have the form of a record of progress") from None


def _entry(entry: Any, **types: type) -> Any:
    """A time, and a value of the type that is named."""
    at = datetime.fromisoformat(entry["at"])
    if at.tzinfo is None or not all(isinstance(entry[name], kind) for name, kind in types.items()):
        raise TypeError
    return {name: entry[name] for name in ("at", *types)}
