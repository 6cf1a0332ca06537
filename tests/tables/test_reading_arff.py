from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.io import arff as scipy_arff

import classifierlab as cl
from classifierlab.material import material
from classifierlab.tables.formats.arff import read_arff
from reference import REFERENCE

WEKA_FILES = [*REFERENCE.glob("weka/*.arff"), *Path("/usr/share/doc/weka/examples").glob("*.arff")]


def read(text):
    return read_arff(text.split("\n"))


def test_quotes_comments_and_question_marks():
    table = read(
        "% about\n@RELATION r\n@attribute a { b, a , unused} % note\n"
        "@ATTRIBUTE 'the b'\t{'x,y', 'no way', '?', \"5%\", NA}\n@attribute c REAL [0, 9]\n@DATA\n"
        "a, 'x,y', 1 % it's a note\n\n?,'?',?\nb,'5%',2e1\nb,NA,3"
    )
    assert table["a"].cat.categories.tolist() == ["b", "a", "unused"]
    assert table["a"].cat.codes.tolist() == [1, -1, 0, 0]
    assert table["the b"].tolist() == ["x,y", "?", "5%", "NA"]
    np.testing.assert_array_equal(table["c"], [1, np.nan, 20, 3])


def test_sparse_rows_and_dates():
    table = read("@attribute n numeric\n@attribute c {no,yes}\n@data\n{0 5}\n{1 yes}\n{}")
    assert table.to_numpy().tolist() == [[5, "no"], [0, "yes"], [0, "no"]]
    table = read("@attribute d date 'dd/MM/yyyy'\n@attribute e date\n@data\n01/02/2024,2024-02-01T10:30:00")
    assert table.iloc[0].tolist() == [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 2, 1, 10, 30)]


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("@data\nx\nz", "Line 4 has 'z' for attribute 'a'"),
        ("@data\nx,y", "Line 3 has 2 values"),
        ("@data\n{7 x}", "Line 3 has '7 x'"),
        ("@attribute n real\n@data\nx,ten", "Line 4 has 'ten'.*not a number"),
        ("@attribute a real\n@data", "Line 2 declares a second"),
        ("@attribute b relational\n@data", "Line 2 declares the type"),
        ("", "no @data"),
    ],
)
def test_messages(rest, message):
    with pytest.raises(ValueError, match=message):
        read("@attribute a {x,y}\n" + rest)


@given(st.lists(st.text("ab ,'\"%?{}\\\té", max_size=6), min_size=1, unique=True))
def test_any_quoted_value_comes_back(values):
    quoted = ["'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'" for value in values]
    rows = "\n".join(f"{q},{q}" for q in quoted)
    table = read(f"@attribute a {{{','.join(quoted)}}}\n@attribute s string\n@data\n{rows}")
    assert table["a"].cat.categories.tolist() == table["a"].tolist() == table["s"].tolist() == values


@pytest.mark.parametrize("name", ["credit-g", "segment", "vote"])
def test_agrees_with_scipy(name):
    path = material("data") / f"{name}.arff"
    theirs, _ = scipy_arff.loadarff(path)
    for j, (_, column) in enumerate(cl.read_table(path).items()):
        expected = [c.decode() if isinstance(c, bytes) else c for c in theirs[theirs.dtype.names[j]]]
        assert column.astype(object).fillna("?").tolist() == expected


@pytest.mark.parametrize("path", sorted(WEKA_FILES), ids=lambda path: path.name)
def test_reads_wekas_files(path):
    lines = [line.strip().lower() for line in path.read_text(encoding="utf-8").split("\n")]
    n_rows = sum(line[:1] not in ("", "%") for line in lines[lines.index("@data") + 1 :])
    assert cl.read_table(path).shape == (n_rows, sum(line.startswith("@attribute") for line in lines))


def test_a_column_named_as_text_stops_nothing(tmp_path):
    (tmp_path / "a.arff").write_text("@attribute Room numeric\n@attribute y {a}\n@data\n12,a\n12b,a\n")
    assert cl.read_table(tmp_path / "a.arff", text=["room"])["Room"].tolist() == ["12", "12b"]
