"""What the browser tests do in JupyterLab."""

from playwright.sync_api import expect


def open_notebook(page, lab, path):
    address, token = lab
    page.goto(f"{address}/lab/tree/{path}?token={token}&reset")
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("| Idle")


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def run_all(page):
    choose(page, "Run", "Run All Cells")
