"""Reduced-error, pessimistic and your own pruning, on examples that are worked by hand or by J48."""

import numpy as np
import pytest
from scipy import stats

import classifierlab as cl
from classifierlab.trees import Node
from classifierlab.trees.pessimistic import estimate, heaviest_child
from classifierlab.trees.pruning import weakest_link


def test_the_pessimistic_estimate():
    assert estimate(6, 0) == pytest.approx(6 * stats.beta.ppf(0.75, 1, 6))
    assert estimate(6, 0.5) == pytest.approx((estimate(6, 0) + estimate(6, 1)) / 2)
    for confidence in 0.25, 0.05:
        wilson = stats.binomtest(5, 14).proportion_ci(1 - 2 * confidence, method="wilsoncc")
        assert estimate(14, 5, confidence) == pytest.approx(14 * wilson.high)


@pytest.mark.parametrize(("confidence", "n_leaves"), [(0.5, 2), (0.25, 2), (0.01, 1)])
def test_a_lower_confidence_prunes_more(confidence, n_leaves):
    """Leaves of 10 rows with 1 error and 3 with 1, against one leaf of 13 rows with 3 errors."""
    X, y = [["p"]] * 10 + [["q"]] * 3, list("aaaaaaaaab" + "abb")
    expected = (
        1
        if estimate(13, 3, confidence) <= estimate(10, 1, confidence) + estimate(3, 1, confidence) + 0.1
        else 2
    )
    assert cl.C45(confidence=confidence).fit(X, y).n_leaves_ == expected == n_leaves


def test_of_equally_heavy_branches_the_last_is_the_one_to_raise():
    children = [Node(np.array(counts)) for counts in ([3.0, 1], [2.0, 2], [1.0, 0])]
    assert heaviest_child(Node(np.array([6.0, 3]), children=children)) is children[1]


def test_the_weakest_link():
    assert weakest_link(np.array([9.0, 3, 1]), np.array([1.0, 1, 1]), np.array([3, 2, 1])) == (1, 2)


def test_reduced_error_pruning_gives_a_tie_to_the_leaf():
    tree = cl.CART().fit([[1], [2], [3], [4], [5]], list("aaabb"))
    assert tree.pruned_on([[1], [5], [5]], list("aab")).n_leaves_ == 1  # one error either way
    assert tree.pruned_on([[1], [5], [5], [5]], list("aabb")).n_leaves_ == 2


@pytest.mark.parametrize("kind", [cl.ID3, cl.CART, cl.C45])
def test_reduced_error_pruning_counts_rows_without_a_value(kind):
    """The root says a. The heavier branch says b, and so gets all or 7/12 of a row without a value."""
    X = [[1]] * 5 + [[2]] * 7
    tree = kind().fit(X, list("aaaaa" + "bbbbbaa"))
    assert tree.pruned_on([[1], [np.nan]], list("ab")).n_leaves_ == 2
    assert tree.pruned_on([[2], [np.nan], [np.nan]], list("baa")).n_leaves_ == 1
    assert tree.pruned_on([[2], [2], [np.nan]], list("bba")).n_leaves_ == 2


def test_reduced_error_pruning_counts_rows_of_a_new_category_on_both_sides():
    tree = cl.ID3().fit([["p"], ["p"], ["q"]], list("aab"))
    assert tree.pruned_on([["new"], ["p"]], list("ba")).n_leaves_ == 1


def test_reduced_error_pruning_by_hand():
    tree = cl.CART().fit([[1], [2], [3], [4], [5], [6], [7], [8]], list("aaaabbab"))
    pruned = tree.pruned_on([[2], [6], [7]], list("abb"))
    assert (tree.n_leaves_, pruned.to_text()) == (4, "x0 <= 4.5: a (4.0)\nx0 > 4.5: b (4.0/1.0)")
    assert tree.pruned_on([[2], [6], [7], [8]], list("abab")).n_leaves_ == 4


@pytest.mark.parametrize("kind", [cl.ID3, cl.CART])
def test_reduced_error_pruning_never_hurts_on_its_own_rows(kind):
    X, y = cl.load("credit-g")
    tree, held_out = kind().fit(X[:700], y[:700]), (X[700:], y[700:])
    pruned = tree.pruned_on(*held_out)
    assert pruned.n_leaves_ < tree.n_leaves_ and pruned.score(*held_out) > tree.score(*held_out)


def test_collapsing_keeps_the_predictions():
    X, y = cl.load("iris")
    tree = cl.CART(max_depth=3).fit(X, y)
    assert (tree.n_leaves_, tree.collapsed().n_leaves_) == (5, 4)
    assert (tree.predict(X) == tree.collapsed().predict(X)).all()


def test_your_own_pruning_changes_the_copy_and_its_answers_but_not_the_original():
    X, y = cl.load("iris")
    tree = cl.CART().fit(X, y)
    before = tree.predict(X)
    pruned = tree.pruned_by(lambda root, branch: root.children[branch].make_leaf(), 1)
    assert pruned.n_leaves_ == 2
    assert (pruned.predict(X) == cl.CART(max_depth=1).fit(X, y).predict(X)).all()
    assert tree.n_leaves_ > 2 and (tree.predict(X) == before).all()
