import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from classifierlab import evaluation as ev

answers = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=2, max_size=40)
scored = st.lists(st.tuples(st.booleans(), st.integers(0, 5)), min_size=2, max_size=40)


@given(answers, st.sampled_from([0.5, 1, 2]))
def test_the_matrix_and_its_measures_agree_with_scikit_learn(pairs, beta):
    actual, predicted = np.array(pairs).T
    assume("a" in actual and "a" in predicted and "b" in actual)
    matrix = ev.confusion_matrix(actual, predicted, list("abc"))
    assert np.array_equal(matrix, metrics.confusion_matrix(actual, predicted, labels=list("abc")))
    assert ev.accuracy(matrix) == pytest.approx(np.mean(actual == predicted))
    assert ev.kappa(matrix) == pytest.approx(metrics.cohen_kappa_score(actual, predicted), abs=1e-12)
    rates = ev.rates(matrix, 0)
    f = ev.f_measure(rates["precision"], rates["recall"], alpha=1 / (1 + beta**2))
    expected = metrics.precision_recall_fscore_support(actual == "a", predicted == "a", beta=beta)
    assert [rates["precision"], rates["recall"], f] == pytest.approx([row[1] for row in expected[:3]])
    assert rates["specificity"] == pytest.approx(expected[1][0])
    assert rates["false_positive_rate"] == pytest.approx(1 - expected[1][0])


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [([[74, 64], [30, 132]], 0.3576), ([[0, 50], [50, 0]], -1), ([[90, 0], [10, 0]], 0)],
)
def test_kappa_on_worked_examples(matrix, expected):
    assert ev.kappa(np.array(matrix)) == pytest.approx(expected, abs=5e-5)


def test_a_class_that_is_never_predicted_has_no_precision_and_an_f_of_zero():
    rates = ev.rates(np.array([[90, 0], [10, 0]]), 1)
    assert np.isnan(rates["precision"])
    assert ev.f_measure(rates["precision"], rates["recall"]) == 0


def test_a_label_outside_the_classes_is_refused():
    with pytest.raises(ValueError, match="every label"):
        ev.confusion_matrix(["a", "z"], ["a", "b"], ["a", "b"])


@given(scored)
def test_roc_with_ties_agrees_with_scikit_learn_and_finds_the_cheapest_threshold(pairs):
    positive, scores = np.array(pairs).T
    positive = positive == 1
    assume(0 < positive.sum() < len(pairs))
    expected = metrics.roc_curve(positive, scores, drop_intermediate=False)
    np.testing.assert_allclose(ev.roc_curve(positive, scores), expected)
    assert ev.auc(positive, scores) == pytest.approx(metrics.roc_auc_score(positive, scores))

    def cost(threshold):
        return np.sum(~positive & (scores >= threshold)) + 5 * np.sum(positive & (scores < threshold))

    assert cost(ev.cheapest_threshold(positive, scores, 1, 5)) == min(map(cost, range(7)))


def test_roc_needs_both_classes():
    with pytest.raises(ValueError, match="both"):
        ev.auc(np.array([True, True]), np.array([0.1, 0.2]))


def test_both_answers_cost_the_same_at_the_cost_threshold():
    p = ev.cost_threshold(cost_fp=1, cost_fn=5)
    assert (1 - p) * 1 == pytest.approx(p * 5)


@pytest.mark.parametrize(("right", "n"), [(0, 10), (10, 10), (24, 25), (750, 1000)])
def test_wilson_interval_agrees_with_scipy(right, n):
    expected = stats.binomtest(right, n).proportion_ci(method="wilson")
    assert ev.wilson_interval(right / n, n) == pytest.approx(tuple(expected), abs=1e-4)
