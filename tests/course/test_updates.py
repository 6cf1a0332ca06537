"""What `start` does to a learner's folder when the course has changed."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell

import released
from classifierlab.course import updates
from classifierlab.course.answers import carry_practice, fingerprints
from classifierlab.course.contents import contents
from classifierlab.material import PACKAGED, read_course
from small_course import (
    LESSON,
    PRACTICE,
    code,
    command,
    edit,
    rewrite,
    run_and_save,
    snapshot,
    sources,
    spares,
    task,
    write_course,
)  # fmt: skip

ANSWER = "def halve(x):\n    return x / two()"
GAP = 'def double(x):\n    return x + x\n\n\ncl.check(double, lesson="30")'


@pytest.fixture
def folder(tmp_path):
    command("start", tmp_path / "mine", "--course", write_course(tmp_path / "course"), "--copy-only")
    return tmp_path / "mine"


def update(folder, heading="# New", **changes):
    write_course(folder.with_name("course"), heading, **changes)
    assert command("start", folder, "--copy-only") == 0


def test_files_that_were_only_run_are_replaced(folder):
    run_and_save(folder / LESSON)
    run_and_save(folder / PRACTICE)
    update(folder)
    assert sources(folder / LESSON)[0] == sources(folder / PRACTICE)[0] == "# New"
    assert "5,a" in (folder / "data/sizes.csv").read_text() and spares(folder) == []


@pytest.mark.parametrize(
    "change",
    [
        lambda cell: [code("print(double(5))")],
        lambda cell: [cell, new_markdown_cell("My note")],
        lambda cell: [],
        lambda cell: [code(cell.source, "hide-code")],
    ],
)
def test_an_edited_lesson_is_kept_whole_and_its_gaps_are_carried(folder, change, capsys):
    rewrite(folder / LESSON, "def double", GAP)
    edit(folder / LESSON, "print", change)
    mine = (folder / LESSON).read_bytes()
    update(folder)
    assert (folder / "notebooks/30_doubling.mine-1.ipynb").read_bytes() == mine
    assert "30_doubling.mine-1.ipynb" in capsys.readouterr().out
    assert sources(folder / LESSON) == ["# New", "import classifierlab as cl", GAP, "print(double(4))"]


def test_answers_pass_through_many_updates_and_a_restore_keeps_them(folder):
    rewrite(folder / LESSON, "def double", GAP)
    rewrite(folder / PRACTICE, "def halve", ANSWER)
    for heading in ("# Second", "# Third"):
        update(folder, heading)
        assert {heading, GAP} <= set(sources(folder / LESSON))
        assert {heading, ANSWER} <= set(sources(folder / PRACTICE))
    assert spares(folder) == []
    command("start", folder, "--restore", PRACTICE)
    assert ANSWER in sources(folder / "exercises/30_doubling.mine-1.ipynb")


def test_a_gap_that_has_no_place_in_the_new_lesson_is_kept(folder):
    rewrite(folder / LESSON, "def double", GAP.replace("double", "twice"))
    update(folder)
    assert spares(folder) == ["notebooks/30_doubling.mine-1.ipynb"]


def test_an_edited_lesson_stays_if_no_cell_is_new(folder):
    rewrite(folder / LESSON, "print", "mine = 1")
    update(folder, "# Doubling")
    assert "mine = 1" in sources(folder / LESSON) and spares(folder) == []


def test_added_cells_follow_their_task_when_the_order_changes(folder):
    helper, unfinished = "def two():\n    return 2", "def negate(x)\n    return -"
    edit(folder / PRACTICE, "def halve", lambda cell: [code(helper), code(ANSWER)])
    edit(folder / PRACTICE, "check(halve)", lambda cell: [cell, new_markdown_cell("Easy!")])
    edit(folder / PRACTICE, "set_up", lambda cell: [cell, code("import math")])
    rewrite(folder / PRACTICE, "def negate", unfinished)
    update(folder, tasks=("negate", "halve"))
    assert sources(folder / PRACTICE) == [
        *["# New", "set_up()", "import math"],
        *["## negate", unfinished, "check(negate)"],
        *["## halve", helper, ANSWER, "check(halve)", "Easy!"],
    ]


@given(st.data())
def test_no_cell_of_the_learners_is_dropped_from_a_practice_notebook(data):
    orders = st.lists(st.sampled_from("abcd"), unique=True, min_size=1)
    old, new = (sum(map(task, data.draw(orders)), [code("set_up()")]) for _ in range(2))
    given, mine = fingerprints(old), []
    for number, names in enumerate(data.draw(st.lists(st.lists(st.sampled_from("abcde"), max_size=2)))):
        mine.append("".join(f"def {name}(): pass\n" for name in names) + f"# {number}")
        old.insert(data.draw(st.integers(0, len(old))), code(mine[-1]))
    carried = [cell["source"] for cell in carry_practice(old, given, new)]
    assert set(mine) <= set(carried)
    assert [text for text in carried if text.startswith("##")] == [c.source for c in new[1::3]]


@pytest.mark.parametrize("name", [LESSON, PRACTICE, "data/sizes.csv"])
def test_any_other_changed_file_is_kept(folder, name):
    (folder / name).write_text("{damaged")
    update(folder)
    assert [(folder / spare).read_text() for spare in spares(folder)] == ["{damaged"]


@pytest.mark.parametrize("record", ["", "[1]", '{"a": 1}', "not json"])
def test_damaged_records_lose_no_work(folder, record):
    rewrite(folder / PRACTICE, "def halve", ANSWER)
    for file in folder.glob(".classifierlab*"):
        file.write_text(record)
    update(folder)
    assert ANSWER in sources(folder / "exercises/30_doubling.mine-1.ipynb")


@pytest.mark.parametrize("edited", [False, True])
def test_a_file_that_the_course_drops_goes_unless_it_is_edited(folder, edited):
    run_and_save(folder / PRACTICE)
    rewrite(folder / PRACTICE, "set_up", "mine" if edited else "set_up()")
    (folder.with_name("course") / PRACTICE).unlink()
    command("start", folder, "--copy-only")
    assert (folder / PRACTICE).exists() == edited


@pytest.fixture(scope="module")
def first_edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first") / "course"
    released.run("start", folder, "--copy-only")
    return folder


def test_the_shipped_fingerprints_are_the_first_editions(first_edition):
    names = json.loads((first_edition / ".classifierlab.json").read_bytes())
    shipped = json.loads(Path(updates.__file__).with_name("first_edition.json").read_bytes())
    assert shipped == {name: updates.version_of(name, (first_edition / name).read_bytes()) for name in names}


def test_a_folder_of_the_first_edition_is_brought_up_to_date(first_edition, tmp_path):
    folder = shutil.copytree(first_edition, tmp_path / "course")
    lesson, practice = folder / "notebooks/03_winnow.ipynb", folder / "exercises/02_perceptron.ipynb"
    answer = "def pocket(X, y, max_epochs):\n    return 'mine'"
    for file in folder.glob("*/0[0-4]_*.ipynb"):
        run_and_save(file)
    edit(lesson, "import", lambda cell: [cell, code("my_idea = 1")])
    edit(practice, "def pocket", lambda cell: [code(answer), code("print('trying')")])
    mine = lesson.read_bytes()

    assert command("start", folder, "--copy-only") == 0
    assert spares(folder) == ["notebooks/03_winnow.mine-1.ipynb"]
    assert (folder / spares(folder)[0]).read_bytes() == mine
    assert [text for text in sources(practice) if "def pocket" in text] == [answer]
    assert "print('trying')" in sources(practice)
    for name, content in contents(read_course(PACKAGED), gaps=True).items():
        if name.endswith(".ipynb") and folder / name != practice:
            (tmp_path / "fresh.ipynb").write_bytes(content)
            assert list(filter(None, sources(folder / name))) == sources(tmp_path / "fresh.ipynb"), name
    before = snapshot(folder)
    assert command("start", folder, "--copy-only") == 0 and snapshot(folder) == before
