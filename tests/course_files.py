"""The lessons, as the tests see them."""

import nbformat
import pytest

from classifierlab.material import PACKAGED, read_course

LESSONS = [name for name in read_course(PACKAGED).lessons if name[0].isdigit()]
WRAP_UPS = [name for name in read_course(PACKAGED).lessons if name.startswith("part")]
every_lesson = pytest.mark.parametrize("lesson", LESSONS)
every_wrap_up = pytest.mark.parametrize("lesson", WRAP_UPS)
every_lesson_and_wrap_up = pytest.mark.parametrize("lesson", LESSONS + WRAP_UPS)
every_taught_lesson = pytest.mark.parametrize(
    "lesson", [name for name in LESSONS if not name.startswith("00")]
)


def cells(folder, lesson):
    return nbformat.read(PACKAGED / folder / f"{lesson}.ipynb", as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])
