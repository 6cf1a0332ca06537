"""The lessons, as the tests see them."""

import nbformat
import pytest

from classifierlab.material import material

LESSONS = [file.stem for file in sorted(material("notebooks").glob("[0-9][0-9]_*.ipynb"))]
every_lesson = pytest.mark.parametrize("lesson", LESSONS)
every_taught_lesson = pytest.mark.parametrize(
    "lesson", [name for name in LESSONS if not name.startswith("00")]
)


def cells(folder, lesson):
    return nbformat.read(material(folder, f"{lesson}.ipynb"), as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])
