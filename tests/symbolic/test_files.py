import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classifierlab import symbolic
from classifierlab.material import material
from classifierlab.symbolic import NOT_APPLICABLE, Rule, interval, make_table, read_table, write_table
from reference import REFERENCE, needs_reference

PLAIN = """name,amount_lo,amount_hi,years,purpose,region
A,2,6.5,3,car|home,north:0.25|south:0.75
B,4,10,1,cash,north:1
"""
RSDA = """;$I;amount;amount;$C;years;$S;purpose;car;home;cash;$M;region;north;south
A;$I;2;6.5;$C;3;$S;3;1;1;0;$M;2;0.25;0.75
B;$I;4;10;$C;1;$S;3;0;0;1;$M;2;1;0
"""
EXPECTED = {
    "A": {
        "amount": interval(2, 6.5),
        "years": 3,
        "purpose": {"car", "home"},
        "region": {"north": 0.25, "south": 0.75},
    },
    "B": {"amount": interval(4, 10), "years": 1, "purpose": {"cash"}, "region": {"north": 1}},
}
SODAS = """<?xml version="1.0" encoding="Iso_8859-1"?>
<assofile>
<individus><stindiv><label>Zoë</label></stindiv><stindiv><name>B</name></stindiv></individus>
<variables>
<stvar><ident><num>1</num><label>amount</label></ident><inter-cont/></stvar>
<stvar><ident><num>2</num><label>purpose</label></ident><nominal><nominal-desc>
<list-nom><num>1</num><label>car</label></list-nom><list-nom><num>2</num><label>van</label></list-nom>
</nominal-desc></nominal></stvar>
</variables>
<hierarchies><hierarchie><var_num_ref>2</var_num_ref>
<hier_val_list><num>3</num><label>vehicle</label></hier_val_list>
<hier_ref_list><categ_num>3</categ_num>
<hval_ref_list><hval_ref_elem>1</hval_ref_elem><hval_ref_elem>2</hval_ref_elem></hval_ref_list>
</hier_ref_list></hierarchie></hierarchies>
<rules_gen><rules><prem_desc><var_num>2</var_num><val><val_nomina>2</val_nomina></val></prem_desc>
<conclusion><var_num>1</var_num><val><NA>NA</NA></val></conclusion></rules></rules_gen>
<indiv_mat>
<ligmat><valmat><val_interv><pmin>2</pmin><pmax>6</pmax></val_interv></valmat>
<valmat><val_nomina>3</val_nomina></valmat></ligmat>
<ligmat><valmat><NA>NA</NA></valmat><valmat><val_nomina>2</val_nomina></valmat></ligmat>
</indiv_mat>
</assofile>
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        file = tmp_path / ("table.xml" if text.startswith("<") else "table.csv")
        file.write_text(text, encoding="latin-1" if text.startswith("<") else "utf-8")
        return read_table(file)

    return read


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(",", ";").replace(".", ","),
        "\ufeffLoans\n\n" + PLAIN.replace("_lo", "_LO").replace("|", " | ").replace("name", "Name"),
        PLAIN.replace("_lo", " Lo").replace("_hi", " Hi"),
        RSDA,
        RSDA[1:].replace("$I", "$i").replace(".", ","),
        "\ufeffLoans\n\n" + RSDA.replace(";", ","),
    ],
)
def test_the_same_table_in_many_spellings(read, text):
    assert read(text).to_dict("index") == EXPECTED


def test_rsda_sets_given_by_name(read):
    assert read(";$S;pets;E1;E2\nA;$S;2;cat;dog\nB;$S;1;dog;\n")["pets"].tolist() == [{"cat", "dog"}, {"dog"}]


def test_sodas(read):
    table = read(SODAS)
    assert table.to_dict("split") == {
        "index": ["Zoë", "B"],
        "columns": ["amount", "purpose"],
        "data": [[interval(2, 6), {"car", "van"}], [NOT_APPLICABLE, {"van"}]],
    }
    assert table.attrs["rules"] == [Rule({"purpose": "van"}, {"amount": NOT_APPLICABLE})]
    assert symbolic.potential(table).tolist() == pytest.approx([5, 1])


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (PLAIN.replace("4,10", "14,10"), "Object 'B', variable 'amount': The lower bound 14"),
        (PLAIN.replace("4,10", "4,"), "Object 'B', variable 'amount': .*two numbers"),
        (PLAIN.replace("0.75", "0.7"), "Object 'A', variable 'region': .*add up to 0.95"),
        (PLAIN.replace("south:0.75", "south"), "Object 'A', variable 'region': 'south' has no weight"),
        (PLAIN.replace("cash", "Car"), "both 'car' and 'Car'"),
        (PLAIN.replace("south", "north"), "two weights"),
        (PLAIN.replace("amount_hi", "amount_high"), "no 'amount_hi'"),
        (PLAIN.replace("years", "amount"), "Two variables are called 'amount'"),
        (RSDA.replace("4;10", "14;10"), "Object 'B', variable 'amount': The lower bound 14"),
        (RSDA.replace("0.75", "0.7"), "Object 'A', variable 'region': .*add up to 0.95"),
        (RSDA.replace("0;0;1", "0;0;2"), "Object 'B', variable 'purpose': .*0 or 1"),
        (RSDA.replace("0;0;1", "0;1"), "Line 3"),
        (SODAS.replace("<pmin>2", "<pmin>7"), "Object 'Zoë', variable 'amount': The lower bound 7"),
        (SODAS.replace("<val_nomina>3", "<val_nomina>9"), "variable 'purpose': Category number '9'"),
        (SODAS.replace("<valmat><NA>NA</NA></valmat>", ""), "Object 'B' has 1 cells"),
        (SODAS[:400], "not well-formed"),
        (SODAS.replace("<assofile>", '<!DOCTYPE assofile [<!ENTITY e "Zoe">]><assofile>'), "entities"),
        ("<html/>", "assofile"),
    ],
)
def test_a_bad_file_gets_a_message(read, text, complaint):
    with pytest.raises(ValueError, match=f"Cannot read table.*{complaint}"):
        read(text)


def test_oils():
    oils = read_table(material("data") / "oils.csv")
    assert oils.shape == (8, 4)
    assert oils.loc["Linseed", "freezing_point"] == interval(-27, -18)


def test_round_trip(tmp_path, credit):
    gaps = {
        "x": [(0.1, 1 / 3), None, NOT_APPLICABLE],
        "n": [-1.5, NOT_APPLICABLE, 2],
        "s": [{"1", "2"}, {"NA"}, NOT_APPLICABLE],
        "w": [{"a": 1 / 3, "b": 2 / 3}, None, {"10:30": 1}],
        "class": ["1", "2", "1"],
        "flag": [True, False, True],
    }
    for table in (credit[0], make_table(gaps, index=["007", "308", "NA"])):
        write_table(table, tmp_path / "out.csv")
        back = read_table(tmp_path / "out.csv")
        assert back.index.equals(table.index)
        assert back.map(symbolic.cells.as_cell).equals(table.map(symbolic.cells.as_cell))


words = st.text("a1.,;|:\\'\"=-@?é ", min_size=1, max_size=5).map(str.strip).filter(bool)


@given(st.lists(st.tuples(words, words, words), min_size=1, max_size=3))
def test_any_text_comes_back_and_is_no_formula(tmp_path, rows):
    columns = {
        "c": [a for a, _, _ in rows],
        "=s": [{a, b, "z"} for a, b, _ in rows],
        "w": [{b: 1} for _, b, _ in rows],
    }
    table = make_table(columns, index=[f"{name}x" for _, _, name in rows])
    write_table(table, tmp_path / "out.csv")
    assert read_table(tmp_path / "out.csv").to_dict("split") == table.to_dict("split")
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8").splitlines()
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(lines) for cell in row)


def test_a_refused_table_leaves_the_old_file(tmp_path):
    (file := tmp_path / "out.csv").write_text("old", encoding="utf-8")
    with pytest.raises(ValueError, match="'x_lo' has another meaning"):
        write_table(pd.DataFrame({"x_lo": [1]}), file)
    assert file.read_text(encoding="utf-8") == "old"


@needs_reference
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("cars_sodas.csv", "sodas_cars.xml"),
        ("samochody_sodas.csv", "sodas_samochody.xml"),
        ("abalone_rsda_interval.csv", "rsda_abalone.csv"),
    ],
)
def test_real_tables_agree_across_formats(one, other):
    a, b = read_table(REFERENCE / "symbolic" / one), read_table(REFERENCE / "symbolic/formats" / other)
    assert a.map(symbolic.cells.as_cell).to_dict("records") == b.map(symbolic.cells.as_cell).to_dict(
        "records"
    )


@needs_reference
@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("environment_mixed.csv", (14, 17)),
        ("water_flow_interval.csv", (316, 48)),
        ("formats/rsda_hani3101.csv", (32, 6)),
        ("formats/rsda_tsym1.csv", (7, 7)),
        ("formats/sodas_wine.xml", (23, 28)),
    ],
)
def test_real_tables_are_read_measured_and_saved(tmp_path, name, shape):
    table = read_table(REFERENCE / "symbolic" / name)
    assert table.shape == shape
    write_table(table, tmp_path / "out.csv")
    back = read_table(tmp_path / "out.csv")
    assert back.attrs == table.attrs
    assert np.array_equal(symbolic.dissimilarity(back), symbolic.dissimilarity(table))
    assert np.array_equal(symbolic.potential_weights(back), symbolic.potential_weights(table))


@needs_reference
def test_what_real_tables_hold():
    with pytest.raises(ValueError, match=r"Object \d+, variable '\w+': The lower bound"):
        read_table(REFERENCE / "symbolic/fungi_interval.csv")
    cars = read_table(REFERENCE / "symbolic/formats/sodas_cars.xml")
    assert symbolic.dissimilarity(cars, gamma=0.3)[0, 1] == pytest.approx(0.988, abs=5e-4)
    assert not symbolic.potential(cars).any()
    wine = read_table(REFERENCE / "symbolic/formats/sodas_wine.xml")
    assert (wine.isna().sum().sum(), (wine["Classement"] == NOT_APPLICABLE).sum()) == (14, 11)
    assert wine.attrs["rules"] == [Rule({"Classification": "no"}, {"Classement": NOT_APPLICABLE})]
    assert wine.attrs["taxonomies"]["area"].leaves("libournais") == {"saint emilion", "pomerol"}


def test_options_name_a_column_in_any_letter_case(tmp_path):
    (file := tmp_path / "people.csv").write_text('name,age,note\nA,-9,"{red}"\nB,40,"{blue}"\n')
    table = read_table(file, missing={"AGE": [-9]}, text=["Note"])
    assert table["age"].isna().tolist() == [True, False]
    assert table["note"].tolist() == ["{red}", "{blue}"]
