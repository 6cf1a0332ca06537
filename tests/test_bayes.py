import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.utils.estimator_checks import parametrize_with_checks

import classifierlab as cl

COLD_DAY = pd.DataFrame([{"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "TRUE"}])


@parametrize_with_checks([cl.NaiveBayes()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def weather():
    X, y = cl.load("weather.nominal")
    return X.astype(str).assign(windy=X.windy.astype(str).str.upper()), y


def test_weather_by_hand():
    no, yes = 5 / 14 * 3 / 5 * 1 / 5 * 4 / 5 * 3 / 5, 9 / 14 * 2 / 9 * 3 / 9 * 3 / 9 * 3 / 9
    model = cl.NaiveBayes(smoothing=0).fit(*weather())
    assert_allclose(model.predict_proba(COLD_DAY), [[no / (no + yes), yes / (no + yes)]])


@pytest.mark.parametrize("outlook", [None, "foggy"])
def test_a_missing_or_unseen_category_is_left_out(outlook):
    X, y = weather()
    without = cl.NaiveBayes().fit(X.drop(columns="outlook"), y).predict_proba(COLD_DAY)
    assert_allclose(cl.NaiveBayes().fit(X, y).predict_proba(COLD_DAY.assign(outlook=outlook)), without)


def test_numbers_agree_with_scikit_learn():
    X, y = cl.load("iris")
    weights = np.random.default_rng(0).random(len(y))
    theirs = GaussianNB(var_smoothing=0).fit(X, y, weights).predict_proba(X)
    assert_allclose(cl.NaiveBayes().fit(X, y, weights).predict_proba(X), theirs, atol=1e-12)


def test_categories_agree_with_scikit_learn():
    X, y = cl.load("contact-lenses")
    codes = X.apply(lambda column: column.cat.codes)
    theirs = CategoricalNB(alpha=0.5).fit(codes, y).predict_proba(codes)
    assert_allclose(cl.NaiveBayes(smoothing=0.5).fit(X, y).predict_proba(X), theirs)


def test_missing_numbers_are_left_out_of_the_curves():
    model = cl.NaiveBayes().fit(pd.DataFrame({"x": [1, 3, np.nan, 10, 14, np.nan]}), list("aaabbc"))
    means, variances = model.normals_["x"]
    assert_allclose(means, [2, 12, 7])
    assert_allclose(variances[:2], [1, 4])
    assert_allclose(model.predict_proba(pd.DataFrame({"x": [np.nan]})), [[3 / 6, 2 / 6, 1 / 6]])


def test_empty_and_constant_columns_and_units_change_nothing():
    X, y = cl.load("iris")
    odd = (X * [1e9, 1, 1e-9, 1]).assign(empty=np.nan, constant=0.1, same="u")
    assert_allclose(
        cl.NaiveBayes().fit(odd, y).predict_proba(odd), cl.NaiveBayes().fit(X, y).predict_proba(X)
    )


def test_a_row_that_rules_out_every_class_gets_the_priors():
    X = pd.DataFrame({"p": list("aab"), "q": list("ccd")})
    model = cl.NaiveBayes(smoothing=0).fit(X, [0, 0, 1])
    assert_allclose(model.predict_proba(pd.DataFrame({"p": ["a"], "q": ["d"]})), [[2 / 3, 1 / 3]])


def test_thousands_of_columns_do_not_underflow():
    X = np.random.default_rng(0).normal(size=(20, 2000)) + np.arange(20)[:, None] % 2
    assert cl.NaiveBayes().fit(X, np.arange(20) % 2).score(X, np.arange(20) % 2) == 1


@given(st.integers(0, 10_000), st.sampled_from([(0, 1), (1, 2), (-0.3, 4.1)]))
def test_a_yes_or_no_column_means_the_same_however_it_is_written(seed, spelling):
    rng = np.random.default_rng(seed)
    flags, y = pd.DataFrame(rng.random((60, 6)) < [0, 0.02, 0.05, 0.2, 0.5, 1]), rng.random(60) < 0.2
    missing = rng.random(flags.shape) < 0.1
    numbers = pd.DataFrame(np.where(flags, spelling[1], spelling[0])).mask(missing)
    flags = flags.astype("boolean").mask(missing)
    expected = cl.NaiveBayes().fit(flags[:40], y[:40]).predict_proba(flags)
    assert_allclose(cl.NaiveBayes().fit(numbers[:40], y[:40]).predict_proba(numbers), expected)


def test_a_new_value_in_a_column_of_two_counts_as_the_nearer():
    model = cl.NaiveBayes().fit([[0], [0], [1], [1]], list("aabb"))
    assert_allclose(model.predict_proba([[-1], [0.4], [0.6], [7]])[:, 1], [1 / 4, 1 / 4, 3 / 4, 3 / 4])


def test_columns_that_are_constant_in_one_class_do_not_outvote_the_rest():
    rng = np.random.default_rng(0)
    y = rng.random(1200) < 0.07
    noise = rng.uniform(1, 9, (1200, 5)) * (rng.random((1200, 5)) < 0.03)
    noise[:600][y[:600]] = 0
    X = np.column_stack([rng.normal(4 * y), noise])
    assert cl.NaiveBayes().fit(X[:600], y[:600]).score(X[600:], y[600:]) > 0.97


def test_a_class_with_one_value_gets_the_average_variance():
    model = cl.NaiveBayes().fit(pd.DataFrame({"x": [0.1, 0.1, 0.1, 2, 6]}), list("aaabb"))
    assert_allclose(model.normals_["x"][1], [2 / 5 * 4, 4])


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="smoothing must be"):
        cl.NaiveBayes(smoothing=-1).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="'mass'.*Rescale"):
        cl.NaiveBayes().fit(pd.DataFrame({"mass": [0, 1e200]}), [0, 1])


ROW = st.tuples(
    st.sampled_from([0, 1, 2.5, np.nan]), st.sampled_from("pqr"), st.sampled_from("AB"), st.integers(0, 3)
)


@given(st.lists(ROW, max_size=12))
def test_a_weight_is_a_number_of_copies(rows):
    table = pd.DataFrame([(0, "p", "A", 1), (1, "q", "B", 1), *rows], columns=["x", "c", "y", "weight"])
    X, copies = table[["x", "c"]], table.loc[table.index.repeat(table.weight)]
    weighted = cl.NaiveBayes().fit(X, table.y, table.weight).predict_proba(X)
    assert_allclose(weighted, cl.NaiveBayes().fit(copies[["x", "c"]], copies.y).predict_proba(X), atol=1e-5)
    assert_allclose(weighted.sum(axis=1), 1)
