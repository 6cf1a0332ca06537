"""Sets the course up in .venv if need be, and runs a command there.

python run.py start     open the course
python run.py test      run the tests; further arguments go to pytest
python run.py ...       any other `classifierlab` command, such as `python run.py --help`
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, TOOLS = ROOT / ".venv", ROOT / ".uv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UV = "uv==0.14.0"
EXTRAS = {"test": "dev", "slides": "publish", "site": "publish"}  # what these commands need besides


def uv(*arguments: object) -> None:
    """Run uv, a fast installer, which pip first puts into a folder of ours."""
    if not (TOOLS / "uv").is_dir():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", TOOLS, UV], check=True)
    command = [sys.executable, "-m", "uv", "--quiet", *map(str, arguments)]
    subprocess.run(command, check=True, cwd=ROOT, env={**os.environ, "PYTHONPATH": str(TOOLS)})


def set_up(extra: str) -> None:
    """Install the course and an extra, if one is named, at the locked versions, unless that is done."""
    lock = "requirements-dev.lock" if extra else "requirements.lock"
    recipe = (ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp, fingerprint = VENV / f"{extra or 'course'}.installed", hashlib.sha256(recipe).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Installing what the course needs into .venv. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        uv("venv", "--clear", "--python", sys.executable, VENV)
    project = ["--editable", f".[{extra}]" if extra else "."]
    uv("pip", "install", "--compile-bytecode", "--python", PYTHON, "--constraint", lock, *project)
    stamp.write_text(fingerprint)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs first
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if not arguments:
        sys.exit(__doc__)
    try:
        set_up(EXTRAS.get(arguments[0], ""))
    except subprocess.CalledProcessError:
        sys.exit("The installation failed; the reason is above. See docs/first-week.md, then run this again.")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command, which stops in its own way
    if arguments[0] == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "classifierlab", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
