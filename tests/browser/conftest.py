import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from classifierlab.course.cli import main
from jupyter_lab import running_lab
from page_checks import offline_page
from site_reader import serving

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the whole course's site, with still explorers. Tests share it, so none may change it."""
    out = tmp_path_factory.mktemp("site")
    assert main(["site", "--still", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def served(site):
    """The site's address on this computer."""
    if not shutil.which("npm"):
        pytest.skip("npm is not on the PATH, so the site has no editors")
    with serving(site) as address:
        yield address


@pytest.fixture(scope="module")
def lab(tmp_path_factory, request):
    """The address and token of a JupyterLab that `classifierlab start` has opened, with fresh settings."""
    with running_lab(tmp_path_factory.mktemp("lab"), *getattr(request.module, "START_OPTIONS", [])) as link:
        yield link
