import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_classification
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import classifierlab as cl
from classifierlab.ensembles.adaboost import (
    reason_to_stop,
    reweight,
    vote_weight,
    weighted_error,
    weighted_sample,
)

FIVE_X, FIVE_Y = np.arange(1, 6)[:, None], np.array(list("++--+"))


def scripted(*mistakes):
    """A member whose successive copies get just these rows of the five wrong."""
    script = iter(mistakes)

    class Scripted:
        def fit(self, X, y):
            self.wrong = np.isin(FIVE_X[:, 0], next(script))

        def predict(self, X):
            return np.where(self.wrong ^ (FIVE_Y == "+"), "+", "-")[X[:, 0] - 1]

    return Scripted()


def test_one_round_by_hand():
    model = cl.AdaBoost(n_estimators=1).fit(FIVE_X, FIVE_Y)
    assert_allclose([model.errors_[0], model.alphas_[0]], [0.2, np.log(2)])
    assert_allclose(model.weights_, [1 / 8, 1 / 8, 1 / 8, 1 / 8, 1 / 2])
    assert (model.stop_reason_, model.resampled_) == ("completed", False)


def test_three_rounds_by_hand():
    model = cl.AdaBoost(scripted([5], [1, 2], [3]), 3).fit(FIVE_X, FIVE_Y)
    assert_allclose(model.errors_, [1 / 5, 1 / 4, 1 / 12])
    assert_allclose(2 * model.alphas_, np.log([4, 3, 11]))
    assert_allclose(model.weights_, [3 / 22, 3 / 22, 1 / 2, 1 / 22, 2 / 11])
    assert ["".join(stage) for stage in model.staged_predict(FIVE_X)] == ["++---", "++---", "++--+"]


@given(st.lists(st.tuples(st.floats(1e-6, 1), st.booleans()), max_size=20), st.integers(2, 9))
def test_reweighting_leaves_the_last_member_exactly_at_chance(rows, n_classes):
    weights, wrong = map(np.array, zip((0.5, True), (0.5, False), *rows))
    weights = reweight(weights, wrong, vote_weight(weighted_error(weights, wrong), n_classes))
    assert_allclose([weights.sum(), weights[wrong].sum()], [1, 1 - 1 / n_classes])
    assert reason_to_stop(weighted_error(weights, wrong), n_classes) == "too_weak"


def test_samples_follow_the_weights():
    sample = weighted_sample(np.tile([0, 0.25, 0.75], 10_000) / 10_000, np.random.default_rng(0))
    assert_allclose(np.bincount(sample % 3) / 30_000, [0, 0.25, 0.75], atol=0.01)


def test_a_perfect_first_member_is_kept_with_a_finite_vote():
    with pytest.warns(ConvergenceWarning, match="round 1.*no weighted error"):
        model = cl.AdaBoost().fit(FIVE_X[:4], FIVE_Y[:4])
    assert (model.stop_reason_, model.alphas_.tolist()) == ("perfect", [1])
    assert model.predict_proba(FIVE_X[:4]).tolist() == [[1, 0], [1, 0], [0, 1], [0, 1]]


@pytest.mark.parametrize(("second", "reason"), [([], "perfect"), ([5], "too_weak"), ([1, 5], "too_weak")])
def test_by_sampling_a_later_offender_is_dropped(second, reason):
    model = cl.AdaBoost(scripted([5], second)).fit(FIVE_X, FIVE_Y)
    assert (model.stop_reason_, model.stopped_in_round_, len(model.estimators_)) == (reason, 2, 1)
    assert "dropped" in model.report()


def test_by_weighting_a_later_perfect_member_is_kept():
    X, y = cl.load("penguins")
    model = cl.AdaBoost(cl.CART(max_depth=6)).fit(X, y)
    assert model.stop_reason_ == "perfect" and model.stopped_in_round_ == len(model.estimators_) > 1
    assert model.errors_[-1] == 0 and model.alphas_[:-1].sum() < model.alphas_[-1] < np.inf
    assert model.score(X, y) == 1 and "is kept" in model.report()


def test_by_weighting_a_later_weak_member_is_dropped():
    model = cl.AdaBoost(max_redraws=3).fit([[0]] * 3, list("aab"))
    assert (model.stop_reason_, model.stopped_in_round_) == ("too_weak", 2)
    assert (len(model.estimators_), model.n_redraws_) == (1, 0)


def test_each_sample_follows_the_newest_weights():
    X, y = make_classification(2000, 4, class_sep=2, random_state=0)
    model = cl.AdaBoost(n_estimators=2, resample=True).fit(X, y)
    wrong = model.member_predictions(X)[0] != y
    assert wrong.mean() < 0.2
    assert wrong[model.estimators_samples_[1]].mean() == pytest.approx(0.5, abs=0.04)


def test_weights_in_another_index_order_are_refused():
    X, y = cl.load("iris")
    backwards = X.iloc[::-1, 0]
    with pytest.raises(ValueError, match="sample_weight have the same index in different orders"):
        cl.AdaBoost().fit(X, y, sample_weight=backwards)
    with pytest.raises(ValueError, match="initial_weights.* in different orders"):
        cl.AdaBoost(initial_weights=lambda X: backwards).fit(X, y)


