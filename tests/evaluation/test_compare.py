import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.dummy import DummyClassifier

import classifierlab as cl
from classifierlab.evaluation import Bootstrap, HoldOut, KFold, holm, paired_t_test

X, y = cl.load("iris")
GUESS = "<i>$guess^$"


@pytest.fixture(scope="module")
def comparison():
    models = {"1-NN": cl.KNN(1), "3-NN": cl.KNN(3), GUESS: DummyClassifier(strategy="uniform")}
    return cl.compare(models, {"iris": (X, y), "vote": cl.load("vote")}, cv=5, repeats=2)


def test_each_model_is_tested_against_the_first(comparison):
    table, results = comparison.table.query("dataset == 'iris'"), comparison.results["iris"]
    assert table.verdict.tolist() == ["reference", "unclear", "worse", "worse"]
    assert table.accuracy[1] == cl.cross_validate(cl.KNN(3), X, y, cv=5, repeats=2).accuracy
    p = [paired_t_test(results[name].scores, results["1-NN"].scores, 1 / 4)[1] for name in table.model[1:]]
    assert table.p_adjusted[1:].tolist() == pytest.approx(holm(p))


def test_the_plain_test_and_its_interval_are_scipys(comparison):
    row = comparison.against("baseline", corrected=False).table.iloc[0]
    results = comparison.results["iris"]
    expected = stats.ttest_rel(results["1-NN"].scores, results["baseline"].scores)
    assert (row.p_value, row.low, row.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )
    assert row.verdict == "better"


def test_the_folds_are_shared_even_by_an_unseeded_splitter():
    results = cl.compare([cl.KNN(1), cl.KNN(3)], X, y, cv=KFold(3, random_state=None)).results["data"]
    assert np.array_equal(results["KNN(n_neighbors=1)"].folds, results["KNN(n_neighbors=3)"].folds)


def test_nothing_beats_the_baseline_on_shuffled_labels():
    for seed in range(3):
        shuffled = np.random.default_rng(seed).permutation(y)
        table = cl.compare([cl.KNN(1), cl.Rocchio()], X, shuffled, reference="baseline").table
        assert "better" not in table.verdict.tolist()


def test_the_table_and_plot_mark_the_verdicts_and_keep_names_as_text(comparison):
    assert comparison.summary().loc["baseline", "iris"] == "33.3% ▼"
    assert GUESS in repr(comparison)
    assert "<i>" not in comparison.against(GUESS)._repr_html_()
    figure = comparison.plot()
    figure.canvas.draw()
    assert figure.get_suptitle() == "Against 1-NN: 0 better, 2 worse, 2 too close to call"
    assert [ax.get_title("left") for ax in figure.axes] == ["iris: baseline 33.3%", "vote: baseline 61.4%"]
    plt.close(figure)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"models": cl.KNN()}, "list or dict"),
        ({"models": [cl.KNN(), cl.KNN()]}, "look the same"),
        ({"models": {"big": cl.KNN(500)}}, "the model 'big'"),
        ({"reference": "tree"}, "'baseline'"),
        ({"cv": HoldOut()}, "two folds"),
        ({"alpha": 5}, "between 0 and 1"),
        ({"X": {"iris": X}, "y": None}, "names to"),
    ],
)
def test_slips_are_explained(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cl.compare(**{"models": [cl.KNN()], "X": X, "y": y} | change)


class Reader:
    """Answers with one column of X, so that a test can lay down who is right on which rows."""

    def __init__(self, column):
        self.column = column

    def fit(self, X, y):
        return self

    def predict(self, X):
        return X[:, self.column]


def compare_answers(right, **options):
    """Compare models A, B, ... of which the j-th is right on row i if `right[i, j]`."""
    labels = np.arange(len(right)) % 2
    answers = np.where(right, labels[:, None], 1 - labels[:, None])
    models = {name: Reader(j) for j, name in enumerate("ABC"[: right.shape[1]])}
    return cl.compare(models, answers, labels, **options)


def test_with_one_huge_group_the_figure_shown_is_the_figure_tested():
    groups = np.repeat(range(20), [2000] + [30] * 19)
    chance = np.where(groups[:, None] == 0, [0.95, 0.7], [0.45, 0.9])
    a, b, _ = compare_answers(
        np.random.default_rng(0).random(chance.shape) < chance, groups=groups
    ).table.iloc
    assert b.accuracy < a.accuracy - 0.05
    assert b.difference == pytest.approx(b.accuracy - a.accuracy)
    assert b.verdict == "unclear"  # A's lead is that of one group, which is one sample


def test_a_lead_in_every_group_is_found_though_their_sizes_differ():
    groups = np.repeat(range(40), np.arange(5, 85, 2))
    right = np.random.default_rng(0).random((len(groups), 2)) < [0.6, 0.75]
    assert compare_answers(right, groups=groups).table.verdict[1] == "better"


@settings(max_examples=15)
@given(st.lists(st.integers(1, 300), min_size=6, max_size=12), st.sampled_from([KFold(3, 2), Bootstrap(5)]))
def test_the_lead_is_the_difference_of_the_accuracies_whatever_the_folds(sizes, cv):
    groups = np.repeat(range(len(sizes) + 1), [*sizes, 3000])
    rng = np.random.default_rng(0)
    right = rng.random((len(groups), 2)) < rng.random((len(sizes) + 1, 2))[groups]
    table = compare_answers(right, groups=groups, cv=cv).table
    assert table.difference.tolist() == pytest.approx(table.accuracy - table.accuracy[0], abs=1e-3)


def test_verdicts_follow_holm_and_intervals_are_corrected():
    # Of 20 rows in each of 5 folds, A has 10 right, and B has 12 to 16. C and the baseline have 10.
    right_of_20 = np.repeat([[10, 12 + fold, 10] for fold in range(5)], 20, axis=0)
    rows = np.arange(100)
    cv = [(rows[rows // 20 != fold], rows[rows // 20 == fold]) for fold in range(5)]
    comparison = compare_answers(rows[:, None] % 20 < right_of_20, cv=cv)
    # The leads have mean 0.2 and variance 0.00625, so the error is sqrt(0.00625 (1/5 + 1/4)) = 0.05303.
    # With 4 degrees of freedom, t = 3.771 has p = 0.01958, and the 95% interval reaches 2.776 errors.
    b = comparison.table.iloc[1]
    assert (b.p_value, b.p_adjusted) == pytest.approx((0.01958, 3 * 0.01958), abs=1e-4)
    assert (b.low, b.high) == pytest.approx((0.2 - 0.14724, 0.2 + 0.14724), abs=1e-4)
    assert b.verdict == "unclear"
    assert comparison.against("A", corrected=False).table.verdict[1] == "better"
    lenient = compare_answers(rows[:, None] % 20 < right_of_20, cv=cv, alpha=0.1).table.iloc[1]
    assert (lenient.verdict, lenient.low) == ("better", pytest.approx(0.2 - 2.132 * 0.05303, abs=1e-4))


def test_folds_that_differ_by_one_row_get_the_textbook_test():
    comparison = cl.compare([cl.KNN(1), cl.Rocchio()], X, y, cv=7, repeats=1, corrected=False)
    a, b, _ = comparison.results["data"].values()
    assert comparison.table.p_value[1] == pytest.approx(stats.ttest_rel(a.scores, b.scores).pvalue)
