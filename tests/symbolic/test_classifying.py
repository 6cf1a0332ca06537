"""SymbolicKNN, alone and inside Bagging and AdaBoost."""

import pickle
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab import symbolic
from classifierlab.ensembles.adaboost import reweight, vote_weight, weighted_error
from classifierlab.evaluation import mcnemar, wilson_interval
from classifierlab.neighbours.voting import count_votes, distance_weights
from classifierlab.symbolic import SymbolicDistances, SymbolicKNN, make_table, potential_weights
from classifierlab.symbolic.knn import class_scores

ON_DISTANCES = SymbolicKNN(measure="precomputed")
FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)


def points(*xs):
    return pd.DataFrame({"x": xs})


def test_equation_8_is_not_the_usual_weighted_vote():
    distances, classes = np.array([[0.2, 0.5, 1.0]]), np.array([[0, 1, 1]])
    assert class_scores(distances, classes, 2)[0] == pytest.approx([5 / 11, 6 / 11])
    for rule, share in [("inverse", 5 / 8), ("inverse_square", 5 / 6), ("uniform", 1 / 3)]:
        votes = count_votes(classes, distance_weights(distances, rule), 2)[0]
        assert votes[0] / votes.sum() == pytest.approx(share)
    model = SymbolicKNN().fit(points(0.2, 0.5, 1.0), [1, 2, 2])
    assert model.predict_proba(points(0))[0] == pytest.approx([5 / 11, 6 / 11])
    assert model.predict(points(0)) == [2]


def test_neighbours_at_distance_zero_vote_alone_and_equally():
    model = SymbolicKNN(5).fit(points(0, 0, 0, 1, 1), list("aabbb"))
    assert model.predict_proba(points(0))[0] == pytest.approx([2 / 3, 1 / 3])


def test_ties_go_to_the_earlier_object_and_the_first_class():
    assert SymbolicKNN(1).fit(points(0, 2), ["b", "a"]).predict(points(1)) == ["b"]
    assert SymbolicKNN(2).fit(points(0, 2), ["b", "a"]).predict(points(1)) == ["a"]
    declared = pd.Categorical(["a", "b"], categories=["b", "a"])
    assert SymbolicKNN(2).fit(points(0, 2), declared).predict(points(1)) == ["b"]


def test_the_highest_score_is_the_prediction_in_a_tie_too():
    for labels in (["b", "a"], pd.Categorical(["a", "b"], categories=["b", "a"])):
        model = SymbolicKNN(2).fit(points(0, 2), labels)
        assert model.classes_[model.predict_proba(points(1)).argmax()] == model.predict(points(1))[0]


def test_awkward_tables(loans):
    model = SymbolicKNN(1).fit(loans.assign(unknown=None), [True, False, True])
    assert model.predict(loans.assign(unknown="now known").iloc[::-1, ::-1]).tolist() == [True, False, True]
    assert SymbolicKNN().fit(loans, ["one"] * 3).predict_proba(loans).tolist() == [[1]] * 3
    assert SymbolicKNN().fit(points(1, 1, 1), [0, 0, 1]).predict_proba(points(1)).tolist() == [[2 / 3, 1 / 3]]
    with pytest.raises(ValueError, match="n_neighbors is 4"):
        SymbolicKNN(4).fit(loans, [0, 1, 0])
    with pytest.raises(ValueError, match="different orders"):
        SymbolicKNN().fit(loans, pd.Series([0, 1, 0], index=list("CAB")))
    with pytest.raises(ValueError, match="5 features, but the measure is expecting 4"):
        SymbolicKNN().fit(np.eye(4), [0, 1, 0, 1]).predict(np.eye(5))
    assert SymbolicKNN(1).fit(loans, [0, 1, 2]).predict(loans.to_numpy()).tolist() == [0, 1, 2]
    with pytest.raises(NotFittedError):
        SymbolicKNN().predict(loans)


