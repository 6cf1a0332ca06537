"""`classifierlab start`: lay out the course in the learner's own folder, and open it in JupyterLab."""

import argparse
import os
from pathlib import Path

from ..material import lesson_file, material
from ..writing import Output, fingerprint

FOLDERS = ("notebooks", "notebooks/figures", "exercises", "exercises/solutions", "data")


def course_files() -> list[str]:
    """Everything that a learner gets, as paths inside the course folder."""
    return [
        f"{folder}/{file.name}" for folder in FOLDERS for file in sorted(material(folder).glob("[!.]*.*"))
    ]


def lay_out(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the files that the folder lacks. Return those, and the ones that now have a newer version."""
    output, files = Output(folder), {name: material(name).read_bytes() for name in course_files()}
    copied = [name for name in files if not os.path.lexists(folder / name)]
    current = [name for name in files if name in copied or (folder / name).read_bytes() == files[name]]
    output.write({name: files[name] for name in current})
    return copied, [name for name in files if output.written.get(name) != fingerprint(files[name])]


def restore(wanted: str, folder: Path) -> str:
    """Bring back a fresh lesson, given by number, or any course file, given by path. Keep the old one."""
    name = wanted.replace("\\", "/")
    if name not in course_files():
        name = f"notebooks/{lesson_file('notebooks', wanted).name}"
    kept = Output(folder).write({name: material(name).read_bytes()})
    return " ".join([f"Restored {name}.", *map(str, kept)])


def lab_arguments(folder: Path) -> list[str]:
    """Options: open lesson 00, with our slide layout and no news pop-up. The token stays on."""
    settings = Path(__file__).with_name("lab_settings")
    return [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/notebooks/{lesson_file('notebooks', 0).name}",
        f"--LabApp.app_settings_dir={settings}",
        f"--LabApp.extra_labextensions_path={settings / 'extensions'}",
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    home = Path.home() / "classifierlab-course"
    parser.add_argument(
        "folder", nargs="?", type=Path, default=home, metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument(
        "--copy-only", action="store_true", help="lay out the files, but do not open JupyterLab"
    )
    parser.add_argument(
        "--restore", metavar="NN", help="bring back a fresh lesson (or a file, by its path), and stop"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="print the link instead of opening a browser"
    )
    parser.add_argument("--port", type=int, help="the port for JupyterLab")


def run(options: argparse.Namespace) -> int:
    folder = options.folder.expanduser().resolve()
    if folder == material():
        raise ValueError(
            f"{folder} holds the course's originals, which updates replace. Name another folder."
        )
    if options.restore:
        print(restore(options.restore, folder))
    copied, outdated = lay_out(folder)
    print(f"Your course folder is {folder}" + (f" ({len(copied)} files copied)." if copied else "."))
    if outdated:
        print(
            "These have a newer version. Yours are unchanged; --restore NAME puts the new one beside yours:"
        )
        print(*(f"  {name}" for name in outdated), sep="\n")
    if options.copy_only or options.restore:
        return 0

    from jupyterlab.labapp import LabApp  # slow to import, and needed only here

    arguments = lab_arguments(folder) + ["--no-browser"] * options.no_browser
    arguments += [f"--port={options.port}"] if options.port else []
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")  # as in a container
    print("Starting JupyterLab. Leave this window open while you work; Ctrl+C here stops it.", flush=True)
    LabApp.launch_instance(arguments)
    return 0