def test_redraws_are_limited_in_each_round():
    model = cl.AdaBoost(scripted([], [1, 2, 3], [5], [5], [1], [1], [1], []), max_redraws=2).fit(
        FIVE_X, FIVE_Y
    )
    assert_allclose(model.errors_, [1 / 5, 1 / 8])
    assert (model.n_redraws_, model.stop_reason_, model.stopped_in_round_) == (5, "perfect", 3)


def test_stumps_on_seven_classes_need_samme():
    X, y = cl.load("segment")
    with pytest.warns(ConvergenceWarning, match="0.714.*SAMME"):
        m1 = cl.AdaBoost(algorithm="M1").fit(X, y)
    assert (m1.stop_reason_, len(m1.estimators_)) == ("too_weak", 1)
    assert m1.score(X, y) == pytest.approx(2 / 7)
    assert cl.AdaBoost().fit(X, y).score(X, y) > 0.7


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (cl.CART(max_depth=1), DecisionTreeClassifier(max_depth=1)),
        (make_pipeline(StandardScaler(), GaussianNB(var_smoothing=0)), GaussianNB(var_smoothing=0)),
    ],
)
def test_agrees_with_scikit_learn(ours, theirs, n_classes):
    X, y = make_classification(300, 6, n_informative=4, n_classes=n_classes, flip_y=0.1, random_state=0)
    X = X.astype(np.float32).astype(float)  # scikit-learn's trees round to single precision
    rounds = 30 if isinstance(ours, cl.CART) else 5
    model, peer = (
        cl.AdaBoost(ours, rounds).fit(X, y),
        AdaBoostClassifier(theirs, n_estimators=rounds).fit(X, y),
    )
    assert_allclose(model.errors_, peer.estimator_errors_[: len(peer)])
    assert_allclose(2 * model.alphas_, peer.estimator_weights_[: len(peer)])
    assert_array_equal(list(model.staged_predict(X)), list(peer.staged_predict(X)))


def test_training_error_keeps_under_its_bound():
    X, y = cl.load("credit-g")
    model = cl.AdaBoost(cl.CART(max_depth=3), 30).fit(X, y)
    bound = np.cumprod(2 * np.sqrt(model.errors_ * (1 - model.errors_)))
    assert ([np.mean(stage != y) for stage in model.staged_predict(X)] <= bound).all()


@pytest.mark.parametrize("n_rows", [49, 98, 1000])  # 49 * (1 / 49) is not quite 1
def test_the_first_c45_member_is_the_ordinary_tree(n_rows):
    X, y = (part[:n_rows] for part in cl.load("credit-g"))
    assert cl.AdaBoost(cl.C45(), 1).fit(X, y).estimators_[0].to_text() == cl.C45().fit(X, y).to_text()


def test_a_sample_weight_is_a_number_of_copies():
    X, y = cl.load("iris")
    X = X.round().astype("category")
    copies = np.where(y == y.iloc[0], 0, 3)  # one class has no weight
    rows = np.repeat(np.arange(len(y)), copies)
    weighted = cl.AdaBoost(cl.NaiveBayes(), 4).fit(X, y, sample_weight=copies)
    assert_allclose(weighted.alphas_, cl.AdaBoost(cl.NaiveBayes(), 4).fit(X.iloc[rows], y.iloc[rows]).alphas_)


def test_initial_weights_see_only_the_users_own_training_rows():
    X, y = cl.load("iris")
    seen = []

    def by_first_column(part):
        seen.append(part.index.tolist())
        return part.iloc[:, 0]

    train, test = np.arange(0, 150, 2), np.arange(1, 150, 2)
    cl.cross_validate(cl.AdaBoost(n_estimators=2, initial_weights=by_first_column), X, y, cv=[(train, test)])
    assert seen == [train.tolist()]


def test_initial_weights_are_scaled_and_zero_is_never_drawn():
    model = cl.AdaBoost(scripted([1]), 1, initial_weights=lambda X: np.array([8, 9, 0, 0, 0]) * 1.5e307)
    model.fit(FIVE_X, FIVE_Y)
    assert_allclose(model.initial_weights_, [8 / 17, 9 / 17, 0, 0, 0])
    assert model.effective_size_ == pytest.approx(17**2 / (8**2 + 9**2))
    assert set(model.estimators_samples_[0]) <= {0, 1}


@pytest.mark.parametrize("weights", [[0] * 5, [1, 1], [1, 1, 1, 1, -1], [np.nan] * 5, None])
def test_bad_initial_weights_are_named(weights):
    with pytest.raises(ValueError, match="initial_weights"):
        cl.AdaBoost(initial_weights=lambda X: weights).fit(FIVE_X, FIVE_Y)


def test_a_member_without_weights_is_given_samples():
    X, y = cl.load("iris")
    assert cl.AdaBoost(KNeighborsClassifier(), 2).fit(X, y).resampled_
    with pytest.raises(ValueError, match="KNeighborsClassifier.*resample=True"):
        cl.AdaBoost(KNeighborsClassifier(), resample=False).fit(X, y)
