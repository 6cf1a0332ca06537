"""Fills an output folder from a scratch folder, in which other programs can build."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...writing import Output


@contextmanager
def publishing_to(out: Path, product: str) -> Iterator[Path]:
    """Yields an empty folder. Once that is filled, its files replace the earlier `product` in `out`."""
    output = Output(out, product)
    with tempfile.TemporaryDirectory() as scratch:
        yield Path(scratch)
        built = [file for file in sorted(Path(scratch).rglob("*")) if file.is_file()]
        files = {file.relative_to(scratch).as_posix(): file.read_bytes() for file in built}
    for kept in output.write(files, remove=output.written):
        print(kept)
