"""Writing the report's two files, so that a failure leaves the earlier pair as it was."""

import shutil
from pathlib import Path

from ..writing import spare_name, write_together
from .contest import Contest
from .report import report_html, scores_csv

OPENINGS = {  # how our own files begin
    "scores.csv": b"model,accuracy,kappa,mean_recall,",
    "report.html": b"<!doctype html><!-- classifierlab -->",
}


def write_report(contest: Contest, folder: str | Path, source: str = "your table") -> list[Path]:
    """Write scores.csv and report.html. Returns them, after any files of those names that had to be moved."""
    folder = Path(folder).expanduser()
    texts = {"scores.csv": scores_csv(contest), "report.html": report_html(contest, source)}
    spared = [_spare(folder / file) for file in texts if _is_someone_elses(folder / file)]
    write_together(folder, texts)
    return spared + [folder / file for file in texts]


def _is_someone_elses(file: Path) -> bool:
    return file.is_file() and not file.read_bytes().startswith(OPENINGS[file.name])


def _spare(file: Path) -> Path:
    return Path(shutil.copy2(file, spare_name(file, ".earlier")))
