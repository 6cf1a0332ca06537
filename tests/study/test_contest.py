import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.evaluation import CrossValidation
from classifierlab.study import Contest, Data, Entrant, choose_models, run_contest, screen
from classifierlab.study.models import CommonCategories
from classifierlab.study.report import conditions, confusion
from classifierlab.study.verdicts import sign_flip_test
from study_tables import employees, visits

WINE = load_wine(as_frame=True).frame


def only(data, *names):
    return {name: choose_models(data)[name] for name in names}


def test_scaling_happens_inside_the_folds_as_in_scikit_learn():
    data = screen(WINE, "target")
    contest = run_contest(data, only(data, "Rocchio"))
    peer = make_pipeline(StandardScaler(), NearestCentroid())
    theirs = cross_val_score(peer, data.X.to_numpy(), data.y.to_numpy(), cv=contest.splits)
    assert contest.results["Rocchio"].scores == pytest.approx(theirs)
    assert contest.scores.against_baseline["Rocchio"] == "better"


@pytest.mark.parametrize("seed", range(12))
def test_nothing_beats_the_baseline_on_shuffled_labels_with_copies_and_rare_classes(seed):
    rng, size = np.random.default_rng(seed), [24, 60, 150][seed % 3]
    labels = rng.permutation([*np.resize(["a", "b"], size - 3), "rare", "rare", "lone"])
    table = WINE.iloc[:, :4].sample(size, random_state=seed).assign(target=labels)
    data = screen(table.iloc[rng.integers(size, size=3 * size)] if seed % 4 else table, "target")
    entrants = only(data, "Naive Bayes", "CART") | {"1-NN": Entrant(cl.KNN(1))}
    contest = run_contest(data, entrants, seed=seed)
    assert "better" not in set(contest.scores.against_baseline)
    assert contest.finding.startswith("No model") and not data.alarms


def test_those_copies_would_have_fooled_it():
    table = WINE.iloc[:, :4].assign(target=np.random.default_rng(0).permutation(WINE.target))
    data = screen(pd.concat([table] * 3), "target", split_copies=True)
    assert run_contest(data, only(data, "CART")).scores.against_baseline["CART"] == "better"


def test_a_slow_model_learns_from_a_sample_and_is_tested_on_every_row():
    sizes = []

    class Spy(cl.NaiveBayes):
        def fit(self, X, y):
            sizes.append(len(X))
            return super().fit(X, y)

    contest = run_contest(screen(WINE, "target"), {"spy": Entrant(Spy(), most_rows=50)})
    assert set(sizes) == {50}
    assert confusion(contest).to_numpy().sum() == len(WINE)
    assert "random sample" in contest.notes[0] and "spy 50" in contest.notes[0]


def test_a_model_that_cannot_run_is_named_and_the_rest_go_on():
    entrants = {"too many": Entrant(cl.KNN(500)), "bayes": Entrant(cl.NaiveBayes())}
    contest = run_contest(screen(WINE, "target"), entrants)
    assert list(contest.scores.index) == ["bayes", "baseline"]
    assert contest.notes[0].startswith("too many does not suit")


def test_the_commonest_categories_are_those_of_the_training_rows():
    training = pd.DataFrame({"town": [f"t{i}" for i in range(50)] * 2 + ["rare"]})
    merged = CommonCategories().fit(training).transform(pd.DataFrame({"town": ["t7", "rare", "new", None]}))
    assert merged.town.fillna("gap").tolist() == ["t7", "(other)", "(other)", "gap"]


def test_a_rule_keeps_only_the_tightest_test_on_each_side():
    tree = cl.CART().fit(pd.DataFrame({"x": range(6)}), list("aaabcd"))
    rules = {leaf.label: conditions(leaf) for leaf in tree.walk() if not leaf.children}
    assert (rules["c"], rules["d"]) == (["x > 3.5", "x <= 4.5"], ["x > 4.5"])


def test_a_matrix_of_many_classes_merges_the_small_ones():
    data = screen(cl.load_table("audiology").iloc[:, -16:], "class")
    matrix = confusion(run_contest(data, only(data, "Naive Bayes")))
    assert matrix.shape == (12, 12) and matrix.to_numpy().sum() == 226
    assert matrix.iloc[0].sum() == data.y.value_counts().max()


