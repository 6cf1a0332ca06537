"""Writing files so that nothing is lost: a failure leaves the earlier ones as they were."""

import hashlib
import itertools
import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory


def fingerprint(file: Path) -> str:
    """A short text that changes whenever the file does."""
    return hashlib.sha256(file.read_bytes()).hexdigest()


def read_fingerprints(record: Path) -> dict[str, str]:
    """The fingerprints that a JSON record holds, by file name; none if it is absent or damaged."""
    try:
        return dict(json.loads(record.read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def spare_name(file: Path, label: str) -> Path:
    """The first free name beside the file: with the label ".mine", a.mine-1.txt, a.mine-2.txt, ..."""
    names = (file.with_stem(f"{file.stem}{label}-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_file(file: Path, content: bytes) -> None:
    """Write one file, whole or not at all, even if the run is interrupted."""
    draft = file.with_name(f".{file.name}.part")
    draft.write_bytes(content)
    try:
        draft.replace(file)
    except PermissionError:
        draft.unlink()
        raise ValueError(
            f"Cannot write {file}. If a spreadsheet has it open, close it and run again."
        ) from None


def write_together(folder: Path, texts: Mapping[str, str | None]) -> None:
    """Write each text at its path inside the folder, all or none. A text of None removes the file."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
        drafts = {folder / name: Path(scratch, str(number)) for number, name in enumerate(texts)}
        for draft, text in zip(drafts.values(), texts.values()):
            if text is not None:
                draft.write_text(text, encoding="utf-8")
        replace_together(drafts)


def replace_together(drafts: Mapping[Path, Path]) -> None:
    """Put each draft in its file's place, all or none. A draft that does not exist removes the file.

    The drafts must be in a scratch folder on the same drive, where the old files are backed up too.
    """
    begun = []
    try:
        for file, draft in drafts.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            if file.is_file():
                shutil.copy2(file, _backup(draft))
        for file, draft in drafts.items():
            begun.append(file)
            if draft.exists():
                draft.replace(file)
            else:
                file.unlink(missing_ok=True)
    except BaseException as error:  # on Windows, a file that is open in a spreadsheet cannot be replaced
        for changed in begun:
            _undo(changed, drafts[changed])
        if isinstance(error, OSError):
            advice = "Close it if it is open, or name another folder. Nothing was overwritten."
            raise OSError(f"Cannot write {file}: {error.strerror}. {advice}") from error
        raise


def _backup(draft: Path) -> Path:
    return draft.with_name(f"{draft.name}.before")


def _undo(file: Path, draft: Path) -> None:
    before = _backup(draft)
    if draft.exists():  # it never took the file's place
        return
    if not before.exists():
        file.unlink(missing_ok=True)
    elif not (file.exists() and file.read_bytes() == before.read_bytes()):
        before.replace(file)