def test_a_prediction_does_not_depend_on_the_other_queries_or_on_later_edits(credit):
    X, y = credit
    training = X[:75].copy()
    model = SymbolicKNN().fit(training, y[:75])
    together = model.predict_proba(X[75:80])
    training.iloc[:, 0] = training.iloc[0, 0:1].tolist() * 75
    model = pickle.loads(pickle.dumps(model))
    assert np.array_equal(together, [model.predict_proba(X.iloc[i])[0] for i in range(75, 80)])


def test_three_rounds_of_boosting_by_hand():
    weights, votes = np.full(5, 1 / 5), []
    for mistakes, error, after in [
        ([4], 1 / 5, [1 / 8, 1 / 8, 1 / 8, 1 / 8, 1 / 2]),
        ([0, 1], 1 / 4, [1 / 4, 1 / 4, 1 / 12, 1 / 12, 1 / 3]),
        ([2], 1 / 12, [3 / 22, 3 / 22, 1 / 2, 1 / 22, 2 / 11]),
    ]:
        wrong = np.isin(np.arange(5), mistakes)
        assert weighted_error(weights, wrong) == pytest.approx(error)
        votes.append(2 * vote_weight(error))  # Pełka's ln(1/β) is twice α
        weights = reweight(weights, wrong, vote_weight(error))
        assert weights == pytest.approx(after)
    assert votes == pytest.approx([1.3863, 1.0986, 2.3979], abs=5e-5)


def test_a_round_counts_all_objects_but_only_undrawn_ones_can_be_wrong(credit):
    X, y = credit
    model = cl.AdaBoost(SymbolicKNN(), 1, initial_weights=potential_weights).fit(X, y)
    wrong = model.estimators_[0].predict(X) != y.to_numpy()
    assert not wrong[model.estimators_samples_[0]].any()
    assert model.errors_[0] == pytest.approx(potential_weights(X)[wrong].sum())
    assert model.weights_[wrong].sum() == pytest.approx(0.5)
    assert model.effective_size_ == pytest.approx(1 / (potential_weights(X) ** 2).sum())


def test_an_object_of_potential_zero_is_never_drawn(credit):
    X, y = credit
    zero = symbolic.potential(X).to_numpy() == 0
    model = cl.AdaBoost(SymbolicKNN(), 5, initial_weights=partial(potential_weights, form="literal")).fit(
        X, y
    )
    assert zero.any()
    assert not zero[np.concatenate(model.estimators_samples_)].any()
    assert not model.weights_[zero].any()


def test_a_stop_in_round_one_keeps_that_model():
    X, y = points(*range(10), *range(100, 110)), [0] * 10 + [1] * 10
    with pytest.warns(ConvergenceWarning, match="round 1"):
        model = cl.AdaBoost(SymbolicKNN()).fit(X, y)
    assert (len(model.estimators_), model.stop_reason_, model.score(X, y)) == (1, "perfect", 1)


def test_samme_adds_to_the_vote_with_many_classes():
    X, y = points(*range(60)), np.arange(60) % 10
    m1, samme = (cl.AdaBoost(SymbolicKNN(1), 8, algorithm=name).fit(X, y) for name in ("M1", "SAMME"))
    assert 2 * m1.alphas_ == pytest.approx(np.log(1 / m1.errors_ - 1))
    assert 2 * samme.alphas_ == pytest.approx(np.log(1 / samme.errors_ - 1) + np.log(9))


@pytest.mark.parametrize(
    "ensemble", [cl.Bagging, cl.AdaBoost, partial(cl.AdaBoost, initial_weights=potential_weights)]
)
def test_both_routes_agree_when_the_domains_do(credit, ensemble):
    X, y = credit
    direct = ensemble(SymbolicKNN(domains=dict(symbolic.join(X[:75]))), 4).fit(X[:75], y[:75])
    shared = make_pipeline(SymbolicDistances(), ensemble(ON_DISTANCES, 4)).fit(X[:75], y[:75])
    assert np.array_equal(direct.predict_proba(X[75:]), shared.predict_proba(X[75:]))


