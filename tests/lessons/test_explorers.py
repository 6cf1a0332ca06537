"""Runs each lesson to its end as a learner gets it, and works its explorers. nbval runs the worked lessons.

`edits/` has, for each lesson, a change that a reader might make to one of its functions. It must change the
picture of the next explorer that uses it.
"""

import tomllib
from pathlib import Path

import nbformat
import pytest

from classifierlab.course.gaps import is_gap
from classifierlab.course.publishing.recordings.plan import read_plan
from classifierlab.course.publishing.recordings.recorder import Recorder
from classifierlab.course.start import lay_out
from classifierlab.plots.explorer import Explorer
from course_files import cells, every_lesson, tags


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learner")
    lay_out(folder, course=None, worked=False, restore=None)
    return folder


def ends(control):
    if hasattr(control, "options"):
        return "index", range(len(control.options))
    return "value", [control.min, control.max] if hasattr(control, "max") else [False, True]


def work(explorer):
    """Put each control at its ends, then all of them together; click the picture and press the buttons."""

    def picture():
        assert explorer.problem is None, explorer.text
        assert "nan" not in explorer.text.lower().replace("%", " ").replace(".", " ").split()
        return explorer.picture.png

    pictures = {picture()}
    for control in explorer.controls.values():
        trait, values = ends(control)
        start = getattr(control, trait)
        for value in [*values, start]:
            setattr(control, trait, value)
            pictures.add(picture())
    for end in (0, -1):
        for control in explorer.controls.values():
            trait, values = ends(control)
            setattr(control, trait, values[end])
            pictures.add(picture())
    if explorer.on_click:
        before, box = picture(), explorer.figure.axes[0].get_position()
        explorer.click(box.x0 + 0.43 * box.width, box.y0 + 0.57 * box.height)
        assert picture() != before
    for button in explorer.buttons:
        button.click()
        pictures.add(picture())
    assert len(pictures) > 1


def follow_plan(explorer, plan):
    """What the metadata asks of the recording must be on offer. Recording it all would take minutes."""
    recorder = Recorder(explorer, plan)
    assert plan.settings or plan.walk
    for setting in recorder.wanted:
        if any(value not in recorder.controls[label].values() for label, value in setting.items()):
            recorder.go_to(setting)  # where one control decides another's range
    recorder.go_to(recorder.wanted[0])
    for step in plan.walk:
        before = explorer.picture.png
        recorder.take(step)
        assert step.say and explorer.picture.png != before, step


@every_lesson
def test_the_untouched_copy_runs_and_its_explorers_follow_the_readers_cells(
    lesson, run_cell, folder, monkeypatch, capsys
):
    monkeypatch.chdir(folder / "notebooks")
    file = Path(__file__).parent / "edits" / f"{lesson}.toml"
    edit = tomllib.loads(file.read_text(encoding="utf-8")) if lesson[:2] != "00" else None
    names, earlier, editable, followed, explorers = {}, {}, None, edit is None, []
    copy = nbformat.read(f"{lesson}.ipynb", as_version=4).cells
    for cell, worked in zip(copy, cells("notebooks", lesson), strict=True):
        if "part-2" in tags(cell):
            earlier, names, editable = names, {}, None  # the second part must run from a fresh kernel
        if cell.cell_type != "code":
            continue
        shown = run_cell(cell.source, names)
        assert not is_gap(cell) or shown.headline.endswith(": not attempted.")
        editable = worked.source if edit and edit["old"] in worked.source else editable
        assert isinstance(shown, Explorer) == ("explorer" in tags(cell))
        if isinstance(shown, Explorer):
            if editable and not followed:
                run_cell(editable.replace(edit["old"], edit["new"]), names)
                changed = run_cell(cell.source, names)
                followed = changed.problem is None and changed.picture.png != shown.picture.png
                run_cell(editable, names)
                shown = run_cell(cell.source, names)
            explorers.append((cell.source, shown.text))
            work(shown)
            follow_plan(run_cell(cell.source, names), read_plan(worked))
    assert followed, "the edit changed no explorer's picture"
    assert "✗" not in capsys.readouterr().out

    for source, caption in explorers:
        assert run_cell(source, earlier | names).text == caption, "a later cell reuses one of its names"
