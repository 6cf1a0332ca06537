import warnings

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning

import classifierlab as cl
from classifierlab.basics import z_scores
from classifierlab.linear.perceptron import learn, train, with_bias

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [0, 1, 1, 0]


def test_a_score_of_zero_is_a_mistake():
    model = cl.Perceptron().fit([[1], [-1]], [1, 0])
    assert (model.coef_.tolist(), model.intercept_.tolist(), model.mistakes_) == ([[2]], [0], [[2, 0]])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", ["iris", "segment"])
def test_weights_are_scikit_learns(name):
    X, y = cl.load(name)
    X = z_scores(X, X)
    ours = cl.Perceptron(max_epochs=15).fit(X, y)
    theirs = linear_model.Perceptron(max_iter=15, shuffle=False, tol=None).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-9)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


def test_it_says_when_it_has_not_converged():
    with pytest.warns(ConvergenceWarning, match=r"did not converge \(mistakes in epoch 7: 4\)"):
        assert not cl.Perceptron(max_epochs=7).fit(*XOR).converged_


@given(st.integers(0, 10_000))
def test_the_mistake_bound_holds(seed):
    rng = np.random.default_rng(seed)
    X, u = rng.normal(size=(30, 4)), rng.normal(size=4)
    distances = X @ u / np.linalg.norm(u)
    X, distances = X[abs(distances) > 0.1], distances[abs(distances) > 0.1]
    w, history = train(X, np.sign(distances), max_epochs=10_000)
    assert (distances * (X @ w) > 0).all()
    assert sum(map(len, history)) <= (np.linalg.norm(X, axis=1).max() / abs(distances).min()) ** 2


@given(st.integers(0, 10_000), st.sampled_from([np.asarray, sparse.csr_array]))
def test_the_average_is_the_mean_over_all_steps_dense_or_sparse(seed, form):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-1, 2, size=(12, 3)).astype(float), rng.choice([-1.0, 1.0], 12)
    assume(len(set(y)) == 2)
    with warnings.catch_warnings(action="error"):
        model = cl.Perceptron(max_epochs=5, average=True).fit(form(X), y)
    w, steps = np.zeros(4), []
    for _ in model.mistakes_[0]:
        for x, sign in zip(with_bias(X), y):
            learn(w, x, sign)
            steps.append(w.copy())
    np.testing.assert_allclose([*model.intercept_, *model.coef_[0]], np.mean(steps, axis=0), atol=1e-12)
