"""What a wrap-up tells the reader about their choice."""

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from figures.wrap_ups import commit, outcome

RESULTS = pd.DataFrame(
    {"baseline": [1, 1, 1], "A: one": [0.5, 0.7, 0.6], "B: two": [0.9, 0.7, 0.8], "C: three": [0.1, 0.8, 0]}
)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def marked():
    return [label.get_text() for label in plt.gcf().axes[0].get_yticklabels() if "yours" in label.get_text()]


@pytest.mark.parametrize(
    ("best", "standing"),
    [
        ("highest", "Against B, the best of the others, it won 0 of the 3 trials, tied 1 and lost 2."),
        ("lowest", "Against C, the best of the others, it won 1 of the 3 trials, tied 0 and lost 2."),
    ],
)
def test_a_choice_is_marked_and_compared_with_the_best_other_option(best, standing, capsys):
    outcome(RESULTS, commit(" a ", because="it is simple"), "Title", best=best)
    said = capsys.readouterr().out
    assert "Your choice, A, has a mean of 60.0%." in said and standing in said and "it is simple" in said
    assert marked() == ["A: one (yours)"]


@pytest.mark.parametrize("letter", ["?", "", "kNN", 2])
def test_without_a_letter_the_reader_is_asked_for_one_and_nothing_is_locked(letter, capsys):
    outcome(RESULTS, commit(letter), "Title")
    assert capsys.readouterr().out.startswith("Write one letter")
    assert plt.get_fignums() and marked() == []


def test_a_letter_that_is_no_option_gives_nothing_away(capsys):
    outcome(RESULTS, commit("E"), "Title")
    assert "There is no option E. Choose one of A, B, C" in capsys.readouterr().out
    assert not plt.get_fignums()
