import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.preprocessing import scale

from classifierlab.preprocessing import Imputer


@pytest.mark.parametrize(
    ("ours", "theirs"), [("mean", "mean"), ("median", "median"), ("mode", "most_frequent")]
)
@given(st.integers(0, 1000))
def test_it_agrees_with_scikit_learn_on_new_rows(ours, theirs, seed):
    X = np.random.default_rng(seed).choice([1, 2, 7, np.nan], size=(12, 3))
    X[0] = 2
    expected = SimpleImputer(strategy=theirs).fit(X[:8]).transform(X)
    np.testing.assert_allclose(Imputer(ours).fit(X[:8]).transform(X), expected)


def test_knn_agrees_with_scikit_learn_whatever_the_units():
    X = scale(np.random.default_rng(0).normal(size=(60, 4)))
    X[::3, 0] = np.nan
    units = np.array([1, 1000, 1, 0.01])
    np.testing.assert_allclose(Imputer("knn").fit_transform(X * units), KNNImputer().fit_transform(X) * units)


def test_knn_fills_categories_from_the_nearest_rows():
    X = pd.DataFrame({"x": [0, 1, 2, 10, 11, 9, 3], "c": ["a", "a", "a", "z", "z", None, None]})
    assert Imputer("knn", 3).fit_transform(X).c[5:].tolist() == ["z", "a"]
    assert Imputer("knn", 50).fit_transform(X).c[5:].tolist() == ["a", "a"]


@pytest.mark.parametrize("strategy", ["mean", "knn"])
def test_every_type_of_column_is_filled_and_an_empty_one_is_dropped(strategy):
    X = pd.DataFrame(
        {
            "count": pd.array([1, 2, None], dtype="Int64"),
            "empty": [None] * 3,
            "text": ["NA", "NA", None],
            "grade": pd.Categorical(["low", "low", None], ["low", "high"], ordered=True),
            "flag": [True, True, None],
        }
    )
    step = Imputer(strategy).fit(X)
    result = step.transform(X.assign(empty="late"))
    assert step.dropped_ == ["empty"]
    assert result.iloc[2].tolist() == [1.5, "NA", "low", True]
    assert result.grade.dtype == X.grade.dtype
    nothing_known = pd.DataFrame(np.nan, index=[0], columns=X.columns)
    assert step.transform(nothing_known).iloc[0].tolist() == [1.5, "NA", "low", True]


def test_an_unseen_category_is_not_missing():
    step = Imputer().fit(pd.DataFrame({"c": ["a", "a", "b"]}))
    assert step.transform(pd.DataFrame({"c": pd.Categorical(["new", None])})).c.tolist() == ["new", "a"]
