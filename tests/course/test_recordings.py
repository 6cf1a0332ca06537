"""Recording explorers for the site and the decks."""

import io
import json
import math
import os
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell
from PIL import Image

from classifierlab.course.contents import contents
from classifierlab.course.notebook_json import notebook_cells, read_cells
from classifierlab.course.publishing.explorers import with_recordings
from classifierlab.course.publishing.front import front_page
from classifierlab.course.publishing.recordings import cache
from classifierlab.course.publishing.recordings.controls import SHARES, share_out, thin
from classifierlab.course.publishing.recordings.plan import read_plan
from classifierlab.course.publishing.recordings.recorder import CLICK_GRID, record
from classifierlab.material import PACKAGED, read_course
from small_course import code, edit, write
from small_explorers import FIGURES, LESSON, WALK, explorer_cell, write_course_with_explorers

exec(FIGURES, small := {})


def recorded(make, **plan):
    return record(make, read_plan(explorer_cell("", **plan)))


def captions(recording):
    return [frame["caption"] for frame in recording["frames"]]


@given(st.integers(1, 300), st.sets(st.integers(0, 299), min_size=1, max_size=5), st.integers(1, 80))
def test_thinning_keeps_what_it_must_and_leaves_no_wide_gap(size, keep, count):
    keep = {value % size for value in keep}
    kept = thin(range(size), keep, count)
    assert keep <= set(kept) and kept == sorted(set(kept))
    assert len(kept) == max(len(keep), min(count, size))
    if (spare := len(kept) - len(keep)) >= 3:
        assert (kept[0], kept[-1]) == (0, size - 1) and np.diff(kept).max() <= 2 * size / (spare - 1) + 1


@given(
    st.lists(st.tuples(st.sampled_from(list(SHARES)), st.integers(1, 99)), max_size=6), st.integers(1, 400)
)
def test_the_combinations_stay_within_the_limit_and_a_small_explorer_is_whole(controls, most):
    kinds, sizes = [kind for kind, _ in controls], [size for _, size in controls]
    counts = [min(pair) for pair in zip(share_out(kinds, sizes, [1] * len(sizes), most), sizes)]
    assert math.prod(counts) <= most
    assert counts == sizes or math.prod(sizes) > most


def test_a_stepper_has_the_steps_that_draw_gives_it_and_equal_pictures_are_stored_once():
    recording, pictures = recorded(lambda: small["spelling"](str.upper))
    spelt = [word[: n + 1] for word in ("ox", "</script>", "zebra") for n in range(len(word))]
    assert sorted(captions(recording)) == sorted(f"So far: {s}" for w in spelt for s in (w, w.upper()))
    assert captions(recording)[0] == "So far: o" and not recording["thinned"]
    assert len(pictures) == len(spelt)  # the tick box changes only the caption
    (cut,) = recording["cuts"]
    assert all(np.asarray(Image.open(io.BytesIO(webp)))[:, cut].min() > 240 for webp in pictures.values())


def test_a_thinned_explorer_keeps_its_start_and_the_listed_settings_and_its_clicks():
    recording, pictures = recorded(small["dot"], settings=[{"across": 61, "up": 0.3}], most=12)
    assert captions(recording)[0] == "The dot is at 37, 0.0." and recording["thinned"]
    assert len(recording["frames"]) <= 12 and not recording["walk"]
    (frame,) = [frame for frame in recording["frames"] if frame["setting"] == {"across": 61, "up": 0.3}]
    live = small["dot"]()
    live.controls["x"].value, live.controls["y"].value = 61, 0.3
    stored, drawn = (Image.open(io.BytesIO(data)) for data in (pictures[frame["picture"]], live.picture.png))
    assert frame["caption"] == live.text and np.abs(np.int_(stored) - np.int_(drawn)).max() < 90
    live.click(15.5 / CLICK_GRID, 1 - 4.5 / CLICK_GRID)
    assert recording["clicks"][4 * CLICK_GRID + 15] == {
        c.description: c.value for c in live.controls.values()
    }


@pytest.mark.parametrize(("plan", "marks"), [({"walk": WALK}, [2, 7]), ({}, [5])])
def test_a_walk_through_makes_the_clicks_and_the_other_controls_work_at_each_step(plan, marks):
    recording, _ = recorded(small["marks"], **plan)
    assert len(recording["walk"]) == 2 and recording["clicks"] == []
    assert {tuple(frame["setting"].values()): frame["caption"] for frame in recording["frames"]} == {
        (step, size): f"Marks at {placed}, of size {size}."
        for step, placed in enumerate([[], marks, []])
        for size in (4, 5, 6)
    }


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"settings": [{"sise": 4}]}, "the control 'sise'. The controls are: 'size'"),
        ({"settings": [{"size": 9}]}, "do not offer"),
        ({"settings": {"size": 4}}, "settings must be of type list"),
        ({"setings": []}, "the field 'setings'"),
        ({"walk": [{"say": "", "press": ["Undo"]}]}, "the button 'Undo'"),
        ({"walk": [{"say": "", "set": {"size": 9}}]}, "sets 'size' to 9"),
        ({"walk": ["click"]}, "names and values"),
    ],
)
def test_faulty_metadata_is_named(plan, words):
    with pytest.raises(ValueError, match=words):
        recorded(small["marks"], **plan)


