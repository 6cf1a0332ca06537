"""A notebook as plain JSON, so that a check needs nothing but NumPy."""

import json
from pathlib import Path


def notebook_cells(content: bytes, name: object) -> list[dict]:
    """A notebook's cells, each with its source as one text."""
    try:
        return [cell | {"source": "".join(cell["source"])} for cell in json.loads(content)["cells"]]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{name} is damaged, or is not a notebook.") from None


def read_cells(file: Path) -> list[dict]:
    return notebook_cells(file.read_bytes(), file)


def with_cells(content: bytes, cells: list[dict]) -> bytes:
    """The same notebook with other cells."""
    return json.dumps(json.loads(content) | {"cells": cells}, indent=1, ensure_ascii=False).encode()
