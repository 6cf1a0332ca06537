"""Cells, tables, join and meet, and grouping."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import classifierlab as cl
from classifierlab import symbolic
from classifierlab.symbolic import NOT_APPLICABLE, Taxonomy, Weighted, algebra, interval, join, meet, size
from classifierlab.symbolic.cells import as_plain


def test_the_join_of_all_objects_gives_the_domains(loans):
    assert join(loans).tolist() == [interval(2, 10), interval(20, 40), {"car", "home", "cash", "study"}]
    assert join(loans).map(size).tolist() == [8, 20, 4]


@pytest.mark.parametrize(
    ("pair", "joined", "shared"),
    [("AB", [8, 20, 4], [2, 0, 1]), ("AC", [4, 10, 2], [2, 0, 1]), ("BC", [7, 15, 4], [1, 0, 0])],
)
def test_sizes_of_join_and_meet(loans, pair, joined, shared):
    a, b = (loans.loc[name] for name in pair)
    plain = [list(map(as_plain, cells)) for cells in (a, b)]
    assert join(a, b).map(size).tolist() == list(map(algebra.size, map(algebra.join, *plain))) == joined
    assert meet(a, b).map(size).tolist() == list(map(algebra.size, map(algebra.meet, *plain))) == shared


def test_an_empty_meet_differs_from_a_shared_point():
    assert meet((0, 1), (2, 3)).is_empty
    assert meet((0, 1), (2, 3), (0, 3)).is_empty
    assert meet((0, 1), (1, 3)) == interval(1, 1)
    assert join(meet((0, 1), (2, 3)), (7, 8)) == interval(7, 8)


def test_classical_weighted_and_absent_cells():
    weighted = Weighted({"a": 0.5, "b": 0.5, "c": 0})
    assert [size(cell) for cell in (3.5, "car", True, weighted, NOT_APPLICABLE)] == [0, 1, 1, 2, 1]
    assert join(2, 6) == interval(2, 6)
    assert join("c", weighted) == {"a", "b", "c"}
    assert join(NOT_APPLICABLE, "a", None) == {"a"}
    assert meet(NOT_APPLICABLE, "a") == set()
    assert meet(NOT_APPLICABLE, NOT_APPLICABLE) is NOT_APPLICABLE
    with pytest.raises(ValueError, match="Numbers and categories"):
        join(2, "a")


def test_a_table_prints_plainly_and_survives_slicing_and_pickling(loans):
    table = loans.assign(region=[Weighted({"south": 2 / 3, "north": 1 / 3})] * 3, rating=NOT_APPLICABLE)
    for shown in (table.to_string(), table.to_html()):
        assert "frozenset" not in shown
        for cell in ("[2.0, 6.0]", "{cash, home, study}", "{north: 0.333, south: 0.667}", "not applicable"):
            assert cell in shown
    assert pickle.loads(pickle.dumps(table.iloc[[2, 0]])).equals(table.loc[["C", "A"]])


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ([(1, 2), (6, 2)], "lower bound 6 is above"),
        ([(1, 2), (0, np.inf)], "finite"),
        ([1.0, np.inf], "finite"),
        ([{"a"}, set()], "empty"),
        ([{"a": 1}, {"a": 0.7, "b": 0.2}], "add up to 0.9"),
        ([{"a": 1}, {"a": 1.2, "b": -0.2}], "0 or more"),
        ([(1, 2), "a"], "holds intervals"),
        ([{"a"}, ["a", "b"]], "not a symbolic value"),
    ],
)
def test_a_bad_cell_is_named(cells, complaint):
    with pytest.raises((ValueError, TypeError), match=f"Object 'B', variable 'x': .*{complaint}"):
        symbolic.make_table({"x": cells}, index=["A", "B"])


def test_rounded_weights_are_rescaled():
    assert Weighted(dict.fromkeys("abc", 0.33)) == pytest.approx(dict.fromkeys("abc", 1 / 3))


def test_taxonomy():
    tree = Taxonomy({"purpose": ["vehicle", "home"], "vehicle": ["car", "van", "bike"]})
    assert size(join(tree.leaves("car"), tree.leaves("van"))) == 2
    assert size(tree.join("car", "van")) == 3
    assert tree.join("car", "car") == {"car"}
    assert tree.join("vehicle", "home") == tree.leaves("purpose") == {"car", "van", "bike", "home"}
    assert tree.leaves({"vehicle": 0.6, "car": 0.4}) == pytest.approx({"car": 0.6, "van": 0.2, "bike": 0.2})
    for children in ({"a": ["b"], "b": ["a"]}, {"a": ["c"], "b": ["c"]}):
        with pytest.raises(ValueError, match="ancestor|under both"):
            Taxonomy(children)


def test_grouping():
    rows = pd.DataFrame(
        {
            "town": ["y", "x", "y", "y", None],
            "age": [30, 20, np.nan, 50, np.nan],
            "job": ["cook", "cook", "vet", "cook", NOT_APPLICABLE],
            "pet": ["cat", "dog", "cat", "dog", "cat"],
        },
        index=[9, 3, 3, 1, 0],
    )
    towns = symbolic.group(rows, "town", weighted=["pet"])
    assert towns.loc["x"].tolist() == [interval(20, 20), {"cook"}, {"dog": 1}]
    assert towns.loc["y"].tolist() == [interval(30, 50), {"cook", "vet"}, {"cat": 2 / 3, "dog": 1 / 3}]
    assert pd.isna(towns["age"].iloc[2])
    assert towns["job"].iloc[2] is NOT_APPLICABLE
    assert symbolic.group(towns, [0, 0, 0]).iloc[0, :2].tolist() == [interval(20, 50), {"cook", "vet"}]
    with pytest.raises(ValueError, match="no column 'city'"):
        symbolic.group(rows, "city")


def test_grouped_credit(credit):
    objects, bad = credit
    X, y = cl.load("credit-g")
    groups = symbolic.equal_groups(X, ["checking_status", "credit_history", "savings_status"], size=10)
    assert objects.shape == (100, 20)
    assert set(groups.value_counts()) == {10}
    assert X["checking_status"].cat.codes.groupby(groups).min().is_monotonic_increasing
    assert objects["age"].array.right.tolist() == X["age"].groupby(groups).max().tolist()
    assert 0.3 < bad.mean() < 0.44
    set_sizes = objects.select_dtypes(object).map(len).sum(axis=1)
    shuffled = [y.sample(frac=1, random_state=seed).set_axis(y.index) for seed in range(30)]
    areas = [roc_auc_score((labels == "bad").groupby(groups).sum() >= 4, set_sizes) for labels in shuffled]
    assert np.mean(areas) == pytest.approx(0.5, abs=0.04)


def test_a_member_divides_its_one_vote_among_its_categories():
    members = symbolic.make_table({"pet": [{"cat", "dog"}, {"cat"}]})
    assert symbolic.group(members, [0, 0], weighted=True)["pet"][0] == {"cat": 0.75, "dog": 0.25}


def test_the_seed_orders_rows_that_tie():
    rows = pd.DataFrame({"x": [1] * 20})
    first, again, other = (symbolic.equal_groups(rows, "x", 5, seed).tolist() for seed in (1, 1, 2))
    assert first == again != other
