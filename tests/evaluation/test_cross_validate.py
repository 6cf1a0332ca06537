import warnings

import joblib
import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn import calibration, ensemble, metrics, multiclass, semi_supervised
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import ExtraTreeClassifier

import classifierlab as cl
from classifierlab.evaluation import Bootstrap, KFold, duplicate_groups, wilson_interval
from classifierlab.preprocessing import Imputer, OneHot, Scaler

X, y = cl.load("iris")


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("iris", GaussianNB()),
        ("vote", cl.KNN()),
        ("penguins", make_pipeline(Imputer(), Scaler(), cl.KNN())),
        ("penguins", make_pipeline(Imputer(), OneHot(), GaussianNB())),
    ],
)
def test_it_agrees_with_scikit_learn_on_the_same_folds(name, model):
    X, y = cl.load(name)
    X = X.sample(frac=1, random_state=0)
    y, cv = y.loc[X.index], StratifiedKFold(3)
    result = cl.cross_validate(model, X, y, cv=cv)
    expected = cross_val_predict(model, X, y, cv=cv)
    assert result.predictions.tolist() == expected.tolist()
    assert result.scores == pytest.approx(cross_val_score(model, X, y, cv=cv))
    assert result.accuracy == pytest.approx(metrics.accuracy_score(y, expected))
    assert result.kappa == pytest.approx(metrics.cohen_kappa_score(y, expected))
    assert result.baseline == pytest.approx(y.value_counts(normalize=True).max())
    assert np.array_equal(result.confusion, metrics.confusion_matrix(y, expected))
    assert result.by_class.f1.tolist() == pytest.approx(metrics.f1_score(y, expected, average=None))
    chances = cross_val_predict(model, X, y, cv=cv, method="predict_proba")
    np.testing.assert_allclose(result.probabilities, chances)
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize("model", [cl.KNN(1), ExtraTreeClassifier()])
def test_a_class_absent_from_training_shifts_no_probability(model):
    result = cl.cross_validate(model, [[0], [5], [5], [5], [9], [9], [9]], list("abbbccc"), cv=3)
    assert result.probabilities[0, 0] == 0
    assert result.probabilities[1:].tolist() == [[0, 1, 0]] * 3 + [[0, 0, 1]] * 3


def test_distances_are_cut_on_both_axes_also_in_a_pipeline():
    points = np.random.default_rng(0).normal(size=(150, 3))
    expected = cl.cross_validate(cl.KNN(), points, y).predictions
    for model in cl.KNN(metric="precomputed"), make_pipeline(cl.KNN(metric="precomputed")):
        assert np.array_equal(cl.cross_validate(model, cdist(points, points), y).predictions, expected)
        with pytest.raises(ValueError, match="square"):
            cl.cross_validate(model, points, y)


def test_a_sparse_matrix_and_a_list_do_as_well_as_a_frame():
    model = cl.Rocchio()
    for data in sparse.coo_array(X.to_numpy()), X.to_numpy().tolist():
        assert cl.cross_validate(model, data, list(y)).accuracy == cl.cross_validate(model, X, y).accuracy


def test_a_readers_own_class_needs_only_fit_and_predict():
    class FirstLabel:
        def fit(self, X, y):
            self.label = list(y)[0]

        def predict(self, X):
            return [self.label] * len(X)

    result = cl.cross_validate(FirstLabel(), X, y)
    assert (result.accuracy, result.probabilities) == (pytest.approx(1 / 3), None)


def test_repeats_do_not_narrow_the_interval():
    once, thrice = (cl.cross_validate(cl.Rocchio(), X, y, repeats=r) for r in (1, 3))
    assert thrice.rows.tolist() == np.repeat(range(150), 3).tolist()
    assert (len(thrice.scores), thrice.test_to_train) == (30, pytest.approx(1 / 9))
    assert np.ptp(thrice.interval) == pytest.approx(np.ptp(once.interval), abs=0.01)
    assert cl.cross_validate(cl.Rocchio(), X, y, Bootstrap(20)).test_to_train == pytest.approx(0.58, abs=0.03)


def test_groups_stop_copies_from_leaking():
    rng = np.random.default_rng(0)
    noise, coins = np.tile(rng.normal(size=(200, 3)), (3, 1)), np.tile(rng.integers(2, size=200), 3)
    assert cl.cross_validate(cl.KNN(1), noise, coins).accuracy > 0.95
    assert cl.cross_validate(cl.KNN(1), noise, coins, groups=duplicate_groups(noise)).accuracy < 0.6


@pytest.mark.parametrize("backend", ["sequential", "threading", "loky"])
def test_every_backend_gives_the_same_answers_and_one_warning(backend):
    noise = np.random.default_rng(0).normal(size=(150, 3))
    for model, n_warnings in (ExtraTreeClassifier(), 0), (cl.Perceptron(3), 1):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            expected = cl.cross_validate(model, noise, y)
            with joblib.parallel_config(backend):
                result = cl.cross_validate(model, noise, y, n_jobs=2)
        assert np.array_equal(result.predictions, expected.predictions)
        assert [(w.category, w.filename) for w in caught] == [(ConvergenceWarning, __file__)] * 2 * n_warnings


