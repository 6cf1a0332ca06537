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

# Milliseconds from an event on a control until the new picture has been decoded and painted.
MOVES = """async () => {
  const times = [], rest = (ms) => new Promise((done) => setTimeout(done, ms));
  for (const explorer of document.querySelectorAll("recorded-explorer")) {
    explorer.scrollIntoView({ behavior: "instant" });
    for (const control of explorer.querySelectorAll("input, select")) {
      control.focus();
      await rest(400);
      const watch = (done) => new MutationObserver(done).observe(explorer.caption, { childList: true });
      const changed = new Promise(watch), start = performance.now();
      if (control.type === "checkbox") control.checked = !control.checked;
      else if (control.type === "range") control.stepUp(control.value === control.max ? -1 : 1);
      else control.selectedIndex = (control.selectedIndex + 1) % control.length;
      control.dispatchEvent(new Event(control.type === "range" ? "input" : "change"));
      await changed;
      await explorer.querySelector("img").decode();
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - start);
    }
  }
  return times;
}"""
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


def visit(page: Page, url: str) -> tuple[float, list[float]]:
    """The megabytes of a first visit, uncompressed, and the time of a move of each control."""
    page.goto(url, wait_until="networkidle")
    return page.evaluate(LOADED) / 1e6, page.evaluate(MOVES)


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
    print(f"{len(moves)} moves: median {statistics.median(moves):.0f} ms, slowest {max(moves):.0f} ms")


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
