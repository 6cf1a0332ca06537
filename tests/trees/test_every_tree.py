"""What ID3, CART and C4.5 must all do."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.utils.estimator_checks import parametrize_with_checks

import classifierlab as cl
from classifierlab.tables.encoding import encode
from classifierlab.tables.labels import encode_labels
from j48 import assert_same_tree, messy

every_tree = pytest.mark.parametrize("kind", [cl.ID3, cl.CART, cl.C45])
seeds, few = st.integers(0, 10_000), settings(max_examples=12)


@parametrize_with_checks([cl.ID3(), cl.CART(), cl.C45()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@every_tree
@few
@given(seed=seeds, declared=st.booleans())
def test_rows_taken_from_a_table_give_the_tree_of_those_rows(kind, seed, declared):
    X, y = messy(seed, 120)
    if not declared:
        X, y = X.astype(dict.fromkeys(X.select_dtypes("category"), "str")), y.astype(str)
    rows = np.random.default_rng(seed).integers(120, size=80)
    taken = kind().fit(encode(X).take(rows), encode_labels(y).take(rows))
    direct = kind().fit(X.iloc[rows], y.iloc[rows])
    assert_same_tree(taken.to_text(), direct.to_text())
    np.testing.assert_allclose(taken.predict_proba(encode(X)), direct.predict_proba(X), atol=1e-12)


@every_tree
@few
@given(seed=seeds)
def test_a_weight_of_zero_is_an_absent_row(kind, seed):
    X, y = messy(seed, 100)
    weights = np.random.default_rng(seed).choice([0, 0.7, 2.5], size=100)
    kept = weights > 0
    assert_same_tree(
        kind().fit(X, y, weights).to_text(), kind().fit(X[kept], y[kept], weights[kept]).to_text()
    )


@pytest.mark.parametrize("kind", [cl.ID3, cl.CART])
@few
@given(seed=seeds, scale=st.sampled_from([1e-200, 0.01, 1e9]))
def test_weights_act_as_repeats_at_any_scale(kind, seed, scale):
    X, y = messy(seed, 100)
    repeats = np.random.default_rng(seed).integers(1, 4, size=100)
    rows = np.repeat(np.arange(100), repeats)
    weighted, repeated = kind().fit(X, y, repeats * scale), kind().fit(X.iloc[rows], y.iloc[rows])
    np.testing.assert_allclose(weighted.predict_proba(X), repeated.predict_proba(X), atol=1e-9)


@every_tree
@pytest.mark.parametrize(("factor", "shift"), [(1e-12, 0), (1e-4, 0), (0.1, 0), (1.8, 32), (1e13 / 3, 0)])
def test_units_do_not_matter(kind, factor, shift):
    X, y = cl.load("penguins")
    X = X.select_dtypes("number")
    moved = X * factor + shift
    expected = kind().fit(X[::3], y[::3]).predict_proba(X)
    np.testing.assert_allclose(kind().fit(moved[::3], y[::3]).predict_proba(moved), expected, atol=1e-9)


@every_tree
def test_tiny_thresholds_are_printed_in_full(kind):
    tree = kind().fit(np.array([[1], [2], [4], [5]]) * 1e-9, list("aabb"))
    assert tree.walk()[1].branch == ("<= 0.000000002" if kind is cl.C45 else "<= 0.000000003")


@every_tree
@few
@given(seed=seeds)
def test_the_rules_that_fire_add_up_to_the_prediction(kind, seed):
    X, y = messy(seed, 80)
    tree = kind().fit(X[:75], y[:75])
    for i in range(75, 80):
        path, total = tree.path(X.iloc[[i]]), 0
        for place in set(path) - {place.parent for place in path}:
            counts = place.counts if place.counts.any() else place.parent.counts
            total += path[place] * counts / counts.sum()
        np.testing.assert_allclose(tree.predict_proba(X.iloc[[i]])[0], total, atol=1e-12)


@every_tree
def test_equal_rows_make_one_leaf(kind):
    tree = kind().fit([[1, 2]] * 3, [0, 0, 1])
    assert (tree.to_text(), tree.predict_proba([[1, 2]])[0, 0]) == (": 0 (3.0/1.0)", 2 / 3)


@every_tree
@pytest.mark.parametrize("dtype", ["str", pd.CategoricalDtype(["blue", "green", "red"])])
def test_a_new_category_gets_the_majority_of_the_node(kind, dtype):
    X = pd.DataFrame({"colour": ["red", "red", "blue"] * 2}, dtype=dtype)
    tree, green = kind().fit(X, list("AAB") * 2), pd.DataFrame({"colour": ["green"]})
    assert tree.n_leaves_ > 1 and tree.predict(green).tolist() == ["A"]
    assert tree.predict_proba(green)[0] == pytest.approx([2 / 3, 1 / 3])


@every_tree
def test_awkward_columns_and_labels(kind):
    X = pd.DataFrame({"empty": np.nan, "code": ["NA", "None"] * 4}, index=[5, 3, 8, 1, 0, 9, 2, 7])
    X["no categories"] = pd.Categorical([None] * 8)
    for y in [True, False] * 4, ["b", "a"] * 4, pd.Categorical([3, 1] * 4, [3, 2, 1]), ["only"] * 8:
        assert kind().fit(X, y).predict(X[X.columns[::-1]]).tolist() == list(y)
    with pytest.raises(ValueError, match="'code'"):
        kind().fit(X, y).predict(X.drop(columns="code"))
    with pytest.raises(ValueError, match="'empty' holds infinity"):
        kind().fit(X.assign(empty=np.inf), y)


@every_tree
def test_a_tie_goes_to_the_class_declared_first(kind):
    tree = kind().fit([[0], [0]], pd.Categorical(["no", "yes"], ["yes", "no"]))
    assert (tree.predict([[0]])[0], tree.rules()[0].label) == ("yes", "yes")


def test_a_tree_thousands_of_levels_deep():
    X, y = np.arange(2100.0)[:, None], np.arange(2100) % 2
    tree = cl.CART().fit(X, y)
    assert tree.depth_ == 2099 and len(tree.path(X[-1])) == 2100
    assert len(tree.to_text().splitlines()) == 2 * 2099
    for twin in pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree), tree.collapsed(), tree.pruned_at(1e-9):
        assert (twin.predict(X) == y).all()


def test_deep_trees_by_entropy():
    X, y = np.arange(1100.0)[:, None], np.arange(1100) % 2
    assert cl.ID3().fit(X, y).depth_ == 1099
    tree = cl.C45(subtree_raising=False).fit(X, y, np.full(1100, 100))
    assert tree.depth_ > 1000 and pickle.loads(pickle.dumps(tree)).to_text() == tree.to_text()


def test_c45_says_when_weights_are_too_small_to_count_as_rows():
    with pytest.warns(UserWarning, match="sum to only 1"):
        cl.C45().fit(*cl.load("iris"), np.full(150, 1 / 150))


@pytest.mark.parametrize(
    "tree",
    [
        cl.ID3(max_depth=-1),
        cl.ID3(min_gain="high"),
        cl.CART(min_samples_leaf=0),
        cl.CART(max_features=1.5),
        cl.CART(ccp_alpha=-1),
        cl.CART(criterion="gain"),
        cl.C45(confidence=25),
    ],
    ids=repr,
)
def test_a_bad_parameter_is_named(tree):
    with pytest.raises(ValueError, match=repr(tree).split("(")[1].split("=")[0]):
        tree.fit([[0], [1]], [0, 1])
