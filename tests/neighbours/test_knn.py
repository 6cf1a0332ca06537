import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_classification
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import classifierlab as cl

PEER_WEIGHTS = {"uniform": "uniform", "inverse": "distance", "inverse_square": lambda d: 1 / d**2}
X, y = make_classification(300, 10, n_informative=5, n_classes=3, random_state=0)


@pytest.mark.parametrize("weights", PEER_WEIGHTS)
def test_vote_shares_agree_with_scikit_learn(weights):
    ours = cl.KNN(7, weights).fit(X[:200], y[:200])
    theirs = KNeighborsClassifier(7, weights=PEER_WEIGHTS[weights]).fit(X[:200], y[:200])
    assert ours.predict_proba(X[200:]) == pytest.approx(theirs.predict_proba(X[200:]))
    assert np.array_equal(ours.predict_proba(X[200:]).argmax(axis=1), ours.predict(X[200:]))


@pytest.mark.parametrize(
    "weights, share", [("uniform", 1 / 3), ("inverse", 5 / 8), ("inverse_square", 5 / 6)]
)
def test_worked_example(weights, share):
    model = cl.KNN(3, weights).fit([[0.2], [0.5], [1.0]], [1, 2, 2])
    assert model.predict_proba([[0]])[0] == pytest.approx([share, 1 - share])


@pytest.mark.parametrize("weights", ["inverse", "inverse_square"])
def test_neighbours_at_distance_zero_vote_alone_and_equally(weights):
    assert cl.KNN(3, weights).fit([[0], [1], [1.5]], [1, 0, 0]).predict_proba([[0]]).tolist() == [[0, 1]]
    model = cl.KNN(4, weights).fit([[0], [0], [0], [1]], [0, 1, 1, 0])
    assert model.predict_proba([[0]])[0] == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("labels", [["a", "b"], ["b", "a"]])
def test_a_tied_vote_goes_to_the_nearer_and_then_the_earlier(labels):
    model = cl.KNN(2).fit([[0], [3]], labels)
    assert model.predict([[1], [2], [1.5]]).tolist() == [labels[0], labels[1], labels[0]]


def test_a_nearest_neighbour_outside_the_tie_does_not_win():
    assert cl.KNN(5).fit([[1], [2], [3], [4], [5]], list("acbbc")).predict([[0]]).tolist() == ["c"]


@pytest.mark.parametrize("weights", PEER_WEIGHTS)
def test_one_search_serves_every_k(weights):
    train, test, ks = X[:200, :3].round(), X[200:, :3].round(), [1, 2, 5, 30]
    model = cl.KNN(weights=weights).fit(train, y[:200])
    predictions, scores = model.predict_each_k(test, ks), model.score_each_k(test, y[200:], ks)
    for k in ks:
        alone = cl.KNN(k, weights).fit(train, y[:200])
        assert np.array_equal(predictions[k], alone.predict(test))
        assert scores[k] == alone.score(test, y[200:])


def test_cross_validation_cuts_precomputed_distances_both_ways():
    from_distances = cross_val_predict(cl.KNN(metric="precomputed"), cdist(X, X), y)
    assert np.array_equal(from_distances, cross_val_predict(cl.KNN(), X, y))


def test_a_subclass_may_score_classes_its_own_way():
    class Furthest(cl.KNN):
        def _votes(self, distances, classes):
            return np.eye(len(self.classes_))[classes[:, -1]]

    assert Furthest(3).fit([[1], [2], [3]], list("aab")).predict([[0]]).tolist() == ["b"]


@pytest.mark.parametrize(
    "model, rows, message",
    [
        (cl.KNN(3), [[0], [1]], "more than the training rows"),
        (cl.KNN(1.5), [[0], [1]], "whole number"),
        (cl.KNN(1, "distance"), [[0], [1]], "'inverse'"),
        (cl.KNN(1), [[0], [1e200]], "'x0'.*too large"),
        (cl.KNN(1, metric="precomputed"), [[0], [1]], "square"),
        (cl.KNN(1, metric="precomputed"), [[0, -1], [-1, 0]], "Negative"),
        (cl.KNN(1, metric="precomputed"), [[0, np.nan], [1, 0]], "NaN"),
    ],
)
def test_bad_input_is_explained(model, rows, message):
    with pytest.raises(ValueError, match=message):
        model.fit(rows, [0, 1])


def test_each_k_is_scored_on_labels_in_another_spelling_too():
    flowers, species = cl.load("iris")
    model = cl.KNN().fit(flowers, species)
    scores = model.score_each_k(flowers, species.astype(str).str.upper(), [5])
    assert scores[5] == (model.predict(flowers) == species).mean() > 0.9
