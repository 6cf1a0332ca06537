import shutil

import pytest

from classifierlab.course import start
from classifierlab.course.cli import main
from classifierlab.material import material

LESSON = "notebooks/02_perceptron.ipynb"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my coursé"
    assert main(["start", str(folder), "--copy-only"]) == 0
    return folder


@pytest.fixture
def update(tmp_path, monkeypatch):
    """Stands a copy of the course in for the originals, and gives a function that revises a file."""
    for name in ("notebooks", "exercises", "data"):
        shutil.copytree(material(name), tmp_path / "release" / name)
    monkeypatch.setattr(start, "material", (tmp_path / "release").joinpath)
    return lambda name: (tmp_path / "release" / name).write_text("revised")


def test_copy_only_lays_out_the_course_without_graded_work(folder):
    assert {file.name for file in folder.glob("[!.]*")} == {"notebooks", "exercises", "data"}
    assert (folder / LESSON).read_bytes() == material(LESSON).read_bytes()
    assert (folder / "data" / "penguins.csv").is_file()
    assert not (folder / "exercises" / "graded").exists()


def test_an_edited_file_is_kept_and_not_reported(folder):
    (folder / LESSON).write_text("my work")
    assert start.lay_out(folder) == ([], [])
    assert (folder / LESSON).read_text() == "my work"


def test_a_newer_version_is_reported_until_it_is_restored(folder, update, capsys):
    (folder / LESSON).write_text("my work")
    update(LESSON)
    for _ in range(2):
        main(["start", str(folder), "--copy-only"])
        assert f"\n  {LESSON}\n" in capsys.readouterr().out
    assert (folder / LESSON).read_text() == "my work"
    main(["start", str(folder), "--restore", "02"])
    assert "newer version" not in capsys.readouterr().out
    assert (folder / LESSON).read_text() == "revised"


@pytest.mark.parametrize("wanted", ["2", "02", "02_perceptron", LESSON, LESSON.replace("/", "\\")])
def test_restore_keeps_every_earlier_version(folder, wanted):
    for work in ("first", "second"):
        (folder / LESSON).write_text(work)
        assert main(["start", str(folder), "--restore", wanted]) == 0
    assert [file.read_text() for file in sorted(folder.glob("notebooks/02*.mine-*"))] == ["first", "second"]
    assert (folder / LESSON).read_bytes() == material(LESSON).read_bytes()


@pytest.mark.parametrize("record", ["", "[1]", "not json"])
def test_a_damaged_record_loses_no_work(folder, record):
    (folder / LESSON).write_text("my work")
    (folder / ".classifierlab.json").write_text(record)
    assert start.lay_out(folder) == ([], [LESSON])
    assert (folder / LESSON).read_text() == "my work"


def test_a_deleted_file_comes_back(folder):
    (folder / LESSON).unlink()
    assert start.lay_out(folder) == ([LESSON], [])


def test_bad_requests_get_a_message(folder, capsys):
    assert main(["start", str(folder), "--restore", "77"]) == 2
    assert "no lesson '77'" in capsys.readouterr().err
    assert main(["start", str(material()), "--copy-only"]) == 2
    assert "Name another folder" in capsys.readouterr().err
    assert main(["start", str(folder / LESSON), "--copy-only"]) == 2
