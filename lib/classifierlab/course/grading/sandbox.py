"""Starts a student's process: inside bubblewrap, unless the instructor has chosen to do without."""

import errno
import os
import platform
import shutil
import site
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np

from .child.stand_ins import LIBRARIES
from .compiled import CACHE_FOLDERS

HOW_TO_GET_ONE = """\
Submissions are other people's code, so they are run only in a sandbox: bubblewrap 0.7 or newer, on Linux.
  Debian or Ubuntu  sudo apt install bubblewrap
  Fedora            sudo dnf install bubblewrap
  Windows           wsl --install, then install classifierlab and bubblewrap inside it
  macOS             use a Linux virtual machine, or a container
Inside a container that holds nothing private, or for work that you trust, pass --no-sandbox."""

_PACKAGE = Path(__file__).resolve().parents[2]
_NEEDED = ["__init__.py", "tracebacks.py", "course/__init__.py", "course/tasks.py", "course/grading"]
_SYSTEM = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives"]
_START = f"import sys; sys.path += sys.argv[1:]; from {__package__}.child.serve import serve; serve(%s)"
_NUMBA_CACHE = Path("/tmp/.numba")

# For each processor: Linux's code for it, the number of clone, and those of the calls that are refused.
# They are clone3, unshare, memfd_create, shmget, and (where they exist) fork and vfork.
_CALLS = {
    "x86_64": (0xC000003E, 56, [435, 272, 319, 29, 57, 58]),
    "aarch64": (0xC00000B7, 220, [435, 97, 279, 194]),
}


class SandboxError(OSError):
    """No process could be started. That is never the student's fault."""


def _call_filter() -> bytes:
    """A seccomp program that allows threads, but no new process and no memory outside the limit.

    A resource limit would not do: Linux does not count root's processes.
    """
    processor, clone, refused = _CALLS[platform.machine()]
    load, if_equal, if_at_least, if_any_bit, answer = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, refuse = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x50000 | errno.ENOSYS)
    # Each step is (operation, steps to skip if true, steps to skip if false, operand).
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, processor), refuse]
    steps += [(load, 0, 0, 0), (if_at_least, 0, 1, 0x40000000), refuse]  # the same calls, numbered for x32
    for number in refused:
        steps += [(if_equal, 0, 1, number), refuse]
    steps += [(if_equal, 0, 3, clone), (load, 0, 0, 16), (if_any_bit, 1, 0, 0x10000), refuse]  # CLONE_THREAD
    return b"".join(struct.pack("HBBI", *step) for step in [*steps, allow])


def _package_folders() -> list[Path]:
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    folders = [Path(entry) for entry in sys.path if entry in installed] + [Path(np.__file__).parents[1]]
    return list(dict.fromkeys(folder.resolve() for folder in folders if folder.is_dir()))


def _compiled_code() -> list:
    """numba reads only a cache that it could write to. So each process gets its own, of read-only links."""
    options: list = []
    for name, folder in list(CACHE_FOLDERS.items()):
        options += ["--ro-bind", folder, Path("/compiled", name)]
        for file in folder.glob("*.nb[ic]"):
            options += ["--symlink", Path("/compiled", name, file.name), _NUMBA_CACHE / name / file.name]
    return options


def _bubblewrap(python: Path, libraries: bool) -> list[str]:
    """Only Python and its packages are in sight. The two libraries, if allowed, come without data sets."""
    program = shutil.which("bwrap")
    if sys.platform != "linux" or not program or platform.machine() not in _CALLS:
        raise SandboxError(f"There is no sandbox on this machine.\n{HOW_TO_GET_ONE}")
    command: list = [program, "--unshare-all", "--cap-drop", "ALL", "--as-pid-1", "--die-with-parent"]
    command += ["--proc", "/proc", "--dev", "/dev", "--size", 64 << 20, "--tmpfs", "/tmp", "--chdir", "/tmp"]
    home, packages = Path(sys.base_prefix).resolve(), _package_folders()
    shown = list(dict.fromkeys([*map(Path, _SYSTEM), python, home / "lib", home / sys.platlibdir]))
    for path in shown + packages:
        command += ["--ro-bind-try", path, path]
    pythons = [folder for path in shown for folder in path.glob("python3*") if not folder.is_symlink()]
    packages += [folder for each in pythons for folder in each.glob("*-packages")]  # these have copies too
    unseen = ["classifierlab", "sklearn/datasets/data"] if libraries else LIBRARIES
    copies = [folder / name for folder in packages for name in unseen if (folder / name).is_dir()]
    hidden = list(dict.fromkeys([*copies, _PACKAGE]))
    for path in hidden:
        command += ["--tmpfs", path]
    library = [part.name for part in _PACKAGE.iterdir() if part.name not in ("course", "material")]
    for name in dict.fromkeys(_NEEDED + library if libraries else _NEEDED):
        command += ["--ro-bind", _PACKAGE / name, _PACKAGE / name]
    command += _compiled_code() if libraries else []
    for path in [*hidden, Path("/proc"), Path("/dev"), Path("/")]:
        command += ["--remount-ro", path]
    return list(map(str, command))


def start(folder: str, sandboxed: bool, libraries: bool) -> subprocess.Popen:
    """Start a process that serves the grader's requests. `folder` is an empty one for its use."""
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    command = list(map(str, [python, "-SPB", "-c", _START % libraries, *_package_folders(), _PACKAGE.parent]))
    environment = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], "/tmp" if sandboxed else folder)
    environment |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
    environment |= {"MPLBACKEND": "Agg", "PYTHONHASHSEED": "0", "PYTHONBREAKPOINT": "0", "PYTHONUTF8": "1"}
    environment["JOBLIB_MULTIPROCESSING"] = "0"  # so that n_jobs=-1 works, where no process can be started
    with Path(folder, "filter").open("w+b", buffering=0) as rules:
        if sandboxed:
            command = [*_bubblewrap(python, libraries), "--seccomp", str(rules.fileno()), *command]
            environment["NUMBA_CACHE_DIR"] = str(_NUMBA_CACHE)
            rules.write(_call_filter())
            rules.seek(0)
        else:
            environment |= {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
            if apart := [cache.parent for name, cache in list(CACHE_FOLDERS.items()) if cache.name == name]:
                environment["NUMBA_CACHE_DIR"] = str(apart[0])  # it is not beside the library's source
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            pass_fds=[rules.fileno()] if sandboxed else [],
            start_new_session=True,  # away from the instructor's terminal, and its Ctrl+C
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
