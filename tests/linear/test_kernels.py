"""Each compiled function has one signature, since two can corrupt numba's cache."""

import numpy as np
import pytest
from scipy import sparse

import classifierlab as cl
from classifierlab.linear import perceptron, sparse_perceptron, winnow


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_every_form_of_input_shares_one_compiled_version():
    X, y = np.random.default_rng(0).integers(3, size=(20, 4)), np.arange(20) % 2
    wide = sparse.csr_array(X)
    wide.indices, wide.indptr = wide.indices.astype(np.int64), wide.indptr.astype(np.int64)
    read_only = np.broadcast_to(X.astype(float), X.shape)
    for form in [X, X.astype(np.float32), np.asfortranarray(X), read_only, sparse.csc_matrix(X), wide]:
        for model in [cl.Perceptron(), cl.Winnow(), cl.Winnow(alpha=3, threshold=2, balanced=False)]:
            model.fit(form, y)
    assert [len(module.epoch.signatures) for module in (perceptron, sparse_perceptron, winnow)] == [1, 1, 1]
