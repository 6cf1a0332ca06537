"""Which folder is the learner's."""

from contextlib import suppress
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from ..writing import write_file
from .shell import typed

MARK = ".classifierlab.json"  # every folder that `start` has made holds this record


def state_file(name: str) -> Path:
    """A file for what the course remembers about this user, outside any course folder."""
    return Path(jupyter_data_dir(), "classifierlab", name)


def is_copy(folder: Path) -> bool:
    return (folder / MARK).is_file() or (folder / "course.toml").is_file()


def folder_around() -> Path | None:
    """The learner's folder in which the command was typed, as it is in JupyterLab's terminal."""
    return next((folder for folder in (Path.cwd(), *Path.cwd().parents) if (folder / MARK).is_file()), None)


def remember(folder: Path) -> None:
    with suppress(OSError):  # it only makes a message more helpful
        write_file(state_file("last-folder.txt"), str(folder).encode())


def _last_used() -> Path | None:
    file = state_file("last-folder.txt")
    folder = Path(file.read_text(encoding="utf-8")) if file.is_file() else None
    return folder if folder and is_copy(folder) else None


def refuse_wrong_folder(folder: Path, wanted: str, is_a_guess: bool) -> None:
    """Before `--restore`: stop unless this is the folder that the learner uses, and name that one."""
    last = _last_used()
    if is_copy(folder) and not (is_a_guess and last and last != folder):
        return
    nearby = (mark.parent for place in (folder.parent, Path.cwd()) for mark in place.glob(f"*/{MARK}"))
    likely = folder_around() or last or next(nearby, None)
    problem = "is not the folder that you last used" if is_copy(folder) else "is not a course folder"
    advice = f"Yours is {likely}. Run" if likely else "Name the one that you use"
    command = typed("start", likely or "YOUR_FOLDER", "--restore", wanted)
    raise ValueError(f"Nothing was restored, because {folder} {problem}. {advice}: {command}")