def test_the_summary_shows_labels_as_text():
    result = cl.cross_validate(cl.KNN(1), [[0], [0], [0], [9], [9]], ["<b>&"] * 3 + ["no"] * 2, cv=2)
    assert "Baseline   60.0%  (always answering <b>&)" in repr(result)
    assert "<b>" not in result._repr_html_()
    assert result._repr_html_().count("&lt;b&gt;&amp;") == 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": cl.KNN}, "brackets"),
        ({"model": LinearRegression(), "y": y.cat.codes}, "Is it a classifier"),
        ({"model": GaussianNB(), "X": X.assign(colour="red")}, "OneHot"),
        ({"y": y[:100]}, "150 rows, but y has 100"),
        ({"y": y[::-1]}, "different orders"),
        ({"y": X.iloc[:, 0]}, "continuous"),
        ({"cv": "ten"}, "cv must be"),
        ({"cv": 0.3}, "whole number"),
        ({"cv": []}, "no .train, test. pairs"),
        ({"cv": [([0, 1], [150])]}, "from 0 to 149"),
        ({"cv": [([0, 1, 2], [2, 3])]}, "leak"),
        ({"cv": [([0, 1], [2, 3])], "groups": np.arange(150) % 2}, "leak"),
        ({"cv": KFold(), "repeats": 2}, "own repeats"),
        ({"model": make_pipeline(Scaler())}, "must be a classifier"),
        ({"groups": pd.Series(range(150))[::-1]}, "groups.loc"),
        ({"groups": pd.Series(range(150))[::-1], "cv": StratifiedKFold()}, "groups.loc"),
        ({"groups": pd.Series(range(150))[::-1], "X": X.to_numpy()}, "groups.loc"),
        ({"groups": "id"}, "one entry for each"),
        ({"groups": pd.Series([None] * 150)}, "150 missing"),
    ],
)
def test_slips_are_explained(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        cl.cross_validate(**{"model": cl.KNN(), "X": X, "y": y} | change)


def test_the_progress_bar_shows_in_a_notebook_and_leaves_nothing_to_compare():
    loop = "for _ in progress.progress_bar(range(2), show={}): time.sleep(0.15)"
    setup = "import time; from classifierlab.evaluation import progress\n"
    sources = [
        setup + loop.format(True),
        "progress.PATIENCE = 0.01\n" + loop.format(False),
        loop.format(True),
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    seen = []

    class Watcher(NotebookClient):
        def process_message(self, msg, cell, cell_index):
            seen.append((msg["msg_type"], msg["content"].get("data")))
            return super().process_message(msg, cell, cell_index)

    Watcher(notebook).execute()
    assert [[output.get("data") for output in cell.outputs] for cell in notebook.cells] == [[], [], [{}]]
    assert {kind for kind, data in seen if data} == {"update_display_data"}
    assert "1/2" in str(seen)


PAIR = [("bayes", GaussianNB()), ("rocchio", cl.Rocchio())]
STACK = ensemble.StackingClassifier(PAIR, cv=2)


@pytest.mark.filterwarnings("ignore:y contains no unlabeled")
@pytest.mark.parametrize(
    "model",
    [
        STACK,
        make_pipeline(Scaler(), STACK),
        GridSearchCV(STACK, {"passthrough": [False]}, cv=2),
        ensemble.VotingClassifier(PAIR),
        ensemble.BaggingClassifier(cl.Rocchio(), 2, random_state=0),
        calibration.CalibratedClassifierCV(cl.Rocchio(), cv=2),
        multiclass.OneVsRestClassifier(cl.Rocchio()),
        multiclass.OutputCodeClassifier(GaussianNB(), random_state=0),
        semi_supervised.SelfTrainingClassifier(GaussianNB()),
    ],
    ids=lambda model: type(model).__name__,
)
def test_scikit_learns_meta_estimators_run(model):
    expected = np.empty(len(y), dtype=object)
    for train, test in KFold(2).split(X, y):
        expected[test] = clone(model).fit(X.iloc[train], y.iloc[train]).predict(X.iloc[test])
    assert cl.cross_validate(model, X, y, cv=2).predictions.tolist() == expected.tolist()


def test_the_interval_counts_groups_and_not_their_rows():
    result = cl.cross_validate(cl.Rocchio(), X, y, cv=3, groups=np.arange(150) % 15)
    assert result.interval == wilson_interval(result.accuracy, 15)


def test_a_model_keeps_its_own_seed():
    model, cv = DummyClassifier(strategy="uniform", random_state=7), KFold(3)
    expected = cross_val_predict(model, X, y, cv=cv)
    assert cl.cross_validate(model, X, y, cv=cv).predictions.tolist() == expected.tolist()
