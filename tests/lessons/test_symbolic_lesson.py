"""Lesson 18's explorer, and the form of the cells that its gaps return."""

import pytest

from classifierlab.course.gaps import read_gaps, worked_functions
from classifierlab.course.practice import feedback
from classifierlab.material import lesson_file
from figures.boxes import measure_explorer

CHECKS = lesson_file("exercises/gaps", "18")


@pytest.mark.parametrize("corner", ["min", "max"])
def test_the_largest_box_stays_in_the_plot(corner):
    lesson = worked_functions(CHECKS)
    explorer = measure_explorer(lesson.dissimilarity, {"Hausdorff": lesson.hausdorff})
    for name, control in explorer.controls.items():
        control.value = getattr(control, corner if name in ("x", "y") else "max")
    plane = explorer.figure.axes[0]
    box = plane.patches[-1].get_bbox()
    assert (box.width, box.height) == (14, 10)
    assert plane.viewLim.contains(box.x0, box.y0) and plane.viewLim.contains(box.x1, box.y1)


def test_an_interval_as_a_list_is_refused_since_its_size_would_be_2():
    def join(a, b):
        return [min(a + b), max(a + b)] if isinstance(a, tuple) else a | b

    said = feedback(read_gaps(CHECKS)["join"], join)
    assert not said.passed and "must be a tuple" in said.advice
