import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from classifierlab.evaluation import holm, mcnemar, paired_t_test


@given(st.integers(2, 100), st.integers(0, 1000))
def test_the_plain_test_is_scipys_and_the_correction_only_weakens_it(n, seed):
    a, b = np.random.default_rng(seed).random((2, n))
    t, p = paired_t_test(a, b, 0)
    assert (t, p) == pytest.approx(tuple(stats.ttest_rel(a, b)))
    assert paired_t_test(a, b, 1 / 9)[1] >= p


def test_the_corrected_test_by_hand():
    # Differences 1, 2, 3: mean 2 and variance 1, so t = 2 / sqrt(1/3 + 1/2). With 2 degrees of freedom,
    # p = 1 - t / sqrt(2 + t²).
    assert paired_t_test([1, 2, 3], [0, 0, 0], 1 / 2) == pytest.approx((2.19089, 0.15983), abs=1e-5)


def test_differences_that_do_not_vary():
    assert paired_t_test([0.5, 0.75], [0.5, 0.75], 1) == (0, 1)
    assert paired_t_test([0.25, 0.5], [0.5, 0.75], 1) == (-np.inf, 0)
    with pytest.raises(ValueError, match="two folds"):
        paired_t_test([0.5], [0.7], 1)


@given(st.integers(0, 30), st.integers(1, 30))
def test_mcnemar_is_the_exact_binomial_test(only_a, only_b):
    a = np.repeat([True, False, True, False], [only_a, only_b, 7, 3])
    b = np.repeat([False, True, True, False], [only_a, only_b, 7, 3])
    assert mcnemar(a, b) == pytest.approx(stats.binomtest(only_a, only_a + only_b).pvalue)
    assert mcnemar(a, a) == 1


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]).tolist() == [1, 1]
