"""What every classifier promises. To hold a new one to it, add it to CLASSIFIERS."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import has_fit_parameter

import classifierlab as cl
from classifierlab.tables.encoding import encode
from classifierlab.tables.labels import encode_labels

CLASSIFIERS = [
    cl.Perceptron(),
    cl.Winnow(),
    cl.Rocchio(),
    cl.KNN(),
]
# Other settings, for scikit-learn's checks alone.
VARIANTS = [cl.Rocchio(gamma=0.25, near_negatives=20), cl.KNN(weights="inverse", metric="precomputed")]
# By the classifier's repr: the checks that it fails, and why.
EXCEPTIONS = {
    "KNN(metric='precomputed', weights='inverse')": {
        "check_estimators_nan_inf": "The check's matrix also has the wrong width, which is reported first."
    },
}

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.fixture(params=CLASSIFIERS, ids=repr)
def model(request):
    return clone(request.param)


@pytest.fixture
def X():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "mass": rng.normal(size=60) + np.resize([-2, 2], 60),
            "length": rng.normal(size=60),
            "colour": [*rng.choice(["red", "green", "blue"], 59), "amber"],
            "size": pd.Categorical(rng.choice(["small", "large"], 60), ["small", "medium", "large"]),
            "ripe": rng.random(60) < 0.5,
        }
    )


@pytest.fixture
def y():
    return pd.Series(np.resize(["no", "yes"], 60))


def scores(model, X):
    """The finest output that the model has."""
    methods = ["decision_function", "predict_proba", "predict"]
    return next(getattr(model, name) for name in methods if hasattr(model, name))(X)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", CLASSIFIERS + VARIANTS, ids=repr)
def test_scikit_learns_checks(estimator):
    results = check_estimator(estimator, on_fail=None)
    failures = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert failures.keys() == EXCEPTIONS.get(repr(estimator), {}).keys(), failures


def test_works_in_a_pipeline_under_grid_search(model, X, y):
    pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
    grid = {"scale__with_std": [True, False], **{f"model__{k}": [v] for k, v in model.get_params().items()}}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X[["mass", "length"]], y)
    assert search.best_score_ > 0.8


def test_survives_pickling(model, X, y):
    model.fit(X, y)
    assert_array_equal(scores(pickle.loads(pickle.dumps(model)), X), scores(model, X))


def test_one_class_only(model, X):
    assert set(model.fit(X, ["only"] * len(X)).predict(X)) == {"only"}


@pytest.mark.parametrize("dtype", ["float", "object", "str", "category"])
def test_an_empty_column_is_harmless_or_named(model, X, y, dtype):
    X["empty"] = pd.Series(np.nan, X.index).astype(dtype)
    try:
        model.fit(X, y)
    except ValueError as error:
        assert "'empty'" in str(error) and "missing" in str(error)
    else:
        assert model.score(X, y) > 0.85


def test_infinity_is_named(model, X, y):
    with pytest.raises(ValueError, match="'length'.*infinity"):
        model.fit(X.assign(length=np.inf), y)
    model.fit(X, y)
    with pytest.raises(ValueError, match="'length'.*infinity"):
        model.predict(X.assign(length=-np.inf))


def test_columns_are_matched_by_name(model, X, y):
    model.fit(X, y)
    assert_allclose(scores(model, X.iloc[:, ::-1]), scores(model, X))
    with pytest.raises(ValueError, match="does not have.*'colour'"):
        model.predict(X.drop(columns="colour"))


def test_a_shuffled_index_changes_nothing(model, X, y):
    index = np.random.default_rng(0).permutation(len(X))
    expected = scores(clone(model).fit(X, y), X)
    assert_allclose(scores(model.fit(X.set_axis(index), y.set_axis(index)), X.set_axis(index)), expected)
    with pytest.raises(ValueError, match="different orders"):
        model.fit(X.iloc[index], y)


@pytest.mark.parametrize(
    "labels",
    [["NA", "None"], [True, False], [7, -1], pd.Categorical(["z", "a"], ["z", "unused", "a"])],
    ids=["text", "Boolean", "whole", "categorical"],
)
def test_labels_come_back_as_they_were_given(model, X, labels):
    y = pd.Series(labels).take(np.arange(len(X)) % 2).set_axis(X.index)
    predicted = model.fit(X, y).predict(X)
    assert model.classes_.tolist() == sorted(labels)
    assert type(predicted.tolist()[0]) is type(y.tolist()[0])
    assert np.mean(predicted == y) > 0.85


def test_zero_and_fractional_weights(model, X, y):
    weights = np.resize([0.5, 1.5, 0], len(X))
    if not has_fit_parameter(model, "sample_weight"):
        with pytest.raises(TypeError, match="sample_weight"):  # never ignored in silence
            model.fit(X, y, sample_weight=weights)
        return
    expected = scores(clone(model).fit(X, y, sample_weight=weights), X)
    flipped = y.where(weights > 0, y.map({"no": "yes", "yes": "no"}))
    assert_allclose(scores(model.fit(X, flipped, sample_weight=weights), X), expected)


def test_na_and_none_are_ordinary_categories(model, y):
    X = pd.DataFrame({"region": y.map({"no": "NA", "yes": "None"})})
    assert model.fit(X, y).score(X, y) == 1


def test_an_unseen_or_missing_category_still_gets_an_answer(model, X, y):
    model.fit(X, y)
    assert model.score(X.assign(colour=np.resize(["pink", None], len(X))), y) > 0.7


def test_a_fit_on_taken_rows_equals_a_fit_on_the_frames_rows(model, X, y):
    rows = np.random.default_rng(0).integers(45, size=50)
    expected = scores(clone(model).fit(X.iloc[rows], y.iloc[rows]), X)
    model.fit(encode(X).take(rows), encode_labels(y).take(rows))
    assert_allclose(scores(model, X), expected)
    assert_allclose(scores(model, encode(X)), expected)


def test_changing_held_out_rows_changes_nothing(model, X, y):
    rows, other_X, other_y = np.arange(40), X.copy(), y.copy()
    other_X.loc[40:, "mass"], other_X.loc[40:, "colour"], other_y[40:] = 1e6, "black", "maybe"
    expected = scores(clone(model).fit(encode(X).take(rows), encode_labels(y).take(rows)), X)
    model.fit(encode(other_X).take(rows), encode_labels(other_y).take(rows))
    assert_array_equal(scores(model, X), expected)


def test_changing_the_array_after_the_fit_changes_nothing(model, X, y):
    numbers = X[["mass", "length"]].to_numpy()
    training = numbers.copy()
    expected = scores(model.fit(training, y), numbers)
    training[:] = 0
    assert_array_equal(scores(model, numbers), expected)


def test_a_missing_number_is_handled_or_named(model, X, y):
    X.loc[3, "length"] = np.nan
    if get_tags(model).input_tags.allow_nan:
        assert model.fit(X, y).score(X, y) > 0.85
    else:
        with pytest.raises(ValueError, match="'length'.*missing"):
            model.fit(X, y)


def test_the_algorithms_import_no_plotting_or_widgets():
    modules = ", ".join({type(model).__module__ for model in CLASSIFIERS})
    command = [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    unwanted = {"matplotlib", "ipywidgets", "anywidget", "IPython"}
    assert not loaded & (unwanted | {"classifierlab.plots", "classifierlab.course"})