@pytest.mark.parametrize("precomputed", [False, True])
def test_potential_weights_come_from_each_training_part(credit, precomputed):
    X, y = credit
    seen = []

    def watched(training):
        seen.append(potential_weights(training))
        return seen[-1]

    model = cl.AdaBoost(ON_DISTANCES if precomputed else SymbolicKNN(), 2, initial_weights=watched)
    model = make_pipeline(SymbolicDistances(), model) if precomputed else model
    ours = cl.cross_validate(model, X, y, cv=FOLDS).accuracy
    theirs = np.average(cross_val_score(model, X, y, cv=FOLDS), weights=[34, 33, 33])
    assert ours == pytest.approx(theirs, abs=0.003)
    assert len(seen) == 6
    for weights, (train, _) in zip(seen, 2 * list(FOLDS.split(X, y))):
        assert np.array_equal(weights, potential_weights(X.take(train)))


def test_a_slice_of_the_distances_knows_its_objects(credit):
    X, rows = credit[0], np.array([7, 3, 3, 50])
    matrix = pickle.loads(pickle.dumps(SymbolicDistances().fit_transform(X)))
    assert np.array_equal(matrix, symbolic.dissimilarity(X))
    assert np.array_equal(
        potential_weights(matrix[np.ix_(rows, rows)][1:]), potential_weights(X.take(rows[1:]))
    )
    with pytest.raises(ValueError, match="SymbolicDistances"):
        potential_weights(np.asarray(matrix))


@pytest.mark.parametrize("ensemble", [cl.Bagging, partial(cl.AdaBoost, initial_weights=potential_weights)])
def test_k_and_m_are_chosen_inside_the_training_part(credit, ensemble):
    X, y = credit
    grid = {"estimator__n_neighbors": [1, 5], "n_estimators": [2]}
    search = partial(GridSearchCV, param_grid=grid, cv=FOLDS, error_score="raise")
    direct = search(ensemble(SymbolicKNN())).fit(X[:75], y[:75])
    shared = make_pipeline(SymbolicDistances(), search(ensemble(ON_DISTANCES))).fit(X[:75], y[:75])
    for found in (direct, shared[-1]):
        assert (
            found.best_estimator_.estimators_[0].n_neighbors == found.best_params_["estimator__n_neighbors"]
        )
    by_hand = cross_val_score(ensemble(SymbolicKNN(5), 2), X[:75], y[:75], cv=FOLDS)
    assert direct.cv_results_["mean_test_score"][1] == pytest.approx(by_hand.mean())
    assert len(shared.predict(X[75:])) == 25


def test_the_measure_can_be_searched_and_knn_finds_only_real_signal(credit):
    X, y = credit
    grid = {"measure": ["ichino_yaguchi", "gowda_diday"]}
    search = GridSearchCV(SymbolicKNN(5), grid, cv=FOLDS, error_score="raise").fit(X, y)
    assert search.best_score_ > 1 - y.mean()
    assert clone(search.best_estimator_).measure == search.best_params_["measure"]
    shuffled = [np.random.default_rng(seed).permutation(y) for seed in range(5)]
    assert np.mean([cl.cross_validate(SymbolicKNN(5), X, y, cv=3).accuracy for y in shuffled]) < 1 - y.mean()


def test_three_errors_against_one_in_25_prove_nothing():
    def right(*mistakes):
        return ~np.isin(np.arange(25), mistakes)

    assert [mcnemar(right(0, 1, 2), right(last)) for last in (0, 9)] == pytest.approx([0.5, 0.625])
    assert mcnemar(right(*range(6)), right()) < 0.05 < mcnemar(right(*range(5)), right())
    assert wilson_interval(3 / 25, 25) + wilson_interval(1 / 25, 25) == pytest.approx(
        (0.04, 0.3, 0.01, 0.2), abs=0.005
    )


def test_prediction_never_holds_the_whole_matrix():
    rng = np.random.default_rng(0)
    X = make_table({"x": [(low, low + 1) for low in rng.normal(size=2000)]})
    model = cl.AdaBoost(SymbolicKNN(), 1).fit(X, rng.integers(2, size=2000))
    tracemalloc.start()
    model.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2000 * 2000 * 8 / 5
