"""The class report and a feedback page, on a phone and for a screen reader."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from classroom import MEANS, grade, hand_in, notebook, template

pytestmark = pytest.mark.browser


def test_the_pages_fit_a_phone_and_pass_axe(page, tmp_path):
    files = {
        "class/kitered_LATE_1_1_a.ipynb": notebook(MEANS, answer="Long" * 50),
        "class/titblue_2_2_a.ipynb": notebook(after=template().solutions),
        "out/adjustments.csv": f"student,task,points,reason\n1,nearest,2,{'Long' * 50}",
    }
    assert grade(hand_in(tmp_path, files) / "class", tmp_path / "out", "--late", "10%")
    page.set_viewport_size({"width": 390, "height": 800})
    for name in ["class-report.html", "feedback/kitered_1.html"]:
        page.goto((tmp_path / "out" / name).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        results = Axe().run(page, options={})
        assert results.violations_count == 0, results.generate_report()
