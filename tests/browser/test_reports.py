"""The study's report and the worksheets, on a phone and by keyboard."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from classifierlab.course.cli import main
from classifierlab.study import choose_models, run_contest, screen
from classifierlab.study.report import report_html
from page_checks import PHONE, PROJECTOR, cut_off, violations

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def report():
    """Of a table with long names, 14 classes, an ID and a column that gives the class away."""
    rng = np.random.default_rng(0)
    kind = np.r_[np.zeros(999, int), np.arange(401) % 13 + 1]
    table = pd.DataFrame(
        {
            "customer_id": range(len(kind)),
            "average_monthly_balance_over_the_last_financial_year": 1e6 * rng.normal(kind),
            "department_that_closed_the_complaint": [f"department_{k}" for k in kind],
            "outcome_of_the_complaint_after_review": [
                f"Referred_to_the_ombudsman_under_rule_{k}" for k in kind
            ],
        }
    )
    data = screen(table, "outcome_of_the_complaint_after_review")
    models = {
        name: model for name, model in choose_models(data).items() if name in ("Naive Bayes", "Rocchio")
    }
    return report_html(run_contest(data, models), "complaints_from_all_branches_in_the_last_five_years.csv")


@pytest.mark.parametrize("size", [PHONE, PROJECTOR], ids=["phone", "projector"])
def test_the_report_is_whole_and_passes_axe(page, report, size):
    page.set_viewport_size(size)
    page.set_content(report)
    assert cut_off(page) + violations(page) == []


def test_a_phone_shows_a_model_with_its_verdict(page, report):
    page.set_viewport_size(PHONE)
    page.set_content(report)
    row = page.locator("tr", has_text="Against the baseline:").filter(
        has=page.locator("th", has_text="Naive")
    )
    row.scroll_into_view_if_needed()
    for part in (row.locator("th"), row.get_by_text("▲ better")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_worksheet_and_its_key_fit_a_phone_and_pass_axe(page, tmp_path):
    assert main(["worksheet", "--out", str(tmp_path), "--count", "1", "--seed", "1"]) == 0
    page.set_viewport_size(PHONE)
    for folder in ("students", "key"):
        page.goto((tmp_path / folder / "whole-class.html").as_uri())
        assert cut_off(page) + violations(page) == []
