"""Puts a recording of each explorer in place of its still picture."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import jinja2
from joblib import cpu_count

from ...material import PACKAGED, Course
from ..notebook_json import notebook_cells, read_cells, with_cells
from .recordings import cache

PLAYER = Path(__file__).with_name("recordings")
Outcomes = dict[int, bytes | str]  # by a cell's number: the archive of its recording, or why there is none


def is_explorer(cell: dict) -> bool:
    return cell["cell_type"] == "code" and "explorer" in cell["metadata"].get("tags", [])


def _run(notebook: Path, keys: dict[int, str]) -> Outcomes:
    """Record these cells of a lesson in another process."""
    outcomes: Outcomes = {}
    one_thread = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-P", "-m", f"{cache.__package__}.lesson", str(notebook), scratch]
        ended = subprocess.run(
            [*command, *map(str, keys)],
            cwd=notebook.parent,
            env=os.environ | one_thread | {"IPYTHONDIR": scratch},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        for number, key in keys.items():
            if (file := Path(scratch, f"{number}.zip")).is_file():
                outcomes[number] = archive = file.read_bytes()
                cache.store(key, archive)
            else:
                notes = (Path(scratch, f"{name}.txt") for name in (number, "lesson"))
                reasons = (note.read_text(encoding="utf-8") for note in notes if note.is_file())
                outcomes[number] = next(reasons, f"Python stopped, with exit code {ended.returncode}.")
    return outcomes


def _recordings(course: Course, names: list[str]) -> dict[str, Outcomes]:
    """Of every explorer in these notebooks: from the cache, or else made now, a lesson to a core."""
    outcomes: dict[str, Outcomes] = {name: {} for name in names}
    missing: dict[str, dict[int, str]] = {}
    for name in names:
        cells = read_cells(course.folder / name)
        numbers = [number for number, cell in enumerate(cells) if is_explorer(cell)]
        for number, key in cache.keys_of(course, cells, numbers).items() if numbers else []:
            if archive := cache.fetch(key):
                outcomes[name][number] = archive
            else:
                missing.setdefault(name, {})[number] = key
    if missing:
        print("Recording new and changed explorers, which may take minutes. --still skips this.", flush=True)
    pool = ThreadPoolExecutor(min(cpu_count(), 8))  # each process needs up to 500 MB
    try:
        running = {pool.submit(_run, course.folder / name, keys): name for name, keys in missing.items()}
        for count, done in enumerate(as_completed(running), 1):
            outcomes[running[done]] |= done.result()
            print(f"  {count} of {len(running)} lessons: {Path(running[done]).stem}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return outcomes


def _player(archive: bytes, alt: str, folder: Path, url: str) -> str:
    """Unpack a recording into the folder, and return the HTML that plays it."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("player.js", "player.css"):
        shutil.copyfile(PLAYER / name, folder / name)
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        recording = json.loads(files.read("recording.json"))
        files.extractall(folder, [name for name in files.namelist() if name.endswith(".webp")])
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(PLAYER), autoescape=True)
    return pages.get_template("player.html").render(recording=recording, alt=alt, url=url)


def with_recordings(course: Course, notebooks: dict[str, bytes], folder: Path, url: str) -> dict[str, bytes]:
    """The notebooks, by their paths, with explorers that move. Their files go into `folder`, at `url`.

    In a lecturer's course, an explorer that cannot be recorded keeps its still picture, and stops nothing.
    """
    changed = {}
    for name, outcomes in _recordings(course, list(notebooks)).items():
        cells = notebook_cells(notebooks[name], name)
        for cell, (number, outcome) in zip(filter(is_explorer, cells), sorted(outcomes.items()), strict=True):
            if isinstance(outcome, str):
                problem = f"The explorer in cell {number + 1} of {name} was not recorded. {outcome}"
                if course.folder == PACKAGED:
                    raise ValueError(problem)
                print(f"{problem} Its still picture is shown.", file=sys.stderr)
                continue
            player = _player(outcome, cell["metadata"].get("alt", "An explorer."), folder, url)
            above = [output for output in cell["outputs"] if output["output_type"] != "execute_result"]
            shown = {"output_type": "display_data", "metadata": {}, "data": {"text/html": player}}
            cell["outputs"] = [*above, shown]
        changed[name] = with_cells(notebooks[name], cells) if outcomes else notebooks[name]
    return changed
