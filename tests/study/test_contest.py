import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab.study import Entrant, choose_models, run_contest, screen
from classifierlab.study.models import CommonCategories
from classifierlab.study.report import conditions, confusion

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
