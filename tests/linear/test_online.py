import numpy as np
import pytest

import classifierlab as cl


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("learner", [cl.Perceptron, cl.Winnow])
def test_shuffling_is_training_on_the_seeds_order(learner):
    X, y = cl.load("iris")
    rows = np.random.default_rng(3).permutation(len(y))
    by_hand = learner(max_epochs=3, shuffle=False).fit(X.iloc[rows], y.iloc[rows])
    assert np.array_equal(learner(max_epochs=3, shuffle=True, random_state=3).fit(X, y).coef_, by_hand.coef_)
