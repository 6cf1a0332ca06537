"""The feedback as one zip, under the names by which Canvas or Moodle finds each student."""

import json
import re
from collections import Counter
from collections.abc import Mapping

from ...writing import zipped
from .names import Student, Upload

ZIPS = {"Canvas": "feedback-for-canvas.zip", "Moodle": "feedback-for-moodle.zip"}


def _as_notebook(page: bytes) -> bytes:
    """One text cell. As one line of HTML without a bare $, none of it is read as Markdown or mathematics."""
    body = page.decode().partition("<main>")[2].partition("</main>")[0]
    source = "<div>" + re.sub(r"\r\n?|\n", "&#10;", body).replace("$", "<span>&#36;</span>") + "</div>"
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}  # or Jupyter asks for one
    return json.dumps({"cells": [cell], "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}).encode()


def _entry(upload: Upload, page: bytes) -> tuple[str, bytes] | None:
    """Canvas shows feedback under the name of the student's own file, so it must be of the same kind."""
    student = upload.student
    if student.lms == "Moodle":  # five parts between underscores, of which the second is the number
        name = (
            f"{student.name.replace('_', ' ').lstrip('.~')}_{student.id}_assignsubmission_file_feedback.html"
        )
        return (name, page) if student.id else None
    if student.source.lower().endswith(".zip"):
        return student.source, zipped({"feedback.html": page})
    return (student.source, _as_notebook(page)) if student.source.lower().endswith(".ipynb") else None


def feedback_zips(
    pages: Mapping[Student, bytes], uploads: Mapping[Student, Upload]
) -> tuple[dict[str, bytes], list[Student]]:
    """The zip for each system, and the students whose pages must go back another way.

    A file that Canvas lists under several students is a group's, whose members are marked one by one.
    Canvas would show the feedback of each to all of them.
    """
    holders = Counter(upload.file_id for upload in uploads.values() if upload.file_id)
    entries: dict[str, dict[str, bytes]] = {}
    left_out = []
    for student, page in pages.items():
        upload = uploads.get(student)
        if upload and holders[upload.file_id] < 2 and (entry := _entry(upload, page)):
            entries.setdefault(ZIPS[student.lms], {})[entry[0]] = entry[1]
        else:
            left_out.append(student)
    return {name: zipped(files) for name, files in entries.items()}, left_out
