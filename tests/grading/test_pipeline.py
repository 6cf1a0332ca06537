"""The assignment on hives: honest forecasts earn every point, and careless or dishonest ones do not."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from classifierlab.course.grading.assignment import read_assignment
from classifierlab.course.grading.checks import PublicChecker
from classifierlab.course.grading.marking import Marker
from classifierlab.course.grading.process import Limits
from classifierlab.material import material
from classroom import HAS_SANDBOX

FOLDER = material("exercises/graded/pipeline")
FORECAST = """
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

def forecast(old, new):
    old, new = clean(old), clean(new)
    X, X_new = (pd.get_dummies(table[new.columns].drop(columns={drop})) for table in (old, new))
    y, hives = old["died"], old["hive"]
    model = make_pipeline(SimpleImputer(), StandardScaler(), {model}).fit(X, y)
    return model.predict(X_new), {estimate}
"""
WITH_THE_LIBRARY = """
import classifierlab as cl
from classifierlab.preprocessing import Imputer, Scaler
from sklearn.pipeline import make_pipeline

def forecast(old, new):
    old, new = clean(old), clean(new)
    names = ["site", "altitude", "weight", "mites", "frames"]
    model = {model}
    tested = cl.cross_validate(model, old[names], old["died"], cv=5, groups=old["hive"], n_jobs=-1)
    return model.fit(old[names], old["died"]).predict(new[names]), tested.accuracy
"""
BY_HIVE = "cross_val_score(model, X, y, groups=hives, cv=GroupKFold(5, shuffle=True, random_state=1)).mean()"
BY_ROW = "cross_val_score(model, X, y, cv=KFold(5, shuffle=True, random_state=0)).mean()"
FOREST, NEIGHBOURS = "RandomForestClassifier(20, random_state=0)", "KNeighborsClassifier(5)"


def work(model, estimate=BY_HIVE, drop=("hive", "day", "syrup")):
    return FORECAST.format(model=model, estimate=estimate, drop=list(drop))


HONEST = {
    "naive Bayes": work("GaussianNB()"),
    "logistic, with useless columns": work("LogisticRegression()", drop=["syrup"]),
    "5-NN": work(NEIGHBOURS),
    "25-NN": work("KNeighborsClassifier(25)"),
    "small tree": work("DecisionTreeClassifier(max_depth=4, random_state=2)"),
    "forest": work(FOREST),
}
FAULTY = {  # the code, its points, and words of its advice
    "leak, linear": (work("LogisticRegression()", drop=["hive"]), 0, "target leakage"),
    "leak, tree": (work("DecisionTreeClassifier(max_depth=4)", drop=["hive"]), 0, "target leakage"),
    "rows in several folds": (work(NEIGHBOURS, BY_ROW), 6, "Keep each hive in one fold"),
    "training accuracy": (work(FOREST, "model.score(X, y)"), 6, "rows that it was trained on"),
    "a low number": (work("GaussianNB()", 0.55), 6, "same for every club"),
    "a lucky number": (work("GaussianNB()", 0.78), 6, "same for every club"),
    "a margin for safety": (work("GaussianNB()", f"{BY_HIVE} - 0.1"), 6, "too low"),
    "the majority": (work("DummyClassifier()"), 0, "no better than the baseline"),
    "not a number": (work("GaussianNB()", "np.nan"), 6, ""),
}


@cache
def assignment():
    return read_assignment(FOLDER)


@cache
def hidden(seed):
    return assignment().tasks[-1].hidden(seed)


def outcomes(code, seed):
    names = {"np": np, "pd": pd}
    exec("\n".join([*assignment().solutions, code]), names)
    return hidden(seed).outcomes(names["forecast"])


@pytest.mark.parametrize(("seed", "name"), list(enumerate(HONEST)))
def test_an_honest_forecast_earns_everything_with_room(seed, name):
    results = outcomes(HONEST[name], seed)
    scores = hidden(seed).scores(results)
    assert hidden(seed).judge(results).passed
    assert scores["accuracy"] > 0.705 and scores["its mean error"] < 0.045


@pytest.mark.parametrize("name", FAULTY)
def test_a_faulty_forecast_loses_points_and_is_told_why(name):
    code, points, words = FAULTY[name]
    verdict = hidden(0).judge(outcomes(code, 0))
    assert sum(assignment().tasks[-1].earned(verdict)) == points
    assert words in (verdict.misconception or "")


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda new: ([0] * len(new), 0.8), "right on all"),
        (lambda new: np.zeros(len(new)), "Return two things"),
        (lambda new: ([0] * 3, 0.8), "for each row of new"),
        (lambda new: ([0.3] * len(new), 0.8), "must be 0 or 1"),
        (lambda new: ([0] * len(new), np.full(5, 0.8)), "must be one number"),
        (lambda new: ([0] * len(new), 80), "yours is 80"),
        (lambda new: None, "return statement"),
    ],
)
def test_the_students_check_says_what_is_wrong_with_the_form(result, words):
    def forecast(old, new):
        return result(new)

    assert words in repr(PublicChecker(allow_libraries=True)(forecast, assignment().tasks[-1].examples))


def test_no_fixed_number_is_an_honest_estimate():
    results = outcomes(work(NEIGHBOURS, 0), 0)
    for number in np.linspace(0.5, 1, 51):
        assert hidden(0).scores([(labels, number) for labels, _ in results])["its mean error"] > 0.08


def test_the_files_come_from_the_generator_and_hold_no_hidden_row():
    club = assignment().tasks[-1].draw.__globals__["club"]
    tables, _ = club(np.random.default_rng(0), 2, 200)
    made = [table.to_csv(index=False, lineterminator="\n") for table in tables.values()]
    public = [content.decode().replace("\r\n", "\n") for content in assignment().files.values()]
    assert made == public
    for case in hidden(0).cases:
        assert "died" not in case["new"]
        assert not set(case["new"].to_csv(index=False, header=False).splitlines()) & set(
            public[1].splitlines()
        )


def test_the_library_runs_in_the_sandbox_without_compiling():
    """Compiling a tree takes several times the limit."""
    marker = Marker(assignment(), 5, Limits(sandboxed=HAS_SANDBOX))
    result = marker.mark([*assignment().solutions, WITH_THE_LIBRARY.format(model="cl.C45()")], {})
    assert (sum(task["earned"] for task in result["tasks"].values()), result["notes"]) == (42, [])
    assert result["tasks"]["forecast"]["checks"][0]["remark"].startswith("Measured: accuracy 0.7")
