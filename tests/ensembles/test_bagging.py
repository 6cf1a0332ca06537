import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.tree import ExtraTreeClassifier

import classifierlab as cl
from classifierlab.ensembles.bagging import bootstrap_sample, out_of_bag

RARE_X = np.array([[0.0], [10], [11], [12], [20], [21], [22]])
RARE_Y = np.array(list("abbbccc"))


@pytest.mark.parametrize("fraction", [1, 0.5])
def test_a_sample_misses_the_expected_share_of_rows(fraction):
    sample = bootstrap_sample(100_000, np.random.default_rng(0), fraction)
    assert len(sample) == 100_000 * fraction
    assert out_of_bag(sample, 100_000).mean() == pytest.approx(np.exp(-fraction), abs=0.005)


@pytest.mark.parametrize("tree", [cl.C45(), cl.CART(), cl.CART(min_samples_leaf=3)])
def test_each_member_equals_a_fit_on_its_own_rows(tree):
    X, y = cl.load("credit-g")
    X = X.assign(purpose=X.purpose.astype(str), age=X.age.mask(X.age > 50))
    bag = cl.Bagging(tree, 3, sample_fraction=0.5).fit(X, y)
    for member, rows, answers in zip(bag.estimators_, bag.estimators_samples_, bag.member_predictions(X)):
        alone = clone(tree).fit(X.iloc[rows], y.iloc[rows])
        assert len(rows) == 500
        assert member.to_text() == alone.to_text()
        assert_array_equal(answers, alone.predict(X))


@pytest.mark.parametrize("voting", ["hard", "soft"])
@pytest.mark.parametrize("member", [cl.CART(), ExtraTreeClassifier()])
def test_an_absent_class_does_not_shift_the_probabilities(member, voting):
    bag = cl.Bagging(member, 30, voting=voting).fit(RARE_X, RARE_Y)
    knows_a = np.mean([0 in rows for rows in bag.estimators_samples_])
    knows_c = np.mean([rows.max() >= 4 for rows in bag.estimators_samples_])
    assert 0 < knows_a < 1
    assert_allclose(bag.predict_proba([[0], [22]])[[0, 1], [0, 2]], [knows_a, knows_c])


@pytest.mark.parametrize("voting", ["hard", "soft"])
def test_a_sample_of_one_class_votes_for_that_class(voting):
    bag = cl.Bagging(LogisticRegression(), 20, sample_fraction=0.1, voting=voting).fit(RARE_X, RARE_Y)
    drawn = RARE_Y[np.concatenate(bag.estimators_samples_)]
    assert_allclose(bag.predict_proba([[5]])[0], [np.mean(drawn == label) for label in "abc"])


def test_soft_voting_averages_the_members_probabilities():
    X, y = cl.load("credit-g")
    bag = cl.Bagging(cl.CART(max_depth=2), 5, voting="soft").fit(X, y)
    mean = np.mean([member.predict_proba(X) for member in bag.estimators_], axis=0)
    assert_allclose(bag.predict_proba(X), mean)
    assert_array_equal(bag.predict(X), bag.classes_[mean.argmax(axis=1)])


def test_a_classifier_may_ask_for_repeats_as_weights():
    class Counting(cl.NaiveBayes):
        weights_equal_repeats = True

        def fit(self, X, y, sample_weight):
            self.given_ = sample_weight
            return super().fit(X, y, sample_weight)

    bag = cl.Bagging(Counting(), 1).fit(RARE_X, RARE_Y)
    assert_array_equal(bag.estimators_[0].given_, np.unique(bag.estimators_samples_, return_counts=True)[1])


def test_out_of_bag_error_by_hand():
    X, y = cl.load("iris")
    bag = cl.Bagging(cl.CART(), 4, oob_score=True).fit(X, y)
    answers, wrong = bag.member_predictions(X), []
    for row in range(len(y)):
        judges = [m for m, sample in enumerate(bag.estimators_samples_) if row not in sample]
        if judges:
            wrong.append(pd.Series(answers[judges, row]).mode()[0] != y.iloc[row])
    assert len(wrong) < len(y)
    assert bag.oob_error_ == pytest.approx(np.mean(wrong))
    assert not hasattr(bag.set_params(oob_score=False).fit(X, y), "oob_error_")


def test_no_row_out_of_bag_gives_no_error_figure():
    with pytest.warns(UserWarning, match="no out-of-bag"):
        assert np.isnan(cl.Bagging(oob_score=True).fit([[1]], ["a"]).oob_error_)


def test_a_tie_goes_to_the_class_declared_first():
    X, y = cl.load("credit-g")
    bag = cl.Bagging(n_estimators=2).fit(X, y)
    assert y.cat.categories[0] == "good" and bag.classes_[0] == "bad"
    assert set(bag.predict(X)[bag.predict_proba(X)[:, 0] == 0.5]) == {"good"}


def test_only_the_seed_decides_the_result():
    X, y = cl.load("iris")
    one, two, other = (
        cl.Bagging(ExtraTreeClassifier(), 5, n_jobs=n_jobs, random_state=seed).fit(X, y)
        for n_jobs, seed in [(1, 0), (2, 0), (1, 1)]
    )
    assert_array_equal(one.member_predictions(X), two.member_predictions(X))
    assert (one.member_predictions(X) != other.member_predictions(X)).any()
    assert len({member.random_state for member in one.estimators_}) == 5


@pytest.mark.parametrize(
    "bad", [{"sample_fraction": 0}, {"sample_fraction": 50}, {"voting": "mean"}, {"n_estimators": 0}]
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} must be"):
        cl.Bagging(**bad).fit(RARE_X, RARE_Y)
