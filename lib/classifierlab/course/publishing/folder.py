"""Fills an output folder: with everything or nothing, and never at the cost of somebody's own file."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _fingerprint(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _still_ours(out: Path, record: str) -> set[str]:
    """The files that an earlier run wrote, and that nobody has changed since."""
    try:
        written = dict(json.loads((out / record).read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError):
        return set()
    present = [name for name in written if (out / name).is_file() and out in (out / name).resolve().parents]
    return {name for name in present if _fingerprint(out / name) == written[name]} | {record}


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move or, if one fails, take back those that were made."""
    begun = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            begun.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                target.rename(source)
        raise


@contextmanager
def publishing_to(out: Path, product: str) -> Iterator[Path]:
    """Yields an empty folder. Once that is filled, its files replace the earlier `product` in `out`."""
    out, record = out.expanduser().resolve(), f".classifierlab-{product}.json"
    if out.is_file():
        raise ValueError(f"{out} is a file. Name a folder for the {product}.")
    out.mkdir(parents=True, exist_ok=True)
    work = Path(tempfile.mkdtemp(prefix=".writing-", dir=out))  # on the same drive, where a move is instant
    try:
        new = work / "new"
        new.mkdir()
        yield new
        files = {f.relative_to(new).as_posix(): _fingerprint(f) for f in new.rglob("*") if f.is_file()}
        (new / record).write_text(json.dumps(files, indent=1, sort_keys=True), encoding="utf-8")
        names, ours = [*sorted(files), record], _still_ours(out, record)
        if taken := [name for name in names if (out / name).exists() and name not in ours]:
            raise ValueError(
                f"Nothing was written: {out} has files that were changed or put there by someone else, and "
                f"would be lost ({', '.join(taken[:5])}). Move them away, or name another folder."
            )
        retire = [(out / name, work / "old" / name) for name in ours]
        _move_all(retire + [(new / name, out / name) for name in names])
    finally:
        shutil.rmtree(work)
