"""Finds the lessons, exercises and data: inside the package for a wheel, in the checkout otherwise."""

from pathlib import Path


def material(*parts: str) -> Path:
    """The path of a course file, such as `material("data", "iris.arff")`."""
    package = Path(__file__).resolve().parent
    root = package / "material" if (package / "material").is_dir() else package.parents[1]
    return root.joinpath(*parts)


def lesson_file(folder: str, lesson: str | int) -> Path:
    """The file in `folder` that belongs to a lesson, given as 2, "02" or "02_perceptron"; or "project"."""
    if lesson == "project" and (projects := sorted(material(folder).glob("project_*"))):
        return projects[0]
    files = sorted(material(folder).glob("[0-9][0-9]_*"))
    for file in files:
        if str(lesson).zfill(2) in (file.name[:2], file.stem, file.name):
            return file
    known = ", ".join(file.name[:2] for file in files)
    raise ValueError(f"There is no lesson {lesson!r} in {folder}. Choose one of: {known}.")
