import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_diabetes, load_wine

import classifierlab as cl
from classifierlab.study import screen
from classifierlab.study.columns import reason_to_leave_out
from classifierlab.study.grouping import joined

N = 200
rng = np.random.default_rng(0)


def noise(rows=N, **columns):
    rng = np.random.default_rng(1)
    return pd.DataFrame({"x": rng.normal(size=rows), "y": np.resize(["a", "b"], rows)}).assign(**columns)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("n", rng.permutation(N), "ID"),
        ("n", rng.choice(3 * N, N, replace=False), "ID"),
        ("account", rng.integers(10**9, 10**10, N), "ID"),
        ("CustomerID", rng.integers(50, size=N), "ID"),
        ("order no", rng.choice(10**6, N, replace=False), "ID"),
        ("who", [f"user{i}@example.org" for i in range(N)], "ID"),
        ("note", [f"called about order {i} again" for i in range(N)], "free text"),
        ("when", pd.date_range("2020", periods=N), "dates"),
        ("site", ["north"] * N, "same value"),
        ("spare", [np.nan] * N, "empty"),
        ("income", np.sort(rng.choice(10**6, N, replace=False)), None),
        ("body mass index", rng.normal(25, 4, N), None),
        ("acid", rng.integers(60, size=N), None),
        ("region_id", rng.integers(5, size=N), None),
        ("answer", rng.choice(["I do not agree at all", "I agree with this"], N), None),
        ("ticked", rng.choice(["x", None], N), None),
    ],
)
def test_columns_are_left_out_for_the_right_reason(name, cells, reason):
    found = reason_to_leave_out(pd.Series(cells, name=name))
    assert found is None if reason is None else reason in found


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
def test_real_measurements_are_all_kept(load):
    data = screen(load(as_frame=True).frame, "target")
    assert (data.left_out, data.giveaways, data.notes) == ({}, {}, [])


def test_an_id_is_found_although_rows_were_copied():
    table = noise(ticket=range(N)).sample(3 * N, replace=True, random_state=0)
    data = screen(table, "y")
    assert list(data.left_out) == ["ticket"]
    assert data.groups.max() + 1 == table.ticket.nunique()
    assert screen(table[["x", "y"]], "y", split_copies=True).groups.max() + 1 == len(table)


@pytest.mark.parametrize(("name", "drop"), [("patient_id", []), ("Patient", []), ("id", ["id"])])
def test_rows_of_one_patient_share_a_group(name, drop):
    data = screen(noise(**{name: np.arange(N) // 4}), "y", drop=drop)
    assert data.groups.tolist() == (np.arange(N) // 4).tolist()


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-1, 5)), min_size=6, max_size=20))
def test_joined_groups_part_no_rows_that_share_a_number(pairs):
    a, b = np.array(pairs).T
    groups = pd.Series(joined(a, b))
    assert groups.groupby(a).nunique().max() == 1
    assert (groups[b >= 0].groupby(b[b >= 0]).nunique() == 1).all()
    assert len(set(joined(a, np.full(len(a), -1)))) == len(set(a))


def test_giveaways_are_found_in_numbers_categories_and_gaps():
    is_a = np.arange(N) % 2 == 0
    table = noise(
        refund=is_a * rng.uniform(5, 90, N),
        desk=np.where(is_a, rng.choice(["p", "q"], N), rng.choice(["r", "s"], N)),
        fee=np.where(is_a, rng.normal(size=N), np.nan),
        code=is_a * 1,
    )
    data = screen(table, "y")
    assert set(data.giveaways) == {"refund", "desk", "fee"}
    assert list(data.left_out) == ["code"] and len(data.alarms) == 4
    assert "code" in screen(table, "y", keep=["code"]).giveaways
    assert "fee" not in screen(table, "y", drop=["fee"]).X


def test_rows_with_their_own_ids_are_new_cases_when_the_attributes_allow_few_patterns():
    assert screen(noise(x=np.arange(N) % 3, id=range(N)), "y").groups.max() + 1 == N


def test_a_common_class_does_not_make_every_column_a_giveaway():
    assert screen(noise(y=["a"] * (N - 3) + ["b"] * 3), "y").giveaways == {}


def test_missing_labels_go_and_rare_classes_stay():
    table = noise()
    table.loc[:2, "y"], table.loc[5, "y"], table.loc[8:9, "x"] = None, "lone", [np.inf, np.nan]
    data = screen(table, "y")
    assert len(data.y) == N - 3
    for said in ["label is missing: 3", "'lone' (1)", "Missing values: 2, counting 1 infinite"]:
        assert said in repr(data)


@pytest.mark.parametrize(
    ("table", "target", "message"),
    [
        (cl.load_table("penguins"), "speceis", "Did you mean 'species'"),
        (cl.load_table("penguins"), "zzz", "The columns are 'species'"),
        (cl.load_table("penguins"), "bill_length_mm", "continuous"),
        (load_diabetes(as_frame=True).frame, "target", "continuous.*regression"),
        (noise(y="a"), "y", "only the class 'a'"),
        (noise(y=[f"n{i}" for i in range(N)]), "y", "like an ID"),
        (noise(y=pd.date_range("2020", periods=N)), "y", "dates"),
        (pd.concat([noise(8)] * 4), "y", "only 8 different rows"),
        (noise(9), "y", "at least 10 rows"),
        (noise(x=range(N)), "y", "No column is left"),
        (pd.DataFrame(np.zeros((1, 2001))), 0, "limit is 2,000"),
    ],
)
def test_refusals_give_the_reason(table, target, message):
    with pytest.raises(ValueError, match=message):
        screen(table, target)


def test_the_target_may_be_in_another_case_and_its_classes_may_be_numbers():
    assert set(screen(noise(y=np.resize([1.0, 2.0, np.nan], N)), "Y").y) == {"1", "2"}
