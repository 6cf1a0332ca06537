"""CART against scikit-learn and against brute force."""

from itertools import combinations
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from classifierlab.trees import CustomTree, cart, gini_candidates, subsets

seeds = st.integers(0, 10_000)


def untied(seed, n_classes=3):
    """Random weights keep scores from tying, and 32-bit values are what scikit-learn sees."""
    X, y = make_classification(400, 6, n_informative=4, n_classes=n_classes, flip_y=0.2, random_state=seed)
    return X.astype(np.float32), y, np.random.default_rng(seed).uniform(0.5, 2, len(y))


def leaf_gini(tree):
    leaves = np.array([place.counts for place in tree.walk() if not place.children])
    return (leaves.sum() - ((leaves**2).sum(axis=1) / leaves.sum(axis=1)).sum()) / leaves.sum()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 2},
        {"min_samples_leaf": 15},
        {"min_samples_split": 90},
        {"ccp_alpha": 0.012},
        {"criterion": "entropy", "min_samples_leaf": 15},
    ],
)
def test_agrees_with_scikit_learn(seed, limits):
    X, y, weights = untied(seed)
    ours, theirs = (kind(**limits).fit(X, y, weights) for kind in (cl.CART, DecisionTreeClassifier))
    assert (ours.n_leaves_, ours.depth_) == (theirs.get_n_leaves(), theirs.get_depth())
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_pruning_path_agrees_with_scikit_learn(seed):
    X, y, weights = untied(seed)
    ours, theirs = (
        kind(min_samples_leaf=8).cost_complexity_pruning_path(X, y, weights)
        for kind in (cl.CART, DecisionTreeClassifier)
    )
    real = np.r_[True, theirs.ccp_alphas[1:] > 1e-15]  # rounding makes scikit-learn split some pure nodes
    np.testing.assert_allclose(ours.ccp_alphas, theirs.ccp_alphas[real], atol=1e-12)
    np.testing.assert_allclose(ours.impurities, theirs.impurities[real], atol=1e-12)


@pytest.mark.parametrize("cost", ["gini", "error"])
def test_each_alpha_of_the_path_gives_its_tree(cost):
    X, y = cl.load("credit-g")
    full = cl.CART(ccp_cost=cost, max_depth=6).fit(X, y)
    path, before = full.cost_complexity_pruning_path(X, y), full.to_text()
    for alpha in path.ccp_alphas[path.ccp_alphas > 1e-12]:
        step, tree = np.flatnonzero(path.ccp_alphas <= alpha + 1e-14)[-1], full.pruned_at(alpha)
        assert tree.n_leaves_ == path.n_leaves[step]
        assert path.impurities[step] == pytest.approx(
            leaf_gini(tree) if cost == "gini" else 1 - tree.score(X, y)
        )
    assert (tree.n_leaves_, full.to_text(), full.ccp_alpha) == (1, before, 0)


@given(seeds, st.sampled_from([(2, 2), (2, 7), (2, 13), (3, 5), (5, 9), (4, 12)]))
def test_subset_search_is_exact(seed, shape):
    (n_classes, n_values), rng = shape, np.random.default_rng(seed)
    counts = rng.uniform(0.1, 5, (n_values, n_classes))
    values, y = np.indices(counts.shape).reshape(2, -1)
    tree = cl.CART(max_depth=1).fit(pd.DataFrame({"v": pd.Categorical(values)}), y, counts.ravel())
    inside = (np.arange(1, 2 ** (n_values - 1))[:, None] >> np.arange(n_values)) & 1
    purity = sum(
        ((side @ counts) ** 2).sum(axis=1) / (side @ counts).sum(axis=1) for side in (inside, 1 - inside)
    )
    assert leaf_gini(tree) == pytest.approx(1 - purity.max() / counts.sum(), abs=1e-10)


@given(seeds)
def test_skipped_thresholds_never_hide_the_best(seed):
    rng = np.random.default_rng(seed)
    X, y, weights = rng.integers(0, 12, (40, 4)), rng.integers(0, 3, 40), rng.lognormal(0, 2, 40)
    alone = [leaf_gini(cl.CART(max_depth=1).fit(X[:, [j]], y, weights)) for j in range(4)]
    assert leaf_gini(cl.CART(max_depth=1).fit(X, y, weights)) == pytest.approx(min(alone), abs=1e-9)


@given(seeds, st.booleans())
def test_a_new_criterion_needs_no_case_for_an_empty_branch(seed, categorical):
    def square_root(left, right, criterion):
        """Kearns and Mansour's impurity, as a learner would write it."""
        return (
            sum(side.sum() * np.sqrt((side / side.sum()).prod()) for side in (left, right))
            / (left + right).sum()
        )

    counts = np.random.default_rng(seed).integers(1, 9, (3, 2)).astype(float)
    values, y = np.indices(counts.shape).reshape(2, -1)
    X = pd.DataFrame({"v": pd.Categorical(values) if categorical else values})
    found = []

    def search(sample):
        goal = cart.Goal(criterion=-1, to_beat=-np.inf, tie=0.0, min_leaf=1)
        if categorical:
            found.append(subsets.best_subset(sample.data, 0, goal, square_root))
        else:
            with patch.object(cart, "split_score", square_root):
                found.append(cart.best_threshold(sample.data, 0, goal))

    CustomTree(search).fit(X, y, counts.ravel())
    total = counts.sum(axis=0)
    alone = counts if categorical else counts[[0, 2]]
    lowest = min(square_root(side, total - side, -1) for side in alone)
    assert found[0].gain == pytest.approx(np.sqrt(total.prod()) / total.sum() - lowest)


