"""Puts the course material inside the wheel, leaving out graded assignments and editors' litter."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MaterialHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # an editable install reads the checkout itself
            return
        root = Path(self.root)
        course = runpy.run_path(str(root / "lib/classifierlab/material.py"))["read_course"](root)
        docs = [f"docs/{file.name}" for file in root.glob("docs/[!.]*.*")]
        # Beside the course: what `bundle` needs to write a folder that sets itself up.
        patterns = ["course.toml", "pyproject.toml", "run.py", "hatch_build.py", "requirements*.lock"]
        patterns += ["environment.yml", "README.md", "CHANGELOG.md", "LICENSE"]
        others = [file.name for pattern in patterns for file in root.glob(pattern)]
        for name in [*course.files(), *docs, *others]:
            build_data["force_include"][str(root / name)] = f"classifierlab/material/{name}"
