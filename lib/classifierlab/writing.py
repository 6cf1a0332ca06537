"""Writing several files that belong together, so that a failure leaves the earlier ones as they were."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory


def write_together(folder: Path, texts: Mapping[str, str | None]) -> None:
    """Write each text at its path inside the folder, all or none. A text of None removes the file."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:
        drafts = {folder / name: Path(scratch, str(number)) for number, name in enumerate(texts)}
        begun = []
        try:
            for (file, draft), text in zip(drafts.items(), texts.values()):
                file.parent.mkdir(parents=True, exist_ok=True)
                if text is not None:
                    draft.write_text(text, encoding="utf-8")
                if file.is_file():
                    shutil.copy2(file, draft.with_suffix(".before"))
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


def _undo(file: Path, draft: Path) -> None:
    before = draft.with_suffix(".before")
    if draft.exists():  # it never took the file's place
        return
    if not before.exists():
        file.unlink(missing_ok=True)
    elif not (file.exists() and file.read_bytes() == before.read_bytes()):
        before.replace(file)
