import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.utils.estimator_checks import check_estimator

from classifierlab.preprocessing import (
    SVD,
    Imputer,
    IndependenceSelector,
    OneHot,
    OutlierRule,
    Scaler,
    SearchSelector,
)

STEPS = [Scaler(), Imputer(), Imputer("knn"), OneHot(), OutlierRule(), SVD(), IndependenceSelector()]
every_step = pytest.mark.parametrize("step", [*STEPS, SearchSelector(DummyClassifier(), cv=2)], ids=repr)
y = list("ppqqpq")


def mixed():
    columns = {
        "size": [1, 2, 3, 4, 5, 60],
        "day": pd.date_range("2020-01-01", periods=6),
        "colour": pd.Categorical(["red", None, "None", "red", "red", "None"], ["red", "None", "unused"]),
        "tags": [frozenset("a")] * 6,
        "flag": [True, False] * 3,
        "span": pd.interval_range(0, 6),
    }
    return pd.DataFrame(columns).set_axis([9, 3, 3, 7, 1, 0])


@every_step
def test_it_keeps_scikit_learns_contract(step):
    # These checks take any class called Scaler for scikit-learn's own, and set an option that ours lacks.
    mistaken = dict.fromkeys(["check_estimator_sparse_array", "check_estimator_sparse_matrix"], "its name")
    results = check_estimator(
        step,
        expected_failed_checks=mistaken if isinstance(step, Scaler) else None,
        on_fail=None,
        on_skip=None,
    )
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


@every_step
def test_other_columns_the_index_and_the_input_are_left_alone(step):
    X = mixed()
    step = clone(step)
    result = step.fit_transform(X, y)
    assert_frame_equal(X, mixed())
    assert_frame_equal(result[["day", "tags", "span"]], X[["day", "tags", "span"]])
    assert result.columns.tolist() == step.get_feature_names_out().tolist()
    assert_frame_equal(step.transform(X.iloc[:, ::-1]), result)
    assert_frame_equal(step.transform(X.iloc[[1]]), result.iloc[[1]])
    with pytest.raises(ValueError, match="does not have: .'size'"):
        step.transform(X.drop(columns="size"))


def test_columns_can_be_chosen():
    X = pd.DataFrame({"a": [0, 4], "b": [0, 4], "c": ["u", "v"]})
    assert_frame_equal(Scaler("min_max", columns=["b"]).fit_transform(X), X.assign(b=[0.0, 1.0]))
    assert_frame_equal(Scaler().fit_transform(X[["c"]]), X[["c"]])
    with pytest.raises(ValueError, match="no numeric column called 'c'"):
        Scaler(columns=["c"]).fit(X)


@pytest.mark.parametrize("cells", [[1, np.inf], [1, "two"]])
def test_a_faulty_column_is_named(cells):
    with pytest.raises((TypeError, ValueError), match="'age'"):
        Scaler().fit(pd.DataFrame({"age": cells}))


def test_one_hot_knows_only_the_training_categories():
    step = OneHot().fit(pd.DataFrame({"c": ["u", "v"], "n": [1, 2]}))
    result = step.transform(pd.DataFrame({"c": ["v", "w", None], "n": [3, 4, 5]}))
    assert result.to_dict("list") == {"n": [3, 4, 5], "c=u": [0, 0, 0], "c=v": [1, 0, 0]}
    with pytest.raises(ValueError, match="second column 'c=u'"):
        OneHot().fit(pd.DataFrame({"c": ["u"], "c=u": [1]}))
