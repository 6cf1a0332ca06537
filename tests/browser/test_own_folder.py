"""The learner's folder, from inside real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from classifierlab.course.answers import fingerprints
from jupyter_lab import choose, open_notebook

pytestmark = pytest.mark.browser

LESSON = "notebooks/00_start_here.ipynb"


def test_a_lesson_that_was_run_and_saved_is_unedited_and_the_terminal_restores_it(page, lab):
    address, token = lab

    def stored():
        return page.request.get(f"{address}/api/contents/{LESSON}?token={token}").json()["content"]

    given = stored()
    open_notebook(page, lab, LESSON)
    page.get_by_role("tab", name="Property Inspector").click()  # which writes into cells' metadata
    choose(page, "Run", "Run All Cells")
    expect(page.locator(".classifierlab-quiz")).to_be_attached()
    with page.expect_response(lambda response: response.request.method == "PUT" and LESSON in response.url):
        choose(page, "File", "Save Notebook")
    saved = stored()
    assert saved != given and fingerprints(saved["cells"]) == fingerprints(given["cells"])

    choose(page, "File", "New")
    with page.expect_websocket(lambda socket: "terminals" in socket.url) as opened:
        page.locator(".lm-Menu").get_by_text("Terminal", exact=True).click()
    printed = []
    opened.value.on("framereceived", lambda frame: printed.append(str(json.loads(frame)[1])))
    page.locator(".jp-Terminal .xterm-screen").click()
    page.keyboard.type("classifierlab start --restore 00; echo status=$?\n")
    for _ in range(240):
        if "".join(printed).rpartition("status=")[2][:1].isdigit():
            break
        page.wait_for_timeout(500)
    assert f"Restored {LESSON}" in "".join(printed) and ".mine" not in "".join(printed)
    assert stored() == given
