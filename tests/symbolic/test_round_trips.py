"""Whatever is printed or saved comes back as it was, or is refused by name."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifierlab import symbolic
from classifierlab.symbolic import (
    NOT_APPLICABLE,
    Rule,
    Taxonomy,
    Weighted,
    interval,
    make_table,
    read_table,
    write_table,
)
from classifierlab.symbolic.cells import as_plain


@pytest.fixture
def file(tmp_path):
    return tmp_path / "table.csv"


def read_column(file, *texts, **options):
    pd.DataFrame({"name": list("ABCDEF")[: len(texts)], "x": texts}).to_csv(file, index=False)
    return read_table(file, **options)["x"].tolist()


def cells(table):
    return {name: list(map(as_plain, column)) for name, column in table.items()}


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *[(text, interval(1.5, 2.5)) for text in ("[1.5, 2.5]", "(1.5, 2.5]", "(1.5,2.5)", "[ 1.5 ; 2.5 ]")],
        ("(np.float64(-1e-07), np.int64(2))", interval(-1e-7, 2)),
        *[(text, {"red", "blue"}) for text in ("{red, blue}", "{red,blue}", "frozenset({'red', \"blue\"})")],
        ("{np.str_('red'), np.int64(2)}", {"red", 2}),
        ("{10:30, 11:00}", {"10:30", "11:00"}),
        ("{1, '2', 007, 0.5}", {1, "2", "007", 0.5}),
        *[(text, {"a": 0.7, "b": 0.3}) for text in ("{a: 0.7, b: 0.3}", "{a:0.7,b:0.3}")],
        ("{'a': np.float64(0.75), 'b:c': 0.25}", {"a": 0.75, "b:c": 0.25}),
    ],
)
def test_a_printed_cell_is_read_as_that_cell(file, text, cell):
    first, missing, absent = read_column(file, text, "NaN", "not applicable")
    assert (first, pd.isna(missing), absent) == (cell, True, NOT_APPLICABLE)


def test_plain_values_among_printed_cells(file):
    assert read_column(file, "3", "4", "[1, 2]") == [interval(3, 3), interval(4, 4), interval(1, 2)]
    assert read_column(file, "red", "tan", "{red, blue}") == [{"red"}, {"tan"}, {"red", "blue"}]


@pytest.mark.parametrize(
    ("good", "bad", "complaint"),
    [
        ("[1, 2]", "[3, 2]", "lower bound 3"),
        ("[1, 2]", "[1, two]", "Write an interval"),
        ("[1, 2]", "{a}", "Write an interval"),
        ("[1, 2]", "[1,5; 2,5]", "decimal points"),
        ("[1, 2]", "(-inf, 2]", "finite"),
        ("{a}", "{}", "empty"),
        ("{a}", "set()", "in full"),
        ("{a}", "{a, b", "in full"),
        ("{a}", "{a, b, c...", "in full"),
        ("{a}", "{'a' b}", "comma"),
        ("{a}", "{a: 1}", "holds sets"),
        ("{a: 1}", "{a: 0.5, b}", "one weight"),
        ("{a: 1}", "{a: 0.5, a: 0.5}", "one weight"),
        ("{a: 1}", "{a: 3, b: 5}", "add up to 8"),
    ],
)
def test_a_damaged_cell_is_refused_by_name(file, good, bad, complaint):
    with pytest.raises(ValueError, match=f"Object 'B', variable 'x': .*{complaint}"):
        read_column(file, good, bad)


def test_bands_with_an_open_end_are_categories(file):
    for bands in (["(0, 5]", "(5, inf]"], ["[0, 5)", "[5, 10)", "10 or more"]):
        assert read_column(file, *bands) == bands
    with pytest.raises(ValueError, match="finite"):
        read_column(file, "(0, 5]", "(3, inf]")


def test_text_keeps_brackets_as_words(file):
    assert read_column(file, "(0, 5]", "(5, 9]", text=["x"]) == ["(0, 5]", "(5, 9]"]
    assert read_column(file, "{a}", "{b}", text=True) == ["{a}", "{b}"]


words = st.text("ab1.,;|:\\'\"{}[]()=-é ", min_size=1, max_size=6) | st.sampled_from(
    ["True", "1.0", "np.f(a)"]
)
categories = words | st.integers(2, 20) | st.sampled_from([0.5, 1e-7])
bounds = st.floats(-1e20, 1e20)
spans = st.tuples(bounds, bounds).map(lambda ends: interval(*sorted(ends)))
sets = st.frozensets(categories, min_size=1, max_size=3)
weighted = st.dictionaries(categories, st.integers(1, 999), min_size=1, max_size=3).map(
    lambda counts: Weighted({category: count / sum(counts.values()) for category, count in counts.items()})
)
gaps = st.sampled_from([None, NOT_APPLICABLE])


@given(st.lists(st.tuples(spans | gaps, sets | gaps, weighted | gaps), min_size=1, max_size=3), st.booleans())
def test_what_pandas_writes_comes_back(file, rows, checked):
    table = pd.DataFrame(rows, columns=["x", "s", "w"]).assign(n=1.5)
    (make_table(table) if checked else table).to_csv(file)
    back, expected = cells(read_table(file)), cells(table)
    assert (back["x"], back["s"]) == (expected["x"], expected["s"])
    for found, cell in zip(back["w"], expected["w"], strict=True):  # weights print with three digits
        assert found == (pytest.approx(cell, abs=0.002) if isinstance(cell, Weighted) else cell)


def test_a_printed_table_classifies_as_the_table_does(file, credit):
    X, y = credit
    X.to_csv(file, index=False)
    model = symbolic.SymbolicKNN().fit(X[:75], y[:75])
    assert np.array_equal(model.predict_proba(read_table(file)[75:]), model.predict_proba(X[75:]))
    X[["age"]].to_csv(file, index=False)
    assert cells(read_table(file)) == cells(X[["age"]])


@given(st.lists(sets.map(symbolic.Categories) | spans | weighted, min_size=1, max_size=3))
def test_text_that_looks_like_a_cell_is_saved_as_text(file, lookalikes):
    texts = list(map(str, lookalikes))
    write_table(pd.DataFrame({"x": texts}), file)
    assert read_table(file, text=["x"])["x"].tolist() == read_table(file)["x"].tolist() == texts


def test_a_table_saved_by_the_first_edition():
    table = read_table(Path(__file__).parent / "files" / "first_edition.csv")
    expected = {
        "amount": [(0.1, 1 / 3), None, NOT_APPLICABLE],
        "years": [-1.5, NOT_APPLICABLE, 2],
        "purpose": [{"car", "a|b"}, {"{x}", "{y}"}, {"[1, 2]"}],
        "region": [{"north": 1 / 3, "south": 2 / 3}, None, {"10:30": 1}],
        "=note": ["=1+1", "[none]", "(1, 2)"],
        "class": ["1", "2", "NA"],
        "flag": [True, False, True],
    }
    assert table.index.tolist() == ["007", "Zoë", "B, C"]
    assert cells(table) == cells(make_table(expected))


subsets = st.frozensets(st.sampled_from(["a", "b|c", "1", "é,"]), min_size=1)
conditions = st.one_of(
    st.tuples(st.just("s"), subsets),
    st.tuples(st.just("flag"), st.booleans()),
    st.tuples(st.just("=x"), st.sampled_from([(0, 3), (-np.inf, 2.5), pd.Interval(1, 4, "left")])),
)


@given(st.lists(st.tuples(conditions, conditions | st.just(("t", NOT_APPLICABLE))), min_size=1, max_size=3))
def test_rules_and_taxonomies_are_saved(file, pairs):
    columns = {
        "s": [{"a", "1"}, {"b|c", "é,"}],
        "t": ["u", "v"],
        "flag": [True, False],
        "=x": [(0, 5), (2, 3)],
    }
    table = make_table(columns)
    table.attrs["rules"] = [Rule(dict([when]), dict([then])) for when, then in pairs]
    table.attrs["taxonomies"] = {"s": Taxonomy({"all": ["a", "1"]})}
    write_table(table, file)
    back = read_table(file)
    assert (back.attrs, cells(back)) == (table.attrs, cells(table))
    assert symbolic.potential(back).tolist() == symbolic.potential(table).tolist()


def test_saved_rules_outlast_a_spreadsheet_but_not_damage(file):
    table = make_table({"s": [{1, 2}, {2}], "x": [(0, 4), (0, 4)]})
    table.attrs["rules"] = [Rule({"s": {2}}, {"x": (0, 1)})]
    write_table(table, file)
    text = file.read_text(encoding="utf-8")
    pd.read_csv(io.StringIO(text), dtype=str)[1:].to_csv(file, index=False, sep=";")
    assert symbolic.potential(read_table(file)).tolist() == [1]
    header = text.splitlines()[0]
    for old, new, complaint in [("when", "if", "must have"), (header, header.upper(), "speaks of 's'")]:
        file.write_text(text.replace(old, new, 1), encoding="utf-8")
        with pytest.raises(ValueError, match=rf"Column '\$dependencies' {complaint}"):
            read_table(file)
