"""`classifierlab start`: lay out the course in the learner's own folder, and open it in JupyterLab."""

import argparse
from pathlib import Path

from ..material import PACKAGED, Course, read_course
from ..writing import Output
from .contents import contents, settings_of_copy, source_course
from .folders import folder_around, refuse_wrong_folder, remember
from .home import store_home
from .lab import open_lab
from .shell import typed
from .updates import Update
from .warming import warm_in_background


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="default: the one you are in, or ~/classifierlab-course",
    )
    add("--worked", action="store_true", help="lessons without gaps, to present from or to make your own")
    add("--copy-only", action="store_true", help="lay out the files, but do not open JupyterLab")
    add("--restore", metavar="NN", help="bring back a fresh lesson (or a file, by its path), and stop")
    add("--no-browser", action="store_true", help="print the link instead of opening a browser")
    add("--port", type=int, help="the port for JupyterLab")


def _is_own_course(present: Course) -> bool:
    """Whether these are somebody's sources, which an update must leave alone."""
    return not present.gaps and (present.copy_of is None or Output(present.folder).changed("course.toml"))


def _refuse_clash(folder: Path, source: Course) -> None:
    if folder == source.folder or any(
        folder.is_relative_to(source.folder / n) for n in ("notebooks", "data")
    ):
        raise ValueError(f"{folder} holds the course's originals, or lies among them. Name another folder.")


def _restore(wanted: str, folder: Path, source: Course, files: dict[str, bytes]) -> list[str]:
    """Bring back a fresh lesson, given by number, or any course file, given by path. Keep the old one."""
    name = wanted.replace("\\", "/")
    if name not in files:
        name = f"notebooks/{source.notebook(wanted).name}"
    update = Update(folder)
    update.bring(name, files[name])
    update.write()
    return [f"Restored {name}. If it is open, close its tab without saving.", *map(str, update.kept)]


def lay_out(folder: Path, course: Path | None, worked: bool, restore: str | None) -> list[str]:
    """Make the folder, or bring it up to date. Returns what the learner should be told."""
    present = read_course(folder) if (folder / "course.toml").is_file() else None
    if present and present.gaps and worked:
        example = typed("start", f"{folder}-worked", "--worked", *(["--course", course] if course else []))
        raise ValueError(f"{folder} has lessons with gaps. The worked ones need their own folder: {example}")
    is_own = present is not None and folder != PACKAGED and _is_own_course(present)
    if is_own and not restore:
        if course and course.expanduser().resolve() != folder:
            raise ValueError(f"{folder} holds a course of its own. Name another folder for the copy.")
        return ["It is a course of your own, so nothing in it is updated."]
    remembered = Path(present.copy_of) if present and present.copy_of else None
    try:
        source = source_course(course or remembered)
    except ValueError as error:
        if course or restore or not remembered:
            raise
        return [f"It is not updated, because {error} If the course has moved, name it after --course."]
    gaps = present.gaps if present else not worked
    _refuse_clash(folder, source)
    files = contents(source, gaps) | {"course.toml": settings_of_copy(source, gaps)}
    lines = _restore(restore, folder, source, files) if restore else []
    if not is_own:
        update = Update(folder)
        update.bring_all(files)
        update.write()
        lines += update.news()
    return lines


def run(options: argparse.Namespace) -> int:
    named = options.folder or (None if options.course or options.worked else folder_around())
    folder = (named or Path.home() / "classifierlab-course").expanduser().resolve()
    if options.restore:
        refuse_wrong_folder(folder, options.restore, is_a_guess=not named)
    lines = lay_out(folder, options.course, options.worked, options.restore)
    remember(folder)
    print(f"Your course folder is {folder}", *lines, sep="\n")
    course = read_course(folder)
    if course.gaps and not options.restore:
        store_home(course)
    if not options.copy_only and not options.restore:
        warm_in_background()
        open_lab(course, browser=not options.no_browser, port=options.port)
    return 0
