"""What every page of ours is held to in a browser: no other host, WCAG 2.1 AA, and nothing cut off."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 844}
PROJECTOR = {"width": 1280, "height": 720}
ANOTHER_HOST = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)(:\d+)?/)")
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


@contextmanager
def offline_page(browser, **options):
    """A page of a new context. A request to another host, from any window or worker, is stopped and fails."""
    context = browser.new_context(**{"viewport": PROJECTOR} | options)
    context.set_default_timeout(120_000)
    stopped = []

    def stop(route):
        stopped.append(route.request.url)
        route.abort()

    context.route(ANOTHER_HOST, stop)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not stopped, f"Asked another host for {stopped}"


def violations(page, selector=None):
    """A line for each element, on the page or under the selector, that breaks a WCAG 2.1 AA rule of axe."""
    return [
        f"{rule['id']}: {node['html'][:120]} {' '.join(node['failureSummary'].split())[:260]}"
        for rule in Axe().run(page, selector, WCAG).response["violations"]
        for node in rule["nodes"]
    ]
