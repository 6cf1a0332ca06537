"""The functions that lessons hold as cells, on worked examples; and reading and choosing by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

import classifierlab as cl
from classifierlab.trees import CustomTree, c45
from classifierlab.trees.cart import divide, split_gini
from classifierlab.trees.information import conditional_entropy, entropy, information_gain, split_entropy


def test_measures():
    outlook = np.array([[2.0, 3], [4, 0], [3, 2], [0, 0]])
    assert entropy(np.array([9.0, 5, 0])) == pytest.approx(stats.entropy([9, 5], base=2))
    assert information_gain(outlook) == pytest.approx(0.2467, abs=1e-4)
    assert split_gini(np.array([1.0, 0]), np.array([3.0, 2])) == pytest.approx(2 / 5)
    tables = map(np.array, ([[1, 0], [1, 0], [0, 1], [0, 1]], [[2, 0], [0, 2]], [[2, 2]]))
    assert [c45.gain_ratio(information_gain(t), t.sum(axis=1)) for t in tables] == [0.5, 1, 0]


@given(arrays(float, (2, 3), elements=st.integers(1, 5000) | st.floats(0.01, 9)))
def test_the_quick_entropy_of_two_branches_is_the_conditional_entropy(counts):
    assert split_entropy(*counts) == pytest.approx(conditional_entropy(counts), abs=1e-9)


def test_a_high_ratio_needs_an_average_gain():
    offers = [c45.Offer(gain, ratio, 0, 0) for gain, ratio in [(0.1, 0.9), (0.5, 0.3), (0.4, 0.4)]]
    assert c45.choose([c45.NO_OFFER, *offers], np.ones(4, dtype=bool)) == 3


def test_a_column_with_very_many_categories_does_not_raise_the_average_gain():
    X, y = cl.load("weather.nominal")
    X = X[["outlook", "windy"]].assign(group=list("aacccbdbddeeeb"))  # pure groups: gain 0.94, ratio 0.41
    X["pair"] = list("nnyyynyyyyyyyy")  # gain 0.40, which is below the average of all five; ratio 0.54
    X["twin"] = X["group"]
    assert cl.C45(prune=False).fit(X, y).attributes_used_[0] == "pair"


def test_the_best_threshold_of_five_rows():
    tree = cl.CART(max_depth=1).fit([[4], [1], [2], [2], [9]], [1, 0, 0, 1, 1])
    assert tree.to_text() == "x0 <= 3: 0 (3.0/1.0)\nx0 > 3: 1 (2.0)"


def test_divided_lists_are_still_sorted():
    X, chosen = np.random.default_rng(0).random((3, 20)), np.array([1, 4, 5, 11, 19])
    assert (divide(X.argsort().astype(np.uint32), chosen) == X[:, chosen].argsort()).all()


def test_text_rules_and_path_on_the_weather():
    X, y = cl.load("weather.nominal")
    tree = cl.ID3().fit(X, y)
    assert tree.to_text().splitlines()[:2] == ["outlook = sunny", "|   humidity = high: no (3.0)"]
    assert str(tree.rules()[0]) == "IF outlook = sunny AND humidity = high THEN no (3.0)"
    assert (len(tree.rules()), tree.depth_, tree.attributes_used_) == (5, 2, ["outlook", "humidity", "windy"])
    assert [place.counts.tolist() for place in tree.path(X.iloc[0])] == [[5, 9], [3, 2], [3, 0]]
    assert tree.explain(X.iloc[0]) == tree.explain(X.iloc[[0]]) == {tree.rules()[0]: 1}


def test_c45_shares_out_a_row_without_a_value():
    X, y = cl.load("weather.nominal")
    tree, day = cl.C45().fit(X, y), {**X.iloc[0], "outlook": None}
    assert list(tree.explain(day).values()) == pytest.approx([5 / 14, 4 / 14, 5 / 14])
    assert tree.predict_proba(pd.DataFrame([day]))[0] == pytest.approx([5 / 14, 9 / 14])


def test_id3_in_plain_python():
    def choose(sample):
        return sample.split_on(max(sample.unused, key=lambda a: information_gain(sample.count_table(a))))

    X, y = cl.load("contact-lenses")
    assert CustomTree(choose).fit(X, y).to_text() == cl.ID3().fit(X, y).to_text()


def test_a_test_that_divides_nothing_ends_in_a_leaf():
    X, y = cl.load("weather.numeric")
    assert CustomTree(lambda sample: sample.split_on("humidity", 80)).fit(X, y).n_leaves_ == 2
    tree = CustomTree(lambda sample: sample.split_on("outlook", subset=["overcast"])).fit(X, y)
    assert tree.to_text() == "outlook = overcast: yes (4.0)\noutlook in {sunny, rainy}: yes (10.0/5.0)"


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda sample: "outlook", "split_on"),
        (lambda sample: sample.split_on("sky"), "no column 'sky'"),
        (lambda sample: sample.split_on("humidity"), "threshold"),
        (lambda sample: sample.split_on("outlook", 1), "holds categories"),
        (lambda sample: sample.split_on("outlook", subset=["foggy"]), "'foggy'"),
    ],
)
def test_mistakes_in_a_chooser_are_named(choose, message):
    with pytest.raises((TypeError, ValueError), match=message):
        CustomTree(choose).fit(*cl.load("weather.numeric"))


def test_id3_stops_at_a_least_gain_or_size():
    X, y = cl.load("weather.nominal")
    limits = [{"min_gain": 0.25}, {"min_gain": 0.24}, {"min_samples_split": 6}, {"max_depth": 0}]
    assert [cl.ID3(**limit).fit(X, y).n_leaves_ for limit in limits] == [1, 5, 3, 1]
