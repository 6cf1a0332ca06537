import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats
from sklearn.dummy import DummyClassifier

import classifierlab as cl
from classifierlab.evaluation import HoldOut, KFold, holm, paired_t_test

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
