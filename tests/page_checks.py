"""What every page of ours is held to in a browser: no other host, WCAG 2.1 AA, and nothing cut off."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 390, "height": 844}
PROJECTOR = {"width": 1280, "height": 720}
ANOTHER_HOST = re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)(:\d+)?/)")
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
END_FADES = """document.getAnimations()
  .filter((each) => each.effect.getComputedTiming().endTime < Infinity).forEach((each) => each.finish())"""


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
    page.evaluate(END_FADES)  # text in a fold that is still fading in has little contrast
    return [
        f"{rule['id']}: {node['html'][:120]} {' '.join(node['failureSummary'].split())[:260]}"
        for rule in Axe().run(page, selector, WCAG).response["violations"]
        for node in rule["nodes"]
    ]


# Text or a picture is cut off if it passes the side of the window, or of a box that hides what overflows,
# unless a box that scrolls lies between. What is parked wholly out of sight, such as a menu, is not counted.
CUT_OFF = """() => {
  const lost = [], range = document.createRange();
  function isCut(box, inside) {
    for (let outer = inside; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, display, position } = getComputedStyle(outer), room = outer.getBoundingClientRect();
      if (position === "fixed" && (room.right <= 0 || room.left >= innerWidth)) return false;
      if (overflowX === "visible" || display === "inline") continue;
      if (room.width <= 1) return false;  // words for a screen reader
      const scrolls = ["auto", "scroll"].includes(overflowX);
      if (box.left + outer.scrollLeft < room.left - 1) return true;
      if (!scrolls && box.right > room.right + 1) return true;
      if (scrolls) box = room;
    }
    return box.left < -1 || box.right > document.documentElement.clientWidth + 1;
  }
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node; (node = nodes.nextNode()); ) {
    if (!(node.data?.trim() || node.matches?.("img, input, select, button"))) continue;
    if (node.parentElement.closest(".MJX_Assistive_MathML")) continue;  // a formula's twin, for listeners
    if (!node.parentElement.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNode(node);
    const box = range.getBoundingClientRect(), parent = node.parentElement;
    if (box.width > 0 && isCut(box, parent)) lost.push(parent.outerHTML.slice(0, 120));
  }
  const spare = document.documentElement.scrollWidth - document.documentElement.clientWidth;
  return [...new Set(lost), ...(spare > 0 ? [`the page is ${spare} px too wide`] : [])];
}"""


def cut_off(page):
    """What a reader cannot see without moving the whole page sideways, or at all, with every fold open."""
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    return page.evaluate(CUT_OFF)
