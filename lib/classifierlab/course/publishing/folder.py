"""Fills an output folder: with everything or nothing, and never at the cost of somebody's own file."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...writing import fingerprint, read_fingerprints, replace_together


def _still_ours(out: Path, record: str) -> set[str]:
    """The files that an earlier run wrote, and that nobody has changed since."""
    if not (written := read_fingerprints(out / record)):
        return set()
    present = [name for name in written if (out / name).is_file() and out in (out / name).resolve().parents]
    return {name for name in present if fingerprint(out / name) == written[name]} | {record}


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
        files = {f.relative_to(new).as_posix(): fingerprint(f) for f in new.rglob("*") if f.is_file()}
        (new / record).write_text(json.dumps(files, indent=1, sort_keys=True), encoding="utf-8")
        names, ours = [*sorted(files), record], _still_ours(out, record)
        if taken := [name for name in names if (out / name).exists() and name not in ours]:
            raise ValueError(
                f"Nothing was written: {out} has files that were changed or put there by someone else, and "
                f"would be lost ({', '.join(taken[:5])}). Move them away, or name another folder."
            )
        removed = {out / name: work / str(number) for number, name in enumerate(ours - set(names))}
        replace_together(removed | {out / name: new / name for name in names})
    finally:
        shutil.rmtree(work)
