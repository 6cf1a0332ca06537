"""Finds the reader's own line in an error that has passed through the course's code."""

import linecache
import traceback

COURSE_CODE = "<the course's "
"""How the file name begins under which the course compiles its own answers."""


def readers_line(error: BaseException) -> str:
    """The last line of a cell that ran before the error, such as "line 3 of learn: w += x"; or ""."""
    place = ""
    for frame, number in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        in_a_cell = "__file__" not in frame.f_globals and not file.startswith(COURSE_CODE)
        if in_a_cell and (code := linecache.getline(file, number).strip()):
            place = f"line {number} of {frame.f_code.co_name}: {code}"
    return place