@pytest.mark.parametrize("drop", [[], ["patient_id"]])
def test_a_random_label_for_each_patient_cannot_be_learned(drop):
    data = screen(visits(20, "patient_id"), "y", drop=drop)
    contest = run_contest(data, only(data, "kNN", "CART"))
    assert contest.finding.startswith("No model") and contest.scores.accuracy.max() < 0.8


@pytest.mark.parametrize("with_ids", [False, True])
def test_a_real_gain_on_few_possible_rows_is_found(with_ids):
    table = employees()
    data = screen(table.assign(employee=table.index) if with_ids else table, "y")
    contest = run_contest(data, only(data, "Naive Bayes"))
    assert contest.scores.against_baseline["Naive Bayes"] == "better"
    assert contest.scores.accuracy["Naive Bayes"] == pytest.approx(0.82, abs=0.02)


def test_few_groups_get_a_fold_each_and_no_mark_however_many_rows_they_have():
    table = visits(6, "speaker")
    data = screen(table.assign(m0=table.m0 + 50 * (table.y == "ill")), "y")
    contest = run_contest(data, only(data, "CART"))
    assert len(contest.splits) == 6 and confusion(contest).to_numpy().sum() == len(table)
    assert contest.results["CART"].test_to_train == pytest.approx(1 / 5)
    assert contest.results["CART"].accuracy > 0.8 and contest.finding.startswith("No model")
    assert "The evidence is 6 groups" in repr(contest)


def staged(groups=None, **leads):
    """10 folds of 100 rows, in which the baseline is right in 50, and each model in `lead` more."""
    rows = np.arange(1000)
    folds, place = rows // 100, rows % 100
    actual = (place >= 50).astype(int)
    results = {}
    for name, lead in (leads | {"baseline": [0] * 10}).items():
        predicted = np.where(place < 50 + np.array(lead)[folds], actual, 1 - actual)
        results[name] = CrossValidation(
            np.array(["a", "b"]), rows, folds, actual, predicted, None, 1 / 9, 1000
        )
    data = Data(pd.DataFrame(), pd.Series(actual), rows if groups is None else groups, {}, {}, [])
    return Contest(data, {}, [], results)


def test_a_gain_that_is_clear_alone_may_be_luck_as_one_of_many():
    gain = [6, 14] * 3 + [2, 18] * 2
    p = 2 * stats.t.sf(np.mean(gain) / np.sqrt(np.var(gain, ddof=1) * (1 / 10 + 1 / 9)), df=9)
    assert p < 0.01 < 3 * p
    assert staged(ours=gain).scores.against_baseline["ours"] == "better"
    among_three = staged(ours=gain, second=[1, -1] * 5, third=[2, -2] * 5).scores.loc["ours"]
    assert (among_three.against_baseline, among_three.p_adjusted) == ("unclear", pytest.approx(3 * p))


@pytest.mark.parametrize(("sign", "mark"), [(1, "better"), (-1, "worse")])
def test_a_mark_counts_groups_and_not_rows(sign, mark):
    lead, rows = sign * np.array([20, 22] * 5), np.arange(1000)
    assert staged(groups=rows // 100, ours=lead).scores.against_baseline["ours"] == mark
    assert staged(groups=rows // 200, ours=lead).scores.against_baseline["ours"] == "unclear"


def test_the_finding_names_the_model_that_won_and_not_the_most_accurate():
    contest = staged(Perceptron=[50, -15] * 5, AdaBoost=[9, 11] * 5)
    assert contest.best == "Perceptron"
    assert contest.finding == "1 of 2 models clearly beats the baseline of 50.0%: AdaBoost, with 60.0%."


@settings(max_examples=25, deadline=None)
@given(st.lists(st.integers(-9, 9), min_size=2, max_size=9))
def test_the_sign_flip_test_agrees_with_scipy(leads):
    peer = stats.permutation_test((leads,), np.sum, permutation_type="samples")
    assert sign_flip_test(np.array(leads)) == pytest.approx(peer.pvalue)


def test_on_single_rows_the_sign_flip_test_is_mcnemars():
    assert sign_flip_test(np.repeat([1, -1, 0], [300, 250, 40])) == pytest.approx(
        stats.binomtest(300, 550).pvalue
    )


def test_the_result_ends_with_a_reminder_of_a_leaking_column():
    data = screen(WINE.assign(shelf=WINE.target * 100 + WINE.ash), "target")
    assert "leakage: 'shelf'" in repr(run_contest(data, only(data, "CART"))).splitlines()[-1]
