import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import classifierlab as cl
from classifierlab import study
from classifierlab.evaluation import KFold
from classifierlab.study.tuning import GRIDS


def contest_of(table, target, name, **options):
    data = study.screen(table, target, **options)
    return study.run_contest(data, {name: study.choose_models(data)[name]})


def test_the_nested_estimate_and_the_final_setting_are_scikit_learns():
    wine = load_wine(as_frame=True).frame.query("target > 0")  # two classes and an odd k, so no vote ties
    contest = contest_of(wine, "target", "kNN")
    tuned = study.tune(contest, grid={"n_neighbors": [1, 5, 15]})
    X, y = contest.data.X, contest.data.y

    def search(rows):
        inner = list(KFold(3).split(rows, y.to_numpy()[rows], rows))
        grid = {"kneighborsclassifier__n_neighbors": [1, 5, 15]}
        right = lambda model, X, y: np.sum(model.predict(X) == y)  # noqa: E731
        knn = make_pipeline(StandardScaler(), KNeighborsClassifier())
        return GridSearchCV(knn, grid, cv=inner, scoring=right).fit(X.iloc[rows], y.iloc[rows])

    right = sum((search(a).predict(X.iloc[b]) == y.iloc[b]).sum() for a, b in contest.splits[:10])
    assert tuned.accuracy == pytest.approx(right / len(y))
    assert [*tuned.setting.values()] == [*search(np.arange(len(y))).best_params_.values()]
    untuned = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    assert tuned.untuned == pytest.approx(
        np.mean(cross_val_predict(untuned, X, y, cv=contest.splits[:10]) == y)
    )


def test_the_inner_folds_keep_a_patients_rows_together():
    """If they did not, k = 1 would recognise each patient, and win."""
    rng = np.random.default_rng(0)
    ill = np.arange(60) % 2
    people = pd.DataFrame(rng.normal(size=(60, 4)) + 0.7 * ill[:, None]).add_prefix("x")
    table = people.loc[people.index.repeat(5)] + rng.normal(0, 0.01, (300, 4))
    table = table.assign(patient=table.index, ill=ill[table.index]).reset_index(drop=True)
    tuned = study.tune(contest_of(table, "ill", "kNN", group="patient"), grid={"n_neighbors": [1, 45, 9999]})
    assert tuned.setting == {"n_neighbors": 45}


def test_every_model_has_a_grid_that_fits_it():
    data = study.screen(cl.load_table("iris"), "class")
    for name, entrant in study.choose_models(data).items():
        classifier = entrant.model[-1] if hasattr(entrant.model, "steps") else entrant.model
        assert set(GRIDS[name]) <= set(classifier.get_params())


@pytest.fixture(scope="module")
def tuned():
    rng = np.random.default_rng(0)
    size, member = rng.normal(size=200).round(3), rng.random(200) < 0.5
    table = pd.DataFrame(
        {
            "order_id": [f"A{n}" for n in range(200)],
            "size": size,
            "zone": rng.choice(["01", "02", "x"], 200),
            "member": np.where(member, "yes", None),
            "class": np.where(member & (size > -1), "=good", "-1"),
        }
    )
    return study.tune(contest_of(table, "class", "kNN"))


def test_new_rows_are_read_as_the_training_set_was_and_written_as_text(tuned, tmp_path):
    file = tmp_path / "new.csv"
    file.write_text(
        "Member;zone;note;size;order_id\nyes;01;a;1,5;@B\n;02;b;1,5;007\nyes;01;c;;C\nyes;02;d;-2,5;D\n"
    )
    predictions = study.predict_file(tuned, file)
    (written,) = study.write_predictions(predictions, tmp_path / "out")
    assert written.read_text(encoding="utf-8-sig").splitlines() == [
        *["row,order_id,predicted class", "1,'@B,'=good", "2,007,-1", "3,C,'=good", "4,D,-1"]
    ]
    written.write_text("my notes")
    kept, _ = study.write_predictions(predictions, tmp_path / "out")
    assert kept.read_text() == "my notes"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("zone,member\n01,yes\n02,\n", "lacks a column.*'size'"),
        ("size,zone,member\nbig,x,yes\n", "'size'.*'big'"),
        ("size,zone,member\n1,01,yes\n1,01,no\n", "'member'.*'yes' and blanks.*'no'"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_by_its_column(tuned, tmp_path, text, words):
    (tmp_path / "new.csv").write_text(text)
    with pytest.raises(ValueError, match=words):
        study.predict_file(tuned, tmp_path / "new.csv")


@pytest.mark.parametrize("blank", ["", "NA", "?"])
def test_a_missing_value_is_not_a_tick(tuned, tmp_path, blank):
    (tmp_path / "new.csv").write_text(f"size,zone,member\n1.5,01,YES\n1.5,01,{blank}\n")
    assert list(study.predict_file(tuned, tmp_path / "new.csv")["predicted class"]) == ["=good", "-1"]


def test_yes_in_place_of_true_is_refused_but_other_spellings_are_read(tmp_path):
    paid = np.resize([True, False], 40)
    table = pd.DataFrame({"paid": paid, "class": np.where(paid & (np.arange(40) > 4), "a", "b")})
    tuned, file = study.tune(contest_of(table, "class", "C4.5")), tmp_path / "new.csv"
    file.write_text("paid\nTRUE\n0\n")
    assert list(study.predict_file(tuned, file)["predicted class"]) == ["a", "b"]
    file.write_text("paid\nyes\nno\n")
    with pytest.raises(ValueError, match=r"'paid'.*True and False.*'yes'"):
        study.predict_file(tuned, file)


def test_an_id_is_kept_under_a_name_in_another_letter_case(tuned, tmp_path):
    (tmp_path / "new.csv").write_text("ORDER_ID,SIZE,ZONE,MEMBER\nA7,1.5,01,yes\n")
    assert list(study.predict_file(tuned, tmp_path / "new.csv")["ORDER_ID"]) == ["A7"]
