"""The formula sheets, opened from disk, on a phone and on paper."""

import re

import pytest

from classifierlab.material import material, number_of
from course_files import every_wrap_up
from page_checks import PHONE, cut_off, violations

pytestmark = pytest.mark.browser


def sheets_of_paper(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@every_wrap_up
def test_sheet_is_accessible_and_prints_on_one_page_with_room_for_other_fonts(lesson, page):
    page.goto(material("notebooks", "formulas", f"{number_of(lesson)}.html").as_uri())
    page.set_viewport_size(PHONE)
    assert violations(page) + cut_off(page) == []
    page.add_style_tag(content="body { padding-top: 20mm !important }")
    assert [sheets_of_paper(page, paper) for paper in ("A4", "Letter")] == [1, 1]
