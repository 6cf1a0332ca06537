"""Writing the report's two files, so that a failure leaves the earlier pair as it was."""

import itertools
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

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
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=folder) as name:
        drafts = Path(name)
        for file, text in texts.items():
            (drafts / file).write_text(text, encoding="utf-8")
            if (folder / file).is_file():
                shutil.copy2(folder / file, drafts / f"{file}.before")
        spared = [_spare(folder / file) for file in texts if _is_someone_elses(folder / file)]
        _replace_all(list(texts), drafts, folder)
    return spared + [folder / file for file in texts]


def _is_someone_elses(file: Path) -> bool:
    return file.is_file() and not file.read_bytes().startswith(OPENINGS[file.name])


def _spare(file: Path) -> Path:
    names = (file.with_stem(f"{file.stem}.earlier-{number}") for number in itertools.count(1))
    return Path(shutil.copy2(file, next(name for name in names if not os.path.lexists(name))))


def _replace_all(files: list[str], drafts: Path, folder: Path) -> None:
    """All or none. On Windows, a file that is open in a spreadsheet cannot be replaced."""
    try:
        for file in files:
            (drafts / file).replace(folder / file)
    except BaseException as error:
        for done in [name for name in files if not (drafts / name).exists()]:
            if (before := drafts / f"{done}.before").exists():
                before.replace(folder / done)
            else:
                (folder / done).unlink()
        if isinstance(error, OSError):
            advice = "Close it if it is open, or name another folder. Nothing was overwritten."
            raise OSError(f"Cannot write {folder / file}: {error.strerror}. {advice}") from error
        raise
