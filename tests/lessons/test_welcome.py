"""Lesson 00's set-up check, warm-up task, map and explorer."""

import re
import sys

import pytest

import classifierlab as cl
from course_files import cells
from figures import set_up
from figures.welcome import CORE_PATH, PARTS, bird_explorer


def test_the_setup_check_names_what_is_broken_and_tries_the_rest(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    set_up.check_setup()
    printed = capsys.readouterr().out
    assert "✗ drawing a figure: ModuleNotFoundError" in printed
    assert "✓ reading the data" in printed and "✓ loading the explorers" in printed
    assert "You are ready" not in printed


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (lambda values, limit: (values > limit).sum(), "right on all 3 cases"),
        (lambda values, limit: (values >= limit).sum(), "equals the limit"),
        (lambda values, limit: (values < limit).sum(), "below the limit"),
        (lambda values, limit: (values > limit).mean(), "share of Trues"),
    ],
)
def test_the_warm_up_passes_the_mended_function_and_names_each_slip(answer, verdict):
    answer.__name__ = "count_above"
    assert verdict in repr(set_up.check(answer))


def test_the_map_and_the_list_of_lessons_agree():
    prose = "\n".join(cell.source for cell in cells("notebooks", "00_start_here"))
    listed = re.findall(r"^\| (\*\*)?\[?(\d\d) ", prose, flags=re.MULTILINE)
    assert [int(number) for _, number in listed] == list(range(sum(map(len, PARTS.values()))))
    assert [int(number) for bold, number in listed if bold] == CORE_PATH


@pytest.mark.parametrize(("bill", "species"), [((38, 18.5), "Adelie"), ((50, 14.5), "Gentoo")])
def test_a_click_moves_the_new_bird(bill, species):
    birds = cl.load_table("penguins").dropna()
    X, y = birds[["bill_length_mm", "bill_depth_mm"]], birds["species"]
    explorer = bird_explorer(cl.KNN().fit(X, y), X, y)
    pixel = explorer.axes.transData.transform(bill)
    explorer.click(*explorer.figure.transFigure.inverted().transform(pixel))
    assert tuple(control.value for control in explorer.controls.values()) == bill
    assert species in explorer.text
