import zipfile
from datetime import datetime

import pandas as pd
import pytest
from openpyxl import Workbook

import classifierlab as cl

ROWS = [["size", "kind"], [1.234, "None"], [2.0, "b"]]


@pytest.fixture
def save(tmp_path):
    def save(**sheets):
        book = Workbook()  # its first sheet stays empty
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "Book.XLSX")
        return tmp_path / "Book.XLSX"

    return save


def test_types_under_a_title_and_beside_a_margin(save):
    header = [None, "id", "n", "x", "ok", "when"]
    rows = [
        [None, "007", 1, 1.234, True, datetime(2024, 2, 1)],
        [None, "012", "2", "#N/A", False, datetime(2024, 2, 3, 9, 30)],
    ]
    path = save(Data=[[None, "Survey"], [], header, rows[0], [], rows[1]])
    expected = {"id": ["007", "012"], "n": [1, 2], "x": [1.234, None], "ok": [True, False]}
    expected["when"] = [row[-1] for row in rows]
    pd.testing.assert_frame_equal(cl.read_table(path), pd.DataFrame(expected))
    assert cl.read_table(path, text=True).iloc[0].tolist() == ["007", "1", "1.234", "TRUE", "2024-02-01"]


def test_several_sheets(save):
    assert cl.read_table(save(Notes=[["about"]], Data=ROWS)).to_numpy().tolist() == ROWS[1:]
    path = save(Other=[["a", "b"]], Data=ROWS)
    with pytest.raises(ValueError, match=r"\['Other', 'Data'\].*sheet="):
        cl.read_table(path)
    assert cl.read_table(path, sheet="Data").to_numpy().tolist() == ROWS[1:]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["=A2+A3", "c"], "Cell A4 holds a formula"),
        (["#DIV/0!", "c"], "'size' has '#DIV/0!' on line 4"),
        ([3, "#REF!"], "'kind' has '#REF!' on line 4"),
        (["1,5", "c"], "decimal="),
        (["Source: a survey"], r"skip=\[4\]"),
    ],
)
def test_doubtful_rows(save, row, message):
    path = save(Data=[*ROWS, row])
    with pytest.raises(ValueError, match=message):
        cl.read_table(path)
    assert cl.read_table(path, skip=[4]).to_numpy().tolist() == ROWS[1:]


def test_a_column_named_as_text_stops_nothing(save):
    table = cl.read_table(save(Data=[*ROWS, ["=A2+A3", "c"], ["#DIV/0!", "d"]]), text=["SIZE"])
    assert table["size"].tolist() == ["1.234", "2", "=A2+A3", "#DIV/0!"]


def test_a_header_with_few_names_is_not_a_title(save):
    table = cl.read_table(save(Data=[["name", "colour"], ["a", "red", 1, "p"], ["b", "blue", 2, "q"]]))
    assert table.columns.tolist() == ["name", "colour", "column_3", "column_4"] and len(table) == 2


def test_refuses_what_unpacks_past_the_limit_or_is_no_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr("classifierlab.tables.formats.workbook.MAX_UNPACKED_BYTES", 1_000_000)
    path = tmp_path / "a.xlsx"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 3_000_000)
    with pytest.raises(ValueError, match="unpacks to 3 MB, and the limit is 1 MB"):
        cl.read_table(path)
    path.write_bytes(b"a,b\n1,2\n")
    with pytest.raises(ValueError, match="not an xlsx workbook"):
        cl.read_table(path)
