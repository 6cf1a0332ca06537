"""What must hold for both ensembles, whatever their members."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import classifierlab as cl
from classifierlab.tables import encoding
from classifierlab.tables.table import Table

pytestmark = pytest.mark.filterwarnings("ignore:Boosting stopped in round 1")
both = pytest.mark.parametrize("ensemble", [cl.Bagging, cl.AdaBoost])
X, y = make_classification(90, 4, n_redundant=0, flip_y=0.2, random_state=0)


@parametrize_with_checks([cl.Bagging(n_estimators=5), cl.AdaBoost(n_estimators=5)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@both
@pytest.mark.parametrize("name", ["ID3", "CART", "C45", "NaiveBayes", "KNN", "Rocchio", "AdaBoost"])
def test_our_classifiers_learn_from_nominal_columns_with_gaps(ensemble, name):
    votes, party = cl.load("vote")
    member = cl.AdaBoost(n_estimators=2) if name == "AdaBoost" else getattr(cl, name)()
    model = ensemble(member, 3).fit(votes[::2], party[::2])
    assert model.score(votes[1::2], party[1::2]) > 0.85
    assert not hasattr(member, "classes_")


@both
def test_a_pipeline_gets_the_frame_as_it_is(ensemble):
    votes, party = cl.load("vote")
    nominal = make_column_selector(dtype_include="category")
    encoder = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), nominal))
    model = ensemble(make_pipeline(encoder, DecisionTreeClassifier(max_depth=1)), 3).fit(votes, party)
    assert any(name.endswith("_nan") for name in model.estimators_[0][0].get_feature_names_out())
    assert model.score(votes, party) > 0.9


@both
def test_object_cells_reach_the_member_untouched(ensemble):
    boxes = pd.DataFrame({"box": [pd.Interval(x, x + 1) for x in X[:, 0]], "set": [frozenset("ab")] * 90})
    unbox = FunctionTransformer(lambda part: [[box.left, len(s)] for box, s in zip(part.box, part["set"])])
    plain = np.column_stack([X[:, 0], np.full(90, 2)])
    assert_allclose(
        ensemble(make_pipeline(unbox, KNeighborsClassifier()), 3).fit(boxes, y).predict_proba(boxes),
        ensemble(KNeighborsClassifier(), 3).fit(plain, y).predict_proba(plain),
    )


@both
def test_texts_and_sparse_matrices(ensemble):
    texts, labels = ["win cash", "see you", "cash now", "you there"] * 5, ["spam", "ham"] * 10
    model = ensemble(make_pipeline(CountVectorizer(), MultinomialNB()), 3).fit(texts, labels)
    assert model.predict(["cash", "you"]).tolist() == ["spam", "ham"]
    model = ensemble(cl.Rocchio(), 3)
    dense = model.fit(X, y).predict_proba(X)
    assert_allclose(model.fit(sparse.csr_array(X), y).predict_proba(sparse.csr_array(X)), dense)


@both
def test_precomputed_distances_give_the_same_answers(ensemble):
    on_distances = ensemble(KNeighborsClassifier(3, metric="precomputed"), 4)
    assert_allclose(
        cross_val_predict(on_distances, cdist(X, X), y, cv=2, method="predict_proba"),
        cross_val_predict(ensemble(KNeighborsClassifier(3), 4), X, y, cv=2, method="predict_proba"),
    )
    with pytest.raises(ValueError, match="one distance to each training row"):
        on_distances.fit(cdist(X, X), y).predict(X)


@both
def test_a_stage_equals_a_smaller_ensemble(ensemble):
    stages = list(ensemble(cl.CART(max_depth=2), 6).fit(X, y).staged_predict_proba(X))
    assert len(stages) == 6
    for size in (1, 3, 6):
        assert_allclose(stages[size - 1], ensemble(cl.CART(max_depth=2), size).fit(X, y).predict_proba(X))


@both
def test_predict_names_the_largest_share_among_many_classes_and_rows(ensemble):
    rng = np.random.default_rng(0)
    labels = pd.Categorical(np.arange(600) // 2, rng.permutation(300))
    model = ensemble(cl.KNN(1), 4).fit(rng.random((600, 2)), labels)
    queries = rng.random((5000, 2))
    shares = pd.DataFrame(model.predict_proba(queries), columns=model.classes_)
    assert_array_equal(model.predict(queries), shares[labels.categories].idxmax(axis=1))


@both
def test_the_data_is_encoded_and_sorted_once(ensemble, monkeypatch):
    encodings, sorts = [], []
    encode, order = encoding._encode_array, Table.order.func
    monkeypatch.setattr(encoding, "_encode_array", lambda X: encodings.append(X) or encode(X))
    monkeypatch.setattr(Table.order, "func", lambda table: sorts.append(not table.taken_from) or order(table))
    ensemble(n_estimators=6).fit(X, y).predict(X)
    assert (len(encodings), sum(sorts)) == (2, 1)


@both
@pytest.mark.parametrize("member", [cl.CART(max_depth=1), DecisionTreeClassifier(max_depth=1)])
@pytest.mark.parametrize("labels", [y == 1, np.array(["NA", "None"])[y], pd.Categorical(y, [1, 0, 7])])
def test_labels_of_any_kind_and_a_shuffled_index(ensemble, member, labels):
    frame = pd.DataFrame(X, index=np.random.default_rng(0).permutation(90))
    model = ensemble(member, 3).fit(frame, pd.Series(labels, index=frame.index))
    assert_array_equal(model.predict(frame), model.classes_[ensemble(member, 3).fit(X, y).predict(X)])


@both
def test_columns_are_matched_by_name(ensemble):
    frame = pd.DataFrame(X, columns=list("abcd")).assign(empty=np.nan)
    model = ensemble(n_estimators=3).fit(frame, y)
    assert_array_equal(model.predict(frame.iloc[:, ::-1]), model.predict(frame))
    with pytest.raises(ValueError, match="does not have: \\['b'\\]"):
        model.predict(frame.drop(columns="b"))
    with pytest.raises(ValueError, match="'c' holds infinity"):
        model.fit(frame.assign(c=np.inf), y)


@both
def test_one_class(ensemble):
    assert ensemble().fit(X, ["a"] * 90).predict_proba(X[:1]).tolist() == [[1]]


@both
def test_the_members_parameters_can_be_searched(ensemble):
    xor = (X[:, 0] > 0) ^ (X[:, 1] > 0)
    search = GridSearchCV(ensemble(cl.CART(), 5), {"estimator__max_depth": [1, 4]}, cv=2).fit(X[:, :2], xor)
    assert search.best_params_ == {"estimator__max_depth": 4}


@both
def test_a_member_that_is_no_classifier_is_refused(ensemble):
    with pytest.raises(TypeError, match="with brackets"):
        ensemble(cl.CART).fit(X, y)
    with pytest.raises(ValueError, match="must be a classifier"):
        ensemble(LinearRegression(), 2).fit(X, y).predict(X)
