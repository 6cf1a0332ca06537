"""The `classifierlab` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import sys
from importlib import import_module
from pathlib import Path

COMMANDS = {
    "start": ("start", "copy the course to your own folder, and open it in JupyterLab"),
    "compare": ("compare", "compare the course's classifiers on your own table, and write a report"),
    "release": ("grading.release", "for instructors: write the student's copy of an assignment"),
    "slides": ("publishing.slides", "for lecturers: write a slide deck for each lesson"),
    "site": ("publishing.site", "write the course as a static site, in which the exercises run"),
    "worksheet": ("worksheets.command", "for instructors: write pencil-and-paper problems, and their key"),
    "grade": ("grading.grade", "for instructors: mark a folder or zip of submissions"),
    "bundle": ("bundle", "for instructors: write the course as a zip for students, without graded answers"),
    "quizzes": (
        "lms.command",
        "for instructors: export the quizzes and worksheet problems to Moodle or Canvas",
    ),
    "sync": ("sync", "for authors: make the practice notebooks and formula sheets, and renew copied code"),
    "rerun": ("rerun", "for authors: run lessons and store their outputs"),
}
READ_LESSONS = ("start", "slides", "site", "bundle", "quizzes", "sync", "rerun")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe cannot take every character
    parser = argparse.ArgumentParser(
        prog="classifierlab", description="Build the classic classifiers yourself."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if arguments[:1] == [name]:  # import only the command that was asked for
            module = import_module(f"{__package__}.{module_name}")
            module.add_arguments(command)
            if name in READ_LESSONS:
                about = "a course folder, if not the course that came with the package"
                command.add_argument("--course", type=Path, metavar="DIR", help=about)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    try:
        return options.run(options)
    except (ValueError, OSError) as error:
        print(f"classifierlab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
