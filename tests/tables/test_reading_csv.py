import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import classifierlab as cl

CLEAN = "size,n,kind\n1.5,1,None\n,2,café\n2.25,3,\n"
TABLE = pd.DataFrame({"size": [1.5, None, 2.25], "n": [1, 2, 3], "kind": ["None", "café", None]})
FEB_1, FEB_13 = pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 2, 13)


@pytest.fixture(params=["short", "long"])
def read(request, tmp_path, monkeypatch):
    """Every case is also read as if the file were long, with only its first few rows seen in advance."""
    if request.param == "long":
        monkeypatch.setattr("classifierlab.tables.formats.delimited.HEAD", 6)

    def read(content, **options):
        (tmp_path / "A.CSV").write_bytes(content if isinstance(content, bytes) else content.encode())
        return cl.read_table(tmp_path / "A.CSV", **options)

    return read


def column(*cells):
    return "x;other\n" + "".join(f"{cell};row\n" for cell in cells)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.strip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        "sep=|\n" + CLEAN.replace(",", "|"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("None\n", "None,,\n\n  \n,,\n") + ",,\n\n",
        CLEAN.replace("\n,", "\nNA,").replace(",\n", ",?\n"),
        CLEAN.replace("\n,", "\n?,").replace(",\n", ",NA\n"),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("1.5,1,None", '"1.5", "1" ,"None"'),
        "size n  kind\n 1.5 1  None\n ?   2  café \n\n2.25 3  ?\n",
        CLEAN.replace(",", "§").replace("size", "sep=§\nsize"),
        "Survey,spring,\n\n" + CLEAN,
        "Survey, spring\n\n" + CLEAN,
        "Survey,,\nBy:,me,\n" + CLEAN,
    ],
)
def test_ways_to_save_one_table(read, content):
    pd.testing.assert_frame_equal(read(content), TABLE)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["1,234.5", "2,000"], [1234.5, 2000]),
        (["1 234,5", "−2"], [1234.5, -2]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["12%", "2,5 %"], [0.12, 0.025]),
        (["1"] * 9 + ["2,5"], [1] * 9 + [2.5]),
        (["123"] * 9 + ["007"], ["123"] * 9 + ["007"]),
        (["12345678901234567", "12345678901234568"], ["12345678901234567", "12345678901234568"]),
        (["TRUE", "false", "WAHR"], [True, False, True]),
        (["New\u00a0York", "New York"], ["New York", "New York"]),
        (["None", "null", "t"], ["None", "null", "t"]),
        (['"two\nlines; ""quoted"""', '5" disk'], ['two\nlines; "quoted"', '5" disk']),
        (["2024-02-01", "2024/2/13"], [FEB_1, FEB_13]),
        (["1.2.2024", "13.02.2024"], [FEB_1, FEB_13]),
        (["2/1/24", "2/13/24 12:00 AM"], [FEB_1, FEB_13]),
        (["1-Feb-24", "February 13, 2024"], [FEB_1, FEB_13]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
    ],
)
def test_values(read, cells, expected):
    assert read(column(*cells))["x"].tolist() == expected


