import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab.preprocessing import IndependenceSelector, SearchSelector
from classifierlab.preprocessing.search import exhaustive_search, stepwise_search


def test_the_independence_test_agrees_with_scipy():
    X, y = cl.load("vote")
    step = IndependenceSelector().fit(X, y)
    tables = [pd.crosstab(column.astype(object).fillna("?"), y) for _, column in X.items()]
    expected = np.array([stats.chi2_contingency(table, correction=False).pvalue for table in tables])
    np.testing.assert_allclose(step.p_values_, expected)
    assert step.selected_ == X.columns[expected < 0.05].tolist()
    assert IndependenceSelector(n_attributes=1).fit(X, y).selected_ == ["physician-fee-freeze"]


def test_the_independence_test_sees_curves_and_rare_flags_but_not_constants():
    x = np.linspace(-1, 1, 200)
    X = pd.DataFrame({"one": 1, "none": np.nan, "x": x, "high": 1 * (x > 0.9), "low": 1 * (x < 0.9)})
    assert IndependenceSelector().fit(X, x**2 > 0.8).selected_ == ["x", "high", "low"]


def test_selection_inside_the_folds_finds_nothing_in_noise():
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame(rng.normal(size=(60, 400))), np.arange(60) % 2
    step = IndependenceSelector(n_attributes=30, bins=2)
    assert cl.cross_validate(cl.Rocchio(), step.fit_transform(X, y), y, cv=5).accuracy > 0.75
    assert cl.cross_validate(make_pipeline(step, cl.Rocchio()), X, y, cv=5).accuracy < 0.65


@given(st.lists(st.integers(-3, 3), max_size=5), st.sampled_from([(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)]))
def test_every_search_is_right_when_columns_do_not_interact(worth, steps):
    worth = [*worth, 1]
    columns = list(range(len(worth)))

    def score(subset):
        return sum(worth[j] for j in subset)

    useful = {j for j in columns if worth[j] > 0}
    assert stepwise_search(score, columns, *steps) == exhaustive_search(score, columns) == useful


def test_only_a_search_that_can_drop_undoes_a_greedy_start():
    scores = {"a": 5, "ab": 6, "abc": 7, "bc": 9}

    def score(subset):
        return scores.get("".join(sorted(subset)), 0)

    assert stepwise_search(score, list("abcd"), 1, 0) == set("abc")
    assert stepwise_search(score, list("abcd"), 1, 1) == set("bc")


@pytest.mark.parametrize("search", ["backward", "exhaustive", (2, 1), "forward", "combined"])
def test_the_search_finds_the_two_columns_that_decide(search):
    X = pd.DataFrame(np.random.default_rng(0).choice(["u", "v"], size=(120, 4)), columns=list("abcd"))
    y = np.where(X.b == "u", "first", X.d)
    step = SearchSelector(cl.KNN(1), search, cv=3)
    assert step.fit_transform(X, y).columns.tolist() == ["b", "d"]
    assert step.scores_["b", "d"] == 1


@pytest.mark.parametrize(
    ("search", "message"), [("exhaustive", "at most 12"), ("best", "'forward'"), ((0, 0), "at least 1")]
)
def test_a_search_that_cannot_be_done_is_explained(search, message):
    with pytest.raises(ValueError, match=message):
        SearchSelector(cl.KNN(), search).fit(np.eye(13), np.arange(13) % 2)


@pytest.mark.parametrize("step", [IndependenceSelector(), SearchSelector(cl.Rocchio(), cv=2)], ids=repr)
def test_labels_go_with_an_array_by_position_and_with_a_frame_by_index(step):
    X = pd.DataFrame({"noise": [0, 0, 1, 1] * 5, "signal": [0, 1] * 10})
    y = X.signal[::-1]
    assert step.fit(X[::-1].to_numpy(), y).selected_ == ["x1"]
    with pytest.raises(ValueError, match="different orders"):
        step.fit(X, y)


@pytest.mark.parametrize(("search", "size"), [("forward", 1), ("combined", 1), ("backward", 3), ((1, 2), 3)])
def test_each_search_starts_at_its_own_end(search, size):
    step = SearchSelector(cl.Rocchio(), search, cv=2).fit(*cl.load("iris"))
    assert len(next(iter(step.scores_))) == size
