"""Puts the course material inside the wheel, leaving out graded assignments and editors' litter."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MaterialHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # an editable install reads the checkout itself
            return
        root = Path(self.root)
        folders = [
            "notebooks",
            "notebooks/figures",
            "exercises",
            "exercises/solutions",
            "exercises/quizzes",
            "data",
            "docs",
        ]
        files = [file for folder in folders for file in (root / folder).glob("[!.]*.*")]
        for file in files + [root / name for name in ("README.md", "CHANGELOG.md", "LICENSE")]:
            place = f"classifierlab/material/{file.relative_to(root).as_posix()}"
            build_data["force_include"][str(file)] = place
