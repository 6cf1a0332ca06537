"""`classifierlab grade`: mark a folder or zip of submissions."""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ...writing import write_file
from .adjustments import ADJUSTMENTS, BLANK, Adjustments
from .assignment import Assignment, read_assignment
from .class_report import class_report
from .corrections import corrected
from .downloads import files_by_student
from .gradebook import Filled, Gradebook
from .late import POLICY, LatePolicy, read_policy
from .marking import Marker
from .names import Student, Upload
from .process import Limits, StudentProcess
from .records import Records
from .reports import Report, mark_scheme, marks_table, page, page_names
from .roll import Roll
from .session import NeedsReview
from .submissions import Submission, read_submission
from .uploads import ZIPS, feedback_zips
from .written import WrittenSheet

SHEET = "written-answers.csv"
FILLED = "gradebook-filled.csv"
REPORT = "class-report.html"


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
    add("--late", metavar="POLICY", help="what late work loses: 10%%, 10%%/day or none; it is remembered")
    add("--seconds", type=float, default=Limits.seconds, help="processor time for one check (%(default)s)")
    add("--megabytes", type=int, default=Limits.megabytes, help="memory for one submission (%(default)s)")
    add("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="submissions at a time (%(default)s)")
    add("--no-sandbox", action="store_true", help="only inside a container, or for work that you trust")


def _report(marker: Marker, records: Records, submission: Submission) -> Report:
    report = partial(Report, submission.student, marker.assignment)
    if submission.problem:
        return report([submission.problem, *submission.notes])
    try:
        result = records.result(submission, marker.mark)
    except NeedsReview as problem:
        return report([str(problem), *submission.notes])
    tasks = result["tasks"]
    held = {name: place for name, place in submission.elsewhere.items() if not tasks[name]["attempted"]}
    problems = [f"{name} is blank in the code that was run, but {place}." for name, place in held.items()]
    marked = {name: task for name, task in tasks.items() if name not in held}
    return report(problems[:1] + submission.notes + result["notes"], marked)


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


def _add_written(submissions: list[Submission], reports: list[Report], sheet: WrittenSheet) -> None:
    for submission, report in zip(submissions, reports):
        if not submission.problem:
            report.written = [sheet.enter(submission, question) for question in report.assignment.questions]


def _feedback(reports: list[Report], uploads: dict[Student, Upload]) -> tuple[dict[str, bytes], list[str]]:
    """Each student's page, the zips of those that are final, and what to tell the instructor about them."""
    pages = {report.student: page("feedback.html", report=report) for report in reports}
    names = page_names(list(pages))
    final = {report.student: pages[report.student] for report in reports if report.status == "graded"}
    zips, left_out = feedback_zips(final, uploads)
    said = [f"{' and '.join(zips)} has the final feedback of {len(final) - len(left_out)} of {len(pages)}."]
    by_hand = [f"Return by hand: {names[student]}" for student in left_out]
    has_lms = any(student.lms for student in pages)
    files = {names[student]: pages[student] for student in pages} | zips
    return files, said * bool(zips) + by_hand * has_lms


def _write(files: dict[str, bytes], sheet: WrittenSheet, assignment: Assignment, records: Records) -> None:
    output = records.output()
    if assignment.questions:
        files |= {SHEET: sheet.content(), "mark-scheme.txt": mark_scheme(assignment)}
        if sheet.file.exists() and sheet.is_whole:
            output.adopt([SHEET])
    _say(*map(str, output.write(files, remove=ZIPS.values())))
    if not (records.out / ADJUSTMENTS).exists():
        write_file(records.out / ADJUSTMENTS, BLANK)


def _summarise(reports: list[Report], policy: LatePolicy, out: Path) -> None:
    counts = Counter(report.status for report in reports)
    summary = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
    _say(f"Wrote {out / 'marks.csv'} and {REPORT}: {summary}.")
    if policy.percent:
        _say(f"{policy.rule} That applies to {sum(report.late_cost > 0 for report in reports)}.")
    for report in reports:
        if report.status == "review":
            _say(f"Review {report.student.label}: {' '.join(report.remarks)}")
        if report.waits_for_days:
            advice = f"Add a line to {ADJUSTMENTS} with the task 'days late'"
            _say(f"Canvas does not say how late {report.student.label} is. {advice}.")
        for line in report.outdated:
            advice = "It still holds. Delete it, or reword its reason to confirm it"
            _say(f"The work of {report.student.label} is newer than {ADJUSTMENTS}, line {line}. {advice}.")
    if any(report.status == "provisional" and report.unmarked for report in reports):
        _say(f"Enter the marks for written answers in {out / SHEET}, then run this command again.")


def _write_gradebook(filled: Filled, records: Records) -> None:
    report = "".join(f"{line}\n" for line in filled.report).encode()
    kept = records.output().write({FILLED: filled.content, "gradebook-report.txt": report})
    records.keep_gradebook_marks(filled.written)
    _say(*map(str, kept), f"Wrote {records.out / FILLED}.")
    _say(*(line for line in filled.report if not line.startswith("Not final:")))


def _refuse_unknown_lateness(policy: LatePolicy, students: list[Student], book: Gradebook | None) -> None:
    has_status = book and "status" in book.sheet.names
    if policy.percent and not has_status and any(student.lms == "Moodle" for student in students):
        raise ValueError(
            f"The late policy is {policy}, and Moodle tells of lateness only in the Status column of its "
            "grading worksheet. Name that with --gradebook, or end the policy with --late none."
        )


def run(options: argparse.Namespace) -> int:
    _refuse_options(options)
    limits = Limits(options.seconds, options.megabytes, sandboxed=not options.no_sandbox)
    StudentProcess(limits).close()  # all that can be refused is refused before the long part
    assignment, policy = read_assignment(options.assignment), read_policy(options.late, options.out)
    book = options.gradebook and Gradebook(options.gradebook, assignment.name, options.column, options.groups)
    WrittenSheet(options.out / SHEET)
    files = files_by_student(options.submissions, leave_out=options.out)
    _refuse_unknown_lateness(policy, list(files), book)
    submissions = [read_submission(student, own, assignment) for student, own in files.items()]
    roll = Roll(submissions, book)
    for submission in submissions if book else []:
        submission.notes += book.notes(roll.matches[submission.student])
    Adjustments(options.out / ADJUSTMENTS, assignment.points, roll)

    records = Records(options.out, assignment, limits)
    marker = Marker(assignment, records.seed, limits)
    marker.try_own_solutions()
    reports = _mark_all(submissions, marker, records, options.jobs)

    sheet = WrittenSheet(options.out / SHEET)  # both are read afresh, for what was entered in the meantime
    adjustments = Adjustments(options.out / ADJUSTMENTS, assignment.points, roll)
    _add_written(submissions, reports, sheet)
    reports = corrected(reports, roll, adjustments, policy, records)
    results, said = _feedback(reports, roll.uploads())
    results["marks.csv"] = marks_table(reports, assignment)
    results[REPORT] = class_report(reports, submissions, adjustments.lines, policy)
    _write(results, sheet, assignment, records)
    if options.late is not None:
        write_file(options.out / POLICY, f"{policy}\n".encode())
    _summarise(reports, policy, options.out)
    _say(*said)
    if book:
        totals = {report.student: report.total if report.status == "graded" else None for report in reports}
        matches, written = roll.matches_apart(adjustments.people), records.gradebook_marks()
        _write_gradebook(book.fill(matches, totals, reports[0].most, written, options.replace_marks), records)
    elif (earlier := options.out / FILLED).exists():
        _say(f"{earlier} is from an earlier run. Add --gradebook to bring it up to date.")
    return 0