@pytest.mark.parametrize(
    ("content", "message", "options", "expected"),
    [
        (column(*[1] * 9, "ten"), "'x' has 'ten' on line 11", {"missing": ["ten"]}, [1] * 9 + [None]),
        (column(1, 2, "None"), r"text=\['x'\]", {"text": ["x"]}, ["1", "2", "None"]),
        (column(1, 22, "03"), "'03' on line 4", {"text": "x"}, ["1", "22", "03"]),
        (column("$1", "$2", "€3"), "'€3' on line 4", {"skip": [4]}, [1, 2]),
        (column("1.234", 5), "'1.234' on line 2.*decimal=", {"decimal": ","}, [1234, 5]),
        (column(*[1] * 9, "1.234"), "line 11.*decimal=", {"decimal": "."}, [1] * 9 + [1.234]),
        ('x,y\n"1,234",a\n', "decimal=", {"decimal": "."}, [1234]),
        (column("01/02/2024"), "line 2.*day_first=", {"day_first": True}, [FEB_1]),
        (column("13/02/2024", "02/13/2024"), "day_first=", {"skip": [2]}, [FEB_13]),
        (column("2024-02-01", "2024-02-30"), "line 3, which is not a date", {"skip": [3]}, [FEB_1]),
        (column("EU", "NA"), "'NA' on line 3", {"text": ["x"]}, ["EU", "NA"]),
        (column("EU", "NA"), r"missing=\['NA'\]", {"missing": {"x": ["NA"]}}, ["EU", None]),
        (column("Aa", "AA"), "'AA' on line 3, and also 'Aa'", {"text": ["x"]}, ["Aa", "AA"]),
        (column("a", "é").encode("cp1252"), "Line 3 is not utf-8", {"encoding": "cp1252"}, ["a", "é"]),
        (column("é").encode("utf-16"), "utf-16", {"encoding": "utf-16"}, ["é"]),
        ("x,y\n1,a\n\n2\n3,c\n", r"Line 4 has 1 cell.*skip=\[4\]", {"skip": [4]}, [1, 3]),
        ('x,y\n1,"a\nb"\n2,b,b\n3,c\n', r"Line 4 has 3 cell", {"skip": [4]}, [1, 3]),
        ('x,y\n1,"a\n2,"b"\n3,c\n', "Line 2 opens a quotation", {"skip": [2]}, [2, 3]),
        ("a,a\n1,2\n", r"Columns \[1, 2\].*names=", {"names": ["x", "y"], "skip": [1]}, [1]),
        ("5.1,a\n4.9,b\n", "Line 1 should name.*names=", {"names": ["x", "y"]}, [5.1, 4.9]),
        ("x,y\n1,a\nx,y\n2,b\n", "Line 3 repeats the header", {"skip": [3]}, [1, 2]),
        ("x,y\na,1\nb,2\nTotal,3\n", "Line 4 starts with 'Total'", {"skip": [4]}, ["a", "b"]),
        ("x,y\na,1\nb,2\nTotal,3\n", r"skip=\[\]", {"skip": []}, ["a", "b", "Total"]),
        ("x,y\na,1\nb,2\n,\nMade by us,\n", "Line 5.*footnote", {"skip": [5]}, ["a", "b"]),
        (column(*[1] * 9, "1.000"), "line 11.*decimal=", {"decimal": ","}, [1] * 9 + [1000]),
        ("x y\nred yes\nblue no\n", "separator=' '", {"separator": " "}, ["red", "blue"]),
        (
            "x,y\na,1,2\nb,3,4\n",
            r"names=\['row', 'x', 'y'\]",
            {"names": ["row", "x", "y"], "skip": [1]},
            [1, 3],
        ),
        ("x,,,\na,1,2,p\nb,3,4,q\n", "Line 1 has few names", {"skip": []}, ["a", "b"]),
        ("Us,now,,\nx,b,c,d\ne,f,g,h\n", "Line 1 has few names", {"skip": [1]}, ["e"]),
        (column("Ab", "ab", "AB.", "ab"), "merge_spellings=True", {"merge_spellings": True}, ["ab"] * 4),
        ("x,y\n" + "1,a\n" * 9 + "2\n", "Line 11 has 1 cell", {"skip": [11]}, [1] * 9),
        ("x,y\n" + '1,"a\n\nb"\n' * 9 + "2,b,,b\n", "Line 29 has 4 cell", {"skip": [29]}, [1] * 9),
        ("x,y\n" + "1,a\n" * 9 + '2,"b\n3,c\n', "Line 11 opens", {"skip": [11]}, [1] * 9 + [3]),
        ("x,y\n" + "1,a\n" * 9 + '2,"b\n3,"c"\n', "Line 11 opens", {"skip": [11]}, [1] * 9 + [3]),
        (column(*[1] * 9, 10**17 + 1), "line 11, which looks like an ID", {"skip": [11]}, [1] * 9),
        ("x\tz\na\t1\tp\na\t3\tq\n", "missing name", {"names": ["x", "y", "z"], "skip": [1]}, ["a", "a"]),
        ("x\n1,5\n2,5\n", "separator=", {"separator": ";"}, [1.5, 2.5]),
    ],
)
def test_a_doubt_gets_a_message_and_an_option_settles_it(read, content, message, options, expected):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert [None if pd.isna(cell) else cell for cell in read(content, **options)["x"]] == expected


def test_another_column_can_settle_the_decimal_mark(read):
    assert read("a;b\n1.234;0,5\n").iloc[0].tolist() == [1234, 0.5]
    assert read("a,b\n1.234,x\n")["a"].tolist() == [1.234]


def test_odd_shapes(read):
    assert read("name\nAnn Lee\nBo\n")["name"].tolist() == ["Ann Lee", "Bo"]
    assert read("a,b\n").shape == (0, 2)
    table = read(",a,empty,,2023,2024\n0,1,,,2,3\n")
    assert table.columns.tolist() == ["column_1", "a", "empty", "2023", "2024"]
    assert np.isnan(table["empty"].to_numpy()).all()


