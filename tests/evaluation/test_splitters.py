import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV

import classifierlab as cl
from classifierlab.evaluation import Blocks, Bootstrap, HoldOut, KFold, LeaveOneOut, duplicate_groups

labels = st.lists(st.sampled_from("aaaabbc"), min_size=6, max_size=60).map(np.array)
SPLITTERS = [KFold(3, 2), KFold(3, stratified=False), Blocks(3), HoldOut(0.3, 2), LeaveOneOut(), Bootstrap(3)]


@given(labels, st.integers(2, 6))
def test_folds_test_every_row_once_and_share_out_every_class(y, k):
    tests = [test for _, test in KFold(k).split(y, y)]
    assert sorted(np.concatenate(tests)) == list(range(len(y)))
    assert np.ptp([len(test) for test in tests]) <= 1
    for label in "abc":
        assert np.ptp([np.sum(y[test] == label) for test in tests]) <= 1


@given(labels, st.floats(0.2, 0.8))
def test_a_hold_out_takes_its_share_of_every_class(y, share):
    [(train, test)] = HoldOut(share).split(y, y)
    assert (len(test), len(train)) == (round(share * len(y)), len(y) - len(test))
    for label in "abc":
        assert abs(np.sum(y[test] == label) - np.sum(y == label) * len(test) / len(y)) < 1


@pytest.mark.parametrize("splitter", SPLITTERS, ids=repr)
@given(labels, st.booleans())
def test_no_row_or_group_is_on_both_sides(splitter, y, grouped):
    unit = np.sqrt(2 * np.arange(len(y))).astype(int) if grouped else np.arange(len(y))
    groups = unit.astype(str) if grouped else None
    splits = list(splitter.split(y, y, groups))
    assert len(splits) == splitter.get_n_splits(y, y, groups)
    for (train, test), again in zip(splits, splitter.split(y, y, groups)):
        assert len(train) and len(test) and not set(unit[train]) & set(unit[test])
        assert set(train) | set(test) == set(range(len(y)))
        assert np.array_equal(test, again[1])


@pytest.mark.parametrize("splitter", SPLITTERS, ids=repr)
def test_scikit_learn_takes_it_as_cv(splitter):
    X, y = np.arange(12)[:, None] % 2, np.arange(12) % 2
    assert GridSearchCV(cl.KNN(), {"n_neighbors": [1]}, cv=splitter).fit(X, y).best_score_ == 1


def test_blocks_are_in_file_order_and_the_rest_only_trains():
    splits = list(Blocks(3).split(np.zeros(11)))
    assert [test.tolist() for _, test in splits] == [[0, 1, 2], [3, 4, 5], [6, 7, 8]]
    assert splits[1][0].tolist() == [0, 1, 2, 6, 7, 8, 9, 10]


def test_repeats_and_seeds_deal_other_folds():
    first, _, second, _ = (test.tolist() for _, test in KFold(2, repeats=2).split(np.zeros(30)))
    assert first != second
    assert first != next(KFold(2, random_state=1).split(np.zeros(30)))[1].tolist()


def test_the_bootstrap_misses_one_row_in_e():
    [(train, test)] = Bootstrap(1).split(np.zeros(20_000))
    assert len(train) == 20_000
    assert len(test) / 20_000 == pytest.approx(1 / np.e, abs=0.01)


def test_copies_share_a_group_even_with_missing_cells():
    X = pd.DataFrame(
        {"a": [1, np.nan, 1, np.nan, 1], "b": ["x", None, "x", None, "y"]}, index=[5, 5, 3, 2, 1]
    )
    assert duplicate_groups(X).tolist() == [0, 1, 0, 1, 2]


@pytest.mark.parametrize(
    ("splitter", "n", "message"),
    [
        (KFold(10), 5, "only 5 rows"),
        (KFold(1), 5, "at least 2"),
        (HoldOut(30), 5, "between 0 and 1"),
        (Bootstrap(), 1, "takes two"),
        (LeaveOneOut(), 10_001, "limit"),
    ],
)
def test_impossible_splits_are_explained(splitter, n, message):
    with pytest.raises(ValueError, match=message):
        list(splitter.split(np.zeros(n)))