def test_a_thousand_categories():
    codes = np.random.default_rng(0).integers(1000, size=6000)
    X, y = pd.DataFrame({"shop": codes.astype(str)}), codes % 5
    tree = cl.CART().fit(X, y)
    assert (tree.n_leaves_, tree.score(X, y)) == (5, 1)


def test_least_leaf_size_holds_for_subsets():
    X, y = cl.load("credit-g")
    tree = cl.CART(min_samples_leaf=25).fit(X.select_dtypes("category"), y)
    assert min(rule.weight for rule in tree.rules()) >= 25 and tree.n_leaves_ > 10


def test_without_reuse_no_path_tests_a_column_twice():
    rules = cl.CART(reuse_attributes=False).fit(*cl.load("segment")).rules()
    assert all(a.split()[0] != b.split()[0] for rule in rules for a, b in combinations(rule.conditions, 2))


def test_xor_with_a_constant_column():
    X, y = pd.DataFrame({"c": 7, "a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}), [0, 1, 1, 0]
    for tree in cl.CART(), cl.CART(max_features=1):
        assert (tree.fit(X, y).n_leaves_, tree.score(X, y), set(tree.attributes_used_)) == (4, 1, {"a", "b"})
    assert cl.CART(min_gain=0.01).fit(X, y).n_leaves_ == 1


def test_a_row_without_a_value_follows_the_heavier_branch():
    tree = cl.CART(max_depth=1).fit([[1], [2], [3], [4], [5], [np.nan]], list("aabbba"))
    assert tree.to_text() == "x0 <= 2.5: a (2.0)\nx0 > 2.5: b (4.0/1.0)"
    assert tree.predict_proba([[np.nan]]).tolist() == [[0.25, 0.75]]


def test_a_test_gains_only_on_the_rows_that_have_a_value():
    """Column a is perfect on the two rows that have it; column b makes one error in eight."""
    y, b = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 1, 1, 1, 1]
    for a in [0, *[None] * 6, 1], ["p", *[None] * 6, "q"]:
        for kind in cl.CART, cl.ID3:
            assert kind(max_depth=1).fit(pd.DataFrame({"a": a, "b": b}), y).attributes_used_ == ["b"]


def test_ties_go_to_the_first_column_and_the_lowest_threshold():
    X, y = np.repeat([[1], [2], [3], [4]], 2, axis=1), [0, 1, 1, 0]
    for kind in cl.CART, cl.ID3:
        assert kind(max_depth=1).fit(X, y).walk()[1].condition == "x0 <= 1.5"


@pytest.mark.parametrize(
    "limits", [{}, {"max_features": 2}, {"min_samples_leaf": 4}, {"min_samples_split": 9}]
)
def test_it_knows_when_weights_equal_repeats(limits):
    X, y = cl.load("credit-g")
    X, y, repeats = X[:200], y[:200], np.random.default_rng(0).integers(1, 4, size=200)
    rows, tree = np.repeat(np.arange(200), repeats), cl.CART(**limits)
    same = tree.fit(X, y, repeats).to_text() == tree.fit(X.iloc[rows], y.iloc[rows]).to_text()
    assert tree.weights_equal_repeats == same


def test_neighbouring_floats_are_told_apart():
    X = np.array([[1.0], [np.nextafter(1, 2)], [np.nextafter(np.nextafter(1, 2), 2)]])
    assert cl.CART().fit(X, [0, 1, 0]).predict(X).tolist() == [0, 1, 0]


def test_drawn_columns_follow_the_seed():
    X, y = cl.load("segment")
    first, again, other = (cl.CART(max_features="sqrt", random_state=seed).fit(X, y) for seed in (1, 1, 2))
    assert first.to_text() == again.to_text() != other.to_text()
    assert other.score(X, y) == 1


def test_each_small_child_of_a_large_node_gets_sorted_lists():
    rng = np.random.default_rng(0)
    rows = rng.permutation(120 * 6)
    X, y = pd.DataFrame({"shop": (rows // 6).astype(str), "size": rows % 6}), rows % 6 > 2
    tree = CustomTree(lambda s: gini_candidates(s)[0].split if s.path else s.split_on("shop")).fit(X, y)
    assert {rule.conditions[1:] for rule in tree.rules()} == {("size <= 2.5",), ("size > 2.5",)}


def test_a_column_that_is_mostly_zero():
    rng = np.random.default_rng(0)
    X, y, weights = untied(0)
    X = np.where(rng.random(X.shape) < 0.7, 0, abs(X))
    ours, theirs = (kind(max_depth=3).fit(X, y, weights) for kind in (cl.CART, DecisionTreeClassifier))
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)


def test_a_chooser_that_takes_the_best_candidate_is_cart():
    X, y = cl.load("credit-g")
    greedy = CustomTree(lambda sample: gini_candidates(sample)[0].split, max_depth=4)
    assert greedy.fit(X, y).to_text() == cl.CART(max_depth=4).fit(X, y).to_text()
