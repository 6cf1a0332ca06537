"""What the output folder remembers from one run to the next."""

import hashlib
import json
import os
import secrets
import threading
from pathlib import Path

from ...writing import spare_name, write_file
from .assignment import Assignment, text_of
from .marking import Result
from .process import Limits


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:32]


def _kept_seed(file: Path) -> int:
    if not file.exists():
        with open(file, "x", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as new:
            new.write(f"{secrets.randbits(128)}\n")
    if not (text := file.read_text(encoding="utf-8-sig").strip()).isdecimal():
        raise ValueError(f"{file} should hold one whole number. Restore it, or delete it to draw new cases.")
    return int(text)


class Records:
    def __init__(self, out: Path, assignment: Assignment, limits: Limits) -> None:
        self.out, self.folder, self.lock = out, out / "records", threading.Lock()
        self.folder.mkdir(parents=True, exist_ok=True)
        owner = self.folder / "assignment.txt"
        if owner.exists() and (other := owner.read_text(encoding="utf-8")) != assignment.name:
            raise ValueError(f"{out} holds the marks for {other}. Choose another --out folder.")
        write_file(owner, assignment.name.encode())
        self.seed = _kept_seed(out / "secret-seed.txt")
        here = Path(__file__).parent
        grader = [file.read_bytes() for file in sorted([*here.rglob("*.py"), here.parent / "tasks.py"])]
        checks = [text_of(cell) for cell in assignment.cells if cell["cell_type"] == "code"]
        self.conditions = _digest(self.seed, checks, limits, grader)

    def _result_file(self, code: list[str]) -> Path:
        return self.folder / f"{_digest(self.conditions, code)}.json"

    def result(self, code: list[str]) -> Result | None:
        """The result of the same code under the same seed, checks, limits and grader, if there is one."""
        try:
            return json.loads(self._result_file(code).read_bytes())
        except (FileNotFoundError, ValueError):
            return None

    def keep(self, code: list[str], result: Result) -> None:
        with self.lock:
            write_file(self._result_file(code), json.dumps(result).encode())

    def publish(self, name: str, content: bytes) -> None:
        """Write a table afresh. If a person has changed the last one, that is first copied aside."""
        file, receipt = self.out / name, self.folder / f"{name}.digest"
        ours = receipt.read_text(encoding="utf-8") if receipt.exists() else None
        if file.exists() and _digest(file.read_bytes()) not in (ours, _digest(content)):
            spare = spare_name(file, "-edited")
            write_file(spare, file.read_bytes())
            print(f"{name} had been edited. That version is now {spare.name}.")
        write_file(file, content)
        write_file(receipt, _digest(content).encode())
