"""Applies adjustments and the late policy to marks, and says what each has changed."""

from dataclasses import replace

from .adjustments import DAYS_LATE, EVERYONE, EXTENSION, EXTRA, TOTAL, Adjustment, Adjustments
from .late import LatePolicy
from .records import Records
from .reports import Change, Report
from .roll import Named, Roll
from .sheets import figure


def _count(number: float, unit: str) -> str:
    return f"{figure(number)} {unit}{'' if number == 1 else 's'}"


def _apply(report: Report, line: Adjustment) -> str:
    if line.task == EXTRA:
        report.extra += line.points
        return f"{_count(abs(line.points), 'point')} {'taken off' if line.points < 0 else 'added'}"
    if line.task == EXTENSION:
        return f"An extension of {_count(line.points, 'day')}"
    if line.task == DAYS_LATE:
        return f"Counted as {_count(line.points, 'day')} late" if line.points else "Counted as in time"
    if line.task == TOTAL:
        name, before, report.set_total = "The total", report.total, line.points
    else:
        name, before, report.set_marks[line.task] = line.task, report.marks.get(line.task), line.points
    was = "" if before in (None, line.points) else f", in place of {figure(before or 0)}"
    return f"{name} is set to {figure(line.points)}{was}"


def _charge(report: Report, lines: list[Adjustment], policy: LatePolicy, days: float | None) -> None:
    """`days` is None for work that is late by no stated time."""
    stated = {line.task: line.points for line in lines}
    days, extension = stated.get(DAYS_LATE, days), stated.get(EXTENSION, 0)
    if days is None and (policy.daily or extension):
        report.waits_for_days = True
    elif cost := policy.cost(1 if days is None else max(days - extension, 0), report.most):
        report.late_cost = cost
        report.changes.append(Change(f"{_count(cost, 'point')} taken off for lateness", policy.rule))


def corrected(
    reports: list[Report], roll: Roll, adjustments: Adjustments, policy: LatePolicy, records: Records
) -> list[Report]:
    """The reports, followed by one for each person who needs a mark apart."""
    by_name: dict[Named, Report] = {report.student: report for report in reports}
    for person in adjustments.people:
        if group := roll.work_of.get(person):
            notes = [f"This is the work of {group.name}.", *by_name[group].notes]
            by_name[person] = replace(by_name[group], student=person.as_student(), notes=notes)
        else:
            by_name[person] = Report(
                person.as_student(), reports[0].assignment, ["No submission was matched."]
            )
    for named, report in by_name.items():
        lines = adjustments.of(named)
        report.changes, report.set_marks = [], {}
        for line in lines:
            report.changes.append(Change(_apply(report, line), line.reason))
        if policy.percent and report.set_total is None:
            _charge(report, lines, policy, roll.days_late(named))
        judged = [line for line in lines if line.reach != EVERYONE and line.task not in (EXTRA, EXTENSION)]
        report.outdated = [line.line for line in judged if records.predates(line, roll.work(named))]
    return list(by_name.values())
