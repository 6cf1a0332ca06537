import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from classifierlab.tables.encoding import encode, encode_like, one_hot, one_hot_names, sparse_one_hot
from classifierlab.tables.labels import encode_labels, encode_weights
from classifierlab.tables.table import UNSEEN, _order_of_sample

FRAME = pd.DataFrame(
    {
        "mass": pd.array([3, None, 1, 3], dtype="Int64"),
        "colour": ["red", "NA", None, "None"],
        "size": pd.Categorical(["small", "large", "small", None], ["small", "medium", "large"]),
        "ripe": [True, False, False, True],
    }
)
samples = st.lists(st.integers(0, 3), min_size=1, max_size=9).map(np.array)


def like_frame(X):
    return encode_like(X, encode(FRAME).schema, True, "The model")


def test_cells_become_numbers_codes_and_nan():
    table = encode(FRAME)
    categories = [attribute.categories for attribute in table.schema]
    assert categories == [None, ("NA", "None", "red"), ("small", "medium", "large"), (False, True)]
    assert_array_equal(table.values, [[3, 2, 0, 1], [np.nan, 0, 2, 0], [1, np.nan, 0, 0], [3, 1, np.nan, 1]])


def test_one_hot_agrees_with_pandas():
    frame = FRAME[["ripe", "colour", "size"]]
    table, expected = encode(frame), pd.get_dummies(frame, prefix_sep="=")
    assert_array_equal(one_hot(table), expected.to_numpy(dtype=float))
    assert one_hot_names(table.schema) == ["ripe=True", *expected.columns[1:]]


def test_sparse_one_hot_holds_the_same_numbers():
    table = like_frame(FRAME.assign(mass=[3, 0, 1, 3], colour=["red", "new", None, "NA"]))
    assert_array_equal(sparse_one_hot(table).toarray(), one_hot(table))


CELLS = st.sampled_from([0, 1, -7, 255, 40_000, 65_537, 0.5, np.nan])


@given(st.lists(st.tuples(CELLS, st.integers(-3, 3)), min_size=4, max_size=30), samples)
def test_order_sorts_each_numeric_column(cells, rows):
    whole = encode(np.array(cells))
    for table in (whole, whole.take(rows), whole.take(rows).take(np.arange(len(rows))[::-2])):
        for order, column in zip(table.order, table.columns, strict=True):
            assert sorted(order) == list(range(len(table)))
            assert_array_equal(column[order], np.sort(column))


def test_any_rows_share_one_compiled_signature():
    table = encode(np.asfortranarray(np.eye(3, dtype=np.float32)))
    table.order.flags.writeable = False  # as when joblib shares it with another process
    for rows in ([2, 0], np.array([2, 1, 0], dtype=np.uint8)[::2], np.array([True, False, True])):
        assert table.take(rows).order.shape == (3, 2)
    assert len(_order_of_sample.signatures) == 1


@pytest.mark.parametrize(
    ("known", "new", "codes"),
    [
        (["007", "1.5", "x"], [7, 1.5, 8], [0, 1, UNSEEN]),
        (["AA", "Aa"], ["Aa", " AA", "aa"], [1, 0, UNSEEN]),
        (["f", "m"], ["F", "n", "M "], [0, UNSEEN, 1]),
        (["12345678901234567"], ["12345678901234568"], [UNSEEN]),
        (pd.cut([1, 3], [0, 2, 4]), ["(2, 4]"], [1]),
        (pd.Categorical([1, 2]), ["2", "1,0", "many"], [1, 0, UNSEEN]),
    ],
)
def test_categories_are_matched_in_any_spelling(known, new, codes):
    schema = encode(pd.DataFrame({"x": known})).schema
    assert encode_like(pd.DataFrame({"x": new}), schema, True, "It").values[:, 0].tolist() == codes


def test_a_number_that_could_be_either_of_two_categories_is_named():
    schema = encode(pd.DataFrame({"x": ["01", "1"]})).schema
    with pytest.raises(ValueError, match="'x' holds 1.0, which could be any of"):
        encode_like(pd.DataFrame({"x": [1]}), schema, True, "It")


@given(samples)
def test_taking_rows_equals_encoding_them_alone(rows):
    taken, alone = encode(FRAME).take(rows), encode(FRAME.iloc[rows])
    assert taken.schema == alone.schema
    assert_array_equal(taken.values, alone.values)
    assert sorted(taken.order[0]) == list(range(len(rows)))
    assert_array_equal(taken.values[taken.order[0], 0], np.sort(alone.values[:, 0]))


@given(samples)
def test_taking_labels_equals_encoding_them_alone(rows):
    y = np.array(["c", "a", "b", "a"])
    taken = encode_labels(y).take(rows)
    classes, codes = np.unique(y[rows], return_inverse=True)
    assert taken.classes.tolist() == classes.tolist() and taken.codes.tolist() == codes.tolist()


@pytest.mark.parametrize("form", [pd.DataFrame, encode])
def test_new_rows_get_the_codes_of_training(form):
    new = pd.DataFrame({"ripe": [1, 0], "size": ["large", "huge"], "colour": "red", "mass": 2, "extra": 0})
    assert like_frame(form(new)).values.tolist() == [[2, 2, 2, 1], [2, 2, UNSEEN, 0]]


def test_a_list_of_mixed_rows_keeps_its_numbers():
    table = encode([[1.5, "a"], [2.5, "b"]])
    assert table.values.tolist() == [[1.5, 0], [2.5, 1]] and not table.named


def test_declared_order_is_kept_for_ties():
    labels = encode_labels(pd.Categorical(["no", "yes"], ["yes", "maybe", "no"]))
    assert labels.classes.tolist() == ["no", "yes"] and labels.tie_order.tolist() == [1, 0]


@pytest.mark.parametrize(
    "function, argument, message",
    [
        (encode, FRAME.assign(mass=[1, "?", 2, 3]), "'mass'.*int and str"),
        (encode, FRAME.assign(day=pd.Timestamp("2020-01-01")), "'day'.*Timestamp"),
        (encode, FRAME[["mass", "mass"]], "Two columns are called 'mass'"),
        (encode, FRAME[:0], "0 rows"),
        (like_frame, FRAME.assign(mass="heavy"), "'mass' held numbers"),
        (like_frame, FRAME.assign(colour=1), "'colour' held categories"),
        (encode_labels, ["a", None], "1 missing"),
        (encode_labels, ["a", 1], "mixes"),
        (encode_labels, [0.5, 1.0], "continuous"),
        (lambda w: encode_weights(w, 2), [1, -1], "negative"),
        (lambda w: encode_weights(w, 2), [0, 0], "zero"),
        (lambda w: encode_weights(w, 2), [1], "2 rows"),
    ],
)
def test_bad_input_is_explained(function, argument, message):
    with pytest.raises((TypeError, ValueError), match=message):
        function(argument)
