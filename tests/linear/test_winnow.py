import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import train_test_split

import classifierlab as cl
from classifierlab.linear import winnow

seeds = st.integers(0, 10_000)


def test_promotion_and_demotion_touch_only_the_inputs_that_are_on():
    w = np.ones(4)
    assert winnow.learn(w, np.array([1.0, 1, 0, 0]), 1, 2, 3)  # a sum equal to the threshold means no
    assert w.tolist() == [3, 3, 1, 1]
    assert winnow.learn(w, np.array([0.0, 1, 1, 0]), -1, 2, 3)
    assert w.tolist() == [3, 1, 1 / 3, 1]
    assert not winnow.learn(w, np.array([1.0, 0, 0, 0]), 1, 2, 3)
    assert w.tolist() == [3, 1, 1 / 3, 1]


@given(seeds, st.integers(1, 4), st.integers(8, 200))
def test_littlestones_bound_holds_for_a_disjunction(seed, relevant, n):
    X = (np.random.default_rng(seed).random((150, n)) < 0.2).astype(float)
    y = X[:, :relevant].any(axis=1)
    model = cl.Winnow(balanced=False, max_epochs=200).fit(X, y)
    assert model.converged_ and model.score(X, y) == 1
    assert sum(model.mistakes_[0]) <= 2 + 3 * relevant * (1 + np.log2(n))
    assert model.threshold_ == n and (model.coef_ > 0).all()


@given(seeds, st.booleans(), st.sampled_from([1.5, 2.0]))
def test_the_class_agrees_with_the_uncompiled_rule(seed, balanced, alpha):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(2, size=(25, 6)).astype(float), rng.permutation(np.resize([1.0, -1.0], 25))

    inputs = np.hstack([X, -X]) if balanced else X
    w, ends, mistakes = np.ones(inputs.shape[1]), [], []
    while len(mistakes) < 4 and 0 not in mistakes:
        mistakes.append(sum(winnow.learn(w, x, sign, 3.1, alpha) for x, sign in zip(inputs, y)))
        ends.append(w.copy())
    best = min(reversed(ends), key=lambda w: np.sum((inputs @ w > 3.1) != (y > 0)))

    model = cl.Winnow(alpha, 3.1, balanced, max_epochs=4, shuffle=False).fit(X, y)
    assert model.coef_[0] == pytest.approx(best[:6] - best[6:] if balanced else best)
    assert model.mistakes_ == [mistakes]


def test_more_epochs_never_fit_the_training_set_worse():
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(80, 8))
    y = X[:, 0] ^ (rng.random(80) < 0.2)
    scores = [cl.Winnow(max_epochs=n).fit(X, y).score(X, y) for n in range(1, 15)]
    assert scores == sorted(scores) and scores[0] < scores[-1]


@pytest.mark.parametrize(
    ("usual", "share"), [(0, 0.45), (0, 0.55), (0, 0.8), (0, 0.96), (-1, 0.9), (999, 0.9)]
)
def test_a_measurement_is_cut_however_common_one_value_is(usual, share):
    rng = np.random.default_rng(0)
    x = np.where(rng.random(4000) < share, usual, rng.uniform(0, 1000, 4000))
    X, y = x[:, None], x > 500
    error = 1 - cl.Winnow().fit(X[:2000], y[:2000]).score(X[2000:], y[2000:])
    assert error < min(y.mean(), 1 - y.mean()) / 3


def test_many_measurements_with_zeros_are_no_vocabulary():
    rng = np.random.default_rng(0)
    X = rng.random((200, 120)) * (rng.random((200, 120)) < 0.3)
    assert len(cl.Winnow(max_epochs=1).fit(X, X[:, 0] > 0.5).cuts_) == 120


@pytest.mark.parametrize("vectoriser", [CountVectorizer, TfidfVectorizer])
def test_words_are_present_or_absent(vectoriser):
    messages, y = cl.load("sms-spam")
    X = vectoriser().fit_transform(messages.iloc[:500, 0])
    assert np.array_equal(cl.Winnow().fit(X, y[:500]).coef_, cl.Winnow().fit(X > 0, y[:500]).coef_)


def test_only_balanced_winnow_learns_from_an_absence():
    X = pd.DataFrame(itertools.product([False, True], repeat=3), columns=list("abc"))
    assert cl.Winnow().fit(X, ~X["a"]).score(X, ~X["a"]) == 1
    plain = cl.Winnow(balanced=False).fit(X, ~X["a"])
    assert not plain.converged_ and "did not converge" in plain.report()


def test_each_kind_of_column_becomes_yes_or_no_inputs():
    X = pd.DataFrame(
        {"flag": [1, 1, 1, 0], "count": [0, 0, 1, 7], "size": [5, 9, 9, 9], "colour": ["r", "b", "r", "b"]}
    )
    model = cl.Winnow().fit(X, [0, 0, 1, 1])
    assert model.inputs_ == ["flag", "count", "colour=b", "colour=r", "size>5", "size<=5"]
    assert model.decision_function(X.assign(count=[0, 0, 50, 1])) == pytest.approx(model.decision_function(X))


def test_a_rare_low_value_still_gets_a_cut():
    X = np.array([[1.0]] + [[5.0]] * 30)
    assert cl.Winnow().fit(X, X[:, 0] < 2).predict([[1], [5]]).tolist() == [True, False]


def test_sparse_and_dense_give_the_same_model():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.poisson(0.3, (60, 8)), rng.normal(size=60)])
    y = rng.integers(3, size=60)
    dense, thin = cl.Winnow().fit(X, y), cl.Winnow().fit(sparse.csc_matrix(X), y)
    assert np.array_equal(dense.coef_, thin.coef_) and 8 in thin.cuts_


def test_weights_stay_finite_on_noise():
    rng = np.random.default_rng(0)
    X, y = rng.integers(2, size=(5_000, 30)), rng.integers(2, size=5_000)
    assert np.isfinite(cl.Winnow(alpha=10, max_epochs=5).fit(X, y).decision_function(X)).all()


@pytest.mark.parametrize("name", ["iris", "penguins", "vote", "mushroom", "sms-spam"])
def test_the_defaults_remove_most_of_the_baselines_errors(name):
    X, y = cl.load(name)
    if name == "penguins":
        X, y = X.dropna(), y[X.dropna().index]
    if name == "sms-spam":
        X = CountVectorizer().fit_transform(X.iloc[:, 0])
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0, stratify=y)
    error = 1 - cl.Winnow().fit(X_train, y_train).score(X_test, y_test)
    assert error < (1 - y_test.value_counts(normalize=True).max()) / 4


@pytest.mark.parametrize(
    "bad", [{"alpha": 1}, {"alpha": "2"}, {"max_epochs": 0}, {"threshold": 0, "balanced": False}]
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        cl.Winnow(**bad).fit([[0], [1]], [0, 1])
