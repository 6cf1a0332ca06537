"""Which rows must share a fold?"""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import datasets

import classifierlab as cl
from classifierlab.study import screen
from classifierlab.tables.options import Option, OptionError
from study_tables import employees, visits


@pytest.fixture(autouse=True)
def no_search_for_giveaways(monkeypatch):
    monkeypatch.setattr("classifierlab.study.data.find_giveaways", lambda X, y, groups: {})


def grouped_by(data, column):
    return data.groups.tolist() == pd.factorize(np.asarray(column))[0].tolist()


def question(table, **options):
    with pytest.raises(OptionError) as refusal:
        screen(table, "y", **options)
    return refusal.value.options


@pytest.mark.parametrize("name", ["Patient No", "patientid", "patient_nbr", "speaker", "batch_id"])
@pytest.mark.parametrize("people", [5, 8, 60])
def test_a_name_for_an_id_and_alike_rows_settle_it(name, people):
    table = visits(people, name, rows=8, ids=int)
    data = screen(table, "y")
    assert grouped_by(data, table[name]) and name in data.left_out


@pytest.mark.parametrize("dropped", [False, True])
@pytest.mark.parametrize("ids", [int, "P{}".format, lambda person: 100_000 + person**2])
@pytest.mark.parametrize(("people", "rows"), [(5, 30), (8, 30), (20, 30), (60, 10), (150, 2)])
def test_under_any_name_many_people_are_grouped_and_few_are_asked_about(people, rows, ids, dropped):
    table = visits(people, "x7", rows, ids).sample(frac=1, random_state=0)
    drop = ["x7"] * dropped
    table = table.astype(dict.fromkeys(drop, "str"))  # as the command reads a dropped column
    if people <= 10:
        assert question(table, drop=drop) == [Option("group", "x7"), Option("independent", ["x7"])]
    data = screen(table, "y", drop=drop, group="x7" if people <= 10 else None)
    assert grouped_by(data, table.x7) and "x7" not in data.X


def test_people_whose_class_varies_are_grouped_too():
    table = visits(15, "x7").assign(y=np.resize(list("aeiou"), 450))
    assert grouped_by(screen(table, "y"), table.x7)


def test_a_column_whose_values_could_be_learned_by_heart_is_asked_about():
    table = visits(20, "x7", spread=100)
    assert Option("group", "x7") in question(table)
    assert screen(table, "y", drop=["x7"]).n_groups == len(table)


def cities(alike_in):
    table = visits(8, "city", rows=60, ids=lambda n: f"town {'ABCDEFGHI'[n]}")
    rng = np.random.default_rng(0)
    table.iloc[:, alike_in:5] = rng.normal(size=(480, 5 - alike_in))
    return table.assign(y=table.y.mask(rng.random(480) < 0.5, rng.permutation(table.y)))


def test_a_city_with_its_own_rents_is_an_attribute():
    data = screen(cities(alike_in=1), "y")
    assert "city" in data.X and data.n_groups == 480


@pytest.mark.parametrize("answer", ["independent", "keep"])
def test_a_city_that_is_as_alike_as_a_patient_is_asked_about(answer):
    assert Option("independent", ["city"]) in question(cities(alike_in=5))
    data = screen(cities(alike_in=5), "y", **{answer: ["city"]})
    assert "city" in data.X and data.n_groups == 480


@pytest.mark.parametrize("dropped", [False, True])
def test_a_measurement_that_others_follow_is_no_id(dropped):
    rng = np.random.default_rng(0)
    age = rng.integers(20, 60, 600)
    table = pd.DataFrame(age[:, None] + rng.normal(size=(600, 3)) * 3).assign(age=age, y=age > 40)
    table = table.astype({"age": "str"}) if dropped else table
    assert screen(table, "y", drop=["age"] * dropped).n_groups == 600


def test_nor_is_one_at_which_another_jumps_once():
    grade = np.arange(600) % 6
    table = pd.DataFrame(
        {"grade": grade, "manager": grade == 5, "x": np.random.default_rng(0).normal(size=600)}
    )
    assert screen(table.assign(y=grade > 1), "y").n_groups == 600


def test_rows_are_not_alike_merely_by_being_of_one_class():
    rng = np.random.default_rng(0)
    desk = rng.integers(4, size=300)
    table = pd.DataFrame(desk[:, None] % 2 * 3 + rng.normal(size=(300, 3)))
    assert screen(table.assign(desk=np.array(list("pqrs"))[desk], y=desk % 2), "y").n_groups == 300


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("subject", ["Maths", "Art", "Music"]),
        ("student", [0, 1]),
        ("subject1", range(9)),
        ("region_id", range(5)),
    ],
)
def test_a_name_alone_does_not_make_an_attribute_an_id(name, values):
    table = visits(300, "spare", rows=1).assign(**{name: np.resize(values, 300)})
    data = screen(table, "y")
    assert name in data.X and data.n_groups == 300


def test_a_patients_own_attributes_stay_in_the_study():
    table = visits(30, "x7", rows=8, ids=int)
    table = table.assign(age=20 + table.x7 * 7 % 53, height=150.5 + table.x7 * 11 % 47, visit=table.index % 8)
    data = screen(table, "y")
    assert grouped_by(data, table.x7) and list(data.left_out) == ["x7"]


