"""Cross-validated accuracy against Weka's, and against Andruszkiewicz's tables."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import classifierlab as cl
from classifierlab.evaluation import Blocks
from classifierlab.preprocessing.imputing import Imputer
from classifierlab.tables.encoding import encode
from classifierlab.tables.labels import encode_labels
from reference import REFERENCE, needs_reference

WEKA = REFERENCE / "weka"
pytestmark = [needs_reference, pytest.mark.filterwarnings("ignore:Boosting stopped in round 1")]


def read(name):
    table = cl.read_table(WEKA / f"{name}.arff")
    return table.iloc[:, :-1], table.iloc[:, -1]


def points_from_weka(model, name, column):
    """Our accuracy on Weka's own folds less Weka's, in percentage points."""
    fold = pd.read_csv(WEKA / f"{name}.folds.csv").fold
    splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(10)]
    theirs = pd.read_csv(WEKA / "summary.csv", index_col="dataset").loc[name, column]
    return 100 * cl.cross_validate(model, *read(name), cv=splits).accuracy - theirs


@pytest.mark.parametrize("name", ["vote", "kr-vs-kp", "soybean", "breast-cancer", "credit-g", "diabetes"])
def test_naive_bayes_is_near_weka(name):
    """Weka also smooths the priors and rounds numbers, so a few rows differ."""
    assert abs(points_from_weka(cl.NaiveBayes(), name, "cv_naivebayes")) < 1


class WithoutPerfectMember(cl.AdaBoost):
    """Weka drops a perfect member after round 1, where we keep it."""

    def fit(self, X, y):
        super().fit(X, y)
        if self.errors_[-1] == 0 and len(self.errors_) > 1:
            self.alphas_[-1] = 0
        return self


@pytest.mark.parametrize("name", ["labor", "iris", "glass", "audiology"])
def test_boosted_c45_equals_weka(name):
    model = WithoutPerfectMember(cl.C45(), 10, algorithm="M1")
    assert abs(points_from_weka(model, name, "cv_adaboostm1_j48")) < 0.001


@pytest.mark.parametrize("name", ["vote", "iris", "audiology"])
def test_bagged_c45_is_near_weka(name):
    """The samples differ, since Weka draws them with Java's random numbers."""
    assert abs(points_from_weka(cl.Bagging(cl.C45(), 10, voting="soft"), name, "cv_bagging_j48")) < 2.5


@cache
def paper_folds(name):
    """Ten blocks, filled in from the training part, and encoded once for all the seeds."""
    X, y = read(name)
    folds = []
    for train, test in Blocks(10).split(X, y):
        filled = encode(Imputer().fit(X.iloc[train]).transform(X))
        folds.append(
            (filled.take(train), encode_labels(y.iloc[train]), filled.take(test), y.iloc[test].to_numpy())
        )
    return folds


def paper_accuracies(name, method, seed):
    """With 1, 3 and 5 of the paper's trees. Boosting that has stopped keeps its last answers."""
    tree = cl.CART(reuse_attributes=False)
    if method == "bagging":
        model = cl.Bagging(tree, 5, random_state=seed)
    else:
        model = cl.AdaBoost(tree, 5, resample=True, algorithm="M1", random_state=seed)
    scores = []
    for X, y, new_X, new_y in paper_folds(name):
        stages = list(model.fit(X, y).staged_predict(new_X))
        scores.append([np.mean(stages[:size][-1] == new_y) for size in (1, 3, 5)])
    return np.mean(scores, axis=0)


@pytest.mark.parametrize("method", ["bagging", "adaboost"])
@pytest.mark.parametrize("name", ["credit-g", "kr-vs-kp", "segment", "audiology"])
def test_the_papers_ensembles_replicate(name, method):
    cells = cl.load_table("andruszkiewicz-tables").query(
        "dataset == @name and method == @method and folds == 10 and max_depth == 'unlimited'"
    )
    tolerance = 0.05 if name == "audiology" else 0.04 if (name, method) == ("segment", "adaboost") else 0.02
    ours = np.mean([paper_accuracies(name, method, seed) for seed in range(10)], axis=0)
    assert ours == pytest.approx(cells.sort_values("n_classifiers").accuracy.to_numpy(), abs=tolerance)


@pytest.mark.parametrize("method", ["bagging", "adaboost"])
def test_sick_reaches_98_per_cent(method):
    assert paper_accuracies("sick", method, seed=0)[-1] > 0.98