def classes_lost(splitter, y, groups):
    return [set(y) - set(y[train]) for train, _ in splitter.split(y, y, groups) if set(y) - set(y[train])]


@pytest.mark.parametrize("splitter", [KFold(2, 200), KFold(5, 50), HoldOut(0.5, 200), HoldOut(0.7, 200)])
def test_a_rare_class_in_two_groups_is_in_every_training_set(splitter):
    groups = np.repeat(range(20), 10)
    y = np.where(groups < 10, "a", "b")
    y[[0, 150]] = "r"
    assert classes_lost(splitter, y, groups) == []


def test_rare_classes_that_share_a_group_are_all_in_every_training_set():
    groups, y = np.repeat(range(20), 10), np.full(200, "a")
    y[[0, 10]], y[[1, 20]], y[[21, 30]] = "p", "q", "r"
    assert classes_lost(KFold(2, 100), y, groups) == []


def test_many_rare_classes_are_all_in_every_training_set():
    groups, y = np.repeat(range(60), 5), np.full(300, 99)
    y[::5] = np.arange(60) % 30
    assert classes_lost(KFold(2, 20), y, groups) == []


def test_groups_are_dealt_by_class_and_size():
    groups = np.repeat(range(16), [2, 2, 20, 20] * 4)
    y = groups // 8
    for _, test in KFold(4, 10).split(y, y, groups):
        assert np.bincount(y[test]).tolist() == [22, 22]


@given(labels, st.sampled_from(SPLITTERS[:3] + [HoldOut(0.8, 3), Bootstrap(3)]))
def test_groups_of_one_row_change_nothing(y, splitter):
    np.testing.assert_equal(list(splitter.split(y, y, np.arange(len(y)))), list(splitter.split(y, y)))


@pytest.mark.parametrize("name", ["y", "groups"])
def test_a_series_in_another_order_is_refused(name):
    X = pd.DataFrame({"y": list("aabbab"), "groups": [1, 1, 2, 2, 3, 3]})
    given = {"y": X.y, "groups": X.groups} | {name: X[name][::-1]}
    with pytest.raises(ValueError, match=f"{name}.loc"):
        list(KFold(2).split(X, **given))


@pytest.mark.parametrize(
    ("splitter", "tests"),
    [
        (
            KFold(k=2, repeats=2, stratified=True, random_state=3),
            [[1, 3, 4, 6, 9], [0, 2, 5, 7, 8], [0, 4, 6, 7, 9], [1, 2, 3, 5, 8]],
        ),
        (HoldOut(test_share=0.3, repeats=2, stratified=True, random_state=3), [[1, 5, 9], [3, 6, 9]]),
        (HoldOut(test_share=0.3, repeats=1, stratified=False, random_state=0), [[1, 2, 9]]),
        (Bootstrap(repeats=2, random_state=3), [[3, 4, 6, 7, 9], [5, 8, 9]]),
    ],
)
def test_a_seed_gives_the_splits_of_the_first_edition(splitter, tests):
    y = np.array(list("aababbaaab"))
    assert [test.tolist() for _, test in splitter.split(y, y)] == tests


def test_groups_that_have_both_classes_are_dealt_by_the_commoner():
    y, groups = np.array([0, 0, 0, 1] * 4 + [0, 1, 1, 1] * 4), np.repeat(range(8), 4)
    assert {y[test].mean() for _, test in KFold(4, 10).split(y, y, groups)} == {0.5}


def test_the_bootstrap_takes_a_group_as_often_as_it_was_drawn():
    groups = np.repeat(range(10), 3)
    assert {len(train) for train, _ in Bootstrap(5).split(groups, groups=groups)} == {30}
