"""Writing files by one rule: a file that the user changed is never lost.

A command writes through an `Output`, which records a fingerprint of each file that it writes. A file that
still matches its fingerprint is simply replaced. Any other is first copied to a spare name beside it.
"""

import hashlib
import io
import itertools
import json
import os
import re
import shutil
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

# A spreadsheet that expects another separator starts new cells in the middle of ours.
_FORMULA = re.compile(r'(^|[;\t\r\n])([ "]*)(?=[=+@-])')


class Kept(NamedTuple):
    """A file of the user's that was in the way, and where it is."""

    file: Path
    copy: Path

    def __str__(self) -> str:
        return f"Your own version of {self.file} is kept beside it, as {self.copy.name}."


class Output:
    """The files that one command keeps in a folder.

    product : names the hidden record, so that several commands can share a folder.
    label : goes into the name of a kept file. With ".mine", a.txt is kept as a.mine-1.txt.
    """

    def __init__(self, folder: Path, product: str = "", label: str = ".mine") -> None:
        self.folder, self.label = folder.expanduser(), label
        if self.folder.is_file():
            raise ValueError(f"{self.folder} is a file. Name a folder.")
        self.record = self.folder / (f".classifierlab-{product}.json" if product else ".classifierlab.json")
        self.written = _read_record(self.record)  # for each file's path inside the folder, its fingerprint

    def changed(self, name: str) -> bool:
        """Whether there is a file of this name that is not as the command wrote it."""
        file = self.folder / name
        return file.is_file() and fingerprint(file.read_bytes()) != self.written.get(name)

    def adopt(self, names: Iterable[str]) -> None:
        """Count these files as the command's own, when it has other proof that they hold nobody's work."""
        self.written |= {name: fingerprint((self.folder / name).read_bytes()) for name in names}

    def write(
        self, files: Mapping[str, bytes], remove: Iterable[str] = (), merged: Collection[str] = ()
    ) -> list[Kept]:
        """Write each content at its path inside the folder, all or none. Returns the user's files in the way.

        remove : earlier files that are not wanted, unless they are in `files`. Those that the user changed
            stay where they are. To remove all the earlier files, pass `output.written`.
        merged : files whose new content holds work of the user's, so that they go on counting as changed.
        """
        unwanted = set(remove) - set(files)
        changes: dict[Path, bytes | None] = {
            self.folder / name: None for name in unwanted if name in self.written and not self.changed(name)
        }
        kept = []
        for name, content in files.items():
            file = self.folder / name
            present = file.read_bytes() if file.is_file() else None
            if present != content:
                if self.changed(name):
                    kept.append(Kept(file, spare_name(file, self.label)))
                    changes[kept[-1].copy] = present
                changes[file] = content
        written = self.written | {name: fingerprint(content) for name, content in files.items()}
        written = {name: written[name] for name in written if name not in unwanted and name not in merged}
        changes[self.record] = json.dumps(written, indent=1, sort_keys=True).encode()
        _change_together(self.folder, changes)
        self.written = written
        return kept


def write_file(file: Path, content: bytes) -> None:
    """Replace a file, whole or not at all. Only for a cache, or content that holds the user's own edits."""
    _change_together(file.parent, {file: content})


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip with no dates in it, so that it is the same whenever its files are."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # a plain file that everyone may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def as_text(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1\2'", re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", text))


def fingerprint(content: bytes) -> str:
    """A short text that changes whenever the content does."""
    return hashlib.sha256(content).hexdigest()


def spare_name(file: Path, label: str) -> Path:
    """The first free name beside the file: with the label ".mine", a.mine-1.txt, a.mine-2.txt, ..."""
    names = (file.with_stem(f"{file.stem}{label}-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _read_record(record: Path) -> dict[str, str]:
    """An absent or damaged record is empty, so that every file counts as the user's."""
    try:
        written = dict(json.loads(record.read_text(encoding="utf-8")))
        folder = record.parent.resolve()
        return {name: written[name] for name in written if folder in (folder / name).resolve().parents}
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _change_together(folder: Path, changes: Mapping[Path, bytes | None]) -> None:
    """Give each file its content, or remove it for None. After a failure, all are as they were."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=folder) as scratch:  # on this drive, a move is instant
        drafts = {file: Path(scratch, str(number)) for number, file in enumerate(changes)}
        begun = []
        try:
            for file, content in changes.items():
                file.parent.mkdir(parents=True, exist_ok=True)
                if content is not None:
                    drafts[file].write_bytes(content)
                if file.is_file():
                    shutil.copy2(file, _backup(drafts[file]))
            for file, content in changes.items():
                begun.append(file)
                if content is None:
                    file.unlink(missing_ok=True)
                else:
                    drafts[file].replace(file)
        except BaseException as error:  # on Windows, a file that is open in a spreadsheet cannot be replaced
            for changed in begun:
                _undo(changed, drafts[changed])
            if isinstance(error, OSError):
                advice = "If a spreadsheet has it open, close it and run again. Nothing was overwritten."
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
