import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestCentroid

import classifierlab as cl

X = np.array([[0.0, 2], [2, 2], [4, 0], [6, 0], [20, 0]])
y = ["a", "a", "b", "b", "b"]  # centroids (1, 2) and (10, 0)
seeds = st.integers(0, 10_000)


@pytest.mark.filterwarnings("ignore:self.within_class_std_dev_")
@pytest.mark.parametrize("name", ["iris", "segment"])
def test_agrees_with_nearest_centroid(name):
    X, y = cl.load(name)
    ours, theirs = cl.Rocchio().fit(X, y), NearestCentroid().fit(X, y)
    assert ours.prototypes_ == pytest.approx(theirs.centroids_)
    assert np.array_equal(ours.predict(X), theirs.predict(X))


def test_beta_and_gamma_weigh_means():
    model = cl.Rocchio(beta=16, gamma=4).fit(X, y)
    assert model.prototypes_ * 12 == pytest.approx(np.array([[16 - 40, 32], [160 - 4, -8]]))


def test_only_the_near_negatives_push():
    model = cl.Rocchio(beta=2, gamma=1, near_negatives=1).fit(X, y)
    assert model.prototypes_.tolist() == [[2 - 4, 4], [20 - 2, -2]]
    everyone = cl.Rocchio(gamma=0.5, near_negatives=99).fit(X, y)
    assert np.array_equal(everyone.prototypes_, cl.Rocchio(gamma=0.5).fit(X, y).prototypes_)


@given(seeds, st.floats(0, 0.9), st.sampled_from([None, 4]))
def test_euclidean_distances_do_not_depend_on_the_origin(seed, gamma, near):
    X, y = np.random.default_rng(seed).normal(size=(30, 3)), np.arange(30) % 3
    model = cl.Rocchio(gamma=gamma, near_negatives=near)
    assert model.fit(X + 1e8, y).distances(X + 1e8) == pytest.approx(model.fit(X, y).distances(X), abs=1e-4)


@given(seeds, st.sampled_from(["euclidean", "cosine"]), st.sampled_from([np.asarray, sparse.csr_matrix]))
def test_distances_agree_with_scipy(seed, metric, form):
    rng = np.random.default_rng(seed)
    X, y = rng.random((20, 6)) * (rng.random((20, 6)) < 0.5), np.arange(20) % 3
    X[:, 0] += 0.1
    model = cl.Rocchio(gamma=0.3, near_negatives=5, metric=metric)
    prototypes = model.fit(X, y).prototypes_
    assert model.fit(form(X), y).distances(form(X)) == pytest.approx(cdist(X, prototypes, metric))


def test_a_row_of_zeros_is_equally_far_from_all_directions():
    model = cl.Rocchio(beta=1, gamma=1, metric="cosine").fit(X, y)
    assert model.distances([[0, 0]]).tolist() == [[1, 1]]
    assert model.predict([[0, 0]]).tolist() == ["a"]


@pytest.mark.parametrize(
    "bad", [{"gamma": 1}, {"gamma": -1}, {"beta": 0}, {"near_negatives": 0}, {"metric": "city"}]
)
def test_a_bad_parameter_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        cl.Rocchio(**bad).fit(X, y)
