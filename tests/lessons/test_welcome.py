"""Lesson 00's set-up check, map and explorer."""

import re
import sys
from pathlib import Path

import pytest

import classifierlab as cl
from classifierlab.material import PACKAGED, read_course
from course_files import cells
from figures import welcome
from figures.welcome import PARTS, bird_explorer


def test_the_setup_check_names_a_broken_matplotlib_and_tries_the_rest(run_cell, monkeypatch, capsys):
    for module in list(sys.modules):
        if module.startswith(("figures", "classifierlab.plots.")):
            monkeypatch.delitem(sys.modules, module)
        elif module.startswith("matplotlib"):
            monkeypatch.setitem(sys.modules, module, None)
    names = {}
    for cell in cells("notebooks", "00_start_here"):
        if cell.cell_type == "code":
            run_cell(cell.source, names)
            if "check your set-up" in cell.source:
                break
    printed = capsys.readouterr().out
    assert "✗ drawing a figure: ModuleNotFoundError" in printed and "✗ loading the explorers" in printed
    assert "✓ reading the data" in printed and "✓ training a classifier" in printed
    assert "You are ready" not in printed


def test_the_map_and_the_list_of_lessons_agree():
    prose = "\n".join(cell.source for cell in cells("notebooks", "00_start_here"))
    listed = re.findall(r"^\| (\*\*)?\[?(\d\d) ", prose, flags=re.MULTILINE)
    assert [int(number) for _, number in listed] == list(range(sum(map(len, PARTS.values()))))
    lessons = sorted(path.name for path in Path(welcome.__file__).parents[1].glob("[0-9][0-9]_*.ipynb"))
    assert re.findall(r"^\| \**\[\d\d .*\((.*)\)", prose, flags=re.MULTILINE) == [
        name for name in lessons[1:] if ".mine" not in name
    ]
    assert all(bool(bold) != (number in read_course(PACKAGED).optional) for bold, number in listed)


@pytest.mark.parametrize(("bill", "species"), [((38, 18.5), "Adelie"), ((50, 14.5), "Gentoo")])
def test_a_click_moves_the_new_bird(bill, species):
    birds = cl.load_table("penguins").dropna()
    X, y = birds[["bill_length_mm", "bill_depth_mm"]], birds["species"]
    explorer = bird_explorer(cl.KNN().fit(X, y), X, y)
    pixel = explorer.axes.transData.transform(bill)
    explorer.click(*explorer.figure.transFigure.inverted().transform(pixel))
    assert tuple(control.value for control in explorer.controls.values()) == bill
    assert species in explorer.text
