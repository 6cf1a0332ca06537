"""`classifierlab grade`: mark a folder or zip of submissions."""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ...writing import write_file
from .assignment import kind_of, read_assignment, text_of
from .downloads import files_by_student
from .gradebook import Gradebook
from .marking import Marker
from .process import Limits, StudentProcess
from .records import Records
from .reports import Report, marks_table, write_feedback, write_mark_scheme
from .session import NeedsReview
from .submissions import Submission, read_submission
from .written import WrittenSheet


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
    add("--seconds", type=float, default=Limits.seconds, help="processor time for one check (%(default)s)")
    add("--megabytes", type=int, default=Limits.megabytes, help="memory for one submission (%(default)s)")
    add("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="submissions at a time (%(default)s)")
    add("--no-sandbox", action="store_true", help="only inside a container, or for work that you trust")


def _try_own_solutions(marker: Marker) -> None:
    """If the assignment's own solutions lose marks, so would right answers."""
    result = marker.mark([text_of(cell) for cell in marker.assignment.cells if kind_of(cell) == "solution"])
    for name, task in result["tasks"].items():
        if failed := [check for check in task["checks"] if check["earned"] < check["points"]]:
            raise ValueError(
                f"Nothing was marked, because the assignment's own solution to {name} fails the check "
                f'"{failed[0]["about"]}" {failed[0]["remark"]} Correct the assignment, or raise the limits.'
            )


def _report(marker: Marker, records: Records, submission: Submission) -> Report:
    student, code, notes = submission.student, submission.code, submission.notes
    if submission.problem:
        return Report(student, [submission.problem, *notes])
    try:
        if not (result := records.result(code)):
            records.keep(code, result := marker.mark(code))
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


def run(options: argparse.Namespace) -> int:
    if not 0 < options.seconds <= 3600 or options.megabytes < 300 or options.jobs < 1:
        raise ValueError("--seconds must be from 0 to 3600, --megabytes 300 or more, and --jobs 1 or more.")
    out, sheet_file = options.out, options.out / "written-answers.csv"
    if out.resolve() == options.submissions.resolve():
        raise ValueError("The marks need a folder of their own. Choose another --out folder.")
    limits = Limits(options.seconds, options.megabytes, sandboxed=not options.no_sandbox)
    StudentProcess(limits).close()  # all that can be refused is refused before the long part
    assignment = read_assignment(options.assignment)
    gradebook = options.gradebook and Gradebook(options.gradebook, assignment.name, options.column)
    WrittenSheet(sheet_file)
    files = files_by_student(options.submissions, leave_out=out)
    submissions = [read_submission(student, own, assignment) for student, own in files.items()]
    records = Records(out, assignment, limits)
    marker = Marker(assignment, records.seed, limits)
    _try_own_solutions(marker)
    reports = _mark_all(submissions, marker, records, options.jobs)

    if assignment.questions:
        sheet = WrittenSheet(sheet_file)  # read afresh, for marks that were entered in the meantime
        for submission, report in zip(submissions, reports):
            if not submission.problem:
                report.written = [sheet.enter(submission, question) for question in assignment.questions]
        sheet.save()
        write_mark_scheme(assignment, out / "mark-scheme.txt")
    records.publish("marks.csv", marks_table(reports, assignment))
    write_feedback(reports, assignment, out / "feedback")

    counts = Counter(report.status for report in reports)
    _say(f"Wrote {out / 'marks.csv'}: {', '.join(f'{n} {status}' for status, n in sorted(counts.items()))}.")
    _say(*(f"Review {each.student.label}: {each.notes[0]}" for each in reports if each.status == "review"))
    if counts["provisional"]:
        _say(f"Enter the marks for written answers in {sheet_file}, then run this command again.")
    if gradebook:
        totals = {report.student: report.total if report.status == "graded" else None for report in reports}
        content, lines = gradebook.fill(totals, sum(assignment.points.values()))
        records.publish("gradebook-filled.csv", content)
        write_file(out / "gradebook-report.txt", "".join(f"{line}\n" for line in lines).encode())
        _say(f"Wrote {out / 'gradebook-filled.csv'}.", *(line for line in lines if "Not final:" not in line))
    return 0
