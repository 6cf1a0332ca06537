"""What the browser tests do in JupyterLab."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def running_lab(home, *options):
    """The address and token of a JupyterLab that `classifierlab start` has opened on `home / "course"`."""
    private = {
        name: str(home / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    }
    command = [sys.executable, "-m", "classifierlab", "start", home / "course", "--no-browser", *options]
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


def open_notebook(page, lab, path):
    address, token = lab
    page.goto(f"{address}/lab/tree/{path}?token={token}&reset")
    expect(page.locator(".jp-StatusBar-Widget")).to_contain_text("| Idle")


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def run_all(page):
    choose(page, "Run", "Run All Cells")
