"""A table's other spelling gives the same predictions, and memory grows in proportion to the table."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import has_fit_parameter

import classifierlab as cl
from classifierlab import preprocessing as steps
from classifierlab.symbolic import SymbolicKNN

CLASSIFIERS = [
    cl.Perceptron(max_epochs=3, random_state=0),
    cl.Winnow(max_epochs=3, random_state=0),
    cl.Rocchio(),
    cl.KNN(),
    cl.NaiveBayes(),
    cl.ID3(),
    cl.CART(),
    cl.C45(),
    cl.Bagging(n_estimators=3, random_state=0),
    cl.AdaBoost(n_estimators=3, random_state=0),
    SymbolicKNN(),
]
TRANSFORMERS = [
    steps.Imputer(),
    steps.OneHot(),
    steps.OutlierRule(),
    steps.Scaler(),
    steps.IndependenceSelector(),
    steps.SearchSelector(cl.NaiveBayes()),
    steps.SVD(1),
]
MODELS = CLASSIFIERS + [make_pipeline(step, cl.NaiveBayes()) for step in TRANSFORMERS]
NAMES = [type(model).__name__ for model in CLASSIFIERS + TRANSFORMERS]

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
few_tables = settings(max_examples=3, phases=[Phase.generate])  # a smaller seed is no simpler a table
seeds = st.integers(0, 10**6)


@pytest.fixture(params=MODELS, ids=NAMES)
def model(request):
    return clone(request.param)


def table(seed, model=None):
    """Rows whose class depends on every column, so that a column that is misread changes predictions."""
    rng = np.random.default_rng(seed)
    signs = rng.random((5, 60)) < 0.5
    X = pd.DataFrame(
        {
            "windy": pd.Categorical(np.where(signs[0], "TRUE", "FALSE"), ["TRUE", "FALSE"]),
            "grade": np.where(signs[1], "1", rng.choice(["2", "3"], 60)),
            "colour": np.where(signs[2], "Dark red", rng.choice(["Blue", "Green"], 60)),
            "ripe": signs[3],
            "mass": (signs[4] + rng.random(60)).round(6),
        }
    )
    return X.drop(columns="mass") if isinstance(model, cl.ID3) else X, pd.Series(
        np.where(signs.sum(0) > 2, "yes", "no")
    )


def respelled(X, folder):
    """The same rows in other spellings, by name."""
    X.to_csv(folder / "a.csv", index=False)
    X.to_csv(folder / "b.csv", index=False, sep=";", decimal=",")
    X.to_excel(folder / "a.xlsx", index=False)
    return {
        "CSV": cl.read_table(folder / "a.csv"),
        "CSV with semicolons": cl.read_table(folder / "b.csv"),
        "xlsx": cl.read_table(folder / "a.xlsx"),
        "0 and 1": X.assign(windy=(X.windy == "TRUE").astype(int), ripe=X.ripe.astype(int)),
        "floats": X.assign(grade=X.grade.astype(float), ripe=X.ripe.astype(float)),
        "text": X.assign(grade=X.grade + ".0", ripe=X.ripe.astype(str)),
        "letter case": X.assign(colour=X.colour.str.upper(), windy=X.windy.str.lower()),
        "padded": X.assign(colour=" " + X.colour + "  ", grade=" " + X.grade),
        "categorical": X.assign(colour=pd.Categorical(X.colour, ["Green", "Pink", "Dark red", "Blue"])),
        "columns reversed": X.iloc[:, ::-1],
    }


@few_tables
@given(seed=seeds)
def test_new_rows_in_another_spelling(model, tmp_path, seed):
    X, y = table(seed, model)
    expected = model.fit(X, y).predict(X)
    for spelling, other in respelled(X, tmp_path).items():
        assert_array_equal(model.predict(other), expected, spelling)
    order = np.random.default_rng(seed).permutation(len(X))
    assert_array_equal(model.predict(X.iloc[order]), expected[order])


@few_tables
@given(seed=seeds)
def test_training_rows_in_another_spelling(model, seed):
    X, y = table(seed, model)
    expected = clone(model).fit(X, y).predict(X)
    index = np.random.default_rng(seed).permutation(len(X))
    assert_array_equal(model.fit(X.set_axis(index), y.set_axis(index)).predict(X), expected)
    assert_array_equal(model.fit(X.assign(colour=X.colour.str.lower()), y).predict(X), expected)
    with pytest.raises(ValueError, match="different orders"):
        model.fit(X.iloc[index], y)


@pytest.mark.parametrize("model", CLASSIFIERS, ids=NAMES[: len(CLASSIFIERS)], indirect=True)
@few_tables
@given(seed=seeds)
def test_training_on_zeros_and_ones_or_on_booleans(model, seed):
    rng = np.random.default_rng(seed)
    y = rng.random(150) < 0.15
    X = pd.DataFrame(rng.random((150, 8)) < np.where(y, 0.4, 0.05)[:, None]).add_prefix("x")
    expected = clone(model).fit(X, y).predict(X)
    assert_array_equal(model.fit(X.astype(int), y).predict(X.astype(int)), expected)


def test_a_new_category_gets_an_answer_but_another_coding_is_named(model):
    X, y = table(0, model)
    model.fit(X, y)
    assert set(model.predict(X.assign(colour="Pink", grade=4))) <= {"yes", "no"}
    for name, values in {"colour": 1, "ripe": "yes"}.items():
        with pytest.raises(ValueError, match=f"'{name}'"):
            model.predict(X.assign(**{name: values}))


@pytest.mark.parametrize("model", CLASSIFIERS, ids=NAMES[: len(CLASSIFIERS)], indirect=True)
def test_labels_and_weights_in_another_order_or_spelling(model):
    X, y = table(0, model)
    weights = pd.Series(np.arange(len(X)) % 3 + 0.5)
    right = model.fit(X, y).predict(X) == y
    assert_allclose(model.score(X, y.str.upper(), weights), np.average(right, weights=weights))
    assert model.score(X, y.where(y == "yes", "maybe")) == np.mean(right & (y == "yes"))
    with pytest.raises(ValueError, match="X and y .* different orders"):
        model.score(X, y[::-1])
    with pytest.raises(ValueError, match="X and sample_weight .* different orders"):
        model.score(X, y, weights[::-1])
    if has_fit_parameter(model, "sample_weight"):
        with pytest.raises(ValueError, match="X and sample_weight .* different orders"):
            model.fit(X, y, sample_weight=weights[::-1])


def test_c45_on_the_weather_saved_and_read_back(tmp_path):
    X, y = cl.load("weather.nominal")
    X.to_csv(tmp_path / "weather.csv", index=False)
    assert cl.C45().fit(X, y).predict(cl.read_table(tmp_path / "weather.csv")).tolist() == y.tolist()


def peak_bytes(model, n_rows):
    """The most memory that a fit and some predictions take, on text with a value for every ten rows."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({name: rng.integers(n_rows // 10, size=n_rows).astype(str) for name in "ab"})
    X = X if isinstance(model, cl.ID3) else X.assign(mass=rng.random(n_rows))
    y = rng.integers(2, size=n_rows)
    tracemalloc.start()
    try:
        clone(model).fit(X, y).predict(X[:50])
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_one_hot_columns_are_refused_past_their_limit():
    X = pd.DataFrame({"id": np.arange(30_000).astype(str)})
    with pytest.raises(ValueError, match="'id' has 30,000 categories"):
        steps.OneHot().fit_transform(X)


def test_memory_grows_in_proportion(model):
    if isinstance(model, Pipeline) and isinstance(model[0], steps.OneHot):
        pytest.skip("Its result is a DataFrame with a column for each category.")
    peak_bytes(model, 1100)  # loads and compiles
    assert peak_bytes(model, 4400) < 7 * peak_bytes(model, 1100)  # 4 times if in proportion, 16 if squared
