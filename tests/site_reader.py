"""What a reader does on the site, for the browser tests and the benchmark."""

import json
import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from classifierlab.course.publishing.server import Server
from classifierlab.course.record import Record

KEY = "classifierlab /course/"


@contextmanager
def serving(site, name="course", port=0):
    """The address of the site on this computer."""
    with Server(site, name, port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


def box(page, name):
    return page.locator(f"#write-{name}")


def write(page, name, code):
    box(page, name).locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def code_in(page, name):
    box(page, name).locator(".cm-content").scroll_into_view_if_needed()
    return "\n".join(box(page, name).locator(".cm-line").all_text_contents())


def said(page, name):
    """Waits for the check to end."""
    result = box(page, name).locator(".lab-result")
    expect(result.locator("b").first).to_be_visible()
    return result.inner_text()


def check(page, name, code=None):
    if code is not None:
        write(page, name, code)
    box(page, name).get_by_role("button", name="Check").click()
    return said(page, name)


def stored(page):
    """The browser's record, as Python reads it."""
    return Record.from_bytes(page.evaluate("key => localStorage.getItem(key)", KEY).encode())


def download(page, button):
    with page.expect_download() as event:
        page.get_by_role("button", name=button).click()
    return event.value.path()


def upload(page, content):
    """On the page of progress. Returns what the page says."""
    status = page.locator(".lab-progress [role=status]")
    status.evaluate("status => status.replaceChildren()")
    file = {"name": "my_progress.json", "mimeType": "application/json", "buffer": content}
    page.locator(".lab-progress input").set_input_files(file)
    expect(status).to_contain_text("my_progress.json")
    return status.inner_text()


def in_module(page, module, body, value=None):
    """The result of a JavaScript function of `(module, value)`, where the module is one of the site's."""
    folder = page.locator("script[src$='start.js']").evaluate("script => script.src").removesuffix("start.js")
    return page.evaluate(
        f"async value => ({body})(await import({json.dumps(folder + module)}), value)", value
    )
