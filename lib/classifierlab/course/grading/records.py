"""What the output folder remembers from one run to the next."""

import hashlib
import json
import os
import secrets
import shutil
import site
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...writing import Output, spare_name, write_file
from .adjustments import Adjustment
from .assignment import Assignment, text_of
from .marking import Result
from .process import Limits
from .session import NeedsReview
from .submissions import Submission


def _digest(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:32]


def _read_json(file: Path) -> Any:
    try:
        return json.loads(file.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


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
        self.conditions = _digest(self.seed, checks, limits, grader, *assignment.data_fingerprints)
        self.packages = _digest([sorted(Path(place).glob("*-info")) for place in site.getsitepackages()])

    def result(self, work: Submission, mark: Callable[[list[str], dict[str, str]], Result]) -> Result:
        """Code is run once under the same seed, checks, limits and grader.

        Code that needs review gets another try when a package is installed, since it may have lacked that.
        """
        file = self.folder / f"{_digest(self.conditions, work.code, work.modules)}.json"
        kept = _read_json(file)
        if not kept or kept.get("packages", self.packages) != self.packages:
            try:
                kept = mark(work.code, work.modules)
            except NeedsReview as problem:
                kept = {"problem": str(problem), "packages": self.packages}
            with self.lock:
                write_file(file, json.dumps(kept).encode())
        if "problem" in kept:
            raise NeedsReview(kept["problem"])
        return kept

    def predates(self, line: Adjustment, work: Submission | None) -> bool:
        """Whether the work is not what it was when this line, in these words, was first applied."""
        file = self.folder / f"adjusted-{_digest(line.student, line.task, line.points, line.reason)}.txt"
        version = _digest(work and (work.code, work.modules, work.answers)).encode()
        if not file.exists():
            write_file(file, version)
        return file.read_bytes() != version

    def gradebook_marks(self) -> dict[str, list[float]]:
        """For each cell of a gradebook, the marks that the grader has put there."""
        return _read_json(self.folder / "gradebook.json") or {}

    def keep_gradebook_marks(self, written: dict[str, list[float]]) -> None:
        write_file(self.folder / "gradebook.json", json.dumps(written).encode())

    def output(self) -> Output:
        """What writes the folder's files, and keeps any that a person has edited."""
        output = Output(self.out, "marks", label="-edited")
        if not output.written:
            self._adopt_unrecorded(output)
        return output

    def _adopt_unrecorded(self, output: Output) -> None:
        """A folder of the first edition has a receipt for each table, and none for the feedback pages.

        Any page may have been edited. They are kept in a folder apart, lest they be returned with the new.
        """
        for receipt in self.folder.glob("*.digest"):
            table = self.out / receipt.stem
            if table.is_file() and _digest(table.read_bytes()) == receipt.read_text(encoding="utf-8"):
                output.adopt([table.name])
        if pages := list(self.out.glob("feedback/*.html")):
            spare = shutil.copytree(self.out / "feedback", spare_name(self.out / "feedback", "-earlier"))
            output.adopt(f"feedback/{page.name}" for page in pages)
            print(f"The earlier feedback pages are kept in {spare}.")
