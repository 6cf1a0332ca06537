"""RandomAttributes, alone and at the head of an ensemble's base classifier."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab.ensembles.adaboost import reweight, vote_weight, weighted_error
from classifierlab.symbolic import RandomAttributes, SymbolicKNN, make_table

MEMBER = make_pipeline(RandomAttributes(5), SymbolicKNN())


@settings(max_examples=20, derandomize=True, deadline=None)
@given(n=st.integers(1, 20), seed=st.integers(0, 2**31))
def test_a_seed_draws_the_same_different_columns_whatever_the_rows(credit, n, seed):
    objects, _ = credit
    step = RandomAttributes(n, seed).fit(objects)
    assert len(set(step.selected_)) == n
    assert clone(step).fit(objects[:3]).selected_ == step.selected_
    assert step.transform(objects.iloc[:, ::-1]).equals(objects[step.selected_])


def test_bad_input_is_named(loans):
    with pytest.raises(ValueError, match="n_attributes is 5, but X has only 3"):
        RandomAttributes().fit(loans)
    with pytest.raises(ValueError, match="whole number"):
        RandomAttributes(0.5).fit(loans)
    with pytest.raises(NotFittedError):
        RandomAttributes(2).transform(loans)
    with pytest.raises(ValueError, match=r"does not have: \['age'\]"):
        RandomAttributes(3).fit(loans).transform(loans.drop(columns="age"))
    with pytest.raises(ValueError, match="4 features, but RandomAttributes is expecting 3"):
        RandomAttributes(2).fit(np.eye(3)).transform(np.eye(4))


@pytest.mark.parametrize("ensemble", [cl.AdaBoost, cl.Bagging])
def test_each_member_draws_its_own_columns(credit, ensemble):
    model = ensemble(MEMBER, 4).fit(*credit)
    assert len({tuple(member[0].selected_) for member in model.estimators_}) == 4


def test_the_composition_is_boosting_on_those_columns(credit):
    objects, y = credit[0], credit[1].to_numpy()
    model = cl.AdaBoost(MEMBER, 6, max_redraws=10).fit(objects[:75], y[:75])
    weights, lead = np.full(75, 1 / 75), np.zeros(100)
    for member, sample, alpha in zip(model.estimators_, model.estimators_samples_, model.alphas_):
        seen = objects[member[0].selected_]
        answers = SymbolicKNN().fit(seen.iloc[sample], y[sample]).predict(seen)
        wrong = answers[:75] != y[:75]
        assert alpha == pytest.approx(vote_weight(weighted_error(weights, wrong)))
        weights, lead = reweight(weights, wrong, alpha), lead + np.where(answers, alpha, -alpha)
    assert model.predict(objects).tolist() == (lead > 0).tolist()


def test_a_redraw_replaces_the_columns_too():
    """On `exact` alone a member makes no mistake, so only members that drew `rough` are usable."""
    y = np.arange(40) % 2
    table = make_table({"exact": y, "rough": np.random.default_rng(0).random(40)})
    model = cl.AdaBoost(make_pipeline(RandomAttributes(1), SymbolicKNN()), 5, max_redraws=20).fit(table, y)
    assert model.n_redraws_ > 0
    assert [member[0].selected_ for member in model.estimators_] == [["rough"]] * 5
