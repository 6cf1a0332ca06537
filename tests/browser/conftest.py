import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from classifierlab.course.cli import main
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
    home = tmp_path_factory.mktemp("lab")
    private = {
        name: str(home / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    }
    command = [sys.executable, "-m", "classifierlab", "start", home / "course", "--no-browser"]
    command += getattr(request.module, "START_OPTIONS", [])
    with (home / "log").open("wb") as log:
        server = subprocess.Popen(
            command, stdout=log, stderr=log, stdin=subprocess.DEVNULL, env=os.environ | private
        )
    try:
        for _ in range(240):
            if link := re.search(r"(http://127\.0\.0\.1:\d+)/\S*token=(\w+)\s", (home / "log").read_text()):
                break
            assert server.poll() is None, (home / "log").read_text()
            time.sleep(0.5)
        assert link, (home / "log").read_text()
        yield link.groups()
    finally:
        server.terminate()
        server.wait()
