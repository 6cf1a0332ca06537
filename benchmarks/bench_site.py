"""How long a check takes in a page of the site, beside the same check in this Python.

python benchmarks/bench_site.py SITE      a folder that `classifierlab site` has written
"""

import shutil
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Page, sync_playwright

from classifierlab.course import in_page
from classifierlab.course.publishing.server import Server
from classifierlab.course.record import Record
from classifierlab.course.sources import source_of

TYPING = 5000  # milliseconds in an editor before its first check, which the page uses to prepare
PAGES = [
    ("gap", "02_perceptron"),
    ("gap", "10_cart"),
    ("practice", "11_c45"),
]  # the last has the slowest task


def browser_seconds() -> float:
    """The processor time of the pages and their workers, which other programs do not disturb."""
    pages = [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]
    return sum(sum(each.cpu_times()[:2]) for each in pages)


def timed(clock: Callable[[], float], work: Callable[..., object], *values: object) -> float:
    start = clock()
    work(*values)
    return clock() - start


def measure(page: Page, address: str, kind: str, lesson: str) -> None:
    def press_check(name: str, code: str) -> None:
        page.locator(f"#write-{name} .cm-content").fill(code)
        page.keyboard.press("Control+Enter")
        page.locator(f"#write-{name} .lab-result b").first.wait_for()

    page.goto(
        f"{address}{'notebooks' if kind == 'gap' else 'exercises'}/{lesson}.html", wait_until="networkidle"
    )
    tasks = in_page.tasks_of(kind, lesson[:2])
    first = timed(browser_seconds, press_check, next(iter(tasks)), "")
    there, here, earlier = [], [], []
    for name, task in tasks.items():
        page.locator(f"#write-{name} .cm-content").focus()
        page.wait_for_timeout(TYPING)
        in_page.prepare(f"{kind}/{lesson[:2]}/{name}")
        for code in (f"def {name}(*_):\n    return 0", source_of(task.solution)):
            there.append(timed(browser_seconds, press_check, name, code))
            values = (f"{kind}/{lesson[:2]}/{name}", code, earlier, Record().as_bytes().decode())
            here.append(timed(time.process_time, in_page.check, *values))
        earlier.append(code)
    later = [f"{np.median(times):.2f} s | {max(times):.2f} s" for times in (there, here)]
    print(f"| {kind} {lesson[:2]} | {first:.1f} s | {later[0]} | {later[1]} |", flush=True)


def main(site: Path) -> None:
    print("| Page | First check | Later, median | Later, slowest | In this Python, median | Slowest |")
    print("|---|---|---|---|---|---|")
    with Server(site, "course", 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for kind, lesson in PAGES:
            with playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page() as page:
                page.set_default_timeout(120_000)
                measure(page, server.address, kind, lesson)
        server.shutdown()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
