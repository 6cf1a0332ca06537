"""A milestone in real JupyterLab, before the learner has written its functions."""

import pytest
from playwright.sync_api import expect

from classifierlab.course.milestones import WAITING
from jupyter_lab import open_notebook, run_all

pytestmark = pytest.mark.browser


def test_run_all_ends_calmly_and_a_missing_function_links_to_its_gap(lab, page):
    open_notebook(page, lab, "notebooks/milestone1_spam_filter.ipynb")
    run_all(page)
    expect(page.get_by_text(WAITING).first).to_be_attached()
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("| Idle")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    page.locator(".jp-WindowedPanel-outer").first.evaluate("panel => panel.scrollTo(0, 0)")
    page.get_by_role("link", name="idf, lesson 04").click()
    heading = page.get_by_role("heading", name="Your turn: inverse document frequency")
    expect(heading).to_be_in_viewport()
