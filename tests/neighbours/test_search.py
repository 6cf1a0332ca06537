import tracemalloc
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

import classifierlab as cl
from classifierlab.neighbours import knn, search, shortcuts
from classifierlab.neighbours.search import distance

seeds = st.integers(0, 10_000)


def assert_finds(X, queries, k, all_distances, metric="euclidean"):
    model = cl.KNN(k, metric=metric).fit(X, np.zeros(len(X)))
    for limit in (0, np.inf):  # with the shortcuts, and without
        with patch.object(knn, "MAX_BRUTE_FORCE", limit):
            distances, rows = model.kneighbors(queries)
        assert np.array_equal(rows, np.argsort(all_distances, axis=1, kind="stable")[:, :k])
        np.testing.assert_allclose(distances, np.sort(all_distances, axis=1)[:, :k], rtol=1e-12)


@given(seeds, st.sampled_from([1, 2, 7, 8, 30]), st.sampled_from([12, 300, 1100]), st.integers(1, 12))
def test_every_path_gives_equal_distances_to_the_earlier_row(seed, columns, n, k):
    X, queries = np.split(np.random.default_rng(seed).integers(3, size=(n + 20, columns)), [n])
    assert_finds(X, queries, k, cdist(queries, X))
    if n < 1000:
        assert_finds(cdist(X, X), cdist(queries, X), k, cdist(queries, X), "precomputed")


@pytest.mark.parametrize("columns", [3, 20])
@pytest.mark.parametrize(
    "distort",
    [
        lambda X: X,
        lambda X: X + 1e12,
        lambda X: X * 1e-120,
        lambda X: X * 1e120,
        lambda X: X + 1e9 * (np.arange(len(X)) % 2)[:, None],
        lambda X: np.vstack([X[:1] * 1e30, X[1:]]),
    ],
    ids=["plain", "offset", "tiny", "huge", "two far clusters", "outlier"],
)
def test_no_precision_is_lost(columns, distort):
    X, queries = np.split(distort(np.random.default_rng(0).normal(size=(2200, columns))), [1100])
    assert_finds(X, queries, 4, cdist(queries, X))


@given(seeds, st.sampled_from([2, 5, 100]), st.booleans())
def test_a_nominal_mismatch_counts_one_and_so_does_a_missing_value(seed, n_categories, with_numbers):
    rng = np.random.default_rng(seed)
    codes = rng.integers(-1, n_categories, size=(100, 3))
    numbers = rng.integers(3, size=(100, 2 * with_numbers)) / 2
    frame = pd.DataFrame(codes).astype("str").where(codes >= 0).add_prefix("c").join(pd.DataFrame(numbers))
    mismatches = ((codes[80:, None] != codes[:80]) | (codes[:80] < 0)).sum(axis=2)
    squares = ((numbers[80:, None] - numbers[:80]) ** 2).sum(axis=2)
    assert_finds(frame[:80], frame[80:], 6, np.sqrt(mismatches + squares))


def test_the_cached_scan_measures_as_distance_does():
    X, n_categories = np.array([[0.0, 0, 0, 1], [2, 2, 1, 1]]), np.array([-1, -1, 2, 2])
    assert distance(X[0], X[1], n_categories >= 0) == 3
    assert shortcuts.scan(X[:1], X, n_categories, 2)[0].tolist() == [[0, 3]]


def test_every_form_of_input_shares_one_compiled_version():
    for shape in [(20, 1), (200, 1), (200, 3), (200, 9)]:
        X = np.random.default_rng(0).integers(9, size=shape)
        read_only = np.broadcast_to(X.astype(float), shape)
        for form in [X, X.astype(np.float32), np.asfortranarray(X), read_only, X.astype(str)]:
            model = cl.KNN().fit(form, np.arange(len(X)) % 2)
            assert model.predict(form)[0] == model.predict(form[:1])[0]
    assert len(search.measure.signatures) == len(shortcuts._improve.signatures) == 1


@pytest.mark.parametrize("columns", [2, 10])
def test_memory_grows_with_the_answer_and_not_with_the_pairs(columns):
    rng = np.random.default_rng(0)
    model = cl.KNN().fit(rng.random((4_000, columns)), np.arange(4_000) % 2)
    queries = rng.random((10_000, columns))
    model.predict(queries[:1])
    tracemalloc.start()
    model.predict(queries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # all the distances would take 320 MB
