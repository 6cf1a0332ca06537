import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.basics import accuracy_score, baseline, split, z_scores


@given(st.integers(4, 60), st.integers(0, 100))
def test_split_puts_each_row_with_its_label_in_one_part(n, seed):
    X = pd.DataFrame({"row": range(n)})
    X_kept, X_aside, y_kept, y_aside = split(X, X["row"], seed=seed)
    assert sorted([*X_kept["row"], *X_aside["row"]]) == list(range(n))
    assert (list(y_kept), list(y_aside)) == (list(X_kept["row"]), list(X_aside["row"]))
    assert len(X_aside) == round(n / 4)


def test_baseline_and_z_scores_are_scikit_learns():
    X_train, X_test, y_train, y_test = split(*cl.load("segment"))  # it has a constant column
    assert baseline(y_train, y_test) == pytest.approx(
        DummyClassifier().fit(X_train, y_train).score(X_test, y_test)
    )
    np.testing.assert_allclose(
        z_scores(X_test, X_train), StandardScaler().fit(X_train).transform(X_test), atol=1e-9
    )


@given(st.integers(4, 60), st.integers(0, 100))
def test_split_is_lesson_01s_for_the_same_seed(n, seed):
    X = pd.DataFrame({"row": range(n)})
    X_train, X_test, _, _ = split(X, X["row"], 0.4, seed)
    assert [*X_test["row"], *X_train["row"]] == np.random.default_rng(seed).permutation(n).tolist()


def test_split_refuses_labels_in_another_order_and_a_percentage():
    X, y = cl.load("iris")
    with pytest.raises(ValueError, match="different orders"):
        split(X, y[::-1])
    with pytest.raises(ValueError, match="between 0 and 1"):
        split(X, y, 25)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2)), min_size=1))
def test_accuracy_is_scikit_learns_however_the_labels_are_typed(pairs):
    actual, predicted = np.array(pairs).T
    expected = metrics.accuracy_score(actual, predicted)
    assert accuracy_score(actual == 1, predicted.astype(float)) == expected
    assert accuracy_score(actual == 1, predicted) == expected
    assert (
        accuracy_score(pd.Series(actual.astype(str), dtype="category"), list(map(str, predicted))) == expected
    )


def test_z_scores_match_columns_by_name_and_take_arrays():
    X = pd.DataFrame({"b": [0, 2], "a": [0, 20]})
    assert z_scores(X[["a", "b"]], X).to_dict("list") == {"a": [-1, 1], "b": [-1, 1]}
    assert z_scores(X.to_numpy(), X.to_numpy()).tolist() == [[-1, -1], [1, 1]]
    assert z_scores(X.a, X.a).tolist() == [-1, 1]


def test_no_answer_is_a_wrong_answer_but_too_few_answers_are_refused():
    assert accuracy_score(["a", "b"], ["a", None]) == 0.5
    with pytest.raises(ValueError, match="one prediction for each row"):
        accuracy_score(["a", "b"], ["a"])
