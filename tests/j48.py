"""Running Weka's J48. `python tests/j48.py` remakes tests/trees/j48/ with Debian's weka."""

import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import classifierlab as cl

JAR = Path("/usr/share/java/weka.jar")
FIXTURES = Path(__file__).parent / "trees" / "j48"
SETTINGS = {  # J48's options, and C45's parameters for the same
    "pruned": ([], {}),
    "unpruned": (["-U"], {"prune": False}),
    "no-raising": (["-S"], {"subtree_raising": False}),
    "low-confidence": (["-C", "0.02"], {"confidence": 0.02}),
}
STORED = [
    *product(["penguins", "vote", "audiology", "mushroom", "weather.numeric"], ["pruned", "unpruned"]),
    *product(["audiology"], ["no-raising", "low-confidence"]),
    ("credit-g", "pruned"),
]
needs_weka = pytest.mark.skipif(not (JAR.exists() and shutil.which("java")), reason="Weka is not installed")


def write_arff(X, y, file):
    """Categories keep their declared order, or are sorted if they have none, as in our own encoding."""
    header, cells = ["@relation data"], []
    for name, column in [*X.items(), ("the class", y)]:
        if pd.api.types.is_numeric_dtype(column):
            kind, quote = "numeric", ""
        else:
            kind, quote = "{" + ",".join(f"'{c}'" for c in pd.Categorical(column).categories) + "}", "'"
        header.append(f"@attribute '{name}' {kind}")
        cells.append(["?" if pd.isna(cell) else f"{quote}{cell}{quote}" for cell in column])
    file.write_text("\n".join([*header, "@data", *map(",".join, zip(*cells))]), encoding="utf-8")


def tree_lines(output):
    """The tree in what J48 or Id3 prints: the first block of lines under the heading."""
    return re.search(r"(?:tree\n-+|Id3)\n+(.*?)(?:\n\n|\n?\Z)", output, re.DOTALL)[1]


def j48(X, y, folder, *options):
    write_arff(X, y, folder / "data.arff")
    command = ["java", "-XX:TieredStopAtLevel=1", "-cp", JAR, "weka.classifiers.trees.J48", "-no-cv"]
    run = subprocess.run(
        [*command, "-t", folder / "data.arff", *options], capture_output=True, encoding="utf-8"
    )
    assert run.stdout, run.stderr
    return tree_lines(run.stdout)


def assert_same_tree(ours, theirs):
    """The same words; thresholds to 1e-5 and weights to 0.01, as the last digit may round either way."""
    threshold, weight = r"(?:(?<= <= )|(?<= > ))-?[\d.]+", r"(?<=[(/])\d+\.\d+(?=[/)])"
    assert re.sub(f"{threshold}|{weight}", "#", ours) == re.sub(f"{threshold}|{weight}", "#", theirs)
    for pattern, tolerance in [(threshold, 1e-5), (weight, 0.0101)]:
        numbers = [np.array(re.findall(pattern, text), dtype=float) for text in (ours, theirs)]
        np.testing.assert_allclose(*numbers, atol=tolerance, rtol=0)


def messy(seed, n_rows):
    """Noisy classes over rounded numbers and categories, with holes, and values that never occur."""
    rng = np.random.default_rng(seed)
    X, signal = pd.DataFrame(), rng.normal(size=n_rows)
    for j in range(rng.integers(2, 9)):
        cells = rng.normal(size=n_rows)
        signal += rng.normal() * np.sin(2 * cells)
        if rng.random() < 0.5:
            column = pd.Series(cells.round(rng.integers(0, 5)))
        else:
            size = rng.choice([2, 3, 5, 25])
            codes = np.clip((cells + 2) * size / 4, 0, size - 1).astype(int)
            column = pd.Series(pd.Categorical.from_codes(codes, [f"v{c}" for c in range(size + 1)][::-1]))
        X[f"a{j}"] = column.mask(rng.random(n_rows) < rng.choice([0, 0.05, 0.4]))
    codes = pd.qcut(signal, rng.integers(2, 6), labels=False)
    return X, pd.Series(pd.Categorical.from_codes(codes, list("zebcaf")))


if __name__ == "__main__":
    import tempfile

    FIXTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name, ending in STORED:
            text = j48(*cl.load(name), Path(scratch), *SETTINGS[ending][0])
            (FIXTURES / f"{name}.{ending}.txt").write_text(text + "\n", encoding="utf-8")
