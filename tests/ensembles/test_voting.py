from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from classifierlab.ensembles.voting import tally, vote


def test_two_light_members_outvote_a_heavy_one_only_if_they_weigh_more():
    predictions = [["good"], ["good"], ["bad"]]
    assert vote(predictions, np.log([4, 3, 11])).tolist() == ["good"]
    assert vote(predictions, np.log([4, 3, 13])).tolist() == ["bad"]


def test_a_class_without_votes_keeps_its_column():
    assert tally(np.array([[0, 2], [2, 2]]), 4).tolist() == [[1, 0, 1, 0], [0, 0, 2, 0]]


@given(arrays("U1", st.tuples(st.integers(1, 6), st.integers(1, 6)), elements=st.sampled_from("abc")))
def test_a_plain_vote_is_the_mode(predictions):
    modes = [Counter(sorted(answers)).most_common(1)[0][0] for answers in predictions.T]
    assert vote(predictions).tolist() == modes
