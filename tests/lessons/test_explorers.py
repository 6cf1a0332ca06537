"""Runs each lesson's cells, and works its explorers. `edits/` has, for each lesson, a change that a reader
might make to one of its functions, which must change the picture of the next explorer that uses it."""

import tomllib
from pathlib import Path

from classifierlab.plots.explorer import Explorer
from course_files import cells, every_taught_lesson, tags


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


@every_taught_lesson
def test_explorers_work_and_follow_the_readers_cells(lesson, run_cell):
    edit = tomllib.loads((Path(__file__).parent / "edits" / f"{lesson}.toml").read_text(encoding="utf-8"))
    lesson_cells = cells("notebooks", lesson)
    if not any("part-2" in tags(cell) for cell in lesson_cells):
        last = max(i for i, cell in enumerate(lesson_cells) if "explorer" in tags(cell))
        lesson_cells = lesson_cells[: last + 1]  # nbval runs the rest

    names, editable, followed = {}, None, False
    for cell in lesson_cells:
        if "part-2" in tags(cell):
            names, editable = {}, None  # the second part must run from a fresh kernel
        if cell.cell_type != "code":
            continue
        shown = run_cell(cell.source, names)
        editable = cell.source if edit["old"] in cell.source else editable
        assert isinstance(shown, Explorer) == ("explorer" in tags(cell))
        if isinstance(shown, Explorer):
            if editable and not followed:
                run_cell(editable.replace(edit["old"], edit["new"]), names)
                changed = run_cell(cell.source, names)
                followed = changed.problem is None and changed.picture.png != shown.picture.png
                run_cell(editable, names)
                shown = run_cell(cell.source, names)
            work(shown)
    assert followed, "the edit changed no explorer's picture"
