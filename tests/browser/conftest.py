import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    yield page
    page.close()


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
