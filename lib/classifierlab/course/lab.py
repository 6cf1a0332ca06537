"""Opens a course folder in JupyterLab."""

import os
import sysconfig
from pathlib import Path

from ..material import Course
from .own_pages import HOME
from .stills import save_stills

SETTINGS = Path(__file__).with_name("lab_settings")


def lab_arguments(course: Course) -> list[str]:
    """Options: the first page to open, our extensions, and no news pop-up. The token stays on."""
    first = HOME if (course.folder / HOME).is_file() else f"notebooks/{course.lessons[0]}.ipynb"
    arguments = [
        f"--ServerApp.root_dir={course.folder}",
        f"--LabApp.default_url=/lab/tree/{first}",
        f"--LabApp.app_settings_dir={SETTINGS}",
        f"--LabApp.extra_labextensions_path={SETTINGS / 'extensions'}",
        f"--ContentsManager.pre_save_hook={save_stills.__module__}.{save_stills.__name__}",
    ]
    if os.name != "nt":
        shell = {"shell_command": [os.environ.get("SHELL", "sh")]}  # a login shell would reset the PATH
        arguments.append(f"--ServerApp.terminado_settings={shell}")
        arguments += ["--allow-root"] if os.geteuid() == 0 else []  # as in a container
    return arguments


def open_lab(course: Course, browser: bool, port: int | None) -> None:
    """Run JupyterLab until it is stopped. Its terminals know the `classifierlab` command."""
    from jupyterlab.labapp import LabApp  # slow to import, and needed only here

    os.chdir(course.folder)  # where a terminal opens, so that `start --restore` finds the folder
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])
    arguments = lab_arguments(course) + ([] if browser else ["--no-browser"])
    print("Starting JupyterLab. Leave this window open while you work; Ctrl+C here stops it.", flush=True)
    LabApp.launch_instance(arguments + ([f"--port={port}"] if port else []))
