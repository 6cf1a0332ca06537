"""Brings a learner's folder up to date, without losing their work.

The folder records what each file was when the course gave it: a fingerprint of the file, and of each cell of
a notebook. So a notebook that was only run can be told from one that was edited. The first edition kept no
such record, and `first_edition.json` stands in for it.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

from ..writing import Kept, Output, fingerprint
from .answers import carry_gaps, carry_practice, fingerprints, tasks_in
from .notebook_json import notebook_cells, with_cells

RECORD = ".classifierlab-given.json"


class Version(TypedDict):
    file: str
    cells: str  # their fingerprints, parted by spaces


def version_of(name: str, content: bytes) -> Version:
    cells = notebook_cells(content, name) if name.endswith(".ipynb") else []
    return {"file": fingerprint(content), "cells": " ".join(fingerprints(cells))}


def _read_versions(record: Path) -> dict[str, Version]:
    try:
        versions = dict(json.loads(record.read_bytes()))
        return {name: {"file": each["file"], "cells": each["cells"]} for name, each in versions.items()}
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return {}


class Update:
    """One change to a folder: `bring` files into it, and then `write` them, all or none."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.output = folder, Output(folder)
        first_edition = Path(__file__).with_name("first_edition.json")
        self.given = _read_versions(folder / RECORD) or _read_versions(first_edition)
        self.files: dict[str, bytes] = {}
        self.carried: list[str] = []  # the notebooks that have received the learner's answers
        self.dropped: list[str] = []
        self.replaced: list[str] = []
        self.kept: list[Kept] = []

    def bring_all(self, files: Mapping[str, bytes]) -> None:
        """Bring each file that is absent or has a newer version, and remove those that the course dropped."""
        for name, content in files.items():
            is_newer = name not in self.given or self.given[name]["file"] != fingerprint(content)
            if not os.path.lexists(self.folder / name):
                self.bring(name, content)
            elif is_newer:
                self._bring_with_answers(name, content)
        self.dropped = [name for name in self.given if name not in files]
        for name in self.dropped:
            self._adopt_if_only_run(name)
            del self.given[name]

    def bring(self, name: str, content: bytes) -> None:
        """Put a fresh file in place. If the learner has changed theirs, it is kept beside it."""
        self._adopt_if_only_run(name)
        self.files[name], self.given[name] = content, version_of(name, content)

    def _present_cells(self, name: str) -> list[dict] | None:
        """The cells of the learner's notebook; None for any other file, and for a damaged notebook."""
        try:
            return (
                notebook_cells((self.folder / name).read_bytes(), name) if name.endswith(".ipynb") else None
            )
        except (FileNotFoundError, ValueError):
            return None

    def _given_cells(self, name: str) -> list[str]:
        return self.given[name]["cells"].split() if name in self.given else []

    def _adopt_if_only_run(self, name: str) -> None:
        if (cells := self._present_cells(name)) and fingerprints(cells) == self._given_cells(name):
            self.output.adopt([name])

    def _bring_with_answers(self, name: str, content: bytes) -> None:
        old, given = self._present_cells(name), self._given_cells(name)
        if not old or fingerprints(old) == given:
            self.bring(name, content)
            return
        new = notebook_cells(content, name)
        if fingerprints(new) in (given, fingerprints(old)):  # nothing is new but stored outputs
            self.given[name] = version_of(name, content)
            return
        if Path(name).parent.name == "exercises" and given and tasks_in(new):
            cells, nothing_else = carry_practice(old, given, new), True
        else:
            cells, nothing_else = carry_gaps(old, given, new)
        self.bring(name, content)
        if nothing_else:
            self.output.adopt([name])
        if cells != new:
            self.files[name] = with_cells(content, cells)
            self.carried.append(name)

    def write(self) -> None:
        if not self.files and _read_versions(self.folder / RECORD) == self.given:
            return  # so a folder that is up to date may be read-only
        self.replaced = [name for name in self.files if (self.folder / name).exists()]
        self.output.adopt([RECORD] if (self.folder / RECORD).is_file() else [])
        record = {RECORD: json.dumps(self.given, indent=1, sort_keys=True).encode()}
        self.kept = self.output.write(self.files | record, remove=self.dropped, merged=self.carried)

    def news(self) -> list[str]:
        """What the learner should be told, once it is written."""
        counts = {"copied": len(self.files) - len(self.replaced), "brought up to date": len(self.replaced)}
        lines = [f"Files {what}: {count}." for what, count in counts.items() if count]
        lines += [f"Your answers are carried into the new {name}." for name in self.carried]
        lines += map(str, self.kept)
        if any(each.file.suffix == ".ipynb" for each in self.kept):
            lines.append("An earlier notebook may not run as it is. Copy what you need into the new one.")
        return lines
