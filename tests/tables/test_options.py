import pickle

import pytest

import classifierlab as cl
from classifierlab.tables.options import Option, OptionError, advice


def test_a_refusal_carries_its_options_and_leaves_the_users_text_alone(tmp_path):
    (tmp_path / "a.csv").write_text("x,day\n1,01/02/2024\n2,01/03/2024\nset skip=[3] {},01/04/2024\n")
    with pytest.raises(OptionError) as caught:
        cl.read_table(tmp_path / "a.csv")
    error = pickle.loads(pickle.dumps(caught.value))
    assert Option("text", ["x"]) in error.options and Option("day_first", True) in error.options
    assert "text=['x'] to keep the column as text, or skip=[...] to" in str(error)
    flags = error.worded(lambda option: f"--{option.name}")
    assert "has 'set skip=[3] {}' on line 4" in flags and "--text to keep the column" in flags


def test_advice_takes_options_from_its_sentence_and_from_values():
    error = advice("Pass {text}, {names=[...]}, {encoding=...} or {decimal=','}.", text=["{a}"])
    assert str(error) == "Pass text=['{a}'], names=[...], encoding=... or decimal=','."
    assert error.options[::3] == [Option("text", ["{a}"]), Option("decimal", ",")]
