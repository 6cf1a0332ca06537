"""Writing the report's two files."""

from pathlib import Path

from ..writing import Output
from .contest import Contest
from .report import report_html, scores_csv

REPORT_FILES = ("scores.csv", "report.html")


def write_report(contest: Contest, folder: str | Path, source: str = "your table") -> list[Path]:
    """Write scores.csv and report.html. Returns them, after the copies of any that the user changed."""
    output = Output(Path(folder), "report", label=".earlier")
    contents = scores_csv(contest).encode(), report_html(contest, source).encode()
    kept = output.write(dict(zip(REPORT_FILES, contents)))
    return [each.copy for each in kept] + [output.folder / name for name in REPORT_FILES]