@pytest.fixture
def course(tmp_path):
    return read_course(write_course_with_explorers(tmp_path / "my course é"))


def build(course, out):
    notebooks = with_recordings(course, {LESSON: (course.folder / LESSON).read_bytes()}, out, "../played")
    cells = notebook_cells(notebooks[LESSON], LESSON)
    return [cell["outputs"][-1]["data"]["text/html"] for cell in cells if cell.get("outputs")]


def test_a_second_build_runs_only_what_changed_and_a_failure_keeps_the_still(course, tmp_path, capsys):
    players = build(course, tmp_path / "first")
    assert len(players) == 3 and "1 of 1 lessons: 30_moving" in capsys.readouterr().out
    assert players[0].count("</script>") == 2  # an option's text stays text
    data = re.search(r'json">(.*?)</script>', players[0])[1]
    assert "So far: ZEBRA" in captions(json.loads(data))
    assert build(course, tmp_path / "second") == players and capsys.readouterr().out == ""
    assert sorted(os.listdir(tmp_path / "first")) == sorted(os.listdir(tmp_path / "second"))

    edit(course.folder / LESSON, "draw.marks", lambda cell: [code("1 / 0"), cell])
    assert build(course, tmp_path / "third") == players[:2]
    assert "cell 6 of notebooks/30_moving.ipynb was not recorded" in (said := capsys.readouterr().err)
    assert "ZeroDivisionError" in said


@pytest.mark.parametrize(
    ("name", "content", "changes"),
    [
        ("notebooks/figures/small.py", "from .shared import a, b", True),
        ("notebooks/figures/shared.py", "a = 2", True),
        ("notebooks/figures/other.py", "a = 2", False),
        ("notebooks/29_before.ipynb", [code("a = 2")], True),
        ("notebooks/29_before.ipynb", [new_markdown_cell("New words"), code("a = 1")], False),
        ("data/new.csv", "a,b", True),
    ],
)
@pytest.mark.parametrize("fetch", ['cl.recall("29", "a")', 'cl.milestone("milestone1")'])
def test_the_fingerprint_follows_what_can_change_a_picture(course, name, content, changes, fetch):
    write(course.folder, "course.toml", 'lessons = ["29_before", "30_moving"]')
    write(course.folder, "notebooks/29_before.ipynb", [code("a = 1")])
    write(course.folder, "notebooks/figures/small.py", "from .shared import a")
    write(course.folder, "notebooks/figures/shared.py", "a = 1")
    edit(course.folder / LESSON, "# Moving", lambda _: [code(fetch)])
    course, cells = read_course(course.folder), read_cells(course.folder / LESSON)
    before = cache.keys_of(course, cells, [2])
    write(course.folder, name, content)
    assert (cache.keys_of(course, cells, [2]) != before) == changes


def test_the_cache_drops_what_is_unused_and_ignores_what_is_damaged(monkeypatch, own_home):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("recording.json", "{}")
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * len(whole := content.getvalue()))
    for age, key in enumerate("ab"):
        cache.store(key, whole)
        os.utime(next(own_home.rglob(f"{key}.zip")), (age, age))
    assert cache.fetch("a") == whole
    cache.store("c", whole[:-9])
    assert [cache.fetch(key) for key in "abc"] == [whole, None, None]


def test_the_front_page_is_for_learners_and_the_readme_stays_reachable():
    course = read_course(PACKAGED)
    page = front_page(course, files := contents(course))
    assert "[Start the course](notebooks/00_start_here.ipynb)" in page and "run.py test" not in page
    assert page.partition("## What you will build")[2].partition("## ")[0].count("notebooks/milestone") == 5
    assert "(about.md)" in page and files["about.md"].endswith((PACKAGED / "README.md").read_bytes())


def test_a_lecturers_front_page_is_theirs(course):
    page = front_page(replace(course, title="Mining *101*"), contents(course))
    assert r"# Mining \*101\*" in page and r"Dept\. of \*Botany\*" in page
    assert "[Start the course](notebooks/30_moving.ipynb)" in page and "AdaBoost" not in page
    write(course.folder, "README.md", "# Welcome")
    assert front_page(course, contents(course)) == "# Welcome"
