"""Lesson 07's files differ from the true penguins just as data/README.md says."""

import numpy as np
import pytest

import classifierlab as cl
from classifierlab.material import material


@pytest.fixture(scope="module")
def truth():
    return cl.load_table("penguins").dropna().reset_index(drop=True)


def test_the_field_notebook_has_only_its_stated_faults(truth):
    field = cl.read_table(material("data/dirty/field.csv"), text=["species"], missing=["escaped"])
    assert field["ring"].tolist() == [f"N-{i:03}" for i in range(1, 334)]
    assert (field["species"] != truth["species"]).sum() == 121
    assert field["species"].str.capitalize().replace("Adélie", "Adelie").tolist() == truth["species"].tolist()
    typed, true = field.iloc[:, 2:].to_numpy(), truth[field.columns[2:]].to_numpy()
    kinds = [np.isclose(typed, 10 * true), np.isnan(typed), typed == -99, typed == true]
    assert [kind.sum() for kind in kinds] == [35, 113 + 1, 34, 4 * 333 - 35 - 148]


def test_the_laboratory_sheet_has_only_its_stated_faults(truth):
    lab = cl.read_table(material("data/dirty/lab.csv"))
    lab.index = [int(tag[1:]) - 1 for tag in lab["tag"]]
    assert sorted(lab.index[lab.duplicated()]) == list(range(120))
    lab = lab.drop_duplicates().sort_index()
    assert lab["sex"].tolist() == truth["sex"].tolist()
    assert (lab["weight"] == (truth["body_mass_g"] / 453.6).round(1)).sum() == lab["weight"].count() == 150


def test_they_are_not_offered_as_data_sets():
    with pytest.raises(ValueError, match="There is no data set 'field'"):
        cl.load_table("field")