@pytest.mark.parametrize("title", ["", "Survey\n\n"])
@pytest.mark.parametrize(
    "rows", ["a,u,1.5,yes\nb,v,2.5,no\nc,w,3.5,no\n", "a,u,big,yes\nb,v,big,no\nc,w,low,no\n"]
)
@pytest.mark.parametrize("header", [",,size,y", "name,colour,,", "name,,,y"])
def test_a_header_with_few_names_is_not_a_title(read, title, header, rows):
    table = read(f"{title}{header}\n{rows}")
    assert table.columns.tolist() == [name or f"column_{j}" for j, name in enumerate(header.split(","), 1)]
    assert table.iloc[:, 0].tolist() == ["a", "b", "c"]


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_a_table_from_r_has_no_name_for_its_row_names(read, separator):
    table = read('"size","kind"\n"1",1.5,"big one"\n"2",NA,"b"\n"3",2,"b"\n'.replace(",", separator))
    expected = {"column_1": [1, 2, 3], "size": [1.5, None, 2], "kind": ["big one", "b", "b"]}
    pd.testing.assert_frame_equal(table, pd.DataFrame(expected))


def test_a_column_named_as_text_stops_nothing(read):
    content = "Room No,Country,Note,Note,y\n12,NA,#REF!,Ab,1\n13,EU,1.2.2024,ab,2\n12b,EU,007,ab,3\n"
    table = read(content, text=["room no", " COUNTRY", "note"])
    assert table.iloc[2].tolist() == ["12b", "EU", "007", "ab", 3]
    assert read("a,A\n1,1\n", text=["A"]).iloc[0].tolist() == [1, "1"]
    assert read("Age\n-99\n", missing={"age": [-99]})["Age"].isna().all()


def test_a_row_of_missing_values_is_not_an_empty_row(read):
    table = read("a,b\n" + "1,2\n" * 9 + ",\n\nNA,?\n3,4\n")
    assert table["a"].fillna(-1).tolist() == [1] * 9 + [-1, 3]
    assert read("a,b\n" + "1,2\n" * 9 + ",\n\n3,4\n")["a"].dtype == np.int64


def test_every_cell_as_text(read):
    table = read("id,mark,note\n007,1.50,NA\n8,?,\n", text=True)
    assert table.fillna("").to_numpy().tolist() == [["007", "1.50", "NA"], ["8", "?", ""]]


def test_surprises_far_down_a_large_file(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("id,x,ok\n" + "123,0.5,TRUE\n" * 300_000 + "\n007,ten,FALSE\n", encoding="utf-8")
    with pytest.raises(ValueError, match="'ten' on line 300003"):
        cl.read_table(path)
    table = cl.read_table(path, missing=["ten"]).fillna(-1)
    assert table.iloc[-2:].to_numpy().tolist() == [["123", 0.5, True], ["007", -1, False]]


def test_refusals(read, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="empty"):
        read("\n")
    with pytest.raises(ValueError, match="no column 'mass'"):
        read(CLEAN, text=["mass"])
    with pytest.raises(FileNotFoundError, match="There is no file"):
        cl.read_table(tmp_path / "absent.csv")
    monkeypatch.setattr("classifierlab.tables.reading.MAX_BYTES", 10)
    with pytest.raises(ValueError, match="the limit is"):
        read(CLEAN)


WORDS = st.text('ab,;"\n é', max_size=5).map(lambda middle: f"w{middle}w")
ROWS = st.lists(st.tuples(st.integers(-(10**9), 10**9), st.floats(-1e9, 1e9), WORDS), max_size=12)


@given(rows=ROWS, style=st.sampled_from([",.", ";,", "\t.", "\t,"]), end=st.sampled_from(["\n", "\r\n"]))
def test_what_pandas_writes_comes_back(read, rows, style, end):
    table = pd.DataFrame([(1, 0.5, "w"), *rows], columns=["n", "x", "word"])
    written = table.to_csv(sep=style[0], decimal=style[1], index=False, lineterminator=end)
    pd.testing.assert_frame_equal(read(written), table, check_exact=True)


@pytest.mark.parametrize("blank", ["\u00a0,\u00a0", "\u00a0,", "\u00a0"])
def test_a_row_of_no_break_spaces_is_an_empty_row(read, blank):
    rows = "".join(f"{number},red\n" for number in range(40))
    assert read(f"size,colour\n{rows}{blank}\n40,blue\n")["size"].tolist() == list(range(41))
