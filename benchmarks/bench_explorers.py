"""The recorded explorers: the build times and sizes of the site and the decks, and how quick a move is.

python benchmarks/bench_explorers.py [--warm] [--course DIR]

It begins with an empty cache of its own. With --warm it uses yours. It needs Chromium.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

LATENCY = 0.05  # seconds that the server waits before it sends a picture, like a distant host

# Milliseconds from an event on a control until the new picture has been decoded and the next frame begins.
MOVE = """async (control) => {
  const explorer = control.closest("recorded-explorer");
  const watch = (done) => new MutationObserver(done).observe(explorer.caption, { childList: true });
  const changed = new Promise(watch), start = performance.now();
  if (control.type === "checkbox") control.checked = !control.checked;
  else if (control.type === "range") control.stepUp(control.value === control.max ? -1 : 1);
  else control.selectedIndex = (control.selectedIndex + 1) % control.length;
  control.dispatchEvent(new Event(control.type === "range" ? "input" : "change"));
  await changed;
  await explorer.querySelector(".explorer-whole").decode();
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""
TYPESET = "new Promise((done) => (window.MathJax ? MathJax.Hub.Register.StartupHook('End', done) : done()))"
LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"


class Distant(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        time.sleep(LATENCY * self.path.endswith(".webp"))
        super().do_GET()

    def log_message(self, *_: object) -> None:
        pass


def megabytes(folder: Path, pattern: str = "*") -> float:
    return sum(file.stat().st_size for file in folder.rglob(pattern) if file.is_file()) / 1e6


def build(name: str, product: str, out: Path, options: list[str]) -> None:
    before = os.times()
    command = [sys.executable, "-m", "classifierlab", product, "--out", str(out), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    processor, clock = sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed
    print(f"{name}: {processor:.0f} s of processor time, {clock:.0f} s by the clock, {megabytes(out):.0f} MB")


def visit(page: Page, url: str) -> tuple[float, list[tuple[float, float]]]:
    """The megabytes of a first visit, uncompressed; and a move of each control, by clock and by processor."""
    page.goto(url, timeout=0)
    page.evaluate(TYPESET)
    size, moves, tools = page.evaluate(LOADED) / 1e6, [], page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        return {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}[
            "TaskDuration"
        ]

    for control in page.locator("recorded-explorer :is(input, select)").element_handles():
        control.focus()
        page.wait_for_timeout(500)  # a reader reaches for the control before moving it
        before = busy()
        moves.append((control.evaluate(MOVE), 1000 * (busy() - before)))
    return size, moves


def browse(site: Path) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Distant, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sizes, moves = {}, []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for lesson in sorted(site.glob("notebooks/[0-9]*.html")):
            with browser.new_page() as page:
                url = f"http://127.0.0.1:{server.server_port}/notebooks/{lesson.name}"
                sizes[lesson.stem], times = visit(page, url)
                moves += times
    heaviest = max(sizes, key=sizes.__getitem__)
    print(f"Pictures: {len(list(site.rglob('*.webp')))}, {megabytes(site, '*.webp'):.0f} MB")
    print(f"The heaviest first load: {sizes[heaviest]:.1f} MB, {heaviest}")
    for how, spent in zip(["by the clock", "of the page's processor time"], zip(*moves)):
        print(f"{len(spent)} moves, ms {how}: median {statistics.median(spent):.0f}, most {max(spent):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--warm", action="store_true")
    options, for_command = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.warm:
            os.environ["JUPYTER_DATA_DIR"] = scratch
            build("Site, cold", "site", Path(scratch, "cold"), for_command)
        build("Site, warm", "site", Path(scratch, "site"), for_command)
        build("Decks, warm", "slides", Path(scratch, "decks"), for_command)
        browse(Path(scratch, "site"))


if __name__ == "__main__":
    main()
