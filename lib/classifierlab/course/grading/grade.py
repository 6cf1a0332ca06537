"""`classifierlab grade`: mark a folder or zip of submissions."""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from .assignment import Assignment, kind_of, read_assignment, text_of
from .downloads import files_by_student
from .gradebook import Filled, Gradebook
from .marking import Marker
from .process import Limits, StudentProcess
from .records import Records
from .reports import Report, feedback_pages, mark_scheme, marks_table
from .session import NeedsReview
from .submissions import Submission, read_submission
from .written import WrittenSheet

SHEET = "written-answers.csv"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, metavar="ASSIGNMENT_DIR", help="the assignment's folder")
    add(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        help="a folder of notebooks, or a Canvas or Moodle zip",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="for the marks; use the same one to regrade")
    add("--gradebook", type=Path, metavar="CSV", help="a gradebook from Canvas or Moodle, to fill in")
    add("--column", metavar="NAME", help="the gradebook's column, if it is not named after the assignment")
    add("--groups", type=Path, metavar="CSV", help="Canvas's list of a group set, for a group assignment")
    add("--replace-marks", action="store_true", help="also fill cells that hold a mark from someone else")
    add("--seconds", type=float, default=Limits.seconds, help="processor time for one check (%(default)s)")
    add("--megabytes", type=int, default=Limits.megabytes, help="memory for one submission (%(default)s)")
    add("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="submissions at a time (%(default)s)")
    add("--no-sandbox", action="store_true", help="only inside a container, or for work that you trust")


def _try_own_solutions(marker: Marker) -> None:
    """If the assignment's own solutions lose marks, so would right answers."""
    solutions = [text_of(cell) for cell in marker.assignment.cells if kind_of(cell) == "solution"]
    try:
        result = marker.mark(solutions, modules={})
    except NeedsReview as problem:
        raise ValueError(
            f"Nothing was marked, because the assignment's own solutions fail. {problem}"
        ) from None
    for name, task in result["tasks"].items():
        if failed := [check for check in task["checks"] if check["earned"] < check["points"]]:
            raise ValueError(
                f"Nothing was marked, because the assignment's own solution to {name} fails the check "
                f'"{failed[0]["about"]}" {failed[0]["remark"]} Correct the assignment, or raise the limits.'
            )


def _report(marker: Marker, records: Records, submission: Submission) -> Report:
    student, notes = submission.student, submission.notes
    if submission.problem:
        return Report(student, [submission.problem, *notes])
    try:
        if not (result := records.result(submission)):
            records.keep(submission, result := marker.mark(submission.code, submission.modules))
        for name, place in submission.elsewhere.items():
            if not result["tasks"][name]["attempted"]:
                raise NeedsReview(f"{name} is blank in the code that was run, but {place}.")
    except NeedsReview as problem:
        return Report(student, [str(problem), *notes])
    return Report(student, notes + result["notes"], result["tasks"])


def _mark_all(submissions: list[Submission], marker: Marker, records: Records, jobs: int) -> list[Report]:
    pool = ThreadPoolExecutor(jobs)
    try:
        reports = pool.map(partial(_report, marker, records), submissions)
        return list(tqdm(reports, total=len(submissions), unit="student", disable=None, leave=False))
    except KeyboardInterrupt:
        print("Interrupted. Run the same command to go on from here.")
        raise
    finally:
        marker.limits.interrupted.set()
        pool.shutdown(cancel_futures=True)


def _say(*lines: str) -> None:
    """Print lines that may hold students' text, without the codes that steer a terminal."""
    for line in lines:
        print("".join(char if char.isprintable() else " " for char in line))


def _refuse_options(options: argparse.Namespace) -> None:
    if not 0 < options.seconds <= 3600 or options.megabytes < 300 or options.jobs < 1:
        raise ValueError("--seconds must be from 0 to 3600, --megabytes 300 or more, and --jobs 1 or more.")
    if options.out.resolve() == options.submissions.resolve():
        raise ValueError("The marks need a folder of their own. Choose another --out folder.")
    if (options.groups or options.replace_marks) and not options.gradebook:
        raise ValueError("--groups and --replace-marks are for filling in a gradebook. Add --gradebook.")


def _write(
    submissions: list[Submission], reports: list[Report], assignment: Assignment, records: Records
) -> None:
    """Add the marks for written answers to the reports, and write the tables and the feedback."""
    files = {}
    sheet = WrittenSheet(records.out / SHEET)  # read afresh, for marks that were entered in the meantime
    for submission, report in zip(submissions, reports):
        if not submission.problem:
            report.written = [sheet.enter(submission, question) for question in assignment.questions]
    output = records.output()
    if assignment.questions:
        files = {SHEET: sheet.content(), "mark-scheme.txt": mark_scheme(assignment)}
        if sheet.file.exists() and sheet.is_whole:
            output.adopt([SHEET])
    files |= {"marks.csv": marks_table(reports, assignment)} | feedback_pages(reports, assignment)
    _say(*map(str, output.write(files)))

    counts = Counter(report.status for report in reports)
    summary = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    _say(f"Wrote {records.out / 'marks.csv'}: {summary}.")
    _say(*(f"Review {each.student.label}: {each.notes[0]}" for each in reports if each.status == "review"))
    if counts["provisional"]:
        _say(f"Enter the marks for written answers in {sheet.file}, then run this command again.")


def _write_gradebook(filled: Filled, records: Records) -> None:
    report = "".join(f"{line}\n" for line in filled.report).encode()
    kept = records.output().write({"gradebook-filled.csv": filled.content, "gradebook-report.txt": report})
    records.keep_gradebook_marks(filled.written)
    _say(*map(str, kept), f"Wrote {records.out / 'gradebook-filled.csv'}.")
    _say(*(line for line in filled.report if not line.startswith("Not final:")))


def run(options: argparse.Namespace) -> int:
    _refuse_options(options)
    limits = Limits(options.seconds, options.megabytes, sandboxed=not options.no_sandbox)
    StudentProcess(limits).close()  # all that can be refused is refused before the long part
    assignment = read_assignment(options.assignment)
    book = options.gradebook and Gradebook(options.gradebook, assignment.name, options.column, options.groups)
    WrittenSheet(options.out / SHEET)
    files = files_by_student(options.submissions, leave_out=options.out)
    submissions = [read_submission(student, own, assignment) for student, own in files.items()]
    matches = book.match(files) if book else {}
    for submission in submissions if book else []:
        submission.notes += book.notes(matches[submission.student])
    records = Records(options.out, assignment, limits)
    marker = Marker(assignment, records.seed, limits)
    _try_own_solutions(marker)
    reports = _mark_all(submissions, marker, records, options.jobs)
    _write(submissions, reports, assignment, records)
    if book:
        totals = {report.student: report.total if report.status == "graded" else None for report in reports}
        most, written = sum(assignment.points.values()), records.gradebook_marks()
        _write_gradebook(book.fill(matches, totals, most, written, options.replace_marks), records)
    return 0
