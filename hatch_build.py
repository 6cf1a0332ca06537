"""Puts the course material inside the wheel, leaving out graded assignments and editors' litter."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MaterialHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # an editable install reads the checkout itself
            return
        root = Path(self.root)
        for folder in ("notebooks", "exercises", "exercises/solutions", "exercises/quizzes", "data"):
            for file in (root / folder).glob("[!.]*.*"):
                build_data["force_include"][str(file)] = f"classifierlab/material/{folder}/{file.name}"
