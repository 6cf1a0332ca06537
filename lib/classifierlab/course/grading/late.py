"""The late policy, which the marks folder remembers."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

POLICY = "late-policy.txt"
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}


@dataclass(frozen=True)
class LatePolicy:
    """Late work loses a share of the assignment's points: once, or for each day that has begun."""

    percent: float = 0
    daily: bool = False

    def __str__(self) -> str:
        return f"{self.percent:g}%{'/day' if self.daily else ''}" if self.percent else "none"

    @property
    def rule(self) -> str:
        return f"Late work loses {self.percent:g}% of the full marks{' for each day begun' * self.daily}."

    def cost(self, days: float, most: float) -> float:
        times = math.ceil(days) if self.daily else days > 0
        return min(most, most * self.percent / 100 * times)


def read_policy(option: str | None, out: Path) -> LatePolicy:
    """The policy that `--late` states, or else the one in the marks folder."""
    is_kept = option is None and (out / POLICY).exists()
    text = (out / POLICY).read_text(encoding="utf-8-sig", errors="replace") if is_kept else option
    if text is None or text.strip().lower() == "none":
        return LatePolicy()
    found = re.fullmatch(r"(\d+(?:\.\d+)?)%(/day)?", "".join(text.lower().split()))
    if not found or float(found[1]) > 100:
        where = out / POLICY if is_kept else "--late"
        raise ValueError(f"{where} must be like 10%, 10%/day or none, up to 100%, and not {text.strip()!r}.")
    return LatePolicy(float(found[1]), bool(found[2]))


def days_late(status: str) -> float:
    """What a status of Moodle's says, such as "Submitted for grading - 6 days 2 hours late"."""
    amount = r"(\d+) (year|day|hour|min|sec)s? "
    stated = re.search(rf"(?:{amount})+late\b", " ".join(status.lower().split()))
    amounts = re.findall(amount, stated[0] if stated else "")
    return sum(int(count) * _SECONDS[unit] for count, unit in amounts) / _SECONDS["day"]
