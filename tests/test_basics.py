import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.basics import baseline, split, z_scores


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