@pytest.mark.parametrize("name", ["patient_id", "x7"])
def test_nested_ids_give_the_larger_groups(name):
    table = visits(25, name, rows=12).assign(session_id=np.arange(300) // 3)
    assert grouped_by(screen(table, "y"), table[name])


def test_crossed_ids_are_asked_about_and_one_of_them_settles_it():
    table = visits(25, "speaker", rows=12).assign(device_id=np.arange(300) % 12)
    assert Option("group", "device_id") in question(table)
    assert grouped_by(screen(table, "y", group="speaker"), table.speaker)
    assert grouped_by(screen(table, "y", independent="device_id"), table.speaker)
    assert Option("group", "device_id") in question(table, group=["speaker", "device_id"])


def test_a_crossed_id_that_tells_nothing_is_no_obstacle():
    table = visits(12, "patient_id").assign(visit_id=np.arange(360) % 30)
    assert grouped_by(screen(table, "y"), table.patient_id)


@pytest.mark.parametrize("name", ["patient_id", "batch_id", "x7"])
def test_a_row_without_its_id_could_be_anyones_and_is_left_out(name):
    table = visits(25, name, rows=12)
    table.loc[::20, name] = None
    data = screen(table, "y")
    assert grouped_by(data, table[name].dropna()) and "any group: 15" in repr(data)
    assert data.X.m0.tolist() == table.dropna().m0.tolist() and data.y.tolist() == table.dropna().y.tolist()


def test_an_id_that_is_written_only_on_each_first_row_is_asked_about():
    table = visits(25, "patient_id", rows=4)
    table["patient_id"] = table.patient_id.mask(table.patient_id.duplicated())
    assert question(table) == [Option("independent", ["patient_id"])]


def test_an_id_is_the_same_in_another_letter_case():
    table = visits(12, "patient", rows=4)
    untidy = table.assign(patient=table.patient.mask(table.index % 2 == 0, table.patient.str.lower() + " "))
    assert grouped_by(screen(untidy, "y"), table.patient)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"group": "y"}, "is the target"),
        ({"group": "patiemt"}, "Did you mean 'patient'"),
        ({"group": "site"}, "has one value"),
        ({"group": "patient", "independent": ["patient"]}, "cannot both"),
    ],
)
def test_a_group_that_cannot_be_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        screen(visits(12, "patient", rows=4).assign(site="north"), "y", **options)


@pytest.mark.parametrize("rows", [60, 300, 2000])
def test_rows_that_agree_because_few_are_possible_are_different_cases(rows):
    assert screen(employees(rows), "y").n_groups == rows


def test_so_are_the_common_answers_to_related_questions():
    rng = np.random.default_rng(0)
    answers = pd.DataFrame(rng.normal(size=(1000, 1)) * 2 + rng.normal(size=(1000, 8)) > 0)
    assert np.bincount(screen(answers.assign(y=rng.integers(2, size=1000)), "y").groups).max() < 20


def test_so_are_the_replicates_of_an_experiment():
    design = pd.DataFrame(list(itertools.product("ab", "cde", "fgh")) * 50)
    assert screen(design.assign(y=(design[0] == "a") | (design[1] == "c")), "y").n_groups == 900


def test_a_precise_measurement_does_not_repeat_by_chance_however_often_it_repeats():
    rng = np.random.default_rng(0)
    case = rng.integers(15, size=600)
    table = pd.DataFrame({"x": rng.normal(size=15)[case], "y": case % 2})
    assert grouped_by(screen(table, "y", keep="x"), case)


def test_many_equal_measurements_belong_together_even_if_their_classes_differ():
    table = visits(20, "spare", spread=0).drop(columns="spare")
    table.loc[::7, "y"] = "ill"
    assert grouped_by(screen(table, "y", independent=list(table)), table.index // 30)


def test_a_table_that_was_pasted_twice_is_found_although_few_rows_are_possible():
    assert screen(pd.concat([employees(300)] * 2), "y").n_groups == 18


@settings(max_examples=10, deadline=None)
@given(st.lists(st.integers(0, 79), min_size=1, max_size=200), st.sampled_from([None, "record", "x9"]))
def test_repeated_measurements_are_copies_also_under_new_ids(again, id_name):
    case = [*range(80), *again]
    table = visits(80, "spare", rows=1).drop(columns="spare").iloc[case]
    if id_name:
        table[id_name] = np.random.default_rng(0).choice(10**6, len(case), replace=False)
    assert grouped_by(screen(table, "y"), case)


@pytest.mark.parametrize(
    "case", [np.tile(np.arange(100), 3), np.random.default_rng(0).integers(100, size=300)]
)
def test_copies_of_a_short_survey_are_found_by_their_number(case):
    rng = np.random.default_rng(1)
    table = pd.DataFrame(rng.choice(list("vwxyz"), (100, 3))).assign(y=rng.integers(2, size=100))
    assert pd.Series(screen(table.iloc[case], "y").groups).groupby(case).nunique().max() == 1


@pytest.mark.parametrize(
    ("name", "target"),
    [
        *[(name, "class") for name in ["audiology", "credit-g", "iris", "kr-vs-kp", "mushroom", "segment"]],
        *[("penguins", target) for target in ["species", "sex", "island"]],
        ("abalone", "sex"),
        ("vote", "Class"),
        ("contact-lenses", "contact-lenses"),
        ("weather.numeric", "play"),
        ("load_digits", "target"),
    ],
)
def test_plain_real_tables_raise_no_question(name, target):
    table = getattr(datasets, name)(as_frame=True).frame if name.startswith("load") else cl.load_table(name)
    data = screen(table, target)
    assert not any("Rows with the same" in note for note in data.notes)
    assert all("same value" in reason for reason in data.left_out.values())
