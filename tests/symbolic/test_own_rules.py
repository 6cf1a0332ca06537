"""The rules that come with a table, as from a SODAS file, count wherever its objects go."""

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

import classifierlab as cl
from classifierlab import symbolic
from classifierlab.symbolic import Rule, SymbolicKNN, dissimilarity, make_table, potential, potential_weights

RULES = [Rule({"guarantor": "no"}, {"amount": (0, 3), "term": (0, 9)})]


@pytest.fixture
def ruled():
    columns = {"guarantor": [{"yes", "no"}, {"yes"}] * 6, "amount": [(2, 6 + i) for i in range(12)]}
    table = make_table(columns | {"term": [(0, 1)] * 12})
    table.attrs["rules"] = RULES
    return table


def test_they_count_unless_others_are_passed(ruled):
    assert potential(ruled)[:2].tolist() == [5, 5]
    assert potential(ruled, rules=[])[:2].tolist() == [8, 5]
    assert potential(ruled, [Rule({"guarantor": "yes"}, {"amount": (0, 4)})])[:2].tolist() == [6, 2]
    assert symbolic.log_potential(ruled)[0] == pytest.approx(np.log(5))
    assert potential_weights(ruled[:2]).tolist() == pytest.approx([0.5, 0.5])
    assert dissimilarity(ruled, measure="potential")[0, 1] == pytest.approx(6 - (5 + 5) / 2)
    assert dissimilarity(ruled, measure="potential", rules=[])[0, 1] == pytest.approx(10 - (8 + 5) / 2)
    assert dissimilarity(ruled)[0, 1] == dissimilarity(ruled, rules=[])[0, 1]


def test_they_go_with_rows_joins_and_groups(ruled):
    for taken in (ruled.take([0, 0]), ruled[ruled.index < 1], make_table(ruled), pd.concat([ruled, ruled])):
        assert potential(taken).iloc[0] == potential(taken.iloc[0]) == 5
    assert potential(symbolic.join(ruled.iloc[0], ruled.iloc[1])) == 6
    assert potential(symbolic.group(ruled, np.arange(12) // 2))[0] == 6


def test_a_choice_of_variables_keeps_what_the_rules_say_about_them(ruled, tmp_path):
    assert potential(ruled[["guarantor", "amount"]])[0] == 5
    assert potential(ruled[["amount", "term"]])[0] == 4
    symbolic.write_table(ruled[["guarantor", "amount"]], tmp_path / "part.csv")
    assert potential(symbolic.read_table(tmp_path / "part.csv"))[0] == 5


def test_a_missing_cell_in_a_rule_may_be_anywhere_in_its_domain(ruled):
    table = ruled[:3].copy()
    table.loc[2, "amount"] = np.nan  # of the median size, 4.5, and a fifth of [2, 7] is allowed for "no"
    assert potential_weights(table) == pytest.approx(np.array([5, 5, 4.5 * 1.2]) / 15.4)
    assert potential(table).tolist() == pytest.approx([5, 5, np.nan], nan_ok=True)
    assert potential_weights(ruled[:2].assign(amount=None)) == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("measure", ["potential_join", "precomputed"])
def test_they_reach_the_weights_in_every_fold(ruled, measure):
    ignored = []

    def watched(training):
        weights = potential_weights(training)
        ignored.append(not np.array_equal(weights, potential_weights(training, rules=RULES)))
        return weights

    model = cl.AdaBoost(SymbolicKNN(measure=measure), 2, initial_weights=watched)
    model = make_pipeline(symbolic.SymbolicDistances(), model) if measure == "precomputed" else model
    cl.cross_validate(model, ruled, [0, 0, 1, 1] * 3, cv=3)
    assert ignored == [False] * 3


@pytest.mark.parametrize("ensemble", [cl.Bagging, cl.AdaBoost])
def test_they_reach_the_members_of_an_ensemble(ruled, ensemble):
    def distances(rules):
        model = ensemble(SymbolicKNN(measure="potential", rules=rules), 1).fit(ruled, [0, 0, 1, 1] * 3)
        return model.estimators_[0].kneighbors(ruled)[0].tolist()

    assert distances(None) == distances(RULES) != distances([])
