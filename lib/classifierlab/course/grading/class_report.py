"""One page on the whole class: how it did, what to teach again, and what a person should look at."""

import statistics
from collections import Counter
from typing import NamedTuple

from .adjustments import Adjustment
from .late import LatePolicy
from .likeness import look_alikes
from .reports import Report, page
from .shapes import Reader
from .submissions import Submission

CAUSE = "Likely cause: "
BEGIN = "### BEGIN SOLUTION"


class Part(NamedTuple):
    """How the class did on a task or question."""

    share: float  # of its points, on average
    unadjusted: float
    name: str
    marked: int
    blank: int
    causes: list[tuple[str, int]]
    unexplained: int  # those who lost points in no known way


def _part(name: str, points: float, reports: list[Report]) -> Part:
    results = [report.tasks[name] for report in reports if name in report.tasks]
    wrong = [
        task["advice"] or "" for task in results if task["attempted"] and task["earned"] < task["points"]
    ]
    causes = Counter(advice.removeprefix(CAUSE) for advice in wrong if advice.startswith(CAUSE))
    return Part(
        share=statistics.fmean(report.marks[name] for report in reports) / points,
        unadjusted=statistics.fmean((report.marks | report.earned)[name] for report in reports) / points,
        name=name,
        marked=len(reports),
        blank=sum(not task["attempted"] for task in results),
        causes=causes.most_common(),
        unexplained=len(wrong) - causes.total(),
    )


def class_report(
    reports: list[Report], works: list[Submission], lines: list[Adjustment], policy: LatePolicy
) -> bytes:
    """`reports` begins with one for each of the works."""
    assignment, most = reports[0].assignment, reports[0].most
    totals = [report.total for report in reports if report.total is not None]
    tenths = Counter(min(int(round(10 * total / most, 6)), 9) for total in totals)
    # A question that is half marked would look hard, since the blank answers get their 0 first.
    waiting = {name for report in reports if report.status == "provisional" for name in report.unmarked}
    parts = [
        _part(name, points, marked)
        for name, points in assignment.points.items()
        if points
        and name not in waiting
        and (marked := [report for report in reports[: len(works)] if name in report.marks])
    ]
    reader = Reader(assignment)
    answers = [reader.answers([*work.modules.values(), *work.code]) for work in works]
    return page(
        "class_report.html",
        assignment=assignment,
        most=most,
        reports=reports,
        statuses=Counter(report.status for report in reports),
        totals=totals,
        median=statistics.median(totals) if totals else None,
        tenths=[tenths[tenth] for tenth in range(10)],
        parts=sorted(parts),
        lines=lines,
        outdated={line for report in reports for line in report.outdated},
        policy=policy,
        with_markers=[work.student for work in works if any(BEGIN in cell for cell in work.code)],
        findings=look_alikes(answers, reader.published),
    )
