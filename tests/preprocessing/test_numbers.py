import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.decomposition import PCA
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

import classifierlab as cl
from classifierlab.preprocessing import SVD, OutlierRule, Scaler

cells = arrays(float, (8, 3), elements=st.integers(-50, 50).map(lambda n: n / 10) | st.just(np.nan))


@pytest.mark.filterwarnings("ignore::RuntimeWarning:(sklearn|numpy)")
@pytest.mark.parametrize(
    ("method", "peer"), [("z_score", StandardScaler), ("min_max", MinMaxScaler), ("median_iqr", RobustScaler)]
)
@given(cells)
def test_scaling_agrees_with_scikit_learn_on_new_rows(method, peer, X):
    X[0] = 0.1
    expected = peer().fit(X[:6]).transform(X)
    np.testing.assert_allclose(Scaler(method).fit(X[:6]).transform(X), expected, atol=1e-9)


def test_the_min_max_example_of_benyasz():
    step = Scaler("min_max").fit([[12000], [96000]])
    assert step.transform([[73600], [76300]]).ravel() == pytest.approx([0.733, 0.765], abs=5e-4)


@pytest.mark.parametrize(("value", "scaled"), [(-986, -0.986), (1000, 0.1), (0.02, 0.2), (0, 0)])
def test_decimal_scaling_moves_the_point(value, scaled):
    assert Scaler("decimal").fit_transform([[value], [0]])[0, 0] == pytest.approx(scaled)


def test_constant_and_empty_columns_are_not_divided():
    result = Scaler().fit(np.tile([0.1, np.nan], (7, 1))).transform([[0.1, np.nan], [1.1, 4]])
    np.testing.assert_allclose(result, [[0, np.nan], [1, 4]], atol=1e-12)


def test_outliers_lie_beyond_the_training_fences():
    training = pd.DataFrame({"x": [1, 2, 3, 4, 5], "mostly": [0, 0, 0, 0, 1]})  # quartiles 2 and 4
    new = pd.DataFrame({"x": [-5, 10, 11, 17, np.nan], "mostly": 1})
    rule = OutlierRule().fit(training)
    assert rule.flags(new).x.tolist() == [True, False, True, True, False]
    assert OutlierRule(6).fit(training).flags(new).x.tolist() == [False, False, False, True, False]
    np.testing.assert_array_equal(rule.transform(new).T, [[-4, 10, 10, 10, np.nan], [1] * 5])
    assert OutlierRule(action="missing").fit(training).transform(new).x.dropna().tolist() == [10]


@pytest.mark.parametrize("n_components", [2, 0.95, 0.999])
@pytest.mark.parametrize("scale", [True, False])
def test_svd_agrees_with_principal_components(n_components, scale):
    X = cl.load("iris")[0]
    numbers = StandardScaler(with_std=scale).fit(X[::2]).transform(X)
    expected = PCA(n_components).fit(numbers[::2]).transform(numbers)
    np.testing.assert_allclose(SVD(n_components, scale).fit(X[::2]).transform(X), expected, atol=1e-9)


def test_svd_copes_with_constant_columns_and_names_one_with_holes():
    assert SVD().fit_transform(np.ones((3, 2))).tolist() == [[0]] * 3
    with pytest.raises(ValueError, match="'a' has 1 missing"):
        SVD().fit(pd.DataFrame({"a": [1, np.nan]}))
