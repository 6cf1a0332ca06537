"""Laying out a folder, and restoring its files."""

import shlex
import shutil
import sqlite3

import pytest

from classifierlab.course import warming
from classifierlab.course.folders import state_file
from classifierlab.material import PACKAGED, read_course
from small_course import (
    LESSON,
    PRACTICE,
    command,
    rewrite,
    run_and_save,
    snapshot,
    sources,
    spares,
    write_course,
)


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "course")


@pytest.fixture
def folder(tmp_path, course):
    assert command("start", tmp_path / "my coursé", "--course", course, "--copy-only") == 0
    return tmp_path / "my coursé"


def test_the_packaged_course_is_laid_out_without_graded_work(own_home):
    assert command("start", "--copy-only") == 0
    folder = own_home / "classifierlab-course"
    assert {file.name for file in folder.glob("[!.]*")} == {
        "notebooks",
        "exercises",
        "data",
        "docs",
        "course.toml",
        "home.ipynb",
        "review.ipynb",
    }
    assert sorted(read_course(folder).lessons) == sorted(
        file.stem for file in PACKAGED.glob("notebooks/*.ipynb")
    )
    assert [name for name in read_course(PACKAGED).files() if not (folder / name).is_file()] == []
    assert not (folder / "exercises" / "graded").exists()


def test_a_folder_remembers_its_course_and_whether_it_is_worked(tmp_path, course, folder, capsys):
    assert command("start", tmp_path / "worked", "--worked", "--course", course, "--copy-only") == 0
    write_course(course, "# Second version")
    for copy, body in [(folder, "# YOUR CODE HERE"), (tmp_path / "worked", "return 2 * x")]:
        assert command("start", copy, "--copy-only") == 0
        heading, _, gap, _ = sources(copy / LESSON)
        assert heading == "# Second version" and body in gap
    assert (folder / "exercises/solutions/30_doubling.py").is_file()
    assert command("start", folder, "--worked", "--copy-only") == 2
    assert "need their own folder" in capsys.readouterr().err


def test_a_folder_opens_as_it_is_when_its_course_has_gone(course, folder, capsys):
    before, moved = snapshot(folder), course.rename(course.with_name("moved"))
    assert command("start", folder, "--copy-only") == 0
    assert "not updated" in capsys.readouterr().out and snapshot(folder) == before
    assert command("start", folder, "--course", moved, "--copy-only") == 0
    assert read_course(folder).copy_of == str(moved) and spares(folder) == []


@pytest.mark.parametrize("arguments", [["start", "other", "--copy-only"], ["slides", "--out", "x"], ["sync"]])
def test_a_folder_with_gaps_is_no_source(folder, arguments, capsys, monkeypatch):
    monkeypatch.chdir(folder.parent)
    assert command(*arguments, "--course", folder) == 2
    assert "is a learner's copy" in capsys.readouterr().err


def test_edits_stay_in_place_and_a_deleted_file_comes_back(folder):
    rewrite(folder / LESSON, "print(double", "print('my work')")
    before = snapshot(folder)
    (folder / PRACTICE).unlink()
    assert command("start", folder, "--copy-only") == 0
    assert snapshot(folder) == before


@pytest.mark.parametrize("wanted", ["30", "30_doubling", LESSON, LESSON.replace("/", "\\")])
def test_restore_keeps_every_earlier_version(folder, wanted):
    fresh = (folder / LESSON).read_bytes()
    for work in ("first", "second"):
        (folder / LESSON).write_text(work)
        assert command("start", folder, "--restore", wanted) == 0
    assert [(folder / name).read_text() for name in spares(folder)] == ["first", "second"]
    assert (folder / LESSON).read_bytes() == fresh


def test_restore_works_as_typed_inside_the_folder(folder, monkeypatch):
    run_and_save(folder / PRACTICE)
    rewrite(folder / LESSON, "print", "broken(")
    monkeypatch.chdir(folder / "notebooks")
    assert command("start", "--restore", "30") == command("start", "--restore", PRACTICE) == 0
    assert spares(folder) == ["notebooks/30_doubling.mine-1.ipynb"]


@pytest.mark.parametrize("case", ["left out", "mistyped", "mistyped and forgotten", "left out, with two"])
def test_restore_in_the_wrong_folder_names_the_right_one(case, course, folder, own_home, capsys):
    if "two" in case:
        command("start", "--course", course, "--copy-only")
        command("start", folder, "--copy-only")
    if "forgotten" in case:
        shutil.rmtree(state_file(""))
    (folder / LESSON).write_text("wrecked")
    named, before = [f"{folder}e"] if "mistyped" in case else [], snapshot(own_home) | snapshot(folder.parent)
    assert command("start", *named, "--restore", "30") == 2
    assert snapshot(own_home) | snapshot(folder.parent) == before
    advice = shlex.split(capsys.readouterr().err.partition("Run: ")[2])
    assert command(*advice[advice.index("start") :]) == 0
    assert sources(folder / LESSON)[0] == "# Doubling"


def test_bad_requests_get_a_message(course, folder, capsys):
    assert command("start", folder, "--restore", "77") == 2
    assert "no lesson '77'" in capsys.readouterr().err
    for place in (
        [PACKAGED],
        [course / "notebooks/mine", "--course", course],
        [course, "--course", PACKAGED],
    ):
        assert command("start", *place, "--copy-only") == 2
        assert "Name another folder" in capsys.readouterr().err
    assert command("start", folder / LESSON, "--copy-only") == 2


def test_only_one_process_compiles_at_a_time():
    assert warming.warm()
    other = sqlite3.connect(state_file("warming.lock"))
    other.execute("BEGIN EXCLUSIVE")
    assert not warming.warm()
    other.close()
