"""The functions that lessons hold as cells, on worked examples; and reading, choosing and pruning by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import classifierlab as cl
from classifierlab.course.sync import library_source
from classifierlab.trees import CustomTree, pruning, scores

CELLS = {
    scores: "entropy conditional_entropy information_gain gain_ratio best_ratio "
    "gini split_gini best_threshold",
    pruning: "error_rate weakest_link pessimistic_errors",
}


@pytest.fixture(params=["in the library", "as cells"])
def f(request):
    functions = {"np": np}
    for module, names in CELLS.items():
        for name in names.split():
            exec(library_source(f"{module.__name__.removeprefix('classifierlab.')}.{name}"), functions)
            if request.param == "in the library":
                functions[name] = getattr(module, name)
    return functions


def test_measures(f):
    outlook = np.array([[2.0, 3], [4, 0], [3, 2], [0, 0]])
    assert f["entropy"](np.array([9.0, 5, 0])) == pytest.approx(stats.entropy([9, 5], base=2))
    assert f["information_gain"](outlook) == pytest.approx(0.2467, abs=1e-4)
    assert f["split_gini"](np.array([1.0, 0]), np.array([3.0, 2])) == pytest.approx(2 / 5)
    tables = [
        np.array(t, dtype=float) for t in ([[1, 0], [1, 0], [0, 1], [0, 1]], [[2, 0], [0, 2]], [[2, 2]])
    ]
    assert [f["gain_ratio"](f["information_gain"](t), t.sum(axis=1)) for t in tables] == [0.5, 1, 0]


def test_a_high_ratio_needs_an_average_gain(f):
    gains, ratios = np.array([0.1, 0.5, np.nan, 0.4]), np.array([0.9, 0.3, np.nan, 0.4])
    assert f["best_ratio"](gains, ratios, np.ones(4, dtype=bool)) == 3


def test_threshold_scan(f):
    x, y = np.array([4.0, 1, 2, 2, 9]), np.array([1, 0, 0, 1, 1])
    found = f["best_threshold"](x, y, np.ones(5), np.argsort(x), np.array([2.0, 3]))
    assert found == pytest.approx((3 / 5 * 4 / 9, 2, 4))


def test_pruning_measures(f):
    estimate = f["pessimistic_errors"]
    assert estimate(6, 0) == pytest.approx(6 * stats.beta.ppf(0.75, 1, 6))
    assert estimate(6, 0.5) == pytest.approx((estimate(6, 0) + estimate(6, 1)) / 2)
    wilson = stats.binomtest(5, 14).proportion_ci(0.5, method="wilsoncc")
    assert estimate(14, 5) == pytest.approx(14 * wilson.high)
    assert f["weakest_link"](np.array([9.0, 3, 1]), np.array([1.0, 1, 1]), np.array([3, 2, 1])) == (1, 2)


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
        return sample.split_on(
            max(sample.unused, key=lambda a: scores.information_gain(sample.count_table(a)))
        )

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


def test_id3_stops_at_a_least_gain_or_size():
    X, y = cl.load("weather.nominal")
    limits = [{"min_gain": 0.25}, {"min_gain": 0.24}, {"min_samples_split": 6}, {"max_depth": 0}]
    assert [cl.ID3(**limit).fit(X, y).n_leaves_ for limit in limits] == [1, 5, 3, 1]
